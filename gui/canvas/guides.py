"""Aids that follow the pointer: crosshair lines and the magnifier."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from teascout.gui.canvas.boxes import HALO
from teascout.gui.canvas.stage import Stage
from teascout.gui.canvas.viewport import Viewport

LENS = QSizeF(200, 200)
POWER = 4
CLEARANCE = 28


def paint_crosshair(painter: QPainter, at: QPointF) -> None:
    window = painter.window()
    lines = [QLineF(0, at.y(), window.width(), at.y()), QLineF(at.x(), 0, at.x(), window.height())]
    for pen in QPen(QColor(0, 0, 0, 120), 3), QPen(QColor("white"), 1):
        painter.setPen(pen)
        painter.drawLines(lines)


def paint_magnifier(
    painter: QPainter, stage: Stage, at: QPointF, paint_boxes: Callable[[QPainter, Viewport], None]
) -> None:
    middle = QRectF(QPointF(), LENS).center()
    closer = stage.viewport.zoomed(stage.viewport.scale * POWER, at).moved(middle - at)
    stage.want_detail(closer)
    image = stage.rendered(closer, LENS)
    with QPainter(image) as inside:
        paint_boxes(inside, closer)
        inside.setPen(QPen(QColor("white"), 1))
        for arm in QPointF(6, 0), QPointF(0, 6):
            inside.drawLine(middle - arm, middle + arm)
    lens = QRectF(at + QPointF(CLEARANCE, CLEARANCE), LENS)
    if lens.right() > stage.width():
        lens.moveRight(at.x() - CLEARANCE)
    if lens.bottom() > stage.height():
        lens.moveBottom(at.y() - CLEARANCE)
    painter.drawImage(lens.topLeft(), image)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in QPen(HALO, 4), QPen(QColor("white"), 2):
        painter.setPen(pen)
        painter.drawRect(lens)
