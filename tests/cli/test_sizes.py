"""Odd sizes and flat pictures. The files are floats, so that a NaN would show."""

import numpy as np
import pytest
from PIL import Image

from command import OTHER_METHODS, PHOTO, motley, paint, pixels, succeed
from spaces import SRGB, save_tiff

SIZES = [(1, 1), (1, 500), (7, 5), (257, 255), (850, 272), (20000, 200)]
STRIPES = np.tile(np.repeat([[0.1, 0.2, 0.9], [1, 0.9, 0.1]], 4, axis=0), (96, 12, 1))
FLATS = {"black": (0, 0, 0), "white": (1, 1, 1), "red": (1, 0, 0), "stripes": STRIPES}


def sized(size):
    save_tiff("sized.tiff", np.array(Image.open(PHOTO).resize(size)) / 255, "float32", SRGB)
    return "sized.tiff"


def flat(name):
    save_tiff(f"{name}.tiff", np.ones((96, 96, 3)) * FLATS[name], "float32", SRGB)
    return f"{name}.tiff"


def assert_sound(result, size):
    assert result.shape == (size[1], size[0], 3)
    assert ((result >= 0) & (result <= 1)).all()


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_any_size_of_content(size):
    succeed(sized(size), "style.png", "-o", "out.tiff")
    assert_sound(pixels("out.tiff"), size)


@pytest.mark.parametrize("size", [*SIZES[1:], (2, 2)], ids=str)
def test_any_size_of_style(size):
    assert_sound(paint(flat("stripes"), sized(size), out="out.tiff"), (96, 96))


@pytest.mark.parametrize("name", FLATS)
def test_flat_pictures(name):
    assert_sound(paint(flat(name), out="out.tiff"), (96, 96))
    assert_sound(paint(flat(name), flat("stripes"), out="out.tiff"), (96, 96))
    assert_sound(paint(sized((120, 80)), flat(name), flat("stripes"), out="out.tiff"), (120, 80))


@pytest.mark.parametrize("name", ["black", "white", "red", "one pixel"])
def test_a_style_of_one_colour_is_refused(name):
    style = sized((1, 1)) if name == "one pixel" else flat(name)
    done = motley("photo.png", style, "-o", "out.png")
    assert (done.returncode, f"“{style}” is all one colour" in done.stderr) == (1, True), done.stderr


@pytest.mark.parametrize("method", OTHER_METHODS)
def test_other_methods(method):
    assert_sound(paint(sized((7, 5)), flat("red"), flat("stripes"), "--method", method, out="out.tiff"), (7, 5))
    assert_sound(paint(flat("black"), sized((2, 2)), "--method", method, out="out.tiff"), (96, 96))


@pytest.mark.parametrize(
    ("header", "cause"), [(b"P6 30000 30000 255\n", "up to 400 megapixels"), (b"P6 300000 1 255\n", "262144 pixels")]
)
def test_a_picture_past_the_limits_is_refused_from_its_header(header, cause):
    with open("huge.ppm", "wb") as file:
        file.write(header)
        file.truncate(2_700_000_100)
    done = motley("huge.ppm", "style.png", "-o", "out.png")
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr


def test_a_format_that_cannot_hold_the_size_is_refused():
    done = motley(sized((20000, 2)), "style.png", "-o", "out.webp")
    assert (done.returncode, "up to 16383 pixels a side" in done.stderr) == (1, True)


def test_too_many_styles_or_seeds_are_refused():
    assert "from 1 to 64" in motley("photo.png", *["style.png"] * 65, "-o", "out.png").stderr
    assert "from 1 to 1000" in motley("photo.png", "style.png", "-o", "{seed}.png", "--count", 1001).stderr
