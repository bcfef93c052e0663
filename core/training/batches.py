"""Drawing training photos and stacking them into batches."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from teascout.core.boxes import Floats
from teascout.core.examples import Example
from teascout.core.training.augmentation import Augmenter, Sample
from teascout.core.training.dataset import Split
from teascout.core.training.photo_cache import PhotoCache
from teascout.core.training.recipe import Recipe


class Batch(NamedTuple):
    pictures: Tensor  # (batch, height, width, 3) bytes
    corners: Tensor  # (batch, most boxes, 4), padded with zeros
    species: Tensor  # (batch, most boxes), padded with -1


class Batches:
    def __init__(
        self, split: Split, species: list[str], photos: PhotoCache, recipe: Recipe, seed: int
    ) -> None:
        self._examples, self._photos, self._recipe = split.examples, photos, recipe
        self._index = {name: position for position, name in enumerate(species)}
        self._odds = np.cumsum(sampling_weights(split.examples, split.scenes))
        self._rng = np.random.default_rng(seed)
        self._spare: list[Sample] = []
        self._augmenter = Augmenter(recipe, self._draw, self._rng)

    def next(self, device: torch.device) -> Batch:
        samples = [self._augmenter.picture() for _ in range(self._recipe.batch)]
        most = max(1, *(len(sample.species) for sample in samples))
        corners = np.zeros((len(samples), most, 4), np.float32)
        species = np.full((len(samples), most), -1)
        for row, sample in enumerate(samples):
            corners[row, : len(sample.species)] = sample.corners
            species[row, : len(sample.species)] = sample.species
        arrays = np.stack([sample.pixels for sample in samples]), corners, species
        return Batch(*(torch.from_numpy(array).to(device) for array in arrays))

    def _draw(self) -> Sample:
        if self._spare:
            return self._spare.pop()
        position = int(np.searchsorted(self._odds, self._rng.random() * self._odds[-1]))
        path, boxes = self._examples[position]
        pixels, frame, _ = self._photos.read(path)
        scale = np.array([pixels.shape[1] / frame.width, pixels.shape[0] / frame.height] * 2)
        species = np.array([self._index[name] for name in boxes.species], np.int64)
        sample = Sample(pixels, boxes.corners * scale, species)
        if path not in self._photos:  # decoding it was dear, so take several windows from it
            self._spare = [sample] * (pixels.size // (25 * self._recipe.window**2))
        return sample


def sampling_weights(examples: Sequence[Example], scenes: Sequence[int]) -> Floats:
    """A long burst counts for little more than a short one, and rare species come up more."""
    burst = Counter(scenes)
    weights = np.array([burst[scene] ** -0.7 for scene in scenes])
    seen: dict[str, float] = {}
    for example, weight in zip(examples, weights, strict=True):
        for name in example.boxes.counts():
            seen[name] = seen.get(name, 0) + weight
    most = max(seen.values())
    rarity = [max((most / seen[x] for x in e.boxes.counts()), default=1) for e in examples]
    balanced: Floats = weights * np.minimum(rarity, 16) ** 0.25
    return balanced
