"""Depths, colour spaces, grey and alpha."""

import io
import subprocess
from pathlib import Path

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms

from command import OTHER_METHODS, QUICK, from_afar, paint, pixels, same, succeed, vips
from spaces import ADOBE, LINEAR, OLD_WIDE, PROPHOTO, SRGB, profile_in, save_tiff, white

DEPTHS = ["uint8", "uint16", "uint32", "float16", "float32", "float64"]
METHODS = ["brush", *OTHER_METHODS]
DEFAULTS = ["--stroke-size", 1]
RELATIVE_COLORIMETRIC, BLACK_POINT_COMPENSATION = 1, 0x2000


def photo():
    return pixels("photo.png") / 255


def paint_tiff(content, style="style.png", *options):
    result = paint(content, style, *options, out="out.tiff")
    return result / white(result.dtype)


def assert_same_look(result):
    """Far nearer to the plain photograph's painting than the next seed's is, at the default settings."""
    succeed("photo.png", "style.png", "-o", "plain-{seed}.png", "--count", 2)
    plain, other = (from_afar(pixels(f"plain-{seed}.png") / 255) for seed in (1, 2))
    assert abs(from_afar(result) - plain).mean() < abs(other - plain).mean() / 4


@pytest.mark.parametrize("space", [SRGB, LINEAR], ids=["perceptual", "linear"])
@pytest.mark.parametrize("depth", DEPTHS)
def test_every_precision_gives_the_same_look(depth, space):
    if (depth, space) == ("uint8", LINEAR):  # it holds only some of sRGB's levels
        levels = SRGB.encode((SRGB.decode(photo()) * 255).round() / 255)
        Image.fromarray((levels * 255).round().astype(np.uint8)).save("photo.png")
    save_tiff("in.tiff", SRGB.to(space, photo()), depth, space)
    result = paint_tiff("in.tiff", "style.png", *DEFAULTS)
    assert_same_look(space.to(SRGB, result))
    assert pixels("out.tiff").dtype == depth.replace("float16", "float32")
    assert profile_in("out.tiff") == space.profile()
    if depth != "uint8":
        assert len(np.unique(result)) > 5000
    back = paint_tiff("in.tiff", "style.png", "--strength", 0)
    assert abs(back - pixels("in.tiff") / white(depth)).max() < 1e-5


def test_floats_with_no_profile_are_linear_light():
    save_tiff("in.tiff", SRGB.decode(photo()), "float32")
    assert same(paint("in.tiff", "style.png", "--strength", 0), pixels("photo.png"))
    assert abs(paint_tiff("in.tiff", "style.png", "--strength", 0) - pixels("in.tiff")).max() < 1e-5


@pytest.mark.parametrize(("out", "bands"), [("out.png", 4), ("out.ppm", 3)])
def test_a_16_bit_file_keeps_every_bit(out, bands):
    save_tiff("in.tiff", np.random.default_rng(1).random((90, 301, bands)), "uint16")
    vips("copy", "in.tiff", "in.png")
    succeed("in.png", "style.png", "-o", out, *QUICK, "--strength", 0)
    subprocess.run(["convert", out, "-compress", "none", "out.tiff"], check=True)
    assert same(pixels("out.tiff"), pixels("in.tiff"))


@pytest.mark.parametrize("space", [SRGB, LINEAR], ids=["perceptual", "linear"])
def test_wild_values_do_not_spread(space):
    values, style = SRGB.to(space, photo()), SRGB.to(space, pixels("style.png") / 255)
    values[50, 50], values[80, 120], values[100, 200], values[20, 20] = np.nan, np.inf, 40, -3
    style[100, 100], style[30, 30] = np.nan, 1e30
    save_tiff("in.tiff", values, "float32", space)
    save_tiff("style.tiff", style, "float32", space)
    result = paint_tiff("in.tiff", "style.tiff", *DEFAULTS)
    assert (~((result > -0.01) & (result < 1.01))).any(2).sum() <= 4
    assert_same_look(space.to(SRGB, np.nan_to_num(result).clip(0, 1)))
    back = paint_tiff("in.tiff", "style.png", "--strength", 0)
    assert np.allclose([back[100, 200], back[20, 20]], [[40], [-3]], rtol=1e-4)


