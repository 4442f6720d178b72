"""Whatever the active item, wherever it lies, and whatever is selected."""

import base64
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from pixels import QUICK, assert_same, command_line, difference, read_png
from remote import NONINTERACTIVE, VERSION, options, refused, to_scheme

RGB, REPLACE, FROM_SELECTION, PIXELS, NORMAL_MODE, APPLY = 0, 2, 4, 0, 28, 0
U8, U16 = 150, 250  # GimpPrecision, with the curve of sRGB


def test_result_sits_directly_above_a_nested_locked_layer_off_the_canvas(gimp, photograph, painting):
    image = gimp.image_new(100, 100, RGB)
    group = gimp.layer_group_new(image)
    gimp.image_insert_layer(image, group, 0, 0)
    below, content, above = (gimp.add_file(image, photograph, group) for _ in range(3))
    gimp.layer_set_offsets(content, -30, 45)
    gimp.item_set_lock_content(content, 1)
    gimp.item_set_lock_position(content, 1)
    gimp.item_set_lock_content(group, 1)
    [layer] = gimp.motley(content, painting)

    assert gimp.children(group) == [above, layer, content, below]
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
    mask = gimp.layer_create_mask(content, FROM_SELECTION)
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


def selection_of(gimp, image):
    sheet = gimp.layer_new(image, gimp.image_width(image), gimp.image_height(image), RGB, "sheet", 100, NORMAL_MODE)
    gimp.image_insert_layer(image, sheet, 0, 0)
    gimp.layer_add_mask(sheet, gimp.layer_create_mask(sheet, FROM_SELECTION))
    gimp.layer_remove_mask(sheet, APPLY)
    shares = gimp.pixels(sheet)[..., 3]
    gimp.image_remove_layer(image, sheet)
    return shares


def hard(gimp, image):
    gimp.image_select_rectangle(image, REPLACE, 31, 17, 65, 50)


def feathered(gimp, image):
    hard(gimp, image)
    gimp.selection_feather(image, 15)


def inverted(gimp, image):
    hard(gimp, image)
    gimp.selection_invert(image)


def one_pixel(gimp, image):
    gimp.image_select_rectangle(image, REPLACE, 77, 41, 1, 1)


def partly_off_the_layer(gimp, image):
    gimp.image_select_rectangle(image, REPLACE, 100, 0, 50, 30)


@pytest.mark.parametrize("select", [hard, feathered, inverted, one_pixel, partly_off_the_layer])
def test_selections_line_up_on_a_layer_that_overhangs_the_canvas(gimp, photograph, painting, select):
    """The canvas shows the layer's columns from 23 and its rows up to 91, below nine empty rows."""
    image = gimp.image_new(150, 100, RGB)
    content = gimp.add_file(image, photograph)
    gimp.layer_set_offsets(content, -23, 9)
    before = gimp.composite(image)
    select(gimp, image)
    [layer] = gimp.motley(content, painting, options=options(**QUICK))
    selected = selection_of(gimp, image)
    gimp.selection_none(image)
    after = gimp.composite(image)

    assert_same(after[selected == 0], before[selected == 0], 0)
    assert_same(after[:9], before[:9], 0)
    expected, after, before, selected = (
        command_line(photograph, painting, **QUICK)[:91, 23:173],
        after[9:],
        before[9:],
        selected[9:],
    )
    assert_same(after[selected == 255], expected[selected == 255])
    assert difference(after[selected > 0], before[selected > 0]) > 1
    assert (after >= np.minimum(before, expected) - 1.01).all() and (after <= np.maximum(before, expected) + 1.01).all()
    if select is one_pixel:
        assert np.count_nonzero(gimp.pixels(layer)[..., 3]) == 1  # nothing else was rendered


def test_a_text_layer_stays_text_and_lends_its_shape(gimp, painting):
    image = gimp.image_new(300, 100, RGB)
    text = gimp.text_layer_new(image, "Motley", "Sans-serif Bold", 60, PIXELS)
    gimp.image_insert_layer(image, text, 0, 0)
    gimp.layer_set_offsets(text, 12, 7)
    [layer] = gimp.motley(text, painting, options=options(**QUICK))

    assert gimp.item_is_text_layer(text) and gimp.drawable_offsets(layer) == [12, 7]
    letters, result = gimp.pixels(text), gimp.pixels(layer)
    assert_same(result[..., 3], letters[..., 3], 0)
    assert difference(result[letters[..., 3] == 255], letters[letters[..., 3] == 255]) > 5


