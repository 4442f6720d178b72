"""Pictures to train the probes on: crops and cut-outs of the photographs in figures.json, with their marks.

A photograph that is `mixed` has no people, but its figure is not known. One that is `lettered` has text of its own.
An `animal` is shown often and from close by, or its eyes and nose would be taken for a face.
"""

import json
import random
import string
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps
from torch import Tensor

from pictures import as_tensor
from vision import CELLS, MARKS, PATCH

TOKENS = 17  # along a side
SIDE = 2 * PATCH * TOKENS  # pixels of a collage, which is halved for the network
# A layer's channels: the colours, each mark, and whether each mark is known.
MARK = {name: 3 + index for index, name in enumerate(MARKS)}
KNOWN = {name: channel + len(MARKS) for name, channel in MARK.items()}
FLESH = torch.tensor([0.9, 0.68, 0.58])[:, None, None]


@dataclass
class Photos:
    """Each is (channels, height, width), in bytes."""

    people: list[Tensor]
    faces: list[Tensor]  # those of the people that show one
    things: list[Tensor]
    others: list[Tensor]
    animals: list[Tensor]  # they are among the two above as well


def load_photos(labels: Path, folders: list[Path]) -> Photos:
    """`labels` is what label_figures.py wrote."""
    paths = {path.stem: path for folder in folders for path in folder.rglob("*.jpg")}
    photos = Photos([], [], [], [], [])
    for name, entry in json.loads(Path(__file__).with_name("figures.json").read_text()).items():
        picture = ImageOps.contain(Image.open(paths[name]).convert("RGB"), (640, 640))
        layer = torch.zeros(3 + 2 * len(MARKS), picture.height, picture.width)
        layer[:3], layer[3 + len(MARKS) :] = as_tensor(picture), 1
        layer[KNOWN["figure"]], layer[KNOWN["lettering"]] = "mixed" not in entry, "lettered" not in entry
        for mark, mask in np.load(labels / f"{name}.npz").items() if "figure" in entry else ():
            stretched = torch.from_numpy(np.array(Image.fromarray(mask).resize(picture.size)))
            layer[KNOWN["features"] if mark == "unread" else MARK[mark]] = stretched != (mark == "unread")
        layer = (255 * layer).round().byte()
        kind = photos.people if "skin" in entry else photos.things if "figure" in entry else photos.others
        kind.append(layer)
        if "face" in entry:
            photos.faces.append(layer)
        if "animal" in entry:
            photos.animals.append(layer)
    return photos


def view(photo: Tensor, centre: np.ndarray, span: float, angle: float, padding: str) -> Tensor:
    """The square of `span` pixels round a point, turned, at SIDE x SIDE."""
    layer = photo[None] / 255
    size = np.array(photo.shape[:0:-1])
    if span > 1.5 * SIDE:
        layer = F.interpolate(layer, scale_factor=SIDE / span, mode="area")
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) * [random.choice([-1, 1]), 1]
    affine = torch.tensor(np.c_[turn * span, 2 * centre - size] / size[:, None]).float()
    grid = F.affine_grid(affine[None], [1, 1, SIDE, SIDE], align_corners=False)
    return F.grid_sample(layer, grid, padding_mode=padding, align_corners=False)[0]


def tilt() -> float:
    return random.gauss(0, 0.3) * (random.random() < 0.4)


def crop(photo: Tensor, least: float) -> Tensor:
    size = np.array(photo.shape[:0:-1])
    span = size.min() * min(1, random.uniform(least, 1.2))
    return view(photo, span / 2 + (size - span) * np.random.rand(2), span, tilt(), "reflection")


def crop_round_face(photo: Tensor) -> Tensor:
    size, face = np.array(photo.shape[:0:-1]), photo[MARK["face"]].nonzero().flip(1).numpy()
    span = np.clip(len(face) ** 0.5 / random.uniform(0.2, 0.8), 160, size.min())
    centre = face[random.randrange(len(face))] + span * np.random.uniform(-0.2, 0.2, 2)
    return view(photo, centre.clip(span / 2, size - span / 2), span, tilt(), "reflection")


def dye(layer: Tensor, mask: Tensor, colour: Tensor) -> None:
    luma = layer[:3].mean(0)
    usual = (luma * mask).sum() / (mask.sum() + 1)
    layer[:3] = layer[:3].lerp((colour * ((luma + 0.15) / (usual + 0.15)) ** 0.7).clamp(0, 1), mask)


def dress(layer: Tensor) -> Tensor:
    """Other depths of skin and colours of hair. Clothes and grounds often take a skin's colour, and are not skin."""
    skin, hair, figure = (layer[MARK[name]] for name in ("skin", "hair", "figure"))
    for mask in ((figure - skin - hair).clamp(0, 1), 1 - figure):
        if random.random() < 0.25:
            dye(layer, mask, random.choice([FLESH * random.uniform(0.4, 1.05), torch.rand(3, 1, 1)]))
    if random.random() < 0.3:
        dye(layer, hair, torch.tensor([0.9, 0.7, 0.45])[:, None, None] ** random.uniform(0.2, 2.5))
    if random.random() < 0.3:
        layer[:3] = layer[:3].lerp(layer[:3] ** random.uniform(0.5, 2.2), skin)
    return layer


