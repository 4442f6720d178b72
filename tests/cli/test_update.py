"""After a retouch, only what has changed is painted again."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import QUICK, files_here, motley, paint, pixels, recipe_in, same, succeed
from spaces import OLD_WIDE, PROPHOTO, profile_in, save_tiff

LEFT, RIGHT = np.s_[70:90, 10:30], np.s_[70:90, 450:470]
LEFT_HALF, RIGHT_HALF = np.s_[:, :240], np.s_[:, 240:]


def wide_photo():
    return np.array(Image.open("photo.png").resize((480, 160)))


def retouched(*spots):
    photo = wide_photo()
    for spot in spots:
        photo[spot] = (20, 220, 250)
    return photo


def update(content, old, new, *options):
    Image.fromarray(content).save("content.png")
    succeed("content.png", "--update", old, "-o", new, *options)
    return pixels(new)


@pytest.fixture
def old():
    Image.fromarray(wide_photo()).save("content.png")
    return paint("content.png", "style.png", "--seed", 3, out="old.png")


def test_updates_repaint_the_retouch_alone_and_chain(old):
    first = update(retouched(LEFT), "old.png", "first.png")
    assert same(first[RIGHT_HALF], old[RIGHT_HALF])
    assert not same(first[LEFT], old[LEFT])
    assert recipe_in("first.png")["settings"] == recipe_in("old.png")["settings"]
    second = update(retouched(LEFT, RIGHT), "first.png", "second.png", "--seed", 5)
    assert same(second[LEFT_HALF], first[LEFT_HALF])
    assert not same(second[RIGHT], first[RIGHT])


@pytest.mark.parametrize("style", ["harvest", pytest.param("cafe-terrace", marks=pytest.mark.long)])
def test_a_ball_taken_out_of_a_sky_leaves_no_patch(style):
    sky = np.array(Image.open(Path(__file__).parents[2] / "data/examples/mountains.jpg").resize((560, 420)))
    with_ball = sky.copy()
    with_ball[30:70, 410:450] = (244, 240, 224)
    Image.fromarray(with_ball).save("content.png")
    succeed("content.png", style, "-o", "old.png")
    new = update(sky, "old.png", "new.png")
    beside = np.hstack([new[30:70, 360:385], new[30:70, 475:500]])
    assert np.abs(new[30:70, 410:450].mean((0, 1)) - beside.mean((0, 1))).max() < 12


@pytest.mark.long
def test_another_seed_rerolls_only_the_retouch(old):
    one, other = (update(retouched(LEFT), "old.png", "new.png", "--seed", seed) for seed in (3, 5))
    assert not same(one[LEFT], other[LEFT])
    assert same(other[RIGHT_HALF], old[RIGHT_HALF])


def test_paint_by_hand_stays_and_a_lost_recipe_is_supplied(old):
    old[20:30, 400:440] = (255, 0, 255)
    Image.fromarray(old.astype(np.uint8)).save("by-hand.png")
    done = motley("content.png", "--update", "by-hand.png", "-o", "new.png")
    assert done.returncode == 1
    assert "“by-hand.png”" in done.stderr
    assert "lost its recipe" in done.stderr
    assert same(update(wide_photo(), "by-hand.png", "new.png", "--recipe", "old.png"), old)


@pytest.mark.long
def test_the_content_is_found_and_a_preset_does_not_hide_the_fingerprint(old):
    Image.fromarray(retouched(LEFT)).save("content.png")
    Path("look.json").write_text(json.dumps({"format": 5, "styles": [{"kind": "bundled", "name": "harvest.jpg"}]}))
    succeed("--update", "old.png", "-o", "found.png")
    for new in (pixels("found.png"), update(retouched(LEFT), "old.png", "new.png", "--recipe", "look.json", *QUICK)):
        assert same(new[RIGHT_HALF], old[RIGHT_HALF])
        assert not same(new[LEFT], old[LEFT])


@pytest.mark.parametrize(
    ("dtype", "space"),
    [
        (np.uint16, OLD_WIDE),
        *(
            pytest.param(*case, marks=pytest.mark.long)
            for case in [(np.uint16, None), (np.uint8, PROPHOTO), (np.uint16, PROPHOTO), (np.float32, None)]
        ),
    ],
)
def test_kept_pixels_come_back_exactly(dtype, space):
    save_tiff("content.tiff", wide_photo() / 255, dtype, space)
    paint("content.tiff", "style.png", out="old.tiff")
    save_tiff("by-hand.tiff", np.random.default_rng(1).random((160, 480, 3)) ** 3, dtype, space)
    save_tiff("content.tiff", retouched(LEFT) / 255, dtype, space)
    succeed("content.tiff", "--update", "by-hand.tiff", "--recipe", "old.tiff", "-o", "new.tiff")
    assert same(pixels("new.tiff")[RIGHT_HALF], pixels("by-hand.tiff")[RIGHT_HALF])
    assert profile_in("new.tiff") == profile_in("by-hand.tiff")


@pytest.mark.long
def test_a_result_that_was_made_deeper_stays_so(old):
    save_tiff("deep.tiff", old / 255 * 0.999, np.uint16, PROPHOTO)
    assert same(update(wide_photo(), "deep.tiff", "new.tiff", "--recipe", "old.png"), pixels("deep.tiff"))


@pytest.mark.usefixtures("old")
def test_what_cannot_be_updated_is_refused_and_nothing_is_written():
    recipe = recipe_in("old.png")
    assert "fingerprint" not in recipe["styles"][0]
    del recipe["content"]["fingerprint"], recipe["settings"]["steady"]
    Path("format-4.json").write_text(json.dumps({**recipe, "format": 4}))
    Image.open("old.png").save("stripped.png")
    Path("folder").mkdir()
    Image.open("content.png").save("folder/content.png")
    before = files_here()
    for arguments, cause in [
        ("content.png --update old.png -o old.png --overwrite 1", "it is one of the inputs"),
        ("photo.png --update old.png -o new.png", "its size is 480 x 160, and the content's is 240 x 160"),
        ("photo.png --update photo.png --recipe old.png -o new.png", "a content of another size"),
        ("content.png --update stripped.png --recipe format-4.json -o new.png", "from an older Motley"),
        ("content.png --update gone.png -o new.png", "gone.png"),
        ("folder --update old.png -o painted/", "update is for one picture"),
    ]:
        done = motley(*arguments.split())
        assert done.returncode in (1, 2)
        assert cause in done.stderr
        assert files_here() == before
