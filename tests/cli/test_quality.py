"""The quality gate: what Brush must get right at its defaults, on free pictures and with no scoring network."""

import os
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from command import FAULTS, ROOT, pixels, succeed

EXAMPLES = ROOT / "data/examples"
LUMA = np.array([0.299, 0.587, 0.114])
ASTRONAUT_FACE = np.s_[88:160, 188:262]
HOPPER_CHEEKS = np.s_[225:290, 195:330]
MOUNTAIN_SKY, MOUNTAIN_LAND = np.s_[5:45, 130:330], np.s_[300:440, 250:580]


def painted(content, style, *options, seeds=1, **keywords):
    """One picture for each seed from the first."""
    succeed(content, style, "-o", "out-{seed}.tiff", "--count", seeds, *options, **keywords)
    return [pixels(f"out-{seed}.tiff")[..., :3].astype(float) for seed in range(1, seeds + 1)]


def blurred(picture, radius):
    grey = Image.fromarray(picture.astype(np.uint8)).convert("L")
    return np.asarray(grey.filter(ImageFilter.GaussianBlur(radius)), float)


def likeness(a, b, area, fine=1, broad=6):
    """The correlation of the lightness between two blurs."""
    bands = [(blurred(picture, fine) - blurred(picture, broad))[area].ravel() for picture in (a, b)]
    return np.corrcoef(bands)[0, 1]


def grain(picture):
    return np.abs(np.diff(picture @ LUMA, axis=1)).mean()


def apart(pictures):
    return np.mean([np.abs(a - b).mean() for a, b in combinations(pictures, 2)]) / 255


@pytest.mark.parametrize("style", ["harvest", "cafe-terrace", "pere-tanguy"])
def test_a_small_face_keeps_its_likeness(style):
    [result] = painted(EXAMPLES / "astronaut.jpg", style)
    assert likeness(result, pixels(EXAMPLES / "astronaut.jpg"), ASTRONAUT_FACE) > 0.72


@pytest.mark.parametrize(("style", "depth"), [("church-at-auvers", 1), ("langlois-bridge", 0.4), ("pere-tanguy", 0.4)])
def test_skin_keeps_its_depth_looks_healthy_and_is_painted(style, depth):
    sitter = pixels(EXAMPLES / "hopper.jpg").astype(float)
    sitter[110:370, 160:365] *= depth
    Image.fromarray(sitter.astype(np.uint8)).save("sitter.png", compress_level=1)
    for result in painted("sitter.png", style, seeds=2):
        red, green, blue = skin = result[HOPPER_CHEEKS].mean((0, 1))
        assert red > green + 8 and green > blue
        assert 0.7 < skin @ LUMA / (sitter[HOPPER_CHEEKS].mean((0, 1)) @ LUMA) < 1.5
        assert likeness(result, sitter, HOPPER_CHEEKS, 0, 1) < 0.7


def test_a_sky_is_painted_with_sky_and_the_land_with_land():
    """The Harvest's sky is blue-green, and its land is not."""
    for result in painted(EXAMPLES / "mountains.jpg", "harvest", seeds=4):
        is_sky = (result[..., 1] > result[..., 0] + 15) & (result[..., 2] > result[..., 0] - 15)
        assert is_sky[MOUNTAIN_SKY].mean() > 0.9
        assert is_sky[MOUNTAIN_LAND].mean() < 0.1
        assert 0.6 < grain(result) / grain(pixels(EXAMPLES / "harvest.jpg")) < 1.4


def test_seeds_differ_at_a_glance_and_more_at_the_top_of_diversity():
    pair = EXAMPLES / "hopper.jpg", "cafe-terrace"
    usual, most = (apart(painted(*pair, "--diversity", value, seeds=4)) for value in (13, 20))
    assert 0.1 < usual < most
    assert most > 0.95 * apart(painted(*pair, "--match-subjects", 0, seeds=4))


