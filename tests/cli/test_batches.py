"""Folders of contents, and contact sheets."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import QUICK, motley, paint, pixels, same, succeed

GAP, LABEL = 12, 22


@pytest.fixture
def frames():
    Path("frames").mkdir()
    photo = Image.open("photo.png")
    photo.save("frames/a.png")
    photo.rotate(90, expand=True).save("frames/a.TIF")
    photo.rotate(180).save("frames/b {seed}.v2.png")
    photo.resize((90, 70)).save("frames/z.jpg")
    Path("frames/.notes").write_text("hidden, and not a picture")
    return {"a.png": "a.png.png", "a.TIF": "a.TIF.png", "b {seed}.v2.png": "b {seed}.v2.png", "z.jpg": "z.png"}


def stamps(folder):
    return {path.name: path.stat().st_mtime_ns for path in Path(folder).iterdir()}


def test_each_picture_of_a_folder_is_painted_as_it_would_be_alone(frames):
    succeed("frames", "style.png", "-o", "new/painted/", *QUICK)
    assert set(stamps("new/painted")) == set(frames.values())
    for content, result in frames.items():
        paint(f"frames/{content}")
        assert Path("new/painted", result).read_bytes() == Path("out.png").read_bytes()


def test_what_is_not_painted_is_named(frames):
    for name in ("b.psd", "c.svg", "notes.txt"):
        Path("frames", name).write_text("<svg/>")
    Path("frames/more").mkdir()
    done = motley("frames", "style.png", "-o", "painted/", *QUICK)
    assert (done.returncode, "“frames”: b.psd, c.svg, more, notes.txt." in done.stderr) == (0, True), done.stderr
    assert set(stamps("painted")) == set(frames.values())


def test_names_and_seeds_are_filled_in(frames):
    succeed("frames", "style.png", "-o", "{seed}/{name}.ppm", "--count", 2, *QUICK)
    assert len(stamps("1")) == len(stamps("2")) == len(frames)
    assert same(pixels("2/z.ppm"), paint("frames/z.jpg", "style.png", "--seed", 2))


def test_bad_files_are_reported_and_passed_over(frames):
    Path("frames/0.jpg").write_text("not a picture")
    Image.new("RGBA", (9, 9)).save("frames/empty.png")
    done = motley("frames", "style.png", "-o", "painted/", *QUICK)
    assert done.returncode == 1
    assert [line.split("”")[0].replace("\\", "/") for line in done.stderr.splitlines()] == [
        "motley: Skipped “frames/0.jpg",
        "motley: Skipped “frames/empty.png",
        "motley: Pictures that were not painted: 2 of 6.",
    ]
    assert set(stamps("painted")) == set(frames.values())
    assert same(pixels("painted/z.png"), paint("frames/z.jpg"))


@pytest.mark.usefixtures("frames")
def test_a_fault_of_the_whole_run_is_told_once():
    assert len(motley("frames", "style.png", "-o", "painted/", "--model", "photo.png").stderr.splitlines()) == 1


def test_resume_paints_what_is_missing_or_out_of_date(frames):
    def repainted(*options):
        before = stamps("painted")
        succeed("frames", "style.png", "-o", "painted/", *QUICK, *options)
        return {name for name, stamp in stamps("painted").items() if before.get(name) != stamp}

    Path("painted").mkdir()
    everything = set(frames.values())
    assert repainted("--resume") == everything
    assert repainted("--resume") == set()
    Path("painted/z.png").unlink()
    os.utime("frames/a.TIF")
    Image.open("photo.png").rotate(3).save("frames/a.png")
    os.utime("frames/a.png", (0, 0))
    assert repainted("--resume") == {"z.png", "a.png.png"}
    assert repainted() == everything
    Image.open("style.png").rotate(180).save("style.png")
    assert repainted("--resume") == everything
    assert repainted("--resume", "--strength", 0.5) == everything


def cell(sheet, column, row):
    """A cell's picture and its label."""
    left, top = GAP + column * (240 + GAP), GAP + row * (160 + LABEL + GAP)
    return sheet[top : top + 160, left : left + 240, :3], sheet[top + 160 : top + 160 + LABEL, left : left + 240, 0]


def assert_shows(picture_and_label, words, wanted):
    picture, label = picture_and_label
    assert same(picture, wanted)
    subprocess.run(["vips", "text", "words.png", words, "--font", "sans 15", "--dpi", "72"], check=True)
    assert np.isclose((255 - label).sum(), pixels("words.png").sum(), rtol=0.001), words


def test_a_sheet_of_seeds():
    succeed("photo.png", "style.png", "-o", "{seed}.png", "--seed", 8, "--count", 6, *QUICK)
    singles = {seed: pixels(f"{seed}.png") for seed in range(8, 14)}
    sheet = paint("photo.png", "style.png", "--seed", 8, "--count", 6, "--sheet")
    for i, (seed, single) in enumerate(singles.items()):
        assert_shows(cell(sheet, i % 3, i // 3), f"seed {seed}", single)
    succeed("--recipe", "out.png", "--seed", 11, "-o", "chosen.png")
    assert same(pixels("chosen.png"), singles[11])


def test_a_sweep_has_a_column_for_each_value_and_a_row_for_each_seed():
    sheet = paint("photo.png", "style.png", "--sweep", "keep-colors=0, 1", "--count", 2)
    for seed in (1, 2):
        singles = [paint("photo.png", "style.png", "--keep-colors", keep, "--seed", seed) for keep in (0, 1)]
        for keep in (0, 1):
            words = f"keep-colors {keep}, seed {seed}"
            assert_shows(cell(sheet, keep, seed - 1), words, singles[keep])


@pytest.mark.parametrize(
    ("sweep", "count"), [("strength", 5), ("seamless", 4), ("style-turns", 2), ("style-weights=1:0,0:1,1:1", 3)]
)
def test_any_setting_can_be_swept(sweep, count):
    sheet = paint("photo.png", "style.png", "harvest", "--sweep", sweep)
    assert sheet.shape[:2] == (2 * GAP + 160 + LABEL, GAP + count * (240 + GAP))
    assert len({cell(sheet, column, 0)[0].tobytes() for column in range(count)}) == count


def test_a_large_content_gets_small_cells():
    Image.open("photo.png").resize((1500, 1000)).save("large.ppm")
    sheet = paint("large.ppm", "style.png", "--sweep", "strength=0")
    assert abs(sheet[GAP : GAP + 256, GAP:-GAP, :3] - np.array(Image.open("large.ppm").resize((384, 256)))).mean() < 5
