"""Layers that TTPRNet and TeaViTNet are both built from."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

Layer = Callable[..., nn.Module]


def convolution(
    source: int,
    target: int,
    kernel: int | tuple[int, int] = 1,
    stride: int = 1,
    *,
    activation: Layer,
    groups: int = 1,
    dilation: int = 1,
) -> nn.Sequential:
    height, width = (kernel, kernel) if isinstance(kernel, int) else kernel
    padding = height // 2 * dilation, width // 2 * dilation
    return nn.Sequential(
        nn.Conv2d(source, target, (height, width), stride, padding, dilation, groups, bias=False),
        nn.BatchNorm2d(target, eps=1e-3, momentum=0.03),
        activation(),
    )


leaky = partial(convolution, activation=partial(nn.LeakyReLU, 0.1, inplace=True))
silu = partial(convolution, activation=nn.SiLU)
relu = partial(convolution, activation=nn.ReLU)
linear = partial(convolution, activation=nn.Identity)


def unit_range(pictures: Tensor) -> Tensor:
    return pictures.permute(0, 3, 1, 2).float() / 255


class PaNet(nn.Module):
    """Mixes maps 64, 128 and 256 wide top-down and then bottom-up.

    `fuse` makes the four blocks that join two maps, in order; `resample` the layers between.
    """

    def __init__(self, fuse: list[Layer], resample: Layer) -> None:
        super().__init__()
        widths = (256, 128), (128, 64), (256, 128), (512, 256)
        self.fuse = nn.ModuleList(make(*pair) for make, pair in zip(fuse, widths, strict=True))
        self.narrow = nn.ModuleList([resample(256, 128), resample(128, 64)])
        self.shrink = nn.ModuleList([resample(64, 128, 3, 2), resample(128, 256, 3, 2)])

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        fine, middle, coarse = maps
        double = partial(functional.interpolate, scale_factor=2)
        middle = self.fuse[0](torch.cat([middle, double(self.narrow[0](coarse))], 1))
        fine = self.fuse[1](torch.cat([fine, double(self.narrow[1](middle))], 1))
        middle = self.fuse[2](torch.cat([self.shrink[0](fine), middle], 1))
        coarse = self.fuse[3](torch.cat([self.shrink[1](middle), coarse], 1))
        return [fine, middle, coarse]


class PerScale(nn.ModuleList):
    """One layer for each map."""

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        return [layer(features) for layer, features in zip(self, maps, strict=True)]
