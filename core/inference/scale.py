"""Judging from a first look whether a photo should be seen at another size."""

import numpy as np

from teascout.core.boxes import sides
from teascout.core.inference.merging import Finds
from teascout.core.media.photos import Frame
from teascout.core.models.card import MAX_INPUT_SIZE, OBJECT_SIZE, FinderCard

JUDGING_SCORE = 0.25
ENOUGH_TO_JUDGE = 3
NEAR_ENOUGH = 1.35  # ratio between the size of tiny objects in a photo and in training
BUSH = 1.45  # leaves this many times smaller than in training get a closer look
CLOSEST = 3


def better_size(card: FinderCard, frame: Frame, long_side: int, finds: Finds) -> int | None:
    """The long side at which these finds would have the size seen in training, if far off."""
    sure = finds.corners[finds.objectness >= JUDGING_SCORE]
    if len(sure) < ENOUGH_TO_JUDGE or not card.object_size:
        return None
    size = float(np.median(sides(sure))) * long_side / max(frame.width, frame.height)
    zoom = card.object_size / size
    if card.scale == OBJECT_SIZE:
        far_off = not 1 / NEAR_ENOUGH < zoom < NEAR_ENOUGH
        return round(min(long_side * zoom, MAX_INPUT_SIZE)) if far_off else None
    # One large leaf is the subject, however many small ones stand behind it.
    largest = (
        float(sides(sure[:ENOUGH_TO_JUDGE]).max()) * long_side / max(frame.width, frame.height)
    )
    if zoom < BUSH or largest > card.object_size:
        return None
    return round(long_side * min(zoom, CLOSEST))
