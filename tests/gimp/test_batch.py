"""plug-in-motley-batch, called as data/motley-batch.scm calls it."""

import shutil

import numpy as np
import pytest
from PIL import Image, ImageOps

from pixels import QUICK, assert_same, command_line, difference, read_png
from remote import UNDER_WINE, GimpError, options

ORIENTATION = 0x112


@pytest.fixture
def frames(photograph, tmp_path):
    folder = tmp_path / ("100% 'frames' &b;(画)" if UNDER_WINE else """100% "frames" <b>(画)""")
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


def test_a_preset_goes_by_its_name(gimp, batch_home, frames, photograph, painting, tmp_path):
    presets = batch_home[0] / ".config/motley/presets"
    presets.mkdir(parents=True, exist_ok=True)
    (presets / "film.json").write_text('{"format": 4, "settings": {"seed": 9}}')
    assert batch(gimp, frames, tmp_path, painting, recipe="film") == [1, 0, 0, ""]
    assert_same(read_png(tmp_path / "a.png"), command_line(photograph, painting, seed=9, **QUICK))


def test_what_is_not_painted_is_named(gimp, frames, painting, tmp_path):
    (frames / "c.svg").write_text("<svg/>")
    said = gimp.listen()
    assert batch(gimp, frames, tmp_path / "{name}", painting) == [1, 0, 0, ""]
    assert "c.svg" in said() and (tmp_path / "{name}" / "a.png").exists()


@pytest.mark.parametrize(
    "extension", ["png", *(pytest.param(e, marks=pytest.mark.long) for e in ("jpg", "tif", "xcf"))]
)
def test_resume_keeps_only_a_whole_result_of_this_picture_and_recipe(gimp, frames, painting, tmp_path, extension):
    def counts(resume=1, style=painting, **settings):
        return batch(gimp, frames, tmp_path / "results", style, extension, resume, **settings)[:3]

    painted, kept, result = [1, 0, 0], [0, 1, 0], tmp_path / "results" / f"a.{extension}"
    assert [counts(), counts(), counts(resume=0)] == [painted, kept, painted]
    assert [counts(seed=2), counts(style="harvest", seed=2), counts(), counts()] == [painted] * 3 + [kept]
    ImageOps.mirror(Image.open(frames / "a.png")).save(frames / "a.png")
    assert counts() == painted
    result.write_bytes(result.read_bytes()[: result.stat().st_size * 3 // 4])
    assert counts(overwrite=1) == painted
    assert [path.name for path in result.parent.iterdir()] == [result.name]


@pytest.mark.parametrize("resume", [0, 1])
def test_a_photograph_is_replaced_only_with_overwrite(gimp, frames, photograph, painting, tmp_path, resume):
    mine = shutil.copy(photograph, tmp_path / "a.png")
    mine.chmod(0o600)
    with pytest.raises(GimpError, match="Motley did not make"):
        batch(gimp, frames, tmp_path, painting, resume=resume)
    assert mine.read_bytes() == photograph.read_bytes()
    assert batch(gimp, frames, tmp_path, painting, resume=resume, overwrite=1) == [1, 0, 0, ""]
    assert mine.stat().st_mode & 0o777 == (0o770 if UNDER_WINE else 0o600)  # as wine maps the same rights


def test_an_input_is_never_replaced(gimp, frames, photograph, painting, tmp_path):
    result = tmp_path / "a.png"
    assert batch(gimp, frames, tmp_path, painting) == [1, 0, 0, ""]
    before = result.read_bytes()
    (tmp_path / "links").mkdir()
    (tmp_path / "links" / "a.png").symlink_to(result)
    for folder, style, settings in (
        (frames, result, {}),
        (frames, painting, {"lock_mask": result}),
        (frames, painting, {"recipe": result}),
        (tmp_path / "links", painting, {}),
    ):
        with pytest.raises(GimpError, match="one of the inputs"):
            batch(gimp, folder, tmp_path, style, overwrite=1, **settings)
    assert result.read_bytes() == before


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
