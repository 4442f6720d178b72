"""Watercolour and impasto. Each returns [y][x][RGB] in 0-1."""

import numpy as np

from fields import HEIGHT, WIDTH, at, blurred, noise, paper, ramp
from marks import STEP, directions, follow, middle_run, scattered, taper
from mypaint import Brush, Layer
from scene import Scene


def wash(random: np.random.Generator, wet: np.ndarray, grain: np.ndarray, softness: float) -> np.ndarray:
    """How much pigment dries on each place of a wetted shape. It gathers at the rim, and runs back in blooms."""
    shape = ramp(
        blurred(wet, softness) + (0.14 * grain + 0.25 * noise(random, 40)) / softness,
        0.5 - 0.12 / softness,
        0.5 + 0.12 / softness,
    )
    rim = shape * (1 - blurred(shape, 4.5))
    bloom = noise(random, 260, 6, falloff=0.55)
    body = np.exp(0.36 * noise(random, 170)) * (
        1 - 0.55 * ramp(bloom, 1.05, 1.2) + 0.45 * ramp(bloom, 0.6, 1.1) * (bloom < 1.1)
    )
    is_soft = ramp(noise(random, 300, 2), 0.35, 1)
    return body * ((shape + 1.9 * rim) * (1 - is_soft) + blurred(shape, 2 * softness) * is_soft)


