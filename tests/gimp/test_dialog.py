"""The dialog in a real GIMP window, used with keys and the mouse."""

import re
import time
from pathlib import Path

import pytest

from desktop import SCREEN, TITLE, Dialog, find_window, press, screenshot, start_desktop
from pixels import assert_same, command_line, difference, look, read_png
from remote import Gimp, make_profile, wait_for

REPLACE = 2
OK, CANCEL = "alt+o", "alt+c"
OPEN, REPEAT, RESHOW, UNDO = "F9", "ctrl+f", "ctrl+shift+f", "ctrl+z"


@pytest.fixture(scope="module")
def windowed_gimp(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with (
        start_desktop(make_profile(home)) as environment,
        Gimp.start(home, environment | {"G_MESSAGES_DEBUG": "Motley"}, "--console-messages") as gimp,
    ):
        yield gimp


class Canvas:
    """The content's image, in GIMP's window."""

    def __init__(self, gimp, path):
        self.gimp = gimp
        self.image, self.content = gimp.open(path)
        gimp.image_clean_all(self.image)
        self.display = gimp.display_new(self.image)

    def press(self, key):
        self.gimp.displays_flush()
        press(rf".*-{self.image}\.0 .*GIMP$", key)

    def open_dialog(self, key=OPEN):
        self.press(key)
        return Dialog()

    def wait_for_layers(self, count):
        wait_for(lambda: len(self.gimp.layers(self.image)) == count, f"{count} layers")
        return self.gimp.layers(self.image)

    def is_untouched(self):
        return self.gimp.layers(self.image) == [self.content] and not self.gimp.image_is_dirty(self.image)


@pytest.fixture
def gimp(windowed_gimp):
    """With no image open, and no settings remembered from another test."""
    gimp = windowed_gimp
    start = len(gimp.log())
    gimp.call("forget-motley-settings")
    yield gimp
    if find_window(TITLE):
        screenshot().save(gimp.home / "left-open.png")
        Dialog().close(CANCEL)
    for image in gimp.image_list()[1]:
        gimp.image_delete(image)
    log = gimp.log()[start:]
    assert not re.search(r"motley-gimp2.*(CRITICAL|WARNING|fatal)|Sanitizer", log), log


@pytest.fixture
def canvas(gimp, photograph):
    canvas = Canvas(gimp, photograph)
    yield canvas
    if gimp.display_is_valid(canvas.display):
        gimp.display_delete(canvas.display)


def wait_until_shown(dialog, pixels):
    wait_for(lambda: difference(look(dialog.preview(pixels)), look(pixels)) < 3, "the preview to match")


def test_choose_adjust_reroll_ok_repeat_reshow_undo(gimp, canvas, photograph, painting):
    other_image, other_layer = gimp.open(photograph)
    gimp.item_set_name(other_layer, "Active")
    gimp.item_set_name(gimp.add_file(other_image, painting), "<b>Café & 100%s_")
    gimp.image_set_active_layer(other_image, other_layer)
    dialog = canvas.open_dialog()
    dialog.wait_for_text("painted with “Active”")  # with no choice made
    dialog.choose_layer("<b>Café & 100%s_")
    dialog.wait_for_text("painted with “<b>Café & 100%s_”")

    default = dialog.number("Diversity")
    dialog.press("alt+d", "Right", "Right", "Right")
    dialog.set("slider", "Stroke size", 0.777)  # a power of two
    wait_for(lambda: dialog.number("Diversity") != default, "the slider to move")
    dialog.click(dialog.find("push button", "Reroll"))
    dialog.wait_for_preview(2)
    dialog.press("alt+r")
    dialog.wait_for_preview(3)

    shown = {"diversity": dialog.number("Diversity"), "stroke_size": dialog.number("Stroke size")}
    assert shown["stroke_size"] == "1.71"
    wait_until_shown(dialog, command_line(photograph, painting, seed=3, **shown))
    assert canvas.is_untouched()
    dialog.close(OK)
    first, content = gimp.layers(canvas.image)
    assert_same(gimp.pixels(first), command_line(photograph, painting, seed=3, **shown))
    assert re.search(r"latency: reroll \d+\.\d ms", gimp.log())

    canvas.press(REPEAT)
    second, *rest = canvas.wait_for_layers(3)
    assert rest == [first, content]
    assert_same(gimp.pixels(second), command_line(photograph, painting, seed=4, **shown))

    dialog = canvas.open_dialog(RESHOW)
    dialog.wait_for_text("“Background” painted with “<b>Café & 100%s_”, seed 4")
    assert shown == {"diversity": dialog.number("Diversity"), "stroke_size": dialog.number("Stroke size")}
    dialog.press("alt+g")
    dialog.set("spin button", "Variations", 2)
    dialog.press("alt+e", "2", "0")  # typed, but not entered
    dialog.close(OK)
    assert gimp.names(canvas.image) == [*(f"Motley seed {seed}" for seed in (20, 21, 4, 3)), "Background"]

    for left in (3, 2, 1):
        canvas.press(UNDO)
        canvas.wait_for_layers(left)
    assert canvas.is_untouched()


def test_a_broken_file_is_reported_in_place_and_a_good_one_paints(gimp, canvas, photograph, painting, tmp_path):
    (tmp_path / "<junk>.png").write_text("not a picture")
    dialog = canvas.open_dialog()
    dialog.wait_for_text("Choose a style")
    assert not dialog.can_accept()

    dialog.choose_file(tmp_path / "<junk>.png")
    assert "<junk>.png" in dialog.wait_for_text("is damaged")
    assert not dialog.can_accept()

    dialog.choose_file(painting)
    dialog.wait_for_preview(1)
    assert not any("is damaged" in label.name for label in dialog.widgets("label"))
    assert gimp.image_list()[1] == [canvas.image]
    dialog.close(OK)
    assert_same(gimp.pixels(gimp.layers(canvas.image)[0]), command_line(photograph, painting))


def test_the_newest_request_wins_and_cancel_changes_nothing(gimp, canvas, photograph, painting):
    gimp.open(painting)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    slider = dialog.find("slider", "Keep colours").queryValue()
    for step in range(51):
        slider.currentValue = step / 50
    dialog.press(*["alt+r"] * 10)
    dialog.wait_for_preview(11)
    wait_until_shown(dialog, command_line(photograph, painting, seed=11, keep_colors=1))

    def is_idle():
        """Over a second, the plug-in's processor time stands still."""
        stat = Path(f"/proc/{dialog.process}/stat")
        before = stat.read_text().split()[13:15]
        time.sleep(1)
        return stat.read_text().split()[13:15] == before

    wait_for(is_idle, "the plug-in to rest")
    dialog.press("alt+z", "Home")  # the slowest preview, to close in the middle of
    dialog.close(CANCEL)
    assert canvas.is_untouched()


def test_another_method_starts_from_its_own_defaults(gimp, canvas, photograph, painting):
    gimp.open(painting)
    dialog = canvas.open_dialog()
    dialog.set("spin button", "Strength", 0.11)
    dialog.press("alt+g")
    dialog.find("combo box", "Method").querySelection().selectChild(1)
    wait_for(lambda: dialog.number("Strength") != "0.11", "the strength to be reset")
    assert not dialog.has_state("slider", "Palette turn", "sensitive")  # Brush's own

    dialog.find("toggle button", "Turn the style").queryAction().doAction(0)
    expected = command_line(photograph, painting, method="style-swap", style_turns=1)
    wait_for(lambda: dialog.has_state("toggle button", "Turn the style", "checked"), "the switch")
    wait_until_shown(dialog, expected)
    dialog.close(OK)
    assert_same(gimp.pixels(gimp.layers(canvas.image)[0]), expected)


def test_cnnmrf_shows_drafts_and_gives_way_to_the_heat_map(gimp, canvas, photograph, painting, tmp_path):
    command_line(photograph, painting, heat_map=tmp_path / "heat.png")
    gimp.open(painting)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    dialog.press("alt+g")
    dialog.find("combo box", "Method").querySelection().selectChild(4)
    wait_for(lambda: re.search(r"draft: 2\d\d x 2\d\d", gimp.log()), "a draft at half the working size")
    dialog.press("alt+b")
    dialog.wait_for_text("heat map")
    wait_until_shown(dialog, read_png(tmp_path / "heat.png"))
    dialog.close(CANCEL)
    assert canvas.is_untouched()


def test_the_preview_shows_grey_and_the_selection_as_ok_leaves_them(gimp, canvas, painting):
    gimp.image_convert_grayscale(canvas.image)
    gimp.image_select_ellipse(canvas.image, REPLACE, 10, 10, 150, 120)
    before = gimp.composite(canvas.image)
    gimp.open(painting)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    wait_for(lambda: "latency: style" in gimp.log().rsplit("ts>", 1)[1], "the preview to be drawn")
    preview = dialog.preview(before)
    dialog.close(OK)

    after = gimp.composite(canvas.image)
    assert difference(look(preview), look(after)) < 3 < difference(look(before), look(after))
    canvas.press(UNDO)
    canvas.wait_for_layers(1)


def test_the_style_may_be_closed_under_the_dialog(gimp, canvas, photograph, painting):
    style_image, _ = gimp.open(painting)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    gimp.image_delete(style_image)
    dialog.press("alt+r")
    dialog.wait_for_preview(2)
    dialog.close(OK)
    assert_same(gimp.pixels(gimp.layers(canvas.image)[0]), command_line(photograph, painting, seed=2))

    canvas.press(REPEAT)
    wait_for(lambda: "The style layer has been closed" in gimp.log(), "the message")
    assert len(gimp.layers(canvas.image)) == 2


def test_the_image_may_be_closed_under_the_dialog(gimp, canvas, painting):
    style_image, style = gimp.open(painting)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    gimp.display_delete(canvas.display)
    dialog.press("alt+r")
    dialog.wait_for_preview(2)
    dialog.close(OK)
    wait_for(lambda: "The image has been closed" in gimp.log(), "the message")
    assert gimp.layers(style_image) == [style]


def test_it_fits_a_small_screen_in_gimps_theme_and_everyone_can_use_it(gimp, canvas):
    dialog = canvas.open_dialog()
    dialog.press("alt+g")
    dialog.find("combo box", "Method")

    x, y, width, height = dialog.box(dialog.find("dialog", TITLE))
    assert x >= 0 and y >= 0 and x + width <= SCREEN[0] and y + height <= SCREEN[1]
    status = dialog.box(dialog.find("label", dialog.wait_for_text("Choose a style")))
    assert max(screenshot().getpixel((status.x + status.width - 2, status.y))) < 100  # GIMP's default is dark

    roles = ("push button", "toggle button", "slider", "spin button", "combo box")
    controls = [widget for widget in dialog.widgets() if widget.getRoleName() in roles]
    assert {"Style", "Diversity", "Strength", "Stroke size", "Keep colours", "Seed", "Reroll"} <= {
        control.name for control in controls
    }
    assert all(control.name and control.description for control in controls)
    dialog.close("Escape")
