"""Choosing on validation photos the namer's say, what is unknown, and the default threshold."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from teascout.core.boxes import Floats, overlaps
from teascout.core.errors import FileProblem
from teascout.core.evaluation.scores import Pair, best_threshold, score
from teascout.core.examples import Example
from teascout.core.inference.detector import Detector, Pass
from teascout.core.inference.merging import LOWEST_SCORE, SAME_OBJECT, Finds
from teascout.core.inference.naming import WORTH_NAMING, likeness, reconsidered
from teascout.core.models.card import FinderCard
from teascout.core.models.model import Model
from teascout.core.parallel import each_file
from teascout.core.training.photo_cache import PhotoCache

NAMER_WEIGHTS = (0.25, 0.5, 0.75, 1.0)
WORTH_THE_TIME = 0.025  # the mAP50 that the namer must add to be run at all
KNOWN_CALLED_UNKNOWN = 0.04


def calibrate(model: Model, examples: Iterable[Example], photos: PhotoCache) -> FinderCard:
    """The card of a model's only finder, with its settings and scores filled in."""
    card, memory, detector = model.card.newest, model.memories[0], Detector(model)
    needs_namer = len(card.species) > 1 or card.unknown

    def look(example: Example) -> tuple[Finds, Floats | None]:
        photo = photos.read(example.path)
        finds = detector.find(0, photo, LOWEST_SCORE).finds
        corners = finds.corners[finds.objectness >= WORTH_NAMING]
        wanted = needs_namer and len(corners)
        return finds, detector.naming.embedder.boxes(photo, corners) if wanted else None

    seen = [
        (x.boxes, *y)
        for x, y in each_file(look, examples, ahead=2)
        if not isinstance(y, FileProblem)
    ]

    def pairs(settings: FinderCard) -> list[Pair]:
        named = ((truth, reconsidered(settings, memory, x, y)) for truth, x, y in seen)
        return [
            (truth, detector.name(Pass(0, 0, x)).above(LOWEST_SCORE).best_first())
            for truth, x in named
        ]

    def merit(settings: FinderCard) -> float:
        tested = [name for name in card.species if name not in card.untested]
        return score(pairs(settings), 0.5).map50_of(tested) - WORTH_THE_TIME * bool(
            settings.namer_weight
        )

    if len(card.species) > 1:
        card = max([card, *(replace(card, namer_weight=x) for x in NAMER_WEIGHTS)], key=merit)
    if card.unknown:
        of_true_finds = [
            likeness(embeddings, memory.examples)[right]
            for truth, finds, embeddings in seen
            if embeddings is not None
            for right in [
                overlaps(finds.corners[: len(embeddings)], truth.corners).max(1, initial=0)
                > SAME_OBJECT
            ]
        ]
        alike = np.concatenate([[1], *of_true_finds])
        card = replace(card, least_likeness=float(np.quantile(alike, KNOWN_CALLED_UNKNOWN)))
    threshold = best_threshold(pairs(card))
    return replace(card, threshold=threshold, scores=score(pairs(card), threshold).to_dict())
