"""Average precision as COCO defines it, with no cap on boxes, and scores at one threshold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teascout.core.boxes import Boxes, Floats, overlaps

OVERLAPS = np.linspace(0.5, 0.95, 10)
RECALLS = np.linspace(0, 1, 101)

# A photo's true boxes, and the model's with the surest first.
Pair = tuple[Boxes, Boxes]


@dataclass(frozen=True)
class Counting:
    """TTPRNet's measures of counting. Its "accuracy" is recall."""

    actual: int
    detected: int
    correct: int

    @property
    def accuracy(self) -> float:
        return self.correct / max(1, self.actual)

    @property
    def miss_rate(self) -> float:
        return (self.actual - self.correct) / max(1, self.actual)

    @property
    def false_rate(self) -> float:
        return (self.detected - self.correct) / max(1, self.detected)


@dataclass(frozen=True)
class SpeciesScore:
    boxes: int
    ap50: float
    ap50_95: float
    precision: float
    recall: float


@dataclass(frozen=True)
class Scores:
    photos: int
    threshold: float
    map50: float
    map50_95: float
    precision: float
    recall: float
    count_error: float  # summed over photos and species, as a share of the true total
    counting: Counting
    species: dict[str, SpeciesScore]
    # Rows are true species and columns the model's. One more of each stands for "nothing".
    confusion_species: list[str]
    confusion: list[list[int]]

    def map50_of(self, names: Sequence[str]) -> float:
        """mAP50 over these species, or over all if none of them was in the photos."""
        chosen = [self.species[name].ap50 for name in names if name in self.species]
        return sum(chosen) / len(chosen) if chosen else self.map50

    def to_dict(self) -> dict[str, Any]:
        rates = {x: getattr(self.counting, x) for x in ("accuracy", "miss_rate", "false_rate")}
        return asdict(self) | {"counting": asdict(self.counting) | rates}


def score(pairs: Sequence[Pair], threshold: float) -> Scores:
    found, hits = _pooled(pairs)
    totals = Boxes.joined(truth for truth, _ in pairs).counts()
    species = {}
    for name, total in sorted(totals.items()):
        own = found.species == name
        precisions = [float(_precisions(column, total).mean()) for column in hits[own].T]
        shown = hits[own & (found.scores >= threshold), 0]
        species[name] = SpeciesScore(
            boxes=total,
            ap50=precisions[0],
            ap50_95=float(np.mean(precisions)),
            precision=float(shown.sum() / max(1, len(shown))),
            recall=float(shown.sum() / total),
        )
    shown_pairs = [(truth, boxes.above(threshold)) for truth, boxes in pairs]
    names = sorted({*totals, *found.above(threshold).counts()})
    kept = hits[found.scores >= threshold, 0]
    counting = Counting(totals.total(), len(kept), int(kept.sum()))
    return Scores(
        photos=len(pairs),
        threshold=threshold,
        map50=sum(x.ap50 for x in species.values()) / max(1, len(species)),
        map50_95=sum(x.ap50_95 for x in species.values()) / max(1, len(species)),
        precision=counting.correct / max(1, counting.detected),
        recall=counting.accuracy,
        counting=counting,
        count_error=sum(_miscounted(*pair) for pair in shown_pairs) / max(1, totals.total()),
        species=species,
        confusion_species=names,
        confusion=_confusion(shown_pairs, names),
    )


def best_threshold(pairs: Sequence[Pair]) -> float:
    """The threshold with the best F1, averaged over its neighbours so that it is no fluke."""
    found, hits = _pooled(pairs)
    total = sum(len(truth) for truth, _ in pairs)
    thresholds = np.arange(5, 91) / 100
    shown = found.scores[None] >= thresholds[:, None]
    f1 = 2 * (shown & hits[:, 0]).sum(1) / np.maximum(1, shown.sum(1) + total)
    smooth = np.convolve(np.pad(f1, 5, "edge"), np.hanning(11), "valid")
    best = thresholds[smooth >= smooth.max() - 1e-9]
    return float(best[len(best) // 2])


def confusion_cells(pairs: Sequence[Pair]) -> dict[tuple[str | None, str | None], list[int]]:
    """For (true species, found species), the photo of each such box. None means "nothing"."""
    cells: dict[tuple[str | None, str | None], list[int]] = {}
    for photo, (truth, boxes) in enumerate(pairs):
        matches = match(overlaps(boxes.corners, truth.corners), OVERLAPS[0])
        for name, column in zip(boxes.species.tolist(), matches, strict=True):
            true = str(truth.species[column]) if column >= 0 else None
            cells.setdefault((true, name), []).append(photo)
        for name in np.delete(truth.species, matches[matches >= 0]).tolist():
            cells.setdefault((name, None), []).append(photo)
    return cells


def precision_curves(pairs: Sequence[Pair]) -> dict[str, Floats]:
    """Each species' best precision at each of `RECALLS`."""
    found, hits = _pooled(pairs)
    totals = sorted(Boxes.joined(truth for truth, _ in pairs).counts().items())
    return {name: _precisions(hits[found.species == name, 0], total) for name, total in totals}


def match(overlap: Floats, least: float) -> NDArray[np.intp]:
    """For each row in turn, the free column that it overlaps most, or -1."""
    matches = np.full(len(overlap), -1)
    free = np.ones(overlap.shape[1], bool)
    for row in np.flatnonzero((overlap >= least).any(1)):
        column = (overlap[row] * free).argmax()
        if free[column] and overlap[row, column] >= least:
            matches[row], free[column] = column, False
    return matches


def _pooled(pairs: Sequence[Pair]) -> tuple[Boxes, NDArray[np.bool_]]:
    """All finds, surest first, and whether each is right at each required overlap."""
    hits = [np.zeros((0, len(OVERLAPS)), bool)]
    for truth, boxes in pairs:
        same_species = boxes.species[:, None] == truth.species[None]
        overlap = overlaps(boxes.corners, truth.corners) * same_species
        hits.append(np.stack([match(overlap, least) >= 0 for least in OVERLAPS], 1))
    found = Boxes.joined(boxes for _, boxes in pairs)
    order = np.argsort(-found.scores, kind="stable")
    return found[order], np.concatenate(hits)[order]


def _precisions(hits: NDArray[np.bool_], total: int) -> Floats:
    right = np.cumsum(hits)
    precision = right / np.arange(1, len(hits) + 1)
    envelope = np.append(np.maximum.accumulate(precision[::-1])[::-1], 0)
    return np.asarray(envelope[np.searchsorted(right / total, RECALLS)])


def _miscounted(truth: Boxes, boxes: Boxes) -> int:
    difference: Counter[str] = truth.counts()
    difference.subtract(boxes.counts())
    return sum(map(abs, difference.values()))


def _confusion(pairs: Sequence[Pair], names: list[str]) -> list[list[int]]:
    cells, every = confusion_cells(pairs), [*names, None]
    return [[len(cells.get((true, found), ())) for found in every] for true in every]
