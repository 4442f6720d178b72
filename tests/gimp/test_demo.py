"""data/demo.scm, run as its own header says."""

import subprocess

from pixels import REPOSITORY, assert_same, command_line, read_png
from remote import PATIENCE, SCRIPT_FU, VERSION

GAP = 8


def run_demo(environment, content, style, folder):
    script = (REPOSITORY / "data" / "demo.scm").read_text()
    paths = {"MOTLEY_DEMO_CONTENT": content, "MOTLEY_DEMO_STYLE": style, "MOTLEY_DEMO_OUT": folder}
    command = [
        "gimp-console",
        "-d",
        "-f",
        *SCRIPT_FU,
        "-b",
        script,
        *(["-b", "(gimp-quit 0)"] if VERSION == 2 else ["--quit"]),
    ]
    return subprocess.run(command, env=environment | paths, capture_output=True, text=True, timeout=PATIENCE).stderr


def test_demo_saves_four_variations(gimp, batch_home, photograph, painting, tmp_path):
    folder = tmp_path / 'a "folder" (new)'
    folder.mkdir()
    log = run_demo(batch_home[1], photograph, painting, folder)
    assert "executed successfully" in log, log

    image, _ = gimp.open(folder / "motley-demo.xcf")
    assert gimp.names(image) == [*(f"Motley seed {seed}" for seed in (1, 2, 3, 4)), "Background"]
    sheet = read_png(folder / "motley-demo.png")
    assert_same(sheet[GAP : GAP + 168, GAP : GAP + 200], command_line(photograph, painting))
    assert_same(sheet[-GAP - 168 : -GAP, -GAP - 200 : -GAP], command_line(photograph, painting, seed=4))


def test_demo_quits_and_says_why_when_the_style_is_missing(batch_home, photograph, tmp_path):
    assert "gone.png" in run_demo(batch_home[1], photograph, tmp_path / "gone.png", tmp_path)
    assert not list(tmp_path.iterdir())
