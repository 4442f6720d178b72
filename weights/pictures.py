"""Folders of pictures, and random training crops from them."""

import random
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageOps
from torch import Tensor

LONGEST_SIDE = 1024  # px; bounds the memory a folder of camera files takes


def read_folders(folders: list[Path]) -> list[Image.Image]:
    """Every picture in or below the folders. Other files are passed over."""
    suffixes = Image.registered_extensions()
    pictures = []
    for path in sorted(path for folder in folders for path in folder.rglob("*")):
        if suffixes.get(path.suffix.lower()) in Image.OPEN and not path.name.startswith("."):
            try:
                picture = ImageOps.exif_transpose(Image.open(path)).convert("RGB")
            except OSError as error:
                raise SystemExit(f"cannot read {path}: {error}") from error
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            pictures.append(picture)
    if not pictures:
        raise SystemExit(f"no pictures in {', '.join(map(str, folders))}")
    return pictures


def as_tensor(picture: Image.Image) -> Tensor:
    """(3, H, W) in 0-1."""
    return torch.from_numpy(np.array(picture)).permute(2, 0, 1) / 255


def crop(picture: Image.Image, side: int) -> Tensor:
    """Scaled, turned and recoloured at random, so that photographs also stand in for paintings."""
    span = min(side * 2 ** random.uniform(0, 1.8), *picture.size)
    x, y = random.uniform(0, picture.width - span), random.uniform(0, picture.height - span)
    rgb = as_tensor(picture.resize((side, side), Image.Resampling.BICUBIC, box=(x, y, x + span, y + span)))
    if random.random() < 0.5:
        rgb = rgb.flip(2)
    if random.random() < 0.3:
        rgb = rgb.rot90(random.randint(1, 3), (1, 2))
    if random.random() < 0.5:
        rgb = rgb[random.sample(range(3), 3)]
    if random.random() < 0.5:
        rgb = rgb.mean(0, keepdim=True).lerp(rgb, random.uniform(0.5, 2.2))
        rgb = rgb.mean().lerp(rgb, random.uniform(0.8, 1.7))
    return rgb.clamp(0, 1)


def crops(pictures: list[Image.Image], count: int, side: int) -> Tensor:
    """(count, 3, side, side)."""
    batch = torch.stack([crop(picture, side) for picture in random.choices(pictures, k=count)])
    return batch.contiguous(memory_format=torch.channels_last)
