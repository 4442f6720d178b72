"""The command line, as a user runs it."""

import os
import pty
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

MOTLEY = os.environ["MOTLEY_CLI"]
ROOT = Path(__file__).parents[2]
PHOTO, PAINTING = ROOT / "data/examples/coffee.jpg", ROOT / "data/examples/cafe-terrace.jpg"
QUICK = ["--stroke-size", "3"]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    Image.open(PHOTO).resize((240, 160)).save("photo.png")
    Image.open(PAINTING).resize((200, 250)).save("style.png")


def motley(*arguments, **keywords):
    return subprocess.run([MOTLEY, *map(str, arguments)], capture_output=True, text=True, **keywords)


def pixels(path):
    return np.array(Image.open(path)).astype(int)


def paint(content="photo.png", style="style.png", *options, out="out.png"):
    done = motley(content, style, "-o", out, *QUICK, *options)
    assert (done.returncode, done.stderr) == (0, "")
    return pixels(out)


def vips(*arguments):
    subprocess.run(["vips", *arguments], check=True)


def test_count_makes_the_same_pictures_as_single_seeds():
    assert motley("photo.png", "style.png", "-o", "v-{seed}.png", "--seed", 4, "--count", 3, *QUICK).returncode == 0
    assert sorted(map(str, Path().glob("v-*"))) == ["v-4.png", "v-5.png", "v-6.png"]
    assert np.array_equal(pixels("v-5.png"), paint("photo.png", "style.png", "--seed", "5"))
    assert abs(pixels("v-4.png") - pixels("v-5.png")).mean() > 10


def test_help_lists_the_settings():
    done = motley("--help")
    assert done.returncode == 0
    for option in ("--output", "--diversity", "--strength", "--stroke-size", "--keep-colors", "--palette-turn"):
        assert option in done.stdout


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    subprocess.run([MOTLEY, "photo.png", "style.png", "-o", "out.png", *QUICK], stderr=theirs, check=True)
    os.close(theirs)
    shown = b""
    while not shown.endswith(b"\033[K"):
        shown += os.read(ours, 4096)
    assert b"#] 100%" in shown


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("photo.png -o out.png", 2, "style"),
        ("photo.png style.png", 2, "-o"),
        ("photo.png style.png -o out.png --strength 1.5", 2, "strength must be from 0 to 1"),
        ("photo.png style.png -o out.png --count 2", 2, "{seed}"),
        ("photo.png style.png -o out.png --colour 2", 2, "--colour"),
        ("photo.png gone.png -o out.png", 1, "“gone.png”: No such file"),
        ("photo.png junk.png -o out.png", 1, "Cannot read “junk.png”"),
        ("photo.png cut.png -o out.png", 1, "Cannot read “cut.png”"),
        ("photo.png cut.jpg -o out.png", 1, "Cannot read “cut.jpg”"),
        ("photo.png empty.png -o out.png", 1, "“empty.png” is empty"),
        ("empty.png style.png -o out.png", 1, "“empty.png” is empty"),
        ("photo.png style.png -o out.png --model junk.png", 1, "“junk.png” is damaged"),
        ("photo.png style.png -o out.png --model flipped", 1, "“flipped” is damaged"),
        ("photo.png style.png -o out.png --model gone", 1, "Cannot read the weights"),
        ("photo.png style.png -o out.doc", 1, ".png"),
        ("photo.png style.png -o nowhere/out.png", 1, "No such file"),
        ("photo.png style.png -o ./photo.png", 1, "one of the inputs"),
    ],
)
def test_bad_input_names_the_cause_and_writes_nothing(arguments, status, cause):
    Path("junk.png").write_text("not a picture")
    Path("cut.png").write_bytes(Path("style.png").read_bytes()[:9000])
    Path("cut.jpg").write_bytes(PAINTING.read_bytes()[:9000])
    Image.new("RGBA", (50, 50)).save("empty.png")
    weights = bytearray((ROOT / "weights/motley.safetensors").read_bytes())
    weights[-1000] ^= 1
    Path("flipped").write_bytes(weights)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = motley(*arguments.split())
    assert done.returncode == status
    assert cause in done.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_full_disk_leaves_no_half_file():
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    done = motley("photo.png", "style.png", "-o", "out.png", *QUICK, preexec_fn=limit_file_size, restore_signals=False)
    assert done.returncode == 1
    assert "Cannot write “out.png”" in done.stderr
    assert sorted(map(str, Path().iterdir())) == ["photo.png", "style.png"]


