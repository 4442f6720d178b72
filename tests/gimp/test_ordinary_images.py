"""Depths, grey, profiles, alpha and file formats, with no setting to get right."""

import ctypes

import numpy as np
import pytest
from PIL import Image

from pixels import assert_same, command_line, difference, look, read_png
from remote import NONINTERACTIVE

# GimpPrecision: each depth in linear light, then plus 50 with sRGB's curve.
U8, U16, U32, HALF, FLOAT, DOUBLE = 100, 200, 300, 500, 600, 700
PERCEPTUAL = 50
PRECISIONS = [depth + curve for depth in (U8, U16, U32, HALF, FLOAT, DOUBLE) for curve in (0, PERCEPTUAL)]
SAME_LOOK = 5  # of 255; another seed is several times as far
RELATIVE_COLORIMETRIC = 1


def built_in_profile(name, folder):
    library = ctypes.CDLL("libgimpcolor-2.0.so.0")
    new = getattr(library, f"gimp_color_profile_new_{name}")
    new.restype = library.gimp_color_profile_get_icc_profile.restype = ctypes.c_void_p
    size = ctypes.c_size_t()
    data = library.gimp_color_profile_get_icc_profile(ctypes.c_void_p(new()), ctypes.byref(size))
    path = folder / f"{name}.icc"
    path.write_bytes(ctypes.string_at(data, size.value))
    return path


def set_precision(gimp, image, precision):
    if gimp.image_get_precision(image) != precision:
        gimp.image_convert_precision(image, precision)


def convert_profile(gimp, image, profile):
    gimp.image_convert_color_profile_from_file(image, profile.as_uri(), RELATIVE_COLORIMETRIC, 0)


@pytest.mark.parametrize("precision", PRECISIONS)
def test_every_precision_gives_the_same_look(gimp, photograph, painting, precision):
    image, content = gimp.open(photograph)
    set_precision(gimp, image, precision)
    [layer] = gimp.motley(content, gimp.open(painting)[1])

    assert gimp.image_get_precision(image) == precision
    result = gimp.pixels(layer)
    assert difference(look(result), look(command_line(photograph, painting))) < SAME_LOOK
    if precision >= U16:
        assert len(np.unique(result[..., 1])) > 1000  # not banded to 8 bits


def test_grey_content_gives_the_grey_of_the_colour_result(gimp, photograph, painting, tmp_path):
    Image.open(photograph).convert("L").save(tmp_path / "grey.png")
    Image.open(tmp_path / "grey.png").convert("RGB").save(tmp_path / "neutral.png")
    [layer] = gimp.motley(gimp.open(tmp_path / "grey.png")[1], painting)
    assert gimp.drawable_is_gray(layer)

    image, content = gimp.open(tmp_path / "neutral.png")
    set_precision(gimp, image, FLOAT + PERCEPTUAL)
    [in_colour] = gimp.motley(content, painting)
    gimp.image_convert_grayscale(image)
    assert difference(look(gimp.pixels(layer)), look(gimp.pixels(in_colour))) < SAME_LOOK


@pytest.mark.parametrize("precision", [U16 + PERCEPTUAL, FLOAT])
def test_adobe_rgb_keeps_its_appearance_as_content_and_as_style(gimp, photograph, painting, tmp_path, precision):
    adobe, srgb = built_in_profile("rgb_adobe", tmp_path), built_in_profile("rgb_srgb", tmp_path)
    (image, content), (wide_image, wide_style) = gimp.open(photograph), gimp.open(painting)

    def widen(image):
        set_precision(gimp, image, U16 + PERCEPTUAL)
        convert_profile(gimp, image, adobe)
        set_precision(gimp, image, precision)

    widen(wide_image)
    expected = command_line(photograph, painting)
    [from_wide_style] = gimp.motley(content, wide_style)
    assert difference(look(gimp.pixels(from_wide_style)), look(expected)) < SAME_LOOK

    widen(image)
    [painted], [unpainted] = gimp.motley(content, painting), gimp.motley(content, painting, options="strength=0")
    set_precision(gimp, image, U16 + PERCEPTUAL)
    convert_profile(gimp, image, srgb)
    assert difference(look(gimp.pixels(painted)), look(expected)) < SAME_LOOK
    assert_same(gimp.pixels(unpainted), read_png(photograph))


