"""Trains the probes that read the vision network.

usage: train_probes.py OUT.safetensors LABELS FONTS FOLDER...     LABELS is what label_figures.py wrote

The meaning probe gives what all twelve layers would say of a token, less the directions that code its position. The
marks probe finds figures, skin, faces, their features, hair and lettering.
"""

import random
import sys
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from safetensors.torch import save_file
from torch import Tensor

import vision
from collages import TOKENS, collage, load_photos
from vision import CELLS, KEPT_LAYERS, MARKS, WIDTH

COLLAGES, TAUGHT = 2800, 300  # the first TAUGHT also go through all twelve layers
POSITION_DIRECTIONS, HIDDEN, STEPS = 10, 192, 7000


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
    """`tokens` is (pictures, down, across, WIDTH), and `marks` is from collage()."""
    outputs = len(MARKS) * (2 * CELLS) ** 2
    layers = {"hidden": torch.nn.Linear(WIDTH, HIDDEN), "marks": torch.nn.Linear(HIDDEN, outputs)}
    probes: dict[str, Tensor] = dict(torch.nn.ModuleDict(layers).named_parameters())
    optimiser = torch.optim.AdamW(probes.values(), weight_decay=0.3)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(tokens), (6,))
        wanted, known = marks[batch].float().chunk(2, 1)
        # So few photographs are soon learnt by heart, unless much of each token is hidden.
        kept = F.dropout(torch.ones(len(batch), 1, 1, WIDTH), 0.3)
        logits = vision.mark_logits(tokens[batch] * kept, probes)
        optimiser.zero_grad()
        F.binary_cross_entropy_with_logits(logits, wanted, known, pos_weight=torch.tensor(1.3)).backward()
        optimiser.step()
        rates.step()
    return probes


def main(out: str, labels: str, font_folder: str, *folders: str) -> None:
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    photos = load_photos(Path(labels), [Path(folder) for folder in folders])
    fonts = sorted(Path(font_folder).rglob("*.[ot]tf"))
    tokens, finals, marks = [], [], []
    for index in range(COLLAGES):
        rgb, wanted = collage(photos, fonts)
        x = vision.run_layers(vision.embed(rgb), 0, KEPT_LAYERS)
        tokens.append(vision.standardise(x).half())
        marks.append(wanted.half())
        if index < TAUGHT:
            finals.append(vision.norm(vision.run_layers(x, KEPT_LAYERS, 12), "layernorm")[1:])
    probes = fit_meaning(torch.stack(tokens[:TAUGHT]).float(), torch.stack(finals))
    probes |= fit_marks(torch.stack(tokens).unflatten(1, (TOKENS, TOKENS)), torch.stack(marks))
    save_file({name: values.detach().half().contiguous() for name, values in probes.items()}, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
