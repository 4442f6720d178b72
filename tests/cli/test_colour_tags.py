"""Profiles and colour tags in the files that cameras and phones write."""

import io
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageCms

from command import ROOT, paint, vips

FAULTS = ROOT / "tests/faults"
P3_RED_IN_SRGB = (218, 42, 23)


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
