"""Edits to one photo. Each gives a new `Review` and changes nothing."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from teascout.core.boxes import Boxes, Corners, Label
from teascout.core.media.photos import Frame
from teascout.core.project.review import Review


def snapped(corners: Sequence[float], frame: Frame) -> Corners:
    """Whole pixels inside the photo, at least one each way, which every format keeps exactly."""
    x0, x1 = sorted(round(x) for x in corners[::2])
    y0, y1 = sorted(round(y) for y in corners[1::2])
    x0, y0 = min(max(x0, 0), frame.width - 1), min(max(y0, 0), frame.height - 1)
    return x0, y0, min(max(x1, x0 + 1), frame.width), min(max(y1, y0 + 1), frame.height)


def shifted(boxes: Sequence[Corners], dx: float, dy: float, frame: Frame) -> list[Corners]:
    """Move boxes together, stopping them at the photo's edge rather than squashing them."""
    boxes = [snapped(box, frame) for box in boxes]
    dx = min(max(round(dx), -min(x[0] for x in boxes)), frame.width - max(x[2] for x in boxes))
    dy = min(max(round(dy), -min(x[1] for x in boxes)), frame.height - max(x[3] for x in boxes))
    return [(x0 + dx, y0 + dy, x1 + dx, y1 + dy) for x0, y0, x1, y1 in boxes]


def with_labels(review: Review, labels: Iterable[Label]) -> Review:
    return review._replace(labels=tuple(labels), partial=review.partial or review.labels is None)


def add(review: Review, labels: Iterable[Label], frame: Frame) -> Review:
    new = [Label(x.species, snapped(x.corners, frame), x.difficult) for x in labels]
    return with_labels(review, [*(review.labels or ()), *new]) if new else review


def replace(review: Review, changed: Mapping[int, Label]) -> Review:
    if not changed or review.labels is None:
        return review
    return with_labels(review, (changed.get(index, x) for index, x in enumerate(review.labels)))


def delete(review: Review, chosen: Collection[int]) -> Review:
    if not chosen or review.labels is None:
        return review
    # Or the proposal that the box was hiding would take its place.
    gone = tuple(review.labels[index].corners for index in chosen) if review.partial else ()
    kept = (label for index, label in enumerate(review.labels) if index not in chosen)
    return with_labels(review, kept)._replace(dismissed=review.dismissed + gone)


def reject(review: Review, proposals: Boxes) -> Review:
    return review._replace(dismissed=review.dismissed + tuple(x for x, _, _ in proposals.rows()))


def accept(review: Review, proposals: Boxes, frame: Frame) -> Review:
    """Append the proposals to the labels, in order."""
    labels = [Label(species, corners) for corners, species, _ in proposals.rows()]
    return add(reject(review, proposals), labels, frame)


def check(review: Review, proposals: Boxes, frame: Frame) -> Review:
    """Accept what is shown and say that nothing else is there."""
    review = accept(review, proposals, frame)
    return with_labels(review, review.labels or ())._replace(checked=True, set_aside=False)


def rename(review: Review, old: str, new: str) -> Review:
    labels = enumerate(review.labels or ())
    return replace(review, {i: x._replace(species=new) for i, x in labels if x.species == old})
