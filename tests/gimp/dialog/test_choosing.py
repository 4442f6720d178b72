"""The grid, two variations side by side, the navigator and the strip."""

import pytest

from desktop import GRID, OK, REROLL, SIDE_BY_SIDE, xdotool
from pixels import assert_same, command_line, difference, look
from remote import wait_for

pytestmark = pytest.mark.long
SIZE = 200, 168
WHEEL_UP, WHEEL_DOWN = 4, 5


def grid_tiles(dialog):
    return dialog.widgets("button", dialog.find("scroll pane", "Grid of variations"))


def wait_for_grid(dialog, names):
    wait_for(lambda: {tile.name for tile in grid_tiles(dialog)} == set(names), names)


def test_the_grid_fills_and_its_stars_become_layers(gimp, canvas, dialog, photograph, painting):
    small = dialog.box(dialog.tiles()[0])
    dialog.press(GRID)
    wait_for_grid(dialog, [f"Seed {seed}" for seed in range(1, 13)])
    dialog.wait_until_idle()
    last, room = dialog.find("button", "Seed 12"), dialog.box(dialog.find("scroll pane", "Grid of variations"))
    assert dialog.box(last).height > 2 * small.height
    assert dialog.box(last).y + dialog.box(last).height <= room.y + room.height
    shown = look(dialog.picture(SIZE, last))
    own, other = (look(command_line(photograph, painting, seed=seed)) for seed in (12, 11))
    assert difference(shown, own) < difference(shown, other)

    dialog.press("Right", "space", "ctrl+shift+r")
    wait_for(lambda: len(grid_tiles(dialog)) == 24, "more seeds")
    dialog.click(dialog.find("button", "Seed 7"), 0.94, 0.08)
    dialog.press("ctrl+shift+g")
    wait_for_grid(dialog, ["Seed 2, starred", "Seed 7, starred"])
    dialog.press("Left", "Return")
    dialog.wait_for_preview(2)
    dialog.find("scroll pane", "Variations")
    dialog.close(OK)
    for layer, seed in zip(gimp.children(canvas.layers()[0]), (2, 7), strict=True):
        assert_same(gimp.pixels(layer), command_line(photograph, painting, seed=seed))


def test_two_side_by_side_zoom_together_and_the_navigator_pans_both(gimp, canvas, dialog, photograph, painting):
    first, third = (command_line(photograph, painting, seed=seed) for seed in (1, 3))
    dialog.press(REROLL, SIDE_BY_SIDE, REROLL)
    dialog.wait_for_preview(3)
    pinned = dialog.find("image", "Pinned variation")
    dialog.wait_until_shown(first, pinned)
    dialog.wait_until_shown(third)
    assert not dialog.widgets("drawing area", dialog.fixture("image", "Preview").parent)

    dialog.press("alt+1", *["alt+plus"] * 6)
    dialog.wait_for_text("800%")
    dialog.click(dialog.find("drawing area", "Navigator"), 0.05, 0.05)
    for view, pixels in ((pinned, first), (dialog.fixture("image", "Preview"), third)):
        box = dialog.box(view)
        size = box.width // 8, box.height // 8
        middle = slice(8, size[1] // 2)  # clear of the caption and the navigator

        def shows_the_corner(view=view, pixels=pixels, size=size, middle=middle):
            return difference(look(dialog.picture(size, view)[middle], 4), look(pixels[middle, : size[0]], 4)) < 4

        wait_for(shows_the_corner, "the top left corner")
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), third)


def test_thumbnails_say_what_differs_and_the_wheel_scrolls_both_ways(dialog):
    dialog.press(*[REROLL] * 13)
    dialog.wait_for_preview(14)
    dialog.set("spin button", "Strength", 0.3)
    wait_for(lambda: dialog.find("button", "Seed 14").description == "Strength: 0.3", "the caption")
    assert dialog.find("button", "Seed 13").description == "Strength: 0.75"

    strip, first = dialog.box(dialog.fixture("scroll pane", "Variations")), dialog.tiles()[0]
    assert not dialog.has_state(first, "showing")
    xdotool("mousemove", strip.x + 200, strip.y + 40, "click", "--repeat", 20, "--delay", 20, WHEEL_UP)
    dialog.wait_until_idle()
    assert dialog.box(first).x == strip.x
    xdotool("click", "--repeat", 5, "--delay", 20, WHEEL_DOWN)
    wait_for(lambda: not dialog.has_state(first, "showing"), "the strip to scroll on")
    dialog.close("Escape")
