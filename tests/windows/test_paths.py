"""Paths as a Windows user types them. All lie in C:\\users\\Zoë 画."""

import os
import shutil
import subprocess

import pytest

from pixels import QUICK, assert_same, command_line, read_png
from remote import Gimp, make_profile
from wine import windows_path


def motley(*words, **variables):
    environment = os.environ | variables
    return subprocess.run([os.environ["MOTLEY_CLI"], *words], capture_output=True, text=True, env=environment)


@pytest.mark.parametrize("spell", [str, str.upper, lambda path: path.replace("\\", "/"), lambda path: path + "."])
def test_an_input_is_known_however_it_is_spelt(photograph, spell):
    before = photograph.read_bytes()
    done = motley(photograph, "harvest", "--overwrite", "1", "-o", spell(windows_path(photograph)))
    assert done.returncode == 1 and "Cannot write" in done.stderr and photograph.read_bytes() == before


def test_a_second_name_of_an_input_is_known(photograph):
    photograph.with_name("twin.png").hardlink_to(photograph)
    assert "one of the inputs" in motley(photograph, "harvest", "-o", photograph.with_name("twin.png")).stderr


def test_two_files_are_not_taken_for_one(photograph, tmp_path):
    for name in ("in", "out"):
        (tmp_path / name).mkdir()
    shutil.copy(photograph, tmp_path / "in" / "100%s 'é' & 画.png")
    for _ in range(2):
        done = motley(tmp_path / "in", "harvest", "--stroke-size=3", "-o", tmp_path / "out")
        assert (done.returncode, done.stderr) == (0, "")
    assert_same(read_png(tmp_path / "out" / "100%s 'é' & 画.png"), command_line(photograph, "harvest", **QUICK), 0)


def test_a_private_result_stays_private(photograph, tmp_path):
    """Wine keeps a file's rights in its mode, but not exactly."""
    (tmp_path / "private.png").touch(0o600)
    for name in ("private.png", "new.png"):
        assert motley(photograph, "harvest", "--stroke-size=4", "-o", tmp_path / name).returncode == 0
    assert [(tmp_path / name).stat().st_mode & 0o004 for name in ("private.png", "new.png")] == [0, 0o004]


def test_translations_are_found(tmp_path):
    said = motley(tmp_path / "gone.png", "harvest", "-o", tmp_path / "a.png", LANG="de_DE.UTF-8").stderr
    assert "Cannot read" not in said and windows_path(tmp_path / "gone.png") in said


def test_options_keep_their_backslashes(photograph, tmp_path):
    style = shutil.copy(photograph, tmp_path / "O'Brien.png")
    with Gimp.start(tmp_path, make_profile(tmp_path), "--no-interface") as gimp:
        _, content = gimp.open(photograph)
        [layer] = gimp.motley(content, "", options=f'stroke-size=3 style="{windows_path(style)}"')
        assert_same(gimp.pixels(layer), command_line(photograph, style, **QUICK))
