"""DINOv2-small in PyTorch, and Motley's probes on it. core/network/vision.c runs the same network."""

from functools import cache

import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor

from teacher import MEAN, SD

WIDTH, HEADS, PATCH, PLACES = 384, 6, 14, 37
KEPT_LAYERS = 9  # of 12; the probes stand in for the rest
MARKS = ("skin", "face", "features", "hair", "lettering", "figure")
CELLS = 4  # the marks have this many cells to a token's side


@cache
def stored() -> dict[str, Tensor]:
    return load_file(hf_hub_download("facebook/dinov2-small", "model.safetensors"))


def norm(x: Tensor, name: str) -> Tensor:
    return F.layer_norm(x, (WIDTH,), stored()[name + ".weight"], stored()[name + ".bias"], 1e-6)


def linear(x: Tensor, name: str) -> Tensor:
    return F.linear(x, stored()[name + ".weight"], stored()[name + ".bias"])


def embed(rgb: Tensor) -> Tensor:
    """(3, H, W) in 0-1, with sides in whole patches, to the class token and then one token for each patch."""
    stem, places = "embeddings.patch_embeddings.projection", stored()["embeddings.position_embeddings"][0]
    x = F.conv2d((rgb[None] - MEAN) / SD, stored()[stem + ".weight"], stored()[stem + ".bias"], PATCH)
    x += F.interpolate(places[1:].T.reshape(1, WIDTH, PLACES, PLACES), x.shape[2:], mode="bicubic")
    return torch.cat([stored()["embeddings.cls_token"][0] + places[:1], x[0].flatten(1).T])


def run_layers(x: Tensor, first: int, end: int) -> Tensor:
    for layer in (f"encoder.layer.{i}." for i in range(first, end)):
        y = norm(x, layer + "norm1")
        parts = (linear(y, f"{layer}attention.attention.{name}") for name in ("query", "key", "value"))
        query, key, value = (part.view(1, len(x), HEADS, -1).transpose(1, 2) for part in parts)
        y = F.scaled_dot_product_attention(query, key, value)
        y = linear(y[0].transpose(0, 1).flatten(1), layer + "attention.output.dense")
        x = x + stored()[layer + "layer_scale1.lambda1"] * y
        y = linear(F.gelu(linear(norm(x, layer + "norm2"), layer + "mlp.fc1")), layer + "mlp.fc2")
        x = x + stored()[layer + "layer_scale2.lambda1"] * y
    return x


def standardise(x: Tensor) -> Tensor:
    """What the probes read: the patches' tokens, each with mean 0 and variance 1."""
    return F.layer_norm(x[1:], (WIDTH,), eps=1e-6)


def mark_logits(tokens: Tensor, probes: dict[str, Tensor]) -> Tensor:
    """(pictures, down, across, WIDTH) to (pictures, marks, CELLS * down, CELLS * across).

    Each token marks a square of twice its own side, and the squares fade into each other.
    """
    hidden = F.gelu(F.linear(tokens, probes["hidden.weight"], probes["hidden.bias"]))
    squares = F.linear(hidden, probes["marks.weight"], probes["marks.bias"]).flatten(1, 2).transpose(1, 2)
    tent = CELLS - (torch.arange(2 * CELLS) + 0.5 - CELLS).abs()
    window = torch.outer(tent, tent).view(-1, 1)
    size = (CELLS * tokens.shape[1], CELLS * tokens.shape[2])
    overlay = torch.nn.Fold(size, 2 * CELLS, padding=CELLS // 2, stride=CELLS)
    return overlay(squares * window.repeat(len(MARKS), 1)) / overlay(window.expand(-1, squares.shape[2]))


def look(rgb: Tensor, probes: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
    """Unit meanings (down, across, WIDTH), and the chance of each mark (CELLS * down, CELLS * across, marks)."""
    down, across = (side // PATCH for side in rgb.shape[1:])
    tokens = standardise(run_layers(embed(rgb), 0, KEPT_LAYERS))
    meanings = F.normalize(F.linear(tokens, probes["meaning.weight"], probes["meaning.bias"]), dim=1)
    marks = mark_logits(tokens.view(1, down, across, WIDTH), probes)[0].sigmoid()
    return meanings.view(down, across, WIDTH), marks.permute(1, 2, 0)
