"""Takes the pictures of docs/studio.md in real GIMP.

MOTLEY_PLUG_IN=build-test/plugin/gimp/2/motley-gimp2 /usr/bin/python3 tests/gimp/screenshots.py
"""

import tempfile
from pathlib import Path

from desktop import (
    LIGHT_THEME,
    LOCK_BRUSH,
    MORE_SETTINGS,
    REROLL,
    STAR,
    TITLE,
    Canvas,
    Dialog,
    screenshot,
    start_desktop,
    windowed_gimp,
    xdotool,
)
from pixels import REPOSITORY
from remote import make_profile

EXAMPLES = REPOSITORY / "data" / "examples"
CAT = 451, 300


def save(dialog: Dialog, name: str) -> None:
    xdotool("mousemove", 0, 0)
    dialog.wait_until_idle()
    x, y, width, height = dialog.box(dialog.find("dialog", TITLE))
    screenshot().crop((x, y, x + width, y + height)).save(REPOSITORY / "docs" / "images" / f"{name}.jpg", quality=85)


def explore(dialog: Dialog) -> None:
    dialog.wait_for_preview(1)
    dialog.press(STAR, REROLL, REROLL, STAR)
    save(dialog, "dialog")
    dialog.press(LOCK_BRUSH)
    dialog.drag(CAT, (0.34, 0.34), (0.42, 0.36), (0.42, 0.42), (0.34, 0.4))
    dialog.drag(CAT, (0.69, 0.42), (0.71, 0.49))
    dialog.drag(CAT, (0.55, 0.79), (0.61, 0.79), (0.58, 0.86))
    dialog.press(REROLL, REROLL)
    save(dialog, "studio-lock")
    dialog.press(LOCK_BRUSH, "alt+l")
    dialog.find("button", "chelsea.jpg")
    save(dialog, "studio-styles")
    dialog.kill()


def mix(dialog: Dialog) -> None:
    dialog.wait_for_preview(1)
    dialog.choose_style("The Church at Auvers")
    dialog.wait_for_preview(1, "Auvers")
    dialog.choose_style("Café Terrace at Night", mixed=True)
    dialog.wait_for_preview(1, "Night")
    dialog.set("slider", "Café Terrace at Night", 35)
    dialog.press("alt+p", "alt+u", "alt+2")
    save(dialog, "studio-mix")
    dialog.press("alt+2", "alt+i", MORE_SETTINGS)
    save(dialog, "studio-more")
    dialog.kill()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, start_desktop(make_profile(Path(folder))) as desktop:
        for theme, content, work in (("", "chelsea.jpg", explore), (LIGHT_THEME, "rocket.jpg", mix)):
            with windowed_gimp(Path(tempfile.mkdtemp(dir=folder)), desktop, theme) as gimp:
                canvas = Canvas(gimp, EXAMPLES / content)
                gimp.image_scale(canvas.image, 1350, 900)  # the examples are smaller than the preview
                work(canvas.open_dialog())


if __name__ == "__main__":
    main()
