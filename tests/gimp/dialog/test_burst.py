"""A user who never waits. ./bootstrap test-long runs this under AddressSanitizer too."""

import random
import re
from pathlib import Path

import pytest

from desktop import BACK, CANCEL, LOCK, REROLL, xdotool
from pixels import REPOSITORY
from remote import wait_for

MOST_MEGABYTES = 1000
EXAMPLES = REPOSITORY / "data" / "examples"


@pytest.mark.long
def test_200_moves_and_rerolls_then_closing_mid_render(gimp, open_canvas):
    gimp.open(EXAMPLES / "harvest.jpg")
    canvas = open_canvas(EXAMPLES / "coffee.jpg")
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1)
    dialog.press(LOCK, "alt+u")
    dialog.drag((600, 400), (0.3, 0.3), (0.6, 0.6))
    sliders = [
        dialog.find("slider", name).queryValue() for name in ("Diversity", "Strength", "Stroke size", "Keep colours")
    ]

    chance = random.Random(7)
    for step in range(200):
        if step % 2 == 0:
            slider = chance.choice(sliders)
            slider.currentValue = chance.uniform(slider.minimumValue, slider.maximumValue)
        else:
            xdotool("key", REROLL, *chance.choice([(), (), (BACK,), ("alt+1",), ("alt+0",)]))
        if step % 10 == 9:  # so that renders also finish, and fill the cache
            wait_for(lambda: "seed" in dialog.status(), "a preview")
    assert len(dialog.tiles()) > 100

    dialog.press("alt+z", "Home", REROLL)  # the slowest preview
    wait_for(lambda: dialog.status() == "Painting…", "a render to be under way")
    process = Path(f"/proc/{dialog.process}")
    peak = int(re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())[1]) / 1024
    dialog.press(CANCEL)
    dialog.activate("Discard")  # the lock
    dialog.close()
    print(f"peak: {peak:.0f} MB")
    assert peak < MOST_MEGABYTES
    assert canvas.is_untouched()
