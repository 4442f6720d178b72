"""Choosing, mixing and cropping styles."""

import shutil
import sys
from pathlib import Path

from PIL import Image

from desktop import OK, REPEAT, REROLL, STAR, drag, focus_window
from pixels import REPOSITORY, assert_same, command_line, look, read_png
from remote import running, wait_for

AWKWARD = "<b>Café & \"100%s\" 'x'_"
HARVEST = REPOSITORY / "data" / "examples" / "harvest.jpg"


def test_layers_and_files_with_awkward_names_stay_text(gimp, canvas, photograph, painting, tmp_path):
    other_image, other_layer = gimp.open(photograph)
    gimp.item_set_name(other_layer, "Active")
    gimp.item_set_name(gimp.add_file(other_image, painting), AWKWARD)
    gimp.image_set_active_layer(other_image, other_layer)
    (tmp_path / "<junk> %s.png").write_text("not a picture")
    file = shutil.copy(painting, tmp_path / f"{AWKWARD}.png")

    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, "Active")  # with no choice made
    dialog.choose_file(tmp_path / "<junk> %s.png")
    assert "<junk> %s.png" in dialog.wait_for_text("is damaged")
    dialog.wait_for_preview(1, "Active")
    dialog.choose_file(file)
    dialog.wait_for_preview(1, f"{AWKWARD}.png")
    assert not any("is damaged" in text for text in dialog.texts())
    dialog.choose_style(AWKWARD)
    dialog.wait_for_preview(1, AWKWARD)
    assert AWKWARD in dialog.tiles()[2].description
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(photograph, painting))

    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, AWKWARD)
    dialog.choose_style(f"{AWKWARD}.png")  # a recent file
    dialog.wait_for_preview(1, f"{AWKWARD}.png")
    dialog.close("Escape")


def test_a_mix_with_weights_and_a_crop(gimp, canvas, dialog, photograph, painting, tmp_path):
    picture = dialog.find("drawing area", "Style picture")
    dialog.drag((160, 200), (0.25, 0.1), (0.5, 0.5), (0.75, 0.6), widget=picture)
    wait_for(lambda: dialog.has_state(dialog.fixture("toggle button", "Crop"), "checked"), "the crop")
    dialog.press("Down", STAR, "alt+x")
    paintings = dialog.find("label", "Paintings").parent
    assert len(dialog.widgets("button", paintings)) >= 8
    dialog.activate("The Harvest")
    dialog.wait_for_preview(1, "cafe-terrace.png + The Harvest")
    dialog.set("slider", "The Harvest", 80)
    dialog.wait_for_text("20%")
    dialog.press(STAR)
    dialog.activate("Remove “cafe-terrace.png”")
    dialog.wait_for_preview(1, "“The Harvest")
    dialog.close(STAR, OK)

    cropped, mixed, alone = gimp.children(canvas.layers()[0])
    x, y, width, height = gimp.recipe(cropped)["styles"][0]["crop"]
    assert max(abs(x - 40), abs(y - 30), abs(width - 80), abs(height - 100)) <= 2
    part = tmp_path / "part.png"
    Image.open(painting).crop((x, y, x + width, y + height)).save(part)
    assert_same(gimp.pixels(cropped), command_line(photograph, part))
    assert_same(gimp.pixels(mixed), command_line(photograph, part, HARVEST, style_weights="20,80"))
    assert_same(gimp.pixels(alone), command_line(photograph, HARVEST))


def test_the_overlay_lights_what_was_used_and_dims_the_rest(gimp, canvas, painting, tmp_path):
    """Nothing of a style's transparent half can be used."""
    halved = Image.open(painting).convert("RGBA")
    halved.paste((0, 0, 0, 0), (80, 0, 160, 200))
    halved.save(tmp_path / "half.png")
    gimp.open(tmp_path / "half.png")
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    picture = dialog.find("drawing area", "Style picture")
    plain = look(read_png(painting))[:, :5].mean(), 128  # the second is the checks'

    def shares_of_light():
        seen = dialog.picture((160, 200), picture)
        return seen[:, :66].mean() / plain[0], seen[:, 100:].mean() / plain[1]

    wait_for(lambda: min(shares_of_light()) > 0.9, "the plain style")
    dialog.press("alt+u")
    wait_for(lambda: shares_of_light()[1] < 0.35, "the unused half to darken")
    assert shares_of_light()[0] > 0.5
    dialog.close("Escape")


def test_dropped_files_and_folders_become_the_styles(gimp, canvas, dialog, desktop, photograph, painting, tmp_path):
    folder = tmp_path / "my 50% styles"
    folder.mkdir()
    for path in (painting, photograph):
        shutil.copy(path, folder)
    command = [sys.executable, Path(__file__).with_name("drag_source.py"), folder.as_uri(), photograph.as_uri()]
    with running(command, env=desktop | {"HOME": str(tmp_path), "NO_AT_BRIDGE": "1"}):
        focus_window("Files to drag")
        drag((20, 20), (40, 40), (50, 55), (300, 300), (310, 310), (320, 320), pause=0.2)
        dialog.wait_for_preview(1, "my 50% styles + astronaut.png")
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(photograph, folder, photograph))


def test_the_style_may_be_closed_under_the_dialog(gimp, canvas, style, dialog, photograph, painting):
    gimp.image_delete(style[0])
    dialog.press(REROLL)
    dialog.wait_for_preview(2)
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(photograph, painting, seed=2))

    canvas.press(REPEAT)  # from the closed image's file
    assert_same(gimp.pixels(canvas.wait_for_layers(3)[0]), command_line(photograph, painting, seed=3))


def test_the_image_may_be_closed_under_the_dialog(gimp, canvas, style, dialog):
    canvas.close()
    dialog.press(REROLL)
    dialog.wait_for_preview(2)
    dialog.choose_style("The Harvest")
    dialog.wait_for_preview(2, "The Harvest")
    dialog.press("alt+y")
    dialog.wait_for_text("The image has been closed")
    dialog.close(OK)
    wait_for(lambda: "The image has been closed" in gimp.said(), "the message")
    assert gimp.image_list()[1] == [style[0]] and gimp.layers(style[0]) == [style[1]]
