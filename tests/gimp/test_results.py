"""What a result remembers of its selection and its content, and what Repeat makes of that."""

import json

import numpy as np
import pytest
from PIL import Image

from pixels import QUICK, assert_same, command_line
from remote import FILL_WHITE, options

REPLACE, APPLY = 2, 0


def paint(gimp, content, style, **settings):
    [layer] = gimp.motley(content, style, seed=5, options=options(**QUICK, **settings))
    return layer


def replay(gimp, content, recipe):
    [layer] = gimp.motley(content, "", seed=-1, options=options(recipe=recipe))
    return layer


def shown(pixels):
    return pixels * (pixels[..., 3:] > 0)


def masked(gimp, layer):
    """Its pixels with the mask as their alpha. The mask is gone afterwards."""
    gimp.layer_remove_mask(layer, APPLY)
    return shown(gimp.pixels(layer))


def seed_of(gimp, layer):
    return gimp.recipe(layer)["settings"]["seed"]


def test_the_recipe_holds_the_selection_until_there_is_another(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    gimp.image_resize(image, 220, 198, 20, 30)
    gimp.image_select_ellipse(image, REPLACE, 60, 70, 100, 80)
    gimp.selection_feather(image, 8)
    paint(gimp, content, painting)
    gimp.selection_none(image)
    image = gimp.reopen(image)
    first, content = gimp.layers(image)

    again, repeated = replay(gimp, content, first), gimp.repeat(first)
    expected = masked(gimp, first)
    assert 0.15 < np.mean(expected[..., 3] > 0) < 0.3
    assert_same(masked(gimp, again), expected, 0)
    assert_same(masked(gimp, repeated)[..., 3], expected[..., 3], 0)

    gimp.image_select_rectangle(image, REPLACE, 20, 30, 10, 12)
    alpha = masked(gimp, replay(gimp, content, first))[..., 3]
    assert alpha[:12, :10].all() and np.count_nonzero(alpha) == 120


@pytest.mark.long
def test_a_large_ragged_selection_is_exact_in_the_mask_and_short_in_the_recipe(gimp, photograph, painting, tmp_path):
    size = (4300, 700)
    Image.open(photograph).resize(size).save(tmp_path / "wide.png")
    shares = np.zeros(size[::-1], np.uint8)
    shares[100:600, 1000:4000] = np.random.default_rng(1).integers(100, 200, (500, 3000))
    Image.fromarray(np.dstack([shares, shares]), "LA").save(tmp_path / "veil.png")
    image, content = gimp.open(tmp_path / "wide.png")
    veil = gimp.add_file(image, tmp_path / "veil.png")
    gimp.image_select_item(image, REPLACE, veil)
    gimp.image_remove_layer(image, veil)
    first = paint(gimp, content, painting)
    gimp.selection_none(image)

    assert len(json.dumps(gimp.recipe(first))) < 2_000_000
    again = masked(gimp, replay(gimp, content, first))[..., 3]
    assert_same(masked(gimp, first)[..., 3], shares, 0)
    assert abs(again[110:590, 1010:3990].mean() - 149.5) < 1 and not again[:, :990].any()


def test_repeat_keeps_the_seed_and_only_the_look_on_another_picture(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    frame = gimp.add_file(image, photograph)
    gimp.image_select_rectangle(image, REPLACE, 0, 0, 90, 90)
    first = paint(gimp, content, painting, protect=photograph)
    gimp.selection_none(image)
    assert gimp.recipe(gimp.repeat(first)).keys() >= {"selection", "protect"}

    gimp.drawable_edit_fill(content, FILL_WHITE)  # retouched, but the same layer
    assert seed_of(gimp, gimp.repeat(content)) == 7

    for other in (frame, gimp.open(photograph)[1]):
        layer = gimp.repeat(other)
        assert not gimp.layer_get_apply_mask(layer)
        assert_same(gimp.pixels(layer), command_line(photograph, painting, seed=7, **QUICK))
    assert seed_of(gimp, gimp.repeat(other)) == 8


@pytest.mark.long
def test_a_result_by_hand_is_named_with_its_style_and_lies_above_the_older_ones(gimp, photograph):
    image, content = gimp.open(photograph)
    above = gimp.add_file(image, photograph)
    others = paint(gimp, above, "harvest")
    oldest = paint(gimp, content, "harvest")
    second = gimp.repeat(oldest)
    third = gimp.repeat(content)
    scripted = paint(gimp, content, "harvest")

    assert gimp.layers(image) == [others, above, third, second, oldest, scripted, content]
    assert gimp.names(image)[2:4] == ["Motley seed 7, The Harvest", "Motley seed 6, The Harvest"]


@pytest.mark.long
def test_a_recipe_of_what_is_visible_paints_all_but_the_results(gimp, photograph, painting, tmp_path):
    image, content = gimp.open(photograph)
    gimp.image_resize(image, 220, 180, 20, 12)
    gimp.layer_set_offsets(gimp.add_file(image, painting), -60, 0)
    gimp.item_set_visible(gimp.add_file(image, photograph), 0)
    Image.fromarray(gimp.composite(image).round().astype(np.uint8)).save(tmp_path / "visible.png")
    recipe = gimp.recipe(paint(gimp, content, painting))
    recipe["content"]["visible"] = True
    (tmp_path / "visible.json").write_text(json.dumps(recipe))

    def assert_paints_visible(layer, seed):
        expected = command_line(tmp_path / "visible.png", painting, seed=seed, **QUICK)
        assert_same(shown(gimp.pixels(layer)), shown(expected))

    result = replay(gimp, content, tmp_path / "visible.json")
    assert gimp.layers(image)[0] == result and gimp.drawable_offsets(result) == [0, 0]
    assert_paints_visible(result, 5)
    repeated = gimp.repeat(result)
    assert gimp.layers(image)[:2] == [repeated, result]
    assert_paints_visible(repeated, 6)

    twin = gimp.image_duplicate(image)
    assert_paints_visible(gimp.repeat(gimp.layers(twin)[0]), 7)
    gimp.image_delete(twin)

    gimp.image_remove_layer(image, content)
    alpha = gimp.pixels(gimp.repeat(result))[..., 3]
    assert alpha[:, :100].all() and not alpha[:, 100:].any()
    assert gimp.image_list()[1] == [image]
