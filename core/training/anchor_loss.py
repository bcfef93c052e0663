"""YOLOv7's SimOTA assignment and loss, with TTPRNet's NWD term, for both papers' networks."""

from typing import NamedTuple

import numpy as np
import torch
from scipy.cluster.vq import kmeans
from torch import Tensor
from torch.nn import functional
from torchvision.ops import box_iou, complete_box_iou_loss

from teascout.core.boxes import Floats
from teascout.core.networks.anchor_head import AnchorFinder
from teascout.core.networks.finder import STRIDES, Cells
from teascout.core.training.batches import Batch
from teascout.core.training.recipe import Recipe

ANCHOR_RATIO = 4
NWD_CONSTANT = 12.8
BOX_GAIN = 0.05
OBJECT_BALANCE = (4.0, 1.0, 0.4)


class Positives(NamedTuple):
    picture: Tensor
    cell: Tensor
    truth: Tensor


def wasserstein_similarity(first: Tensor, second: Tensor) -> Tensor:
    """NWD between pairs of boxes given by their corners."""
    gap = first - second
    centres, halves = (gap[:, :2] + gap[:, 2:]) / 2, (gap[:, 2:] - gap[:, :2]) / 2
    squared = centres.square().sum(1) + halves.square().sum(1)
    return torch.exp(-torch.sqrt(squared + 1e-7) / NWD_CONSTANT)


def anchor_loss(finder: AnchorFinder, cells: Cells, batch: Batch, recipe: Recipe) -> Tensor:
    pictures, height, width, _ = batch.pictures.shape
    species, chosen = cells.species_logits.shape[-1], assign(finder, cells, batch)
    species_gain = recipe.species_gain or 0.5 * species / 80
    total, first = cells.boxes.new_zeros(()), 0
    scales = zip(finder.cell_counts(height, width), STRIDES, OBJECT_BALANCE, strict=True)
    for count, stride, balance in scales:
        own = (chosen.cell >= first) & (chosen.cell < first + count)
        picture, cell, truth = (column[own] for column in chosen)
        quality = torch.zeros_like(cells.object_logits[:, :count])
        if len(cell):
            boxes, wanted = cells.boxes[picture, cell], batch.corners[picture, truth]
            misplaced = complete_box_iou_loss(boxes, wanted)
            quality[picture, cell - first] = (1 - misplaced.detach()).clamp(min=0)
            unit = stride if recipe.nwd_unit == "cells" else 1
            distant = 1 - wasserstein_similarity(boxes / unit, wanted / unit)
            total = total + BOX_GAIN * torch.lerp(misplaced, distant, recipe.nwd).mean()
            if species > 1:
                one_hot = functional.one_hot(batch.species[picture, truth], species).float()
                logits = cells.species_logits[picture, cell]
                total = total + species_gain * functional.binary_cross_entropy_with_logits(
                    logits, one_hot
                )
        logits = cells.object_logits[:, first : first + count]
        objects = functional.binary_cross_entropy_with_logits(logits, quality)
        total = total + recipe.object_gain * height * width / 640**2 * balance * objects
        first += count
    return total * pictures


@torch.no_grad()
def assign(finder: AnchorFinder, cells: Cells, batch: Batch) -> Positives:
    parts = [torch.zeros(3, 0, dtype=torch.long, device=cells.boxes.device)]
    for row, count in enumerate((batch.species >= 0).sum(1).tolist()):
        corners = batch.corners[row, :count]
        if not len(pool := _candidates(finder, corners, *batch.pictures.shape[1:3])):
            continue
        overlap = box_iou(corners, cells.boxes[row, pool])
        sure = (
            cells.object_logits[row, pool, None].sigmoid()
            * cells.species_logits[row, pool].sigmoid()
        )
        sure = sure.sqrt().clamp(1e-7, 1 - 1e-7)
        # Cross-entropy with a one-hot target: every species' "no", with the true one's made "yes".
        naming = -(-sure).log1p().sum(1) - sure.logit()[:, batch.species[row, :count]].T
        cost = naming - 3 * (overlap + 1e-8).log()
        wanted = overlap.topk(min(10, len(pool)), dim=1).values.sum(1).floor().clamp(min=1)
        taken = cost.argsort(1).argsort(1) < wanted[:, None]
        truth = torch.where(taken.sum(0) > 1, cost.argmin(0), taken.int().argmax(0))
        parts.append(torch.stack([torch.full_like(pool, row), pool, truth])[:, taken.any(0)])
    return Positives(*torch.cat(parts, 1))


def _candidates(finder: AnchorFinder, corners: Tensor, height: int, width: int) -> Tensor:
    """Each box's fitting anchors, in its own cell and its two nearer neighbours."""
    sizes, middles = corners[:, 2:] - corners[:, :2], (corners[:, :2] + corners[:, 2:]) / 2
    found, first, device = [], 0, corners.device
    steps = torch.tensor([[0, 0], [1, 0], [0, 1]], device=device)
    for anchors, stride in zip(finder.anchors, STRIDES, strict=True):
        rows, columns = height // stride, width // stride
        box, anchor = _fits(sizes, anchors).nonzero(as_tuple=True)
        at = middles[box] / stride
        near = at.floor().long()[:, None] + steps * torch.where(at % 1 < 0.5, -1, 1)[:, None]
        exists = ((near >= 0) & (near < torch.tensor([columns, rows], device=device))).all(-1)
        found.append(
            (first + (anchor[:, None] * rows + near[..., 1]) * columns + near[..., 0])[exists]
        )
        first += 3 * rows * columns
    pool: Tensor = torch.cat(found).unique()
    return pool


def fit_anchors(finder: AnchorFinder, sizes: Floats) -> None:
    """Cluster new anchors, but only if more than 2% of the boxes fit none of the usual ones."""
    boxes = torch.tensor(sizes, dtype=torch.float32)
    if _fits(boxes, torch.cat(finder.anchors)).any(1).float().mean() >= 0.98:
        return
    centres = np.exp(kmeans(np.log(sizes), min(9, len(sizes)), seed=0)[0])
    ordered = centres[np.argsort(centres.prod(1))][np.arange(9) * len(centres) // 9]
    for anchors, three in zip(finder.anchors, torch.tensor(ordered).split(3), strict=True):
        anchors.copy_(three)


def _fits(sizes: Tensor, anchors: Tensor) -> Tensor:
    ratios = sizes[:, None] / anchors
    return torch.maximum(ratios, 1 / ratios).amax(-1) < ANCHOR_RATIO
