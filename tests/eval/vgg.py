"""VGG16 with its ImageNet weights, run by vgg.c."""

import ctypes
from pathlib import Path

import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from torch import Tensor

from teacher import CONVS_BY_LEVEL, MEAN, SD


def address(tensor: Tensor) -> ctypes.c_void_p:
    return ctypes.c_void_p(tensor.data_ptr())


class Vgg:
    def __init__(self, build: Path) -> None:
        self.library = ctypes.CDLL(str(build.absolute() / "tests/eval/libvgg.so"))
        self.library.vgg_layer.restype = ctypes.c_void_p
        self.blocks = []
        with safe_open(hf_hub_download("timm/vgg16.tv_in1k", "model.safetensors"), "pt") as stored:
            for convs in CONVS_BY_LEVEL:
                layers = (ctypes.c_void_p * len(convs))()
                for place, index in enumerate(convs):
                    weight, bias = (stored.get_tensor(f"features.{index}.{part}") for part in ("weight", "bias"))
                    layers[place] = self.library.vgg_layer(address(weight), address(bias), weight.shape[1], len(bias))
                self.blocks.append((layers, len(bias)))

    def __call__(self, rgb: Tensor) -> list[Tensor]:
        """(3, H, W) in 0-1 to relu1_2, relu2_2, relu3_3, relu4_3 and relu5_3, each (H, W, C)."""
        x, levels = F.pad(((rgb - MEAN) / SD).permute(1, 2, 0), (0, 13)).contiguous(), []
        for layers, channels in self.blocks:
            height, width = x.shape[:2]
            levels.append(torch.empty(height, width, channels))
            if not self.library.vgg_block(layers, len(layers), address(x), width, height, address(levels[-1])):
                raise MemoryError
            x = F.max_pool2d(levels[-1][None].permute(0, 3, 1, 2), 2)[0].permute(1, 2, 0).contiguous()
        return levels
