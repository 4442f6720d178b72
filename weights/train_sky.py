"""Adds the sky probe: a direction among the meanings. A clear sky and a painted one are not alike enough to pair by.

usage: train_sky.py PROBES.safetensors FOLDER...

skies.json (model-labelled) gives two heights for each picture, in percent from its top: above the first all is sky, and
below the second nothing is.
"""

import json
import random
import sys
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageOps
from safetensors.torch import load_file, save_file

import vision
from collages import SIDE, TOKENS, repaint
from pictures import as_tensor

VIEWS = 3


def main(probes_path: str, *folders: str) -> None:
    random.seed(0)
    np.random.seed(0)
    stored = load_file(probes_path)
    probes = {name: values.float() for name, values in stored.items()}
    paths = {path.stem: path for folder in folders for path in Path(folder).rglob("*.jpg")}
    heights = (torch.arange(TOKENS) + 0.5) * 100 / TOKENS
    found, wanted = [], []
    for name, (sky, land) in json.loads(Path(__file__).with_name("skies.json").read_text()).items():
        picture = Image.open(paths[name]).convert("RGB").resize((SIDE, SIDE))
        known = (heights < sky) | (heights > land)
        for view in range(VIEWS):
            shown = repaint(ImageOps.mirror(picture)) if view else picture
            found.append(vision.look(as_tensor(shown.reduce(2)), probes)[0][known].flatten(0, 1))
            wanted.append((heights[known] < sky).float().repeat_interleave(TOKENS))
    x, y = torch.cat(found), torch.cat(wanted)
    centred = x - x.mean(0)
    weight = torch.linalg.solve(centred.T @ centred + 0.002 * len(x) * torch.eye(vision.WIDTH), centred.T @ y)
    sky_probe = {"sky.weight": weight[None], "sky.bias": (y.mean() - x.mean(0) @ weight)[None]}
    save_file(stored | {name: values.half() for name, values in sky_probe.items()}, probes_path)


if __name__ == "__main__":
    main(*sys.argv[1:])
