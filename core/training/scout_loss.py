"""`scout`'s loss: task-aligned assignment, quality focal loss, CIoU and cross-entropy."""

import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import box_iou, complete_box_iou_loss

from teascout.core.networks.finder import STRIDES, Cells
from teascout.core.training.batches import Batch

CELLS_PER_OBJECT = 10
BOX_GAIN = 2.5
SPECIES_GAIN = 0.7


def scout_loss(cells: Cells, batch: Batch) -> Tensor:
    quality, owner = _assign(cells, batch)
    picture, cell = quality.nonzero(as_tuple=True)
    weights, truth = quality[picture, cell], (picture, owner[picture, cell])
    logits = cells.object_logits
    objects = functional.binary_cross_entropy_with_logits(logits, quality, reduction="none")
    objects = objects * (logits.sigmoid() - quality).square()
    boxes = complete_box_iou_loss(cells.boxes[picture, cell], batch.corners[truth])
    species = functional.cross_entropy(
        cells.species_logits[picture, cell],
        batch.species[truth],
        reduction="none",
        label_smoothing=0.02,
    )
    total: Tensor = objects.sum() + (weights * (BOX_GAIN * boxes + SPECIES_GAIN * species)).sum()
    return total / weights.sum().clamp(min=1)


@torch.no_grad()
def _assign(cells: Cells, batch: Batch) -> tuple[Tensor, Tensor]:
    """Each cell's target score, 0 for background, and the true box that it answers for."""
    quality = torch.zeros_like(cells.object_logits)
    owner = torch.zeros_like(quality, dtype=torch.long)
    # A picture at a time, so that one crowded picture does not pad the work of all.
    for row, count in enumerate((batch.species >= 0).sum(1).tolist()):
        if not count:
            continue
        corners = batch.corners[row, :count]
        middles = (corners[:, None, :2] + corners[:, None, 2:]) / 2
        # A box smaller than a cell must still get the cell nearest to it.
        reach = ((corners[:, None, 2:] - corners[:, None, :2]) / 2).clamp(min=STRIDES[0] / 2)
        inside = ((cells.centres - middles).abs() <= reach).all(-1)
        overlap = box_iou(corners, cells.boxes[row]) * inside
        alignment = cells.object_logits[row].sigmoid().sqrt() * overlap**4
        best = alignment.topk(CELLS_PER_OBJECT, dim=1).indices
        overlap = overlap * torch.zeros_like(inside).scatter_(1, best, True)
        most, owner[row] = overlap.max(0)
        alignment = alignment * ((overlap == most) & (overlap > 0))
        scale = overlap.amax(1, keepdim=True) / alignment.amax(1, keepdim=True).clamp(min=1e-20)
        quality[row] = (alignment * scale).amax(0)
    return quality, owner
