"""Choosing what a model remembers of its photos, and fitting the namer's classifier to it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from teascout.core.boxes import Floats
from teascout.core.examples import Example
from teascout.core.inference.naming import Embedder, softmax
from teascout.core.models.model import Memory
from teascout.core.parallel import each_file
from teascout.core.training.dataset import Split
from teascout.core.training.photo_cache import PhotoCache

EXAMPLES_PER_SPECIES = 120
PHOTOS_KEPT = 96
PENALTY = 0.02


def remember(split: Split, species: list[str], photos: PhotoCache, embedder: Embedder) -> Memory:
    wanted: dict[int, list[int]] = {}
    for name in species:
        boxes = [
            (photo, int(box))
            for photo, example in enumerate(split.examples)
            for box in np.flatnonzero(example.boxes.species == name)
        ]
        for chosen in _across_scenes([split.scenes[x] for x, _ in boxes], EXAMPLES_PER_SPECIES):
            wanted.setdefault(boxes[chosen][0], []).append(boxes[chosen][1])
    sample = [
        Example(split.examples[i].path, split.examples[i].boxes[x]) for i, x in wanted.items()
    ]
    embeddings, names = [], []
    for example, result in each_file(
        lambda x: embedder.boxes(photos.read(x.path), x.boxes.corners), sample
    ):
        if isinstance(result, Exception):
            raise result
        embeddings.append(result)
        names += [species.index(name) for name in example.boxes.species]
    examples, example_species = np.concatenate(embeddings), np.array(names, np.int32)
    return Memory(
        photos=split.embeddings[_across_scenes(split.scenes, PHOTOS_KEPT)].astype(np.float16),
        examples=examples.astype(np.float16),
        example_species=example_species,
        classifier=fit_classifier(examples, example_species, len(species)),
    )


def fit_classifier(embeddings: Floats, species: NDArray[np.int32], count: int) -> Floats:
    """Logistic regression in which each species weighs the same, however many examples it has."""
    embeddings = embeddings.astype(np.float32)
    mean = embeddings.mean(0)
    spread = max(float(embeddings.std(0).mean()), 1e-6)
    inputs = np.column_stack([(embeddings - mean) / spread, np.ones(len(species), np.float32)])
    weights = (1 / (np.bincount(species)[species] * count)).astype(np.float32)
    wanted = np.eye(count, dtype=np.float32)[species]

    def cost(flat: Floats) -> tuple[float, Floats]:
        probabilities = softmax(inputs @ flat.reshape(-1, count).astype(np.float32))
        loss = -weights @ np.log((probabilities * wanted).sum(1) + 1e-12)
        slope = inputs.T @ ((probabilities - wanted) * weights[:, None])
        return loss + PENALTY / 2 * flat @ flat, slope.ravel() + PENALTY * flat

    start = np.zeros(inputs.shape[1] * count)
    fitted = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
    fitted = fitted.reshape(-1, count)
    slopes = fitted[:-1] / spread
    return np.vstack([slopes, fitted[-1] - mean @ slopes]).astype(np.float32)


def _across_scenes(scenes: Sequence[int], most: int) -> list[int]:
    """Up to `most` positions, taking one from each scene before a second from any."""
    taken: dict[int, int] = {}
    turns = {}
    for position in np.random.default_rng(0).permutation(len(scenes)).tolist():
        turns[position] = taken[scenes[position]] = taken.get(scenes[position], 0) + 1
    return sorted(turns, key=turns.__getitem__)[:most]
