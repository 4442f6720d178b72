"""A full disk, a killed command, and too little memory."""

import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image

from command import FAULTS, MOTLEY, PHOTO, QUICK, files_here, motley, paint, pixels, same, succeed


def limited(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


@pytest.mark.parametrize("name", [f"out.{kind}" for kind in ("png", "jpg", "tif", "ppm", "webp", "gif", "heic", "jxl")])
def test_a_full_disk_leaves_the_old_file(name):
    succeed(FAULTS / "tagged.jpg", "style.png", "-o", name, *QUICK, "--strength", 0)
    before = files_here()
    arguments = ["photo.png", "style.png", "-o", name, *QUICK]
    done = motley(*arguments, preexec_fn=limited(resource.RLIMIT_FSIZE, 4096), restore_signals=False)
    assert done.returncode == 1
    assert done.stderr == f"motley: Cannot write “{name}”: File too large\n"
    assert files_here() == before


def test_death_in_the_middle_of_a_file_leaves_nothing():
    before = files_here()
    done = motley("photo.png", "style.png", "-o", "out.png", *QUICK, preexec_fn=limited(resource.RLIMIT_FSIZE, 4096))
    assert done.returncode == -signal.SIGXFSZ
    assert files_here() == before


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_whole_files_only(sent):
    Path("out").mkdir()
    command = [MOTLEY, "photo.png", "style.png", "-o", "out/{seed}.png", "--count", "1000", *QUICK]
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        while process.poll() is None and not Path("out/3.png").exists():
            time.sleep(0.005)
        process.send_signal(sent)
    assert process.returncode == -sent
    assert all(pixels(path).shape == (160, 240, 3) for path in Path("out").iterdir())


def paint_under_cap(content, megabytes):
    """True if it is painted, and False if it is refused for lack of memory."""
    Path("capped.png").unlink(missing_ok=True)
    cap = limited(resource.RLIMIT_AS, megabytes << 20)
    done = motley(content, "style.png", "-o", "capped.png", "--threads", 2, *QUICK, preexec_fn=cap)
    assert done.returncode in (0, 1), (megabytes, done.stderr)
    assert Path("capped.png").exists() == (done.returncode == 0)
    assert done.returncode == 0 or "memory" in done.stderr.lower(), (megabytes, done.stderr)
    return done.returncode == 0


@pytest.mark.long
def test_under_any_memory_cap_it_paints_or_says_why_not():
    Image.open(PHOTO).resize((900, 600)).save("in.jpg")
    wanted, outcomes = paint("in.jpg"), []
    for megabytes in (*range(300, 1000, 70), 4000):
        outcomes.append(paint_under_cap("in.jpg", megabytes))
        assert not outcomes[-1] or same(pixels("capped.png"), wanted)
    assert outcomes[-1]


def test_a_picture_too_large_for_the_memory_is_refused():
    with open("large.ppm", "wb") as file:
        file.write(b"P6 19000 19000 255\n")
        file.truncate(3 * 19000**2 + 19)
    assert not paint_under_cap("large.ppm", 1800)
