"""The manual's lines for several machines, with GNU parallel and rsync. Each machine is a home folder on this one."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

pytestmark = pytest.mark.long
MOTLEY = os.environ["MOTLEY_CLI"]

# As with the real ssh, the command gets the machine's home and a bare search path. No connection is made.
SSH = """#!/bin/bash
while [[ $1 == -* ]]; do shift; done
cd "$MACHINES/$1" || exit 255
shift
[[ $1 != -- ]] || shift
exec env -i HOME="$PWD" PATH=/usr/bin:/bin SHELL=/bin/bash bash -c "$*"
"""


def write_program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


class Job:
    def __init__(self, root, folder):
        self.lines = re.search(r"```sh\n([^`]*parallel[^`]*)```", (root / "docs/command-line.md").read_text())[1]
        self.photograph = Image.open(root / "data/examples/chelsea.jpg").resize((64, 48))
        self.machines, self.folder, self.log = folder, folder / "my job", folder / "log"
        self.frames, self.painted = self.folder / "frames", self.folder / "painted"
        self.frames.mkdir(parents=True)
        Image.open(root / "data/examples/harvest.jpg").resize((96, 96)).save(self.folder / "painting.jpg")
        write_program(folder / "bin/ssh", SSH)
        (folder / "bin/motley").symlink_to(MOTLEY)
        for machine in ("easel", "studio"):  # where ./bootstrap install puts it
            logging = f'#!/bin/sh\nprintf "%s\\n" "$1" >>"{self.log}"\nexec "{MOTLEY}" "$@"\n'
            write_program(folder / machine / ".local/bin/motley", logging)

    def add(self, name, turn=0):
        self.photograph.rotate(turn).save(self.frames / name)

    def shell(self, lines):
        environment = {"PATH": f"{self.machines}/bin:/usr/bin:/bin", "HOME": self.machines, "MACHINES": self.machines}
        return subprocess.run(["bash", "-c", lines], cwd=self.folder, env=environment, timeout=120).returncode

    def run(self):
        """Returns the exit status, and the frames that the machines were given."""
        self.log.write_text("")
        return self.shell(self.lines), sorted(Path(line).name for line in self.log.read_text().splitlines())

    def results(self):
        return {path.name: (path.stat().st_mtime_ns, path.read_bytes()) for path in self.painted.iterdir()}


@pytest.fixture
def job(root, tmp_path):
    return Job(root, tmp_path)


def test_resuming_goes_by_name_and_a_finished_job_succeeds_again(job):
    job.add("b.jpg")
    job.add("it's $9.jpg", 90)
    assert job.run() == (0, ["b.jpg", "it's $9.jpg"])
    first = job.results()
    job.add("a.jpg", 180)
    assert job.run() == (0, ["a.jpg"])
    second = job.results()
    assert second.keys() == {"a.png", "b.png", "it's $9.png"} and first.items() < second.items()
    assert job.run() == (0, [])
    assert job.results() == second
    assert not list(job.machines.glob("*/.parallel/tmp/*/*.jpg"))


def test_a_failure_gives_a_status_and_is_tried_again(job):
    job.add("a.jpg")
    (job.frames / "b.jpg").write_text("no picture")
    status, given = job.run()
    assert status != 0 and given == ["a.jpg", "b.jpg"] and job.results().keys() == {"a.png"}
    job.add("b.jpg", 90)
    assert job.run() == (0, ["b.jpg"])


def test_a_strangers_file_stays_and_fails_the_job(job):
    job.add("a.jpg")
    job.painted.mkdir()
    job.photograph.save(job.painted / "a.png")
    before = job.results()
    job.add("b.jpg")
    status, given = job.run()
    assert status != 0 and given == ["b.jpg"] and before.items() < job.results().items()


def test_a_result_is_painted_again_here_from_its_recipe(job):
    job.add("a.jpg")
    assert job.run() == (0, ["a.jpg"])
    for machine in ("easel", "studio"):
        shutil.rmtree(job.machines / machine)
    assert job.shell("motley --recipe painted/a.png frames/a.jpg -o again.png") == 0
    assert Image.open(job.folder / "again.png").tobytes() == Image.open(job.painted / "a.png").tobytes()
