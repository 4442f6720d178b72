"""Guides, exclusions and protection. tests/unit/guides.c follows the strokes back to the style."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from command import PAINTING, PHOTO, QUICK, ROOT, files_here, from_afar, motley, paint, pixels, recipe_in, same, succeed

GUIDED = ["--guide", "guide.png", "--style-guide", "parts.png"]
TOP, BOTTOM, LEFT, RIGHT = (0, 0, 1, 0.5), (0, 0.5, 1, 1), (0, 0, 0.5, 1), (0.5, 0, 1, 1)


def draw(path, *areas, size=(240, 160), paper=(0, 0, 0, 0)):
    """Each area is a colour and a box, in shares of the sides."""
    picture = Image.new("RGBA", size, paper)
    for colour, box in areas:
        picture.paste(colour, [round(share * side) for share, side in zip(box, size * 2, strict=True)])
    picture.save(path, compress_level=1)
    return picture


def two_paints(path, side):
    """On the left, warm paint with upright strokes. On the right, cool paint with level ones."""
    random = np.random.default_rng(1)

    def half(colour):
        strokes = (Image.fromarray(random.normal(size=(n // 12, n)).astype("f4")) for n in (128, side // 2))
        grain = sum(np.array(each.resize((side, side), Image.BICUBIC)) for each in strokes)
        return np.clip(colour + 22 * grain[..., None], 0, 255).astype("u1")

    warm, cool = half(np.array([190, 110, 60])), half(np.array([60, 120, 190])).transpose(1, 0, 2)
    Image.fromarray(np.hstack([warm[:, : side // 2], cool[:, : side // 2]])).save(path, compress_level=1)


def shares_of_warm_paint(area, block):
    """By the colour of each pixel, and by the direction of the finest grain in each block."""
    grey = area[: len(area) // block * block + 1, : area.shape[1] // block * block + 1, 1].astype("f4")
    rows, columns = (len(grey) - 1) // block, (grey.shape[1] - 1) // block
    down, across = (
        np.abs(np.diff(grey, axis=axis))[: rows * block, : columns * block].reshape(rows, block, -1, block).mean((1, 3))
        for axis in (0, 1)
    )
    return np.array([(area[..., 0] > area[..., 2]).mean(), (across > down).mean()])


@pytest.fixture(autouse=True)
def guides():
    draw("guide.png", ("red", TOP), ("blue", BOTTOM))
    draw("parts.png", ("red", LEFT), ("blue", RIGHT))


@pytest.mark.parametrize(
    ("content", "size"),
    [
        (PHOTO, (600, 400)),
        (None, (600, 400)),
        pytest.param(PHOTO, (6000, 4000), marks=pytest.mark.long),
        pytest.param(None, (6000, 4000), marks=pytest.mark.long),
    ],
    ids=["photo", "doodle", "photo-print", "doodle-print"],
)
def test_each_area_has_its_own_paint(content, size):
    (Image.open(content).resize(size) if content else Image.new("RGB", size, "white")).save("content.jpg", quality=95)
    two_paints("paints.png", 512 if size[0] < 1000 else 3072)
    succeed("content.jpg", "paints.png", "-o", "out.tiff", *GUIDED)
    top, bottom = (shares_of_warm_paint(half, size[1] // 25) for half in np.vsplit(pixels("out.tiff"), 2))
    print(f"{size}: by colour and by grain, {top.round(3)} above and {(1 - bottom).round(3)} below")
    assert min(*top, *(1 - bottom)) > 0.95


def test_the_land_is_lit_by_the_sky_of_another_style():
    draw("guide.png", ("red", (0, 0, 1, 0.25)))
    draw("none.png")
    draw("all.png", ("red", (0, 0, 1, 0.3)))
    examples = ROOT / "data/examples"
    sky = np.array(Image.open(examples / "langlois-bridge.jpg").convert("L"))[..., None] / 255
    lands = []
    for colour in ((20, 40, 130), (255, 235, 205)):
        Image.fromarray((sky * colour).astype("u1")).save("sky.png")
        guided = ["--guide", "guide.png", "--style-guide", "none.png", "--style-guide", "all.png"]
        lands.append(
            paint(examples / "mountains.jpg", examples / "harvest.jpg", "sky.png", *guided)[-150:].mean((0, 1))
        )
    night, day = lands
    assert night[:3].sum() < 0.8 * day[:3].sum()
    assert night[2] / night[0] > 1.15 * day[2] / day[0]


def test_a_doodle_is_not_painted_with_a_stray_sliver_of_its_partner():
    Image.new("RGB", (400, 300), "white").save("blank.png")
    draw("guide.png", ("blue", (0, 0, 1, 1)), ("red", (0.3, 0.2, 0.7, 1)))
    draw("parts.png", ("blue", (0, 0, 1, 0.1)), ("red", (0, 0.15, 1, 0.62)))  # yellow fields, and a little sky
    succeed("blank.png", "harvest", "-o", "out.png", *GUIDED)
    fields = pixels("out.png")[80:, 140:260]
    assert (fields[..., 0] > fields[..., 2] + 20).mean() > 0.8


def test_a_guide_may_be_soft_a_jpeg_or_of_another_size():
    wanted = paint("photo.png", "style.png", *GUIDED)
    draw("swapped.png", ("blue", TOP), ("red", BOTTOM))
    far = abs(from_afar(paint("photo.png", "style.png", *GUIDED, "--guide", "swapped.png") - wanted)).mean()
    Image.open("guide.png").filter(ImageFilter.GaussianBlur(6)).save("soft.png")
    Image.open("guide.png").convert("RGB").resize((1000, 1010)).save("large.jpg", quality=40)
    draw("by-eye.png", ("#e8201a", TOP), ("#1020e0", BOTTOM), size=(30, 20))
    for name in ("soft.png", "large.jpg", "by-eye.png"):
        result = paint("photo.png", "style.png", *GUIDED, "--guide", name)
        assert abs(from_afar(result - wanted)).mean() < far / 5, name


def test_white_and_black_paper_are_clear_on_the_content():
    draw("parts.png", ("red", LEFT))
    draw("guide.png", ("red", TOP))
    wanted = paint("photo.png", "style.png", *GUIDED)
    for paper in ("white", "black"):
        draw("guide.png", ("red", TOP), paper=paper)
        assert same(paint("photo.png", "style.png", *GUIDED), wanted)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--guide", "green.png", "--style-guide", "parts.png"], "these colours of the guide: #00ff00."),
        (["--guide", "guide.png"], "#ff0000"),
        (["harvest", *GUIDED], "2 times, not 1"),
        (["--guide", "photo.png"], "“photo.png” is no guide"),
        (["--guide", "gone.png"], "gone.png"),
        (["--style-guide", "black.png"], "nothing is left to paint with"),
        (["--guide", "guide.png", "--style-guide", "speck.png"], "#0000ff marks too little"),
        ([*GUIDED, "--method", "wct"], "Only the method Brush"),
        (["--protect", "guide.png", "--method", "avatar"], "Only the method Brush"),
        ([*GUIDED, "-o", "parts.png", "--overwrite", 1], "one of the inputs"),
    ],
)
def test_what_cannot_be_followed_is_named_and_nothing_is_written(options, cause):
    draw("green.png", ("red", TOP), ("lime", BOTTOM))
    draw("black.png", paper="black")
    draw("speck.png", ("red", LEFT), ("blue", (0.7, 0.5, 0.74, 0.54)))
    before = files_here()
    done = motley("-o", "out.png", "photo.png", "style.png", *options, *QUICK)
    assert (done.returncode in (1, 2), cause in done.stderr) == (True, True), done.stderr
    assert files_here() == before


def test_spare_colours_are_only_a_notice():
    draw("guide.png", ("red", TOP))
    done = motley("photo.png", "style.png", "-o", "out.png", *GUIDED, *QUICK)
    assert (done.returncode, "guide nothing: #0000ff." in done.stderr) == (0, True), done.stderr
    done = motley("--recipe", "out.png", "--style-guide", "", "-o", "again.png")
    assert (done.returncode, "of the guide: #ff0000." in done.stderr) == (0, True), done.stderr
    assert same(pixels("again.png"), paint())


@pytest.mark.parametrize("method", ["brush", "wct"])
def test_what_is_excluded_changes_nothing(method):
    draw("parts.png", ("black", (0.2, 0.2, 0.8, 0.6)), paper="white")
    options = ["--style-guide", "parts.png", "--method", method]
    wanted = paint("photo.png", "style.png", *options)
    blotted = Image.open("style.png")
    blotted.paste("lime", (45, 55, 155, 145))
    blotted.save("style.png")
    assert same(paint("photo.png", "style.png", *options), wanted)


def test_the_recipe_holds_all_the_guides():
    draw("face.png", ("white", (0.3, 0.3, 0.6, 0.7)))
    draw("parts.png", ("red", LEFT), ("blue", RIGHT), ("black", (0, 0.8, 1, 1)))
    options = ["harvest", *GUIDED, "--style-guide", "", "--protect", "face.png"]
    wanted = paint("photo.png", "style.png", *options, "--threads", 2)
    for name in ("guide.png", "parts.png", "face.png"):
        Path(name).unlink()
    succeed("--recipe", "out.png", "-o", "again.png", "--threads", 1)
    assert same(pixels("again.png"), wanted)
    assert recipe_in("again.png") == recipe_in("out.png")

    succeed("--recipe", "out.png", "-o", "bare.png", "--guide=", "--protect=", "--style-guide=", "--style-guide=")
    assert same(pixels("bare.png"), paint("photo.png", "style.png", "harvest"))


def test_a_lock_survives_a_new_guide():
    first = paint("photo.png", "style.png", *GUIDED)
    draw("left.png", ("white", (0, 0, 0.4, 1)))
    draw("swapped.png", ("blue", LEFT), ("red", RIGHT))
    for new in ("--guide", "--style-guide"):
        succeed("--recipe", "out.png", "--lock-mask", "left.png", new, "swapped.png", "-o", "second.png")
        second = pixels("second.png")
        assert same(second[:, :96], first[:, :96])
        assert abs(second - first)[:, 170:].mean() > 10
        succeed("--recipe", "second.png", "-o", "again.png")
        assert same(pixels("again.png"), second)


def details(picture, radius):
    grey = picture.convert("L")
    return np.array(grey, "f4") - np.array(grey.filter(ImageFilter.GaussianBlur(radius)))


def likeness(content, result, box, radius):
    """The correlation of their small shapes."""
    return np.corrcoef(*(details(picture.crop(box), radius).ravel() for picture in (content, result)))[0, 1]


@pytest.mark.parametrize("scale", [1, pytest.param(4, marks=pytest.mark.long)])
def test_protected_lettering_stays_legible(scale):
    poster = Image.open(ROOT / "data/examples/mountains.jpg").resize((900 * scale, 1200 * scale))
    line = Image.new("L", (250, 13))
    ImageDraw.Draw(line).text((0, 0), "Saturday 14 June, from ten until late", 255)
    box = [side * scale for side in (200, 620, 700, 646)]
    poster.paste("white", box, line.resize((500 * scale, 26 * scale), Image.BICUBIC))
    poster.save("poster.jpg", quality=97)
    draw("words.png", ("white", (0.2, 0.5, 0.8, 0.55)))
    succeed("poster.jpg", PAINTING, "-o", "out.tiff", "--protect", "words.png", "--detail", 0)
    assert likeness(poster, Image.open("out.tiff"), box, 4 * scale) > 0.9


def test_a_protected_face_keeps_its_likeness_and_is_still_painted():
    portrait, face = ROOT / "data/examples/hopper.jpg", (0.3, 0.15, 0.72, 0.58)
    photo = Image.open(portrait)
    box = [round(share * side) for share, side in zip(face, photo.size * 2, strict=True)]
    draw("face.png", ("white", face))
    succeed(portrait, "church-at-auvers", "-o", "plain.png")
    succeed(portrait, "church-at-auvers", "-o", "out.png", "--protect", "face.png")
    plain, result = Image.open("plain.png"), Image.open("out.png")
    assert 1 - likeness(photo, result, box, 4) < (1 - likeness(photo, plain, box, 4)) / 2

    def colours(picture):
        return np.array(picture.crop(box).filter(ImageFilter.GaussianBlur(3)), float)

    from_plain = np.linalg.norm(colours(result) - colours(plain), axis=2)
    assert from_plain.mean() < np.linalg.norm(colours(result) - colours(photo), axis=2).mean() / 3
    assert from_plain.max() < 80, "a blotch"
