"""What meson installs, in a staging folder."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest


def output(*command, **keywords):
    return subprocess.run(command, capture_output=True, text=True, check=True, **keywords).stdout


@pytest.fixture(scope="module")
def installed(build, tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    output("meson", "install", "-C", build, "--no-rebuild", "--destdir", stage)
    return lambda name: next(path for path in stage.rglob(name) if not path.is_dir())


@pytest.fixture(scope="module")
def options(installed):
    found = set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", output(installed("motley"), "--help"), re.MULTILINE))
    assert {"--output", "--recipe", "--stroke-size"} < found
    return found


def test_the_man_page_has_every_option(installed, options):
    done = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", installed("motley.1")], capture_output=True)
    assert done.stderr == b""
    assert set(re.findall(r"--[\w-]+", done.stdout.decode())) >= options - {"--help"}


def test_bash_completes_options_and_choices(installed, options):
    def complete(*words):
        script = 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _motley motley "${@: -1}" "${@: -2:1}"'
        return output("bash", "-c", script + '; echo "${COMPREPLY[@]}"', installed("motley.bash"), *words).split()

    assert set(complete("motley", "--")) == options
    assert complete("motley", "--method", "a") == complete("motley", "--method", "=", "a") == ["avatar"]
    assert complete("motley", "pho") == []


@pytest.mark.long
def test_fish_and_zsh_complete_choices(installed, tmp_path):
    script = f"source {shlex.quote(str(installed('motley.fish')))}; complete -C 'motley --method a'"
    assert output("fish", "--no-config", "-c", script).split()[0] == "avatar"
    typing = """
        zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "fpath+=(${(q)1}); autoload compinit; compinit -u -D; motley() { print got:\\$2 }"
        zpty -w shell $'motley --method av\\t'
        zpty -r shell said '*got:a*\n'; print -r -- $said
    """
    assert "got:avatar" in output("zsh", "-fc", typing, "-", installed("_motley").parent, cwd=tmp_path, timeout=60)


def test_the_vision_weights_are_small_and_have_their_licence_beside_them(installed):
    weights = installed("motley-vision.safetensors")
    assert weights.parent == installed("motley.safetensors").parent
    assert not weights.is_symlink() and weights.stat().st_size <= 25_000_000
    licence = weights.with_name("motley-vision-licence.txt").read_text()
    assert "Meta Platforms" in licence and "Apache License" in licence


def test_the_library_example_builds_with_pkg_config_and_paints(installed, root, tmp_path):
    staged, library = f"prefix={installed('motley.h').parents[2]}", installed("libmotley.so")
    (tmp_path / "motley.pc").write_text(re.sub("^prefix=.*", staged, installed("motley.pc").read_text()))
    flags = output("pkg-config", "--cflags", "--libs", tmp_path / "motley.pc").split()
    output("cc", "-Wall", "-Werror", root / "docs/examples/repaint.c", "-o", tmp_path / "repaint", *flags)
    for weights in ("motley.safetensors", "motley-vision.safetensors"):
        shutil.copy(installed(weights), tmp_path)
    said = output(tmp_path / "repaint", env=os.environ | {"LD_LIBRARY_PATH": library.parent})
    assert re.fullmatch(r"Painted \d+ x \d+ pixels\n", said)


def test_the_library_exports_what_its_headers_declare(installed):
    exported = set(output("nm", "-Dj", "--defined-only", installed("libmotley.so")).split())
    headers = installed("motley.h").read_text() + installed("motley-recipe.h").read_text()
    assert exported == set(re.findall(r"^\w[\w *]*\b(motley_\w+) \(", headers, re.MULTILINE))


def test_the_appstream_data_is_valid(installed):
    said = subprocess.run(["appstreamcli", "validate", "--no-net", installed("*.metainfo.xml")], capture_output=True)
    assert re.search(rb"Validation (was successful|failed)", said.stdout)
    assert set(re.findall(rb"^[EW]: \S+ (\S+)", said.stdout, re.MULTILINE)) <= {b"url-homepage-missing"}


@pytest.mark.long
def test_the_flatpak_options_install_only_into_the_extension(root, tmp_path):
    manifest = json.loads((root / "packaging/org.gimp.GIMP.Plugin.Motley.json").read_text())
    prefix = manifest["build-options"]["prefix"]
    output("meson", "setup", tmp_path, root, "--prefix", prefix, *manifest["modules"][-1]["config-opts"])
    places = json.loads(output("meson", "introspect", "--installed", tmp_path)).values()
    assert all(place.startswith(prefix + "/") for place in places)
    assert {f"{prefix}/scripts/motley-batch.scm", f"{prefix}/share/metainfo/{manifest['id']}.metainfo.xml"} < {*places}
    assert any(place.startswith(f"{prefix}/plug-ins/motley-gimp") for place in places)
