"""What a heatmap is asked to explain, and its answer. No torch."""

from typing import NamedTuple

import cv2
import numpy as np

from teascout.core.boxes import Corners, Floats, Pixels
from teascout.core.explain.choices import COLOUR_MAPS, LAYERS


class Question(NamedTuple):
    """With neither a box nor a species, everything that the model finds in the photo."""

    box: Corners | None = None
    species: str | None = None
    threshold: float | None = None
    rather_than: str | None = None  # explain the choice of name over this one, not the find
    layer: str = LAYERS[0]


class Heatmap(NamedTuple):
    """Values from 0 to 1 that cover the upright photo exactly, at a lower resolution."""

    values: Floats
    finds: int  # how many finds it explains; with none, the values are all 0

    def resized(self, width: int, height: int) -> Floats:
        return normalised(cv2.resize(self.values, (width, height)).astype(np.float32, copy=False))


def normalised(values: Floats) -> Floats:
    return values / max(float(values.max()), 1e-12)


def combined(parts: list[Heatmap]) -> Heatmap:
    size = max(part.values.shape for part in parts)[::-1]
    values = np.max([cv2.resize(part.values, size) for part in parts], 0)
    return Heatmap(values, sum(part.finds for part in parts))


def coloured(values: Floats, colour_map: str = COLOUR_MAPS[0]) -> Pixels:
    """RGBA in which cold parts are half clear, so that the photo shows through."""
    code = getattr(cv2, f"COLORMAP_{colour_map.upper()}")
    colours = cv2.applyColorMap((values * 255).astype(np.uint8), code)
    alpha = 255 * (0.6 + 0.4 * np.minimum(values * 2, 1))
    return np.dstack([colours[..., ::-1], alpha]).astype(np.uint8)
