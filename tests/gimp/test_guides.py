"""guide, style-guide and protect from a script: as files, layers and channels."""

import numpy as np
import pytest
from PIL import Image

from pixels import QUICK, assert_same, command_line, difference, read_png
from remote import options, refused

REPLACE, LINEAR_FLOAT = 2, 600
RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)
ORANGE, TEAL = (235, 150, 40), (20, 110, 120)  # the style's paints


def halves(path, size, first, second, across=True):
    picture = Image.new("RGB", size, second)
    picture.paste(first, (0, 0, size[0] // 2, size[1]) if across else (0, 0, size[0], size[1] // 2))
    picture.save(path)
    return path


@pytest.fixture
def style(tmp_path):
    """With a grain, since a part that is all one colour is no style."""
    path = halves(tmp_path / "style.png", (160, 200), ORANGE, TEAL, across=False)
    grain = np.random.default_rng(1).integers(-15, 16, (50, 40, 1)).repeat(4, axis=0).repeat(4, axis=1)
    Image.fromarray((np.asarray(Image.open(path)) + grain).astype(np.uint8)).save(path)
    return path


@pytest.fixture
def guide(tmp_path):
    return halves(tmp_path / "guide.png", (200, 168), BLUE, RED)


@pytest.fixture
def style_guide(tmp_path):
    return halves(tmp_path / "style-guide.png", (160, 200), RED, BLUE, across=False)


def share_of_orange(pixels):
    """By hue, since the content's light and shade stay."""
    return np.mean(pixels[..., 0] > pixels[..., 2])


def assert_guided(pixels):
    """Teal on the left and orange on the right, apart from the joint."""
    side = pixels.shape[1] * 9 // 20
    assert share_of_orange(pixels[:, :side]) < 0.05 and share_of_orange(pixels[:, -side:]) > 0.95


def paint(gimp, content, style, **settings):
    [layer] = gimp.motley(content, style, options=options(**QUICK, **settings))
    return layer


def add_named(gimp, image, path, name, offsets=(0, 0)):
    layer = gimp.add_file(image, path)
    gimp.item_set_name(layer, name)
    gimp.layer_set_offsets(layer, *offsets)
    return layer


def test_files_send_each_paint_to_its_place_and_the_recipe_holds_them(gimp, photograph, style, guide, style_guide):
    _, content = gimp.open(photograph)
    layer = paint(gimp, content, style, guide=guide, style_guide=style_guide)
    result = gimp.pixels(layer)
    assert_guided(result)
    assert_same(result, command_line(photograph, style, guide=guide, style_guide=style_guide, **QUICK))

    guide.unlink()
    style_guide.unlink()
    [again] = gimp.motley(content, "", seed=-1, options=options(recipe=layer))
    assert_same(gimp.pixels(again), result, 0)
    assert_guided(gimp.pixels(gimp.repeat(layer)))


def test_a_layer_guides_what_lies_under_it_in_its_own_image(gimp, photograph, style, guide, style_guide):
    image, content = gimp.open(photograph)
    gimp.image_resize(image, 400, 200, 150, 10)
    gimp.layer_resize_to_image_size(add_named(gimp, image, guide, "Guide", (150, 10)))
    style_image, style_layer = gimp.open(style)
    gimp.image_resize(style_image, 160, 400, 0, 200)
    gimp.layer_resize_to_image_size(add_named(gimp, style_image, style_guide, "Guide", (0, 200)))
    assert_guided(gimp.pixels(paint(gimp, content, style_layer, guide="Guide", style_guide="Guide")))


@pytest.mark.long
def test_a_layer_is_stretched_over_a_style_file_and_has_the_colours_that_it_shows(gimp, photograph, style, tmp_path):
    """Linear light stores other numbers for these colours than the file has."""
    brick, slate = (190, 90, 60), (70, 110, 170)
    image, content = gimp.open(photograph)
    gimp.image_convert_precision(image, LINEAR_FLOAT)
    small = add_named(gimp, image, halves(tmp_path / "a.png", (40, 40), brick, slate, across=False), "Parts", (90, 70))
    guide = halves(tmp_path / "b.png", (50, 50), slate, brick)
    assert_guided(gimp.pixels(paint(gimp, content, style, guide=guide, style_guide=small)))


@pytest.mark.long
def test_black_leaves_out_only_what_the_layer_covers(gimp, photograph, style, tmp_path):
    Image.new("RGB", (160, 100), BLACK).save(tmp_path / "black.png")
    style_image, style_layer = gimp.open(style)
    gimp.layer_flatten(add_named(gimp, style_image, tmp_path / "black.png", "Not this"))
    result = gimp.pixels(paint(gimp, gimp.open(photograph)[1], style_layer, style_guide="Not this"))
    assert share_of_orange(result) < 0.05


@pytest.mark.long
def test_a_channel_guides_as_black_and_white(gimp, photograph, style):
    image, content = gimp.open(photograph)
    style_image, style_layer = gimp.open(style)
    gimp.image_select_rectangle(style_image, REPLACE, 0, 0, 160, 100)
    gimp.item_set_name(gimp.selection_save(style_image), "Only this")
    gimp.selection_none(style_image)
    assert share_of_orange(gimp.pixels(paint(gimp, content, style_layer, style_guide="Only this"))) > 0.95
    with refused(gimp, image, "guide names no channel, layer or picture.*Only this"):
        paint(gimp, content, style_layer, guide="Only this")


@pytest.mark.long
def test_a_file_a_layer_and_a_channel_protect_alike(gimp, photograph, painting, tmp_path):
    mask = halves(tmp_path / "mask.png", (200, 168), (255, 255, 255), BLACK)
    image, content = gimp.open(photograph)
    gimp.image_resize(image, 260, 200, 30, 10)
    gimp.image_select_rectangle(image, REPLACE, 0, 0, 130, 200)
    channel = gimp.selection_save(image)
    gimp.selection_none(image)
    expected = command_line(photograph, painting, protect=mask, **QUICK)
    for protect in (mask, add_named(gimp, image, mask, "Face", (30, 10)), channel):
        assert_same(gimp.pixels(paint(gimp, content, painting, protect=protect)), expected)

    def likeness(pixels):
        light = [picture[:, :90, :3].mean(axis=2).ravel() for picture in (pixels, read_png(photograph))]
        return np.corrcoef(light)[0, 1]

    plain = command_line(photograph, painting, **QUICK)
    assert difference(expected, plain) > 1 and likeness(expected) > likeness(plain)


def test_a_colour_with_no_partner_is_named(gimp, photograph, style, style_guide, tmp_path):
    image, content = gimp.open(photograph)
    add_named(gimp, image, halves(tmp_path / "green.png", (200, 168), RED, (0, 255, 0)), "Guide")
    with refused(gimp, image, "partner.*#00ff00"):
        paint(gimp, content, style, guide="Guide", style_guide=style_guide)


@pytest.mark.long
def test_a_guide_holds_at_print_size(gimp, photograph, style, guide, style_guide, tmp_path):
    Image.open(photograph).resize((2400, 2016)).save(tmp_path / "large.jpg")
    _, content = gimp.open(tmp_path / "large.jpg")
    [layer] = gimp.motley(content, style, options=options(guide=guide, style_guide=style_guide))
    assert_guided(gimp.pixels(layer))
