"""true-scale: textures that grow over a blank canvas, and strokes at their own size."""

import numpy as np
import pytest
from PIL import Image

from command import ROOT, motley, pixels, same, succeed

GRAVEL = ROOT / "data/examples/gravel.jpg"


def grow(size, sample=GRAVEL, *options):
    Image.new("RGB", size, "white").save("blank.png")
    succeed("blank.png", sample, "--true-scale", 1, "-o", "out.png", *options)
    return pixels("out.png")[..., :3].astype(float)


def correlations(picture, piece):
    """Of a grey piece with each place of a grey picture that wraps."""

    def sums(values, kernel):
        return np.fft.irfft2(np.fft.rfft2(values) * np.fft.rfft2(kernel, values.shape).conj(), values.shape)

    ones = np.ones_like(piece)
    spread = np.sqrt(sums(picture**2, ones) - sums(picture, ones) ** 2 / piece.size + 1)
    return sums(picture, piece - piece.mean()) / spread / np.linalg.norm(piece - piece.mean())


def share_copied(texture, sample):
    """Of squares of 16 pixels: those that the sample has at the same size."""
    corners = np.random.default_rng(0).integers(0, min(texture.shape[:2]) - 16, (40, 2))
    return np.mean([correlations(sample, texture[y : y + 16, x : x + 16, 0]).max() > 0.97 for y, x in corners])


@pytest.mark.parametrize(("size", "side"), [((701, 533), 256), pytest.param((3000, 2001), 600, marks=pytest.mark.long)])
def test_a_texture_is_whole_pieces_of_its_sample_at_their_own_size(size, side):
    Image.open(GRAVEL).resize((side, side)).save("sample.png")
    assert share_copied(grow(size, "sample.png"), pixels("sample.png").astype(float)) > 0.6


def test_a_texture_has_no_lattice_and_a_seamless_one_no_joint():
    texture = grow((640, 600), GRAVEL, "--seamless", 1)[..., 0]
    likeness = np.fft.fftshift(correlations(texture, texture))
    likeness[285:315, 305:335] = 0
    assert likeness.max() < 0.25
    for axis in (0, 1):
        steps = np.abs(texture - np.roll(texture, 1, axis)).mean(1 - axis)
        assert steps[0] < 1.4 * np.median(steps)


def test_a_seed_gives_one_texture_and_diversity_0_ignores_it():
    one = grow((300, 300), GRAVEL, "--threads", 1)
    assert same(one, grow((300, 300), GRAVEL, "--threads", 3))
    assert np.abs(one - grow((300, 300), GRAVEL, "--seed", 2)).mean() > 10
    assert same(*(grow((300, 300), GRAVEL, "--seed", seed, "--diversity", 0) for seed in (1, 2)))


def test_the_transparent_part_of_a_sample_is_not_used():
    sample = np.array(Image.open(GRAVEL).convert("RGBA"))
    sample[:60, :60] = (255, 0, 0, 0)
    Image.fromarray(sample).save("sample.png")
    texture = grow((500, 400), "sample.png")
    assert np.ptp(texture, axis=2).max() < 3
    assert share_copied(texture, pixels(GRAVEL).astype(float)) > 0.6


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (40, 7)])
def test_any_canvas_is_covered(size):
    for seamless in (0, 1):
        texture = grow(size, GRAVEL, "--seamless", seamless)
        assert texture.shape[:2] == size[::-1] and texture.mean() < 230


def test_a_sample_that_is_too_small_is_refused():
    Image.open(GRAVEL).resize((3, 50)).save("sample.png")
    Image.new("RGB", (90, 90)).save("blank.png")
    done = motley("blank.png", "sample.png", "--true-scale", 1, "-o", "out.png")
    assert done.returncode == 1 and "at least 4 pixels" in done.stderr


@pytest.mark.parametrize("side", [300, pytest.param(1500, marks=pytest.mark.long)])
def test_strokes_keep_their_period_on_a_picture_of_any_size(side):
    stripes = 128 + 90 * np.sin(np.arange(400) * 2 * np.pi / 20) + np.random.default_rng(0).normal(0, 6, (400, 400))
    Image.fromarray(stripes.astype(np.uint8)).save("stripes.png")
    Image.open("photo.png").resize((side, side)).save("square.png")
    succeed("square.png", "stripes.png", "--true-scale", 1, "--match-subjects", 0, "-o", "out.png")
    power = (np.abs(np.fft.rfft(np.diff(pixels("out.png")[..., 0], axis=1), axis=1)) ** 2).mean(0)
    assert side / power.argmax() == pytest.approx(20, rel=0.12)
