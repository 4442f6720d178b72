"""The picture that every medium copies: a head, a sky, hills, trees, water and fruit."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from fields import HEIGHT, SHAPE, WIDTH, blurred, noise, ramp

PHOTOGRAPH = Path(__file__).parents[1] / "examples/astronaut.jpg"
# In that photograph's pixels.
HEAD = [(156, 70), (163, 51), (186, 38), (206, 23), (235, 18), (264, 26), (286, 44), (297, 66), (299, 90), (290, 111)]
HEAD += [
    (277, 129),
    (267, 136),
    (261, 155),
    (254, 175),
    (252, 196),
    (188, 196),
    (187, 160),
    (183, 131),
    (173, 122),
    (161, 106),
]
HEAD_SCALE, HEAD_CORNER = 4.2, (-470, 190)
COAT = [
    (330, 960),
    (590, 960),
    (640, 1060),
    (860, 1160),
    (950, 1350),
    (990, 1800),
    (0, 1800),
    (0, 1250),
    (70, 1150),
    (280, 1060),
]
Y, X = np.indices(SHAPE, np.float32)


@dataclass
class Scene:
    colours: np.ndarray  # [y][x][RGB] in 0-1
    drawn: np.ndarray  # 0 where a drawing leaves its paper bare
    face: np.ndarray  # 1 where the marks must be small
    lean: np.ndarray  # the angle of marks where the picture gives them none

    def lay(self, mask: np.ndarray, dark: tuple, light: tuple, lit: np.ndarray, lean: float) -> None:
        colour = np.array(dark, np.float32) + np.subtract(light, dark, dtype=np.float32) * np.clip(lit, 0, 1)[..., None]
        self.colours += (colour - self.colours) * mask[..., None]
        self.lean[mask > 0.5] = lean


def polygon(points: list) -> np.ndarray:
    mask = Image.new("L", (WIDTH, HEIGHT))
    ImageDraw.Draw(mask).polygon([tuple(point) for point in points], 255)
    return ramp(blurred(np.array(mask, np.float32) / 255, 8), 0.4, 0.6)


def slope(heights: np.ndarray) -> np.ndarray:
    """Towards a light at the upper left, with a deviation of 1."""
    down, across = np.gradient(heights)
    return (across + 0.6 * down) / (across + 0.6 * down).std()


def add_land(scene: Scene, random: np.random.Generator) -> None:
    scene.lay(np.ones(SHAPE, np.float32), (0.22, 0.42, 0.8), (0.86, 0.88, 0.88), Y / 520 + (X - 1500) / 2500, -0.75)
    scene.lean[X > 1750] = -0.3
    clouds = noise(random, 230, 5, 1.8)
    scene.lay(ramp(clouds, 0.7, 1.2), (0.62, 0.62, 0.76), (1, 0.99, 0.96), 1 + 0.3 * slope(blurred(clouds, 25)), -0.1)
    crags = -np.abs(noise(random, 240, 4))
    ridge = 700 + 70 * noise(random, 330, 5)[0] - 170 * np.exp(-(((X - 1500) / 260) ** 2))
    scene.lay(
        ramp(Y - ridge, -3, 3),
        (0.3, 0.32, 0.55),
        (0.8, 0.74, 0.74),
        0.55 + 0.22 * slope(crags) + (1600 - X) / 1200,
        0.6,
    )
    fields = noise(random, 50, 3, 7)
    scene.lay(
        ramp(Y - 900 - 30 * noise(random, 400)[0], -3, 3), (0.3, 0.48, 0.22), (0.93, 0.8, 0.36), 0.6 + 0.3 * fields, 0.1
    )
    scene.lay(
        ramp(Y - 1040 - 10 * fields, -3, 3),
        (0.04, 0.16, 0.3),
        (0.78, 0.9, 0.94),
        (2250 - X) / 1150 + 0.07 * noise(random, 22, 2, 9),
        0,
    )
    grass = noise(random, 90, 3, 0.2) + noise(random, 120, 2, 3)
    scene.lay(
        ramp(Y - 1390 - 12 * grass, -3, 3), (0.08, 0.2, 0.1), (0.8, 0.85, 0.45), (2500 - X) / 900 + 0.1 * grass, 1.55
    )


def add_trees(scene: Scene, random: np.random.Generator) -> None:
    trunk = [(2130, 800), (2175, 800), (2190, 1150), (2230, 1400), (2120, 1400), (2140, 1150)]
    scene.lay(
        polygon(trunk), (0.1, 0.07, 0.06), (0.5, 0.36, 0.24), (2190 - X) / 70 + 0.2 * noise(random, 80, 2, 0.15), 1.5
    )
    leaves = noise(random, 50, 3, falloff=0.7)
    crowns = [(x, 930 + random.normal(0, 18), random.uniform(35, 70)) for x in random.uniform(1050, 1950, 13)]
    crowns += [(2150 + random.normal(0, 150), y, random.uniform(95, 150)) for y in np.linspace(330, 850, 17)]
    for x, y, radius in crowns:
        lit = 0.42 - 0.36 * (0.6 * (X - x) + Y - y) / radius + 0.17 * leaves
        mask = ramp(radius * (1 + 0.14 * leaves) - np.hypot(X - x, 1.25 * (Y - y)), -3, 3)
        scene.lay(mask, (0.03, 0.12, 0.1), (0.55, 0.68, 0.22), lit, -0.7)


def add_fruit(scene: Scene) -> None:
    scene.lay(
        polygon([(1040, 1800), (1140, 1560), (1900, 1590), (1990, 1800)]),
        (0.7, 0.66, 0.7),
        (0.98, 0.95, 0.88),
        Y / 200 - 7.6,
        0,
    )
    for x, y, radius, dark, light in (
        (1290, 1570, 125, (0.3, 0.02, 0.08), (0.95, 0.22, 0.15)),
        (1720, 1600, 115, (0.5, 0.25, 0.05), (1, 0.85, 0.2)),
        (1510, 1650, 90, (0.14, 0.06, 0.25), (0.65, 0.35, 0.7)),
    ):
        scene.colours *= (
            1 - 0.55 * ramp(np.hypot((X - x - 55) / 1.3, 3 * (Y - y - 0.85 * radius)) / radius, 1.1, 0.6)[..., None]
        )
        shine = np.hypot(X - x + 0.35 * radius, Y - y + 0.4 * radius) / radius
        scene.lay(ramp(radius - np.hypot(X - x, Y - y), -2, 2), dark, light, 1.3 - shine, -0.8)
        scene.colours += (1 - scene.colours) * ramp(shine, 0.22, 0.08)[..., None]


def add_sitter(scene: Scene, random: np.random.Generator) -> None:
    backdrop = ramp(X + 30 * noise(random, 160), 1100, 960)
    shadow = ramp(X - 0.25 * Y, 150, 450) * np.clip((Y + 60) / 1300, 0, 1) + ramp(X, 330, 200) * np.clip(
        (Y - 450) / 1400, 0, 1
    )
    scene.lay(backdrop, (0.25, 0.17, 0.14), (0.95, 0.87, 0.74), 1 - 0.85 * shadow, -0.8)
    coat = polygon(COAT)
    folds = slope(noise(random, 420, 2, 0.3))
    scene.lay(coat, (0.04, 0.05, 0.12), (0.68, 0.75, 0.9), (1850 - Y) / 800 + 0.07 * folds, -1.15)
    scene.lean[(coat > 0.5) & (X > 470)] = 0.95
    scene.lay(
        polygon([(330, 1020), (460, 1060), (590, 1015), (465, 1220)]),
        (0.6, 0.6, 0.7),
        (1, 1, 0.97),
        0.9 + 0.2 * folds,
        1.3,
    )
    head = polygon((np.array(HEAD) * HEAD_SCALE + HEAD_CORNER).tolist())
    to_photograph = (1 / HEAD_SCALE, 0, -HEAD_CORNER[0] / HEAD_SCALE, 0, 1 / HEAD_SCALE, -HEAD_CORNER[1] / HEAD_SCALE)
    photograph = Image.open(PHOTOGRAPH).transform(
        (WIDTH, HEIGHT), Image.Transform.AFFINE, to_photograph, Image.Resampling.BICUBIC
    )
    scene.colours += (np.array(photograph, np.float32) / 255 - scene.colours) * head[..., None]
    scene.drawn = np.maximum(1 - backdrop * ramp(shadow, 0.12, 0), np.maximum(coat, head))
    scene.face = head * ramp(Y, 470, 560)


def compose() -> Scene:
    random = np.random.default_rng(1)
    scene = Scene(np.zeros((*SHAPE, 3), np.float32), *np.zeros((3, *SHAPE), np.float32))
    add_land(scene, random)
    add_trees(scene, random)
    add_fruit(scene)
    add_sitter(scene, random)
    return scene
