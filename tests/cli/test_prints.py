"""scale, print-grain, rough-edge, and pictures that come round."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from command import FAULTS, QUICK, ROOT, files_here, motley, paint, pixels, recipe_in, same, succeed

GRAVEL = ROOT / "data/examples/gravel.jpg"


def reduced(picture, size):
    return np.array(Image.fromarray(picture[..., :3].astype(np.uint8)).resize(size, Image.BOX)).astype(float)


def test_a_larger_result_is_the_same_picture_and_comes_back_from_its_recipe():
    small, large = paint(out="small.png"), paint("photo.png", "style.png", "--scale", 2.5)
    height, width = small.shape[:2]
    assert large.shape[:2] == (round(2.5 * height), round(2.5 * width))
    other = paint("photo.png", "style.png", "--seed", 2, out="other.png")
    afar = [reduced(picture, (width // 4, height // 4)) for picture in (small, large, other)]
    assert np.abs(afar[0] - afar[1]).mean() < 0.25 * np.abs(afar[0] - afar[2]).mean()
    succeed("--recipe", "out.png", "-o", "again.png")
    assert same(pixels("again.png"), large)


@pytest.mark.long
def test_a_larger_result_is_updated_and_kept_on_resume():
    Path("in").mkdir()
    photo = Image.open("photo.png").resize((480, 160))
    photo.save("in/a.png")
    batch = ["in", "style.png", "--scale", 2, "-o", "out/", "--resume", *QUICK]
    succeed(*batch)
    written = Path("out/a.png").stat().st_mtime_ns
    assert motley(*batch).returncode == 0 and Path("out/a.png").stat().st_mtime_ns == written

    photo.paste((20, 220, 250), (10, 70, 30, 90))
    photo.save("in/a.png")
    succeed("in/a.png", "--update", "out/a.png", "-o", "new.png")
    old, new = pixels("out/a.png"), pixels("new.png")
    assert same(old[:, 480:], new[:, 480:]) and np.abs(old - new)[140:180, 20:60].mean() > 10
    done = motley("in/a.png", "--update", "out/a.png", "--scale", 3, "-o", "other.png")
    assert done.returncode != 0 and "scale cannot change" in done.stderr


def test_what_cannot_be_made_is_refused():
    Image.new("RGB", (20000, 4)).save("long.png")
    before = files_here()
    for content, options, cause in [
        ("long.png", ["--scale", 16], "would be 320000"),
        ("photo.png", ["--scale", 0.5], "scale must be from 1 to 16"),
        ("photo.png", ["--seamless", "sideways"], "0, 1, across, down"),
        (FAULTS / "four-frames.gif", ["--scale", 2], "Set scale to 1"),
        (FAULTS / "four-frames.gif", ["--rough-edge", 1, "--steady", 0], "rough-edge to 0"),
    ]:
        done = motley(content, "style.png", "-o", "out.gif", *options)
        assert done.returncode != 0 and cause in done.stderr
    assert files_here() == before


def test_a_blank_canvas_and_a_scale_give_the_texture_of_a_larger_canvas():
    for side, scale in ((100, 4), (400, 1)):
        Image.new("RGB", (side, side), "white").save("blank.png")
        succeed("blank.png", GRAVEL, "--true-scale", 1, "--scale", scale, "-o", f"{scale}.png")
    assert same(pixels("4.png"), pixels("1.png"))


def print_of(style, grain, scale=6):
    return paint("photo.png", style, "--scale", scale, "--print-grain", grain, "--match-subjects", 0)


def test_the_grain_suits_the_style_and_leaves_the_picture_as_it_is_from_afar():
    smooth = Image.open("style.png").convert("RGB").resize((24, 24)).resize((160, 160), Image.BICUBIC)
    smooth.save("oil.png")
    smooth.convert("L").save("drawing.png")
    for style, grain in (("oil.png", "oil"), ("drawing.png", "paper")):
        bare, grained = print_of(style, "none"), print_of(style, grain)
        assert same(print_of(style, "auto"), grained)
        fine = [np.mean(np.abs(np.diff(picture.mean(2), 2, axis=1))) for picture in (bare, grained)]
        assert fine[1] > 1.5 * fine[0]
        assert np.abs(reduced(bare, (24, 16)) - reduced(grained, (24, 16))).mean() < 3


@pytest.mark.long
def test_a_style_that_is_large_enough_gets_no_grain():
    Image.open("style.png").resize((2000, 2000)).save("large.png")
    assert same(print_of("large.png", "oil", 2), print_of("large.png", "none", 2))


@pytest.mark.long
def test_a_rough_edge_breaks_only_the_outline():
    mask = Image.new("L", (400, 400))
    ImageDraw.Draw(mask).ellipse((80, 80, 320, 320), 200)
    cutout = Image.open("photo.png").convert("RGB").resize(mask.size)
    cutout.putalpha(mask)
    cutout.save("cutout.png")
    before, radius = np.array(mask).astype(int), np.hypot(*np.mgrid[-200:200, -200:200])

    def alpha(*options):
        succeed("cutout.png", "style.png", "--match-subjects", 0, "-o", "out.png", *options)
        return pixels("out.png")[..., 3]

    rough, gentle = alpha("--rough-edge", 1), alpha("--rough-edge", 0.3)
    assert (rough > before + 100).sum() > 800 and (rough < before - 100).sum() > 20
    assert same(rough[abs(radius - 120) > 35], before[abs(radius - 120) > 35]) and rough.max() <= 201
    assert 0 < np.abs(gentle - before).sum() < 0.8 * np.abs(rough - before).sum()
    assert not same(rough, alpha("--rough-edge", 1, "--seed", 2))
    assert same(rough, alpha("--rough-edge", 1, "--seed", 2, "--vary", 1, "--vary-seed", 1))
    assert same(alpha("--rough-edge", 1, "--strength", 0), before)
    assert same(paint("photo.png", "style.png", "--rough-edge", 1), paint())


@pytest.mark.long
def test_a_rough_edge_comes_round_a_frieze():
    frieze = np.array(Image.open("photo.png").convert("RGBA").resize((600, 600)))
    frieze[np.arange(600) // 100 % 2 == 0] = 0
    Image.fromarray(frieze).save("frieze.png")
    options = ["--rough-edge", 1, "--seamless", "across", "--match-subjects", 0, "--count", 4]
    succeed("frieze.png", "style.png", *options, "-o", "{seed}.png")
    assert joint(np.array([pixels(f"{seed}.png")[..., 3:] for seed in range(1, 5)]), 1) < 1.5


def joint(pictures, axis):
    """The step across it, over those near it."""
    steps = np.abs(pictures - np.roll(pictures, 1, 1 + axis)).mean((0, 2 - axis, 3))
    return steps[0] / np.r_[steps[1:12], steps[-11:]].mean()


@pytest.mark.parametrize(("way", "axis"), [("down", 0), ("across", 1)])
@pytest.mark.parametrize(
    "options",
    [["--strength", 0], *(pytest.param(o, marks=pytest.mark.long) for o in (["--scale", 2], ["--method", "medium"]))],
)
def test_a_picture_comes_round_one_way(way, axis, options):
    slopes = np.add.outer(np.linspace(-70, 70, 256), np.linspace(-70, 70, 256))
    Image.fromarray((pixels(GRAVEL) / 2 + 64 + slopes).clip(0, 255).astype(np.uint8)).convert("RGB").save("lit.png")
    # A stroke's edge may chance to lie on the joint, so seeds are averaged.
    seeds = ["--count", 6, "-o", "{seed}.png"]
    succeed("lit.png", "style.png", "--seamless", way, "--keep-colors", 1, *seeds, *QUICK, *options)
    pictures = np.array([pixels(f"{seed}.png") for seed in range(1, 7)])
    assert joint(pictures, axis) < 1.5 and joint(pictures, 1 - axis) > 2.5
    assert recipe_in("1.png")["settings"]["seamless"] == way


def test_a_patched_joint_is_neither_faded_nor_mirrored():
    Image.open(GRAVEL).convert("RGB").resize((700, 700)).save("gravel.png")

    def band(patches):
        options = ["--seamless", "across", "--strength", 0, "--patch-joints", patches]
        return np.roll(paint("gravel.png", "style.png", *options)[..., 0], 20, 1)[:, :40].astype(float)

    for strip, is_mirrored in ((band(1), False), (band(0), True)):
        assert (np.corrcoef(strip[:, :10].ravel(), strip[:, :-11:-1].ravel())[0, 1] > 0.6) == is_mirrored
        assert (strip.std() < 0.85 * pixels("gravel.png").std()) == is_mirrored
