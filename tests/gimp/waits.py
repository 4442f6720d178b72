"""Prints what an artist waits for in real GIMP, for tests/bench: lines of NAME, SECONDS and MEGABYTES between tabs.

usage: waits.py ROUNDS STYLE PRINT PICTURES     (a content of 24 megapixels, and a folder of small ones)
"""

import os
import re
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from pathlib import Path

from desktop import OK, OPEN, Canvas, Dialog, focus_window, start_desktop, windowed_gimp, xdotool
from remote import NONINTERACTIVE, PATIENCE, PLUG_IN, Gimp, make_profile

LOOK = 3  # seconds between the first preview and OK
SIZES = {"1": (1155, 866), "48": (8000, 6000)}
REPLACE = 2  # of GimpChannelOps
runs = defaultdict(list)


def as_installed(home):
    """The tests' profile lets GIMP's file plug-ins start sooner than a user's does."""
    environment = make_profile(home)
    (home / "profile/environ/quick.env").unlink()
    return environment


def forget_styles(gimp):
    shutil.rmtree(gimp.home / ".cache/motley", ignore_errors=True)


def seconds_until(condition, start):
    while not condition():
        assert time.perf_counter() < start + PATIENCE
        time.sleep(0.01)
    return time.perf_counter() - start


def peak_of_plug_in(gimp):
    """In megabytes, or 0 while it does not run."""
    try:
        for child in Path(f"/proc/{gimp.process.pid}/task/{gimp.process.pid}/children").read_text().split():
            if os.readlink(f"/proc/{child}/exe") == str(PLUG_IN):
                return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child}/status").read_text())[1]) / 1000
    except (OSError, TypeError):  # it has just ended
        pass
    return 0


def measure(gimp, name, work):
    peaks, is_done = [0], threading.Event()

    def watch():
        while not is_done.wait(0.02):
            peaks.append(peak_of_plug_in(gimp))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    start = time.perf_counter()
    work(start)
    runs[name].append((time.perf_counter() - start, max(peaks)))
    is_done.set()
    watcher.join()


def measure_dialog(gimp, canvas):
    forget_styles(gimp)
    gimp.call("forget-motley-settings")
    shutil.rmtree(gimp.home / ".config/motley", ignore_errors=True)
    gimp.displays_flush()
    focus_window(canvas.title)
    time.sleep(1)
    said = gimp.listen()
    measure(gimp, "preview", lambda start: (xdotool("key", OPEN), seconds_until(lambda: "latency:" in said(), start)))
    dialog = Dialog()
    time.sleep(LOOK)
    measure(gimp, "layer", lambda start: (xdotool("key", OK), seconds_until(lambda: not dialog.is_running(), start)))
    result, _ = canvas.layers()
    gimp.image_remove_layer(canvas.image, result)


def measure_batch(gimp, style, pictures):
    """Like a further seed, a picture leaves out the time of the first."""
    paths = sorted(pictures.iterdir())
    first = gimp.home / "first"
    first.mkdir(exist_ok=True)
    shutil.copy(paths[0], first)
    for name, folder in (("batch of one", first), ("batch", pictures)):
        forget_styles(gimp)
        out = Path(tempfile.mkdtemp(dir=gimp.home))
        measure(
            gimp,
            name,
            lambda _, folder=folder, out=out: gimp.call("script-fu-motley-batch", folder, out, style, "", "png", 0),
        )
        assert len(list(out.iterdir())) == len(list(folder.iterdir()))

    def load_and_save(_):
        for path in paths:
            image = gimp.file_load(NONINTERACTIVE, path, path)
            gimp.save(image, gimp.home / "saved.png")
            gimp.image_delete(image)

    measure(gimp, "load and save", load_and_save)


def measure_selection(gimp, style, content, name, rounds):
    image, layer = gimp.open(content)
    gimp.image_undo_disable(image)
    gimp.image_scale(image, *SIZES[name])
    gimp.image_select_rectangle(image, REPLACE, 400, 400, 16, 16)
    for _ in range(rounds):
        forget_styles(gimp)
        measure(gimp, f"selection on {name}", lambda _: gimp.motley(layer, style))
        gimp.image_remove_layer(image, gimp.layers(image)[0])
    gimp.image_delete(image)


def main():
    rounds, (style, large, pictures) = int(sys.argv[1]), (Path(name).resolve() for name in sys.argv[2:])
    with tempfile.TemporaryDirectory() as folder:
        homes = [Path(tempfile.mkdtemp(dir=folder)) for _ in range(3)]
        with Gimp.start(homes[0], as_installed(homes[0]), "--no-interface") as gimp:
            measure_batch(gimp, style, pictures)  # GIMP's file plug-ins are slow the first time
            runs.clear()
            for _ in range(rounds):
                measure_batch(gimp, style, pictures)
            for name in SIZES:
                measure_selection(gimp, style, min(pictures.iterdir()), name, rounds)
        with start_desktop(make_profile(homes[1])) as desktop, windowed_gimp(homes[2], desktop) as gimp:
            gimp.image_clean_all(gimp.open(style)[0])
            canvas = Canvas(gimp, large)
            for _ in range(rounds):
                measure_dialog(gimp, canvas)
    for name, own in runs.items():
        print(name, statistics.median(seconds for seconds, _ in own), max(peak for _, peak in own), sep="\t")


if __name__ == "__main__":
    main()
