"""Pairing, locking, protecting and excluding by clicks, brushes, keys and the selection."""

import numpy as np
import pytest
from PIL import Image

from desktop import DIRECT, EXCLUDE, LOCK, OK, PAIR, PROTECT, REDO, REROLL, REROLL_ONE, UNDO
from pixels import REPOSITORY, assert_same, command_line, difference
from remote import wait_for

SIZE, STYLE_SIZE = (240, 180), (200, 100)
SKY, GROUND = np.s_[4:22, 10:230], np.s_[120:175, 10:230]
IN_SKY, ON_GROUND, ON_RED, ON_GREEN = (0.5, 0.06), (0.5, 0.8), (0.25, 0.4), (0.75, 0.4)
RED, GREEN = 0, 1
REPLACE = 2


@pytest.fixture(scope="module")
def landscape(tmp_path_factory):
    path = tmp_path_factory.mktemp("pictures") / "landscape.png"
    with Image.open(REPOSITORY / "data" / "examples" / "mountains.jpg") as picture:
        Image.frombytes("RGB", SIZE, picture.resize(SIZE).tobytes()).save(path)
    return path


@pytest.fixture(scope="module")
def halves(tmp_path_factory):
    """Red on the left and green on the right, so that a result tells where its paint is from."""
    pixels = np.random.default_rng(1).integers(20, 60, (*STYLE_SIZE[::-1], 3), np.uint8)
    pixels[:, :100, RED] += 170
    pixels[:, 100:, GREEN] += 170
    path = tmp_path_factory.mktemp("pictures") / "halves.png"
    Image.fromarray(pixels).save(path)
    return path


@pytest.fixture
def canvas(open_canvas, landscape):
    return open_canvas(landscape)


@pytest.fixture
def dialog(gimp, canvas, halves):
    gimp.open(halves)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, "halves.png")
    return dialog


def share(pixels, channel):
    return (pixels[..., :3].argmax(axis=2) == channel).mean()


def style_picture(dialog):
    return dialog.fixture("drawing area", "Style picture")


def click_in_style(dialog, point):
    dialog.wait_for_text("Now click what it should be painted with")
    dialog.point(STYLE_SIZE, *point, style_picture(dialog))
    wait_for(lambda: not any("Now click" in text for text in dialog.texts()), "the pair")


def wait_for_marks(dialog):
    wait_for(lambda: dialog.has_state(dialog.find("button", "Clear"), "sensitive"), "a mark")


def finish(gimp, canvas, dialog):
    dialog.close(OK)
    return gimp.pixels(canvas.layers()[0])


def test_clicks_pair_things_undo_takes_one_back_and_the_layer_keeps_the_pairs(gimp, canvas, dialog):
    dialog.press(DIRECT)
    dialog.wait_for_text("Click a thing in the picture")
    dialog.point(SIZE, *IN_SKY)
    click_in_style(dialog, ON_RED)
    dialog.drag(SIZE, (0.02, 0.72), (0.98, 0.72), (0.98, 0.82), (0.02, 0.82), (0.02, 0.93), (0.98, 0.93))
    click_in_style(dialog, ON_GREEN)
    dialog.press(UNDO)
    dialog.wait_for_text("Now click")
    dialog.press(REDO)
    first = finish(gimp, canvas, dialog)
    assert share(first[SKY], RED) > 0.95 and share(first[GROUND], GREEN) > 0.95

    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    assert dialog.find("toggle button", "Direct").description == "Directed"
    dialog.press(REROLL)
    second = finish(gimp, canvas, dialog)
    assert share(second[SKY], RED) > 0.95 and share(second[GROUND], GREEN) > 0.95
    assert difference(first, second) > 1


@pytest.mark.long
@pytest.mark.parametrize(("point", "channel"), [(ON_RED, RED), (ON_GREEN, GREEN)])
def test_the_selection_is_paired_and_the_whole_layer_is_painted(gimp, canvas, dialog, point, channel):
    gimp.image_select_rectangle(canvas.image, REPLACE, 20, 60, 100, 100)
    dialog.press(PAIR, "ctrl+f")
    click_in_style(dialog, point)
    pixels = finish(gimp, canvas, dialog)
    assert share(pixels[66:154, 26:114], channel) > 0.95
    assert not gimp.layer_get_apply_mask(canvas.layers()[0]) and pixels[..., 3].min() == 255


