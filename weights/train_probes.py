"""Trains the probes that read the vision network.

usage: train_probes.py OUT.safetensors PHOTOS LABELS FONTS     LABELS is what label_faces.py wrote

The meaning probe gives what all twelve layers would say of a token, less the directions that code its position. The
marks probe finds skin, faces, their features, hair and lettering, in collages of the photographs.
"""

import random
import string
import sys
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps
from safetensors.torch import save_file
from torch import Tensor

import vision
from pictures import as_tensor
from vision import CELLS, KEPT_LAYERS, MARKS, PATCH, WIDTH

COLLAGES, TAUGHT = 1500, 300  # the first TAUGHT also go through all twelve layers
TOKENS = 17  # along a side
SIDE = 2 * PATCH * TOKENS  # pixels of a collage, which is halved for the network
POSITION_DIRECTIONS, HIDDEN, STEPS = 10, 192, 6000
Labelled = tuple[Image.Image, Image.Image]


def random_square(photo: Labelled, side: int, face_width: float | None) -> Labelled:
    """Anywhere; or round a face, which then takes that share of the width if the photograph is large enough."""
    size, span = np.array(photo[0].size), min(photo[0].size) * random.uniform(0.35, 1)
    corner = (size - span) * np.random.rand(2)
    if face_width is not None:
        face = np.argwhere(np.array(photo[1])[..., 1])[:, ::-1]
        span = min(len(face) ** 0.5 / face_width, *size)
        corner = (random.choice(face) - span * np.random.uniform(0.3, 0.7, 2)).clip(0, size - span)
    box = (*corner, *(corner + span - 1e-3))
    bands = [band.resize((side, side), Image.Resampling.BOX, box) for band in photo[1].split()]
    return photo[0].resize((side, side), Image.Resampling.BICUBIC, box), Image.merge("RGBA", bands)


def repaint(picture: Image.Image) -> Image.Image:
    """Rough stand-ins for drawings and paintings."""
    kind, grey = random.randrange(8), picture.convert("L")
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
    for _ in range(random.choice([0, 1, 2, 3, 5])):
        font = ImageFont.truetype(random.choice(fonts), round(9 * 2 ** (3 * random.random() ** 1.5)))
        letters = "".join(random.choices(string.ascii_lowercase + "aeiou     12", k=random.randint(4, 32)))
        text = random.choice([str.upper, str.title, str.capitalize])(letters)
        place = (random.uniform(0, 0.7 * SIDE), random.uniform(0, 0.97 * SIDE))
        ink = np.random.randint(0, 256, 3) * random.choice([0.2, 1])
        if abs(ink.mean() - np.mean(picture.getpixel(place))) < 60:
            ink = np.full(3, 255 * (np.mean(picture.getpixel(place)) < 128))
        ImageDraw.Draw(picture).text(place, text, tuple(ink.astype(int)), font)
        ImageDraw.Draw(mask).rectangle(ImageDraw.Draw(mask).textbbox(place, text, font), 255)
    return mask


def collage(others: list[Labelled], people: list[Labelled], fonts: list[Path]) -> tuple[Tensor, Tensor]:
    """A picture, and for each token's cells the marks and the certainty of skin."""
    kind = random.random()
    if kind < 0.35:
        picture, labels = random_square(random.choice(people), SIDE, random.uniform(0.15, 0.8))
    else:
        picture, labels = random_square(random.choice(others), SIDE, None)
    if 0.35 < kind < 0.4:
        picture = picture.filter(ImageFilter.GaussianBlur(200))
    for _ in range(random.randint(2, 6) * (kind > 0.7)):
        side = round(SIDE * random.uniform(0.15, 0.45))
        piece = random_square(random.choice(people), side, random.uniform(0.2, 0.5))
        if random.random() < 0.25:
            piece = random_square(random.choice(others), side, None)
        place = (random.randint(0, SIDE - side), random.randint(0, SIDE - side))
        picture.paste(piece[0], place)
        labels.paste(piece[1], place)
    if random.random() < 0.5:
        picture, labels = ImageOps.mirror(picture), ImageOps.mirror(labels)
    picture = repaint(picture)
    lettering = as_tensor(write_on(picture, fonts).convert("RGB"))[:1]
    skin, face, blue, certainty = as_tensor(labels)
    marks = torch.stack([skin, face, blue * face, blue * (1 - face), lettering[0], certainty])
    marks = F.adaptive_avg_pool2d(marks, CELLS * TOKENS)
    marks = marks.view(-1, TOKENS, CELLS, TOKENS, CELLS).permute(1, 3, 2, 4, 0)
    return as_tensor(picture.reduce(2)), marks.reshape(TOKENS**2, CELLS**2, -1)


