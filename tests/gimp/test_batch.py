"""plug-in-motley-batch, called as data/motley-batch.scm calls it."""

import shutil

import numpy as np
import pytest
from PIL import Image, ImageOps

from pixels import QUICK, assert_same, command_line, difference, read_png
from remote import GimpError, options

ORIENTATION = 0x112


@pytest.fixture
def frames(photograph, tmp_path):
    folder = tmp_path / """100% "frames" <b>(画)"""
    folder.mkdir()
    shutil.copy(photograph, folder / "a.png")
    return folder


def batch(gimp, frames, results, style, extension="png", resume=0, **settings):
    tally = gimp.call("motley-batch-paint", frames, results, style, options(**QUICK, **settings), extension, resume)
    assert gimp.image_list()[1] == []
    return tally


def test_each_picture_is_painted_as_it_would_be_alone(gimp, frames, photograph, painting, tmp_path):
    picture = Image.open(photograph)
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    picture.save(frames / "b turned.PNG", exif=exif)
    ImageOps.mirror(picture).resize((90, 120)).save(frames / "c.png")
    picture.quantize(64).save(frames / "c.gif")
    picture.putalpha(200)
    picture.save(frames / "d.png")
    Image.new("RGBA", (9, 9)).save(frames / "b empty.png")
    (frames / "notes.txt").write_text("no picture, and no failure")

    results = tmp_path / "new" / "results"
    *counts, failures = batch(gimp, frames, results, painting, seed=7)
    assert counts == [5, 0, 1] and failures.startswith("b empty.png: ")
    names = {
        "a.png": "a.png",
        "b turned.png": "b turned.PNG",
        "c.png.png": "c.png",
        "c.gif.png": "c.gif",
        "d.png": "d.png",
    }
    assert {path.name for path in results.iterdir()} == set(names)
    for result, source in names.items():
        assert_same(read_png(results / result), command_line(frames / source, painting, seed=7, **QUICK))
    assert Image.open(results / "a.png").mode == "RGB"
    assert Image.open(results / "b turned.png").getexif().get(ORIENTATION, 1) == 1


def test_resume_keeps_what_is_there_and_no_resume_replaces_it(gimp, frames, painting, tmp_path):
    results = tmp_path / "results"
    results.mkdir()
    (results / "a.png").write_text("kept")
    (results / ".motley-b.png").write_text("half a file, from a run that was killed")
    shutil.copy(frames / "a.png", frames / "b.png")

    assert batch(gimp, frames, results, painting, resume=1) == [1, 1, 0, ""]
    assert (results / "a.png").read_text() == "kept"
    assert batch(gimp, frames, results, painting) == [2, 0, 0, ""]
    assert sorted(path.name for path in results.iterdir()) == ["a.png", "b.png"]
    assert_same(read_png(results / "a.png"), read_png(results / "b.png"), 0)


@pytest.mark.long
def test_the_other_formats(gimp, frames, photograph, painting, tmp_path):
    expected = command_line(photograph, painting, **QUICK)
    for extension, tolerance in (("jpg", 5), ("tif", 0.5), ("xcf", 0.5)):
        assert batch(gimp, frames, tmp_path, painting, extension) == [1, 0, 0, ""]
        image, _ = gimp.open(tmp_path / f"a.{extension}")
        layer = gimp.layers(image)[-1]  # under a TIFF's thumbnail
        assert difference(gimp.pixels(layer), expected) < tolerance
        if extension == "xcf":
            assert gimp.recipe(layer)["content"]["name"] == "a.png"
        gimp.image_delete(image)


@pytest.mark.long
def test_depth_is_kept(gimp, frames, painting, tmp_path):
    Image.fromarray(np.asarray(Image.open(frames / "a.png").convert("L"), "u2") * 257).save(frames / "a.png")
    batch(gimp, frames, tmp_path, painting)
    assert len(np.unique(read_png(tmp_path / "a.png")[..., 0])) > 1000


def test_what_would_fail_every_picture_or_harm_one_is_refused(gimp, frames, painting, tmp_path):
    results = tmp_path / "results"
    for arguments, settings, cause in (
        ((frames, frames / ".", painting), {}, "another for the results"),
        ((tmp_path / "gone", results, painting), {}, "No such file"),
        ((tmp_path, results, painting), {}, "no pictures"),
        ((frames, results, painting, "webp"), {}, "png, jpg, tif or xcf"),
        ((frames, results, painting), {"count": 2}, "neither count"),
        ((frames, results, ""), {}, "no style"),
    ):
        with pytest.raises(GimpError, match=cause):
            batch(gimp, *arguments, **settings)
    assert not results.exists()

    style = shutil.copy(painting, tmp_path / "a.png")
    assert "one of the inputs" in batch(gimp, frames, tmp_path, style)[3]
    assert style.read_bytes() == painting.read_bytes()
