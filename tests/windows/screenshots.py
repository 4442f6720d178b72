"""The pictures of the manual's page for Windows. `tests/windows/run screenshots` makes them in /windows/dist."""

import shutil
import sys
import time
from pathlib import Path

from desktop import Canvas, find_window, screenshot, xdotool
from pixels import REPOSITORY
from remote import Gimp, make_profile, running, wait_for
from wine import DRIVE_C, click, windows_path

HOME = DRIVE_C / "users" / "you"
PROFILE = HOME / "AppData/Roaming/GIMP/3.0"
FILTERS, EDIT, PREFERENCES = (376, 48), (52, 48), (100, 509)
FOLDERS, PLUG_INS, FIRST_FOLDER = (49, 657), (116, 544), (400, 469)


def save(name, box):
    screenshot().crop(box).save(Path(sys.argv[1], f"windows-{name}.jpg"), quality=88)


def main():
    shutil.rmtree(HOME, ignore_errors=True)
    PROFILE.parent.mkdir(parents=True)
    environment = make_profile(HOME) | {"GIMP3_DIRECTORY": windows_path(PROFILE)}
    (HOME / "profile").rename(PROFILE)
    (PROFILE / "shortcutsrc").unlink()
    with Gimp.start(HOME, environment, "--console-messages") as gimp:
        Canvas(gimp, REPOSITORY / "data/examples/mountains.jpg")
        time.sleep(3)
        click(*FILTERS, pause=2)
        xdotool(*["mousemove", "410", "310", "sleep", "0.5", "mousemove", "412", "313", "sleep", "2"])
        save("menu", (190, 36, 870, 620))
        click(*FILTERS)

        click(*EDIT, pause=2)
        click(*PREFERENCES, pause=8)
        for place, pause in (FOLDERS, 1), (PLUG_INS, 2):
            xdotool(*["mousemove", "130", "600", "click", "--repeat", "25", "5", "sleep", "1"])
            click(*place, pause)
        click(*FIRST_FOLDER)
        save("preferences", (26, 218, 834, 738))

    with running(["wine", "explorer", windows_path(PROFILE / "plug-ins/motley-gimp3")]):
        window = wait_for(lambda: find_window("motley-gimp3"), "the file manager")
        xdotool("windowsize", window, 800, 290, "windowmove", window, 0, 0, "sleep", 3)
        save("folder", (0, 0, 632, 270))


if __name__ == "__main__":
    main()
