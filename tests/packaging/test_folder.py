"""The folder to drop into GIMP, and what motley --doctor says of it."""

import os
import shutil
import subprocess

import pytest

MOTLEY = os.environ["MOTLEY_CLI"]


@pytest.fixture(scope="module")
def folder(build, root, tmp_path_factory):
    made = tmp_path_factory.mktemp("dist")
    subprocess.run([root / "packaging/make-folder", build, made], check=True)
    unpacked = tmp_path_factory.mktemp("unpacked")
    shutil.unpack_archive(min(made.glob("*.tar.gz")), unpacked)
    return next(unpacked.iterdir())


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    return tmp_path_factory.mktemp("a home (mine)") / "profile"


@pytest.fixture
def plug_ins(profile, monkeypatch):
    for name in ("GIMP2_DIRECTORY", "GIMP3_DIRECTORY"):
        monkeypatch.setenv(name, str(profile))
    monkeypatch.setenv("HOME", str(profile.parent))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    shutil.rmtree(profile / "plug-ins", ignore_errors=True)
    (profile / "plug-ins").mkdir(parents=True)
    return profile / "plug-ins"


def doctor(**environment):
    done = subprocess.run([MOTLEY, "--doctor"], capture_output=True, text=True, env=os.environ | environment)
    return done.returncode, done.stdout


@pytest.mark.long
def test_the_folder_works_where_it_is_dropped(folder, plug_ins, root, tmp_path):
    shutil.copytree(folder, plug_ins / folder.name)
    assert len(list((folder / "styles").glob("*.jpg"))) >= 8
    assert "Apache License" in (folder / "motley-vision-licence.txt").read_text()
    languages = [line for line in (root / "po/LINGUAS").read_text().splitlines() if not line.startswith("#")]
    assert {path.parts[-3] for path in folder.glob("locale/*/*/motley.mo")} == set(" ".join(languages).split())

    status, said = doctor()
    assert status == 0, said
    assert f"The plug-in is {plug_ins / folder.name / folder.name}." in said
    assert "GIMP loads it" in said

    paths = {"CONTENT": root / "data/examples/chelsea.jpg", "STYLE": "cafe-terrace", "OUT": tmp_path}
    batch = ["--batch-interpreter=plug-in-script-fu-eval", "-b", (root / "data/demo.scm").read_text()]
    environment = os.environ | {f"MOTLEY_DEMO_{name}": path for name, path in paths.items()}
    ending = "--quit" if folder.name.endswith("3") else "--batch=(gimp-quit 0)"
    subprocess.run(["gimp-console", "-d", "-f", *batch, ending], env=environment, timeout=300)
    assert (tmp_path / "motley-demo.png").stat().st_size > 100_000


def test_the_doctor_says_when_there_is_no_gimp(tmp_path):
    status, said = doctor(PATH=str(tmp_path), XDG_DATA_DIRS=str(tmp_path))
    assert (status, "paints" in said, "No GIMP" in said) == (1, True, True)


def stand_in(program, profile, system, path, loaded):
    """Answers as a GIMP 3.2 does."""
    program.parent.mkdir(parents=True, exist_ok=True)
    answer = f"<profile>{profile}</profile><system>{system}</system><path>{path}</path><loaded>{loaded}</loaded>"
    program.write_text(f"#!/bin/sh\necho 'GNU Image Manipulation Program version 3.2.6 {answer}'\n")
    program.chmod(0o755)


@pytest.mark.parametrize("name", ["gimp-console-3.2", "gimp-3.2"])
def test_the_doctor_finds_gimp_3_2_by_its_own_name(tmp_path, name):
    stand_in(tmp_path / name, tmp_path, "/opt/gimp/lib64/gimp/3.0", "${gimp_installation_dir}/more", "yes")
    status, said = doctor(PATH=str(tmp_path), XDG_DATA_DIRS=str(tmp_path))
    assert (status, "GIMP 3.2.6 is" in said, "plug-ins in /opt/gimp/more." in said) == (0, True, True), said


@pytest.mark.parametrize(
    ("dropped", "loaded", "status", "verdict"),
    [
        (True, "yes", 1, "built outside the Flatpak"),
        (False, "no", 1, "needs Motley's Flatpak extension"),
        (False, "yes", 0, "GIMP loads it"),
    ],
)
def test_the_doctor_knows_a_flatpak(tmp_path, dropped, loaded, status, verdict):
    path = "${gimp_dir}/plug-ins:${gimp_plug_in_dir}/plug-ins:${gimp_installation_dir}/extensions/plug-ins"
    stand_in(tmp_path / "exports/bin/org.gimp.GIMP", tmp_path, "/app/lib/gimp/3.0", path, loaded)
    (tmp_path / "exports/share").mkdir()
    if dropped:
        (tmp_path / "plug-ins/motley-gimp3").mkdir(parents=True)
        (tmp_path / "plug-ins/motley-gimp3/motley-gimp3").touch(0o755)
    code, said = doctor(PATH=str(tmp_path), XDG_DATA_DIRS=str(tmp_path / "exports/share"))
    assert (code, verdict in said, "in /app/extensions/plug-ins." in said) == (status, True, True), said


def too_deep(home):
    home.rename(home.with_name("moved"))
    home.with_name("download").mkdir()
    home.with_name("moved").rename(home.with_name("download") / home.name)


def for_the_other_gimp(home):
    other = home.name.translate(str.maketrans("23", "32"))
    (home / home.name).write_text("#!/bin/sh\nexit 1\n")
    (home / home.name).rename(home / other)
    home.rename(home.with_name(other))


def without_a_library(home):
    program = home / home.name
    program.write_bytes(program.read_bytes().replace(b"libopenblas.so", b"libnowhere1.so"))


@pytest.mark.long
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (shutil.rmtree, "The plug-in is in none of them"),
        (too_deep, "GIMP does not look there"),
        (for_the_other_gimp, "Install the one for this GIMP"),
        (lambda home: (home / home.name).chmod(0o644), "chmod +x"),
        (without_a_library, "libnowhere1.so"),
        (lambda home: (home / "motley.safetensors").unlink(), "Its weights are missing"),
        (lambda home: (home / "motley-vision.safetensors").unlink(), "Put motley-vision.safetensors beside it"),
    ],
)
def test_the_doctor_says_why_it_would_not_load(folder, plug_ins, spoil, cause):
    spoil(shutil.copytree(folder, plug_ins / folder.name))
    status, said = doctor()
    assert (status, cause in said) == (1, True), said
