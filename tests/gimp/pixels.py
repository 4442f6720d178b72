"""Pictures as arrays of RGBA floats on a scale of 0-255, and the command line's answer for a pair."""

import functools
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

REPOSITORY = Path(__file__).resolve().parents[2]
PNG_DEPTH = 24  # its place in the file
OTHER_METHODS = ["style-swap", "wct", "avatar", "cnnmrf", "medium"]
QUICK = {"stroke_size": 3}  # a ninth of the work, for tests of something other than the painting


def read_png(path):
    """The stored numbers, whatever the profile. Pillow cuts 16-bit colour to 8, and ImageMagick limits the width."""
    with Image.open(path) as picture:
        width, height = picture.size
        if Path(path).read_bytes()[PNG_DEPTH] <= 8:
            return np.asarray(picture.convert("RGBA"), float)
    command = ["convert", "png:-", "-depth", "16", "-endian", "LSB", "rgba:-"]
    raw = subprocess.run(command, input=Path(path).read_bytes(), capture_output=True, check=True).stdout
    return np.frombuffer(raw, "<u2").reshape(height, width, 4) / 257


@functools.cache
def command_line(content, *styles, **settings):
    options = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "out.png"
        subprocess.run(
            [os.environ["MOTLEY_CLI"], content, *styles, "-o", out, *options],
            check=True,
            env=os.environ | {"XDG_STATE_HOME": folder},
        )
        return read_png(out)


def assert_same(pixels, expected, tolerance=1):
    """By default, equal but for rounding to 8 bits."""
    assert pixels.shape == expected.shape
    assert np.abs(pixels - expected).max() <= tolerance + 1e-6


def difference(pixels, other):
    return np.abs(pixels - other)[..., :3].mean()


def look(pixels, side=12):
    """The colours of a coarse grid. The least change in the input moves single strokes, but not these."""
    picture = Image.fromarray(pixels[..., :3].round().astype(np.uint8))
    return np.asarray(picture.resize((side, side), Image.BOX), float)
