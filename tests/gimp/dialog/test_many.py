"""Apply to many: all layers, all open images, or a folder."""

import shutil

import pytest
from PIL import Image

from desktop import APPLY_TO_MANY, OK, REROLL, UNDO, press
from pixels import REPOSITORY, assert_same, command_line, read_png
from remote import wait_for

pytestmark = pytest.mark.long
TITLE = "Apply to Many"
LAYERS, IMAGES, FOLDER, APPLY, CLOSE = (f"alt+{letter}" for letter in "lifac")


@pytest.fixture
def mirrored(photograph, tmp_path):
    Image.open(photograph).transpose(Image.FLIP_LEFT_RIGHT).save(tmp_path / "mirrored.png")
    return tmp_path / "mirrored.png"


def open_form(dialog):
    dialog.press(REROLL)
    dialog.wait_for_preview(2)
    dialog.press(APPLY_TO_MANY)


def apply_to_folder(dialog, folder):
    press(TITLE, FOLDER)
    dialog.find("text", "Pictures").queryEditableText().setTextContents(str(folder))
    press(TITLE, APPLY)


def test_all_layers_are_painted_in_one_undo_step(gimp, canvas, dialog, photograph, painting, mirrored):
    upper = gimp.add_file(canvas.image, mirrored)
    open_form(dialog)
    press(TITLE, LAYERS, APPLY)
    dialog.wait_for_text("Painted 2, kept 0, failed 0.")
    press(TITLE, CLOSE)
    dialog.close(OK)  # which must not add it again
    of_upper, same_upper, of_content, content = canvas.layers()
    assert (same_upper, content) == (upper, canvas.content)
    assert_same(gimp.pixels(of_upper), command_line(mirrored, painting, seed=2))
    assert_same(gimp.pixels(of_content), command_line(photograph, painting, seed=2))
    canvas.press(UNDO)
    canvas.wait_for_layers(2)


def test_all_open_images_are_painted_but_the_style(gimp, canvas, dialog, style, photograph, painting, mirrored):
    other, _ = gimp.open(mirrored)
    open_form(dialog)
    press(TITLE, IMAGES, APPLY)
    dialog.wait_for_text("Painted 2, kept 0, failed 0.")
    press(TITLE, CLOSE)
    dialog.close(OK)
    assert gimp.layers(style[0]) == [style[1]]
    for image, path in ((canvas.image, photograph), (other, mirrored)):
        result, _ = gimp.layers(image)
        assert_same(gimp.pixels(result), command_line(path, painting, seed=2))


def test_a_folder_is_painted_with_a_report_and_resumes(gimp, canvas, dialog, photograph, painting, tmp_path):
    folder = tmp_path / "my <photos>"
    folder.mkdir()
    shutil.copy(photograph, folder / "good.png")
    (folder / "<b>bad%s.png").write_bytes(photograph.read_bytes()[:30])
    open_form(dialog)
    press(TITLE, FOLDER, APPLY)
    dialog.wait_for_text("Give one folder of pictures")
    apply_to_folder(dialog, folder)
    dialog.wait_for_text("Painted 1, kept 0, failed 1.")
    dialog.wait_for_text("<b>bad%s.png: ")
    assert_same(read_png(tmp_path / "my <photos>-painted" / "good.png"), command_line(photograph, painting, seed=2))
    press(TITLE, APPLY)
    dialog.wait_for_text("Painted 0, kept 1, failed 1.")

    form = dialog.find("dialog", TITLE)
    controls = [w for role in ("button", "radio button", "text", "combo box") for w in dialog.widgets(role, form)]
    assert len(controls) == 10 and all(control.name and control.description for control in controls)
    press(TITLE, CLOSE)
    dialog.close("Escape")
    assert canvas.is_untouched() and "crashed" not in gimp.said()


def test_cancel_stops_a_folder_and_leaves_only_whole_results(dialog, tmp_path):
    (tmp_path / "frames").mkdir()
    for number in range(300):
        (tmp_path / "frames" / f"{number}.jpg").symlink_to(REPOSITORY / "data" / "examples" / "coffee.jpg")
    open_form(dialog)
    apply_to_folder(dialog, tmp_path / "frames")
    bar = dialog.widgets("progress bar", dialog.find("dialog", TITLE))
    wait_for(lambda: list((tmp_path / "frames-painted").glob("[0-9]*.png")), "a result")
    wait_for(lambda: bar[0].queryValue().currentValue > 0, "progress")
    press(TITLE, "Escape")
    dialog.wait_for_text("Cancelled.")
    results = list((tmp_path / "frames-painted").iterdir())
    assert len(results) < 300 and all(read_png(path).shape == (400, 600, 4) for path in results)
    dialog.wait_for_text(f"Painted {len(results)}, kept 0, failed 0.")
    press(TITLE, CLOSE)
    dialog.close("Escape")
