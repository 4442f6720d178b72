"""The preview is the picture that OK paints."""

import numpy as np
import pytest
from PIL import Image

from desktop import CANCEL, LOCK, MORE_SETTINGS, OK, REROLL, drag, screenshot, xdotool
from pixels import assert_same, command_line, difference, look, read_png
from remote import wait_for

REPLACE = 2


def wait_for_pixels(dialog, expected, what):
    """The top left corner of the preview shows exactly these."""
    x, y, _, _ = dialog.box(dialog.fixture("image", "Preview"))
    x, y, expected = x + 5, y + 5, expected[5:, 5:]  # inside the focus ring
    height, width = expected.shape[:2]

    def shown():
        return np.abs(np.asarray(screenshot())[y : y + height, x : x + width] - expected[..., :3]).max() <= 1

    wait_for(shown, what)


def test_zoom_pan_and_split_show_the_final_pixels(gimp, open_canvas, style, photograph, tmp_path):
    Image.open(photograph).resize((1100, 700)).save(tmp_path / "large.png")
    canvas = open_canvas(tmp_path / "large.png")
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    dialog.press("alt+y")
    layer, content = canvas.wait_for_layers(2)
    after, before = gimp.pixels(layer), gimp.pixels(content)

    x, y, width, height = dialog.box(dialog.fixture("image", "Preview"))
    dialog.press("alt+1")
    dialog.wait_for_text("100%")
    drag((x + 10, y + 10), (x + width - 10, y + height - 10))  # as far as the corner
    drag((x + 200, y + 200), (x + 130, y + 150))
    wait_for_pixels(dialog, after[50:450, 70:770], "the layer's own pixels")

    dialog.press("alt+2")
    drag((x + width / 2, y + 50), (x + width - 60, y + 50))
    wait_for_pixels(dialog, before[50:450, 70:770], "the content's own pixels")

    xdotool("click", 4)
    dialog.wait_for_text("141%")
    dialog.press("alt+minus", "alt+minus")
    wait_for(lambda: "141%" not in dialog.texts() and "100%" not in dialog.texts(), "a smaller zoom")
    dialog.press("alt+2", "alt+0")
    dialog.wait_until_shown(after)
    dialog.close(CANCEL)


@pytest.mark.long
def test_the_whole_view_of_a_large_picture_becomes_its_final_pixels(gimp, open_canvas, dialog, photograph, tmp_path):
    _, _, width, height = dialog.box(dialog.fixture("image", "Preview"))
    dialog.close(CANCEL)
    Image.open(photograph).resize((3 * width, 3 * height)).save(tmp_path / "large.png")
    canvas = open_canvas(tmp_path / "large.png")
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    dialog.press("alt+y")
    layer, _ = canvas.wait_for_layers(2)
    means = gimp.pixels(layer).reshape(height, 3, width, 3, 4).mean(axis=(1, 3))
    wait_for_pixels(dialog, means[:-5, :-5], "the layer's own pixels, a third of their size")
    dialog.close(CANCEL)


@pytest.mark.long
@pytest.mark.parametrize("size", [(1, 1), (1, 500), (36000, 200), (200, 36000), (40000, 2), (2, 40000)])
def test_any_shape_can_be_locked_zoomed_and_painted(gimp, open_canvas, photograph, painting, tmp_path, size):
    Image.open(photograph).resize(size).save(tmp_path / "odd.png")
    first = gimp.pixels(gimp.motley(gimp.open(tmp_path / "odd.png")[1], painting)[0])
    gimp.open(painting)
    canvas = open_canvas(tmp_path / "odd.png")
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    if size == (1, 1):
        dialog.wait_until_shown(first.repeat(12, axis=0).repeat(12, axis=1))  # with no strokes in it
    dialog.wait_until_idle()  # by then the whole view has its final pixels
    dialog.press(LOCK, "alt+5", REROLL, "alt+1", "alt+2", "alt+plus", "alt+minus", "alt+minus", "alt+0")
    dialog.wait_for_preview(2)
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), first)  # all of it was locked


def test_grey_and_the_selection_look_as_ok_leaves_them(gimp, canvas, style):
    gimp.image_convert_grayscale(canvas.image)
    gimp.image_select_ellipse(canvas.image, REPLACE, 10, 10, 150, 120)
    before = gimp.composite(canvas.image)
    dialog = canvas.open_dialog()
    wait_for(lambda: "latency: style" in gimp.said(), "the preview to be drawn")
    dialog.press("alt+y")
    canvas.wait_for_layers(2)

    after = gimp.composite(canvas.image)
    assert difference(look(before), look(after)) > 3
    dialog.wait_until_shown(after)
    dialog.close(OK)


@pytest.mark.long
def test_a_faint_layer_is_previewed_as_faint(gimp, open_canvas, style, tmp_path):
    """Over the grey checks, white at 40% is far darker than white."""
    Image.new("RGBA", (8000, 4100), (255, 255, 255, 102)).save(tmp_path / "faint.png")  # too large for final pixels
    dialog = open_canvas(tmp_path / "faint.png").open_dialog()
    dialog.wait_for_preview(1)
    said = gimp.listen()
    dialog.set("slider", "Strength", 0)
    wait_for(lambda: "latency: strength" in said(), "the preview to be drawn")
    dialog.wait_until_shown(np.full((41, 80, 3), 0.4 * 255 + 0.6 * 127.5))
    dialog.close(CANCEL)


def test_the_newest_request_wins_and_then_the_dialog_rests(canvas, dialog, photograph, painting):
    slider = dialog.find("slider", "Keep colours").queryValue()
    for step in range(51):
        slider.currentValue = step / 50
    dialog.press(*[REROLL] * 5)
    dialog.wait_for_preview(6)
    dialog.wait_until_shown(command_line(photograph, painting, seed=6, keep_colors=1))
    dialog.wait_until_idle()
    # A thumbnail that is up next shows its picture, so that seed has been painted ahead.
    ahead = dialog.picture((12, 12), dialog.find("button", "Up next: seed 7"))[4:8, 4:8]
    assert ahead.std(axis=(0, 1)).max() > 5
    dialog.close(CANCEL)
    assert canvas.is_untouched()


@pytest.mark.long
def test_cnnmrf_shows_drafts_and_the_heat_map_follows(gimp, canvas, dialog, photograph, painting, tmp_path):
    dialog.press(MORE_SETTINGS)
    method = dialog.find("combo box", "Method").querySelection()
    method.selectChild(4)
    wait_for(lambda: "draft: " in gimp.said(), "a draft")
    assert dialog.status() == "Painting…"

    method.selectChild(0)
    dialog.press(MORE_SETTINGS, "alt+h")
    command_line(photograph, painting, heat_map=tmp_path / "heat.png")
    dialog.wait_until_shown(read_png(tmp_path / "heat.png"), dialog.find("drawing area", "Style picture"))
    dialog.close(CANCEL)
    assert canvas.is_untouched()
