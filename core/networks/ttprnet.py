"""TTPRNet: YOLOv7-tiny with CNeB stages, coordinate attention and GSConv."""

import torch
from timm.models.convnext import ConvNeXtBlock
from torch import Tensor, nn
from torch.nn import functional

from teascout.core.networks.anchor_head import AnchorFinder, AnchorHead
from teascout.core.networks.attention import ATTENTION
from teascout.core.networks.blocks import Layer, PaNet, PerScale, leaky, silu, unit_range


class Elan(nn.Module):
    def __init__(self, source: int, target: int) -> None:
        super().__init__()
        half = target // 2
        self.bypass, self.entry = leaky(source, half), leaky(source, half)
        self.first, self.second = leaky(half, half, 3), leaky(half, half, 3)
        self.merge = leaky(4 * half, target)

    def forward(self, x: Tensor) -> Tensor:
        entered = self.entry(x)
        first = self.first(entered)
        merged: Tensor = self.merge(
            torch.cat([self.second(first), first, entered, self.bypass(x)], 1)
        )
        return merged


class CnebStage(nn.Module):
    """A CNeB block, and the extra 1×1 layer that the paper's parameter counts need."""

    def __init__(self, source: int, target: int) -> None:
        super().__init__()
        half = target // 2
        self.deep = nn.Sequential(silu(source, half), ConvNeXtBlock(half))
        self.bypass = silu(source, half)
        self.merge = nn.Sequential(silu(target, target), leaky(target, target))

    def forward(self, x: Tensor) -> Tensor:
        merged: Tensor = self.merge(torch.cat([self.deep(x), self.bypass(x)], 1))
        return merged


class GsConv(nn.Module):
    def __init__(self, source: int, target: int, kernel: int = 1, stride: int = 1) -> None:
        super().__init__()
        half = target // 2
        self.dense, self.cheap = (
            silu(source, half, kernel, stride),
            silu(half, half, 5, groups=half),
        )

    def forward(self, x: Tensor) -> Tensor:
        dense = self.dense(x)
        both = torch.cat([dense, self.cheap(dense)], 1)
        return torch.cat([both[:, ::2], both[:, 1::2]], 1)


class PyramidPooling(nn.Module):
    """SPPCSPC, with attention on both branches."""

    def __init__(self, attention: Layer) -> None:
        super().__init__()
        self.bypass = nn.Sequential(leaky(512, 256), attention(256))
        self.entry = leaky(512, 256)
        self.pooled = nn.Sequential(leaky(1024, 256), attention(256))
        self.merge = leaky(512, 256)

    def forward(self, x: Tensor) -> Tensor:
        pools = [self.entry(x)]
        for _ in range(3):  # pooling by 5 twice is pooling by 9, and three times by 13
            pools.insert(0, functional.max_pool2d(pools[0], 5, 1, 2))
        merged: Tensor = self.merge(
            torch.cat([self.pooled(torch.cat(pools, 1)), self.bypass(x)], 1)
        )
        return merged


class Backbone(nn.Module):
    def __init__(self, cneb: str) -> None:
        super().__init__()
        self.stem = nn.Sequential(leaky(3, 32, 3, 2), leaky(32, 64, 3, 2))
        widths = {"2": (64, 64), "3": (64, 128), "4": (128, 256), "5": (256, 512)}
        self.stages = nn.ModuleList(
            (CnebStage if stage in cneb else Elan)(*pair) for stage, pair in widths.items()
        )

    def forward(self, pictures: Tensor) -> list[Tensor]:
        maps = [self.stages[0](self.stem(unit_range(pictures)))]
        for stage in list(self.stages)[1:]:
            maps.append(stage(functional.max_pool2d(maps[-1], 2)))
        return maps


class Ttprnet(AnchorFinder):
    """`cneb` lists the backbone stages, 2 to 5, that use CNeB, or is "neck" or "none"."""

    def __init__(self, species: int, cneb: str, attention: str, gsconv: str) -> None:
        super().__init__()
        attend = ATTENTION[attention]
        self.trunk = Backbone(cneb)
        laterals = [nn.Sequential(leaky(2 * width, width), attend(width)) for width in (64, 128)]
        self.neck = nn.Sequential(
            PerScale([*laterals, PyramidPooling(attend)]),
            PaNet([CnebStage if cneb == "neck" else Elan] * 4, GsConv if gsconv == "on" else leaky),
        )
        self.heads = nn.ModuleList(
            AnchorHead(leaky(width, 2 * width, 3), 2 * width, species, scale)
            for scale, width in enumerate((64, 128, 256))
        )
