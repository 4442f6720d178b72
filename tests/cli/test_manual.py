"""The manual's examples, in order. tests/packaging/fresh-system runs the one over ssh, and test_videos.py videos."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from command import FAULTS, MOTLEY, ROOT, pixels, same
from footage import pan, save_animation, save_folder


@pytest.mark.parametrize("page", ["command-line.md", "recipes.md", pytest.param("prints.md", marks=pytest.mark.long)])
def test_the_examples_write_what_they_name(page, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(MOTLEY).parent}:{os.environ['PATH']}")
    Image.open("photo.png").save("photo.jpg")
    Image.open("style.png").save("painting.jpg")
    Image.open("photo.png").rotate(180).save("other.jpg")
    shutil.copy(FAULTS / "cutout.png", ".")
    Image.linear_gradient("L").save("mask.png")
    for name, size in (("guide.png", (30, 20)), ("parts.png", (20, 25))):
        guide = Image.new("RGB", size, "blue")
        guide.paste("yellow", (0, 10, *size))
        guide.save(name)
    Image.new("RGB", (240, 160), "white").save("blank.png")
    for folder, name in (("van-gogh", "painting.jpg"), ("frames", "photo.jpg")):
        Path(folder).mkdir()
        shutil.copy(name, folder)
    Image.open("photo.png").rotate(1).save("retouched.jpg")
    save_animation(pan(count=2), "dance.gif")
    save_folder(pan(count=2), "walk")
    save_folder(pan("style.png", 1), "keys")
    examples = re.findall(
        r"```sh\n(?!for frame|motley [^\n]*clip\.mp4)(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL
    )
    assert examples
    for example in examples:
        done = subprocess.run(["bash", "-ec", example], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, ""), example
        for name in re.findall(r"-o '?([^\s']+)", example):
            assert list(Path().glob(re.sub(r"{\w+}|(?<=/)$", "*", name))), name
    if page == "command-line.md":
        assert same(pixels("same.png"), pixels("painted-3.png"))
