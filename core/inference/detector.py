"""From a photo to named boxes."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from teascout.core.boxes import Boxes, areas
from teascout.core.inference.merging import Finds, merge
from teascout.core.inference.naming import Embedder, blend, classify
from teascout.core.inference.pictures import fit
from teascout.core.inference.runtime import Session
from teascout.core.inference.scale import JUDGING_SCORE, better_size
from teascout.core.inference.tiling import tiles
from teascout.core.media.photos import Photo, read_photo
from teascout.core.models.card import OBJECT_SIZE
from teascout.core.models.model import Model


class Pass(NamedTuple):
    """What one finder saw of a photo at one size."""

    finder: int
    long_side: int
    finds: Finds


class Detector:
    """Runs a model on the CPU without torch. One detector serves many threads."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.card = model.card
        self._sessions = [Session(network) for network in model.finders]

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder(self.model.namer)

    def read(self, path: Path) -> Photo:
        """Decode as much of a photo as a first look needs."""
        return read_photo(path, self.card.newest.input_size)

    def detect(self, photo: Photo, threshold: float | None = None) -> Boxes:
        """Every object scoring at least `threshold` (by default the model's), surest first."""
        threshold = self.card.threshold if threshold is None else threshold
        index, _, finds = self.look(photo, threshold)
        return self.name(index, finds).above(threshold).best_first()

    def look(self, photo: Photo, threshold: float) -> Pass:
        index = self._choose_finder(photo)
        own = self.card.finders[index].threshold
        floor = float(np.interp(threshold, (0, self.card.threshold, 1), (0, own, 1)))
        seen = self.find(index, photo, floor)
        return seen._replace(finds=self.rename(index, photo, seen.finds))

    def find(self, index: int, photo: Photo, threshold: float) -> Pass:
        card = self.card.finders[index]
        # Sure finds judge the scale, so that the caller's threshold cannot change it.
        threshold = min(threshold, JUDGING_SCORE)
        seen = self._find_at(index, photo, card.input_size, threshold)
        for _ in range(2 if card.scale == OBJECT_SIZE else 1):
            if long_side := better_size(card, photo.frame, seen.long_side, seen.finds):
                seen = self._find_at(index, photo, long_side, threshold)
        return seen

    def rename(self, index: int, photo: Photo, finds: Finds) -> Finds:
        """Let the namer have its say, if validation showed that it helps."""
        weight = self.card.finders[index].namer_weight
        if not (weight and len(finds.cells)):
            return finds
        embeddings = self.embedder.boxes(photo, finds.corners)
        by_namer = classify(embeddings, self.model.memories[index].classifier)
        return finds._replace(probabilities=blend(finds.probabilities, by_namer, weight))

    def name(self, index: int, finds: Finds) -> Boxes:
        """Give each find its likeliest species, scored so that one threshold suits all finders."""
        finder = self.card.finders[index]
        species = np.array(finder.species)[finds.probabilities.argmax(1)]
        scores = finds.objectness * finds.probabilities.max(1)
        scores = np.interp(scores, (0, finder.threshold, 1), (0, self.card.threshold, 1))
        return Boxes.of(finds.corners, species, scores)

    def _choose_finder(self, photo: Photo) -> int:
        """The finder whose training photos this one is most like."""
        if len(self._sessions) == 1:
            return 0
        embedding = self.embedder.pictures([photo.pixels])[0]
        return int(np.argmax([(memory.photos @ embedding).max() for memory in self.model.memories]))

    def _find_at(self, index: int, photo: Photo, long_side: int, threshold: float) -> Pass:
        fitted = fit(photo, long_side)
        parts = tiles(fitted.picture)
        cells = []
        for tile in parts:
            corners, objectness, species = (x[0] for x in self._sessions[index](tile.picture[None]))
            if len(parts) > 1:
                corners = tile.placed(corners)
                objectness = objectness * tile.owns(corners)
            cells.append((corners, objectness, species))
        corners, objectness, species = (np.concatenate(x) for x in zip(*cells, strict=True))
        finds = merge(corners, objectness, species, threshold)
        limit = (photo.frame.width, photo.frame.height) * 2
        finds = finds._replace(corners=np.clip(finds.corners * fitted.to_photo, 0, limit))
        inside = areas(finds.corners) >= 1
        return Pass(index, long_side, Finds._make(column[inside] for column in finds))
