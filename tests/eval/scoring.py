"""How far the seeds differ, and how good each picture is. docs/evaluation.md defines the columns."""

from functools import cache, cached_property
from importlib.metadata import distribution
from itertools import combinations
from statistics import fmean, pstdev

import torch
import torch.nn.functional as F
from torch import Tensor

from vgg import Vgg


@cache
def lpips_weights() -> list[Tensor]:
    path = distribution("lpips").locate_file("lpips/weights/v0.1/vgg.pth")
    return [weight.flatten() for weight in torch.load(str(path), "cpu").values()]


@cache
def slices(positions: int, channels: int) -> tuple[Tensor, Tensor]:
    """Fixed random directions, and a fixed sample of the positions."""
    fixed = torch.Generator().manual_seed(0)
    directions = F.normalize(torch.randn(channels, 64, generator=fixed), dim=0)
    return directions, torch.randperm(positions, generator=fixed)[:8192]


def sliced_quantiles(level: Tensor) -> Tensor:
    points = level.flatten(0, 1)
    directions, sample = slices(*points.shape)
    ordered = (directions.T @ points[sample].T).numpy()
    ordered.sort()
    return torch.from_numpy(ordered.T)[((torch.arange(256) + 0.5) / 256 * len(sample)).long()]


class Picture:
    def __init__(self, vgg: Vgg, rgb: Tensor) -> None:
        levels = vgg(rgb)
        self.quantiles = [sliced_quantiles(level) for level in levels]
        self.unit = [level.div_(level.norm(dim=2, keepdim=True).clamp_(1e-12)) for level in levels]
        self.finest = (rgb - F.avg_pool2d(rgb, 3, 1, 1, count_include_pad=False)).abs().mean() + 1e-5

    @cached_property
    def self_similarity(self) -> Tensor:
        grid = F.adaptive_avg_pool2d(self.unit[3].permute(2, 0, 1), 28).flatten(1)
        grid = F.normalize(grid - grid.mean(1, keepdim=True), dim=0)
        return (grid.T @ grid)[~torch.eye(grid.shape[1], dtype=torch.bool)]

    def style_distance(self, style: "Picture") -> float:
        pairs = zip(self.quantiles, style.quantiles, strict=True)
        return sum(float((own - wanted).abs().mean() / wanted.std(0).mean()) for own, wanted in pairs)

    def lpips(self, other: "Picture") -> float:
        levels = zip(self.unit, other.unit, lpips_weights(), strict=True)
        return sum(float(((a - b).square_() @ weight).mean()) for a, b, weight in levels)


def quality(result: Picture, content: Picture, style: Picture) -> dict[str, float]:
    """`texture` is a logarithm here, so that its mean is geometric."""
    nearness = result.unit[3].flatten(0, 1) @ style.unit[3].flatten(0, 1).T
    return {
        "style": result.style_distance(style) / content.style_distance(style),
        "content": float(torch.corrcoef(torch.stack([result.self_similarity, content.self_similarity]))[0, 1]),
        "texture": float((result.finest / style.finest).log()),
        "coverage": len(set(nearness.numpy().argmax(1))) / min(nearness.shape),
    }


def mean_distance(pictures: Tensor) -> float:
    """The mean absolute difference over all pairs of (N, ...)."""
    rows = pictures.flatten(1)
    return float(F.pdist(rows, 1).mean()) / rows.shape[1] if len(rows) > 1 else 0


def score_pair(vgg: Vgg, seeds: Tensor, scored: int, content: Picture, style: Picture) -> dict[str, float]:
    """seeds: (N, 3, H, W). The first `scored` of them go through VGG16."""
    row = {"D_pixel": mean_distance(seeds), "D_thumb": mean_distance(F.adaptive_avg_pool2d(seeds, 32))}
    results = [Picture(vgg, rgb) for rgb in seeds[:scored]]
    if len(results) > 1:
        row["D_LPIPS"] = fmean(a.lpips(b) for a, b in combinations(results, 2))
    qualities = [quality(result, content, style) for result in results]
    for column in qualities[0] if qualities else ():
        row[column] = fmean(each[column] for each in qualities)
        row[f"{column} spread"] = pstdev(each[column] for each in qualities)
    return row
