"""The cache of styles changes no pixel, whatever becomes of it."""

import os
import shutil
import stat
from pathlib import Path

import pytest
from PIL import Image

from command import paint, same, succeed

MEBIBYTE = 1 << 20


@pytest.fixture
def cache():
    return Path(os.environ["XDG_CACHE_HOME"], "motley/styles")


def test_a_style_is_studied_once_and_kept_private(cache):
    first = paint()
    [entry] = cache.iterdir()
    before = entry.stat().st_ino
    shutil.copy("style.png", "renamed.png")
    assert same(paint(style="renamed.png"), first)
    assert [path.stat().st_ino for path in cache.iterdir()] == [before]
    assert [stat.S_IMODE(path.stat().st_mode) for path in (cache, entry)] == [0o700, 0o600]


def test_a_damaged_entry_is_made_again(cache):
    first = paint()
    [entry] = cache.iterdir()
    whole = entry.read_bytes()
    paint(style="photo.png")
    [other] = set(cache.iterdir()) - {entry}
    for damaged in (whole[:-9], whole[:4000] + bytes([whole[4000] ^ 1]) + whole[4001:], other.read_bytes()):
        entry.write_bytes(damaged)
        assert same(paint(), first)
        assert entry.read_bytes() != damaged and len(entry.read_bytes()) == len(whole)


@pytest.mark.long
@pytest.mark.parametrize(
    "options",
    [
        ["--method", "medium"],
        ["--style-turns", "1"],
        ["photo.png"],
        ["photo.png", "--style-weights", "1,3"],
        ["--style-guide", "guide.png", "--guide", "guide.png"],
        ["--threads", "1"],
    ],
)
def test_what_other_settings_left_there_does_not_count(cache, options):
    guide = Image.new("RGB", (8, 8), "red")
    guide.paste("black", (0, 0, 4, 8))
    guide.save("guide.png")
    fresh = paint("photo.png", "style.png", *options)
    assert same(paint("photo.png", "style.png", *options), fresh)
    shutil.rmtree(cache)
    paint()
    paint("photo.png", "style.png", "photo.png", "--style-weights", "3,1")
    assert same(paint("photo.png", "style.png", *options), fresh)


@pytest.mark.long
def test_one_changed_pixel_or_other_arithmetic_is_another_entry(cache):
    paint()
    changed = Image.open("style.png")
    changed.putpixel((100, 100), (0, 255, 0))
    changed.save("style.png")
    paint()
    succeed("photo.png", "style.png", "-o", "out.png", "--stroke-size", 4, env=os.environ | {"MOTLEY_KERNELS": "plain"})
    assert len(list(cache.iterdir())) == 3


def test_the_oldest_entries_make_room_and_other_files_stay(cache):
    cache.mkdir(parents=True)
    names = ["notes.txt", *(f"{age:064x}" for age in range(4))]
    for age, name in enumerate(names):
        (cache / name).touch()
        os.truncate(cache / name, 30 * MEBIBYTE)
        os.utime(cache / name, (1e9 - age, 1e9 - age))
    paint()
    assert [(cache / name).exists() for name in names] == [True, True, True, False, False]
    assert len(list(cache.iterdir())) == 4


def test_no_place_for_it_is_no_failure(monkeypatch):
    first = paint()
    monkeypatch.setenv("XDG_CACHE_HOME", "/dev/null/cache")
    assert same(paint(), first)
