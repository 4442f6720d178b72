"""The Cancel button of GIMP's own progress bar, during the render that follows OK."""

import contextlib

import pytest

from desktop import OK, REROLL, STAR, UNDO, Canvas, find_window, focus_window, xdotool
from remote import wait_for
from watch import files_under, processor_times, work_for

pytestmark = pytest.mark.long
WIDTH, HEIGHT = 900, 600  # of GIMP's window
VARIATIONS = 8  # so that the render outlasts the click, also on a fast processor


def disk(gimp, photograph):
    """A cached style's date says when it was last used, so its bytes are compared instead."""
    files = files_under(gimp.home / "profile", gimp.home / ".cache", photograph.parent)
    styles = gimp.home / ".cache/motley/styles"
    return {path: path.read_bytes() if path.parent == styles else date for path, date in files.items()}


def test_cancel_leaves_the_image_the_undo_stack_and_the_disk_as_they_were(start_gimp, photograph):
    with start_gimp("(num-processors 1)") as gimp, contextlib.closing(Canvas(gimp, photograph)) as canvas:
        gimp.image_scale(canvas.image, 8000, 6720)
        canvas.press("Tab")  # with no docks, the button is in the window's corner
        window = find_window(canvas.title)
        xdotool("windowsize", window, WIDTH, HEIGHT, "windowmove", window, 0, 0)
        dialog = canvas.open_dialog()
        for seed in range(1, VARIATIONS + 1):
            dialog.wait_for_preview(seed)
            dialog.press(STAR, REROLL)
        dialog.wait_for_preview(VARIATIONS + 1)
        files = disk(gimp, photograph)
        dialog.press(OK)
        work_for(dialog.process, sum(processor_times(dialog.process).values()) + 2)

        focus_window(canvas.title)
        xdotool("mousemove", "--window", window, WIDTH - 40, HEIGHT - 14, "click", 1)
        dialog.close()

        assert canvas.layers() == [canvas.content] and gimp.image_list()[1] == [canvas.image]
        assert disk(gimp, photograph) == files
        assert "inconsistent" not in gimp.log()
        canvas.press(UNDO)
        wait_for(lambda: gimp.image_width(canvas.image) == 200, "Undo to take back the step before")
