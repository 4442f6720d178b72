"""An image's layers as the frames of a film."""

import json
import shutil

import pytest

from clips import REPLACE, SIZE, add_keys, command_line_film, open_as_layers, write_gif, write_key, write_pan
from pixels import QUICK, assert_same, command_line, difference, read_png
from remote import GimpError, options, refused
from test_batch import batch

RGB, GREY, U16_LINEAR = 0, 1, 200


@pytest.fixture
def pan(photograph, tmp_path):
    return write_pan(photograph, tmp_path / "pan")


def paint(gimp, drawable, style, count=1, **settings):
    """Returns the new layers."""
    gimp.start_motley(drawable, style, count=count, options=options(**QUICK | {"steady": 1} | settings))
    return gimp.receive()[1]


def assert_film(gimp, layers, expected):
    for layer, pixels in zip(layers, expected, strict=True):
        assert_same(gimp.pixels(layer), pixels)


def test_an_optimised_gif_gives_whole_frames_in_a_new_image(gimp, photograph, painting, tmp_path):
    image, top = gimp.open(write_gif(photograph, tmp_path / "a.gif", tmp_path / "whole"))
    names = gimp.names(image)
    assert gimp.drawable_width(gimp.layers(image)[0]) < SIZE[0] and "(70ms)" in names[0]
    gimp.image_clean_all(image)

    frames = paint(gimp, top, painting)
    film = gimp.item_get_image(frames[0])
    assert gimp.layers(film) == frames[::-1] and gimp.names(film) == names
    assert gimp.image_base_type(film) == RGB and sorted(gimp.image_list()[1]) == [image, film]
    assert not gimp.image_is_dirty(image)
    assert_film(gimp, frames, command_line_film(tmp_path / "whole", painting, **QUICK))
    assert difference(gimp.pixels(frames[2]), read_png(tmp_path / "whole/3.png")) > 5
    recipe = gimp.recipe(frames[1])
    assert recipe["settings"]["steady"] and recipe["frames"] == [2, 2]


@pytest.mark.long
def test_bad_films_are_refused(gimp, pan, painting):
    image, layers = open_as_layers(gimp, pan[:2])
    add_keys(gimp, image, "Mine", {"<b>7%s": pan[0]})
    add_keys(gimp, image, "Empty", {})
    for cause, settings in {
        "“<b>7%s” matches no frame": {"keys": "Mine"},
        "no keys in “Empty”": {"keys": "Empty"},
        "“2” are neither a layer group": {"keys": "2"},
        "“gone” are neither a layer group": {"keys": "gone"},
        "keys needs steady": {"keys": "Mine", "steady": 0},
        "neither update nor heat-map": {"heat_map": pan[0].with_name("heat.png")},
    }.items():
        with refused(gimp, image, cause):
            paint(gimp, layers[0], painting, **settings)
    single, layer = gimp.open(painting)
    with refused(gimp, single, "two or more layers"):
        paint(gimp, layer, painting)


@pytest.mark.long
def test_results_the_style_a_guide_and_unused_keys_are_no_frames(gimp, pan, painting):
    image, layers = open_as_layers(gimp, pan)
    gimp.item_set_visible(layers[1], 0)
    gimp.motley(layers[0], painting, options=options(**QUICK))
    style = gimp.add_file(image, painting, position=-1)
    gimp.item_set_name(gimp.add_file(image, pan[0]), "Mask")
    add_keys(gimp, image, "Keys", {"2 copy": pan[1]})

    frames = paint(gimp, layers[2], style, protect="Mask")
    assert gimp.names(gimp.item_get_image(frames[0])) == ["3", "2", "1"]
    assert_film(gimp, frames, command_line_film(pan[0].parent, painting, protect=pan[0], **QUICK))


