"""The plug-in's process, and the disk, seen from outside."""

import contextlib
import os
from pathlib import Path

from remote import PLUG_IN, wait_for

TICKS = os.sysconf("SC_CLK_TCK")


def processor_times(process):
    """Seconds, for each of its threads."""
    times = {}
    for path in Path(f"/proc/{process}/task").glob("*/stat"):
        with contextlib.suppress(OSError):  # the thread has ended
            times[path] = int(path.read_text().rsplit(")", 1)[1].split()[11]) / TICKS
    return times


def work_for(process, seconds):
    wait_for(lambda: sum(processor_times(process).values()) > seconds, "the plug-in to get to work")
    return processor_times(process)


def find_plug_in(gimp):
    def find():
        for child in Path(f"/proc/{gimp.process.pid}/task/{gimp.process.pid}/children").read_text().split():
            if Path(f"/proc/{child}/exe").resolve() == PLUG_IN:
                return int(child)
        return None

    return wait_for(find, "the plug-in to start")


def files_under(*folders):
    """But for the test's own, and babl's notes on its speed."""
    found = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return {path: path.stat().st_mtime_ns for path in found if path.name not in ("log", "babl-fishes")}
