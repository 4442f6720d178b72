"""Odd sizes and flat pictures. The result has the content's size, and is finite."""

import numpy as np
import pytest
from PIL import Image

from pixels import OTHER_METHODS, QUICK, assert_same, command_line, difference
from remote import options, refused

RGB, NORMAL_MODE, FLOAT_NON_LINEAR = 0, 28, 650
SIZES = [(1, 1), (1, 500), (7, 5), (257, 255), (850, 272), pytest.param((20000, 200), marks=pytest.mark.long)]


def resized(path, size, folder):
    copy = folder / "{}x{}.png".format(*size)
    Image.open(path).resize(size).save(copy, compress_level=1)
    return copy


def flat(kind, folder):
    picture = Image.new("RGB", (96, 64), "navy" if kind == "stripes" else kind)
    for x in range(0, 96, 8) if kind == "stripes" else ():
        picture.paste("gold", (x, 0, x + 4, 64))
    picture.save(folder / f"{kind}.png")
    return folder / f"{kind}.png"


def check(gimp, content, style, **settings):
    """In floats, where a NaN would show."""
    image, layer = gimp.open(content)
    gimp.image_convert_precision(image, FLOAT_NON_LINEAR)
    [layer] = gimp.motley(layer, style, options=options(**settings))
    result = gimp.pixels(layer)
    assert result.shape[1::-1] == Image.open(content).size
    assert np.isfinite(result).all() and (result[..., 3] == 255).all()
    return result


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_content_of_any_size(gimp, photograph, painting, tmp_path, size):
    content = resized(photograph, size, tmp_path)
    assert_same(check(gimp, content, painting), command_line(content, painting))


@pytest.mark.parametrize("size", [(2, 2), (1, 500), pytest.param((8660, 5774), marks=pytest.mark.long)], ids=str)
def test_style_of_any_size(gimp, photograph, painting, tmp_path, size):
    style = resized(painting, size, tmp_path)
    assert_same(check(gimp, photograph, style, **QUICK), command_line(photograph, style, **QUICK))


@pytest.mark.long
def test_print_size(gimp, photograph, painting, tmp_path):
    content = resized(photograph, (6000, 4000), tmp_path)
    [layer] = gimp.motley(gimp.open(content)[1], painting)
    assert_same(gimp.pixels(layer), command_line.__wrapped__(content, painting))  # too large to cache


def test_a_layer_past_the_limit_is_refused(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    huge = gimp.layer_new(image, 30000, 20000, RGB, "Wall", 100, NORMAL_MODE)
    gimp.image_insert_layer(image, huge, 0, 0)
    for pair in ((huge, painting), (content, huge)):
        with refused(gimp, image, "Wall.*400"):
            gimp.motley(*pair)


@pytest.mark.parametrize(
    "kind", ["black", "stripes", *(pytest.param(k, marks=pytest.mark.long) for k in ("white", "red"))]
)
def test_flat_pictures_as_either_input(gimp, photograph, painting, tmp_path, kind):
    picture = flat(kind, tmp_path)
    assert_same(check(gimp, picture, painting, **QUICK), command_line(picture, painting, **QUICK))
    if kind != "stripes":
        image, content = gimp.open(photograph)
        with refused(gimp, image, "all one colour"):
            gimp.motley(content, picture)
        return
    result = check(gimp, photograph, picture, **QUICK)
    assert_same(result, command_line(photograph, picture, **QUICK))
    assert difference(result, gimp.pixels(gimp.open(photograph)[1])) > 5


@pytest.mark.long
@pytest.mark.parametrize("method", OTHER_METHODS)
def test_other_methods(gimp, photograph, painting, tmp_path, method):
    pairs = [
        (resized(photograph, (7, 5), tmp_path), painting),
        (photograph, resized(painting, (2, 2), tmp_path)),
        (flat("red", tmp_path), flat("stripes", tmp_path)),
    ]
    for pair in pairs:
        settings = {"method": method, "stroke_size": 4}
        assert_same(check(gimp, *pair, **settings), command_line(*pair, **settings))
