"""Which photos are most worth a person's time."""

from collections.abc import Sequence

import numpy as np

from teascout.core.boxes import Boxes, Floats, overlaps, rescaled
from teascout.core.inference.merging import SAME_OBJECT

BURST = 8  # photos either side that are probably of the same scene
SURE = 0.65  # on a scale where the threshold is 0.5


def usefulness(detections: Sequence[Boxes], threshold: float) -> Floats:
    """For photos in the order taken: high where the model is in doubt, once for each burst."""
    doubt = np.array([_doubt(boxes, threshold) for boxes in detections], np.float64)
    outdone = np.zeros(len(doubt))
    for gap in range(1, BURST + 1):
        outdone[gap:] += doubt[:-gap] >= doubt[gap:]
        outdone[:-gap] += doubt[gap:] > doubt[:-gap]
    return doubt * np.power(0.5, outdone)


def disagreement(labels: Boxes, detections: Boxes, threshold: float) -> float:
    """How sure the model is of another name for one of a person's boxes; 0 if it is not sure."""
    scores = rescaled(detections.scores, threshold, 0.5)
    same_box = overlaps(labels.corners, detections.corners) > SAME_OBJECT
    other_name = labels.species[:, None] != detections.species
    return float((scores * (scores >= SURE) * (same_box & other_name)).max(initial=0))


def _doubt(boxes: Boxes, threshold: float) -> float:
    sureness = rescaled(boxes.scores, threshold, 0.5)
    # A photo with no sure find may hold what the model has yet to learn.
    return float(np.log1p((4 * sureness * (1 - sureness)).sum()) + 1 - sureness.max(initial=0))
