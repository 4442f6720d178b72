"""Noise, paper and other maps over a sheet."""

from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

HEIGHT, WIDTH = 1800, 2400
SHAPE = (HEIGHT, WIDTH)
PAPERS = Path("/usr/share/mypaint/backgrounds")
LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def ramp(values: np.ndarray, low: float, high: float) -> np.ndarray:
    way = np.clip((values - low) / (high - low), 0, 1)
    return way * way * (3 - 2 * way)


def resized(values: np.ndarray, shape: tuple[int, ...] = SHAPE) -> np.ndarray:
    if values.ndim == 3:
        return np.dstack([resized(channel, shape) for channel in values.transpose(2, 0, 1)])
    return np.array(Image.fromarray(values.astype(np.float32)).resize((shape[1], shape[0]), Image.Resampling.BICUBIC))


def blurred(values: np.ndarray, deviation: float) -> np.ndarray:
    """A broad blur is done on a small copy."""
    step = max(1, int(deviation / 2.5))
    small = values if step == 1 else resized(values, (values.shape[0] // step, values.shape[1] // step))
    small = ndimage.gaussian_filter(small, (deviation / step, deviation / step, 0)[: values.ndim])
    return small if step == 1 else resized(small, values.shape)


def noise(
    random: np.random.Generator, size: float, octaves: int = 3, stretch: float = 1, falloff: float = 0.5
) -> np.ndarray:
    """Its deviation is 1. Its largest blobs are `size` pixels high, and `stretch` times as wide."""
    total = np.zeros(SHAPE, np.float32)
    for octave in range(octaves):
        side = size / 2**octave
        total += falloff**octave * resized(
            random.normal(size=(int(HEIGHT / side) + 2, int(WIDTH / side / stretch) + 2))
        )
    return (total - total.mean()) / total.std()


def paper(name: str, scale: float = 1) -> np.ndarray:
    """The grain of one of MyPaint's scanned papers, with a deviation of 1."""
    scan = np.array(Image.open(PAPERS / f"{name}.png").convert("L"), np.float32)
    scan = resized(scan, (round(scan.shape[0] * scale), round(scan.shape[1] * scale)))
    scan -= ndimage.gaussian_filter(scan, 8 * scale, mode="wrap")
    return np.tile(scan / scan.std(), (HEIGHT // len(scan) + 1, WIDTH // len(scan.T) + 1))[:HEIGHT, :WIDTH]


def at(values: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The nearest values to points that are [...][x, y]."""
    return values[np.clip(points[..., 1].astype(int), 0, HEIGHT - 1), np.clip(points[..., 0].astype(int), 0, WIDTH - 1)]
