"""Stamping files that another encoder wrote, as GIMP's are, and telling Motley's files from all others."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
import tifffile
from PIL import Image

from command import FAULTS, QUICK, same, succeed, vips
from spaces import ADOBE, profile_in, save_tiff
from test_metadata import tag, tags_of

STAMP = Path(os.environ["MOTLEY_BUILD"], "tests/stamp")


def stamp(export, out):
    subprocess.run([STAMP, export, out, FAULTS / "panorama.jpg"], check=True)


def is_result(path):
    return {"result": True, "other": False}[subprocess.check_output([STAMP, path], text=True)]


def decoded(path):
    if path.endswith(".jxl"):  # ImageMagick lacks it
        vips("copy", path, path := "decoded.png")
    return subprocess.check_output(["convert", "-quiet", f"{path}[0]", "rgba:-"])


@pytest.mark.parametrize("extension", ["png", "jpg", "tif", "webp", "jxl"])
def test_an_export_keeps_its_pixels_and_loses_its_metadata(extension):
    export, out = f"export.{extension}", f"out.{extension}"
    vips("copy", FAULTS / "tagged.jpg", export)
    tag(
        export,
        "-m",
        "-Make=Canon",
        "-GPSLatitude=48",
        "-DocumentName=/home/painter",
        "-Software=GIMP",
        "-XMP:City=Arles",
    )
    stamp(export, out)
    assert decoded(out) == decoded(export)
    tags = tags_of(out)
    assert {"EXIF:Copyright": "CC0", "XMP:ProjectionType": "equirectangular"}.items() <= tags.items()
    assert not [name for name in tags if any(word in name for word in ("GPS", "Thumb", "Warning"))]
    assert not [word for word in (b"Canon", b"painter", b"Arles", b"Test author") if word in Path(out).read_bytes()]
    assert is_result(out)
    assert not is_result(export)


@pytest.mark.parametrize("extension", ["webp", "gif", "ppm", "bmp", "heic"])
def test_a_heat_map_in_any_format_is_marked(extension):
    export, out = f"export.{extension}", f"out.{extension}"
    subprocess.run(["convert", "photo.png", "-resize", "96x64", export], check=True)
    stamp(export, out)
    assert decoded(out) == decoded(export)
    assert is_result(out)


def test_a_packed_tiff_keeps_its_samples_and_profile_and_loses_its_thumbnail():
    save_tiff("plain.tiff", np.random.default_rng(1).random((300, 200, 4)), "uint16", ADOBE)
    vips("copy", "plain.tiff", "export.tiff[compression=deflate,predictor=horizontal]")
    tifffile.imwrite("export.tiff", np.zeros((30, 20, 3), np.uint8), append="force", subfiletype=1)
    stamp("export.tiff", "out.tiff")
    with tifffile.TiffFile("out.tiff") as file:
        assert len(file.pages) == 1
        assert same(file.asarray(), tifffile.imread("plain.tiff"))
    assert profile_in("out.tiff") == ADOBE.profile()


def test_an_xcf_is_a_result_only_while_the_mark_ends_it():
    succeed("photo.png", "style.png", "-o", "out.ppm", *QUICK)
    imported = Path("out.ppm").read_bytes().split(b"\n")[1]
    Path("own.xcf").write_bytes(b"gimp xcf v011\0" + imported + b"<xmpMM:History/>" + bytes(100))
    assert not is_result("own.xcf")
    stamp("own.xcf", "out.xcf")
    assert Path("out.xcf").read_bytes().startswith(Path("own.xcf").read_bytes())
    assert is_result("out.xcf")


@pytest.mark.parametrize("extension", ["png", "jpg", "tif", "webp", "gif", "ppm", "jxl"])
def test_a_result_that_is_cut_short_is_still_one(extension):
    succeed("photo.png", "style.png", "-o", out := f"out.{extension}", *QUICK)
    Path(out).write_bytes(Path(out).read_bytes()[: Path(out).stat().st_size // 2])
    assert is_result(out)


@pytest.mark.parametrize("extension", ["png", "jpg", "tif"])
@pytest.mark.parametrize("edit", ["-XMP:CreatorTool=GIMP", "-HistoryAction=saved", "-Software=Krita", "-XMP:Rating=5"])
def test_an_edited_result_is_the_artists_but_a_rated_one_is_not(extension, edit):
    Image.open("photo.png").save(export := f"export.{extension}")
    stamp(export, out := f"out.{extension}")
    tag(out, edit)
    assert is_result(out) == ("Rating" in edit)


def test_results_of_the_first_release_are_results():
    released = FAULTS / "result-of-0.1.jpg"
    assert b"CreatorTool" not in released.read_bytes()
    assert is_result(released)
    Path("empty.png").touch()
    assert not is_result("empty.png")
