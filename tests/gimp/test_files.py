"""Style files and options as people save and type them."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from pixels import QUICK, assert_same, command_line, difference, look
from remote import VERSION, Gimp, make_profile, options

ORIENTATION = 0x112
TURNS = {
    2: Image.FLIP_LEFT_RIGHT,
    3: Image.ROTATE_180,
    4: Image.FLIP_TOP_BOTTOM,
    5: Image.TRANSPOSE,
    6: Image.ROTATE_270,
    7: Image.TRANSVERSE,
    8: Image.ROTATE_90,
}
SAME_LOOK = 8  # of 255


def painted(gimp, photograph, style, **settings):
    [layer] = gimp.motley(gimp.open(photograph)[1], style, options=options(**QUICK | settings))
    return gimp.pixels(layer)


@pytest.mark.parametrize(
    ("name", "orientation", "turn"), [("a.JPG", 6, Image.ROTATE_270), ("a.png", 7, Image.TRANSVERSE)]
)
def test_exif_rotation(gimp, photograph, painting, tmp_path, name, orientation, turn):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    Image.open(painting).save(tmp_path / name, exif=exif)
    Image.open(painting).save(tmp_path / f"unmarked-{name}")
    stored = gimp.pixels(gimp.open(tmp_path / f"unmarked-{name}")[1])  # as GIMP decodes it
    Image.fromarray(stored.round().astype("u1")).transpose(turn).save(tmp_path / "up.png")
    assert_same(painted(gimp, photograph, tmp_path / name), command_line(photograph, tmp_path / "up.png", **QUICK))


def keep_orientation(home):
    """Stores the answer “Keep Original, and don't ask me again”."""
    with (home / "profile/gimprc").open("a") as gimprc:
        gimprc.write("(metadata-rotation-policy keep)\n" if VERSION == 3 else "")
    kinds = ("jpeg", "png", "tiff", "webp")
    (home / "profile/parasiterc").write_text(
        "".join(f'(parasite "gimp-metadata-exif-rotate(image/{kind})" 1 3 "no\\0")\n' for kind in kinds)
    )


@pytest.mark.parametrize("keeps", [False, True])
@pytest.mark.parametrize(
    "names",
    [
        pytest.param(["6.jpg", "3.tif"], id="some"),
        pytest.param(
            [f"{tag}.{kind}" for tag in range(1, 9) for kind in ("jpg", "tif")] + ["5.png", "8.webp"],
            id="all",
            marks=pytest.mark.long,
        ),
    ],
)
def test_files_are_upright_whatever_the_preference(photograph, tmp_path, keeps, names):
    (tmp_path / "in").mkdir()
    stored = Image.open(photograph).resize((48, 32))
    for name in names:
        exif = Image.Exif()
        exif[ORIENTATION] = int(name[0])
        quality = {} if name.endswith("tif") else {"quality": 100, "subsampling": 0}
        stored.save(tmp_path / "in" / f"{name.replace('.', '')}{name[1:]}", exif=exif, **quality)
    environment = make_profile(tmp_path)
    if keeps:
        keep_orientation(tmp_path)
    with Gimp.start(tmp_path, environment, "--no-interface") as gimp:
        tally = gimp.call("motley-batch-paint", tmp_path / "in", tmp_path / "out", "harvest", "strength=0", "png", 0)
    assert tally == [len(names), 0, 0, ""]
    for name in names:
        result = Image.open(tmp_path / "out" / f"{name.replace('.', '')}.png")
        upright = stored.transpose(TURNS[int(name[0])]) if name[0] != "1" else stored
        assert result.size == upright.size and result.getexif().get(ORIENTATION, 1) == 1, name
        assert difference(np.asarray(result.convert("RGB"), float), np.asarray(upright, float)) < 6, name


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("deep.PNG", ["-define", "png:format=png48"]),
        ("deep.TIFF", ["-depth", "16"]),
        ("exact.webp", ["-define", "webp:lossless=true"]),
    ],
)
def test_lossless_formats_give_the_same_picture(gimp, photograph, painting, tmp_path, name, flags):
    subprocess.run(["convert", painting, "-strip", *flags, tmp_path / name], check=True)
    assert_same(painted(gimp, photograph, tmp_path / name), command_line(photograph, painting, **QUICK))


