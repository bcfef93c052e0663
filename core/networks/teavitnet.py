"""TeaViTNet: MobileViT, PANet, RFB, EMA and ODCSPLayer.

The paper gives no widths, so this fits its counts without claiming to be the authors' network.
"""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from teascout.core.networks.anchor_head import AnchorFinder, AnchorHead
from teascout.core.networks.attention import ATTENTION
from teascout.core.networks.blocks import Layer, PaNet, PerScale, linear, relu, silu
from teascout.core.networks.mobilevit import WIDTHS, MobileVit

NECK_WIDTHS = (64, 128, 256)


class ReceptiveFields(nn.Module):
    """RFB-s."""

    def __init__(self, width: int) -> None:
        super().__init__()
        part = width // 4
        branches = (
            [relu(width, part), linear(part, part, 3)],
            [relu(width, part), relu(part, part, (3, 1)), linear(part, part, 3, dilation=3)],
            [relu(width, part), relu(part, part, (1, 3)), linear(part, part, 3, dilation=3)],
            [
                relu(width, part // 2),
                relu(part // 2, part * 3 // 4, (1, 3)),
                relu(part * 3 // 4, part, (3, 1)),
                linear(part, part, 3, dilation=5),
            ],
        )
        self.branches = nn.ModuleList(nn.Sequential(*layers) for layers in branches)
        self.merge, self.shortcut = linear(width, width), linear(width, width)

    def forward(self, x: Tensor) -> Tensor:
        merged = self.merge(torch.cat([branch(x) for branch in self.branches], 1))
        return torch.relu(0.1 * merged + self.shortcut(x))


class OmniDynamicConvolution(nn.Module):
    """ODConv: each picture gets its own 3×3 kernel, mixed from four and gated three ways."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self._width, narrow = width, max(16, width // 16)
        self.kernels = nn.Parameter(torch.randn(4, width * width * 9) * (2 / (width * 9)) ** 0.5)
        self.summary = relu(width, narrow)
        self.gates = nn.ModuleList(nn.Conv2d(narrow, size, 1) for size in (width, width, 9, 4))

    def forward(self, x: Tensor) -> Tensor:
        batch, width, summary = (
            int(x.shape[0]),
            self._width,
            self.summary(x.mean((2, 3), keepdim=True)),
        )
        inputs, outputs, taps, mix = (gate(summary) for gate in self.gates)
        kernels = (mix.flatten(1).softmax(1) @ self.kernels).reshape(batch, width * width, 9)
        kernels = (kernels * taps.sigmoid().reshape(batch, 1, 9)).reshape(
            batch * width, width, 3, 3
        )
        stacked = (x * inputs.sigmoid()).reshape(1, batch * width, x.shape[2], x.shape[3])
        mixed = functional.conv2d(stacked, kernels, padding=1, groups=batch).reshape(x.shape)
        return mixed * torch.sigmoid(outputs)


def _plain_bottleneck(width: int) -> nn.Module:
    return nn.Sequential(silu(width, width), silu(width, width, 3))


def _dynamic_bottleneck(width: int) -> nn.Module:
    half = width // 2
    dynamic = OmniDynamicConvolution(half), nn.BatchNorm2d(half), nn.SiLU()
    return nn.Sequential(silu(width, half), *dynamic, silu(half, width))


class CspLayer(nn.Module):
    def __init__(self, source: int, target: int, depth: int, bottleneck: Layer) -> None:
        super().__init__()
        self._half = target // 2
        self.entry, self.merge = silu(source, target), silu((2 + depth) * self._half, target)
        self.bottlenecks = nn.ModuleList(bottleneck(self._half) for _ in range(depth))

    def forward(self, x: Tensor) -> Tensor:
        x = self.entry(x)
        parts = [x[:, : self._half], x[:, self._half :]]
        for bottleneck in self.bottlenecks:
            parts.append(parts[-1] + bottleneck(parts[-1]))
        merged: Tensor = self.merge(torch.cat(parts, 1))
        return merged


class Teavitnet(AnchorFinder):
    def __init__(self, species: int, panet: str, rfb: str, attention: str, odcsp: str) -> None:
        super().__init__()
        self.trunk = MobileVit()
        laterals = [silu(*pair) for pair in zip(WIDTHS, NECK_WIDTHS, strict=True)]
        if rfb == "on":
            laterals[-1].append(ReceptiveFields(NECK_WIDTHS[-1]))
        bottleneck = _dynamic_bottleneck if odcsp == "on" else _plain_bottleneck
        fuse: list[Layer] = [
            partial(CspLayer, depth=x, bottleneck=bottleneck) for x in (2, 2, 2, 1)
        ]
        self.neck = nn.Sequential(
            PerScale(laterals),
            PaNet(fuse, silu) if panet == "on" else nn.Identity(),
            PerScale(ATTENTION[attention](width) for width in NECK_WIDTHS),
        )
        self.heads = nn.ModuleList(
            AnchorHead(silu(width, width, 3), width, species, scale)
            for scale, width in enumerate(NECK_WIDTHS)
        )
