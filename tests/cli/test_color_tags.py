"""Profiles and colour tags in the files that cameras and phones write."""

import io
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

from command import FAULTS, motley, paint, pixels, same, vips
from spaces import ADOBE, SRGB

P3_RED_IN_SRGB = (218, 42, 23)
TAGGED = ["p3-nclx.avif", "p3-cicp.png"]


def shown(path):
    """The picture in sRGB, by Pillow and its own copy of the profile."""
    picture = Image.open(path)
    profile = picture.info.get("icc_profile")
    if profile is not None:
        picture = ImageCms.profileToProfile(picture.convert("RGB"), io.BytesIO(profile), ImageCms.createProfile("sRGB"))
    return np.array(picture.convert("RGB")).astype(int)


@pytest.mark.parametrize("extension", ["heic", "avif"])
def test_a_heif_file_keeps_its_profile(extension):
    content = FAULTS / "p3-icc.heic"
    if extension == "avif":
        vips("heifsave", content, content := "p3-icc.avif", "--compression", "av1", "--Q", 95)
    paint(content, "style.png", "--strength", 0, out="out.jpg")
    profile = subprocess.check_output(["exiftool", "-b", "-ICC_Profile", content])
    assert Image.open("out.jpg").info["icc_profile"] == profile
    assert abs(shown("out.jpg") - P3_RED_IN_SRGB).max() <= 3


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def retagged(name, primaries, transfer):
    """A copy of one of the two files that have a colour tag, with other code points."""
    data = (FAULTS / name).read_bytes()
    if name.endswith(".png"):
        start = data.index(b"cICP") - 4
        data = data[:start] + png_chunk(b"cICP", bytes([primaries, transfer, 0, 1])) + data[start + 16 :]
    else:
        start = data.index(b"nclx") + 4
        data = data[:start] + struct.pack(">HH", primaries, transfer) + data[start + 4 :]
    Path(name).write_bytes(data)
    return name


@pytest.mark.parametrize("name", TAGGED)
@pytest.mark.parametrize("out", ["out.png", "out.ppm"])
def test_a_colour_tag_is_followed(name, out):
    paint(FAULTS / name, "style.png", "--strength", 0, out=out)
    assert abs(shown(out) - P3_RED_IN_SRGB).max() <= 3


def test_a_profile_made_for_a_tag_holds_no_time_of_making():
    paint(FAULTS / "p3-cicp.png")
    assert struct.unpack(">6H", Image.open("out.png").info["icc_profile"][24:36]) == (2000, 1, 1, 0, 0, 0)


@pytest.mark.parametrize("name", TAGGED)
@pytest.mark.parametrize("codes", [(1, 13), (1, 1), (2, 2)], ids=["srgb", "video", "unspecified"])
def test_an_ordinary_tag_changes_nothing(name, codes):
    vips("copy", FAULTS / name, "numbers.ppm")
    assert same(paint(retagged(name, *codes), "style.png", "--strength", 0)[..., :3], pixels("numbers.ppm"))
    assert "icc_profile" not in Image.open("out.png").info


def test_a_tag_of_linear_light_is_followed():
    wanted = SRGB.encode(pixels(FAULTS / "p3-cicp.png") / 255) * 255
    assert abs(paint(retagged("p3-cicp.png", 1, 8), "style.png", "--strength", 0, out="out.ppm") - wanted).max() <= 1


@pytest.mark.parametrize("name", TAGGED)
@pytest.mark.parametrize("transfer", [16, 18], ids=["pq", "hlg"])
def test_hdr_is_refused(name, transfer):
    done = motley(retagged(name, 9, transfer), "style.png", "-o", "out.png")
    assert done.returncode == 1
    assert "its colours are HDR" in done.stderr


def odd_profiles():
    plain = ADOBE.profile()
    return {
        "odd-length": struct.pack(">I", len(plain) + 1) + plain[4:] + b"\0",
        "bad-intent": plain[:64] + b"\xff" * 4 + plain[68:],
    }


@pytest.mark.parametrize("oddity", ["padded", *odd_profiles()])
def test_a_profile_that_libpng_dislikes_keeps_its_colours(oddity):
    content = FAULTS / "icc-padded.jpg"
    if oddity != "padded":
        Image.open(content).save(content := "odd.jpg", icc_profile=odd_profiles()[oddity], quality=100)
    paint(content, "style.png", "--strength", 0)
    assert abs(shown("out.png") - shown(content)).max() <= 2
    assert abs(shown(content) - pixels(content)).max() > 10