def test_a_tiffs_thumbnail_is_not_a_layer(gimp, photograph, painting, tmp_path):
    picture = Image.open(painting)
    picture.save(tmp_path / "scan.tif", save_all=True, append_images=[picture.resize((204, 256)), picture.reduce(2)])
    assert_same(painted(gimp, photograph, tmp_path / "scan.tif"), command_line(photograph, painting, **QUICK))


@pytest.mark.long
def test_cmyk_jpeg_and_heif_give_the_same_look(gimp, photograph, painting, tmp_path):
    subprocess.run(["vips", "icc_transform", painting, f"{tmp_path}/inks.jpg[Q=95]", "cmyk"], check=True)
    assert Image.open(tmp_path / "inks.jpg").mode == "CMYK"
    subprocess.run(["vips", "copy", painting, f"{tmp_path}/phone.HEIC[Q=90]"], check=True)
    for name in ("inks.jpg", "phone.HEIC"):
        expected = command_line(photograph, tmp_path / name, diversity=0)
        assert (
            difference(look(painted(gimp, photograph, tmp_path / name, diversity=0, stroke_size=1)), look(expected))
            < SAME_LOOK
        )


def test_a_layered_style_file_is_its_composite(gimp, photograph, painting, tmp_path):
    flat = Image.open(painting)
    flat.paste(Image.open(photograph), (60, 120))
    flat.save(tmp_path / "flat.png")

    image, _ = gimp.open(painting)
    gimp.layer_set_offsets(gimp.add_file(image, photograph), 60, 120)
    gimp.item_set_visible(gimp.add_file(image, photograph), 0)
    gimp.save(image, tmp_path / "layers.xcf")
    expected = command_line(photograph, tmp_path / "flat.png", **QUICK)
    assert_same(painted(gimp, photograph, tmp_path / "layers.xcf"), expected)


def test_a_file_name_is_only_text(gimp, photograph, painting, tmp_path):
    style = shutil.copy(painting, tmp_path / """100%s %41 #1 <b>"it's" $HOME (星月夜).PNG""")
    _, content = gimp.open(photograph)
    [named] = gimp.motley(content, style, options=options(**QUICK))
    [optioned] = gimp.motley(content, "", options=options(style=style, **QUICK))
    [replayed] = gimp.motley(content, "", options=options(recipe=named))
    for layer in (named, optioned, replayed):
        assert_same(gimp.pixels(layer), command_line(photograph, painting, **QUICK))


def test_options_and_presets_as_people_type_them(gimp, photograph, painting, tmp_path):
    style = shutil.copy(painting, tmp_path / "my style.png")
    preset = {
        "format": 3,
        "settings": {"strength": 0.5, "stroke-size": 3},
        "styles": [{"kind": "file", "path": style.name}],
    }
    (tmp_path / "my preset.json").write_text("\ufeff " + json.dumps(preset, indent=1) + "\n\n", newline="\r\n")
    _, content = gimp.open(photograph)
    for text in (
        f"\ufeff  strength = 0.5\r\n\tstroke-size=3\u00a0style=“{style}” \r\n",
        f"recipe = ‘{tmp_path}/my preset.json’\r\n",  # noqa: RUF001
    ):
        [layer] = gimp.motley(content, "", options=text)
        assert_same(gimp.pixels(layer), command_line(photograph, painting, strength=0.5, stroke_size=3))


@pytest.mark.long
def test_a_recipe_crosses_between_locales(gimp, batch_home, photograph, painting, tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True)
    german = batch_home[1] | {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "en"}
    assert subprocess.check_output([shutil.which("printf"), "%.1f", "1"], env=os.environ | german) == b"1,0"
    expected = command_line(photograph, painting, diversity=0.75, strength=0.5, **QUICK)

    with Gimp.start(tmp_path, german, "--no-interface") as abroad:
        image, content = abroad.open(photograph)
        [layer] = abroad.motley(content, painting, diversity=0.75, options=options(strength=0.5, **QUICK))
        [layer] = abroad.motley(content, "", options=options(recipe=layer))
        assert_same(abroad.pixels(layer), expected)
        abroad.save(image, tmp_path / "german.xcf")

    layer, _, content = gimp.layers(gimp.open(tmp_path / "german.xcf")[0])
    assert_same(gimp.pixels(gimp.motley(content, "", options=options(recipe=layer))[0]), expected)