@pytest.mark.parametrize("space", [ADOBE, PROPHOTO, OLD_WIDE], ids=["adobe", "prophoto", "tabulated"])
def test_wide_spaces_keep_their_appearance(space):
    save_tiff("wide.tiff", SRGB.to(space, photo()), "uint16", space)
    assert_same_look(space.to(SRGB, paint_tiff("wide.tiff", "style.png", *DEFAULTS)))
    assert profile_in("out.tiff") == space.profile()
    save_tiff("wide-style.tiff", SRGB.to(space, pixels("style.png") / 255), "uint16", space)
    assert_same_look(paint("photo.png", "wide-style.tiff", *DEFAULTS) / 255)


@pytest.mark.parametrize("space", [ADOBE, PROPHOTO, OLD_WIDE], ids=["adobe", "prophoto", "tabulated"])
def test_colours_outside_srgb_come_back_at_strength_0(space):
    save_tiff("wide.tiff", np.random.default_rng(1).random((40, 60, 3)), "uint8", space)
    assert same(paint("wide.tiff", "style.png", "--strength", 0), pixels("wide.tiff"))
    assert Image.open("out.png").info["icc_profile"] == space.profile()


def test_a_format_with_no_profile_gets_srgb():
    save_tiff("wide.tiff", SRGB.to(ADOBE, photo()), "uint8", ADOBE)
    assert abs(paint("wide.tiff", "style.png", "--strength", 0, out="out.ppm") - pixels("photo.png")).mean() < 1


@pytest.mark.parametrize("space", [SRGB, PROPHOTO, LINEAR], ids=["srgb", "gamma-1.8", "linear"])
def test_a_grey_profile_is_followed(space):
    grey = pixels("photo.png")[..., 1]
    save_tiff("grey.tiff", space.encode(SRGB.decode(grey / 255)), "uint16", space)
    assert abs(paint_tiff("grey.tiff", "style.png", "--strength", 0) * 255 - grey[..., None]).max() < 0.5


@pytest.mark.parametrize("space", [SRGB, PROPHOTO, LINEAR], ids=["srgb", "gamma-1.8", "linear"])
def test_grey_floats_with_a_profile_come_out_as_linear_light(space):
    light = SRGB.decode(photo()[..., 1])
    save_tiff("grey.tiff", space.encode(light), "float32", space)
    assert abs(paint_tiff("grey.tiff", "style.png", "--strength", 0) - light[..., None]).max() < 1e-3
    assert profile_in("out.tiff") is None


@pytest.mark.parametrize("depth", ["uint8", "uint16", "float16", "float32"])
def test_premultiplied_alpha_is_undone(depth):
    stored = np.full((40, 60, 4), (0.1, 0.2, 0.4, 0.5)) * white(depth)
    tifffile.imwrite("in.tiff", stored.astype(depth), photometric="rgb", extrasamples=["assocalpha"])
    assert np.allclose(paint_tiff("in.tiff", "style.png", "--strength", 0), (0.2, 0.4, 0.8, 0.5), atol=0.01)


def test_grey_content_takes_a_colour_style_as_rgb_would():
    Image.open("photo.png").convert("L").save("grey.png")
    Image.open("grey.png").convert("RGB").save("grey-as-rgb.png")
    result = paint("grey.png")
    assert same(result, paint("grey-as-rgb.png"))
    assert np.ptp(result, axis=2).mean() > 20


def test_indexed_pictures_are_their_colours():
    for name in ("photo", "style"):
        Image.open(f"{name}.png").quantize(64).save(f"indexed-{name}.png")
        Image.open(f"indexed-{name}.png").convert("RGB").save(f"{name}.png")
    assert same(paint("indexed-photo.png", "indexed-style.png"), paint())


@pytest.mark.parametrize("mode", ["L", "LA", "P"])
def test_other_colour_modes_keep_their_look(mode):
    Image.open("photo.png").convert(mode).save("other.tif")
    assert same(paint("other.tif", "style.png", "--strength", 0)[..., :3], Image.open("other.tif").convert("RGB"))


