"""Depths, grey, profiles, alpha and file formats, with no setting to get right."""

import ctypes
import struct

import numpy as np
import pytest
import tifffile
from PIL import Image

from pixels import OTHER_METHODS, QUICK, assert_same, command_line, difference, look, read_png
from remote import VERSION, options

# GimpPrecision: each depth in linear light, then plus 50 with sRGB's curve.
U8, U16, U32, HALF, FLOAT, DOUBLE = 100, 200, 300, 500, 600, 700
PERCEPTUAL = 50
PRECISIONS = [depth + curve for depth in (U8, U16, U32, HALF, FLOAT, DOUBLE) for curve in (0, PERCEPTUAL)]
if VERSION == 3:  # it calls that non-linear, and has a third kind
    PRECISIONS += [U16 + 75, FLOAT + 75]
SAME_LOOK = 5  # of 255; another seed is several times as far
REPLACE = 2


def built_in_profile(name, folder):
    library = ctypes.CDLL(f"libgimpcolor-{VERSION}.0.so.0")
    new = getattr(library, f"gimp_color_profile_new_{name}")
    new.restype = library.gimp_color_profile_get_icc_profile.restype = ctypes.c_void_p
    size = ctypes.c_size_t()
    data = library.gimp_color_profile_get_icc_profile(ctypes.c_void_p(new()), ctypes.byref(size))
    path = folder / f"{name}.icc"
    path.write_bytes(ctypes.string_at(data, size.value))
    return path


def wide_profile(name, folder):
    """ProPhoto is made of Adobe RGB's profile, with its own primaries and gamma."""
    path = built_in_profile("rgb_adobe", folder)
    if name == "prophoto":
        icc = bytearray(path.read_bytes())
        numbers = {
            b"rXYZ": (0.7977, 0.288, 0),
            b"gXYZ": (0.1352, 0.7119, 0),
            b"bXYZ": (0.0313, 0.0001, 0.8249),
            b"rTRC": (0, 1.8),
        }
        for tag, values in numbers.items():
            [place] = struct.unpack_from(">I", icc, icc.index(tag) + 4)
            struct.pack_into(f">{len(values)}i", icc, place + 8, *(round(value * 65536) for value in values))
        icc[84:100] = bytes(16)  # the checksum
        path.write_bytes(icc)
    return path


def set_precision(gimp, image, precision):
    if gimp.image_get_precision(image) != precision:
        gimp.image_convert_precision(image, precision)


def convert_profile(gimp, image, profile):
    gimp.call("convert-profile", image, profile)


@pytest.mark.parametrize("precision", PRECISIONS)
def test_every_precision_gives_the_same_look(gimp, photograph, painting, precision):
    image, content = gimp.open(photograph)
    set_precision(gimp, image, precision)
    [layer], [unpainted] = gimp.motley(content, painting), gimp.motley(content, painting, options="strength=0")

    assert_same(gimp.pixels(unpainted), gimp.pixels(content), 0.01)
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


@pytest.mark.parametrize(("space", "precision"), [("adobe", FLOAT), ("prophoto", U16 + PERCEPTUAL)])
def test_a_wide_space_keeps_its_appearance_as_content_and_as_style(
    gimp, photograph, painting, tmp_path, space, precision
):
    wide, srgb = wide_profile(space, tmp_path), built_in_profile("rgb_srgb", tmp_path)
    (image, content), (wide_image, wide_style) = gimp.open(photograph), gimp.open(painting)

    def widen(image):
        set_precision(gimp, image, U16 + PERCEPTUAL)
        convert_profile(gimp, image, wide)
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


@pytest.mark.parametrize("space", ["adobe", "prophoto"])
def test_colours_outside_srgb_are_not_clipped(gimp, photograph, painting, tmp_path, space):
    vivid = Image.open(photograph)
    for place, colour in enumerate(["red", "lime", "blue", "cyan"]):
        vivid.paste(colour, (20 * place, 0, 20 * place + 20, 20))
    vivid.save(tmp_path / "vivid.png", icc_profile=wide_profile(space, tmp_path).read_bytes())
    [layer] = gimp.motley(gimp.open(tmp_path / "vivid.png")[1], painting, options="strength=0")
    assert_same(gimp.pixels(layer), read_png(tmp_path / "vivid.png"))


def test_a_wide_picture_gets_the_command_lines_pixels(gimp, photograph, painting, tmp_path):
    for path, space in ((photograph, "prophoto"), (painting, "adobe")):
        Image.open(path).save(tmp_path / path.name, icc_profile=wide_profile(space, tmp_path).read_bytes())
    content, style = tmp_path / photograph.name, tmp_path / painting.name
    for source in (style, gimp.open(style)[1]):
        [layer] = gimp.motley(gimp.open(content)[1], source)
        assert_same(gimp.pixels(layer), command_line(content, style))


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