def test_names_are_only_names():
    name = "it's 100%s <b>梵高 [1]"
    Path(f"{name}.JPG[0]").write_bytes(Path("style.png").read_bytes())
    assert np.array_equal(paint("photo.png", f"{name}.JPG[0]", out=f"{name}.PNG"), paint())


def test_the_same_pixels_in_any_file_give_the_same_picture():
    wanted, photo = paint(), Image.open("photo.png")
    turned = Image.Exif()
    turned[0x0112] = 6
    photo.transpose(Image.Transpose.ROTATE_90).save("turned.tif", exif=turned)
    photo.save("lossless.webp", lossless=True)
    vips("pngsave", "photo.png", "tagged.png", "--profile", "srgb")
    for name in ("turned.tif", "lossless.webp", "tagged.png"):
        assert np.array_equal(paint(name), wanted), name


def test_depth_alpha_and_profile_are_kept():
    photo = Image.open("photo.png")
    photo.putalpha(Image.linear_gradient("L").resize(photo.size))
    photo.save("alpha.png")
    assert np.array_equal(paint("alpha.png")[..., 3], pixels("alpha.png")[..., 3])

    vips("colourspace", "photo.png", "deep.png", "rgb16")
    paint("deep.png")
    assert Path("out.png").read_bytes()[24] == 16

    vips("icc_transform", "photo.png", "wide.png", "p3", "--input-profile", "srgb")
    assert abs(paint("wide.png", "style.png", "--strength", "0") - pixels("wide.png")).mean() < 1
    assert Image.open("out.png").info["icc_profile"] == Image.open("wide.png").info["icc_profile"]


@pytest.mark.parametrize("mode", ["L", "LA", "P", "CMYK"])
def test_other_colour_modes_keep_their_look(mode):
    converted = Image.open("photo.png").convert(mode)
    converted.save("other.tif")
    back = paint("other.tif", "style.png", "--strength", "0")[..., :3]
    assert abs(back - np.array(converted.convert("RGB"))).mean() < (25 if mode == "CMYK" else 1)


@pytest.mark.parametrize("extension", ["jpg", "tif", "webp", "ppm"])
def test_the_extension_picks_the_format(extension):
    assert abs(paint(out=f"out.{extension}") - paint()).mean() < 12
    assert Image.open(f"out.{extension}").format == Image.registered_extensions()[f".{extension}"]


def test_the_heat_map_has_the_shape_of_the_style():
    assert np.array_equal(paint("photo.png", "style.png", "--heat-map", "heat.png"), paint())
    assert Image.open("heat.png").size == Image.open("style.png").size
    assert motley("photo.png", "style.png", "-o", "out.png", "--heat-map", "style.png").returncode == 1


def test_a_folder_is_its_pictures_under_one_weight():
    Path("artist").mkdir()
    Path("artist/notes.txt").write_text("not a picture")
    Path("artist/._a.png").write_text("not a picture either")
    Image.open("style.png").save("artist/a.PNG")
    Image.open("photo.png").save("artist/b.tif")
    assert np.array_equal(paint("photo.png", "artist"), paint("photo.png", "artist/a.PNG", "artist/b.tif"))
    assert np.array_equal(paint("photo.png", "artist", "style.png", "--style-weights", "0, 1"), paint())
    assert "one of the inputs" in motley("photo.png", "artist", "-o", "artist/b.tif").stderr
    Path("bare").mkdir()
    assert "“bare” holds 0 pictures" in motley("photo.png", "bare", "-o", "out.png").stderr
