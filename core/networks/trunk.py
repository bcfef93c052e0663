"""The pretrained MobileNetV4 that both halves of `scout` start from."""

from importlib.resources import files

import timm
import torch
from safetensors.torch import load
from torch import Tensor, nn

STAGE_WIDTHS = (32, 64, 96, 128)  # at strides 4, 8, 16 and 32
MEAN, DEVIATION = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)  # ImageNet's


class Trunk(nn.Module):
    """Maps RGB bytes (batch, height, width, 3) to a feature map for each stage."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, stages: int) -> None:
        super().__init__()
        source = timm.create_model("mobilenetv4_conv_small", num_classes=0)
        self.stem = nn.Sequential(source.get_submodule("conv_stem"), source.get_submodule("bn1"))
        self.stages = nn.ModuleList(list(source.get_submodule("blocks").children())[:stages])
        self.register_buffer("mean", torch.tensor(MEAN).view(1, 3, 1, 1))
        self.register_buffer("deviation", torch.tensor(DEVIATION).view(1, 3, 1, 1))

    def load_pretrained(self) -> None:
        """Take the bundled ImageNet weights, so that training needs no download."""
        weights = load((files("teascout.resources") / "trunk.safetensors").read_bytes())
        self.load_state_dict({name: weights[name] for name in self.state_dict()})

    def forward(self, pictures: Tensor) -> list[Tensor]:
        features = self.stem((pictures.permute(0, 3, 1, 2).float() - self.mean) / self.deviation)
        maps = []
        for stage in self.stages:
            features = stage(features)
            maps.append(features)
        return maps