@pytest.mark.skipif(VERSION == 2, reason="GIMP 2.10 has no live filters")
def test_a_layer_is_painted_as_its_live_filters_show_it(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    gimp.layer_set_offsets(content, 5, 3)
    gimp.drawable_append_new_filter(content, "gegl:invert-gamma", "Invert", 28, 1.0)
    [layer] = gimp.motley(content, painting, options="strength=0")
    assert_same(gimp.pixels(layer)[..., :3], 255 - read_png(photograph)[..., :3])
    assert gimp.image_list()[1] == [image]


@pytest.mark.skipif(VERSION == 2, reason="GIMP 2.10 has no live filters")
def test_a_filtered_layer_that_shows_its_mask_is_still_painted(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    gimp.image_select_rectangle(image, REPLACE, 0, 0, 120, 168)
    gimp.layer_add_mask(content, gimp.layer_create_mask(content, FROM_SELECTION))
    gimp.selection_none(image)
    gimp.drawable_append_new_filter(content, "gegl:invert-gamma", "Invert", 28, 1.0)
    gimp.layer_set_show_mask(content, 1)
    result = gimp.pixels(gimp.motley(content, painting, options="strength=0")[0])
    assert_same(result[:, :120, :3], 255 - read_png(photograph)[:, :120, :3])
    assert (result[:, :120, 3] == 255).all() and (result[:, 120:, 3] == 0).all()


@pytest.mark.skipif(VERSION == 2, reason="GIMP 2.10 has no live filters")
def test_a_lock_mask_is_read_as_its_live_filters_show_it(gimp, photograph, painting, tmp_path):
    mask = Image.new("L", (200, 168))
    mask.paste(255, (0, 0, 80, 168))
    mask.save(tmp_path / "mask.png")
    ImageOps.invert(mask).save(tmp_path / "inverse.png")
    image, content = gimp.open(photograph)
    layer = gimp.add_file(image, tmp_path / "inverse.png")
    gimp.drawable_append_new_filter(layer, "gegl:invert-gamma", "Invert", 28, 1.0)
    [result] = gimp.motley(content, painting, seed=3, options=options(lock_mask=layer, **QUICK))
    assert_same(
        gimp.pixels(result), command_line(photograph, painting, seed=3, lock_mask=tmp_path / "mask.png", **QUICK)
    )
    assert gimp.image_list()[1] == [image]


@pytest.mark.parametrize("precision", [U8, U16])
def test_a_grey_channel_locks_as_much_as_a_grey_file(gimp, photograph, painting, tmp_path, precision):
    Image.new("L", (200, 168), 153).save(tmp_path / "grey.png")
    image, content = gimp.open(photograph)
    if precision != U8:
        gimp.image_convert_precision(image, precision)
    Image.new("LA", (200, 168), (0, 153)).save(tmp_path / "veil.png")
    gimp.image_select_item(image, REPLACE, gimp.add_file(image, tmp_path / "veil.png"))
    channel = gimp.selection_save(image)
    gimp.selection_none(image)
    by_channel, by_file = (
        gimp.motley(content, painting, seed=3, options=options(lock_mask=mask, **QUICK))[0]
        for mask in (channel, tmp_path / "grey.png")
    )
    assert gimp.recipe(by_channel)["locks"] == gimp.recipe(by_file)["locks"]


@pytest.mark.skipif(VERSION == 2, reason="GIMP 2.10 has neither named arguments nor several active layers")
def test_named_arguments(gimp, photograph, painting):
    image, content = gimp.open(photograph)

    def call(layers, arguments):
        start = f"#:run-mode {NONINTERACTIVE} #:image {image} #:drawables (vector {layers})"
        return gimp.call(f"named-plug-in-motley {start} {arguments}")

    settings = '#:method "avatar" #:seed 4 #:keep-colors 0.5 #:stroke-size 4 #:seamless TRUE'
    [layer] = call(content, f"#:style-file {to_scheme(painting)} {settings}")
    same = {"method": "avatar", "seed": 4, "stroke_size": 4, "seamless": 1}
    assert_same(gimp.pixels(layer), command_line(photograph, painting, keep_colors=0.5, **same))
    [again] = call(content, '#:recipe "Motley seed 4" #:keep-colors 0')
    assert_same(gimp.pixels(again), command_line(photograph, painting, **same))
    with refused(gimp, image, "one layer at a time"):
        call(f"{content} {layer}", '#:style-file "harvest"')


def test_a_small_selection_on_a_long_layer_lies_where_it_was_made(gimp, photograph, painting):
    """The layer is longer than a stencil, and only the selection's own bounds are fetched."""
    image, content = gimp.open(photograph)
    gimp.image_scale(image, 5000, 40)
    gimp.image_select_rectangle(image, 2, 4101, 7, 16, 16)
    [layer] = gimp.motley(content, painting, options="stroke-size=4")
    stencil = gimp.recipe(layer)["selection"]
    cells = np.frombuffer(zlib.decompress(base64.b64decode(stencil["cells"])), np.uint8).reshape(stencil["height"], -1)
    assert cells.shape == (32, 4096)
    wanted = np.zeros((40, 5000))
    wanted[7:23, 4101:4117] = 255
    rows, columns = np.arange(32) * 40 // 32, np.arange(4096) * 5000 // 4096

    def add_up(values):
        return np.add.reduceat(np.add.reduceat(values, rows), columns, 1)

    assert np.abs(cells - add_up(wanted) / add_up(np.ones_like(wanted))).max() <= 0.5
