"""From a finder's many overlapping cells to one find for each object."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from teascout.core.boxes import Floats, areas, intersections

LOWEST_SCORE = 0.01
SAME_OBJECT = 0.5  # intersection over union
PART_OF_OBJECT = 0.8  # share of the smaller box that lies in the other


class Finds(NamedTuple):
    """Objects that have a place, and a probability for each species rather than a name."""

    corners: Floats
    objectness: Floats
    probabilities: Floats
    cells: NDArray[np.intp]  # the cell that led each find, which heatmaps explain


def merge(corners: Floats, objectness: Floats, probabilities: Floats, threshold: float) -> Finds:
    """Let the surest cell claim those that overlap it, whatever species they say, and vote.

    The threshold only ends the search, so a find is the same at any threshold that keeps it.
    """
    left = np.flatnonzero(objectness >= LOWEST_SCORE)
    left = left[np.argsort(-objectness[left], kind="stable")]
    leaders, places, votes = [], [], []
    while len(left) and objectness[left[0]] >= threshold:
        rivals = corners[left]
        sizes = areas(rivals)
        shared = intersections(rivals[:1], rivals)[0]
        same = shared > SAME_OBJECT * (sizes[0] + sizes - shared)
        same[0] = True
        voters = left[same]
        weights = objectness[voters] ** 2
        weights /= weights.sum()
        leaders.append(left[0])
        places.append(weights @ corners[voters])
        votes.append(weights @ probabilities[voters])
        left = left[~same & (shared <= PART_OF_OBJECT * np.minimum(sizes[0], sizes))]
    cells = np.array(leaders, np.intp)
    return Finds(
        np.array(places).reshape(-1, 4),
        objectness[cells],
        np.array(votes).reshape(-1, probabilities.shape[1]),
        cells,
    )
