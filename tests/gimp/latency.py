"""Prints the time from a click on Reroll or on a thing, and from a slider's move, until the new pixels are drawn.

    MOTLEY_PLUG_IN=build-test/plugin/gimp/2/motley-gimp2 /usr/bin/python3 tests/gimp/latency.py [CONTENT [MEGAPIXELS]]

It opens the dialog in real GIMP on a private screen, and reads the dialog's own log.
"""

import math
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from desktop import (
    DIRECT,
    EXCLUDE,
    PAIR,
    PROTECT,
    REROLL,
    REROLL_ONE,
    Canvas,
    Dialog,
    start_desktop,
    windowed_gimp,
    xdotool,
)
from pixels import REPOSITORY
from remote import Gimp, make_profile, wait_for

TRIES = 9
LOOK, REST = 0.7, 0.25  # seconds
PLACES = (0.3, 0.1), (0.5, 0.5), (0.5, 0.85)
CLEAR = "alt+6"


def measure(gimp: Gimp, title: str, prepare: Callable[[int], object], act: Callable[[int], object]) -> None:
    times = []
    for attempt in range(TRIES):
        prepare(attempt)
        said = gimp.listen()
        act(attempt)
        times += map(float, wait_for(lambda said=said: re.findall(r"latency: \S+ (\S+) ms", said()), "a preview"))
    print(f"{title:<48}{statistics.median(times):8.1f}{max(times):8.1f}", flush=True)


def look(_: int) -> None:
    time.sleep(LOOK)


def measure_tool(gimp: Gimp, dialog: Dialog, size: tuple[int, int], tool: str, title: str, rest: float) -> None:
    """The pointer rests on the thing for so many seconds before it clicks."""
    style = dialog.find("drawing area", "Style picture") if tool in (PAIR, EXCLUDE) else None

    def point_at(attempt: int, *then: object) -> None:
        left, top, right, bottom = dialog.frame((1, 1) if style else size, style)
        across, down = PLACES[attempt % len(PLACES)]
        xdotool("mousemove", round(left + across * (right - left)), round(top + down * (bottom - top)), *then)

    def prepare(attempt: int) -> None:
        """A new seed keeps the click from asking for a picture that is already painted."""
        dialog.press(tool, CLEAR, REROLL)
        if tool == PAIR:
            time.sleep(0.3)
            dialog.point(size, *PLACES[attempt // len(PLACES) % len(PLACES)])
        xdotool("mousemove", 0, 0)
        look(attempt)

    measure(gimp, title, prepare, lambda attempt: point_at(attempt, "sleep", rest, "click", 1))
    dialog.press(CLEAR)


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
        print(f"{f'Milliseconds to pixels, of {TRIES} tries':<48}{'median':>8}{'worst':>8}")
        for tool, name in ((PAIR, "Pair"), (REROLL_ONE, "Reroll one"), (PROTECT, "Protect"), (EXCLUDE, "Exclude")):
            measure_tool(gimp, dialog, size, tool, f"{name}, after pointing for {REST} s", REST)
            measure_tool(gimp, dialog, size, tool, f"{name}, as the pointer arrives", 0)
        dialog.press(DIRECT)
        measure(gimp, "Reroll, after a look", look, lambda _: dialog.click(reroll))
        measure(gimp, "Reroll, again as soon as it is drawn", lambda _: None, lambda _: dialog.click(reroll))
        for name, start in (("Diversity", 1), ("Strength", 0.4), ("Stroke size", 0.05), ("Keep colours", 0.1)):
            slider = dialog.find("slider", name).queryValue()
            before = slider.currentValue
            measure(gimp, name, look, lambda n, slider=slider, start=start: slider.set_currentValue(start + n / 50))
            slider.currentValue = before
        dialog.kill()


if __name__ == "__main__":
    main()
