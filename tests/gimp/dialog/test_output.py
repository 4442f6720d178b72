"""The page Output: larger results, and the tiled preview."""

import numpy as np
import pytest

from desktop import APPLY_TO_MANY, CANCEL, MORE_SETTINGS, OK, OUTPUT, REPEAT, Canvas, find_window, press
from pixels import assert_same, command_line
from remote import wait_for

pytestmark = pytest.mark.long


@pytest.fixture
def doubled(start_gimp, photograph, painting):
    """A dialog at scale 2, its canvas and the images so far. Its GIMP is its own, since new windows stay open."""
    with start_gimp() as gimp:
        gimp.open(painting)
        canvas = Canvas(gimp, photograph)
        known = set(gimp.image_list()[1])
        dialog = canvas.open_dialog()
        dialog.wait_for_preview(1, "cafe-terrace.png")
        dialog.press(MORE_SETTINGS, OUTPUT)
        dialog.set("spin button", "Scale", 2)
        dialog.wait_for_text("new image")
        dialog.wait_for_preview(1)
        yield dialog, canvas, known


def new_image(gimp, known):
    """Returns the title of its window, and its layer's pixels."""
    [image] = wait_for(lambda: set(gimp.image_list()[1]) - known, "a new image")
    known.add(image)
    title = f"^{gimp.home.name} image {image} "
    wait_for(lambda: find_window(title), "its window")
    return title, gimp.pixels(gimp.layers(image)[0])


def test_a_larger_result_is_a_new_image_and_repeat_there_makes_the_next(doubled, photograph, painting):
    dialog, canvas, known = doubled
    dialog.close(OK)
    title, first = new_image(canvas.gimp, known)
    assert_same(first, command_line(photograph, painting, scale=2))
    press(title, REPEAT)
    assert_same(new_image(canvas.gimp, known)[1], command_line(photograph, painting, scale=2, seed=2))
    assert canvas.is_untouched()


def test_apply_to_many_makes_an_image_of_each_larger_result(doubled, photograph, painting):
    dialog, canvas, known = doubled
    dialog.press(APPLY_TO_MANY)
    press("Apply to Many", "alt+l", "alt+a")
    dialog.wait_for_text("Painted 1, kept 0, failed 0.")
    press("Apply to Many", "alt+c")
    dialog.close(CANCEL)
    assert_same(new_image(canvas.gimp, known)[1], command_line(photograph, painting, scale=2))
    assert canvas.is_untouched()


def test_a_seamless_picture_is_shown_with_its_neighbours(dialog, photograph, painting):
    dialog.press(MORE_SETTINGS, OUTPUT)
    dialog.find("combo box", "Seamless").querySelection().selectChild(1)
    tile = command_line(photograph, painting, seamless=1)
    height, width = tile.shape[:2]
    dialog.wait_until_shown(np.roll(np.tile(tile, (2, 2, 1)), (height // 2, width // 2), (0, 1)))
    dialog.close(CANCEL)
