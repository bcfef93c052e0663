"""Which part of the photo is on screen, and how large."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from teascout.core.boxes import Corners, Floats
from teascout.core.media.photos import Frame

MARGIN = 14
MOST_ZOOM = 40.0


class Viewport(NamedTuple):
    """screen = photo × scale + (left, top)"""

    scale: float = 1
    left: float = 0
    top: float = 0

    def to_photo(self, point: QPointF) -> QPointF:
        return QPointF((point.x() - self.left) / self.scale, (point.y() - self.top) / self.scale)

    def rectangle(self, corners: Corners) -> QRectF:
        x0, y0, x1, y1 = (value * self.scale for value in corners)
        return QRectF(x0 + self.left, y0 + self.top, x1 - x0, y1 - y0)

    def to_screen(self, corners: Floats) -> Floats:
        return np.asarray(corners * self.scale + (self.left, self.top) * 2)

    def zoomed(self, scale: float, about: QPointF) -> "Viewport":
        fixed = self.to_photo(about)
        return Viewport(scale, about.x() - fixed.x() * scale, about.y() - fixed.y() * scale)

    def moved(self, by: QPointF) -> "Viewport":
        return Viewport(self.scale, self.left + by.x(), self.top + by.y())

    def held(self, frame: Frame, size: QSizeF) -> "Viewport":
        """Centre a photo that fits, and keep one that does not from leaving the screen."""

        def along(offset: float, photo: float, screen: float) -> float:
            spare = screen - photo * self.scale
            if spare >= 2 * MARGIN - 1:
                return spare / 2
            return min(max(offset, spare - MARGIN), MARGIN)

        left, top = (
            along(self.left, frame.width, size.width()),
            along(self.top, frame.height, size.height()),
        )
        return Viewport(self.scale, left, top)

    def towards(self, other: "Viewport", share: float) -> "Viewport":
        return Viewport(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


def fitting(frame: Frame, size: QSizeF, width_only: bool = False) -> Viewport:
    across = max(1, size.width() - 2 * MARGIN) / frame.width
    down = max(1, size.height() - 2 * MARGIN) / frame.height
    return Viewport(min(across, MOST_ZOOM, across if width_only else down), 0, MARGIN).held(
        frame, size
    )
