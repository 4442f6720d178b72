"""The dialog's tests share one screen and, unless they need another language or theme, one GIMP."""

import contextlib
import re
import shutil
from pathlib import Path

import pytest

from desktop import TITLE, Canvas, Dialog, find_window, screenshot, start_desktop, windowed_gimp
from remote import make_profile

COMPLAINT = r"motley-gimp\d.*(CRITICAL|WARNING|fatal)|Sanitizer|runtime error"
LEAK_CHECKS = {"G_SLICE": "always-malloc", "LSAN_OPTIONS": f"suppressions={Path(__file__).with_name('leaks.supp')}"}


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    """The variables that put a program on the screen."""
    with start_desktop(make_profile(tmp_path_factory.mktemp("desktop"))) as variables:
        yield variables


@pytest.fixture(scope="session")
def start_gimp(desktop, tmp_path_factory):
    """A GIMP with a new profile, for a new user unless the variables name a HOME."""

    @contextlib.contextmanager
    def start(preferences="", **variables):
        with windowed_gimp(tmp_path_factory.mktemp("home"), desktop | LEAK_CHECKS | variables, preferences) as gimp:
            yield gimp
            assert not re.search(COMPLAINT, gimp.log()), gimp.log()

    return start


@pytest.fixture(scope="session")
def shared_gimp(start_gimp):
    with start_gimp() as gimp:
        yield gimp


@pytest.fixture
def gimp(shared_gimp):
    """With no image open, and nothing remembered from another test."""
    gimp = shared_gimp
    gimp.said = gimp.listen()
    gimp.call("forget-motley-settings")
    shutil.rmtree(gimp.home / ".config" / "motley", ignore_errors=True)
    yield gimp
    if find_window(TITLE):
        screenshot().save(gimp.home / "left-open.png")
        Dialog().kill()
    for image in gimp.image_list()[1]:
        gimp.image_delete(image)
    assert not re.search(COMPLAINT, gimp.said()), gimp.said()


@pytest.fixture
def open_canvas(gimp):
    with contextlib.ExitStack() as stack:
        yield lambda path: stack.enter_context(contextlib.closing(Canvas(gimp, path)))


@pytest.fixture
def canvas(open_canvas, photograph):
    return open_canvas(photograph)


@pytest.fixture
def style(gimp, painting):
    """The painting, open as another image: its image and layer."""
    image, layer = gimp.open(painting)
    gimp.image_clean_all(image)
    return image, layer


@pytest.fixture
def dialog(canvas, style):
    """Open on the photograph, showing seed 1 of the painting."""
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, "cafe-terrace.png")
    return dialog