def cut_outs(photos: Photos) -> Tensor:
    """One large figure or several small ones, on a ground that may be blurred or plain."""
    layer = crop(random.choice(photos.others), 0.4)
    coarse = F.adaptive_avg_pool2d(layer[None, :3], random.choice([SIDE, SIDE, SIDE, 30, 2]))
    layer[:3] = F.interpolate(coarse, SIDE, mode="bicubic")[0].clamp(0, 1)
    layer[KNOWN["figure"]] = layer[KNOWN["figure"]] + (coarse.shape[2] < SIDE) > 0
    count = random.choice([1, 1, 2, 3, 5])
    for _ in range(count):
        photo = random.choice(random.choice([photos.faces, photos.faces, photos.people, photos.things]))
        size = np.array(photo.shape[:0:-1])
        span = size.min() * random.uniform(0.9, 1.4) * count**0.65
        centre = size / 2 + (span - 0.8 * size) * np.random.uniform(-0.5, 0.5, 2)
        piece = dress(view(photo, centre, span, tilt(), "zeros"))
        layer = layer.lerp(piece, piece[MARK["figure"]])
    return layer


def repaint(picture: Image.Image) -> Image.Image:
    """Rough stand-ins for drawings and paintings."""
    kind, grey = random.randrange(10), picture.convert("L")
    if kind == 0:
        return grey.convert("RGB")
    if kind == 1:
        lines = ImageChops.subtract(grey.filter(ImageFilter.GaussianBlur(5)), grey, 0.3)
        return ImageChops.subtract(grey.point(lambda value: 150 + value * 0.4), lines).convert("RGB")
    if kind <= 4:
        painted, length, angle = picture.copy(), random.uniform(2, 7), random.uniform(0, 3)
        draw, pixels = ImageDraw.Draw(painted), np.array(picture)
        tint = np.random.normal(0, 20, 3)
        for x, y in np.random.randint(0, SIDE, (5000, 2)):
            dx, dy = length * np.cos(angle + x / 90), length * np.sin(angle + y / 70)
            colour = (pixels[y, x] + tint + np.random.normal(0, 12, 3)).clip(0, 255).astype(int)
            draw.line((x - dx, y - dy, x + dx, y + dy), tuple(colour), 1 + round(length / 2))
        return Image.blend(picture, painted, random.uniform(0.5, 1))
    return picture


def write_on(picture: Image.Image, fonts: list[Path]) -> Image.Image:
    """Adds a few lines of text, and returns a mask of their boxes."""
    mask = Image.new("L", picture.size)
    for _ in range(random.choice([0, 0, 1, 2, 3, 5])):
        font = ImageFont.truetype(random.choice(fonts), round(9 * 2 ** (3 * random.random() ** 1.5)))
        letters = "".join(random.choices(string.ascii_lowercase + "aeiou     12", k=random.randint(4, 32)))
        text = random.choice([str.upper, str.title, str.capitalize])(letters)
        place = (random.uniform(0, 0.7 * SIDE), random.uniform(0, 0.97 * SIDE))
        ink = np.random.randint(0, 256, 3) * random.choice([0.2, 1])
        ground = np.asarray(picture)[int(place[1]), int(place[0])].mean()
        if abs(ink.mean() - ground) < 60:
            ink = np.full(3, 255.0 * (ground < 128))
        ImageDraw.Draw(picture).text(place, text, tuple(ink.astype(int)), font)
        ImageDraw.Draw(mask).rectangle(ImageDraw.Draw(mask).textbbox(place, text, font), 255)
    return mask


def collage(photos: Photos, fonts: list[Path]) -> tuple[Tensor, Tensor]:
    """A picture, and a map of its cells: each mark, and then whether each is known."""
    kind = random.random()
    if kind < 0.25:
        layer = dress(crop(random.choice(photos.people), 0.55))
    elif kind < 0.42:
        layer = dress(crop_round_face(random.choice(photos.faces)))
    elif kind < 0.5:
        layer = crop(random.choice(photos.animals), 0.3)
    elif kind < 0.6:
        layer = crop(random.choice(photos.things), 0.6)
    elif kind < 0.77:
        layer = crop(random.choice(photos.others), 0.35)
    else:
        layer = cut_outs(photos)
    picture = repaint(Image.fromarray((255 * layer[:3]).round().byte().permute(1, 2, 0).numpy()))
    layer[MARK["lettering"]] = as_tensor(write_on(picture, fonts).convert("RGB"))[0]
    return as_tensor(picture.reduce(2)), F.adaptive_avg_pool2d(layer[3:], CELLS * TOKENS)
