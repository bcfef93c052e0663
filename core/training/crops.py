"""Choosing a varied sample of labelled boxes, and embedding them. No torch."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from teascout.core.boxes import Floats
from teascout.core.errors import FileProblem
from teascout.core.examples import Example
from teascout.core.inference.naming import Embedder
from teascout.core.media.photos import Photo
from teascout.core.parallel import each_file


def sample_boxes(
    examples: Sequence[Example], scenes: Sequence[int], species: Sequence[str], most: int
) -> list[Example]:
    """The examples, cut down to `most` boxes of each species."""
    wanted: dict[int, list[int]] = {}
    for name in species:
        boxes = [
            (photo, int(box))
            for photo, example in enumerate(examples)
            for box in np.flatnonzero(example.boxes.species == name)
        ]
        for chosen in across_scenes([scenes[photo] for photo, _ in boxes], most):
            wanted.setdefault(boxes[chosen][0], []).append(boxes[chosen][1])
    return [Example(examples[photo].path, examples[photo].boxes[x]) for photo, x in wanted.items()]


def embed_boxes(
    examples: Sequence[Example],
    species: list[str],
    read: Callable[[Path], Photo],
    embedder: Embedder,
) -> tuple[Floats, NDArray[np.int32]]:
    """Each box's embedding, and its species as a position in `species`."""
    embeddings, names = [], []
    for example, result in each_file(
        lambda x: embedder.boxes(read(x.path), x.boxes.corners), examples
    ):
        if isinstance(result, FileProblem):
            raise result
        embeddings.append(result)
        names += [species.index(name) for name in example.boxes.species]
    return np.concatenate(embeddings), np.array(names, np.int32)


def across_scenes(scenes: Sequence[int], most: int) -> list[int]:
    """Up to `most` positions, taking one from each scene before a second from any."""
    taken: dict[int, int] = {}
    turns = {}
    for position in np.random.default_rng(0).permutation(len(scenes)).tolist():
        turns[position] = taken[scenes[position]] = taken.get(scenes[position], 0) + 1
    return sorted(turns, key=turns.__getitem__)[:most]
