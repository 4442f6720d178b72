"""VGG16 with its ImageNet weights, from the Hugging Face hub."""

from itertools import pairwise

import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor

CONVS_BY_LEVEL = [(0, 2), (5, 7), (10, 12, 14), (17, 19, 21), (24, 26, 28)]
MEAN, SD = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[:, :, None, None]


class Teacher:
    def __init__(self) -> None:
        stored = load_file(hf_hub_download("timm/vgg16.tv_in1k", "model.safetensors"))
        self.weights = {
            index: (
                stored[f"features.{index}.weight"].contiguous(memory_format=torch.channels_last),
                stored[f"features.{index}.bias"].clone(),
            )
            for convs in CONVS_BY_LEVEL
            for index in convs
        }

    def layer(self, x: Tensor, index: int) -> Tensor:
        return F.conv2d(F.pad(x, (1,) * 4, mode="replicate"), *self.weights[index]).relu_()

    def __call__(self, rgb: Tensor) -> list[Tensor]:
        """sRGB in 0-1 to relu1_1 ... relu5_1."""
        levels = [self.layer((rgb - MEAN) / SD, 0)]
        for below, convs in pairwise(CONVS_BY_LEVEL):
            x = levels[-1]
            for index in below[1:]:
                x = self.layer(x, index)
            levels.append(self.layer(F.max_pool2d(x, 2), convs[0]))
        return levels
