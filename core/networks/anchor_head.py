"""YOLOv7's anchor head, which both papers' networks end in."""

import math

import torch
from torch import Tensor, nn

from teascout.core.networks.finder import STRIDES, Cells, Finder, grid

ANCHORS = (
    ((10, 13), (16, 30), (33, 23)),
    ((30, 61), (62, 45), (59, 119)),
    ((116, 90), (156, 198), (373, 326)),
)


class AnchorHead(nn.Module):
    """Its cells run anchor by anchor, and row by row within each."""

    anchors: Tensor

    def __init__(self, body: nn.Module, width: int, species: int, scale: int) -> None:
        super().__init__()
        self.body, self.stride, self._fields = body, STRIDES[scale], 5 + species
        self.register_buffer("anchors", torch.tensor(ANCHORS[scale], dtype=torch.float32))
        # YOLOv7's implicit terms: a learned shift before the last layer and a gain after it.
        self.shift = nn.Parameter(torch.randn(width, 1, 1) * 0.02)
        self.outputs = nn.Conv2d(width, 3 * self._fields, 1)
        self.outputs_gain = nn.Parameter(1 + torch.randn(3 * self._fields, 1, 1) * 0.02)
        assert self.outputs.bias is not None
        bias = self.outputs.bias.data.view(3, -1)
        bias[:, 4] += math.log(8 / (640 / self.stride) ** 2)
        bias[:, 5:] += math.log(0.6 / (species - 0.99))

    def forward(self, features: Tensor) -> Cells:
        features, batch = self.body(features), features.shape[0]
        with torch.autocast(features.device.type, enabled=False):
            raw = self.outputs(features.float() + self.shift) * self.outputs_gain
        raw = raw.reshape(batch, 3, self._fields, -1).transpose(2, 3)
        doubled, cells = 2 * raw[..., :4].sigmoid(), grid(features)
        middles = (doubled[..., :2] - 0.5 + cells) * self.stride
        halves = doubled[..., 2:].square() * self.anchors[:, None] / 2
        boxes = torch.cat([middles - halves, middles + halves], -1)
        centres = ((cells + 0.5) * self.stride).repeat(3, 1)
        return Cells(
            boxes.flatten(1, 2), raw[..., 4].flatten(1), raw[..., 5:].flatten(1, 2), centres
        )


class AnchorFinder(Finder):
    anchors_per_cell = 3
    per_species = ".outputs", 5

    @property
    def anchors(self) -> list[Tensor]:
        return [head.get_buffer("anchors") for head in self.heads]

    def species_probabilities(self, logits: Tensor) -> Tensor:
        return logits.sigmoid()
