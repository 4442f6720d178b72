"""Prints the time from a click on Reroll or on a thing, and from a slider's move, until the new pixels are drawn.

    MOTLEY_PLUG_IN=build-test/plugin/gimp/2/motley-gimp2 /usr/bin/python3 tests/gimp/latency.py [CONTENT [MEGAPIXELS]]

It opens the dialog in real GIMP on a private screen, and reads the dialog's own log.
"""

import functools
import math
import re
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from desktop import DIRECT, EXCLUDE, PAIR, PROTECT, REROLL, REROLL_ONE, Canvas, Dialog, start_desktop, windowed_gimp
from pixels import REPOSITORY
from remote import Gimp, make_profile, wait_for

TRIES = 15


def measure(
    gimp: Gimp,
    dialog: Dialog,
    title: str,
    act: Callable[[int], object],
    *,
    rested: bool = True,
    prepare: Callable[[int], None] | None = None,
) -> None:
    times = []
    for attempt in range(TRIES):
        if prepare is not None:
            prepare(attempt)
        if rested:
            dialog.wait_until_idle(seconds=0.3)
        said = gimp.listen()
        act(attempt)
        times += map(float, wait_for(lambda said=said: re.findall(r"latency: \S+ (\S+) ms", said()), "a preview"))
    print(f"{title:<44}{statistics.median(times):8.1f}{max(times):8.1f}")


def measure_clicks(gimp: Gimp, dialog: Dialog, size: tuple[int, int]) -> None:
    """Before each the marks are cleared, and a reroll keeps the next from being a picture that is already painted."""
    style = dialog.find("drawing area", "Style picture")
    places = [(0.3, 0.1), (0.5, 0.5), (0.5, 0.85)]

    def click(attempt: int, in_style: bool) -> None:
        dialog.point((1, 1) if in_style else size, *places[attempt % len(places)], style if in_style else None)

    for title, tool, in_style in (
        ("Pair, on the click in the style", PAIR, True),
        ("Reroll one", REROLL_ONE, False),
        ("Protect", PROTECT, False),
        ("Exclude", EXCLUDE, True),
    ):

        def prepare(attempt: int, tool: str = tool) -> None:
            dialog.press(tool, "alt+6", REROLL)
            if tool == PAIR:
                dialog.wait_until_idle(seconds=0.3)
                click(attempt // len(places), False)

        measure(gimp, dialog, title, functools.partial(click, in_style=in_style), prepare=prepare)
        dialog.press("alt+6")


def main() -> None:
    content = Path(sys.argv[1]).resolve() if sys.argv[1:] else REPOSITORY / "data" / "examples" / "astronaut.jpg"
    with (
        tempfile.TemporaryDirectory() as folder,
        start_desktop(make_profile(Path(folder))) as desktop,
        windowed_gimp(Path(tempfile.mkdtemp(dir=folder)), desktop) as gimp,
    ):
        canvas = Canvas(gimp, content)
        size = gimp.image_width(canvas.image), gimp.image_height(canvas.image)
        if sys.argv[2:]:
            scale = math.sqrt(float(sys.argv[2]) * 1e6 / (size[0] * size[1]))
            gimp.image_scale(canvas.image, round(size[0] * scale), round(size[1] * scale))
        dialog = canvas.open_dialog()
        dialog.wait_for_preview(1)
        reroll = dialog.find("button", "Reroll")
        print(f"{f'Milliseconds to pixels, of {TRIES} tries':<44}{'median':>8}{'worst':>8}")
        measure_clicks(gimp, dialog, size)
        dialog.press(DIRECT)
        measure(gimp, dialog, "Reroll, after a look", lambda _: dialog.click(reroll))
        measure(gimp, dialog, "Reroll, again as soon as it is drawn", lambda _: dialog.click(reroll), rested=False)
        for name, start in (("Diversity", 1), ("Strength", 0.4), ("Stroke size", 0.05), ("Keep colours", 0.1)):
            slider = dialog.find("slider", name).queryValue()
            before = slider.currentValue
            measure(gimp, dialog, name, lambda n, slider=slider, start=start: slider.set_currentValue(start + n / 50))
            slider.currentValue = before
        dialog.kill()


if __name__ == "__main__":
    main()