def holed(path, hidden, folder):
    picture = Image.open(path).convert("RGBA")
    picture.paste((*hidden, 0), (30, 40, 120, 110))
    copy = folder / f"{path.stem}{hidden}.png"
    picture.save(copy)
    return copy


def damaged(gimp, path, folder):
    """Returns a float layer, and where it holds values that no screen shows."""
    values = (read_png(path)[..., :3] / 255).astype("f4")
    bad = np.zeros(values.shape[:2], bool)
    for place, value in enumerate([np.nan, np.inf, -np.inf, 1e6, -3], 1):
        values[25 * place, 25 * place], bad[25 * place, 25 * place] = value, True
    tifffile.imwrite(folder / f"{path.stem}.tif", values, photometric="rgb")
    _, layer = gimp.open(folder / f"{path.stem}.tif")
    assert np.isnan(gimp.pixels(layer)).any()
    return layer, bad


# One test for each kind of pixel, with Brush here and with the other methods in the long suite.
each_method = pytest.mark.parametrize(
    "method", ["brush", *(pytest.param(name, marks=pytest.mark.long) for name in OTHER_METHODS)]
)


@each_method
def test_nan_and_values_out_of_range_do_not_spread(gimp, photograph, painting, tmp_path, method):
    (content, bad), (style, _) = damaged(gimp, photograph, tmp_path), damaged(gimp, painting, tmp_path)
    [layer] = gimp.motley(content, style, options=options(method=method, **QUICK))
    result = gimp.pixels(layer)[~bad]
    assert result.min() >= -0.01 and result.max() <= 255.01 and result[:, :3].std() > 10

    [unpainted] = gimp.motley(content, style, options=options(method=method, strength=0))
    before, after = gimp.pixels(content), gimp.pixels(unpainted)
    finite = np.isfinite(before).all(axis=2)
    np.testing.assert_allclose(after[finite], before[finite], rtol=1e-4, atol=0.01)


@each_method
def test_colour_under_no_alpha_never_shows(gimp, photograph, painting, tmp_path, method):
    def paint(hidden):
        _, content = gimp.open(holed(photograph, hidden, tmp_path))
        assert (gimp.pixels(content)[50, 50] == [*hidden, 0]).all()
        [layer] = gimp.motley(content, holed(painting, hidden, tmp_path), options=options(method=method, **QUICK))
        result = gimp.pixels(layer)
        return result * result[..., 3:] / 255

    assert_same(paint((0, 255, 0)), paint((255, 0, 255)), 0)


@each_method
def test_grey_with_grey_stays_neutral(gimp, photograph, painting, tmp_path, method):
    for path in (photograph, painting):
        Image.open(path).convert("L").convert("RGB").save(tmp_path / path.name)
    _, content = gimp.open(tmp_path / photograph.name)
    [layer] = gimp.motley(content, tmp_path / painting.name, seed=4, options=options(method=method, **QUICK))
    result = gimp.pixels(layer)[..., :3]
    assert np.ptp(result, axis=2).max() <= 1 and difference(result, gimp.pixels(content)[..., :3]) > 1


@each_method
def test_a_selection_on_a_deep_offset_layer(gimp, photograph, painting, method):
    image, content = gimp.open(photograph)
    set_precision(gimp, image, U16 + PERCEPTUAL)
    gimp.layer_set_offsets(content, -11, 6)
    gimp.image_select_rectangle(image, REPLACE, 20, 30, 90, 70)
    [layer] = gimp.motley(content, painting, options=options(method=method, **QUICK))
    part = gimp.pixels(layer)[24:94, 31:121]
    assert_same(part, command_line(photograph, painting, method=method, **QUICK)[24:94, 31:121])
    assert len(np.unique(part[..., 1])) > 1000


def test_an_indexed_style_works_as_a_file_and_as_a_layer(gimp, photograph, painting, tmp_path):
    Image.open(painting).quantize(64).save(tmp_path / "indexed.png")
    Image.open(tmp_path / "indexed.png").convert("RGB").save(tmp_path / "plain.png")
    _, style_layer = gimp.open(tmp_path / "indexed.png")
    assert gimp.drawable_is_indexed(style_layer)

    _, content = gimp.open(photograph)
    for style in (tmp_path / "indexed.png", style_layer):
        [layer] = gimp.motley(content, style)
        assert_same(gimp.pixels(layer), command_line(photograph, tmp_path / "plain.png"))
