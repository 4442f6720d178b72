"""What a result keeps of its content's metadata, and the mark that it carries."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import FAULTS, QUICK, paint, pixels, recipe_in, same, succeed, vips

DATE = "2020:01:02 03:04:05"
WITH_EXIF = ["png", "jpg", "tif", "webp", "heic", "avif", "jxl"]


def tags_of(path):
    """By group and name, as in EXIF:Artist."""
    return json.loads(subprocess.check_output(["exiftool", "-json", "-G", "-a", "--System:all", path]))[0]


def tag(path, *assignments):
    subprocess.run(["exiftool", "-q", "-overwrite_original", *assignments, path], check=True)


def result_of(content, extension="jpg", *options):
    succeed(content, "style.png", "-o", f"out.{extension}", *QUICK, *options)
    return tags_of(f"out.{extension}")


@pytest.mark.parametrize("extension", [*WITH_EXIF, "gif"])
def test_credits_are_kept_and_place_and_device_are_dropped(extension):
    tags = result_of(FAULTS / "tagged.jpg", extension)
    wanted = {"XMP:Creator": "Test author", "XMP:Rights": "Test rights", "XMP:DateTimeOriginal": DATE}
    if extension in WITH_EXIF:
        wanted |= {"EXIF:Artist": "Test author", "EXIF:Copyright": "Test rights", "EXIF:DateTimeOriginal": DATE}
    assert wanted.items() <= tags.items()
    assert json.loads(tags["XMP:Recipe"])["settings"]["stroke-size"] == 4
    assert not [name for name in tags if any(word in name for word in ("GPS", "Serial", "Make", "Thumb", "Warning"))]
    assert b"Canon" not in Path(f"out.{extension}").read_bytes()


@pytest.mark.parametrize(
    "assignments",
    [
        ["-EXIF:Artist={}", "-EXIF:Copyright=© {}", f"-EXIF:DateTimeOriginal={DATE}"],
        ["-IPTC:By-line={}", "-IPTC:CopyrightNotice=© {}", "-IPTC:DateCreated=2020:01:02"],
        ["-XMP:Creator={}", "-XMP:Rights=© {}", f"-XMP-photoshop:DateCreated={DATE}.25+02:00"],
    ],
    ids=["exif", "iptc", "xmp"],
)
def test_credits_come_from_any_standard(assignments):
    author = 'José <"A" & B> (studio)'
    Image.open("photo.png").save("in.jpg")
    tag("in.jpg", *(text.format(author) for text in assignments), "-XMP:City=Arles", "-IPTC:City=Arles")
    tags = result_of("in.jpg")
    assert tags["XMP:Creator"] == tags["EXIF:Artist"] == author
    assert tags["XMP:Rights"] == tags["EXIF:Copyright"] == f"© {author}"
    assert tags["EXIF:DateTimeOriginal"] == ("2020:01:02 00:00:00" if "IPTC" in assignments[0] else DATE)
    assert b"Arles" not in Path("out.jpg").read_bytes()


@pytest.mark.parametrize("extension", ["png", "tif", "webp", "heic", "jxl"])
def test_credits_come_from_any_format(extension):
    Image.open("photo.png").resize((96, 64)).save("small.png")
    name = f"in.{extension}"
    vips("copy", "small.png", f"{name}[strip]")  # exiftool cannot add to JPEG XL's packed EXIF
    tag(name, "-m", "-EXIF:Artist=An author", "-XMP:Rights=Some rights")
    assert {"EXIF:Artist": "An author", "EXIF:Copyright": "Some rights"}.items() <= result_of(name).items()


def test_several_authors_and_languages_are_kept():
    tag("photo.png", "-XMP:Creator=One", "-XMP:Creator=Two", "-XMP:Rights=Ours", "-XMP-dc:Rights-fr=À nous")
    wanted = {"XMP:Creator": ["One", "Two"], "EXIF:Artist": "One; Two"}
    wanted |= {"XMP:Rights": "Ours", "XMP:Rights-fr": "À nous", "EXIF:Copyright": "Ours"}
    assert wanted.items() <= result_of("photo.png").items()


def test_a_panorama_stays_one_but_its_sheet_and_heat_map_are_none():
    shutil.copyfile(FAULTS / "panorama.jpg", "in.jpg")
    tag("in.jpg", "-XMP-GPano:FullPanoWidthPixels=640", "-XMP-GPano:CaptureSoftware=A phone")
    tags = result_of("in.jpg", "jpg", "--heat-map", "heat.jpg")
    assert {"XMP:ProjectionType": "equirectangular", "XMP:FullPanoWidthPixels": 640}.items() <= tags.items()
    assert "XMP:CaptureSoftware" not in tags
    sheet = result_of("in.jpg", "png", "--sheet")
    assert sheet["EXIF:Copyright"] == "CC0"
    assert "XMP:ProjectionType" not in sheet | tags_of("heat.jpg")


@pytest.mark.parametrize("extension", ["jpg", "heic"])
def test_a_result_is_not_turned_again(extension):
    Image.open("photo.png").resize((96, 64)).save("in.jpg")
    tag("in.jpg", "-EXIF:Orientation#=6", "-XMP:Orientation#=6", "-Artist=An author")
    tags = result_of("in.jpg", extension)
    assert tags["Composite:ImageSize"] == "64x96"
    assert {value for name, value in tags.items() if "Orientation" in name} <= {"Horizontal (normal)"}


@pytest.mark.parametrize("extension", [*WITH_EXIF, "gif", "ppm"])
def test_every_format_holds_the_recipe_and_comes_out_the_same_twice(extension):
    succeed(FAULTS / "tagged.jpg", "style.png", "-o", f"out.{extension}", *QUICK, "--seed", 77)
    assert recipe_in(f"out.{extension}")["settings"]["seed"] == 77
    succeed("--recipe", f"out.{extension}", FAULTS / "tagged.jpg", "-o", f"again.{extension}")
    assert Path(f"again.{extension}").read_bytes() == Path(f"out.{extension}").read_bytes()


@pytest.mark.parametrize("extension", ["png", "gif"])
def test_a_heat_map_has_the_mark_and_no_recipe(extension):
    paint("photo.png", "style.png", "--heat-map", f"heat.{extension}")
    tags = tags_of(f"heat.{extension}")
    assert tags["XMP:CreatorTool"] == "Motley"
    assert "XMP:Recipe" not in tags


def test_a_long_recipe_goes_into_extended_xmp():
    Image.open("photo.png").resize((512, 512)).save("large.png")
    earlier = ["large.png", "style.png", *QUICK]
    for seed in (2, 3):
        Image.fromarray(np.random.default_rng(seed).random((512, 512)) < 0.5).save("mask.png")
        succeed(*earlier, "--lock-mask", "mask.png", "--seed", seed, "-o", f"{seed}.jpg")
        earlier = ["--recipe", f"{seed}.jpg"]
    recipe = subprocess.check_output(["exiftool", "-b", "-XMP:Recipe", "3.jpg"])
    assert len(recipe) > 1 << 16
    assert len(json.loads(recipe)["locks"]) == 2
    succeed(*earlier, "-o", "again.jpg")
    assert same(pixels("again.jpg"), pixels("3.jpg"))
    tag("3.jpg", "-XMP:all=")
    assert b"motley" not in Path("3.jpg").read_bytes().lower()
