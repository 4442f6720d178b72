"""Results that are larger than their content."""

import shutil

import pytest
from PIL import Image

from pixels import QUICK, assert_same, command_line, read_png
from remote import options, refused
from test_batch import batch


def paint(gimp, drawable, style, count=1, **settings):
    gimp.start_motley(drawable, style, count=count, options=options(**QUICK, **settings))
    return gimp.receive()[1]


def test_larger_results_share_a_new_image(gimp, photograph, painting):
    image, layer = gimp.open(photograph)
    gimp.image_clean_all(image)
    results = paint(gimp, layer, painting, 2, scale=2.5, seamless="across")
    larger = gimp.item_get_image(results[0])
    assert gimp.layers(larger) == results and gimp.layers(image) == [layer] and not gimp.image_is_dirty(image)
    for seed, result in enumerate(results, 1):
        expected = command_line(photograph, painting, **QUICK, scale=2.5, seamless="across", seed=seed)
        assert_same(gimp.pixels(result), expected)
    assert gimp.composite(larger).shape == expected.shape


@pytest.mark.long
def test_what_is_not_selected_is_the_enlarged_content(gimp, photograph, painting):
    image, layer = gimp.open(photograph)
    gimp.image_select_rectangle(image, 2, 0, 0, 40, 1000)
    [result] = paint(gimp, layer, painting, scale=2)
    painted, plain = (command_line(photograph, painting, **QUICK, scale=2, **more) for more in ({}, {"strength": 0}))
    assert_same(gimp.pixels(result)[:, :76], painted[:, :76])
    assert_same(gimp.pixels(result)[:, 84:], plain[:, 84:])


@pytest.mark.long
def test_a_batch_writes_larger_files(gimp, photograph, painting, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(photograph, tmp_path / "in/a.png")
    batch(gimp, tmp_path / "in", tmp_path / "out", painting, scale=1.5)
    assert_same(read_png(tmp_path / "out/a.png"), command_line(photograph, painting, **QUICK, scale=1.5))


@pytest.mark.long
def test_a_result_past_the_limit_is_refused(gimp, painting, tmp_path):
    Image.new("RGB", (20000, 4)).save(tmp_path / "long.png")
    image, layer = gimp.open(tmp_path / "long.png")
    with refused(gimp, image, "would be 320000"):
        paint(gimp, layer, painting, scale=16)
    assert gimp.image_list()[1] == [image]
