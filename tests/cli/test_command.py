"""The command line, as a user runs it."""

import os
import pty
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from command import MOTLEY, PAINTING, QUICK, ROOT, files_here, motley, paint, pixels, same


def test_count_makes_the_same_pictures_as_single_seeds():
    assert motley("photo.png", "style.png", "-o", "v-{seed}.png", "--seed", 4, "--count", 3, *QUICK).returncode == 0
    assert sorted(map(str, Path().glob("v-*"))) == ["v-4.png", "v-5.png", "v-6.png"]
    assert same(pixels("v-5.png"), paint("photo.png", "style.png", "--seed", "5"))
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
        ("photo.png junk.png -o out.png", 1, "“junk.png”: it is not a picture"),
        ("photo.png cut.png -o out.png", 1, "Cannot read “cut.png”"),
        ("photo.png cut.jpg -o out.png", 1, "Cannot read “cut.jpg”"),
        ("photo.png empty.png -o out.png", 1, "“empty.png” is empty"),
        ("empty.png style.png -o out.png", 1, "“empty.png” is empty"),
        ("photo.png style.png -o out.png --model junk.png", 1, "“junk.png” is damaged"),
        ("photo.png style.png -o out.png --model flipped", 1, "“flipped” is damaged"),
        ("photo.png style.png -o out.png --model gone", 1, "Cannot read the weights"),
        ("photo.png style.png -o out.doc", 1, ".png"),
        ("photo.png style.png -o -", 1, "“-”: its name must end in .png"),
        ("photo.png style.png -o nowhere/out.png", 1, "No such file"),
        ("photo.png style.png -o ./photo.png", 1, "one of the inputs"),
        ("photo.png style.png -o link.png", 1, "one of the inputs"),
        ("photo.png style.png -o .", 1, "one of the inputs"),
        ("photo.png harvest -o style.png --lock-mask style.png", 1, "one of the inputs"),
        ("photo.png style.png -o out.png --heat-map ./out.png", 1, "two results"),
        ("photo.png style.png -o out.png --lock-mask gone.png", 1, "“gone.png”: No such file"),
        ("photo.png style.png -o out.png --lock-seed 3", 2, "lock-seed needs a lock-mask"),
        ("photo.png layers.xcf -o out.png", 1, "Export it as PNG or TIFF"),
        ("photo.png style.png -o out.png --recipe photo.png", 1, "a picture that holds a recipe"),
        ("photo.png style.png -o out.png --sweep colour", 2, "--sweep needs a setting"),
        ("photo.png style.png -o out.png --sweep strength=0,5", 2, "strength must be from 0 to 1"),
        ("photo.png style.png -o out.png --sweep strength --count 201", 2, "up to 1000"),
        ("photo.png style.png -o out.png --sweep style-weights", 2, "its values"),
        (". style.png -o out.png", 2, "{name}"),
        (". style.png -o {name}-painted.png", 1, "another folder"),
    ],
)
def test_bad_input_names_the_cause_and_writes_nothing(arguments, status, cause):
    Path("junk.png").write_text("not a picture")
    Path("cut.png").write_bytes(Path("style.png").read_bytes()[:9000])
    Path("cut.jpg").write_bytes(PAINTING.read_bytes()[:9000])
    Path("layers.xcf").write_bytes(b"gimp xcf v011\0" + bytes(100))
    Path("link.png").symlink_to("style.png")
    Image.new("RGBA", (50, 50)).save("empty.png")
    weights = bytearray((ROOT / "weights/motley.safetensors").read_bytes())
    weights[-1000] ^= 1
    Path("flipped").write_bytes(weights)
    before = files_here()
    done = motley(*arguments.split())
    assert done.returncode == status
    assert cause in done.stderr
    assert files_here() == before


def test_the_heat_map_has_the_shape_of_the_style():
    assert same(paint("photo.png", "style.png", "--heat-map", "heat.png"), paint())
    assert Image.open("heat.png").size == Image.open("style.png").size
    assert motley("photo.png", "style.png", "-o", "out.png", "--heat-map", "style.png").returncode == 1


def test_a_folder_is_its_pictures_under_one_weight():
    Path("artist").mkdir()
    Path("artist/._a.png").write_text("not a picture")
    Image.open("style.png").save("artist/a.PNG")
    Image.open("photo.png").save("artist/b.tif")
    both, by_colour = ("artist/a.PNG", "artist/b.tif"), ("--match-subjects", "0")
    assert same(paint("photo.png", "artist", *by_colour), paint("photo.png", *both, *by_colour))
    assert same(paint("photo.png", "artist", "style.png", "--style-weights", "0, 1"), paint())
    assert "one of the inputs" in motley("photo.png", "artist", "-o", "artist/b.tif").stderr
    Path("bare").mkdir()
    assert "“bare” holds 0 pictures" in motley("photo.png", "bare", "-o", "out.png").stderr


def test_what_a_style_folder_does_not_use_is_named():
    Path("artist").mkdir()
    Path("artist/notes.txt").write_text("not a picture")
    Path("artist/layers.xcf").write_bytes(b"gimp xcf v011\0" + bytes(100))
    Image.open("style.png").save("artist/a.png")
    done = motley("photo.png", "artist", "-o", "folder.png", *QUICK)
    assert (done.returncode, "notes.txt" in done.stderr, "layers.xcf" in done.stderr) == (0, True, True)
    assert same(pixels("folder.png"), paint())


def test_it_says_what_it_took_a_wildcard_for():
    Image.open("photo.png").save("second.png")
    done = motley("photo.png", "second.png", "harvest", "-o", "out/", *QUICK)
    assert done.returncode == 0
    assert "Only “photo.png” is painted. These are its styles: second.png, harvest." in done.stderr


def test_a_bundled_style_is_found_by_its_name():
    assert same(paint("photo.png", "cafe-terrace"), paint("photo.png", PAINTING))


def test_the_picture_does_not_depend_on_the_threads():
    assert same(paint("photo.png", "style.png", "--threads", 1), paint("photo.png", "style.png", "--threads", 3))
