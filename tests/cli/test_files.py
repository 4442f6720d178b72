"""Formats and names."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import QUICK, paint, pixels, recipe_in, same, succeed, vips
from spaces import ADOBE, save_tiff


def test_the_same_pixels_in_any_file_give_the_same_picture():
    wanted, photo = paint(), Image.open("photo.png")
    photo.save("lossless.webp", lossless=True)
    photo.save("plain.bmp")
    vips("pngsave", "photo.png", "tagged.png", "--profile", "srgb", "--interlace")
    Path("misnamed.jpg").write_bytes(Path("photo.png").read_bytes())
    for name in ("lossless.webp", "plain.bmp", "tagged.png", "misnamed.jpg"):
        assert same(paint(name), wanted), name


@pytest.mark.parametrize("extension", ["jpg", "png", "tif", "webp"])
@pytest.mark.parametrize(("tag", "turn"), [(6, Image.ROTATE_90), (3, Image.ROTATE_180), (5, Image.TRANSPOSE)])
def test_exif_turns_a_picture_upright(extension, tag, turn):
    exif = Image.Exif()
    exif[0x0112] = tag
    Image.open("photo.png").transpose(turn).save(f"turned.{extension}", exif=exif, quality=98)
    back = paint(f"turned.{extension}", "style.png", "--strength", 0, out="out.tif")
    assert abs(back - pixels("photo.png")).mean() < 4
    assert Image.open("out.tif").getexif().get(0x0112, 1) == 1


@pytest.mark.parametrize("extension", ["png", "JPG", "tif", "WebP", "ppm", "gif", "heic", "avif", "jxl"])
def test_each_format_is_written_and_read(extension):
    Image.open("photo.png").resize((96, 64)).save("small.png")
    succeed("small.png", "style.png", "-o", f"out.{extension}", *QUICK, "--strength", 0)
    loader = subprocess.check_output(["vipsheader", "-f", "vips-loader", f"out.{extension}"], text=True)
    assert loader.startswith({"JPG": "jpeg", "heic": "heif", "avif": "heif"}.get(extension, extension.lower()))
    back = paint(f"out.{extension}", "style.png", "--strength", 0, out="back.png")
    assert abs(back[..., :3] - pixels("small.png")).mean() < 5


@pytest.mark.parametrize("extension", ["png", "jpg", "tif", "webp", "heic", "avif"])
def test_the_profile_and_the_recipe_are_standard_metadata(extension):
    save_tiff("wide.tiff", pixels("photo.png")[:64, :96] / 255, "uint16", ADOBE)
    succeed("wide.tiff", "style.png", "-o", f"out.{extension}", *QUICK, "--seed", 77)
    assert recipe_in(f"out.{extension}")["settings"]["seed"] == 77
    found = subprocess.check_output(["exiftool", "-b", "-ICC_Profile", "-XMP:Recipe", f"out.{extension}"])
    assert found.startswith(ADOBE.profile())
    assert b'"seed": 77' in found


@pytest.mark.parametrize("extension", ["png", "jpg", "tif"])
def test_the_resolution_is_kept(extension):
    Image.open("photo.png").save("print.tif", dpi=(300, 300))
    paint("print.tif", out=f"out.{extension}")
    assert np.allclose(np.array(Image.open(f"out.{extension}").info["dpi"], float), 300, atol=0.1)


@pytest.mark.parametrize("name", ['it\'s "100%s" <b>梵高 & [1]', "-dash {name}", os.fsdecode(b"caf\xe9\n")])
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_names_are_only_names(name, locale, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    Path(f"{name}.JPG[0]").write_bytes(Path("style.png").read_bytes())
    out = f"./{name.replace('{', '')}.PNG"
    assert same(paint("photo.png", f"./{name}.JPG[0]", out=out), paint())
    succeed("--recipe", out, "-o", "again.png")
    assert same(pixels("again.png"), pixels(out))


def test_a_picture_may_come_from_a_pipe():
    with subprocess.Popen(["cat", "photo.png"], stdout=subprocess.PIPE) as source:
        succeed("/dev/stdin", "style.png", "-o", "piped.png", *QUICK, stdin=source.stdout)
    assert same(pixels("piped.png"), paint())


@pytest.mark.parametrize(("white", "dtype"), [(1023, ">u2"), (63, "u1")])
def test_a_ppm_file_may_have_its_own_white(white, dtype):
    samples = (pixels("photo.png") * white / 255).round()
    Path("in.ppm").write_bytes(b"P6 240 160 %d\n" % white + samples.astype(dtype).tobytes())
    back = paint("in.ppm", "style.png", "--strength", 0, out="out.tiff")
    assert abs(back / np.iinfo(dtype).max - samples / white).max() < 1 / 255


def test_exr_alpha_is_premultiplied():
    """The file stores 0.25, 0.5, 0.1 and an alpha of 0.5."""
    back = paint(Path(__file__).with_name("half-clear.exr"), "style.png", "--strength", 0, out="out.tiff")
    assert np.allclose(back, [0.5, 1, 0.2, 0.5], atol=0.01)
