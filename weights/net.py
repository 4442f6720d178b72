"""The slim encoder and its blockwise decoder. Level l (1-5) is VGG's relu{l}_1."""

import zlib
from pathlib import Path

import torch
from safetensors.torch import load_file, save, save_file
from torch import Tensor, nn

WIDTHS = [16, 32, 64, 128, 128]
CONVS_BEFORE_POOL = [1, 1, 2, 2]  # on the way to levels 2-5


def conv(inputs: int, outputs: int) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, 3, padding=1, padding_mode="replicate")


def conv_relu(inputs: int, outputs: int) -> list[nn.Module]:
    return [conv(inputs, outputs), nn.ReLU(inplace=True)]


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        blocks = [nn.Sequential(*conv_relu(3, WIDTHS[0]))]
        for low, high, count in zip(WIDTHS[:-1], WIDTHS[1:], CONVS_BEFORE_POOL, strict=True):
            before = [layer for _ in range(count) for layer in conv_relu(low, low)]
            blocks.append(nn.Sequential(*before, nn.MaxPool2d(2), *conv_relu(low, high)))
        self.b = nn.ModuleList(blocks)

    def forward(self, rgb: Tensor, top: int = 5) -> list[Tensor]:
        """sRGB in 0-1 to the features of levels 1 to top."""
        x, levels = rgb * 4 - 2, []
        for index in range(top):
            x = self.b[index](x)
            levels.append(x)
        return levels


class Decoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        blocks: list[nn.Module] = [conv(WIDTHS[0], 3)]
        for low, high, count in zip(WIDTHS[:-1], WIDTHS[1:], CONVS_BEFORE_POOL, strict=True):
            after = conv_relu(low, low) if count > 1 else []
            doubling = nn.Upsample(scale_factor=2)
            blocks.append(nn.Sequential(*conv_relu(high, high), doubling, *conv_relu(high, low), *after))
        self.b = nn.ModuleList(blocks)
        for layer in self.modules():
            if isinstance(layer, nn.Conv2d) and layer.bias is not None:
                nn.init.kaiming_normal_(layer.weight)
                layer.weight.data *= 0.7
                nn.init.constant_(layer.bias, 0.1)

    def down(self, features: Tensor, level: int) -> Tensor:
        """Level to level - 1; from level 1, to sRGB."""
        out: Tensor = self.b[level - 1](features)
        return out * 0.25 + 0.5 if level == 1 else out

    def forward(self, features: Tensor, level: int) -> Tensor:
        for current in range(level, 0, -1):
            features = self.down(features, current)
        return features


class Model(nn.Module):
    """Both halves, under the tensor names of the weights file."""

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.encoder, self.decoder = Encoder(), Decoder()
        if path:
            self.load_state_dict(load_file(path))
        for parameter in self.parameters():
            if parameter.dim() == 4:
                parameter.data = parameter.data.contiguous(memory_format=torch.channels_last)

    def save(self, path: Path) -> None:
        """In half precision, with the checksum of the data that the engine verifies."""
        tensors = {name: tensor.half().contiguous() for name, tensor in self.state_dict().items()}
        data = save(tensors)[-sum(tensor.nbytes for tensor in tensors.values()) :]
        save_file(tensors, path, {"crc32": f"{zlib.crc32(data):08x}"})
