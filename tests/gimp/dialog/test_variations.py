"""Rerolling, stepping, starring, locking, and the layers that come of them."""

import re

import numpy as np
import pytest

from desktop import ADD_LAYER, BACK, CANCEL, LOCK, MORE_SETTINGS, OK, ON, REROLL, STAR, UNDO, xdotool
from pixels import REPOSITORY, assert_same, command_line, difference
from remote import wait_for

SIZE = 200, 168


def test_the_first_opening_shows_a_bundled_painting_and_ok_paints_it(gimp, canvas, photograph):
    expected = command_line(photograph, REPOSITORY / "data" / "examples" / "road-to-tarascon.jpg")
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, "The Road to Tarascon")
    dialog.wait_until_shown(expected)
    assert {slider.name for slider in dialog.widgets("slider")} == {
        "Diversity",
        "Strength",
        "Stroke size",
        "Keep colours",
        "Match subjects",
    }
    assert not dialog.widgets("combo box")
    assert canvas.is_untouched()

    dialog.close("Return")
    layer, _ = canvas.layers()
    assert_same(gimp.pixels(layer), expected)
    assert gimp.image_list()[1] == [canvas.image]


def test_each_variation_keeps_its_settings_and_the_starred_become_a_group(gimp, canvas, dialog, photograph, painting):
    first_diversity = dialog.number("Diversity")
    dialog.click(dialog.find("button", "Reroll"))
    dialog.wait_for_preview(2)
    dialog.press("alt+d", "Right", "Right", "Right")
    dialog.set("slider", "Stroke size", 0.777)  # a power of two
    wait_for(lambda: dialog.number("Stroke size") == "1.71", "the stroke size")
    changed = {"diversity": dialog.number("Diversity"), "stroke_size": "1.71"}
    assert changed["diversity"] != first_diversity
    dialog.press(REROLL, STAR, BACK, BACK)
    dialog.wait_for_strip("Seed 1", "Seed 2", "Seed 3, starred")
    dialog.wait_for_preview(1)
    assert (dialog.number("Diversity"), dialog.number("Stroke size")) == (first_diversity, "1.00")
    dialog.wait_until_shown(command_line(photograph, painting))

    dialog.set("slider", "Keep colours", 1)  # on an earlier one, which must stay as it is
    dialog.wait_for_strip("Seed 1", "Seed 2", "Seed 3, starred", "Seed 1")
    dialog.press("alt+Down", "Delete", "Home", "Right")
    dialog.wait_for_preview(2)
    assert "Stroke size: 1.71" in dialog.find("button", "Seed 2").description
    dialog.click(dialog.tiles()[0], 0.85, 0.18)  # on its star
    dialog.wait_for_strip("Seed 1, starred", "Seed 2", "Seed 3, starred")
    dialog.click(dialog.find("button", "Up next: seed 5"))
    dialog.wait_for_preview(5)
    dialog.press("alt+Down", "Delete", REROLL, REROLL)
    dialog.wait_for_strip("Seed 1, starred", "Seed 2", "Seed 3, starred", "Seed 4", "Seed 6")
    dialog.wait_for_text("OK adds 2 starred variations")
    assert re.search(r"latency: reroll \d+\.\d ms", gimp.said())

    dialog.close(OK)
    group, _ = canvas.layers()
    first, third = gimp.children(group)
    assert_same(gimp.pixels(first), command_line(photograph, painting))
    assert_same(gimp.pixels(third), command_line(photograph, painting, seed=3, **changed))
    canvas.press(UNDO)
    canvas.wait_for_layers(1)
    assert canvas.is_untouched()


def test_more_like_this_makes_near_relatives_and_add_layer_stays_open(gimp, canvas, dialog, photograph, painting):
    dialog.press("alt+i")
    dialog.wait_for_strip("Seed 1", "Seed 1 → 2", "Seed 1 → 3", "Seed 1 → 4")
    dialog.press(ADD_LAYER)
    dialog.find("button", "Seed 1 → 2, added")
    dialog.press(ON, ADD_LAYER)
    dialog.find("button", "Seed 1 → 3, added")
    dialog.close(OK)  # which must not add it again

    *relatives, _ = canvas.layers()
    assert len(relatives) == 2
    parent = command_line(photograph, painting)
    for layer, stranger in zip(relatives, (3, 2), strict=True):
        to_stranger = difference(parent, command_line(photograph, painting, seed=stranger))
        assert 1 < difference(parent, gimp.pixels(layer)) < 0.8 * to_stranger
        assert_same(gimp.pixels(layer), command_line(photograph, painting, vary=0.45, vary_seed=stranger))