def fit_meaning(tokens: Tensor, finals: Tensor) -> dict[str, Tensor]:
    """Both are (pictures, tokens, WIDTH). The result's channels fall in order of their variance."""
    by_place = finals.mean(0)
    directions = torch.linalg.svd(by_place - by_place.mean(0), full_matrices=False).Vh[:POSITION_DIRECTIONS]
    wanted, given = (finals - by_place.mean(0)).flatten(0, 1), tokens.flatten(0, 1)
    wanted = F.normalize(wanted - wanted @ directions.T @ directions, dim=1)
    centred = given - given.mean(0)
    weight = torch.linalg.solve(centred.T @ centred + 0.003 * len(given) * torch.eye(WIDTH), centred.T @ wanted)
    found = centred @ weight
    print(f"meaning: mean cosine with all twelve layers {F.cosine_similarity(found, wanted).mean():.3f}")
    weight = weight @ torch.linalg.eigh(found.T @ found).eigenvectors.flip(1)
    return {"meaning.weight": weight.T, "meaning.bias": -given.mean(0) @ weight}


def fit_marks(tokens: Tensor, marks: Tensor) -> dict[str, Tensor]:
    layers = {"hidden": torch.nn.Linear(WIDTH, HIDDEN), "marks": torch.nn.Linear(HIDDEN, CELLS**2 * len(MARKS))}
    probes: dict[str, Tensor] = dict(torch.nn.ModuleDict(layers).named_parameters())
    optimiser = torch.optim.AdamW(probes.values(), weight_decay=0.1)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(tokens), (1024,))
        wanted, certainty = marks[batch, :, :-1], torch.ones(len(batch), CELLS**2, len(MARKS))
        certainty[..., 0] = marks[batch, :, -1]
        logits = vision.mark_logits(F.dropout(tokens[batch], 0.1), probes).view(wanted.shape)
        optimiser.zero_grad()
        F.binary_cross_entropy_with_logits(logits, wanted, certainty, pos_weight=torch.tensor(1.5)).backward()
        optimiser.step()
        rates.step()
    return probes


def main(out: str, photo_folder: str, label_folder: str, font_folder: str) -> None:
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    people, others = [], []
    for path in sorted(Path(photo_folder).iterdir()):
        photo, labels = Image.open(path).convert("RGB"), Path(label_folder, path.stem + ".png")
        if labels.exists():
            people.append((photo, Image.open(labels)))
        else:
            others.append((photo, Image.new("RGBA", photo.size, "black")))
    fonts = sorted(Path(font_folder).rglob("*.[ot]tf"))
    tokens, finals, marks = [], [], []
    for index in range(COLLAGES):
        rgb, wanted = collage(others, people, fonts)
        x = vision.run_layers(vision.embed(rgb), 0, KEPT_LAYERS)
        tokens.append(vision.standardise(x))
        marks.append(wanted)
        if index < TAUGHT:
            finals.append(vision.norm(vision.run_layers(x, KEPT_LAYERS, 12), "layernorm")[1:])
    probes = fit_meaning(torch.stack(tokens[:TAUGHT]), torch.stack(finals))
    probes |= fit_marks(torch.cat(tokens), torch.cat(marks))
    save_file({name: values.detach().half().contiguous() for name, values in probes.items()}, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
