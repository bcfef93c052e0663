"""Choosing on validation photos how much say the namer gets, and the default threshold."""

from dataclasses import replace

from teascout.core.boxes import Boxes
from teascout.core.errors import FileProblem
from teascout.core.evaluation.scores import Pair, best_threshold, score
from teascout.core.examples import Example
from teascout.core.inference.detector import Detector
from teascout.core.inference.merging import LOWEST_SCORE, Finds
from teascout.core.inference.naming import blend
from teascout.core.models.card import FinderCard
from teascout.core.models.model import Model
from teascout.core.parallel import each_file
from teascout.core.training.photo_cache import PhotoCache

NAMER_WEIGHTS = (0.25, 0.5, 0.75, 1.0)
WORTH_THE_TIME = 0.015  # the mAP50 that the namer must add to be run at all


def calibrate(model: Model, examples: list[Example], photos: PhotoCache) -> FinderCard:
    """The card of a model's only finder, with its settings and scores filled in."""
    card, detector = model.card.newest, Detector(model)
    by_namer = replace(model, card=replace(model.card, finders=[replace(card, namer_weight=1)]))
    namer = Detector(by_namer) if len(card.species) > 1 else detector

    def opinions(example: Example) -> tuple[Finds, Finds]:
        photo = photos.read(example.path)
        finds = detector.find(0, photo, LOWEST_SCORE).finds
        return finds, namer.rename(0, photo, finds)

    seen = [
        (x.boxes, y) for x, y in each_file(opinions, examples) if not isinstance(y, FileProblem)
    ]

    def pairs(weight: float) -> list[Pair]:
        def named(own: Finds, other: Finds) -> Boxes:
            probabilities = blend(own.probabilities, other.probabilities, weight)
            boxes = detector.name(0, own._replace(probabilities=probabilities))
            return boxes.above(LOWEST_SCORE).best_first()

        return [(truth, named(*both)) for truth, both in seen]

    tested = [name for name in card.species if name not in card.untested]
    merits = {0.0: score(pairs(0), card.threshold).map50_of(tested) + WORTH_THE_TIME}
    if len(card.species) > 1:
        merits |= {x: score(pairs(x), card.threshold).map50_of(tested) for x in NAMER_WEIGHTS}
    weight = max(merits, key=merits.__getitem__)
    threshold = best_threshold(pairs(weight))
    scores = score(pairs(weight), threshold).to_dict()
    return replace(card, namer_weight=weight, threshold=threshold, scores=scores)
