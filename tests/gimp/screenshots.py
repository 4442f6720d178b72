"""Takes the pictures of the dialog for the manual in real GIMP.

MOTLEY_PLUG_IN=build-test/plugin/gimp/2/motley-gimp2 /usr/bin/python3 tests/gimp/screenshots.py
"""

import tempfile
import time
from pathlib import Path

from PIL import Image

from clips import whiten
from desktop import (
    DIRECT,
    GRID,
    LIGHT_THEME,
    LOCK,
    MORE_SETTINGS,
    OUTPUT,
    PROTECT,
    REROLL,
    REROLL_ONE,
    SIDE_BY_SIDE,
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
CAT, PORTRAIT, LANDSCAPE = (451, 300), (512, 600), (592, 448)


def save(dialog: Dialog, name: str) -> None:
    xdotool("mousemove", 0, 0)
    dialog.wait_until_idle()
    x, y, width, height = dialog.box(dialog.find("dialog", TITLE))
    screenshot().crop((x, y, x + width, y + height)).save(REPOSITORY / "docs" / "images" / f"{name}.jpg", quality=85)


def explore(dialog: Dialog) -> None:
    dialog.wait_for_preview(1)
    dialog.press(STAR, REROLL, REROLL, STAR)
    save(dialog, "dialog")
    dialog.press(LOCK)
    dialog.find("toggle button", "Erase")
    dialog.drag(CAT, (0.34, 0.34), (0.42, 0.36), (0.42, 0.42), (0.34, 0.4))
    dialog.drag(CAT, (0.69, 0.42), (0.71, 0.49))
    dialog.drag(CAT, (0.55, 0.79), (0.61, 0.79), (0.58, 0.86))
    dialog.press(REROLL, REROLL)
    save(dialog, "studio-lock")
    dialog.press(DIRECT, "alt+l")
    dialog.find("button", "chelsea.jpg")
    time.sleep(20)  # for the gallery's samples, which nothing reports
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


def tile(dialog: Dialog) -> None:
    dialog.wait_for_preview(1)
    dialog.choose_style("Impasto")
    dialog.press(MORE_SETTINGS, OUTPUT)
    dialog.find("combo box", "Seamless").querySelection().selectChild(1)
    dialog.set("spin button", "Scale", 2)
    save(dialog, "studio-output")
    dialog.kill()


def click(dialog: Dialog, size: tuple[int, int], across: float, down: float) -> None:
    dialog.wait_until_idle()
    dialog.point(size, across, down)


def click_in_style(dialog: Dialog, across: float, down: float) -> None:
    dialog.wait_until_idle()
    dialog.click(dialog.find("drawing area", "Style picture"), across, down)


def portrait(dialog: Dialog) -> None:
    dialog.wait_for_preview(1)
    dialog.choose_style("The Church at Auvers")
    dialog.wait_for_preview(1, "Auvers")
    dialog.press(PROTECT)
    click(dialog, PORTRAIT, 0.5, 0.42)
    save(dialog, "walk-portrait-protect")
    dialog.press(DIRECT, DIRECT)
    click(dialog, PORTRAIT, 0.9, 0.3)
    click_in_style(dialog, 0.5, 0.85)
    dialog.press(REROLL_ONE)
    click(dialog, PORTRAIT, 0.1, 0.3)
    save(dialog, "walk-portrait-pair")
    dialog.press(DIRECT, SIDE_BY_SIDE)
    save(dialog, "walk-portrait-choose")
    dialog.kill()


def landscape(dialog: Dialog) -> None:
    dialog.wait_for_preview(1)
    dialog.choose_style("The Harvest")
    dialog.wait_for_preview(1, "Harvest")
    dialog.choose_style("Café Terrace at Night", mixed=True)
    dialog.wait_for_preview(1, "Night")
    dialog.press(DIRECT)
    click(dialog, LANDSCAPE, 0.5, 0.06)
    save(dialog, "walk-landscape-click")
    click_in_style(dialog, 0.83, 0.3)
    save(dialog, "walk-landscape-pair")
    dialog.press(GRID, "Down", "space", "Right", "Right", "space")
    save(dialog, "walk-landscape-grid")
    dialog.kill()


def retouch_and_film(folder: Path, desktop: dict[str, str]) -> None:
    photograph = Image.open(EXAMPLES / "mountains.jpg").resize((1184, 896))
    photograph.save(folder / "mountains.png")
    frames = [photograph.crop((8 * i, 0, 8 * i + 1000, 750)) for i in range(16)]
    frames[0].save(folder / "pan.gif", save_all=True, append_images=frames[1:], duration=80)
    with windowed_gimp(Path(tempfile.mkdtemp(dir=folder)), desktop, "") as gimp:
        canvas = Canvas(gimp, folder / "mountains.png")
        gimp.motley(canvas.content, "harvest", seed=1)
        whiten(gimp, canvas.content, 760, 110, 70, 50)
        dialog = canvas.open_dialog()
        dialog.wait_for_text("has changed")
        save(dialog, "studio-update")
        dialog.close("Escape")
        dialog = Canvas(gimp, folder / "pan.gif").open_dialog()
        dialog.wait_for_preview(1)
        dialog.choose_style("Café Terrace at Night")
        dialog.wait_for_preview(1, "Night")
        dialog.press("ctrl+j", "End")
        dialog.wait_for_text("16 / 16")
        save(dialog, "studio-film")
        dialog.kill()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, start_desktop(make_profile(Path(folder))) as desktop:
        for theme, content, size, work in (
            ("", "chelsea.jpg", (1350, 900), explore),
            (LIGHT_THEME, "rocket.jpg", (1350, 900), mix),
            ("", "gravel.jpg", (512, 512), tile),
            ("", "hopper.jpg", (768, 900), portrait),
            ("", "mountains.jpg", (1184, 896), landscape),
        ):
            with windowed_gimp(Path(tempfile.mkdtemp(dir=folder)), desktop, theme) as gimp:
                canvas = Canvas(gimp, EXAMPLES / content)
                gimp.image_scale(canvas.image, *size)  # the examples are smaller than the preview
                work(canvas.open_dialog())
        retouch_and_film(Path(folder), desktop)


if __name__ == "__main__":
    main()
