"""After a retouch, only what has changed is painted again."""

import json
import os
import subprocess

import numpy as np
import pytest
from PIL import Image

from clips import REPLACE, whiten
from pixels import QUICK, assert_same, difference, read_png
from remote import options, refused
from test_ordinary_images import wide_profile

MULTIPLY, MASK_WHITE = 30, 0
PRECISIONS = {"8 linear": 100, "16": 250, "32 linear": 300, "half": 550, "float linear": 600}
SPOT, NEAR, FAR = (20, 20, 24, 24), np.s_[20:44, 20:44], np.s_[:, 400:]


@pytest.fixture(scope="module")
def wide(photograph, tmp_path_factory):
    path = tmp_path_factory.mktemp("pictures") / "wide.png"
    Image.open(photograph).resize((560, 160)).save(path)
    return path


def paint(gimp, content, style):
    [layer] = gimp.motley(content, style, seed=5, options=options(**QUICK))
    return layer


def update(gimp, drawable, name, **settings):
    [layer] = gimp.motley(drawable, "", seed=-1, options=options(update=name, **settings))
    return layer


def assert_updated(now, before):
    assert np.array_equal(now[FAR], before[FAR])
    assert difference(now[NEAR], before[NEAR]) > 5


def test_the_new_layer_has_all_that_the_old_one_had_but_the_changed_place(gimp, wide, painting):
    image, content = gimp.open(wide)
    old = paint(gimp, content, painting)
    whiten(gimp, old, 450, 50, 30, 30)  # the artist's own paint
    whiten(gimp, content, *SPOT)
    gimp.layer_add_mask(old, gimp.layer_create_mask(old, MASK_WHITE))
    gimp.drawable_invert(gimp.layer_get_mask(old), 0)
    gimp.layer_set_offsets(old, 3, -2)
    gimp.layer_set_mode(old, MULTIPLY)
    gimp.layer_set_opacity(old, 60)
    gimp.item_set_lock_content(old, 1)
    gimp.image_select_rectangle(image, REPLACE, 300, 0, 9, 9)  # left over, and of no effect
    before = gimp.pixels(old)

    new = update(gimp, content, gimp.item_get_name(old))
    assert gimp.layers(image) == [new, old, content]
    assert gimp.item_get_visible(new) and not gimp.item_get_visible(old)
    assert (gimp.drawable_offsets(new), gimp.layer_get_mode(new)) == ([3, -2], MULTIPLY)
    assert round(gimp.layer_get_opacity(new)) == 60 and gimp.item_get_lock_content(new)
    assert not gimp.pixels(gimp.layer_get_mask(new))[..., :3].any()
    assert_updated(gimp.pixels(new), before)
    assert_same(gimp.pixels(old), before, 0)

    # With the new fingerprint nothing has changed, whatever the seed.
    assert_same(gimp.pixels(update(gimp, new, new, seed=6)), gimp.pixels(new), 0)


@pytest.mark.long
@pytest.mark.parametrize("kind", [*PRECISIONS, "grey"])
def test_the_rest_stays_exactly_in_any_precision_and_profile(gimp, wide, painting, kind, tmp_path):
    image, content = gimp.open(wide)
    if kind == "grey":
        gimp.image_convert_grayscale(image)
    else:
        gimp.image_convert_precision(image, PRECISIONS[kind])
        gimp.call("convert-profile", image, wide_profile("prophoto", tmp_path))
    old = paint(gimp, content, painting)
    whiten(gimp, content, *SPOT)
    assert_updated(gimp.pixels(update(gimp, content, old)), gimp.pixels(old))


@pytest.mark.long
def test_a_result_of_a_selection_keeps_its_mask_and_its_empty_parts(gimp, wide, painting):
    image, content = gimp.open(wide)
    gimp.image_select_rectangle(image, REPLACE, 10, 10, 500, 50)
    old = paint(gimp, content, painting)
    whiten(gimp, content, 20, 20, 24, 90)
    new = update(gimp, content, old)
    assert_updated(gimp.pixels(new), gimp.pixels(old))
    assert not gimp.pixels(new)[62:, :, 3].any()
    assert_same(gimp.pixels(gimp.layer_get_mask(new)), gimp.pixels(gimp.layer_get_mask(old)), 0)
    assert gimp.recipe(new)["selection"] == gimp.recipe(old)["selection"]


@pytest.mark.long
def test_a_retouch_on_its_own_layer_updates_a_result_of_what_is_visible(gimp, wide, painting, tmp_path):
    image, content = gimp.open(wide)
    recipe = gimp.recipe(paint(gimp, content, painting))
    recipe["content"]["visible"] = True
    (tmp_path / "visible.json").write_text(json.dumps(recipe))
    [old] = gimp.motley(content, "", seed=-1, options=options(recipe=tmp_path / "visible.json"))
    Image.new("RGB", SPOT[2:], "white").save(tmp_path / "patch.png")
    patch = gimp.add_file(image, tmp_path / "patch.png", position=1)
    gimp.layer_set_offsets(patch, *SPOT[:2])

    new = update(gimp, patch, old)
    assert gimp.layers(image)[:2] == [new, old] and gimp.recipe(new)["content"]["visible"]
    assert_updated(gimp.pixels(new), gimp.pixels(old))


@pytest.mark.long
def test_a_file_is_updated_as_on_the_command_line(gimp, wide, painting, tmp_path):
    def run(*arguments):
        subprocess.run([os.environ["MOTLEY_CLI"], *arguments], check=True, env=os.environ | {"HOME": str(gimp.home)})

    old, retouched, expected = (tmp_path / f"{name}.png" for name in ("old", "retouched", "expected"))
    run(wide, painting, "-o", old, "--stroke-size=3")
    picture = Image.open(wide)
    picture.paste("white", (20, 20, 44, 44))
    picture.save(retouched)
    run(retouched, "--update", old, "-o", expected)
    pixels = gimp.pixels(update(gimp, gimp.open(retouched)[1], old))
    assert_updated(pixels, read_png(old))
    assert_same(pixels, read_png(expected))


@pytest.mark.long
def test_what_cannot_be_updated_is_refused(gimp, wide, painting):
    image, content = gimp.open(wide)
    old = paint(gimp, content, painting)
    gimp.item_set_name(old, "<i>100%s")
    with refused(gimp, image, "has no recipe"):
        update(gimp, content, content)
    with refused(gimp, image, "gone"):
        update(gimp, content, "gone")
    with refused(gimp, image, "neither update nor heat-map"):
        update(gimp, content, old, steady=1)
    gimp.layer_resize(old, 100, 100, 0, 0)
    with refused(gimp, image, "“<i>100%s”: its size is 100 x 100"):
        update(gimp, content, old)
    gimp.layer_resize(content, 100, 100, 0, 0)
    with refused(gimp, image, "another size"):
        update(gimp, content, old)
