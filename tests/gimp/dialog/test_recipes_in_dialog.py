"""Nothing is lost: recipes, Repeat, presets and the last settings."""

import shutil

import pytest

from desktop import LOCK, OK, REPEAT, REROLL, RESHOW, Canvas, locale_variables
from pixels import REPOSITORY, assert_same, command_line
from remote import wait_for

PRESET = "<b>50% \"a/b\" 'ü'"


def test_a_result_in_an_xcf_opens_against_its_content(gimp, open_canvas, photograph, painting, tmp_path):
    style = shutil.copy(painting, tmp_path / "mine.png")
    image, content = gimp.open(photograph)
    gimp.motley(content, style, seed=7, options="strength=0.625 keep-colors=0.3")
    gimp.file_save(1, image, content, tmp_path / "work.xcf", tmp_path / "work.xcf")
    gimp.image_delete(image)
    settings = {"strength": 0.625, "keep_colors": 0.3}

    canvas = open_canvas(tmp_path / "work.xcf")
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(7, "“Background” painted with “mine.png")
    assert dialog.number("Keep colours") == "0.30"
    assert not dialog.widgets("info bar")
    dialog.wait_until_shown(command_line(photograph, painting, seed=7, **settings))
    dialog.click(dialog.find("spin button", "Strength"), across=0.2)  # leaving it must not round the setting
    dialog.close("Tab", REROLL, OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(photograph, painting, seed=8, **settings))

    canvas.press(REPEAT)
    assert_same(gimp.pixels(canvas.wait_for_layers(4)[0]), command_line(photograph, painting, seed=9, **settings))

    shutil.copy(photograph, style)
    dialog = canvas.open_dialog(RESHOW)
    assert "mine.png" in dialog.wait_for_text("has changed")
    dialog.wait_for_preview(9, "mine.png")
    dialog.close("Escape")

    style.unlink()
    dialog = canvas.open_dialog()
    assert "mine.png" in dialog.wait_for_text("is gone")
    dialog.wait_for_preview(9, "The Road to Tarascon")
    assert dialog.number("Keep colours") == "0.30"
    dialog.close("Escape")


@pytest.mark.long
def test_a_locked_mix_opens_after_its_styles_are_gone(gimp, canvas, style, dialog, photograph, painting, tmp_path):
    files = shutil.copy(painting, tmp_path / "kept.png"), shutil.copy(photograph, tmp_path / "lost.png")
    dialog.choose_file(files[1])
    dialog.wait_for_preview(1, "lost.png")
    dialog.choose_file(files[0], mixed=True)
    dialog.wait_for_preview(1, "lost.png + kept.png")
    dialog.set("slider", "kept.png", 75)
    dialog.press(LOCK, "alt+5", REROLL)  # all of seed 1 is locked
    dialog.wait_for_preview(2)
    dialog.close(OK)

    files[1].unlink()
    dialog = canvas.open_dialog()
    assert "lost.png" in dialog.wait_for_text("is gone")
    dialog.wait_for_preview(2, "“kept.png")
    dialog.close(OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(photograph, painting))

    files[0].unlink()
    gimp.image_set_active_layer(canvas.image, canvas.layers()[1])
    gimp.image_delete(style[0])
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(2, "The Road to Tarascon")
    dialog.close("Escape")


@pytest.mark.long
def test_a_result_says_when_its_model_is_gone(gimp, canvas, painting, tmp_path):
    model = tmp_path / "other.safetensors"
    weights = bytearray((REPOSITORY / "weights" / "motley.safetensors").read_bytes())
    weights[-2] ^= 1
    model.write_bytes(weights.replace(b'"crc32"', b'"other"', 1))
    gimp.motley(canvas.content, painting, options=f"model={model}")
    model.unlink()
    dialog = canvas.open_dialog()
    dialog.wait_for_text("model")
    dialog.wait_for_preview(1, "cafe-terrace.png")
    dialog.close("Escape")


@pytest.mark.long
def test_presets_and_last_settings_outlive_a_restart_and_a_decimal_comma(
    gimp, start_gimp, canvas, photograph, painting
):
    comma = locale_variables(gimp.home, "de_DE") | {"LANGUAGE": "en", "HOME": str(gimp.home)}
    with start_gimp(**comma) as earlier:
        earlier.image_clean_all(earlier.open(painting)[0])
        dialog = Canvas(earlier, photograph).open_dialog()
        dialog.wait_for_preview(1)
        dialog.set("slider", "Strength", 0.45)
        wait_for(lambda: dialog.number("Strength") == "0,45", "a decimal comma")
        dialog.press("alt+s")
        dialog.find("text", "Name").queryEditableText().setTextContents(f" {PRESET} ")
        dialog.press("Return")
        dialog.set("slider", "Keep colours", 0.25)
        dialog.close(OK)

    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, "cafe-terrace.png")
    assert (dialog.number("Strength"), dialog.number("Keep colours")) == ("0.45", "0.25")
    dialog.choose_style("The Harvest")
    dialog.wait_for_preview(1, "The Harvest")
    dialog.press("alt+s")
    dialog.activate(PRESET)
    dialog.wait_for_preview(1, "cafe-terrace.png")
    dialog.press("alt+s")
    dialog.activate(f"Remove “{PRESET}”")
    dialog.wait_for_text("No presets yet")
    dialog.close("Escape", OK)
    assert_same(gimp.pixels(canvas.layers()[0]), command_line(photograph, painting, strength=0.45))


def test_a_damaged_preset_is_named_and_damaged_last_settings_are_passed_over(gimp, canvas, style):
    presets = gimp.home / ".config" / "motley" / "presets"
    presets.mkdir(parents=True)
    for path in (presets / "100% broken.json", presets.parent / "last.json"):
        path.write_text('{"format": 1, "sett')
    dialog = canvas.open_dialog()
    dialog.wait_for_preview(1, "cafe-terrace.png")
    dialog.press("alt+s")
    dialog.activate("100% broken")
    dialog.wait_for_text("100% broken.json")
    assert dialog.widgets("info bar")
    dialog.wait_for_strip("Seed 1")
    dialog.press("alt+BackSpace")
    wait_for(lambda: not dialog.widgets("info bar"), "the message to go")
    dialog.close("Escape")
