"""A result names no folder, and still finds its pictures."""

import json
import os
import shutil
import stat
from pathlib import Path

import pytest
from PIL import Image

from command import QUICK, ROOT, motley, paint, pixels, recipe_in, same, succeed


def forget_places():
    shutil.rmtree(Path(os.environ["XDG_STATE_HOME"], "motley"), ignore_errors=True)


def replay(recipe):
    succeed("--recipe", recipe, "-o", "again.png")
    return pixels("again.png")


@pytest.mark.parametrize("sheet", [[], ["--sweep", "strength=0.5"]], ids=["picture", "sheet"])
@pytest.mark.parametrize("extension", ["png", "jpg", "tif"])
def test_no_folder_is_named(extension, sheet, tmp_path):
    Path("secret/artist").mkdir(parents=True)
    for name in ("photo.png", "style.png", "artist/a.png"):
        shutil.copy("photo.png", f"secret/{name}")
    shutil.copy(ROOT / "weights/motley.safetensors", "secret/model")
    paint("secret/photo.png", "secret/style.png", "--model", "secret/model", "--lock-mask", "secret/photo.png")
    done = motley("--recipe", "out.png", "secret/photo.png", "secret/artist", "harvest", "-o", f"2.{extension}", *sheet)
    assert done.returncode == 0, done.stderr
    assert recipe_in(f"2.{extension}")["locks"][0]["styles"][0]["name"] == "style.png"
    for words in (b"secret", tmp_path.name.encode(), b"path"):
        assert words not in Path(f"2.{extension}").read_bytes()


def test_a_recipe_of_format_1_passes_no_folder_on(tmp_path):
    identities = [{"kind": "file", "path": str(tmp_path / name)} for name in ("photo.png", "style.png")]
    recipe = {"format": 1, "settings": {"stroke-size": 4}, "content": identities[0], "styles": identities[1:]}
    Path("old.json").write_text(json.dumps(recipe))
    as_then = ["--keep-horizons", 0, "--match-subjects", 0, "--print-grain", "none"]
    assert same(replay("old.json"), paint("photo.png", "style.png", *as_then))
    assert recipe_in("again.png") == recipe_in("out.png")
    assert tmp_path.name.encode() not in Path("again.png").read_bytes()


def test_the_index_is_private_and_finds_pictures_that_are_elsewhere():
    for folder in ("a", "b/artist", "c", "d/e"):
        Path(folder).mkdir(parents=True)
    Path("photo.png").rename("a/photo.png")
    Path("style.png").rename("b/artist/style.png")
    weights = (ROOT / "weights/motley.safetensors").read_bytes()
    Path("c/model").write_bytes(weights.replace(b'"crc32"', b'"notes"', 1))
    wanted = paint("a/photo.png", "b/artist", "--model", "c/model", out="d/e/out.png")
    assert same(replay("d/e/out.png"), wanted)
    index = list(Path(os.environ["XDG_STATE_HOME"]).rglob("*"))
    assert index and all(stat.S_IMODE(path.stat().st_mode) & 0o077 == 0 for path in index)
    forget_places()
    assert "“photo.png” is gone" in motley("--recipe", "d/e/out.png", "-o", "again.png").stderr


@pytest.mark.parametrize("result", ["out.png", "painted/out.png"])
@pytest.mark.parametrize("name", ["photo.png", os.fsdecode(b"caf\xe9.png")])
def test_a_folder_may_be_moved_to_another_machine(result, name):
    Path("work/painted").mkdir(parents=True)
    Path("photo.png").rename(f"work/{name}")
    Path("style.png").rename("work/style.png")
    wanted = paint(f"work/{name}", "work/style.png", out=f"work/{result}")
    Path("work").rename("moved")
    forget_places()
    assert same(replay(f"moved/{result}"), wanted)


def test_a_result_of_format_1_may_be_moved_too():
    wanted, recipe = paint("photo.png", "style.png", "--match-subjects", 0), recipe_in("out.png")
    recipe["format"] = 1
    for newer in ("weigh-search", "keep-horizons", "match-subjects", "keep-tones"):
        del recipe["settings"][newer]
    for identity in (recipe["content"], *recipe["styles"]):
        identity["path"] = f"/gone/{identity['name']}"
    Path("old.json").write_text(json.dumps(recipe))
    forget_places()
    assert same(replay("old.json"), wanted)


def test_a_namesake_is_not_taken_for_the_content():
    Path("in").mkdir()
    Path("photo.png").rename("in/1.png")
    succeed("in", "style.png", "-o", "out/", *QUICK)
    Image.open("style.png").save("1.png")
    assert same(replay("out/1.png"), pixels("out/1.png"))
    shutil.rmtree("in")
    assert "1.png” is gone" in motley("--recipe", "out/1.png", "-o", "again.png").stderr


def test_a_home_that_cannot_be_written_stops_nothing(monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", "/dev/null/state")
    assert same(paint(), replay("out.png"))


def test_two_dots_after_a_link_lead_to_the_file_that_was_painted(monkeypatch, tmp_path):
    Path("disk/work").mkdir(parents=True)
    Path("work").symlink_to("disk/work")
    Image.open("photo.png").rotate(180).save("disk/photo.png")
    monkeypatch.chdir("work")
    monkeypatch.setenv("PWD", str(tmp_path / "work"))
    assert same(paint("../photo.png", "harvest"), replay("out.png"))
