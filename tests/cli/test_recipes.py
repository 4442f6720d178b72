"""Recipes, presets and locks."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import PAINTING, QUICK, ROOT, files_here, motley, paint, pixels, recipe_in, same, succeed, vips

UNUSUAL = ["--seed", 9, "--strength", 0.7, "--keep-colors", 0.25, "--style-turns", 1]


def replay(*arguments, recipe="out.png"):
    succeed("--recipe", recipe, *arguments, "-o", "again.png")
    return pixels("again.png")


def write_preset(path, **members):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps({"format": 3, **members}))
    return path


def mask(path, box):
    picture = Image.new("L", (240, 160))
    picture.paste(255, box)
    picture.save(path)
    return np.array(picture) > 0


def test_a_result_replays_by_itself_from_any_folder(monkeypatch):
    wanted = paint("photo.png", "style.png", "cafe-terrace", "--style-weights", "3,1", *UNUSUAL)
    assert [style["kind"] for style in recipe_in("out.png")["styles"]] == ["file", "bundled"]
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert same(replay(recipe="../out.png"), wanted)
    assert Path("again.png").read_bytes() == Path("../out.png").read_bytes()


@pytest.mark.parametrize("extension", ["jpg", "tif", "webp"])
def test_each_seed_of_a_run_has_its_own_recipe(extension):
    succeed("photo.png", "style.png", "-o", f"{{seed}}.{extension}", "--count", 3, *QUICK)
    assert same(replay(recipe=f"2.{extension}"), paint("photo.png", "style.png", "--seed", 2))


def test_a_recipe_survives_a_metadata_editor():
    wanted = paint("photo.png", "style.png", *UNUSUAL)
    subprocess.run(["exiftool", "-q", "-api", "Compact=Shorthand", "-XMP:Title=Mine", "out.png"], check=True)
    assert same(replay(), wanted)


def test_what_is_given_wins_over_the_recipe():
    paint("photo.png", "style.png", "--seed", 9)
    for given in (["--seed", 2], ["--method", "wct"]):
        assert same(replay(*given), paint("photo.png", "style.png", "--seed", 9, *given, out="direct.png"))
    assert same(replay("style.png"), paint("style.png", "style.png", "--seed", 9, out="direct.png"))


def test_it_says_what_has_changed():
    def notice(*arguments):
        done = motley("--recipe", "out.png", *arguments, "-o", "again.png")
        assert done.returncode == 0
        return done.stderr

    paint()
    Image.open("style.png").save("moved.tif")
    assert notice("photo.png", "moved.tif") == ""
    assert "“cafe-terrace.jpg” is not the recipe's, “style.png”" in notice("photo.png", PAINTING)
    weights = (ROOT / "weights/motley.safetensors").read_bytes()
    Path("other.safetensors").write_bytes(weights.replace(b'"crc32"', b'"notes"', 1))
    assert "The model is not the one" in notice("--model", "other.safetensors")
    for name, words in (("style.png", "The style “style.png” has"), ("photo.png", "The content “photo.png” has")):
        Image.open(name).rotate(180).save(name)
        assert words in notice()
    Path("style.png").unlink()
    done = motley("--recipe", "out.png", "-o", "again.png")
    assert (done.returncode, "style.png” is gone" in done.stderr) == (1, True)


def test_the_same_file_is_unchanged_whoever_decoded_it():
    paint()
    recipe = recipe_in("out.png")
    recipe["styles"][0]["digest"] = "other-pixels " + recipe["styles"][0]["digest"].split()[1]
    assert same(replay(recipe=write_preset("theirs.json", **recipe)), pixels("out.png"))


def test_a_model_that_is_gone_gives_way_to_the_same_one_here():
    shutil.copy(ROOT / "weights/motley.safetensors", "mine")
    wanted = paint("photo.png", "style.png", "--model", "mine")
    Path("mine").unlink()
    assert same(replay(), wanted)


def test_a_preset_may_be_typed_or_named():
    wanted = paint("photo.png", "style.png", "--strength", 0.5)
    Path("typed.json").write_text("\ufeff{“format”: 3,\r\n “settings”: {“strength”:\u00a00.5, 'stroke-size': 4 }}\r\n ")
    write_preset("config/motley/presets/My look.json", settings={"strength": 0.5, "stroke-size": 4})
    for name in ("Ink 50%25", "Wash 20%"):  # as the dialog saves it, and as somebody copies it in
        shutil.copy("typed.json", f"config/motley/presets/{name}.json")
    for recipe in ("typed.json", "My look", "Ink 50%", "Wash 20%"):
        assert same(replay("photo.png", "style.png", recipe=recipe), wanted)


def test_a_crop_is_replayed():
    Image.open("style.png").crop((20, 30, 140, 190)).save("part.png")
    style = {"kind": "file", "path": "../style.png", "crop": [20, 30, 120, 160]}
    preset = write_preset("presets/a.json", styles=[style])
    wanted = paint("photo.png", "part.png")
    assert same(replay("photo.png", *QUICK, recipe=preset), wanted)
    Path("again.png").rename("out.png")
    Path("style.png").rename("moved.png")
    assert same(replay("photo.png", "moved.png"), wanted)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"settings": {"heat-map": "heat.png"}}, "cannot set heat-map"),
        ({"settings": {"count": 1000}}, "cannot set count"),
        ({"styles": [{"kind": "file", "path": "/dev/zero"}]}, "is gone"),
        ({"styles": [{"kind": "layer", "name": "Sky %s", "tattoo": 3}]}, "“Sky %s” is a layer in GIMP"),
        ({"format": 7}, "newer Motley"),
        ({}, "names no style"),
    ],
)
def test_a_recipe_that_cannot_be_followed_writes_nothing(members, cause):
    write_preset("theirs.json", **members)
    before = files_here()
    done = motley("--recipe", "theirs.json", "photo.png", "-o", "out-{seed}.png")
    assert (done.returncode != 0, cause in done.stderr) == (True, True), done.stderr
    assert files_here() == before


def test_the_recipe_is_an_input_too():
    paint()
    assert "one of the inputs" in motley("--recipe", "out.png", "-o", "out.png", "--seed", 2).stderr


def test_the_locale_changes_nothing(monkeypatch, tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    wanted = paint("photo.png", "style.png", *UNUSUAL)
    with monkeypatch.context() as german:
        german.setenv("LOCPATH", str(tmp_path))
        german.setenv("LC_ALL", "de_DE")
        assert subprocess.check_output(["locale", "decimal_point"]) == b",\n"
        paint("photo.png", "style.png", *UNUSUAL, out="german.png")
        assert same(replay(), wanted)
    assert recipe_in("german.png") == recipe_in("out.png")


def test_a_mask_holds_the_locked_seed():
    held = mask("left.png", (0, 0, 100, 160))
    locked = paint("photo.png", "style.png", "--seed", 5)
    result = paint("photo.png", "style.png", "--seed", 6, "--lock-mask", "left.png", "--lock-seed", 5)
    assert same(result[held], locked[held])
    assert abs(result - locked)[:, 170:].mean() > 10
    Path("left.png").unlink()
    assert same(replay(), result)


def test_locks_pile_up_through_recipes():
    mask("left.png", (0, 0, 100, 160))
    top = mask("top.png", (0, 0, 240, 60))
    first = paint("photo.png", "style.png", "--seed", 6, "--lock-mask", "left.png", "--lock-seed", 5)
    second = replay("--lock-mask", "top.png", "--seed", 7)
    assert same(second[top], first[top])
    assert abs(second - first)[120:].mean() > 5
    assert [lock["settings"]["seed"] for lock in recipe_in("again.png")["locks"]] == [5, 6]
    Path("again.png").rename("out.png")
    assert same(replay(), second)


def test_a_locked_part_stays_when_the_style_changes():
    held = mask("left.png", (0, 0, 100, 160))
    first = paint("photo.png", "style.png", "cafe-terrace", "--style-weights", "3,1")
    done = motley("--recipe", "out.png", "--lock-mask", "left.png", "photo.png", "harvest", "-o", "second.png")
    assert done.returncode == 0, done.stderr
    second = pixels("second.png")
    assert same(second[held], first[held])
    assert abs(second - first)[:, 170:].mean() > 10
    assert same(replay(recipe="second.png"), second)
    assert motley("--recipe", "second.png", "photo.png", "night-cafe", "harvest", "-o", "third.png").returncode == 0
    assert same(pixels("third.png")[held], first[held])


@pytest.mark.long
def test_a_weighted_mix_is_the_same_wherever_the_stack_lies():
    vips("colourspace", "photo.png", "floats.tiff", "scrgb")
    mix = ["floats.tiff", "style.png", "cafe-terrace", "--style-weights", "3,1"]
    first, *others = (paint(*mix, out="out.tiff") for _ in range(20))
    assert all(same(first, other) for other in others)


def test_a_locked_mix_takes_another_number_of_styles():
    held = mask("left.png", (0, 0, 100, 160))
    first = paint("photo.png", "style.png", "cafe-terrace", "--style-weights", "3,1", "--lock-mask", "left.png")
    command = ["--recipe", "out.png", "photo.png", "harvest", "-o", "again.png"]
    assert motley(*command).returncode == 0
    assert same(pixels("again.png")[held], first[held])
    Path("style.png").unlink()
    assert "The locked part is painted again" in motley(*command).stderr
    assert same(pixels("again.png"), paint("photo.png", "harvest", "--lock-mask", "left.png"))


def test_new_weights_count_in_the_search_even_beside_an_old_recipe():
    write_preset("old.json", format=1, settings={"style-weights": "3,1"})
    for given, weighs in (([], 0), (["--style-weights", "1,3"], 1)):
        replay("photo.png", "style.png", "harvest", *QUICK, *given, recipe="old.json")
        assert recipe_in("again.png")["settings"]["weigh-search"] == weighs


def test_other_styles_beside_an_old_recipe_keep_their_horizons_and_still_go_by_colour():
    write_preset("old.json", format=1, styles=[{"kind": "file", "path": "style.png"}])
    for style, keeps in (("style.png", 0), ("harvest", 1)):
        replay("photo.png", style, *QUICK, recipe="old.json")
        assert recipe_in("again.png")["settings"]["keep-horizons"] == keeps
        assert recipe_in("again.png")["settings"]["match-subjects"] == 0


def test_a_recipe_too_long_for_jpeg_metadata_is_kept_all_the_same():
    Image.fromarray(np.random.default_rng(1).random((900, 900)) < 0.5).save("noise.png")
    options = ["--seed", 2, "--lock-mask", "noise.png"]
    assert paint("photo.png", "style.png", *options, out="out.jpg").shape == (160, 240, 3)
    assert len(recipe_in("out.jpg")["locks"][0]["mask"]) > 65536
    assert same(replay(recipe="out.jpg"), paint("photo.png", "style.png", *options))


def test_only_a_lock_whose_styles_are_gone_takes_those_that_are_given():
    held = mask("left.png", (0, 0, 100, 160))
    first = paint()
    Image.open("style.png").rotate(180).save("second.png")
    assert (
        motley("--recipe", "out.png", "--lock-mask", "left.png", "photo.png", "second.png", "-o", "l.png").returncode
        == 0
    )
    for gone, style, is_told in (("second.png", "harvest", False), ("style.png", "moved.png", True)):
        Path(gone).rename("moved.png")
        done = motley("--recipe", "l.png", "photo.png", style, "-o", "again.png")
        assert (done.returncode, "The locked part is painted again" in done.stderr) == (0, is_told), done.stderr
        assert same(pixels("again.png")[held], first[held])


def test_a_sheet_leaves_a_swept_lock_out_of_its_recipe():
    mask("left.png", (0, 0, 100, 160))
    paint("photo.png", "style.png", "--lock-mask", "left.png", "--sweep", "lock-seed=2,3")
    lock = ["--lock-mask", "left.png", "--lock-seed", 3]
    assert same(replay(*lock), paint("photo.png", "style.png", *lock, out="direct.png"))