@pytest.mark.parametrize("style", ["harvest", "pere-tanguy"])
def test_a_plain_ground_has_grain_but_no_stamp(style):
    sky = np.linspace([70, 120, 200], [110, 160, 230], 300)[:, None].repeat(450, 1)
    Image.fromarray(sky.astype(np.uint8)).save("sky.png")
    [result] = painted("sky.png", style)
    fine = np.diff(result @ LUMA, axis=1)
    assert max(np.corrcoef(fine[:, shift:].ravel(), fine[:, :-shift].ravel())[0, 1] for shift in range(4, 49)) < 0.25
    assert grain(result) > 1


@pytest.mark.parametrize("style", ["harvest", "cafe-terrace"])
def test_a_white_ground_has_no_halo(style):
    [result] = painted(FAULTS / "on-white.png", style)
    radius = np.hypot(*(np.indices((400, 400)) - 199.5))
    assert np.abs(result[(radius > 85) & (radius < 115)].mean(0) - result[radius > 190].mean(0)).max() < 14


def test_a_noisy_night_stays_dark_and_calm():
    noise = np.random.default_rng(0).normal(0, 7, (400, 400, 3))
    Image.fromarray((np.array([14, 16, 30]) + noise).clip(0, 255).astype(np.uint8)).save("night.png")
    for result in painted("night.png", "cafe-terrace", seeds=2):
        assert (result @ LUMA).mean() < 0.8 * (pixels(EXAMPLES / "cafe-terrace.jpg") @ LUMA).mean()
        assert blurred(result, 6).max() < (result @ LUMA).mean() + 35


@pytest.mark.parametrize("colour", ["black", "white", "grey", "red"])
def test_a_shape_of_one_flat_colour_is_painted(colour):
    shape = Image.new("RGBA", (120, 80))
    ImageDraw.Draw(shape).ellipse((5, 5, 115, 75), colour)
    shape.save("shape.png")
    Image.open(EXAMPLES / "harvest.jpg").convert("L").save("grey.png", compress_level=1)
    for style in ("harvest", "grey.png"):
        [result] = painted("shape.png", style, "--stroke-size", 3)
        assert grain(result[25:55, 25:95]) > 0.5


def test_a_sprite_keeps_its_outline():
    sprite = pixels(FAULTS / "sprite.png")
    line = (sprite[..., 3] > 0) & (sprite[..., :3].sum(2) == 0)
    body = (sprite[..., 3] > 0) & ~line
    [result] = painted(FAULTS / "sprite.png", "harvest")
    assert result[body].mean() - result[line].mean() > 0.45 * sprite[..., :3][body].mean()


def test_a_logo_has_one_ground_inside_its_shapes_and_out_and_no_halo():
    logo = Image.new("RGB", (640, 320), "white")
    draw = ImageDraw.Draw(logo)
    draw.ellipse((30, 70, 210, 250), outline=(200, 30, 40), width=30)
    draw.text((240, 105), "Motley", (200, 30, 40), ImageFont.truetype("DejaVuSans-Bold.ttf", 96))
    logo.save("logo.png")
    near, nearest = (np.asarray(logo.filter(ImageFilter.MinFilter(side)))[..., 1] < 250 for side in (13, 5))
    beside_letters = near & ~nearest & (np.arange(640) > 230)
    for result in painted("logo.png", "harvest", seeds=2):
        assert np.abs(result[130:190, 90:150].mean((0, 1)) - result[[30, 290], 90:150].mean((0, 1))).max() < 14
        assert np.abs(result[beside_letters].mean(0) - result[[60, 260], 240:].mean((0, 1))).max() < 14


def test_a_signature_is_not_copied():
    style = Image.open(EXAMPLES / "harvest.jpg")
    ImageDraw.Draw(style).text((430, 440), "A. Painter", (200, 0, 0), ImageFont.truetype("DejaVuSerif-Bold.ttf", 28))
    style.save("signed.png", compress_level=1)
    results = np.array(painted(EXAMPLES / "coffee.jpg", "signed.png", seeds=4))
    assert ((results[..., 0] > 150) & (results[..., 1:].max(3) < 35)).sum() < 60


