"""Running the command, and reading what it writes."""

import html
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image

MOTLEY = os.environ["MOTLEY_CLI"]
ROOT = Path(__file__).parents[2]
PHOTO, PAINTING = ROOT / "data/examples/coffee.jpg", ROOT / "data/examples/cafe-terrace.jpg"
FAULTS = ROOT / "tests/faults"
QUICK = ["--stroke-size", "4"]
OTHER_METHODS = ["style-swap", "wct", "avatar", "cnnmrf", "medium"]


def motley(*arguments, **keywords):
    return subprocess.run([MOTLEY, *map(str, arguments)], capture_output=True, text=True, timeout=300, **keywords)


def succeed(*arguments, **keywords):
    done = motley(*arguments, **keywords)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr


def pixels(path):
    """A TIFF file's own samples, or any other's in 8 bits."""
    return tifffile.imread(path) if str(path).endswith(".tiff") else np.array(Image.open(path)).astype(int)


def paint(content="photo.png", style="style.png", *options, out="out.png"):
    succeed(content, style, "-o", out, *QUICK, *options)
    return pixels(out)


def vips(*arguments):
    subprocess.run(["vips", *map(str, arguments)], check=True)


def recipe_in(path):
    between_pieces = rb"(?s)\xff\xe1..http://ns\.adobe\.com/xmp/extension/\0.{40}"  # of a JPEG's Extended XMP
    data = re.sub(between_pieces, b"", Path(path).read_bytes())
    found = re.search(rb"<motley:Recipe>(.*)</motley:Recipe>", data, re.DOTALL)
    return json.loads(html.unescape(found[1].decode()))


def files_here():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def same(a, b):
    return np.array_equal(a, b)


def from_afar(picture):
    """The means of 20 x 20 blocks: a picture's look, whichever of two like patches was chosen."""
    height, width = picture.shape[:2]
    return picture[..., :3].reshape(height // 20, 20, width // 20, 20, 3).mean((1, 3))