@pytest.mark.long
def test_keys_in_a_group_or_a_folder_need_no_style(gimp, pan, tmp_path):
    key = write_key(pan[1], tmp_path / "keys" / "2.png")
    image, layers = open_as_layers(gimp, pan, "{} (40ms)")
    gimp.item_set_visible(add_keys(gimp, image, "My <keys>", {"2 (40ms)": key}), 0)
    expected = command_line_film(pan[0].parent, keys=key.parent, **QUICK)
    assert difference(expected[1], read_png(key)) < 2

    for keys in ("My <keys>", key.parent):
        frames = paint(gimp, layers[0], "", keys=keys)
        assert_film(gimp, frames, expected)
    assert gimp.recipe(frames[0])["keys"]["name"] == "keys"


@pytest.mark.long
def test_each_seed_is_an_image_with_the_precision_of_the_frames(gimp, pan, painting):
    image, layers = open_as_layers(gimp, pan[:2])
    gimp.image_convert_grayscale(image)
    gimp.image_convert_precision(image, U16_LINEAR)
    first, _, second, _ = paint(gimp, layers[0], painting, count=2)
    films = [gimp.item_get_image(layer) for layer in (first, second)]
    assert films[0] != films[1] and gimp.recipe(second)["settings"]["seed"] == 2
    assert all((gimp.image_base_type(film), gimp.image_get_precision(film)) == (GREY, U16_LINEAR) for film in films)
    assert difference(gimp.pixels(first), gimp.pixels(second)) > 1


@pytest.mark.long
def test_outside_a_selection_the_frames_stay(gimp, pan, painting):
    image, layers = open_as_layers(gimp, pan)
    gimp.image_select_rectangle(image, REPLACE, 0, 0, 60, SIZE[1])
    last, before = gimp.pixels(paint(gimp, layers[0], painting)[2]), read_png(pan[2])
    assert_same(last[:, 62:], before[:, 62:], 0)
    assert difference(last[:, :58], before[:, :58]) > 5


@pytest.mark.long
def test_the_recipe_of_a_film_paints_it_again_and_lends_its_look_to_a_picture(gimp, pan, photograph, painting):
    _, layers = open_as_layers(gimp, pan)
    frames = paint(gimp, layers[0], painting, strength=0.6)
    saved = pan[0].parent.with_name("frame.json")
    saved.write_text(json.dumps(gimp.recipe(frames[0])))

    gimp.start_motley(layers[0], "", options=options(recipe=saved))
    assert_film(gimp, gimp.receive()[1], [gimp.pixels(frame) for frame in frames])
    [still] = gimp.motley(gimp.open(photograph)[1], "", options=options(recipe=saved))
    assert_same(gimp.pixels(still), command_line(photograph, painting, strength=0.6, **QUICK))
    assert not gimp.recipe(still)["settings"].get("steady")


@pytest.mark.long
def test_a_batch_paints_a_folder_as_a_film(gimp, pan, painting, tmp_path):
    out = tmp_path / "out"
    assert batch(gimp, pan[0].parent, out, painting, steady=1)[:3] == [3, 0, 0]
    for path, pixels in zip(pan, command_line_film(pan[0].parent, painting, **QUICK), strict=True):
        assert_same(read_png(out / path.name), pixels)
    assert batch(gimp, pan[0].parent, out, painting, resume=1, steady=1)[:3] == [0, 3, 0]


@pytest.mark.long
def test_a_batch_names_the_animations_and_videos_that_it_leaves(gimp, photograph, painting, tmp_path):
    folder, out = tmp_path / "mixed", tmp_path / "out"
    folder.mkdir()
    write_gif(photograph, folder / "moving.gif", tmp_path / "whole")
    shutil.copy(photograph, folder / "still.png")
    (folder / "video.mp4").write_bytes(b"\0\0\0\x18ftypisom")
    said = gimp.listen()
    *counts, failures = batch(gimp, folder, out, painting)
    assert counts == [1, 0, 1] and "moving.gif" in failures and "several frames" in failures
    assert [path.name for path in out.iterdir()] == ["still.png"]
    with pytest.raises(GimpError, match=r"moving.gif.*several frames"):
        batch(gimp, folder, tmp_path / "film", painting, steady=1)
    with pytest.raises(GimpError, match="To paint a video"):
        batch(gimp, folder / "video.mp4", out, painting)
    assert "video.mp4" in said()
