"""Choosing what a model remembers of its photos, and fitting the namer to them."""

import numpy as np

from teascout.core.examples import photo_digest
from teascout.core.inference.naming import Embedder
from teascout.core.models.model import Memory
from teascout.core.training.classifier import fit_classifier
from teascout.core.training.crops import across_scenes, embed_boxes, sample_boxes
from teascout.core.training.dataset import Split
from teascout.core.training.photo_cache import PhotoCache

EXAMPLES_KEPT = 120  # of each species
MOST_FITTED = 900
CROPS_A_SECOND_OF_BUDGET = 8
PHOTOS_KEPT = 160


def remember(
    split: Split, species: list[str], photos: PhotoCache, embedder: Embedder, budget: float
) -> Memory:
    affordable = round(budget * CROPS_A_SECOND_OF_BUDGET / len(species))
    most = max(10, min(affordable, MOST_FITTED if len(species) > 1 else EXAMPLES_KEPT))
    sample = sample_boxes(split.examples, split.scenes, species, most)
    examples, names = embed_boxes(sample, species, photos.read, embedder)
    shuffled = np.random.default_rng(0).permutation(len(names))
    kept = np.concatenate([shuffled[names[shuffled] == x][:EXAMPLES_KEPT] for x in set(names)])
    return Memory(
        trained_on=np.array([photo_digest(x.path) for x in split.examples], np.int64),
        photos=split.embeddings[across_scenes(split.scenes, PHOTOS_KEPT)].astype(np.float16),
        examples=examples[kept].astype(np.float16),
        example_species=names[kept],
        classifier=fit_classifier(examples, names, len(species)),
    )