def test_cancel_asks_before_it_drops_stars_and_changes_nothing(canvas, dialog):
    dialog.press(STAR, "Escape")
    dialog.activate("Go back")
    dialog.wait_for_strip("Seed 1, starred")
    dialog.press(CANCEL)
    dialog.activate("Discard")
    dialog.close()
    assert canvas.is_untouched()


def test_reroll_changes_only_what_is_not_locked(gimp, canvas, dialog, photograph, painting):
    def same(pixels, other):
        return np.abs(pixels - other).max(axis=2) <= 1

    left, middle, right = np.s_[40:128, 35:45], np.s_[40:128, 97:103], np.s_[40:128, 155:165]
    dialog.press(LOCK)
    dialog.find("toggle button", "Erase")
    dialog.drag(SIZE, (0.2, 0.2), (0.2, 0.8))
    dialog.drag(SIZE, (0.5, 0.2), (0.5, 0.8))
    dialog.drag(SIZE, (0.5, 0.1), (0.5, 0.9), button=3)  # unlocks
    dialog.press(REROLL, STAR)
    dialog.wait_for_preview(2)
    dialog.drag(SIZE, (0.8, 0.2), (0.8, 0.8))  # a part of seed 2, beside the part of seed 1
    dialog.press(REROLL, STAR, "alt+5", REROLL, STAR, "alt+6", REROLL, STAR)  # then inverted, then unlocked
    dialog.wait_for_preview(5)
    dialog.close(OK)

    layers = gimp.children(canvas.layers()[0])
    first = command_line(photograph, painting)
    second, third, fourth, fifth = map(gimp.pixels, layers)
    assert same(second, first)[left].all() and same(third, first)[left].all()
    assert same(third, second)[right].all() and same(fourth, third)[middle].all()
    for changed, before, part in ((second, first, middle), (second, first, right), (fourth, third, left)):
        assert same(changed, before)[part].mean() < 0.3
    assert_same(fifth, command_line(photograph, painting, seed=5))

    # The recipe holds the whole chain of locks.
    gimp.image_set_active_layer(canvas.image, layers[1])
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(3)
    dialog.press(REROLL)
    dialog.close(OK)
    again = same(gimp.pixels(canvas.layers()[0]), third)
    assert again[left].all() and again[right].all() and again[middle].mean() < 0.3


@pytest.mark.long
def test_the_locked_part_stays_through_a_change_of_style(gimp, canvas, dialog, photograph, painting):
    left, right = np.s_[40:128, 35:45], np.s_[40:128, 155:165]
    dialog.press(LOCK)
    dialog.find("toggle button", "Erase")
    dialog.drag(SIZE, (0.2, 0.2), (0.2, 0.8))
    dialog.choose_style("The Harvest")
    dialog.wait_for_preview(1, "The Harvest")
    dialog.close(OK)
    layer, first = gimp.pixels(canvas.layers()[0]), command_line(photograph, painting)
    assert_same(layer[left], first[left])
    assert difference(layer[right], first[right]) > 10

    dialog = canvas.open_dialog()  # its recipe names both styles
    dialog.wait_for_preview(1, "The Harvest")
    assert not dialog.widgets("info bar")
    dialog.close(REROLL, OK)
    assert_same(gimp.pixels(canvas.layers()[0])[left], first[left])


@pytest.mark.long
def test_another_method_brings_its_defaults_and_keeps_what_was_set(gimp, canvas, dialog, photograph, painting):
    diversity = dialog.number("Diversity")
    dialog.set("spin button", "Strength", 0.11)
    dialog.press(MORE_SETTINGS)
    dialog.find("combo box", "Method").querySelection().selectChild(1)
    wait_for(lambda: dialog.number("Diversity") != diversity, "the diversity to follow")
    assert dialog.number("Strength") == "0.11"
    assert not dialog.has_state(dialog.find("slider", "Palette turn"), "sensitive")  # Brush's own

    switch = dialog.find("toggle button", "Turn the style")
    dialog.press("alt+n")
    wait_for(lambda: dialog.has_state(switch, "checked"), "the switch")
    dialog.press("alt+e")
    xdotool("type", "20")  # but not entered
    dialog.close(OK)
    expected = command_line(photograph, painting, method="style-swap", strength=0.11, style_turns=1, seed=20)
    assert_same(gimp.pixels(canvas.layers()[0]), expected)
