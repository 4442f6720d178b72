"""plug-in-motley from a script: the pixels it paints and the layers it leaves."""

import shlex
import shutil

import numpy as np
import pytest
from PIL import Image, ImageOps

from pixels import assert_same, command_line, difference, read_png
from remote import GimpError

RGB, REPLACE = 0, 2


def test_seeds_become_layers_in_order_with_the_command_lines_pixels(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    layers = gimp.motley(content, painting, seed=7, count=3)

    assert gimp.layers(image) == [*layers, content]
    assert gimp.names(image)[:3] == ["Motley seed 7", "Motley seed 8", "Motley seed 9"]
    assert gimp.image_get_active_layer(image) == layers[0]
    results = [gimp.pixels(layer) for layer in layers]
    for seed, result in enumerate(results, 7):
        assert_same(result, command_line(photograph, painting, seed=seed))
    assert difference(results[0], results[1]) > 5
    assert_same(gimp.pixels(content), read_png(photograph), 0)
    assert gimp.image_list()[1] == [image]


def test_settings_reach_the_engine(gimp, photograph, painting):
    _, content = gimp.open(photograph)
    options = "strength=0.6 stroke-size=2 keep-colors=0.5 threads=1"
    [layer] = gimp.motley(content, painting, diversity=0.7, seed=3, options=options)
    expected = command_line(photograph, painting, diversity=0.7, seed=3, strength=0.6, stroke_size=2, keep_colors=0.5)
    assert_same(gimp.pixels(layer), expected)


def test_style_may_be_a_layer_of_another_image_or_of_the_same(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    for style in (gimp.open(painting)[1], gimp.add_file(image, painting)):
        [layer] = gimp.motley(content, style)
        assert_same(gimp.pixels(layer), command_line(photograph, painting))


def test_style_options_add_styles(gimp, photograph, painting, tmp_path):
    second = tmp_path / "second style.png"
    ImageOps.invert(Image.open(painting)).save(second)
    _, content = gimp.open(photograph)
    [layer] = gimp.motley(content, painting, options=f"style={shlex.quote(str(second))}")

    assert_same(gimp.pixels(layer), command_line(photograph, painting, second))
    assert difference(gimp.pixels(layer), command_line(photograph, painting)) > 5


def test_a_folder_takes_one_weight(gimp, photograph, painting, tmp_path):
    shutil.copy(photograph, tmp_path)
    ImageOps.invert(Image.open(painting)).save(tmp_path / "inverted.png")
    options = f"style={shlex.quote(str(tmp_path))} style-weights=1,3"
    [layer] = gimp.motley(gimp.open(photograph)[1], painting, options=options)
    assert_same(gimp.pixels(layer), command_line(photograph, painting, tmp_path, style_weights="1,3"))


@pytest.mark.parametrize("method", ["style-swap", "wct", "avatar", "cnnmrf"])
def test_each_method_and_the_heat_map(gimp, photograph, painting, tmp_path, method):
    settings = {"method": method, "diversifier": "ssn+top-k", "stroke-size": 3}
    options = shlex.join(f"{name}={value}" for name, value in {**settings, "heat-map": tmp_path / "a.png"}.items())
    [layer] = gimp.motley(gimp.open(photograph)[1], painting, options=options)
    assert_same(gimp.pixels(layer), command_line(photograph, painting, heat_map=tmp_path / "b.png", **settings))
    assert_same(read_png(tmp_path / "a.png"), read_png(tmp_path / "b.png"))


def test_the_heat_map_never_overwrites_an_input(gimp, photograph, painting):
    _, content = gimp.open(photograph)
    for path in (photograph, painting):
        with pytest.raises(GimpError, match="one of the inputs"):
            gimp.motley(content, painting, options=f"stroke-size=4 heat-map={shlex.quote(str(path))}")


def test_a_file_name_is_only_text(gimp, photograph, painting, tmp_path):
    style = shutil.copy(painting, tmp_path / """100%s %41 #1 <b>"it's" $HOME (星月夜).PNG""")
    [layer] = gimp.motley(gimp.open(photograph)[1], style)
    assert_same(gimp.pixels(layer), command_line(photograph, painting))


def test_result_sits_directly_above_a_nested_locked_layer_off_the_canvas(gimp, photograph, painting):
    image = gimp.image_new(100, 100, RGB)
    group = gimp.layer_group_new(image)
    gimp.image_insert_layer(image, group, 0, 0)
    below, content, above = (gimp.add_file(image, photograph, group) for _ in range(3))
    gimp.layer_set_offsets(content, -30, 45)
    gimp.item_set_lock_content(content, 1)
    gimp.item_set_lock_position(content, 1)
    [layer] = gimp.motley(content, painting)

    assert gimp.item_get_children(group)[1] == [above, layer, content, below]
    assert gimp.drawable_offsets(layer) == [-30, 45]
    assert_same(gimp.pixels(layer), command_line(photograph, painting))


def test_a_group_is_painted_as_its_composite(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    group = gimp.layer_group_new(image)
    gimp.image_insert_layer(image, group, 0, 0)
    gimp.image_reorder_item(image, content, group, 0)
    [layer] = gimp.motley(group, painting)

    assert gimp.layers(image) == [layer, group]
    assert_same(gimp.pixels(layer), command_line(photograph, painting))


def test_a_mask_stands_for_its_layer_and_hides_the_result_too(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    gimp.image_select_rectangle(image, REPLACE, 0, 0, 120, 168)
    mask = gimp.layer_create_mask(content, 4)  # from the selection
    gimp.layer_add_mask(content, mask)
    gimp.selection_none(image)
    [layer] = gimp.motley(mask, painting)

    assert gimp.layers(image) == [layer, content]
    alpha = gimp.pixels(layer)[..., 3]
    assert (alpha[:, :120] == 255).all() and (alpha[:, 120:] == 0).all()


def test_only_the_selection_changes(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    gimp.image_resize(image, 220, 198, 20, 30)
    before = gimp.composite(image)
    gimp.image_select_ellipse(image, REPLACE, 60, 70, 100, 80)
    gimp.selection_feather(image, 6)
    [layer] = gimp.motley(content, painting)

    assert gimp.image_get_active_drawable(image) == layer  # and not its mask
    assert not gimp.selection_is_empty(image)
    gimp.selection_none(image)
    after = gimp.composite(image)
    changed = (after != before).any(axis=2)
    assert not changed[:74, :64].any()  # a corner of the selection's bounds
    changed[60:160, 50:170] = False
    assert not changed.any()
    assert_same(after[95:125, 90:130], command_line(photograph, painting)[65:95, 70:110])

    alpha = gimp.pixels(layer)[..., 3]
    assert np.count_nonzero(alpha) < 120 * 100  # the rest was not rendered


def test_a_selection_limits_the_style_only_in_another_image(gimp, photograph, painting, tmp_path):
    cut = Image.open(painting).convert("RGBA")
    alpha = Image.new("L", cut.size)
    alpha.paste(255, (10, 0, 160, 90))
    cut.putalpha(alpha)
    cut.save(tmp_path / "cut.png")

    image, content = gimp.open(photograph)
    style_image, style = gimp.open(painting)
    gimp.image_resize(style_image, 200, 240, 15, 25)
    gimp.image_select_rectangle(style_image, REPLACE, 25, 0, 175, 115)
    [layer] = gimp.motley(content, style)
    assert_same(gimp.pixels(layer), command_line(photograph, tmp_path / "cut.png"))
    assert difference(gimp.pixels(layer), command_line(photograph, painting)) > 5

    gimp.image_select_rectangle(image, REPLACE, 0, 0, 80, 80)
    [layer] = gimp.motley(content, gimp.add_file(image, painting))
    assert_same(gimp.pixels(layer)[:80, :80], command_line(photograph, painting)[:80, :80])
