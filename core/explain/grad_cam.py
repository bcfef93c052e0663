"""Element-wise Grad-CAM on the finder: which parts of a photo raised a find's score."""

from functools import cache, partial

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from teascout.core.boxes import Floats, overlaps
from teascout.core.errors import TeaScoutError
from teascout.core.explain.question import Heatmap, Question
from teascout.core.inference.detector import Detector, Pass
from teascout.core.inference.merging import LOWEST_SCORE
from teascout.core.inference.pictures import fit
from teascout.core.inference.tiling import Tile, tiles
from teascout.core.media.photos import Photo
from teascout.core.networks.graphs import load_finder
from teascout.core.networks.scout import Finder, cell_count

NEAR_THE_BOX = 0.3
MOST_EXPLAINED_SINGLY = 6


class Explainer:
    """Not for use by two threads at once."""

    def __init__(self, detector: Detector) -> None:
        self.detector = detector
        self._finder = cache(partial(load_finder, detector.model))

    def explain(self, photo: Photo, question: Question) -> Heatmap:
        card = self.detector.card
        if question.species and question.species not in card.names:
            known = ", ".join(card.species)
            raise TeaScoutError(
                f"{card.name} has no species “{question.species}”. It has: {known}."
            )
        passes = self.detector.look(photo, LOWEST_SCORE)
        return combined([self._explain_pass(photo, seen, question) for seen in passes])

    def _explain_pass(self, photo: Photo, seen: Pass, question: Question) -> Heatmap:
        chosen, species = self._targets(seen, question)
        fitted = fit(photo, seen.long_side)
        values = np.zeros(fitted.picture.shape[:2], np.float32)
        cells, first = seen.finds.cells[chosen], 0
        for tile in tiles(fitted.picture):
            height, width = tile.picture.shape[:2]
            own = (cells >= first) & (cells < first + cell_count(height, width))
            if own.any():
                part = values[tile.top : tile.top + height, tile.left : tile.left + width]
                found = _map(self._finder(seen.finder), tile, cells[own] - first, species[own])
                np.maximum(part, found, out=part)
            first += cell_count(height, width)
        values = values[: fitted.height, : fitted.width]
        return Heatmap(values / max(float(values.max()), 1e-12), len(chosen))

    def _targets(self, seen: Pass, question: Question) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The finds to explain, and the species to explain each as."""
        card = self.detector.card
        names, finds = card.finders[seen.finder].names, seen.finds
        boxes = self.detector.name(seen)
        species = finds.probabilities.argmax(1)
        if not len(boxes) or (question.species and question.species not in names):
            return species[:0], species[:0]
        threshold = card.threshold if question.threshold is None else question.threshold
        wanted = boxes.scores >= threshold
        if question.species:
            wanted &= boxes.species == question.species
            species[:] = names.index(question.species)
        if question.box:
            overlap = overlaps(boxes.corners, np.array([question.box]))[:, 0]
            wanted = (overlap == overlap.max()) & (overlap >= NEAR_THE_BOX)
        elif not wanted.any() and question.species:
            # Nothing was named so: show what came closest.
            wanted[(finds.objectness * finds.probabilities[:, species[0]]).argmax()] = True
        return np.flatnonzero(wanted), species[wanted]


def combined(parts: list[Heatmap]) -> Heatmap:
    size = max(part.values.shape for part in parts)[::-1]
    values = np.max([cv2.resize(part.values, size) for part in parts], 0)
    return Heatmap(values, sum(part.finds for part in parts))


def _map(finder: Finder, tile: Tile, cells: NDArray[np.intp], species: NDArray[np.intp]) -> Floats:
    with torch.no_grad():
        maps = finder.trunk(torch.tensor(tile.picture)[None])[1:]
    said = finder.from_features([features.requires_grad_() for features in maps])
    # Logits rather than probabilities, whose gradient vanishes just where the model is sure.
    logits = said.species_logits[0, cells]
    # The extra column is for taught species, of which the finder can say only "an object".
    named = functional.pad(logits - logits.mean(1, keepdim=True), (0, 1))
    targets = (
        said.object_logits[0, cells]
        + named[np.arange(len(cells)), species.clip(max=logits.shape[1])]
    )
    # Each find is scaled alone, or a small object's sharper map would outshine a large one's.
    groups = targets if len(targets) <= MOST_EXPLAINED_SINGLY else targets.sum()[None]
    return np.asarray(np.max([_heat(target, maps, tile.picture.shape[:2]) for target in groups], 0))


def _heat(target: Tensor, maps: list[Tensor], shape: tuple[int, ...]) -> Floats:
    total = torch.zeros(shape)
    for features, gradient in zip(
        maps, torch.autograd.grad(target, maps, retain_graph=True), strict=True
    ):
        heat = (features.detach() * gradient).sum(1, keepdim=True).relu()
        total += functional.interpolate(heat, shape, mode="bilinear")[0, 0]
    smooth = cv2.GaussianBlur(total.numpy(), (0, 0), 3)
    return np.asarray(smooth / max(float(smooth.max()), 1e-12))
