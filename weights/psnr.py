"""Print the mean reconstruction PSNR, in dB, from levels 1-5 over a folder of pictures."""

import argparse
from pathlib import Path

import torch
from torch import Tensor

from net import Model
from pictures import as_tensor, read_folders


@torch.no_grad()
def psnr_by_level(model: Model, rgb: Tensor) -> Tensor:
    rgb = rgb[None, :, : rgb.shape[1] // 16 * 16, : rgb.shape[2] // 16 * 16]
    decoded = [model.decoder(features, level) for level, features in enumerate(model.encoder(rgb), 1)]
    return torch.stack([-10 * (y.clamp(0, 1) - rgb).square().mean().log10() for y in decoded])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    model = Model(args.weights)
    rows = [psnr_by_level(model, as_tensor(picture)) for picture in read_folders([args.folder])]
    print(*(f"{value:.1f}" for value in torch.stack(rows).mean(0)))


if __name__ == "__main__":
    main()
