"""Undo, Reset, the questions before closing, and what a result remembers."""

import numpy as np
import pytest

from desktop import LOCK, MORE_SETTINGS, OK, REDO, REROLL, STAR, UNDO
from pixels import assert_same, command_line, difference
from remote import wait_for

pytestmark = pytest.mark.long
SIZE = 200, 168
LEFT = np.s_[40:128, 35:45]
REPLACE = 2


def lock_left(dialog):
    dialog.press(LOCK)
    dialog.find("toggle button", "Erase")
    dialog.drag(SIZE, (0.2, 0.2), (0.2, 0.8))


def test_undo_and_redo_go_through_everything(gimp, canvas, dialog, photograph, painting):
    dialog.set("spin button", "Strength", 0.3)
    dialog.press(REROLL, STAR)
    lock_left(dialog)
    dialog.choose_style("The Harvest")
    dialog.wait_for_preview(2, "The Harvest")
    dialog.press("alt+Down", "Home", "Delete")
    dialog.wait_for_strip("Seed 2, starred", "Seed 2")
    dialog.press(*[UNDO] * 6)
    dialog.wait_for_strip("Seed 1")
    wait_for(lambda: not dialog.has_state(dialog.find("button", "Undo"), "sensitive"), "the first state")
    dialog.wait_until_shown(command_line(photograph, painting))
    dialog.press(REDO, REDO)
    dialog.wait_for_strip("Seed 1", "Seed 2")
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(photograph, painting, seed=2, strength=0.3))


def test_escape_asks_before_it_drops_a_lock(canvas, dialog):
    lock_left(dialog)
    dialog.press(REROLL, REROLL, "Escape")
    dialog.wait_for_text("Discard what you have locked")
    dialog.activate("Go back")
    dialog.wait_for_preview(3)
    dialog.press("Escape")
    dialog.activate("Discard")
    dialog.close()
    assert canvas.is_untouched()


def test_ok_offers_to_add_brushwork_that_has_no_star(gimp, canvas, dialog, photograph, painting):
    dialog.press(STAR, REROLL, STAR, REROLL)
    lock_left(dialog)
    dialog.press(REROLL, OK)
    dialog.activate("Add this one too")
    dialog.close()
    *_, refined = layers = gimp.children(canvas.layers()[0])
    assert len(layers) == 3
    assert_same(gimp.pixels(refined)[LEFT], command_line(photograph, painting, seed=3)[LEFT])


def test_folded_settings_are_marked_reset_clears_them_and_reroll_stays_put(gimp, canvas, dialog, photograph, painting):
    reroll = dialog.find("button", "Reroll")
    place = tuple(dialog.box(reroll))
    dialog.press(MORE_SETTINGS)
    dialog.set("spin button", "Detail", 0.9)
    assert tuple(dialog.box(reroll)) == place
    dialog.press(MORE_SETTINGS, REROLL)
    dialog.set("spin button", "Strength", 0.3)
    more = dialog.find("toggle button", "More settings")
    wait_for(lambda: more.description == "Detail: 0.9", "the dot")
    assert tuple(dialog.box(reroll)) == place
    dialog.activate("Reset")
    wait_for(lambda: "Detail" not in more.description, "the dot to go")
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(photograph, painting, seed=2))


def test_a_new_result_is_on_top_is_named_and_remembers_its_selection(gimp, canvas, dialog):
    dialog.close(OK)
    gimp.image_set_active_layer(canvas.image, canvas.content)
    gimp.image_select_ellipse(canvas.image, REPLACE, 10, 10, 120, 100)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    dialog.choose_style("The Harvest")
    dialog.wait_for_preview(1, "The Harvest")
    dialog.close(OK)
    assert gimp.names(canvas.image)[:2] == ["Motley seed 1, The Harvest", "Motley seed 1, cafe-terrace.png"]
    seen = gimp.composite(canvas.image)

    gimp.selection_none(canvas.image)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, "The Harvest")
    assert dialog.has_state(dialog.find("check box", "Only the selection"), "checked")
    dialog.close(OK)
    gimp.item_set_visible(canvas.layers()[1], 0)
    assert_same(gimp.composite(canvas.image), seen)

    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, "The Harvest")
    dialog.close("ctrl+8", OK)
    assert not gimp.layer_get_apply_mask(canvas.layers()[0])


def test_the_content_may_be_what_is_visible(gimp, canvas, style, photograph, painting, tmp_path):
    retouch = gimp.add_file(canvas.image, painting)
    gimp.layer_resize(retouch, 60, 60, 0, 0)
    gimp.image_set_active_layer(canvas.image, canvas.content)
    flat = gimp.image_duplicate(canvas.image)
    gimp.image_flatten(flat)
    gimp.save(flat, tmp_path / "seen.png")
    gimp.image_delete(flat)
    expected = command_line(tmp_path / "seen.png", painting)
    assert difference(expected, command_line(photograph, painting)) > 5

    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    dialog.press("ctrl+9")
    dialog.wait_until_shown(expected)
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), expected)

    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    assert dialog.has_state(dialog.find("check box", "All visible layers"), "checked")
    assert not dialog.widgets("info bar"), dialog.texts()
    dialog.close(REROLL, OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(tmp_path / "seen.png", painting, seed=2))
