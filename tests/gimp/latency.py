"""Prints the time from a click on Reroll, and from a slider's move, until the new pixels are drawn.

    MOTLEY_PLUG_IN=build-test/plugin/gimp/2/motley-gimp2 /usr/bin/python3 tests/gimp/latency.py [CONTENT]

It opens the dialog in real GIMP on a private screen, and reads the dialog's own log.
"""

import re
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from desktop import CANCEL, Canvas, Dialog, start_desktop, windowed_gimp
from pixels import REPOSITORY
from remote import Gimp, make_profile, wait_for

TRIES = 15


def measure(gimp: Gimp, dialog: Dialog, title: str, act: Callable[[int], object], *, rested: bool = True) -> None:
    times = []
    for attempt in range(TRIES):
        if rested:
            dialog.wait_until_idle(seconds=0.3)
        said = gimp.listen()
        act(attempt)
        times += map(float, wait_for(lambda said=said: re.findall(r"latency: \S+ (\S+) ms", said()), "a preview"))
    print(f"{title:<44}{statistics.median(times):8.1f}{max(times):8.1f}")


def main() -> None:
    content = Path(sys.argv[1]).resolve() if sys.argv[1:] else REPOSITORY / "data" / "examples" / "astronaut.jpg"
    with (
        tempfile.TemporaryDirectory() as folder,
        start_desktop(make_profile(Path(folder))) as desktop,
        windowed_gimp(Path(tempfile.mkdtemp(dir=folder)), desktop) as gimp,
    ):
        dialog = Canvas(gimp, content).open_dialog()
        dialog.wait_for_preview(1)
        reroll = dialog.find("button", "Reroll")
        print(f"{f'Milliseconds to pixels, of {TRIES} tries':<44}{'median':>8}{'worst':>8}")
        measure(gimp, dialog, "Reroll, after a look", lambda _: dialog.click(reroll))
        measure(gimp, dialog, "Reroll, again as soon as it is drawn", lambda _: dialog.click(reroll), rested=False)
        for name, start in (("Diversity", 1), ("Strength", 0.4), ("Stroke size", 0.05), ("Keep colours", 0.1)):
            slider = dialog.find("slider", name).queryValue()
            before = slider.currentValue
            measure(gimp, dialog, name, lambda n, slider=slider, start=start: slider.set_currentValue(start + n / 50))
            slider.currentValue = before
        dialog.close(CANCEL)


if __name__ == "__main__":
    main()
