"""Update, and films."""

import numpy as np
import pytest
from PIL import Image
from test_everyone import assert_usable

from clips import SIZE, add_keys, command_line_film, open_as_layers, whiten, write_gif, write_key, write_pan
from desktop import APPLY_TO_MANY, OK, REPEAT, REROLL, UNDO, press
from pixels import assert_same, difference, read_png
from remote import wait_for

pytestmark = pytest.mark.long
UPDATE, FILM, PLAY, FRAME, KEYS = (f"ctrl+{key}" for key in ("u", "7", "space", "j", "k"))


@pytest.fixture
def new_film(gimp):
    """Returns the frames of the newest image, once there are so many images. The image is closed afterwards."""
    displays = []

    def wait(count):
        wait_for(lambda: gimp.image_list()[0] == count, "the new image")
        film = max(gimp.image_list()[1])
        # Displays are numbered as they are made, and this one is the last.
        probe = gimp.display_new(film)
        displays.extend((probe - 1, probe))
        return gimp.layers(film)[::-1]

    yield wait
    for display in displays:
        gimp.display_delete(display)


def assert_film(gimp, layers, expected):
    for layer, pixels in zip(layers, expected, strict=True):
        assert_same(gimp.pixels(layer), pixels)


def test_update_repaints_only_the_retouch_and_can_be_undone(gimp, open_canvas, photograph, painting, tmp_path):
    Image.open(photograph).resize((560, 160)).save(tmp_path / "wide.png")
    canvas = open_canvas(tmp_path / "wide.png")
    [old] = gimp.motley(canvas.content, painting, seed=5)
    whiten(gimp, old, 420, 20, 120, 120)
    whiten(gimp, canvas.content, 20, 20, 24, 24)
    before = gimp.pixels(old)

    dialog = canvas.open_dialog()
    dialog.wait_for_text("has changed")
    dialog.wait_for_preview(5)
    assert_usable(dialog)
    dialog.press(UPDATE)
    dialog.wait_for_text("Only what has changed")
    assert not dialog.widgets("info bar")
    wait_for(lambda: dialog.picture((560, 160))[30:130, 430:530].min() > 250, "the artist's paint")
    dialog.press(UNDO)
    wait_for(lambda: dialog.picture((560, 160))[30:130, 430:530].min() < 200, "a whole new painting")
    dialog.activate("Update")
    dialog.wait_for_text("Only what has changed")
    dialog.press(REROLL)
    dialog.wait_for_preview(6)
    dialog.close(OK)

    new, *rest = canvas.layers()
    assert rest == [old, canvas.content] and not gimp.item_get_visible(old)
    assert np.array_equal(gimp.pixels(new)[:, 400:], before[:, 400:])
    assert difference(gimp.pixels(new)[20:44, 20:44], before[20:44, 20:44]) > 5
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(6)
    assert not dialog.widgets("info bar")
    dialog.close("Escape")
    canvas.press(UNDO)
    assert canvas.wait_for_layers(2) == rest and gimp.item_get_visible(old)


def test_a_gif_opens_as_a_film_that_plays(gimp, open_canvas, style, new_film, photograph, painting, tmp_path):
    canvas = open_canvas(write_gif(photograph, tmp_path / "a.gif", tmp_path / "whole", (40, 120, 700)))
    expected = command_line_film(tmp_path / "whole", painting, seed=2)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, "cafe-terrace.png")
    dialog.press(FRAME, "End", REROLL)
    dialog.wait_for_preview(2)
    dialog.wait_for_text("3 / 3")
    dialog.wait_until_shown(expected[2])
    assert_usable(dialog)

    dialog.press(FRAME, "Home", PLAY)
    dialog.find("button", "Pause")
    dialog.wait_for_text("3 / 3")
    dialog.press(PLAY, FILM)
    dialog.wait_for_text("indexed image")
    assert dialog.has_state(dialog.find("check box", "Layers are a film"), "checked")
    dialog.wait_until_idle()
    dialog.close(OK)

    frames = new_film(3)
    assert_film(gimp, frames, expected)
    assert gimp.names(gimp.item_get_image(frames[0])) == gimp.names(canvas.image)
    assert not gimp.image_is_dirty(canvas.image) and gimp.image_is_dirty(gimp.item_get_image(frames[0]))
    press(f"^{gimp.home.name} image {gimp.item_get_image(frames[0])} ", REPEAT)
    wait_for(lambda: gimp.image_list()[0] == 4 and len(gimp.layers(max(gimp.image_list()[1]))) == 3, "another film")
    assert gimp.recipe(new_film(4)[0])["settings"]["seed"] == 3


def test_plain_layers_become_a_film_with_keys_on_request(gimp, open_canvas, new_film, photograph, tmp_path):
    pan = write_pan(photograph, tmp_path / "pan")
    key = write_key(pan[1], tmp_path / "keys" / "2.png")
    image, layers = open_as_layers(gimp, pan)
    add_keys(gimp, image, "<b>my_keys%s", {"2 copy": key})
    gimp.image_set_active_layer(image, layers[2])
    gimp.save(image, tmp_path / "pan.xcf")
    gimp.image_delete(image)

    dialog = open_canvas(tmp_path / "pan.xcf").open_dialog()
    dialog.wait_for_text("“3” painted with")
    assert not [button for button in dialog.widgets("button") if button.name == "Play"]
    dialog.press(FILM)
    dialog.wait_for_preview(1, "<b>my_keys%s")
    dialog.press(FRAME, "Right")
    dialog.wait_until_shown(read_png(key))
    dialog.press(KEYS, "Up")
    dialog.wait_for_preview(1, "The Road to Tarascon")
    dialog.wait_for_text("2 / 3")
    dialog.press(UNDO)
    dialog.wait_for_preview(1, "<b>my_keys%s")
    dialog.close(OK)
    frames = new_film(2)
    assert gimp.drawable_width(frames[0]) == SIZE[0]
    assert_film(gimp, frames, command_line_film(pan[0].parent, keys=key.parent))


def test_apply_to_many_paints_a_folder_as_a_film(dialog, photograph, painting, tmp_path):
    pan = write_pan(photograph, tmp_path / "pan")
    dialog.press(APPLY_TO_MANY)
    press("Apply to Many", "alt+f", "alt+3")
    dialog.find("text", "Pictures").queryEditableText().setTextContents(str(pan[0].parent))
    press("Apply to Many", "alt+a")
    dialog.wait_for_text("failed 0.")
    press("Apply to Many", "alt+c")
    dialog.close("Escape")
    for path, pixels in zip(pan, command_line_film(pan[0].parent, painting), strict=True):
        assert_same(read_png(tmp_path / "pan-painted" / path.name), pixels)
