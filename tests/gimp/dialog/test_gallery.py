"""The gallery of styles, and their looks."""

import shutil

import numpy as np
import pytest
from PIL import Image

from desktop import OK, screenshot
from pixels import assert_same, command_line
from remote import wait_for

pytestmark = pytest.mark.long


def tile_colour(dialog, name):
    """The mean of the upper left of its picture."""
    x, y, _, _ = dialog.box(dialog.find("button", name))
    return np.mean(screenshot().crop((x + 25, y + 25, x + 60, y + 60)), (0, 1))[:3]


def test_the_tiles_show_the_artists_own_picture(open_canvas, tmp_path):
    Image.new("RGB", (160, 120), (200, 30, 160)).save(tmp_path / "magenta.png")
    dialog = open_canvas(tmp_path / "magenta.png").open_dialog()
    dialog.wait_for_preview(1)
    dialog.press("alt+l")
    wait_for(lambda: tile_colour(dialog, "Impasto") @ (1, -2, 1) > 150, "a magenta impasto")
    dialog.press("Escape")
    dialog.close("Escape")


def test_a_medium_brings_its_look_and_takes_it_away_again(gimp, canvas, photograph):
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    for title in ("Watercolour", "The Harvest", "Pencil"):
        dialog.choose_style(title)
        dialog.wait_for_preview(1, title)
        assert dialog.has_state(dialog.find("slider", "Match subjects"), "sensitive") == (title == "The Harvest")
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(photograph, "pencil"))


def test_the_users_own_styles_are_on_a_shelf(gimp, canvas, photograph, painting):
    folder = gimp.home / ".config/motley/styles"
    folder.mkdir(parents=True)
    shutil.copy(painting, folder / "<b>mine_%s.png")
    (folder / "broken.png").write_text("no picture")
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    dialog.choose_style("<b>mine_%s.png")
    dialog.wait_for_preview(1, "mine_%s.png")
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(photograph, painting))
