"""Reading a run's photos once, grouping them into scenes and settling the split."""

import time
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from threading import Event as Flag

import numpy as np

from teascout.core.boxes import Boxes, Floats
from teascout.core.errors import FileProblem, TeaScoutError
from teascout.core.examples import Example, Examples
from teascout.core.inference.naming import Embedder
from teascout.core.parallel import each_file
from teascout.core.training.events import Event, Note, Preparing
from teascout.core.training.photo_cache import PhotoCache
from teascout.core.training.scenes import Sketch, group_scenes, hold_out, scenes_by_species, sketch

FEWEST_PHOTOS = 2
FEWEST_BOXES = 4
ALWAYS_READ = 32  # photos, however short the budget


@dataclass(frozen=True)
class Split:
    examples: list[Example]
    scenes: list[int]
    embeddings: Floats

    def where(self, keep: list[bool]) -> "Split":
        chosen = np.flatnonzero(keep)
        examples, scenes = [self.examples[i] for i in chosen], [self.scenes[i] for i in chosen]
        return Split(examples, scenes, self.embeddings[chosen])

    def box_counts(self) -> Counter[str]:
        return Boxes.joined(example.boxes for example in self.examples).counts()

    def scene_counts(self) -> dict[str, int]:
        return dict(scenes_by_species(self.examples, self.scenes))


@dataclass(frozen=True)
class Dataset:
    training: Split
    validation: Split  # empty if the photos show too few scenes to spare one
    photos_read: int


def check_enough(examples: list[Example]) -> None:
    boxes = sum(len(example.boxes) for example in examples)
    if examples and not boxes:
        raise TeaScoutError("None of the training photos has a box. Box some pests first.")
    if len(examples) < FEWEST_PHOTOS or boxes < FEWEST_BOXES:
        raise TeaScoutError(
            f"Too few labels to train on (photos: {len(examples)}, boxes: {boxes}). Label at least "
            f"{FEWEST_PHOTOS} photos with {FEWEST_BOXES} boxes; 20 boxes a species is a good start."
        )


def prepare(
    examples: Examples,
    photos: PhotoCache,
    embedder: Embedder,
    cancel: Flag,
    deadline: float,
    exactly: int | None = None,
) -> Generator[Event, None, Dataset | None]:
    """Read photos in a fixed random order until the deadline, or `exactly` that many."""
    everything = examples.training + examples.validation
    order = np.random.default_rng(0).permutation(len(everything)).tolist()[:exactly]
    sketches: dict[int, Sketch] = {}
    done = 0
    results = each_file(lambda i: sketch(photos.read(everything[i].path).pixels, embedder), order)
    with closing(results):
        for done, (index, result) in enumerate(results, 1):
            if isinstance(result, FileProblem):
                yield result
            else:
                sketches[index] = result
            yield Preparing(done, len(order))
            if cancel.is_set():
                return None
            if exactly is None and ALWAYS_READ <= done < len(order) and time.monotonic() > deadline:
                yield Note(f"The time allows only {done} of the {len(order)} photos to be used.")
                break

    def split(indices: list[int]) -> Split:
        own = [sketches[index] for index in indices]
        embeddings = np.array([x.embedding for x in own])
        return Split([everything[index] for index in indices], group_scenes(own), embeddings)

    training = split([i for i in sorted(sketches) if i < len(examples.training)])
    validation = split([i for i in sorted(sketches) if i >= len(examples.training)])
    check_enough(training.examples)
    if not validation.box_counts():
        held = hold_out(training.examples, training.scenes)
        validation = training.where([scene in held for scene in training.scenes])
        training = training.where([scene not in held for scene in training.scenes])
    if not validation.box_counts():
        yield Note("The photos show too few scenes to test on, so the model will have no scores.")
    for name, count in training.box_counts().items():
        if count == 1:
            yield Note(f"“{name}” has only one box, too few to learn from. Add more.")
    return Dataset(training, validation, done)
