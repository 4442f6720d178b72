"""Where a hand would put its strokes. A path is [point][x, y], and angles are in radians."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree

from fields import HEIGHT, LUMA, SHAPE, WIDTH, at, blurred, resized
from scene import Scene

STEP = 6  # pixels between the points of a path


def directions(scene: Scene, span: float, faintest: float) -> np.ndarray:
    """Along the picture's edges, or the scene's own lean where they are fainter than that slope."""
    down, across = np.gradient(blurred(scene.colours @ LUMA, span / 4))
    cosine = blurred(down * down - across * across + faintest**2 * np.cos(2 * scene.lean), span)
    sine = blurred(-2 * across * down + faintest**2 * np.sin(2 * scene.lean), span)
    return np.arctan2(sine, cosine) / 2


def scattered(random: np.random.Generator, spacing: float) -> np.ndarray:
    """Points all over the sheet, in no order."""
    grid = np.mgrid[0 : WIDTH + spacing : spacing, 0 : HEIGHT + spacing : spacing].reshape(2, -1).T
    return random.permutation(grid + random.uniform(-0.5, 0.5, grid.shape) * spacing)


def follow(
    angles: np.ndarray, starts: np.ndarray, steps: int, stiffness: float = 0.6, turns: float | np.ndarray = 0
) -> np.ndarray:
    """One path through each start, of so many steps each way."""
    halves = []
    for sign in (-1, 1):
        points, angle = [starts], at(angles, starts) + turns
        for _ in range(steps):
            angle = angle + (1 - stiffness) * np.sin(2 * (at(angles, points[-1]) + turns - angle)) / 2
            points.append(points[-1] + sign * STEP * np.stack([np.cos(angle), np.sin(angle)], -1))
        halves.append(np.stack(points, 1))
    return np.concatenate([halves[0][:, :0:-1], halves[1]], 1)


def middle_run(is_good: np.ndarray) -> slice:
    """The good points that join the middle one."""
    middle = len(is_good) // 2
    bad = np.flatnonzero(~is_good)
    return slice(bad[bad <= middle].max(initial=-1) + 1, bad[bad > middle].min(initial=len(is_good)))


def taper(count: int, sharpness: float = 0.5) -> np.ndarray:
    """The pressure of a stroke that lands quickly and lifts slowly."""
    return np.sin(np.pi * np.linspace(0.03, 0.98, count) ** 0.75) ** sharpness


def hatching(
    random: np.random.Generator, wanted: np.ndarray, angles: np.ndarray, spacing: float, length: float
) -> Iterator[np.ndarray]:
    """Bundles of parallel strokes that fill a mask."""
    centres = scattered(random, length)
    small = np.indices((HEIGHT // 4, WIDTH // 4))[::-1].transpose(1, 2, 0) * 4
    owners = np.kron(cKDTree(centres).query(small)[1], np.ones((4, 4), int))
    along = np.arange(-1.3 * length, 1.3 * length, STEP)
    for owner, centre in enumerate(centres):
        angle, bend = at(angles, centre) + random.normal(0, 0.07), random.normal(0.04, 0.04) / length
        for offset in np.arange(-1.2 * length, 1.2 * length, spacing):
            own = angle + random.normal(0, 0.025)
            aside = offset + random.normal(0, 0.16 * spacing) + bend * along**2
            path = centre + np.outer(along, (np.cos(own), np.sin(own))) + np.outer(aside, (-np.sin(own), np.cos(own)))
            is_own = at(owners, path) == owner
            if not is_own.any():
                continue
            is_own = ndimage.binary_dilation(is_own, iterations=random.integers(1, 2 + int(length) // 25))
            for (run,) in ndimage.find_objects(ndimage.label(is_own & at(wanted, path))[0]):
                if run.stop - run.start > 2:
                    yield path[run]


def outlines(random: np.random.Generator, scene: Scene, faintest: float) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Paths along the edges, strongest first, each with its strength in 0-1."""
    half = resized(scene.colours, (HEIGHT // 2, WIDTH // 2))
    down, across = np.gradient(blurred(half, 1.6), axis=(0, 1))
    strength = resized(np.sqrt((down**2 + across**2).mean(2))) * (1 - 0.35 * scene.face)
    angles = directions(scene, 6, 1e-4)
    starts = np.argwhere((strength == ndimage.maximum_filter(strength, 7)) & (strength > faintest))[:, ::-1].astype(
        float
    )
    starts = starts[np.argsort(-at(strength, starts))]
    is_free = np.ones(SHAPE, bool)
    for path in follow(angles, starts, 22, 0.1):
        path = path[middle_run((at(strength, path) > 0.55 * faintest) & at(is_free, path))]
        if len(path) > 3:
            for x, y in path[2:-2].astype(int):
                is_free[max(0, y - 6) : y + 7, max(0, x - 6) : x + 7] = False
            yield path + random.normal(0, 1, 2), np.clip(at(strength, path) / (3.5 * faintest), 0, 1)
