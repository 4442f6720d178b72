"""Print sizes, through the command line."""

import functools
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image

EXAMPLES = Path(__file__).parents[2] / "data/examples"
STYLE = EXAMPLES / "cafe-terrace.jpg"
NO_GRAIN = ("--print-grain", "none")
TILE = 768  # of core/render/enlarge.c
Image.MAX_IMAGE_PIXELS = None


class Run(NamedTuple):
    path: Path
    peak: int  # bytes


@pytest.fixture(scope="module")
def enlarged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")

    def enlarge(name, size):
        path = folder / f"{name}-{size[0]}.jpg"
        if not path.exists():
            Image.open(EXAMPLES / f"{name}.jpg").resize(size, Image.BICUBIC).save(path, quality=97)
        return path

    return enlarge


@pytest.fixture(scope="module")
def paint(tmp_path_factory):
    def run(content, style, *options, out="out.png"):
        folder = tmp_path_factory.mktemp("result")
        command = [os.environ["MOTLEY_CLI"], content, style, "-o", folder / out, *options]
        subprocess.run(["time", "-f%M", "-o", folder / "peak", *command], check=True)
        peak = 1024 * int((folder / "peak").read_text())
        print(f"{content.name} with {style.name}: {peak / 1e6:.0f} MB")
        return Run(folder / out, peak)

    return run


@pytest.fixture(scope="module")
def big_style(enlarged):
    return enlarged("cafe-terrace", (4000, 5000))


@pytest.fixture(scope="module")
def poster(paint, enlarged):
    """24 megapixels."""
    return Image.open(paint(enlarged("coffee", (6000, 4000)), STYLE).path)


@pytest.fixture(scope="module")
def bare_poster(paint, enlarged):
    """The same with only the octaves' detail."""
    return Image.open(paint(enlarged("coffee", (6000, 4000)), STYLE, *NO_GRAIN).path)


def steps(picture, axis):
    """The mean step from each row or column to the next."""
    return np.abs(np.diff(np.array(picture.convert("L"), np.float32), axis=axis)).mean(1 - axis)


def distance(a, b, size=(600, 400)):
    return np.abs(np.array(a.resize(size, Image.BOX), float) - np.array(b.resize(size, Image.BOX))).mean()


def test_the_octaves_are_full_size_and_sharp(bare_poster, paint):
    small = Image.open(paint(EXAMPLES / "coffee.jpg", STYLE).path)
    sharpness = steps(bare_poster, 1).mean()
    assert bare_poster.size == (6000, 4000)
    assert sharpness > 0.5 * steps(Image.open(STYLE), 1).mean()
    assert sharpness > 3 * steps(small.resize(bare_poster.size, Image.BICUBIC), 1).mean()


def test_the_grain_has_detail_that_no_enlargement_has(poster, paint):
    blown_up = Image.open(paint(EXAMPLES / "coffee.jpg", STYLE).path).resize(poster.size, Image.BICUBIC)
    bends = [np.abs(np.diff(np.array(picture.convert("L"), np.float32), 2)).mean() for picture in (poster, blown_up)]
    assert bends[0] > 3 * bends[1]


@pytest.mark.parametrize("axis", [0, 1])
def test_tiles_leave_no_seam_in_the_grain(poster, axis):
    """The canvas's threads make the steps rise and fall, so a joint is held against the highest near it."""
    each = steps(poster, axis)
    for joint in range(TILE - 1, len(each) - 10, TILE):
        assert each[joint] < 1.08 * np.r_[each[joint - 10 : joint], each[joint + 1 : joint + 11]].max()


@pytest.mark.parametrize("axis", [0, 1])
def test_tiles_leave_no_seam_in_the_octaves(bare_poster, axis):
    each = steps(bare_poster, axis)
    joints = np.arange(TILE - 1, len(each) - 4, TILE)
    assert (each[joints] / (each[joints - 4] + each[joints + 4]) * 2).mean() < 1.08


@pytest.fixture(scope="module")
def at_two_sizes(paint, enlarged):
    @functools.cache
    def run(content, style):
        """The paintings at 24 megapixels, and at 2.4 with the same seed and the next."""
        large, style = enlarged(content, (6000, 4000)), EXAMPLES / f"{style}.jpg"
        small = large.with_suffix(".ppm")
        Image.open(large).resize((1896, 1264), Image.LANCZOS).save(small)
        runs = paint(large, style), paint(small, style), paint(small, style, "--seed", "2")
        return [Image.open(run.path) for run in runs]

    return run


