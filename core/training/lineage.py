"""Starting from an existing model, and adding to it without harming what it knew."""

from dataclasses import replace

import numpy as np

from teascout.core.boxes import Floats
from teascout.core.models.model import Model
from teascout.core.networks.graphs import load_finder
from teascout.core.networks.scout import Finder

SAME_PHOTOS = 0.9


def starting_finder(start: Model | None, species: list[str], photos: Floats) -> Finder:
    """A finder for `species`, begun from the one of `start` that saw the most similar photos."""
    finder = Finder(len(species))
    if start is None:
        finder.trunk.load_pretrained()
        return finder
    index = int(np.argmax([(photos @ x.photos.T).max(1).mean() for x in start.memories]))
    known = start.card.finders[index].species
    fresh, learned = finder.state_dict(), load_finder(start, index).state_dict()
    for key, tensor in fresh.items():
        if ".species." not in key:
            tensor.copy_(learned[key])
            continue
        for row, name in enumerate(species):
            if name in known:
                tensor[row] = learned[key][known.index(name)]
    return finder


def added_to(start: Model | None, new: Model) -> Model:
    """`new` with the finders of `start`, but for those whose own photos it has just trained on."""
    if start is None:
        return new
    kept = [
        index
        for index, memory in enumerate(start.memories)
        if np.isin(memory.trained_on, new.memories[0].trained_on).mean() < SAME_PHOTOS
        or not set(start.card.finders[index].species) <= set(new.card.species)
    ]
    card = replace(
        new.card,
        finders=[start.card.finders[index] for index in kept] + new.card.finders,
        credit=_both(start.card.credit, new.card.credit),
        licence=_both(start.card.licence, new.card.licence),
    )
    finders = [start.finders[index] for index in kept] + new.finders
    memories = [start.memories[index] for index in kept] + new.memories
    large = start.large_namer if any(x.large_lesson.size for x in memories) else None
    return Model(card, new.namer, finders, memories, large)


def _both(inherited: str, own: str) -> str:
    return inherited if own in inherited else f"{inherited} {own}".strip()
