"""The bundled media, their looks, and the user's own styles."""

import json
import shutil
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from command import MOTLEY, ROOT, motley, paint, pixels, recipe_in, same, succeed

PORTRAIT = ROOT / "data/examples/hopper.jpg"
BACKDROP, FACE, CHEEKS = np.s_[60:300, 420:490], np.s_[150:320, 190:340], np.s_[225:290, 195:330]
BUNDLED = Path(MOTLEY).parent / "styles"
MEDIA = ["pencil", "charcoal", "ink", "watercolour", "impasto"]


def painted(content, style, *options):
    succeed(content, style, "-o", "out.png", *options)
    return pixels("out.png")[..., :3]


def shapes(picture):
    grey = Image.fromarray(picture.astype(np.uint8)).convert("L")
    fine, broad = (np.asarray(grey.filter(ImageFilter.GaussianBlur(radius)), float) for radius in (2, 10))
    return fine - broad


def test_the_media_are_large_and_all_styles_together_are_small():
    assert all(max(Image.open(BUNDLED / f"{name}.jpg").size) >= 2000 for name in MEDIA)
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) < 15e6


@pytest.mark.parametrize("medium", ["pencil", *(pytest.param(name, marks=pytest.mark.long) for name in MEDIA[1:3])])
def test_a_drawn_portrait_is_a_likeness_on_clean_paper(medium):
    drawing, photograph = painted(PORTRAIT, medium), pixels(PORTRAIT)
    assert np.percentile(drawing[BACKDROP], 1) > 220
    assert np.ptp(drawing, axis=2).max() < 25
    assert np.corrcoef(shapes(drawing)[FACE].ravel(), shapes(photograph)[FACE].ravel())[0, 1] > 0.75
    assert recipe_in("out.png")["settings"]["method"] == "medium"


@pytest.mark.parametrize("medium", ["watercolour", pytest.param("impasto", marks=pytest.mark.long)])
def test_paint_keeps_the_contents_hues_and_has_marks_on_a_flat_fill(medium):
    fills = np.zeros((300, 400, 3), np.uint8)
    fills[:, :200], fills[:, 200:] = (40, 150, 150), (200, 60, 150)
    Image.fromarray(fills).save("fills.png")
    painting = painted("fills.png", medium, "--bare-paper", 0)
    for area, order in ((np.s_[50:250, 30:170], 0), (np.s_[50:250, 230:370], 1)):
        mean = painting[area].mean((0, 1))
        assert mean.argmin() == order and np.ptp(mean) > 60
        assert shapes(painting)[area].std() > 1


@pytest.mark.long
def test_a_seamless_painting_has_no_joint_and_no_margin():
    picture = painted("photo.png", "watercolour", "--seamless", 1)
    for axis in (0, 1):
        steps = np.abs(picture - np.roll(picture, 1, axis)).mean((1 - axis, 2))
        assert steps[0] < 1.5 * np.percentile(steps, 90)


@pytest.mark.long
def test_deep_skin_stays_deeper_than_fair_skin():
    Image.fromarray((pixels(PORTRAIT) * 0.35).astype(np.uint8)).save("deep.png")
    assert painted("deep.png", "pencil")[CHEEKS].mean() < 0.8 * painted(PORTRAIT, "pencil")[CHEEKS].mean()


def test_settings_and_recipes_win_over_a_look():
    paint("photo.png", "watercolour", "--strength", 0.5)
    assert recipe_in("out.png")["settings"].items() >= {"method": "medium", "strength": 0.5, "stroke-size": 4}.items()
    Path("plain.json").write_text(json.dumps({"format": 5}))
    paint("photo.png", "watercolour", "--recipe", "plain.json")
    assert recipe_in("out.png")["settings"].items() >= {"method": "brush", "bare-paper": 0}.items()


@pytest.mark.long
def test_brush_stands_in_where_there_is_a_guide():
    Image.new("L", (24, 16), 255).save("all.png")
    options = ["photo.png", "pencil", "--protect", "all.png"]
    assert same(paint(*options), paint(*options, "--method", "brush"))


@pytest.fixture
def own_styles():
    folder = Path("config/motley/styles")
    folder.mkdir(parents=True)
    return folder


def test_an_own_style_is_found_by_its_name_before_a_bundled_one(own_styles):
    expected = paint()
    for stored, typed in (("ink.PNG", "ink"), (unicodedata.normalize("NFD", "été 2.png"), "été 2")):
        shutil.copy("style.png", own_styles / stored)
        assert same(paint("photo.png", typed), expected)


def test_two_own_styles_of_one_name_are_both_named(own_styles):
    for name in ("chalk.png", "chalk.jpg"):
        Image.open("style.png").save(own_styles / name)
    done = motley("photo.png", "chalk", "-o", "out.png")
    assert done.returncode == 2 and "“chalk.jpg” and “chalk.png”" in done.stderr
    assert same(paint("photo.png", "chalk.png"), paint())