@pytest.mark.parametrize("place", [(4, 420), (480, 420)])
def test_nothing_comes_from_a_lower_corner_where_a_painter_signs(place):
    style = Image.open(EXAMPLES / "harvest.jpg").resize((600, 450))
    left, top = place
    ImageDraw.Draw(style).line([(left + 5 * i, top + 4 + 17 * i % 22) for i in range(22)], (20, 20, 120), 4)
    style.save("signed.png", compress_level=1)
    results = np.array(painted(EXAMPLES / "rocket.jpg", "signed.png", seeds=2))
    assert (results[..., 2] > results[..., :2].max(3) + 50).sum() < 60


def test_a_figure_stands_clear_of_a_backdrop_that_has_its_tone():
    """The sitter's dark coat, and the dark wall above her shoulder."""
    for result in painted(EXAMPLES / "hopper.jpg", "langlois-bridge", seeds=3):
        assert np.abs(result[470:520, 400:480].mean((0, 1)) - result[320:370, 430:500].mean((0, 1))).max() > 40


def test_a_larger_result_holds_the_strokes_of_the_preview():
    Image.open(EXAMPLES / "chelsea.jpg").resize((632, 424)).save("small.png", compress_level=1)
    Image.open("small.png").resize((948, 636), Image.LANCZOS).save("large.png", compress_level=1)
    [small], [large] = painted("small.png", "cafe-terrace"), painted("large.png", "cafe-terrace")
    reduced = np.asarray(Image.fromarray(large.astype(np.uint8)).resize((632, 424), Image.LANCZOS))
    assert likeness(reduced, small, np.s_[:], 0, 0.7) > 0.4


def test_small_lettering_on_a_poster_stays_legible():
    poster = Image.open(EXAMPLES / "mountains.jpg").resize((900, 1200), box=(128, 0, 464, 448))
    words, font = "Friday 12 June, 8 pm. Tickets at the door", ImageFont.truetype("DejaVuSans.ttf", 26)
    ImageDraw.Draw(poster).text((170, 1080), words, "white", font)
    poster.save("poster.png", compress_level=1)
    for result in painted("poster.png", "cafe-terrace", seeds=2):
        assert likeness(result, np.array(poster), np.s_[1080:1112, 170:700], 0, 4) > 0.75


@pytest.mark.parametrize("method", ["brush", "avatar"])
def test_keep_tones_keeps_the_lights_and_darks_but_not_the_hues(method):
    content = pixels("photo.png")
    free, kept = (painted("photo.png", "harvest", "--method", method, "--keep-tones", t)[0] for t in (0, 1))
    gaps = [np.abs(blurred(picture, 3) - blurred(content, 3)).mean() for picture in (free, kept)]
    assert gaps[1] < 5 and gaps[0] > 20
    assert np.mean(kept[..., 0] - kept[..., 1]) < 0.6 * np.mean(content[..., 0] - content[..., 1])


@pytest.mark.long
def test_a_panorama_keeps_its_shapes():
    strip = Image.open(EXAMPLES / "mountains.jpg").resize((400, 300))
    panorama = np.tile(np.array(strip), (1, 50, 1))
    Image.fromarray(panorama).save("panorama.png", compress_level=1)
    now, by_colour = (painted("panorama.png", "harvest", "--match-subjects", value)[0] for value in (0.75, 0))
    assert likeness(now, panorama, np.s_[:], 2, 8) > likeness(by_colour, panorama, np.s_[:], 2, 8) + 0.1


@pytest.mark.long
@pytest.mark.parametrize(("content", "style"), [("hopper", "pere-tanguy"), ("mountains", "cafe-terrace")])
def test_other_arithmetic_paints_the_same_composition(content, style):
    def small(picture):
        return np.asarray(Image.fromarray(picture.astype(np.uint8)).resize((32, 32), Image.BOX), float)

    first, *others = map(small, painted(EXAMPLES / f"{content}.jpg", style, seeds=4))
    [plain] = painted(EXAMPLES / f"{content}.jpg", style, env=os.environ | {"MOTLEY_KERNELS": "plain"})
    assert np.abs(small(plain) - first).mean() < 0.3 * np.abs(np.array(others) - first).mean()
