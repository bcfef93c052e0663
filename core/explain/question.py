"""What a heatmap is asked to explain, and its answer. No torch."""

from typing import NamedTuple

import cv2
import numpy as np

from teascout.core.boxes import Corners, Floats, Pixels

DEFAULT_OPACITY = 0.65


class Question(NamedTuple):
    """With neither a box nor a species, everything that the model finds in the photo."""

    box: Corners | None = None
    species: str | None = None
    threshold: float | None = None


class Heatmap(NamedTuple):
    """Values from 0 to 1 that cover the upright photo exactly, at a lower resolution."""

    values: Floats
    finds: int  # how many finds it explains; with none, the values are all 0

    def resized(self, width: int, height: int) -> Floats:
        values = cv2.resize(self.values, (width, height)).astype(np.float32, copy=False)
        return values / max(float(values.max()), 1e-12)


def coloured(values: Floats) -> Pixels:
    """RGBA in which cold parts are dark and half clear, so that the photo shows through."""
    colours = cv2.applyColorMap((values * 255).astype(np.uint8), cv2.COLORMAP_INFERNO)
    alpha = 255 * (0.6 + 0.4 * np.minimum(values * 2, 1))
    return np.dstack([colours[..., ::-1], alpha]).astype(np.uint8)
