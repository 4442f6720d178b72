"""The same work in PyTorch with oneDNN: float32, channels last, and zero padding, which it does fastest."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from net import Model

VGG19_TO_LEVEL_4 = [64, 64, 0, 128, 128, 0, 256, 256, 256, 256, 0, 512]  # 0 is a pooling


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    with torch.inference_mode():
        for _ in range(repeats + 1):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
    return median(times[1:])


def noise(channels: int, side: int) -> Tensor:
    return torch.rand(1, channels, side, side).contiguous(memory_format=torch.channels_last)


def network_seconds(weights: Path) -> float:
    """Our own weights: up to level 5 and back."""
    model, rgb = Model(weights), noise(3, 512)
    for layer in model.modules():
        if isinstance(layer, nn.Conv2d):
            layer.padding_mode = "zeros"
    return median_seconds(lambda: model.decoder(model.encoder(rgb)[-1], 5), 9)


def match_seconds() -> float:
    """The paper's form of the swap at level 4: the style's patches are a convolution's filters."""
    query, style = noise(128, 64), noise(128, 64)
    filters = F.unfold(style, 3)[0].T.reshape(-1, 128, 3, 3).contiguous(memory_format=torch.channels_last)
    return median_seconds(lambda: F.conv2d(query, filters, padding=1).max(1), 5)


def vgg19_seconds() -> float:
    """The paper's encoder to relu4_1 and its mirror image. The time does not depend on the weights."""
    down: list[nn.Module] = []
    up: list[nn.Module] = []
    channels = 3
    for width in VGG19_TO_LEVEL_4:
        down += [nn.Conv2d(channels, width, 3, padding=1), nn.ReLU(True)] if width else [nn.MaxPool2d(2)]
        up[:0] = [nn.Conv2d(width, channels, 3, padding=1), nn.ReLU(True)] if width else [nn.Upsample(scale_factor=2)]
        channels = width or channels
    network, rgb = nn.Sequential(*down, *up), noise(3, 512)
    for parameter in network.parameters():
        if parameter.dim() == 4:
            parameter.data = parameter.data.contiguous(memory_format=torch.channels_last)
    return median_seconds(lambda: network(rgb), 1)
