"""Pencil, charcoal and ink. Each returns [y][x][RGB] in 0-1."""

import numpy as np

from fields import HEIGHT, LUMA, WIDTH, at, blurred, noise, paper, ramp
from marks import directions, hatching, outlines, taper
from mypaint import Brush, Layer
from scene import Scene


def darkness(scene: Scene, lightest: float) -> np.ndarray:
    """A drawing leaves out the tones above `lightest`, and makes more of small shadows."""
    grey = scene.colours @ LUMA
    grey = grey + 0.4 * (blurred(grey, 2) - blurred(grey, 30)) + 0.12 * scene.face * ramp(grey, 0.35, 0.6)
    return np.clip(1 - grey / lightest, 0, 1) * scene.drawn


def on_paper(cover: np.ndarray, grain: np.ndarray, white: tuple, black: tuple) -> np.ndarray:
    sheet = np.multiply.outer(1 + 0.008 * grain, white)
    return sheet + (np.array(black) - sheet) * np.clip(cover, 0, 1)[..., None]


def caught(pressed: np.ndarray, grain: np.ndarray, roughness: float) -> np.ndarray:
    """The paper's tooth takes most of a light touch."""
    return 1 - np.exp(np.log1p(-0.99 * pressed) * np.exp(roughness * np.clip(grain, -2.5, 2) - roughness**2 / 2))


def pencil(scene: Scene, random: np.random.Generator) -> np.ndarray:
    layer, lead = Layer(HEIGHT, WIDTH), Brush("deevad/2B_pencil", offset_by_random=0.1, opaque=0.26)
    tone, grain = darkness(scene, 0.84), paper("mrmamurk/mamurk_b_1", 1.3)
    angles = directions(scene, 36, 0.006)
    for least, turn, spacing, radius in (
        (0.03, 0, 12, 2.8),
        (0.3, 0.25, 15, 2.8),
        (0.55, -0.15, 13, 3.2),
        (0.8, 0.08, 11, 4),
    ):
        for path in hatching(random, tone > least, angles + turn, spacing, 170):
            pressures = (0.26 + 0.8 * at(tone, path)) * random.uniform(0.65, 1.25) * taper(len(path), 0.35)
            layer.stroke(lead.load(radius * random.uniform(0.8, 1.2)), path, pressures)
    for path, strengths in outlines(random, scene, 0.016):
        for _ in range(2):
            pressures = (0.35 + 0.6 * strengths) * taper(len(path), 0.4)
            layer.stroke(lead.load(random.uniform(2, 3.2)), path + random.normal(0, 1.6, 2), pressures)
    pressed = 1 - (1 - layer.pixels()[..., 3]) * (1 - 0.3 * blurred(tone, 4))
    return on_paper(caught(pressed, grain, 0.5), grain, (0.97, 0.965, 0.95), (0.15, 0.15, 0.165))


def charcoal(scene: Scene, random: np.random.Generator) -> np.ndarray:
    layer, stick = Layer(HEIGHT, WIDTH), Brush("classic/charcoal", offset_by_random=0.25, dabs_per_actual_radius=5)
    tone, grain = (
        darkness(scene, 0.88),
        0.75 * paper("ramon/HR_Cork", 0.9) - 0.65 * paper("ramon/HR_PastelPaper 02", 1.5).clip(-2, 2),
    )
    angles = directions(scene, 44, 0.006)
    for least, turn, spacing, radius, force in (
        (0.05, 0, 30, 24, 0.42),
        (0.3, 0.12, 52, 5, 1.3),
        (0.5, 0, 28, 20, 0.8),
        (0.72, -0.1, 20, 11, 1.2),
    ):
        for path in hatching(random, tone > least, angles + turn, spacing, 260):
            pressures = force * (0.3 + 0.7 * at(tone, path)) * random.uniform(0.4, 1.4) * taper(len(path), 0.3)
            layer.stroke(
                stick.load(radius * random.uniform(0.6, 1.3)), path, pressures * (1 - 0.6 * at(scene.face, path))
            )
    for path, strengths in outlines(random, scene, 0.02):
        radius = random.uniform(3.5, 7) * (1 - 0.45 * at(scene.face, path).mean())
        for _ in range(2):
            layer.stroke(
                stick.load(radius), path + random.normal(0, 1.5, 2), (0.4 + 0.6 * strengths) * taper(len(path))
            )
    pressed = layer.pixels()[..., 3]
    smudge = np.clip(0.55 * blurred(tone, 7) + (0.25 + 0.1 * noise(random, 200)) * blurred(pressed, 26), 0, 0.9)
    cover = 1 - (1 - caught(pressed, grain, 0.75)) * (1 - caught(smudge, grain, 0.3))
    return on_paper(cover, grain, (0.955, 0.945, 0.915), (0.045, 0.04, 0.04))


def ink(scene: Scene, random: np.random.Generator) -> np.ndarray:
    layer, nib = Layer(HEIGHT, WIDTH), Brush("deevad/soft-dip-pen")
    tone, grain = darkness(scene, 0.8), paper("mrmamurk/mamurk_b_1")
    angles = directions(scene, 30, 0.006)
    for least, turn, spacing in ((0.06, 0, 16), (0.5, 0.45, 19), (0.72, -0.2, 14), (0.92, 0.1, 8)):
        for path in hatching(random, tone > least, angles + turn, spacing, 170):
            layer.stroke(
                nib.load(random.uniform(1.6, 2.1)), path, (0.3 + 0.62 * at(tone, path)) * taper(len(path), 0.3)
            )
    for path, strengths in outlines(random, scene, 0.017):
        layer.stroke(nib.load(2.3), path, (0.42 + 0.5 * strengths) * taper(len(path), 0.35))
    cover = ramp(blurred(layer.pixels()[..., 3], 0.8) + 0.06 * grain, 0.2, 0.6)
    return on_paper(cover * (0.97 + 0.015 * noise(random, 40)), grain, (0.98, 0.97, 0.94), (0.03, 0.03, 0.05))
