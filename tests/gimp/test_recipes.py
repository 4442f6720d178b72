"""A result carries its recipe, which paints it again and leads back to its content."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageOps

from pixels import QUICK, REPOSITORY, assert_same, command_line, difference, look, read_png
from remote import FILL_WHITE, options, refused

REPLACE = 2


def replay(gimp, content, recipe, **settings):
    [layer] = gimp.motley(content, "", seed=settings.pop("seed", -1), options=options(recipe=recipe, **settings))
    return layer


def paint(gimp, content, style, /, seed=5, **settings):
    [layer] = gimp.motley(content, style, seed=seed, options=options(**QUICK, **settings))
    return layer


def spoil(gimp, layer):
    gimp.image_select_rectangle(gimp.item_get_image(layer), REPLACE, 0, 0, 60, 60)
    gimp.drawable_edit_fill(layer, FILL_WHITE)
    gimp.selection_none(gimp.item_get_image(layer))


def test_each_layer_has_a_recipe_that_survives_the_xcf_and_paints_it_again(gimp, photograph, painting, tmp_path):
    image, content = gimp.open(photograph)
    gimp.motley(content, painting, diversity=0.7, seed=5, count=2, options=options(**QUICK, keep_colors=0.25))
    first, second, content = gimp.layers(gimp.reopen(image))

    recipe = gimp.recipe(second)
    assert recipe["format"] == 6 and recipe["model-hash"]
    assert recipe["settings"].items() >= {"seed": 6, "diversity": 0.7, "keep-colors": 0.25, "method": "brush"}.items()
    assert recipe["content"]["tattoo"] == gimp.item_get_tattoo(content)
    assert [style["name"] for style in recipe["styles"]] == [painting.name]
    assert gimp.recipe(first)["settings"]["seed"] == 5

    said = gimp.listen()
    assert_same(gimp.pixels(replay(gimp, content, "Motley seed 6")), gimp.pixels(second), 0)
    assert_same(gimp.pixels(replay(gimp, content, second, seed=5)), gimp.pixels(first), 0)
    assert "changed" not in said()

    (tmp_path / "recipe.json").write_text(json.dumps(recipe))
    assert_same(command_line(photograph, painting, recipe=tmp_path / "recipe.json"), gimp.pixels(second))


def test_an_xcf_names_no_folder_and_finds_its_style_beside_it(gimp, photograph, painting, tmp_path):
    work = tmp_path / "secret"
    work.mkdir()
    image, content = gimp.open(shutil.copy(photograph, work))
    paint(gimp, content, shutil.copy(painting, work / "moves along.png"))
    gimp.save(image, work / "saved.xcf")
    gimp.image_delete(image)
    assert b"secret" not in (work / "saved.xcf").read_bytes()
    result, content = gimp.layers(gimp.open(work.rename(tmp_path / "moved") / "saved.xcf")[0])
    assert_same(gimp.pixels(replay(gimp, content, result)), gimp.pixels(result), 0)


def test_a_picture_from_the_command_line_is_a_recipe(gimp, photograph, painting, tmp_path):
    made = tmp_path / "made.png"
    settings = ["--seed=9", "--strength=0.5", "--stroke-size=4"]
    subprocess.run([os.environ["MOTLEY_CLI"], photograph, painting, "-o", made, *settings], check=True)
    said = gimp.listen()
    assert_same(gimp.pixels(replay(gimp, gimp.open(photograph)[1], made)), read_png(made))
    assert "changed" not in said()


def test_a_bundled_style_goes_by_its_name_and_may_be_cropped(gimp, photograph, tmp_path):
    _, content = gimp.open(photograph)
    result = paint(gimp, content, "harvest")
    assert_same(gimp.pixels(result), command_line(photograph, "harvest", seed=5, **QUICK))
    recipe = gimp.recipe(result)
    assert recipe["styles"][0].items() >= {"kind": "bundled", "name": "harvest.jpg"}.items()

    recipe["styles"][0]["crop"] = [40, 30, 200, 150]
    (tmp_path / "crop.json").write_text(json.dumps(recipe))
    with Image.open(REPOSITORY / "data" / "examples" / "harvest.jpg") as whole:
        whole.crop((40, 30, 240, 180)).save(tmp_path / "part.png")
    cropped = replay(gimp, content, tmp_path / "crop.json")
    assert_same(gimp.pixels(cropped), command_line(photograph, tmp_path / "part.png", seed=5, **QUICK))
    assert gimp.recipe(cropped) == recipe


@pytest.mark.long
def test_a_mix_with_a_folder_and_a_layer_comes_back(gimp, photograph, painting, tmp_path):
    shutil.copy(photograph, tmp_path)
    ImageOps.invert(Image.open(painting)).save(tmp_path / "inverted.png")
    image, content = gimp.open(photograph)
    paint(gimp, content, gimp.add_file(image, painting), style=tmp_path, style_weights="1,3")
    _, result, content = gimp.layers(gimp.reopen(image))

    assert [style["kind"] for style in gimp.recipe(result)["styles"]] == ["layer", "folder"]
    assert_same(gimp.pixels(replay(gimp, content, result)), gimp.pixels(result), 0)


def test_a_style_file_or_model_that_has_changed_or_gone_is_named(gimp, photograph, painting, tmp_path):
    style = shutil.copy(painting, tmp_path / "<b>100%s.png")
    image, content = gimp.open(photograph)
    result = paint(gimp, content, style)
    (tmp_path / "older.json").write_text(json.dumps(gimp.recipe(result) | {"model-hash": "0123"}))
    ImageOps.mirror(Image.open(painting)).save(style)

    said = gimp.listen()
    replay(gimp, content, tmp_path / "older.json")
    assert "“<b>100%s.png” has changed" in said() and "The model is not the one" in said()

    style.unlink()
    with refused(gimp, image, "<b>100%s.png” is gone"):
        replay(gimp, content, result)
    [other] = gimp.motley(content, painting, seed=-1, options=options(recipe=result))  # in place of the recipe's
    assert_same(gimp.pixels(other), gimp.pixels(result), 0)


def test_a_style_in_another_image_is_found_by_its_file_or_its_pixels(gimp, photograph, painting, tmp_path):
    image, content = gimp.open(photograph)
    style_image = gimp.reopen(gimp.open(painting)[0], tmp_path / "style.xcf")
    [style] = gimp.layers(style_image)
    gimp.image_clean_all(style_image)  # as File > Open leaves it
    as_loaded = paint(gimp, content, style)
    spoil(gimp, style)
    edited = paint(gimp, content, style)
    assert difference(gimp.pixels(as_loaded), gimp.pixels(edited)) > 1

    assert_same(gimp.pixels(replay(gimp, content, as_loaded)), gimp.pixels(as_loaded), 0)
    gimp.image_delete(style_image)
    assert_same(gimp.pixels(replay(gimp, content, as_loaded)), gimp.pixels(as_loaded), 0)
    _, style = gimp.open(tmp_path / "style.xcf")
    with refused(gimp, image, "style layer “style.xcf” is gone"):  # the name alone will not do
        replay(gimp, content, edited)
    spoil(gimp, style)
    assert_same(gimp.pixels(replay(gimp, content, edited)), gimp.pixels(edited), 0)


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "Cannot use the recipe"), ('{"format": 99}', "format|newer"), (None, "No such file")]
)
def test_a_bad_recipe_is_refused(gimp, photograph, tmp_path, text, cause):
    if text is not None:
        (tmp_path / "bad.json").write_text(text)
    image, content = gimp.open(photograph)
    with refused(gimp, image, cause):
        replay(gimp, content, tmp_path / "bad.json")
    with refused(gimp, image, "has no recipe"):
        replay(gimp, content, content)


def test_repeat_goes_back_to_the_content_after_a_save_and_a_renaming(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    paint(gimp, content, painting)
    gimp.item_set_name(content, "Renamed")
    image = gimp.reopen(image)
    layers = gimp.layers(image)
    for seed in (6, 7):
        layers.insert(0, gimp.repeat(layers[0]))
        assert_same(gimp.pixels(layers[0]), command_line(photograph, painting, seed=seed, **QUICK))
    assert gimp.layers(image) == layers


def test_repeat_knows_a_duplicated_image_from_a_duplicated_result(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    result = paint(gimp, content, painting)
    again = gimp.repeat(gimp.layers(gimp.image_duplicate(image))[0])
    assert_same(gimp.pixels(again), command_line(photograph, painting, seed=6, **QUICK))

    copy = gimp.layer_copy(result, 0)
    gimp.image_insert_layer(image, copy, 0, 0)
    over = gimp.repeat(copy)
    assert_same(gimp.pixels(over), gimp.pixels(paint(gimp, result, painting, seed=6)), 0)


def test_repeat_never_paints_a_copy_of_a_copy_or_a_stranger(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    result = paint(gimp, content, painting)
    other_image, stranger = gimp.open(painting)
    assert gimp.item_get_tattoo(stranger) == gimp.item_get_tattoo(content)
    moved = gimp.layer_new_from_drawable(result, other_image)
    gimp.image_insert_layer(other_image, moved, 0, 0)
    with refused(gimp, other_image, "painted from is gone"):
        gimp.repeat(moved)

    gimp.image_remove_layer(image, content)
    with refused(gimp, image, "painted from is gone"):
        gimp.repeat(result)


def test_repeat_takes_the_style_layer_as_it_is_now(gimp, photograph, painting):
    _, content = gimp.open(photograph)
    _, style = gimp.open(painting)
    result = paint(gimp, content, style)
    spoil(gimp, style)
    assert_same(gimp.pixels(gimp.repeat(result)), gimp.pixels(paint(gimp, content, style, seed=6)), 0)


def test_a_file_saved_by_gimp_2_in_format_1_is_restored(gimp):
    """Its result is seed 5 of the bottom layer, in the style of the top one, with the left half locked to seed 2."""
    image, _ = gimp.open(REPOSITORY / "tests" / "gimp" / "format-1.xcf")
    style, result, content = gimp.layers(image)
    said = gimp.listen()
    restored, repeated = replay(gimp, content, result), gimp.repeat(result)
    assert "has changed" not in said()

    for layer, seed in ((restored, 5), (repeated, 6)):
        expected = paint(gimp, content, style, seed, keep_colors=0.25, match_subjects=0, lock_mask="Left", lock_seed=2)
        assert_same(gimp.pixels(layer), gimp.pixels(expected), 0)


# The result in format-1.xcf is older than the release, which itself paints it at 0.33 to 0.37, by the processor.
@pytest.mark.parametrize(("path", "bound"), [("recipe/released/layers.xcf", 0.3), ("gimp/format-1.xcf", 0.4)])
def test_a_stored_layer_is_painted_again(gimp, path, bound):
    image, _ = gimp.open(REPOSITORY / "tests" / path)
    style, result, content = gimp.layers(image)
    stored = look(gimp.pixels(result), 32)
    settings = options(**gimp.recipe(result)["settings"] | {"seed": 11, "match-subjects": 0})
    others = gimp.motley(content, style, count=3, options=settings)
    to_other_seeds = np.mean([difference(look(gimp.pixels(other), 32), stored) for other in others])
    assert difference(look(gimp.pixels(replay(gimp, content, result)), 32), stored) < bound * to_other_seeds
