"""Every box of the folder as a small picture, so that many can be put right at once."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QRect, QSize, QStringListModel, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QShowEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from teascout.gui.edits import Editor
from teascout.gui.pictures import SmallPictures
from teascout.gui.review.photo_list import Index
from teascout.gui.state import Session, Shown
from teascout.gui.theme import colours
from teascout.gui.widgets import (
    STRETCH,
    button,
    column,
    combo,
    label,
    panel,
    plural,
    refill,
    row,
    soon,
    timer,
)

SIDE = 120
PAD = 6


class CropGrid(QWidget):
    def __init__(self, session: Session, editor: Editor, relabel: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self.boxes: list[Shown] = []
        self._rows = QStringListModel(self)
        self.view = QListView(
            uniformItemSizes=True, isWrapping=True, flow=QListView.Flow.LeftToRight
        )
        self.view.setAccessibleName("Crops")
        self.view.setModel(self._rows)
        self.view.setResizeMode(QListView.ResizeMode.Adjust)
        self.view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.view.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        crops = SmallPictures(session, round(SIDE * max(1, self.devicePixelRatioF())))
        self.view.setItemDelegate(_Cell(self, session, crops))
        self.species = combo("Show this species")
        self.species.setMinimumContentsLength(18)
        self.kind = combo("Show these boxes", ["All boxes", "Proposals", "People's"])
        self._summary = label(role="muted")
        commands = {"Accept": editor.accept, "Relabel…": relabel, "Delete": editor.delete}
        self._buttons = [button(text, action) for text, action in commands.items()]
        bar = row(
            self.species, self.kind, self._summary, STRETCH, *self._buttons, margin=8, spacing=6
        )
        panel(self, column(bar, self.view, spacing=0))
        self.setFocusProxy(self.view)
        crops.ready.connect(self.view.viewport().update)
        later = timer(self, 300, self._fill)
        session.counts_changed.connect(lambda: soon(later))
        for signal in (
            session.edited,
            session.threshold_changed,
            session.model_changed,
            session.order_changed,
            self.kind.currentIndexChanged,
            self.species.currentIndexChanged,
        ):
            signal.connect(self._fill)
        session.species_changed.connect(self._list_species)
        session.selection_changed.connect(self._follow_selection)
        self.view.selectionModel().selectionChanged.connect(self._selected)
        self.view.doubleClicked.connect(self._open)
        self._list_species()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _list_species(self) -> None:
        refill(self.species, "All species", self._session.project.species.names)

    def _fill(self) -> None:
        if not self.isVisible():
            return
        session, wanted, kind = self._session, self.species.currentData(), self.kind.currentIndex()
        place = {name: index for index, name in enumerate(session.project.species.names)}
        boxes = [
            box
            for photo in session.order
            if not session.review(photo).set_aside
            for box in session.boxes(photo)
            if wanted in (None, box.species) and kind in (0, 2 if box.score is None else 1)
        ]
        boxes.sort(key=lambda x: (place.get(x.species, 0), -(x.score or 0)))
        # New finds wait while a person is selecting, but a row that has gone stale never does.
        if boxes != self.boxes and not (session.selection and set(self.boxes) < set(boxes)):
            scrolled, self.boxes = self.view.verticalScrollBar().value(), boxes
            self._rows.setStringList([box.species for box in boxes])
            self.view.doItemsLayout()
            self.view.verticalScrollBar().setValue(scrolled)
        self._selected()

    def _selected(self) -> None:
        ranges = self.view.selectionModel().selection().toList()
        chosen = [box for part in ranges for box in self.boxes[part.top() : part.bottom() + 1]]
        self._session.select(chosen)
        self._summary.setText(
            f"{len(chosen):,} of " * bool(chosen) + plural(len(self.boxes), "box")
        )
        for one in self._buttons:
            one.setEnabled(bool(chosen))

    def _follow_selection(self) -> None:
        if not self._session.selection:
            self.view.clearSelection()

    def _open(self, index: QModelIndex) -> None:
        box = self.boxes[index.row()]
        self._session.options.set("crops", False)
        self._session.go_to(box.photo)
        self._session.select([box])


class _Cell(QStyledItemDelegate):
    def __init__(self, grid: CropGrid, session: Session, crops: SmallPictures) -> None:
        super().__init__(grid)
        self._grid, self._session, self._crops = grid, session, crops

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(SIDE + 2 * PAD, SIDE + 2 * PAD + option.fontMetrics.height() + 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box, theme = self._grid.boxes[index.row()], colours()
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        square = QRect(option.rect.left() + PAD, option.rect.top() + PAD, SIDE, SIDE)
        painter.save()
        if chosen:
            painter.fillRect(option.rect.adjusted(1, 1, -1, -1), QColor(theme.accent))
        painter.fillRect(square, QColor(theme.stage))
        if image := self._crops.get(box.photo, box.corners):
            fitted = QRect(
                square.topLeft(),
                image.size().scaled(square.size(), Qt.AspectRatioMode.KeepAspectRatio),
            )
            fitted.moveCenter(square.center())
            painter.drawImage(fitted, image)
        style = Qt.PenStyle.SolidLine if box.score is None else Qt.PenStyle.DashLine
        painter.setPen(QPen(QColor(self._session.project.species[box.species].colour), 3, style))
        painter.drawRect(square.adjusted(1, 1, -2, -2))
        painter.setPen(QColor(theme.on_accent if chosen else theme.text))
        text = box.species if box.score is None else f"{box.score:.0%} {box.species}"
        text = option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideRight, SIDE)
        painter.drawText(
            option.rect.adjusted(PAD, 0, -PAD, -PAD), Qt.AlignmentFlag.AlignBottom, text
        )
        painter.restore()