def test_a_profile_counts_for_more_than_the_stored_numbers(gimp, photograph, painting, tmp_path):
    """Adobe RGB is near enough to sRGB to pass by luck. A profile with red and blue exchanged is not."""
    icc = built_in_profile("rgb_srgb", tmp_path).read_bytes()
    exchanged = icc.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    for path in (photograph, painting):
        Image.merge("RGB", Image.open(path).split()[::-1]).save(tmp_path / path.name, icc_profile=exchanged)

    expected = look(command_line(photograph, painting))
    [layer] = gimp.motley(gimp.open(photograph)[1], tmp_path / painting.name)
    assert difference(look(gimp.pixels(layer)), expected) < SAME_LOOK
    [layer] = gimp.motley(gimp.open(tmp_path / photograph.name)[1], painting)
    assert difference(look(gimp.pixels(layer))[..., ::-1], expected) < SAME_LOOK


def test_a_grey_profile_and_alpha_survive_the_round_trip(gimp, photograph, painting, tmp_path):
    grey = Image.open(photograph).convert("LA")
    grey.putalpha(200)
    grey.save(tmp_path / "grey.png")
    image, content = gimp.open(tmp_path / "grey.png")
    convert_profile(gimp, image, built_in_profile("d50_gray_lab_trc", tmp_path))
    [layer] = gimp.motley(content, painting, options="strength=0")
    assert_same(gimp.pixels(layer), gimp.pixels(content))


def test_alpha_is_kept(gimp, photograph, painting, tmp_path):
    faded = Image.open(photograph).convert("RGBA")
    faded.putalpha(Image.linear_gradient("L").resize(faded.size, Image.NEAREST))
    faded.save(tmp_path / "faded.png")
    [layer] = gimp.motley(gimp.open(tmp_path / "faded.png")[1], painting)

    result, alpha = gimp.pixels(layer), read_png(tmp_path / "faded.png")[..., 3]
    assert_same(result[..., 3], alpha, 0)
    assert_same(result[alpha > 0], command_line(tmp_path / "faded.png", painting)[alpha > 0])


def test_an_indexed_style_works_as_a_file_and_as_a_layer(gimp, photograph, painting, tmp_path):
    Image.open(painting).quantize(64).save(tmp_path / "indexed.png")
    Image.open(tmp_path / "indexed.png").convert("RGB").save(tmp_path / "plain.png")
    _, style_layer = gimp.open(tmp_path / "indexed.png")
    assert gimp.drawable_is_indexed(style_layer)

    _, content = gimp.open(photograph)
    for style in (tmp_path / "indexed.png", style_layer):
        [layer] = gimp.motley(content, style)
        assert_same(gimp.pixels(layer), command_line(photograph, tmp_path / "plain.png"))


def test_a_layered_style_file_is_its_composite(gimp, photograph, painting, tmp_path):
    flat = Image.open(painting)
    flat.paste(Image.open(photograph), (60, 120))
    flat.save(tmp_path / "flat.png")

    image, bottom = gimp.open(painting)
    gimp.layer_set_offsets(gimp.add_file(image, photograph), 60, 120)
    gimp.item_set_visible(gimp.add_file(image, photograph), 0)
    gimp.file_save(NONINTERACTIVE, image, bottom, tmp_path / "layers.xcf", "layers.xcf")

    [layer] = gimp.motley(gimp.open(photograph)[1], tmp_path / "layers.xcf")
    assert_same(gimp.pixels(layer), command_line(photograph, tmp_path / "flat.png"))
