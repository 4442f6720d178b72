"""What may be replaced, and what resume may keep."""

import os
import shutil
import stat
from pathlib import Path

import pytest
from PIL import Image

from command import QUICK, ROOT, files_here, motley, paint, pixels, same, succeed


def assert_refused(cause, *arguments):
    before, folders = files_here(), set(Path().rglob("*"))
    done = motley(*arguments, *QUICK)
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
    assert (files_here(), set(Path().rglob("*"))) == (before, folders)


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


@pytest.mark.parametrize(
    "arguments",
    [
        "photo.png harvest -o pics/a.png",
        "photo.png harvest -o pics/a.png --resume",
        "photo.png harvest -o pics/a.png --sheet",
        "photo.png harvest -o link.png",
        "photo.png harvest -o out.png --heat-map pics/a.png",
        "pics/picks harvest -o pics/",
        "pics/picks harvest -o pics/ --resume",
    ],
)
def test_a_photograph_is_replaced_only_with_overwrite(arguments):
    Path("pics/picks").mkdir(parents=True)
    for name in ("pics/a.png", "pics/picks/0.png", "pics/picks/a.png"):
        shutil.copy("photo.png", name)
    Path("link.png").symlink_to("pics/a.png")
    assert_refused("a file is there that Motley did not make", *arguments.split())
    succeed(*arguments.split(), *QUICK, "--overwrite", 1)
    replaced = "link.png" if "link.png" in arguments else "pics/a.png"
    assert Path(replaced).read_bytes() != Path("photo.png").read_bytes()


@pytest.mark.parametrize("extension", ["png", "jpg", "tif", "webp", "ppm", "gif", "heic", "avif", "jxl"])
def test_a_command_can_be_run_again(extension):
    Image.open("photo.png").resize((64, 48)).save("small.png")
    command = ["small.png", "style.png", "-o", f"out.{extension}", "--heat-map", f"heat.{extension}", *QUICK]
    succeed(*command)
    first = Path(f"out.{extension}").read_bytes()
    succeed(*command, "--seed", 2)
    assert Path(f"out.{extension}").read_bytes() != first
    stamp = os.stat(f"out.{extension}").st_ino
    succeed(*command, "--seed", 2, "--resume")
    assert os.stat(f"out.{extension}").st_ino == stamp


def test_an_empty_file_is_replaced_and_the_mode_stays():
    Path("out.png").touch(0o600)
    for seed in (1, 2):
        paint("photo.png", "style.png", "--seed", seed)
        assert mode("out.png") == 0o600
    Path("out.png").chmod(0o444)
    assert_refused("write-protected", "photo.png", "style.png", "-o", "out.png")
    paint("photo.png", "style.png", "--overwrite", 1)
    assert mode("out.png") == 0o444


def test_a_pipe_is_never_replaced():
    os.mkfifo("out.png")
    assert_refused("a pipe or a device", "photo.png", "style.png", "-o", "out.png", "--overwrite", 1, "--resume")


@pytest.mark.parametrize(
    "arguments",
    [
        "photo.png harvest -o new/../{name}.png",
        "photo.png style.png -o new/./deeper/../../{name}/../style.png",
        "photo.png harvest -o here/{name}.png",
        "photo.png harvest -o out/{name}.png --heat-map out/../photo.png",
        "photo.png harvest -o style.png --lock-mask style.png",
        "photo.png harvest -o out.png --sweep lock-mask=photo.png,style.png --heat-map style.png",
        "photo.png harvest -o model.png --model model.png",
        "links harvest -o .",
    ],
)
def test_an_input_is_never_replaced(arguments):
    Path("here").symlink_to(".")
    Path("links").mkdir()
    Path("links/photo.png").symlink_to("../photo.png")
    shutil.copy(ROOT / "weights/motley.safetensors", "model.png")
    assert_refused("one of the inputs", *arguments.split(), "--overwrite", 1)


def test_the_style_of_a_lock_is_an_input_too():
    paint("photo.png", "style.png", "--lock-mask", "photo.png")
    assert_refused(
        "one of the inputs", "--recipe", "out.png", "photo.png", "harvest", "-o", "style.png", "--overwrite", 1
    )


def test_resume_does_not_keep_the_painting_of_another_photograph():
    for folder, name in (("a", "photo.png"), ("b", "style.png")):
        Path(folder).mkdir()
        Image.open(name).save(f"{folder}/1.jpg")
    succeed("a", "harvest", "-o", "o/", *QUICK)
    succeed("b", "harvest", "-o", "o/", "--resume", *QUICK)
    assert same(pixels("o/1.png"), paint("b/1.jpg", "harvest"))


@pytest.mark.parametrize("extension", ["png", "jpg", "ppm"])
def test_resume_paints_a_result_that_was_cut_short(extension):
    result = Path(f"out.{extension}")
    paint(out=result)
    whole = result.read_bytes()
    result.write_bytes(whole[: len(whole) * 3 // 4])
    paint("photo.png", "style.png", "--resume", out=result)
    assert result.read_bytes() == whole


def test_resume_fills_the_gaps_between_seeds():
    command = ["photo.png", "style.png", "-o", "o/{name}-{seed}.png", "--count", 5, *QUICK]
    succeed(*command)
    before, kept = files_here(), os.stat("o/photo-2.png").st_ino
    for seed in (1, 3, 4):
        Path(f"o/photo-{seed}.png").unlink()
    succeed(*command, "--resume")
    assert (files_here(), os.stat("o/photo-2.png").st_ino) == (before, kept)


def test_resume_does_not_take_a_contact_sheet_for_the_painting():
    paint("photo.png", "style.png", "--sheet", "--count", 2)
    assert paint("photo.png", "style.png", "--resume").shape == (160, 240, 3)


def test_resume_passes_a_protected_result_and_still_writes_the_heat_map():
    paint()
    Path("out.png").chmod(0o444)
    paint("photo.png", "style.png", "--resume", "--heat-map", "heat.png")
    assert Image.open("heat.png").size == Image.open("style.png").size
