"""What each half of the network is trained to do. A lesson's forward() gives one batch's loss terms."""

import copy
import random
from collections import deque

import torch
import torch.nn.functional as F
from PIL import Image
from torch import Tensor, nn

from net import WIDTHS, Model
from pictures import crops
from teacher import Teacher

BATCH = 8


class Normalised(nn.Module):
    """A convolution with batch normalisation, which starts as the identity and is folded in afterwards."""

    def __init__(self, conv: nn.Conv2d, sample: Tensor) -> None:
        super().__init__()
        self.conv, self.norm = conv, nn.BatchNorm2d(conv.out_channels)
        self.norm.weight.data, self.norm.bias.data = torch.std_mean(conv(sample), (0, 2, 3))
        # The normalisation hides the filters' scale, but the optimiser's step is absolute.
        conv.weight.data /= conv.weight.flatten(1).norm(dim=1)[:, None, None, None]

    def forward(self, x: Tensor) -> Tensor:
        out: Tensor = self.norm(self.conv(x))
        return out

    def folded(self) -> nn.Module:
        plain: nn.Module = nn.utils.fuse_conv_bn_eval(self.conv.eval(), self.norm.eval())
        return plain


def fitted_head(features: Tensor, wanted: Tensor) -> nn.Conv2d:
    """The 1 x 1 convolution that predicts one map from another best, by ridge regression."""
    x, y = (t.transpose(0, 1).flatten(1).double() for t in (features, wanted))
    x = torch.cat([x, torch.ones_like(x[:1])])
    solved = torch.linalg.solve(x @ x.T / x.shape[1] + 1e-3 * torch.eye(len(x)), x @ y.T / x.shape[1]).T.float()
    head = nn.Conv2d(len(x) - 1, len(y), 1)
    head.load_state_dict({"weight": solved[:, :-1, None, None], "bias": solved[:, -1]})
    return head


class EncoderLesson(nn.Module):
    """Each level must predict the teacher's standardised features, and the colours under it, linearly."""

    SIDE = 96
    FRESH = 3  # crops a step; the rest are replayed, since the teacher is most of a step's cost

    @torch.no_grad()
    def __init__(self, model: Model, pictures: list[Image.Image]) -> None:
        super().__init__()
        self.encoder, self.pictures, self.teacher = model.encoder, pictures, Teacher()
        sample = crops(pictures, 64, self.SIDE)
        self.moments = [torch.std_mean(t, (0, 2, 3), keepdim=True) for t in self.teacher(sample)]
        self.replay: deque[list[Tensor]] = deque(maxlen=400)
        wanted = self.remember(sample)
        self.heads = nn.ModuleList(map(fitted_head, self.encoder(sample), wanted))
        x = sample * 4 - 2
        for block in self.encoder.b:
            for name, layer in list(block.named_children()):
                before, x = x, layer(x)
                if isinstance(layer, nn.Conv2d):
                    setattr(block, name, Normalised(layer, before))

    @torch.no_grad()
    def remember(self, rgb: Tensor) -> list[Tensor]:
        """Each level's target: the teacher's channels, then the colours at twice the level's size."""
        wanted = []
        for level, (t, (sd, mean)) in enumerate(zip(self.teacher(rgb), self.moments, strict=True)):
            colours = F.pixel_unshuffle(F.avg_pool2d(rgb, 2 ** (level - 1)), 2) if level else rgb
            wanted.append(torch.cat([(t - mean) / (sd + 0.1 * sd.mean()), colours * 4 - 2], 1))
        self.replay.extend([t[i : i + 1].clone() for t in (rgb, *wanted)] for i in range(len(rgb)))
        return wanted

    def forward(self) -> list[Tensor]:
        self.remember(crops(self.pictures, self.FRESH, self.SIDE))
        chosen = zip(*random.sample(self.replay, BATCH), strict=True)
        rgb, *wanted = (torch.cat(parts).contiguous(memory_format=torch.channels_last) for parts in chosen)
        features, colour = [], torch.zeros(())
        for width, head, level, target in zip(WIDTHS, self.heads, self.encoder(rgb), wanted, strict=True):
            errors = (head(level) - target).square().mean((0, 2, 3))
            features.append(errors[: 4 * width].mean())
            colour = colour + errors[4 * width :].mean()
        return [*features, 1.5 * colour]

    def finish(self) -> None:
        for block in self.encoder.b:
            for name, layer in list(block.named_children()):
                if isinstance(layer, Normalised):
                    setattr(block, name, layer.folded())


class OuterLesson(nn.Module):
    """Make level 1 hold the pixels exactly, while level 2, and so all above it, stays as it was."""

    def __init__(self, model: Model, pictures: list[Image.Image]) -> None:
        super().__init__()
        self.encoder, self.decoder, self.pictures = model.encoder, model.decoder, pictures
        self.before = copy.deepcopy(model.encoder).requires_grad_(False)

    def forward(self) -> list[Tensor]:
        rgb = crops(self.pictures, BATCH, 32)
        levels, wanted = self.encoder(rgb, 2), self.before(rgb, 2)
        kept = F.mse_loss(levels[1], wanted[1]) + 0.1 * F.mse_loss(levels[0], wanted[0])
        return [kept, F.mse_loss(self.decoder.down(levels[0], 1), rgb).sqrt()]

    def finish(self) -> None:
        pass


def grid_error(error: Tensor, period: int) -> Tensor:
    """The part of an error that repeats with the top level's cells: what shows as a grid or a weave."""
    phases = F.pixel_unshuffle(error.flatten(0, 1)[:, None], period).mean((2, 3))
    return (phases - phases.mean(1, keepdim=True)).abs().mean()


class DecoderLesson(nn.Module):
    """From a random level: match the levels on the way down, the pixels, and the result encoded again."""

    def __init__(self, model: Model, pictures: list[Image.Image]) -> None:
        super().__init__()
        self.encoder, self.decoder, self.pictures = model.encoder.requires_grad_(False), model.decoder, pictures
        self.variances = [level.var() for level in self.encoder(crops(pictures, 48, 64))]

    def feature_error(self, features: Tensor, wanted: Tensor, level: int) -> Tensor:
        return F.mse_loss(features, wanted) / self.variances[level - 1]

    def forward(self) -> list[Tensor]:
        top = random.choice([2, 2, 3, 3, 4, 4, 4, 5, 5])
        rgb = crops(self.pictures, BATCH, 96 if top == 5 else 64)
        levels = self.encoder(rgb, top)
        y, blocks = levels[-1], torch.zeros(())
        for level in range(top, 1, -1):
            y = self.decoder.down(y, level)
            blocks = blocks + self.feature_error(y, levels[level - 2], level - 1)
        y = self.decoder.down(y, 1)
        again = list(map(self.feature_error, self.encoder(y, top), levels, range(1, top + 1)))
        direct = F.l1_loss(self.decoder.down(levels[0], 1), rgb)
        pixels = 4 * F.l1_loss(y, rgb) + 4 * F.mse_loss(y, rgb).sqrt() + 3 * direct
        return [
            0.3 * blocks,
            pixels,
            0.3 * torch.stack(again).sum() + again[-1],
            4 * grid_error(y - rgb, 2 ** (top - 1)),
        ]

    def finish(self) -> None:
        self.encoder.requires_grad_(True)