# From afar the two sizes are one picture. Up close, resampling the input changes some single strokes, and the
# cup's smooth areas show that most: it measures from 0.33 to 0.39, by the processor. With `avx512-vnni` beside
# OpenBLAS's Haswell kernels, the saucer takes another paint, and both of the cup's cases miss their bounds.
@pytest.mark.parametrize(
    ("content", "style", "size", "bound"),
    [
        ("chelsea", "road-to-tarascon", (600, 400), 0.25),
        ("coffee", "cafe-terrace", (150, 100), 0.25),
        ("coffee", "cafe-terrace", (600, 400), 0.42),
    ],
)
def test_the_composition_does_not_depend_on_the_size(at_two_sizes, content, style, size, bound):
    large, small, other_seed = at_two_sizes(content, style)
    ratio = distance(large, small, size) / distance(other_seed, small, size)
    print(f"{content} at 2.4 and 24 megapixels, seen at {size}: {ratio:.3f} of the distance between two seeds")
    assert ratio < bound


def test_scaled_down_it_is_the_preview(poster, paint, enlarged):
    sheet = Image.open(paint(enlarged("coffee", (6000, 4000)), STYLE, "--sheet", "--count", "2").path).convert("RGB")
    preview, other_seed = (sheet.crop((left, 12, left + 384, 268)) for left in (12, 408))
    ratio = distance(poster.resize((384, 256), Image.LANCZOS), preview) / distance(other_seed, preview)
    print(f"The preview and the result: {ratio:.3f} of the distance between two seeds")
    assert ratio < 1 / 4


@pytest.mark.parametrize("style_size", [(4000, 5000), (2936, 3746)])
def test_24_and_100_megapixels_fit_in_memory(paint, enlarged, style_size):
    style = enlarged("cafe-terrace", style_size)
    small, large = (paint(enlarged("coffee", size), style) for size in ((6000, 4000), (12248, 8166)))
    assert Image.open(large.path).size == (12248, 8166)
    assert small.peak < 600e6
    assert large.peak < 1.2e9
    # The engine works in tiles, so each further pixel costs less than one copy of it in floats would.
    assert (large.peak - small.peak) / (12248 * 8166 - 6000 * 4000) < 16


def test_a_folder_of_64_large_styles_fits_in_a_gigabyte(paint, enlarged, tmp_path):
    for i in range(64):
        (tmp_path / f"{i}.jpg").symlink_to(enlarged("cafe-terrace", (4000, 6000)))
    assert paint(EXAMPLES / "coffee.jpg", tmp_path).peak < 1e9


def test_24_megapixels_of_16_bits_in_a_wide_space_fit_too(paint, enlarged, big_style, tmp_path):
    wide = ["p3", "--input-profile", "srgb", "--depth", "16"]
    subprocess.run(["vips", "icc_transform", enlarged("coffee", (6000, 4000)), tmp_path / "p3.tif", *wide], check=True)
    assert paint(tmp_path / "p3.tif", big_style, out="out.tif").peak < 1e9


@pytest.mark.parametrize("method", ["brush", "avatar"])
def test_a_50_megapixel_style(paint, enlarged, method):
    run = paint(EXAMPLES / "coffee.jpg", enlarged("cafe-terrace", (6325, 7906)), "--method", method)
    result = Image.open(run.path)
    assert result.size == Image.open(EXAMPLES / "coffee.jpg").size
    assert np.array(result).std() > 20
    assert run.peak < 1e9


@pytest.mark.parametrize("method", ["style-swap", "wct", "avatar", "cnnmrf"])
def test_other_methods_reach_print_size(paint, enlarged, method):
    content, options = enlarged("coffee", (3000, 2000)), ("--method", method, "--stroke-size", "3", *NO_GRAIN)
    run = paint(content, STYLE, *options)
    result, small = Image.open(run.path), Image.open(paint(enlarged("coffee", (240, 160)), STYLE, *options).path)
    blown_up = small.resize(result.size, Image.BICUBIC)
    far, sharper = distance(result, small, (60, 40)), steps(result, 1).mean() / steps(blown_up, 1).mean()
    from_content = distance(result, Image.open(content), (60, 40))
    print(f"{method}: {far:.1f} from the small painting, {from_content:.1f} from the content; {sharper:.1f} as sharp")
    assert result.size == (3000, 2000)
    assert far < from_content / 2
    assert sharper > 8
    assert run.peak < 1e9