@pytest.mark.long
def test_a_click_on_a_cropped_style_takes_what_is_under_it(gimp, canvas, dialog):
    dialog.drag(STYLE_SIZE, (0.3, 0.05), (0.6, 0.5), (0.99, 0.95), widget=style_picture(dialog))
    wait_for(lambda: dialog.has_state(dialog.find("toggle button", "Crop"), "checked"), "the crop")
    dialog.press(DIRECT)
    dialog.wait_for_text("Click a thing in the picture")
    dialog.point(SIZE, *ON_GROUND)
    click_in_style(dialog, (0.6, 0.4))  # in the left half of the crop
    assert share(finish(gimp, canvas, dialog)[150:175, 100:140], GREEN) > 0.95


@pytest.mark.long
def test_the_keys_alone_make_a_pair_and_show_the_pairing(gimp, canvas, dialog):
    dialog.press(DIRECT)
    dialog.wait_until_idle()
    plain = dialog.picture(SIZE)
    dialog.press("ctrl+shift+p")
    wait_for(lambda: difference(dialog.picture(SIZE), plain) > 10, "Motley's own pairing")
    dialog.press("Page_Down", "space")
    dialog.wait_for_text("Now click")
    dialog.press("alt+7", "Page_Down", "space")
    wait_for(lambda: not any("Now click" in text for text in dialog.texts()), "the pair")
    dialog.close(OK)
    recipe = gimp.recipe(canvas.layers()[0])
    assert "guide" in recipe and "guides" in recipe["styles"][0]


@pytest.mark.long
def test_sky_and_ground_in_two_styles_take_six_actions(gimp, canvas, tmp_path):
    for name, channel in (("red", RED), ("green", GREEN)):
        pixels = np.random.default_rng(channel).integers(20, 60, (100, 100, 3), np.uint8)
        pixels[..., channel] += 170
        Image.fromarray(pixels).save(tmp_path / f"{name}.png")
        gimp.open(tmp_path / f"{name}.png")
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, "green.png")

    dialog.choose_style("red.png", mixed=True)  # 1 and 2
    dialog.wait_for_preview(1, "red.png")
    dialog.click(dialog.find("toggle button", "Direct"))  # 3
    dialog.wait_for_text("Click a thing in the picture")
    dialog.point(SIZE, *IN_SKY)  # 4
    click_in_style(dialog, ON_GREEN)  # 5: the right-hand one, which is red here
    pixels = finish(gimp, canvas, dialog)  # 6
    assert share(pixels[SKY], RED) > 0.95 and share(pixels[GROUND], GREEN) > 0.95


@pytest.mark.long
@pytest.mark.parametrize(("tool", "kept", "changed"), [(LOCK, SKY, GROUND), (REROLL_ONE, GROUND, SKY)])
def test_a_click_locks_a_thing_or_rerolls_it_alone(gimp, canvas, landscape, painting, tool, kept, changed):
    gimp.open(painting)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    dialog.press(tool)
    dialog.find("toggle button", "Erase")
    dialog.point(SIZE, *IN_SKY)
    wait_for_marks(dialog)
    if tool == LOCK:
        dialog.press(REROLL)
    dialog.wait_for_preview(2)
    pixels, first = finish(gimp, canvas, dialog), command_line(landscape, painting)
    assert_same(pixels[kept], first[kept])
    assert difference(pixels[changed], first[changed]) > 5


@pytest.mark.long
@pytest.mark.parametrize(("point", "left"), [(ON_RED, GREEN), (ON_GREEN, RED)])
def test_nothing_is_taken_from_what_is_excluded(gimp, canvas, dialog, point, left):
    dialog.press(EXCLUDE)
    dialog.find("toggle button", "Erase")
    across = point[0]
    zigzag = [(across + side * 0.22, down / 14) for down in range(1, 14) for side in (-1, 1)]
    dialog.drag(STYLE_SIZE, *zigzag, widget=style_picture(dialog))
    wait_for_marks(dialog)
    assert share(finish(gimp, canvas, dialog), left) > 0.95


@pytest.mark.long
def test_what_is_protected_keeps_its_shapes(gimp, open_canvas, photograph, painting):
    def likeness(pixels):
        edges = [np.diff(picture[70:100, 20:180, :3].mean(axis=2)).ravel() for picture in (pixels, original)]
        return np.corrcoef(*edges)[0, 1]

    gimp.open(painting)
    canvas = open_canvas(photograph)
    original = gimp.pixels(canvas.content)
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    dialog.press(PROTECT)
    dialog.find("toggle button", "Erase")
    dialog.drag((200, 168), (0.05, 0.45), (0.95, 0.45), (0.95, 0.55), (0.05, 0.55))
    wait_for_marks(dialog)
    assert likeness(finish(gimp, canvas, dialog)) > likeness(command_line(photograph, painting)) + 0.1
