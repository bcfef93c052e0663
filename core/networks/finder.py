"""What every architecture offers to training, export and heatmaps."""

from typing import ClassVar, NamedTuple

import torch
from torch import Tensor, nn

STRIDES = (8, 16, 32)


class Cells(NamedTuple):
    """What a finder says at every cell of every scale, before any is chosen."""

    boxes: Tensor  # (batch, cells, 4), corners in input pixels
    object_logits: Tensor  # (batch, cells)
    species_logits: Tensor  # (batch, cells, species)
    centres: Tensor  # (cells, 2)


class Finder(nn.Module):
    """A trunk, a neck and a head at each of `STRIDES`. It takes RGB bytes, channels last."""

    trunk: nn.Module
    neck: nn.Module
    heads: nn.ModuleList
    anchors_per_cell: ClassVar[int] = 1
    # Weights with a row for each species, and how many other rows lead each anchor's.
    per_species: ClassVar[tuple[str, int]]

    def forward(self, pictures: Tensor) -> Cells:
        return self.predict(self.neck(self.features(pictures)))

    def features(self, pictures: Tensor) -> list[Tensor]:
        maps: list[Tensor] = self.trunk(pictures)
        return maps[-len(STRIDES) :]

    def predict(self, maps: list[Tensor]) -> Cells:
        scales = [head(features) for head, features in zip(self.heads, maps, strict=True)]
        boxes, objects, species, centres = zip(*scales, strict=True)
        return Cells(
            torch.cat(boxes, 1), torch.cat(objects, 1), torch.cat(species, 1), torch.cat(centres)
        )

    def species_probabilities(self, logits: Tensor) -> Tensor:
        return logits.softmax(-1)

    def freeze_for_speed(self) -> None:
        """Stop training the pretrained parts that cost the most and gain the least."""

    def cell_counts(self, height: int, width: int) -> list[int]:
        return [self.anchors_per_cell * (height // x) * (width // x) for x in STRIDES]


def grid(features: Tensor) -> Tensor:
    """The (column, row) of each cell of a feature map, row by row."""
    rows, columns = (torch.arange(n, device=features.device) for n in features.shape[2:])
    return torch.stack(torch.meshgrid(columns, rows, indexing="xy"), -1).reshape(-1, 2)
