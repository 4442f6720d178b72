"""Screens, themes, languages, keyboards and screen readers."""

import gettext
import re

import numpy as np
import pytest

from desktop import (
    LIGHT_THEME,
    LOCK,
    MORE_SETTINGS,
    OUTPUT,
    REROLL,
    SCREEN,
    SIDE_BY_SIDE,
    TITLE,
    Canvas,
    locale_variables,
    role_of,
    screenshot,
    xdotool,
)
from pixels import command_line
from remote import PLUG_IN, wait_for

CONTROLS = ("button", "toggle button", "slider", "spin button", "combo box", "text", "drawing area", "check box")


def plain(label):
    return re.sub(r" ?\(_.\)|_", "", label)


def assert_fits(dialog):
    x, y, width, height = dialog.box(dialog.find("dialog", dialog.title))
    assert x >= 0 and y >= 0 and x + width <= SCREEN[0] and y + height <= SCREEN[1]


def background(dialog):
    x, y, width, _ = dialog.box(dialog.find("dialog", TITLE))
    return np.mean(screenshot().getpixel((x + width - 6, y + 100)))


def has_mnemonic(dialog, control):
    """Its own, or its label's."""
    if re.search(r"\((Alt|Ctrl|Shift)\+", control.description):
        return True
    if any(relation.getRelationType() == dialog.atspi.RELATION_LABELLED_BY for relation in control.getRelationSet()):
        return True
    return "Action" in control.get_interfaces() and "<Alt>" in control.queryAction().getKeyBinding(0)


def assert_usable(dialog):
    tiles = dialog.tiles()
    controls = [widget for widget in dialog.widgets() if role_of(widget) in CONTROLS and widget not in tiles]
    assert len(controls) > 25
    assert all(control.name and control.description for control in controls + tiles)
    # A number field has the mnemonic of the slider that has its name.
    reachable = {control.name for control in controls if has_mnemonic(dialog, control)}
    assert reachable == {control.name for control in controls}
    assert_fits(dialog)


def test_every_control_has_a_name_a_tooltip_and_a_mnemonic_on_a_small_dark_screen(dialog):
    assert background(dialog) < 100  # GIMP's default
    dialog.press(REROLL, LOCK, "alt+1", *["alt+plus"] * 6)
    dialog.find("drawing area", "Navigator")
    assert_usable(dialog)
    dialog.press(MORE_SETTINGS)
    dialog.find("combo box", "Method")
    assert_usable(dialog)
    dialog.press(OUTPUT)
    dialog.find("combo box", "Print grain")
    assert_usable(dialog)

    preview = dialog.fixture("image", "Preview")
    before = dialog.box(preview)
    xdotool("getactivewindow", "windowsize", 1050, 560)
    wait_for(lambda: dialog.box(preview).height < before.height - 100, "the preview to follow the window")
    dialog.press(MORE_SETTINGS)
    dialog.find("toggle button", "Heat map")
    assert dialog.box(dialog.find("dialog", TITLE)).height < 600  # with its title bar
    dialog.close("Escape")


@pytest.mark.long
def test_the_light_theme_and_one_pixel_for_one_at_twice_the_scale(start_gimp, photograph, painting):
    with start_gimp(LIGHT_THEME, GDK_SCALE="2") as gimp:
        gimp.open(painting)
        dialog = Canvas(gimp, photograph).open_dialog()
        dialog.wait_for_preview(1)
        xdotool("getactivewindow", "windowmove", 0, 0)  # it is larger than this screen now
        dialog.press("alt+1")
        expected = command_line(photograph, painting)[..., :3]

        def is_sharp():
            screen = np.asarray(screenshot(), float)
            rows = np.lib.stride_tricks.sliding_window_view(screen[..., 0], 8, axis=1)
            return any(
                np.abs(screen[y : y + 40, x : x + 200] - expected[:40]).max() <= 1
                for y, x in np.argwhere(np.abs(rows[:-40, :-200] - expected[0, :8, 0]).max(axis=2) <= 1)
            )

        wait_for(is_sharp, "the result's own pixels")
        assert np.mean(screenshot().getpixel((10, 300))) > 180
        dialog.close("Escape")


@pytest.mark.long
@pytest.mark.parametrize("language", ["de", "fr", "es", "zh_CN"])
def test_the_menu_entry_and_the_dialog_are_translated_and_still_fit(start_gimp, photograph, language, tmp_path):
    words = gettext.translation("motley", PLUG_IN.parent / "locale", [language]).gettext

    def key(label):
        letter = words(label).split("_")[1][0].lower()
        return f"alt+U{ord(letter):04X}"

    with start_gimp(**locale_variables(tmp_path, "de_DE"), LANGUAGE=language) as gimp:
        canvas = Canvas(gimp, photograph)
        dialog = canvas.search_menus(plain(words("_Motley Style Transfer...")).rstrip(".…"), words(TITLE))
        dialog.wait_for_text(words("The Road to Tarascon"))
        dialog.press(LOCK)
        dialog.find("slider", words("Brush size"))
        assert_fits(dialog)
        dialog.press(key("More settin_gs"), key("_Reroll"))
        dialog.find("combo box", plain(words("_Method")))
        dialog.press(SIDE_BY_SIDE)
        dialog.find("image", words("Pinned variation"))
        assert_fits(dialog)
        wait_for(lambda: dialog.has_state(dialog.find("button", plain(words("_OK"))), "sensitive"), "OK")
        dialog.close(key("_OK"))
        assert gimp.names(canvas.image)[0] == words("Motley seed %d, %s") % (2, words("The Road to Tarascon"))
