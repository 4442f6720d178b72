"""plug-in-motley from a script: the pixels it paints and the layers it leaves."""

import shlex
import shutil

import pytest
from PIL import Image, ImageOps

from pixels import OTHER_METHODS, assert_same, command_line, difference, read_png
from remote import GimpError, options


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
    text = "strength=0.6 stroke-size=2 keep-colors=0.5 threads=1"
    [layer] = gimp.motley(content, painting, diversity=0.7, seed=3, options=text)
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
    text = f"style={shlex.quote(str(tmp_path))} style-weights=1,3"
    [layer] = gimp.motley(gimp.open(photograph)[1], painting, options=text)
    assert_same(gimp.pixels(layer), command_line(photograph, painting, tmp_path, style_weights="1,3"))


@pytest.mark.parametrize("method", OTHER_METHODS)
def test_each_method_and_the_heat_map(gimp, photograph, painting, tmp_path, method):
    settings = {"method": method, "diversifier": "ssn+top-k", "stroke-size": 3}
    text = shlex.join(f"{name}={value}" for name, value in {**settings, "heat-map": tmp_path / "a.png"}.items())
    [layer] = gimp.motley(gimp.open(photograph)[1], painting, options=text)
    assert_same(gimp.pixels(layer), command_line(photograph, painting, heat_map=tmp_path / "b.png", **settings))
    assert_same(read_png(tmp_path / "a.png"), read_png(tmp_path / "b.png"))


def test_the_heat_map_never_overwrites_an_input(gimp, photograph, painting, tmp_path):
    [content] = gimp.layers(gimp.reopen(gimp.open(photograph)[0], tmp_path / "open.xcf"))
    painting = shutil.copy(painting, tmp_path)
    for path in (tmp_path / "open.xcf", painting):
        with pytest.raises(GimpError, match="one of the inputs"):
            gimp.motley(content, painting, options=f"stroke-size=4 heat-map={shlex.quote(str(path))}")
    mask, other = shutil.copy(photograph, tmp_path / "mask.png"), shutil.copy(photograph, tmp_path / "other.png")
    with pytest.raises(GimpError, match="one of the inputs"):
        gimp.motley(content, painting, options=options(lock_mask=mask, heat_map=mask, overwrite=1))
    with pytest.raises(GimpError, match="Motley did not make"):
        gimp.motley(content, painting, options=options(heat_map=other))
    assert mask.read_bytes() == other.read_bytes() == photograph.read_bytes()
