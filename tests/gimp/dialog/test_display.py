"""The dialog opens on GIMP's screen, which need not be the one in the environment."""

import contextlib
import re
import subprocess

from desktop import TITLE, Canvas, find_window
from remote import Gimp, make_profile


def test_the_dialog_has_gimps_display_and_the_time_of_the_key(desktop, photograph, tmp_path):
    environment = make_profile(tmp_path) | desktop
    display = environment.pop("DISPLAY")
    with (tmp_path / "profile" / "gimprc").open("a") as gimprc:
        gimprc.write(f'(image-title-format "{tmp_path.name} image %p ")\n')
    with (
        Gimp.start(tmp_path, environment, "--console-messages", f"--display={display}") as gimp,
        contextlib.closing(Canvas(gimp, photograph)) as canvas,
    ):
        dialog = canvas.open_dialog()
        said = subprocess.check_output(["xprop", "-id", find_window(TITLE), "_NET_WM_USER_TIME"], text=True)
        assert re.search(r"= [1-9]", said)
        dialog.kill()
