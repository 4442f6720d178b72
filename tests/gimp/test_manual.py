"""The examples of docs/scripting.md, run as they are written."""

import re
import subprocess

import pytest
from PIL import Image

from clips import write_gif
from pixels import REPOSITORY, assert_same, difference
from remote import PATIENCE, VERSION

PAGE = (REPOSITORY / "docs" / "scripting.md").read_text()
BLOCKS = re.findall(r"^```(\w+)(.*)\n((?s:.*?))^```$", PAGE, re.MULTILINE)
[LINE] = [code for language, tags, code in BLOCKS if language == "sh" and f"gimp{VERSION}" in tags]
SCRIPTS = [code for language, tags, code in BLOCKS if language == "scheme" and f"gimp{VERSION}" in tags]
[FOLDER_SCRIPT] = [code for code in SCRIPTS if "motley-batch" in code]


@pytest.fixture
def run(batch_gimp, batch_home, photograph, painting, tmp_path):
    """Runs a script with the manual's line, beside the pictures that the manual speaks of."""
    (tmp_path / "frames").mkdir()
    for name in ("photo.jpg", "frames/a.jpg", "frames/c.jpg"):
        Image.open(photograph).save(tmp_path / name)
    Image.open(painting).save(tmp_path / "painting.jpg")

    def run(script):
        (tmp_path / "paint.scm").write_text(script)
        how = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "timeout": PATIENCE}
        return subprocess.run(["sh", "-c", LINE], cwd=tmp_path, env=batch_home[1], **how)

    return run


def test_each_example_says_which_gimp_it_is_for():
    assert all(re.fullmatch("( gimp[23])+", tags) for _, tags, _ in BLOCKS)


@pytest.mark.parametrize("script", [code for code in SCRIPTS if "painted.xcf" in code], ids=SCRIPTS.index)
def test_the_examples_that_paint_a_layer(gimp, run, tmp_path, script):
    done = run(script)
    assert done.returncode == 0, done.stdout
    image, _ = gimp.open(tmp_path / "painted.xcf")
    assert gimp.names(image) == [*(f"Motley seed {seed}" for seed in (1, 2, 3, 4)), gimp.names(image)[-1]]

    first, second = map(gimp.pixels, gimp.layers(image)[:2])
    assert difference(first, second) > 2
    if "lock-mask" in script:
        assert_same(first[:, :100], second[:, :100], 0)


@pytest.mark.long
@pytest.mark.parametrize("script", [code for code in SCRIPTS if "updated.xcf" in code], ids=SCRIPTS.index)
def test_the_example_that_updates(gimp, run, tmp_path, script):
    done = run(script)
    assert done.returncode == 0, done.stdout
    layers = gimp.layers(gimp.open(tmp_path / "updated.xcf")[0])
    assert [gimp.item_get_visible(layer) for layer in layers] == [1, 0, 1]


@pytest.mark.long
def test_the_example_that_paints_a_film(gimp, run, photograph, tmp_path):
    [script] = [code for code in SCRIPTS if "film.xcf" in code]
    clip = write_gif(photograph, tmp_path / "clip.gif", tmp_path / "whole")
    done = run(script)
    assert done.returncode == 0, done.stdout
    assert gimp.names(gimp.open(tmp_path / "film.xcf")[0]) == gimp.names(gimp.open(clip)[0])


def test_a_batch_reports_a_bad_file_to_the_shell_and_then_resumes(run, tmp_path):
    (tmp_path / "frames" / "b.jpg").write_text("not a picture")
    done = run(FOLDER_SCRIPT)
    assert done.returncode != 0
    assert re.search("b.jpg.* is damaged", done.stdout) and "Painted 2, kept 0, failed 1." in done.stdout
    assert sorted(path.name for path in (tmp_path / "painted").iterdir()) == ["a.png", "c.png"]

    (tmp_path / "photo.jpg").replace(tmp_path / "frames" / "b.jpg")
    done = run(FOLDER_SCRIPT)
    assert done.returncode == 0 and "Painted 1, kept 2, failed 0." in done.stdout, done.stdout


@pytest.mark.parametrize(
    "script",
    [
        FOLDER_SCRIPT.replace("painting.jpg", "gone.jpg"),
        *(
            pytest.param(text, marks=pytest.mark.long)
            for text in ("(no-such-procedure)", FOLDER_SCRIPT.replace(")", ""))
        ),
    ],
    ids=["missing style", "unknown name", "unclosed"],
)
def test_the_line_fails_and_ends_when_the_script_does(run, script):
    assert run(script).returncode != 0
