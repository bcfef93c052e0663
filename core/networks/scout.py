"""`scout`: a finder that boxes objects, and a namer that embeds a crop of each."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from teascout.core.networks.trunk import STAGE_WIDTHS, Trunk

WIDTH = 64
STRIDES = (8, 16, 32)


class Cells(NamedTuple):
    """What a finder says at every cell of every scale, before any is chosen."""

    boxes: Tensor  # (batch, cells, 4), corners in input pixels
    object_logits: Tensor  # (batch, cells)
    species_logits: Tensor  # (batch, cells, species)
    centres: Tensor  # (cells, 2)


def cell_count(height: int, width: int) -> int:
    return sum((height // stride) * (width // stride) for stride in STRIDES)


def _convolution(source: int, target: int, kernel: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(source, target, kernel, padding=kernel // 2, bias=False),
        nn.BatchNorm2d(target),
        nn.ReLU(inplace=True),
    )


def _separable(kernel: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(WIDTH, WIDTH, kernel, stride, kernel // 2, groups=WIDTH, bias=False),
        nn.BatchNorm2d(WIDTH),
        *_convolution(WIDTH, WIDTH),
    )


class PathAggregation(nn.Module):
    """Mixes three scales top-down and then bottom-up, with depthwise convolutions."""

    def __init__(self) -> None:
        super().__init__()
        self.lateral = nn.ModuleList(_convolution(width, WIDTH) for width in STAGE_WIDTHS[1:])
        self.context = _separable(5)
        self.top_down = nn.ModuleList([_separable(3), _separable(3)])
        self.shrink = nn.ModuleList([_separable(3, 2), _separable(3, 2)])
        self.bottom_up = nn.ModuleList([_separable(3), _separable(3)])

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        fine, middle, coarse = (layer(x) for layer, x in zip(self.lateral, maps, strict=True))
        coarse = coarse + self.context(coarse)
        middle = self.top_down[0](middle + functional.interpolate(coarse, scale_factor=2))
        fine = self.top_down[1](fine + functional.interpolate(middle, scale_factor=2))
        middle = middle + self.bottom_up[0](middle + self.shrink[0](fine))
        coarse = coarse + self.bottom_up[1](coarse + self.shrink[1](middle))
        return [fine, middle, coarse]


class Head(nn.Module):
    """Predicts a box, "is it an object" and "which species" at each cell of one scale.

    The two questions are separate so that every species teaches the first.
    """

    def __init__(self, species: int, stride: int) -> None:
        super().__init__()
        self.stride = stride
        self.body = _separable(3)
        self.place = nn.Conv2d(WIDTH, 5, 1)
        self.species = nn.Conv2d(WIDTH, species, 1)
        assert self.place.bias is not None
        nn.init.normal_(self.place.weight, std=0.01)
        self.place.bias.data = torch.tensor([0.0, 0.0, 0.0, 0.0, math.log(0.01)])

    def forward(self, features: Tensor) -> Cells:
        features = self.body(features)
        # Half precision is too coarse for pixel positions.
        with torch.autocast(features.device.type, enabled=False):
            place = self.place(features.float()).flatten(2).transpose(1, 2)
            species = self.species(features.float()).flatten(2).transpose(1, 2)
        rows, columns = (torch.arange(n, device=features.device) for n in features.shape[2:])
        grid = torch.stack(torch.meshgrid(columns, rows, indexing="xy"), -1)
        centres = (grid.reshape(-1, 2) + 0.5) * self.stride
        reach = place[..., :4].clamp(max=4).exp() * (2 * self.stride)
        boxes = torch.cat([centres - reach[..., :2], centres + reach[..., 2:]], -1)
        return Cells(boxes, place[..., 4], species, centres)


class Finder(nn.Module):
    """Takes RGB bytes (batch, height, width, 3) whose sides are multiples of 32."""

    def __init__(self, species: int) -> None:
        super().__init__()
        self.trunk = Trunk(stages=len(STAGE_WIDTHS))
        self.neck = PathAggregation()
        self.heads = nn.ModuleList(Head(species, stride) for stride in STRIDES)

    def forward(self, pictures: Tensor) -> Cells:
        return self.from_features(self.trunk(pictures)[1:])

    def from_features(self, maps: list[Tensor]) -> Cells:
        maps = self.neck(maps)
        scales = [head(features) for head, features in zip(self.heads, maps, strict=True)]
        boxes, objects, species, centres = zip(*scales, strict=True)
        return Cells(
            torch.cat(boxes, 1), torch.cat(objects, 1), torch.cat(species, 1), torch.cat(centres)
        )


class Namer(nn.Module):
    """Embeds crops as unit vectors. It is never trained, so stored embeddings stay valid."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = Trunk(stages=len(STAGE_WIDTHS) + 1)

    def forward(self, crops: Tensor) -> Tensor:
        features = self.trunk(crops)[-1]
        # The middle of a crop is the object, and the root keeps a few channels from ruling.
        bell = torch.sin(
            torch.pi * (torch.arange(features.shape[-1]) + 2) / (features.shape[-1] + 3)
        )
        weighted = features * (bell[:, None] * bell).square()
        return functional.normalize((weighted.mean((2, 3)) + 1e-12).sqrt(), dim=1)
