"""Learning a trained model's feature maps as well as the labels, in place of pretraining."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from teascout.core.networks.finder import Finder


def inner_maps(finder: Finder, pictures: Tensor) -> list[Tensor]:
    """The trunk's three maps, then the neck's."""
    maps = finder.features(pictures)
    return [*maps, *finder.neck(maps)]


class Distillation(nn.Module):
    """A 1×1 layer for each of the student's maps, which must reproduce the teacher's."""

    def __init__(self, student: Finder, teacher: Finder) -> None:
        super().__init__()
        self._teacher = [teacher]  # in a list, so that it is neither trained nor checkpointed
        blank = torch.zeros(1, 64, 64, 3, dtype=torch.uint8)
        with torch.no_grad():
            pairs = zip(inner_maps(student.eval(), blank), inner_maps(teacher, blank), strict=True)
        self.bridges = nn.ModuleList(nn.Conv2d(x.shape[1], y.shape[1], 1) for x, y in pairs)

    def forward(self, maps: list[Tensor], pictures: Tensor) -> Tensor:
        with torch.no_grad():
            wanted = inner_maps(self._teacher[0].to(pictures.device), pictures)
            wanted = [functional.batch_norm(x, None, None, training=True, eps=1e-3) for x in wanted]
        gaps = zip(self.bridges, maps, wanted, strict=True)
        return torch.stack([functional.mse_loss(bridge(x), y) for bridge, x, y in gaps]).mean()