def watercolour(scene: Scene, random: np.random.Generator) -> np.ndarray:
    """Each wash supplies some of the density that is still lacking."""
    layer, mop = Layer(HEIGHT, WIDTH), Brush("classic/kabura")
    grain = 0.75 * paper("mrmamurk/mamurk_b_1", 2.4) + 0.5 * paper("ramon/HR_WaterColor", 0.9)
    backdrop = ramp(noise(random, 330, 3), 0.1, 0.5) * 0.6
    wanted = -0.8 * np.log(0.07 + 0.93 * scene.colours.clip(0, 1)) * np.maximum(scene.drawn, backdrop)[..., None]
    wanted = np.maximum(0, wanted + 0.35 * (wanted - wanted.mean(2, keepdims=True)) - 0.04)
    density, angles = np.zeros_like(wanted), directions(scene, 30, 0.002)
    for radius, least, share in (
        (22, 0.06, 0.4),
        (26, 0.08, 0.42),
        (22, 0.1, 0.45),
        (16, 0.14, 0.5),
        (9, 0.35, 0.55),
        (4, 0.5, 0.7),
    ):
        lack = np.maximum(0, wanted - density)
        need = blurred(lack.mean(2), radius / 4) * (1 + 4 * scene.face * (radius < 10))
        layer.clear()
        starts = scattered(random, 1.9 * radius)
        # All but the first wash leave some shapes dry, so that their edges show.
        is_wetted = (noise(random, 13 * radius, 2) + 2 * scene.face + 3 * (least == 0.06)) > 0.05
        starts = starts[(at(need, starts) > least) & at(is_wetted, starts)]
        for path in follow(angles, starts, radius * 5 // STEP + 2, turns=random.normal(0, 0.1, len(starts))):
            path = path[middle_run(at(need, path) > 0.8 * least)]
            if len(path) > 2:
                layer.stroke(mop.load(radius * random.uniform(0.35, 0.7)), path, taper(len(path), 0.4))
        wet = layer.pixels()[..., 3]
        pigment = blurred(lack * wet[..., None], radius) / (blurred(wet, radius)[..., None] + 0.02)
        pigment *= np.exp(0.12 * np.dstack([noise(random, 150, 2) for _ in range(3)]))
        # The brush keeps to the scene's shapes.
        pigment = np.minimum(pigment, 1.3 * blurred(lack, 2) + 0.02)
        density += share * pigment * wash(random, wet, grain, 1 + radius / 2)[..., None]
    fibres = paper("mrmamurk/mamurk_b_1", 0.8)
    density *= (1 - 0.07 * grain - 0.075 * fibres)[..., None]
    return np.multiply.outer(1 + 0.007 * grain + 0.009 * fibres, (0.985, 0.975, 0.95)) * np.exp(-density)


def lay_bristles(
    random: np.random.Generator,
    layers: list[Layer],
    bristle: Brush,
    path: np.ndarray,
    radius: float,
    colours: np.ndarray,
) -> None:
    """One stroke of a brush that holds two colours. The second layer takes the paint's height."""
    along = np.gradient(path, axis=0)
    aside = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    aside *= (0.55 + 0.45 * taper(len(path)))[:, None]
    count, height = max(3, round(radius / 1.2)), random.uniform(0.3, 0.6)
    for place in random.permutation(np.linspace(-1, 1, count)):
        own = slice(random.integers(0, 2), len(path) - random.integers(0, 1 + len(path) // 3))
        line, width = (path + aside * place * radius)[own], 1.5 * radius / count * random.uniform(1, 1.7)
        colour = (colours[0] + (colours[1] - colours[0]) * random.random() ** 3) * random.normal(1, 0.03)
        ridge = height + 0.16 * place**4 + random.normal(0, 0.055)
        for layer, paint in zip(layers, (colour, (ridge,) * 3), strict=True):
            layer.stroke(bristle.load(width, paint), line, np.ones(len(line)))


def impasto(scene: Scene, random: np.random.Generator) -> np.ndarray:
    """From broad strokes to small ones, each where the painting is still unlike the scene."""
    layers, bristle = [Layer(HEIGHT, WIDTH), Layer(HEIGHT, WIDTH)], Brush("deevad/liner", hardness=0.85)
    wanted = scene.colours + 0.2 * (scene.colours - scene.colours.mean(2, keepdims=True))
    ground, canvas = 0.85 * blurred(wanted, 20), paper("ramon/HR_Canvas 01", 1)
    painting = ground
    for radius, least in ((30, -1), (19, 0.035), (11, 0.07), (5.5, 0.13)):
        soft, angles = blurred(wanted, radius / 3), directions(scene, 1.6 * radius, 0.003)
        unlike = blurred(np.abs(soft - blurred(painting, radius / 3)).mean(2), radius / 2) * (1 + 2 * scene.face)
        starts = scattered(random, 1.75 * radius)
        starts = starts[at(unlike, starts) > least]
        for path in follow(angles, starts, int(radius * 2.6 / STEP) + 2, 0.75, random.normal(0, 0.15, len(starts))):
            middle = path[len(path) // 2]
            colours = at(soft, middle + random.normal(0, radius, (2, 2)) * [[0], [1.5]])
            path = path[middle_run(np.abs(at(soft, path) - colours[0]).mean(1) < 0.11)]
            broken = (random.normal(0, 0.035, (2, 3)) + random.normal(0, 0.045, (2, 1))) * (
                1 - 0.5 * at(scene.face, middle)
            )
            if len(path) > 3:
                lay_bristles(
                    random,
                    layers,
                    bristle,
                    path,
                    radius * random.uniform(0.65, 1.1),
                    colours + broken * (0.4 + colours),
                )
        paint = layers[0].pixels()
        painting = paint[..., :3] + ground * (1 - paint[..., 3:])
    relief = layers[1].pixels()
    # The weave shows where the paint is thin.
    heights = blurred(relief[..., 0], 0.8) + (0.005 + 0.016 * ramp(relief[..., 0], 0.5, 0.25)) * canvas
    down, across = np.gradient(heights)
    lit = np.tanh(13 * (0.6 * across + 0.8 * down))
    shade = 1 + 0.2 * lit + 0.7 * np.minimum(0, heights - blurred(heights, 7))
    return painting * shade[..., None] + (0.2 * ramp(lit, 0.45, 1) + 0.03 * lit)[..., None]
