"""lock-mask holds a part of one variation while a script paints the rest anew."""

import pytest
from PIL import Image

from pixels import QUICK, assert_same, command_line, difference
from remote import options, refused

REPLACE = 2
HELD = 80  # columns, from the left


@pytest.fixture
def mask_file(tmp_path):
    mask = Image.new("L", (200, 168))
    mask.paste(255, (0, 0, HELD, 168))
    mask.save(tmp_path / "mask.png")
    return tmp_path / "mask.png"


def test_a_file_holds_the_locked_seed_and_the_recipe_holds_the_mask(gimp, photograph, painting, mask_file):
    _, content = gimp.open(photograph)
    expected = command_line(photograph, painting, seed=3, lock_mask=mask_file, lock_seed=2, **QUICK)
    [held] = gimp.motley(content, painting, seed=2, options=options(**QUICK))
    [layer] = gimp.motley(content, painting, seed=3, options=options(lock_mask=mask_file, lock_seed=2, **QUICK))
    result, held = gimp.pixels(layer), gimp.pixels(held)
    assert_same(result[:, :HELD], held[:, :HELD], 0)
    assert difference(result[:, -60:], held[:, -60:]) > 5
    assert_same(result, expected)

    mask_file.unlink()
    [again] = gimp.motley(content, "", seed=-1, options=options(recipe=layer))
    assert_same(gimp.pixels(again), result, 0)
    assert_same(gimp.pixels(gimp.repeat(layer))[:, :HELD], held[:, :HELD], 0)

    _, other_content = gimp.open(painting)  # which the lock was not drawn for
    assert "locks" not in gimp.recipe(gimp.repeat(other_content))


def test_a_channel_or_layer_holds_what_lies_under_it(gimp, photograph, painting, mask_file):
    image, content = gimp.open(photograph)
    gimp.image_resize(image, 260, 200, 30, 10)
    gimp.image_select_rectangle(image, REPLACE, 0, 0, 30 + HELD, 200)
    gimp.item_set_name(gimp.selection_save(image), "the “sky's” part")
    gimp.selection_none(image)
    layer = gimp.add_file(image, mask_file)
    gimp.layer_resize(layer, HELD + 7, 168, 0, 0)
    gimp.layer_set_offsets(layer, 30, 10)

    expected = command_line(photograph, painting, seed=3, lock_mask=mask_file, **QUICK)
    for mask in ("the “sky's” part", layer):
        [result] = gimp.motley(content, painting, seed=3, options=options(lock_mask=mask, **QUICK))
        assert_same(gimp.pixels(result), expected)
    with refused(gimp, image, "no channel, layer or picture.*skye"):
        gimp.motley(content, painting, options="lock-mask=skye")


def test_with_a_recipe_the_mask_holds_the_recipes_variation(gimp, photograph, painting, mask_file):
    _, content = gimp.open(photograph)
    [first] = gimp.motley(content, painting, seed=7, options=options(keep_colors=1, **QUICK))
    [second] = gimp.motley(content, "", seed=8, options=options(recipe=first, lock_mask=mask_file, keep_colors=0))
    first, second = gimp.pixels(first), gimp.pixels(second)
    assert_same(second[:, :HELD], first[:, :HELD], 0)
    assert difference(second[:, -60:], first[:, -60:]) > 5
