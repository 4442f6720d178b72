"""Each failure names its cause and leaves the image as it was."""

import pytest

from pixels import REPOSITORY
from remote import INTERACTIVE, NONINTERACTIVE, WITH_LAST_VALS, refused

RGBA_IMAGE, NORMAL_MODE, REPLACE = 1, 28, 2


def empty_layer(gimp, image):
    layer = gimp.layer_new(image, 64, 64, RGBA_IMAGE, "100%s <b>bare", 100, NORMAL_MODE)
    gimp.image_insert_layer(image, layer, 0, 0)
    return layer


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"diversity": -2}, "diversity"),
        ({"seed": -2}, "seed"),
        ({"count": 0}, "count"),
        ({"seed": 2**31 - 1, "count": 2}, "seed"),
        ({"options": "strength=1.5"}, "strength"),
        ({"options": "stroke-size=wide"}, "stroke-size"),
        ({"options": "sparkle=1"}, "sparkle"),
        ({"options": "style=a " * 100}, "101 styles.* 1 to 64"),
        ({"options": "heat-map=/nowhere/map.png"}, "Cannot write"),
    ],
)
def test_bad_argument(gimp, photograph, painting, settings, cause):
    image, content = gimp.open(photograph)
    with refused(gimp, image, cause):
        gimp.motley(content, painting, **settings)


def test_bad_style(gimp, photograph, painting, tmp_path):
    image, content = gimp.open(photograph)
    with refused(gimp, image, "no style"):
        gimp.motley(content, "")
    with refused(gimp, image, "not both"):
        gimp.call("plug-in-motley", NONINTERACTIVE, image, content, content, painting, -1, 1, 1, "")
    with refused(gimp, image, "gone %s.png.*No such file"):
        gimp.motley(content, tmp_path / "gone %s.png")
    with refused(gimp, image, "folder"):
        gimp.motley(content, tmp_path)

    (tmp_path / "junk.png").write_text("not a picture")
    with refused(gimp, image, "junk.png.* is damaged"):
        gimp.motley(content, tmp_path / "junk.png")


def test_damaged_weights(gimp, photograph, painting, tmp_path):
    cut = tmp_path / "cut.safetensors"
    cut.write_bytes((REPOSITORY / "weights" / "motley.safetensors").read_bytes()[:100_000])
    image, content = gimp.open(photograph)
    with refused(gimp, image, "cut.safetensors"):
        gimp.motley(content, painting, options=f"model='{cut}'")


def test_empty_layer_as_content_or_style(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    empty = empty_layer(gimp, image)
    with refused(gimp, image, "100%s <b>bare.*(empty|transparent)"):
        gimp.motley(empty, painting)
    with refused(gimp, image, "100%s <b>bare.*(empty|transparent)"):
        gimp.motley(content, empty)


def test_indexed_content(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    gimp.image_convert_indexed(image, 0, 0, 64, 0, 0, "")
    with refused(gimp, image, "indexed.*Image > Mode > RGB"):
        gimp.motley(content, painting)


def test_drawable_that_is_not_a_layer_of_the_image(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    channel = gimp.selection_save(image)
    for drawable, cause in ((channel, "paints layers"), (-1, "paints layers"), (gimp.open(painting)[1], "not in")):
        with refused(gimp, image, cause):
            gimp.call("plug-in-motley", NONINTERACTIVE, image, drawable, content, "", -1, 1, 1, "")


def test_floating_selection(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    gimp.edit_copy(content)
    floating = gimp.edit_paste(content, 0)
    with refused(gimp, image, "floating selection. Anchor"):
        gimp.motley(floating, painting)


def test_selection_that_misses_the_layer(gimp, photograph, painting):
    image, content = gimp.open(photograph)
    gimp.image_resize(image, 400, 400, 0, 0)
    gimp.image_select_rectangle(image, REPLACE, 300, 300, 50, 50)
    with refused(gimp, image, "selection misses the layer to paint"):
        gimp.motley(content, painting)

    other_image, other_content = gimp.open(painting)
    with refused(gimp, other_image, "selection in the style's image misses"):
        gimp.motley(other_content, content)


@pytest.mark.parametrize(("mode", "cause"), [(INTERACTIVE, "needs a display"), (WITH_LAST_VALS, "nothing to repeat")])
def test_modes_that_need_a_user(gimp, photograph, painting, mode, cause):
    image, content = gimp.open(photograph)
    with refused(gimp, image, cause):
        gimp.call("plug-in-motley", mode, image, content, -1, painting, -1, 1, 1, "")