def test_lab_keeps_its_look():
    vips("colourspace", "photo.png", "lab.tif", "labs")
    assert abs(paint_tiff("lab.tif", "style.png", "--strength", 0) - photo()).mean() < 1 / 255


@pytest.mark.parametrize("keeps_profile", [True, False])
def test_cmyk_is_converted_as_its_profile_says(keeps_profile):
    vips("icc_transform", "photo.png", "press.jpg[Q=95]", "cmyk", "--input-profile", "srgb")
    press = Image.open("press.jpg")
    profiles = io.BytesIO(press.info["icc_profile"]), ImageCms.createProfile("sRGB")
    wanted = ImageCms.profileToProfile(press, *profiles, RELATIVE_COLORIMETRIC, "RGB", flags=BLACK_POINT_COMPENSATION)
    vips("copy", "press.jpg", "bare.jpg[Q=100,strip]")
    back = paint("press.jpg" if keeps_profile else "bare.jpg", "style.png", "--strength", 0)
    assert abs(back - np.array(wanted)).mean() < 1
    assert "icc_profile" not in Image.open("out.png").info


@pytest.mark.parametrize("method", METHODS)
def test_grey_with_grey_stays_neutral(method):
    for name in ("photo.png", "style.png"):
        Image.open(name).convert("L").save(name)
    assert np.ptp(paint("photo.png", "style.png", "--method", method, "--seed", 3), axis=2).max() <= 1


@pytest.mark.parametrize("method", METHODS)
def test_alpha_is_kept_and_what_it_hides_never_shows(method):
    for hidden, colour in (("green", (0, 255, 0, 0)), ("pink", (255, 0, 255, 0))):
        for name in ("photo", "style"):
            picture = Image.open(f"{name}.png")
            picture.putalpha(Image.linear_gradient("L").resize(picture.size))
            picture.paste(colour, (60, 40, 130, 110))
            picture.save(f"{hidden}-{name}.png")
    green, pink = (paint(f"{hid}-photo.png", f"{hid}-style.png", "--method", method) for hid in ("green", "pink"))
    alpha = pixels("green-photo.png")[..., 3]
    assert same(green[..., 3], alpha)
    assert same(green[alpha > 0], pink[alpha > 0])


@pytest.mark.parametrize("extension", ["jpg", "ppm"])
@pytest.mark.parametrize("depth", ["uint8", "uint16"])
def test_a_format_with_no_alpha_gets_a_white_ground(extension, depth):
    values = np.dstack([photo(), np.ones((160, 240))])
    values[:, :128, 3] = 0
    save_tiff("in.tiff", values, depth)
    assert paint("in.tiff", out=f"out.{extension}")[:, :112].min() >= 254


@pytest.mark.parametrize("method", OTHER_METHODS)
def test_other_methods_take_deep_wide_and_wild_pixels(method):
    values = SRGB.to(ADOBE, photo())
    values[50, 50] = np.nan
    save_tiff("in.tiff", values, "float32", ADOBE)
    result = paint_tiff("in.tiff", "style.png", "--method", method)
    assert (~np.isfinite(result)).any(2).sum() <= 1
    assert len(np.unique(result)) > 5000
    assert profile_in("out.tiff") == ADOBE.profile()
    assert np.nanmax(abs(paint_tiff("in.tiff", "style.png", "--method", method, "--strength", 0) - values)) < 1e-3


@pytest.mark.parametrize(("depth", "bands"), [(np.uint8, 3), (np.uint16, 4)])
def test_a_png_of_many_strips_is_exact_and_the_same_on_any_threads(depth, bands):
    samples = np.random.default_rng(1).integers(1, np.iinfo(depth).max, (401, 503, bands), depth)
    samples[100:300] = samples[0, 0]
    tifffile.imwrite("noise.tiff", samples, photometric="rgb", extrasamples=["unassalpha"] * (bands - 3))
    for threads in (1, 3):
        succeed("noise.tiff", "style.png", "-o", f"{threads}.png", *QUICK, "--strength", 0, "--threads", threads)
    vips("copy", "1.png[fail]", "back.tiff")
    assert same(pixels("back.tiff"), samples)
    assert Path("1.png").read_bytes().partition(b"IDAT")[2] == Path("3.png").read_bytes().partition(b"IDAT")[2]
