"""The attention modules that the two papers use or compare. Each keeps its input's shape."""

import math

import torch
from torch import Tensor, nn

from teascout.core.networks.blocks import Layer, linear, relu


class CoordinateAttention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        narrow = max(8, width // 32)
        self.squeeze = nn.Sequential(
            nn.Conv2d(width, narrow, 1), nn.BatchNorm2d(narrow), nn.Hardswish()
        )
        self.rows, self.columns = nn.Conv2d(narrow, width, 1), nn.Conv2d(narrow, width, 1)

    def forward(self, x: Tensor) -> Tensor:
        strips = torch.cat([x.mean(3, keepdim=True), x.mean(2, keepdim=True).transpose(2, 3)], 2)
        strips, height = self.squeeze(strips), x.shape[2]
        rows, columns = self.rows(strips[:, :, :height]), self.columns(strips[:, :, height:])
        gated: Tensor = x * rows.sigmoid() * columns.transpose(2, 3).sigmoid()
        return gated


class SqueezeExcite(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.mlp = nn.Sequential(
            nn.Conv2d(width, width // 16, 1, bias=False),
            nn.ReLU(),
            nn.Conv2d(width // 16, width, 1, bias=False),
        )

    def forward(self, x: Tensor) -> Tensor:
        return x * torch.sigmoid(self.mlp(x.mean((2, 3), keepdim=True)))


class Cbam(SqueezeExcite):
    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.spatial = nn.Conv2d(2, 1, 7, padding=3)

    def forward(self, x: Tensor) -> Tensor:
        pooled = x.mean((2, 3), keepdim=True), x.amax((2, 3), keepdim=True)
        x = x * torch.sigmoid(self.mlp(pooled[0]) + self.mlp(pooled[1]))
        summary = torch.cat([x.mean(1, keepdim=True), x.amax(1, keepdim=True)], 1)
        return x * torch.sigmoid(self.spatial(summary))


class Eca(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        kernel = math.floor((math.log2(width) + 1) / 2) | 1
        self.across = nn.Conv1d(1, 1, kernel, padding=kernel // 2, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        return x * torch.sigmoid(self.across(x.mean((2, 3))[:, None]))[:, 0, :, None, None]


class ContextualTransformer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self._width = width
        self.key, self.value = relu(width, width, 3, groups=4), linear(width, width)
        self.weigh = nn.Sequential(relu(2 * width, width // 2), nn.Conv2d(width // 2, 9 * width, 1))

    def forward(self, x: Tensor) -> Tensor:
        key: Tensor = self.key(x)
        weights = self.weigh(torch.cat([key, x], 1)).reshape(x.shape[0], self._width, 9, -1)
        weighted: Tensor = weights.mean(2).softmax(-1).reshape(x.shape) * self.value(x)
        return key + weighted


class MultiScaleAttention(nn.Module):
    """EMA: efficient multi-scale attention, in which groups of channels share their weights."""

    def __init__(self, width: int, groups: int = 2) -> None:
        super().__init__()
        self._width = part = width // groups
        self.strip, self.local = nn.Conv2d(part, part, 1), nn.Conv2d(part, part, 3, padding=1)
        self.norm = nn.GroupNorm(part, part)

    def forward(self, x: Tensor) -> Tensor:
        z = x.reshape(-1, self._width, x.shape[2], x.shape[3])
        rows, columns = (self.strip(z.mean(axis, keepdim=True)).sigmoid() for axis in (3, 2))
        gated, local = self.norm(z * rows * columns), self.local(z)
        crossed = _channel_weights(gated) * local + _channel_weights(local) * gated
        return (z * torch.sigmoid(crossed.sum(1, keepdim=True))).reshape(x.shape)


def _channel_weights(x: Tensor) -> Tensor:
    return x.mean((2, 3), keepdim=True).softmax(1)


ATTENTION: dict[str, Layer] = {
    "none": nn.Identity,
    "ca": CoordinateAttention,
    "se": SqueezeExcite,
    "cbam": Cbam,
    "eca": Eca,
    "cot": ContextualTransformer,
    "ema": MultiScaleAttention,
}
