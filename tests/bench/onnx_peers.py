"""Both networks in ONNX Runtime, on the same weights: in floats, and in each of its kinds of int8."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnxruntime
import torch
import torch.nn.functional as F
from onnxruntime import quantization
from safetensors.torch import load_file
from torch import Tensor, nn

import vision
from net import Model
from torch_peers import median_seconds

REPEATS = 11
SIDES = {"painting": 512, "vision": 17 * vision.PATCH}


class Painting(nn.Module):
    """Up to level 5 and back."""

    def __init__(self, weights: Path) -> None:
        super().__init__()
        self.model = Model(weights)

    def forward(self, rgb: Tensor) -> Tensor:
        out: Tensor = self.model.decoder(self.model.encoder(rgb)[-1], 5)
        return out

    def pad_with_zeros(self) -> None:
        """The peer does that faster than repeating the edges."""
        for layer in self.modules():
            if isinstance(layer, nn.Conv2d):
                layer.padding_mode = "zeros"


class Vision(nn.Module):
    """The meanings. The peer is spared the marks."""

    def __init__(self, probes: Path) -> None:
        super().__init__()
        self.probes = {name: tensor.float() for name, tensor in load_file(probes).items()}

    def forward(self, rgb: Tensor) -> Tensor:
        tokens = vision.standardise(vision.run_layers(vision.embed(rgb[0]), 0, vision.KEPT_LAYERS))
        return F.normalize(F.linear(tokens, self.probes["meaning.weight"], self.probes["meaning.bias"]), dim=1)


class OnePicture:
    """Calibrates on the very picture that is timed, which flatters the peer."""

    def __init__(self, rgb: Tensor) -> None:
        self.left = iter([{"rgb": rgb.numpy()}])

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self.left, None)


def read_picture(path: Path, side: int) -> Tensor:
    return (
        torch.from_numpy(np.fromfile(path, np.float32)).view(1, side, side, 4)[..., :3].permute(0, 3, 1, 2).contiguous()
    )


def relative_error(got: Tensor, wanted: Tensor) -> float:
    return float((got.reshape(wanted.shape) - wanted).norm() / wanted.norm())


def variants(network: nn.Module, rgb: Tensor, folder: Path) -> Iterator[tuple[str, Path]]:
    plain, fused, small = (folder / f"{name}.onnx" for name in ("plain", "fused", "small"))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(network, (rgb,), plain, input_names=["rgb"], opset_version=20, dynamo=False)
    yield "floats", plain
    quantization.quant_pre_process(plain, fused, skip_symbolic_shape=True)
    # Without byte dot products, full weights overflow its 16-bit sums.
    for bits in (8, 7):
        settings = {"per_channel": True, "reduce_range": bits == 7, "weight_type": quantization.QuantType.QInt8}
        if isinstance(network, Vision):
            quantization.quantize_dynamic(fused, small, op_types_to_quantize=["MatMul", "Gemm"], **settings)
        else:
            quantization.quantize_static(
                fused, small, OnePicture(rgb), activation_type=quantization.QuantType.QUInt8, **settings
            )
        yield f"int8 with {bits}-bit weights", small


@torch.no_grad()
def measure(weights: Path, folder: Path, threads: int) -> Iterator[tuple[str, float, float]]:
    """Names, seconds, and errors against PyTorch. The folder has what `stages` wrote."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    for name, network in (("painting", Painting(weights)), ("vision", Vision(weights.with_name("probes.safetensors")))):
        rgb = read_picture(folder / f"{name}.in", SIDES[name])
        own = folder / f"{name}.out"
        ours = read_picture(own, SIDES[name]) if name == "painting" else torch.from_numpy(np.fromfile(own, np.float32))
        yield f"{name}: Motley", 0, relative_error(ours, network(rgb))
        if isinstance(network, Painting):
            network.pad_with_zeros()
        wanted = network(rgb)
        for kind, path in variants(network, rgb, folder):
            session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

            def run(session: onnxruntime.InferenceSession = session, rgb: Tensor = rgb) -> Tensor:
                return torch.from_numpy(session.run(None, {"rgb": rgb.numpy()})[0])

            yield f"{name}: {kind}", median_seconds(run, REPEATS), relative_error(run(), wanted)
