"""The namer: embedding crops, and naming them with a linear classifier."""

from collections.abc import Iterable

import numpy as np

from teascout.core.boxes import Floats, Pixels
from teascout.core.inference.pictures import crop_regions, namer_picture
from teascout.core.inference.runtime import Session
from teascout.core.media.photos import Photo
from teascout.core.models.model import Network


class Embedder:
    def __init__(self, namer: Network) -> None:
        self._session = Session(namer)

    def pictures(self, pictures: Iterable[Pixels]) -> Floats:
        return np.array([self._session(namer_picture(x)[None])[0][0] for x in pictures])

    def boxes(self, photo: Photo, corners: Floats) -> Floats:
        return self.pictures(photo.pixels[region] for region in crop_regions(photo, corners))


def softmax(logits: Floats) -> Floats:
    raised: Floats = np.exp(logits - logits.max(1, keepdims=True))
    total: Floats = raised.sum(1, keepdims=True)
    return raised / total


def classify(embeddings: Floats, classifier: Floats) -> Floats:
    return softmax(embeddings @ classifier[:-1] + classifier[-1])


def blend(by_finder: Floats, by_namer: Floats, namer_weight: float) -> Floats:
    """The weighted geometric mean of two opinions."""
    logs = np.log(by_finder + 1e-9), np.log(by_namer + 1e-9)
    return softmax((1 - namer_weight) * logs[0] + namer_weight * logs[1])
