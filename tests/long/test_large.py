"""Print sizes, through the command line."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

EXAMPLES = Path(__file__).parents[2] / "data/examples"
STYLE = EXAMPLES / "cafe-terrace.jpg"
TILE = 768  # of core/enlarge.c


def paint(folder, size, *options):
    """The result, and the command's peak memory in bytes."""
    Image.open(EXAMPLES / "coffee.jpg").resize(size, Image.LANCZOS).save(folder / "in.ppm")
    command = [os.environ["MOTLEY_CLI"], folder / "in.ppm", STYLE, "-o", folder / "out.ppm", *options]
    subprocess.run(["time", "-f%M", "-o", folder / "peak", *command], check=True)
    return Image.open(folder / "out.ppm").copy(), 1024 * int((folder / "peak").read_text())


@pytest.fixture(scope="module")
def twelve_megapixels(tmp_path_factory):
    return paint(tmp_path_factory.mktemp("large"), (4242, 2828))[0]


def steps(picture, axis):
    """The mean step from each row or column to the next."""
    return np.abs(np.diff(np.array(picture.convert("L"), np.float32), axis=axis)).mean(1 - axis)


def distance(a, b):
    return np.abs(np.array(a.resize((600, 400), Image.BOX), float) - np.array(b.resize((600, 400), Image.BOX))).mean()


def test_it_is_full_size_and_sharp(twelve_megapixels, tmp_path):
    small, _ = paint(tmp_path, (600, 400))
    sharpness = steps(twelve_megapixels, 1).mean()
    assert twelve_megapixels.size == (4242, 2828)
    assert sharpness > 0.5 * steps(Image.open(STYLE), 1).mean()
    assert sharpness > 3 * steps(small.resize(twelve_megapixels.size, Image.BICUBIC), 1).mean()


@pytest.mark.parametrize("axis", [0, 1])
def test_tiles_leave_no_seam(twelve_megapixels, axis):
    each = steps(twelve_megapixels, axis)
    joints = np.arange(TILE - 1, len(each) - 4, TILE)
    assert (each[joints] / (each[joints - 4] + each[joints + 4]) * 2).mean() < 1.08


def test_the_composition_does_not_depend_on_the_size(twelve_megapixels, tmp_path):
    smaller, _ = paint(tmp_path, (1896, 1264))
    other_seed, _ = paint(tmp_path, (1896, 1264), "--seed", "2")
    assert distance(twelve_megapixels, smaller) < distance(other_seed, smaller) / 2


def test_24_megapixels_fit_in_a_gigabyte(tmp_path):
    result, peak = paint(tmp_path, (6000, 4000))
    assert result.size == (6000, 4000)
    assert peak < 1e9
