"""The Review workspace for one open folder. It arranges the panels and joins them up."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from teascout.core.boxes import Corners, Label
from teascout.core.project.database import Version
from teascout.gui.autosave import Autosave
from teascout.gui.canvas.view import Canvas
from teascout.gui.detection import Detection
from teascout.gui.edits import Editor
from teascout.gui.heatmaps import Heatmaps
from teascout.gui.jobs import Lane
from teascout.gui.pictures import Pictures
from teascout.gui.review.counts import CountsPanel
from teascout.gui.review.crop_grid import CropGrid
from teascout.gui.review.heatmap_bar import HeatmapBar
from teascout.gui.review.model_panel import ModelPanel
from teascout.gui.review.photo_bar import PhotoBar
from teascout.gui.review.photo_list import PhotoList
from teascout.gui.review.problems import ProblemsPanel
from teascout.gui.review.species_dialog import SpeciesDialog
from teascout.gui.review.species_picker import SpeciesPicker
from teascout.gui.review.versions import VersionsDialog
from teascout.gui.state import Session
from teascout.gui.widgets import column, panel, run_dialog


class ReviewWorkspace(QWidget):
    def __init__(self, session: Session, detection: Detection, autosave: Autosave) -> None:
        super().__init__()
        self.session, self.detection, self.autosave = session, detection, autosave
        self._pictures, self.editor = Pictures(session), Editor(session)
        self._pictures.changed.connect(self._start_the_rest)
        self.heatmaps, self._lane = Heatmaps(session, session), Lane(session)
        self._started = False

        self.photos = PhotoList(session)
        self.canvas = Canvas(session, self.editor, self._pictures, self.heatmaps)
        self.heatmap_bar = HeatmapBar(session, detection, self.heatmaps)
        self.photo_bar = PhotoBar(session, self.editor, self.canvas)
        self.grid = CropGrid(session, self.editor, self.relabel)
        self.problems = ProblemsPanel(session, self.autosave)
        self.counts, self.model = CountsPanel(session), ModelPanel(session, self.detection)
        self._arrange()

        session.option_changed.connect(self._show_options)
        self.detection.settled.connect(self.photos.arrange)
        self.counts.species_wanted.connect(self.edit_species)
        self.canvas.drawn.connect(self._name_new_box)
        self.canvas.relabel_wanted.connect(self.relabel)
        self._show_options()
        self._pictures.load_current()

    def relabel(self) -> None:
        if selection := self.session.selection:
            where = (
                QCursor.pos() if self.session.options.crops else self._beside(selection[0].corners)
            )
            species = self.session.project.species
            picker = SpeciesPicker(self, species, selection[0].species, self._relabel_as)
            picker.show_at(where)

    def present(self) -> None:
        if self.detection.team:  # so its imports are done, and opening is quick
            from teascout.gui.present.window import Presentation

            Presentation(self.session, self.detection, self._pictures, self).showFullScreen()

    def select_all(self) -> None:
        if self.session.options.crops:
            self.grid.view.selectAll()
        else:
            self.session.select(self.session.boxes(self.session.current))

    def edit_species(self) -> None:
        if self.detection.labels_read:
            run_dialog(SpeciesDialog(self.session, self.editor, self))
        else:
            self.session.said.emit("The folder's labels are still being read. Try again shortly.")

    def show_versions(self) -> None:
        def show(versions: list[Version]) -> None:
            if versions and self.session.current == photo:
                run_dialog(VersionsDialog(versions, self.editor, self))
            else:
                self.session.said.emit("This photo's labels have no earlier version.")

        photo = self.session.current
        self._lane.run(lambda: self.session.project.database.versions(photo), show)

    def _arrange(self) -> None:
        photo = QWidget()
        photo.setLayout(column(self.heatmap_bar, self.photo_bar, spacing=0))
        photo.layout().insertWidget(0, self.canvas, 1)  # type: ignore[union-attr]
        self._pages = QStackedWidget()
        self._pages.addWidget(photo)
        self._pages.addWidget(self.grid)
        middle = panel(QWidget(), column(self._pages, self.problems, spacing=0))
        side = panel(QWidget(), column(self.counts, self.model, margin=12))
        side.setMinimumWidth(300)
        splitter = QSplitter(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
        for part in self.photos, middle, side:
            splitter.addWidget(part)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([256, 700, 320])
        self.setLayout(column(splitter))
        self.setFocusProxy(self.canvas)

    def _start_the_rest(self) -> None:
        """The first photo has the cores to itself until it is on screen."""
        if (
            not self._started
            and self.session.states.keys() | self.session.project.unreadable.keys()
        ):
            self._started = True
            QTimer.singleShot(30, self, self.detection.start)
            QTimer.singleShot(30, self, self.counts.load_chart)

    def _show_options(self, changed: str = "") -> None:
        options = self.session.options
        self.heatmap_bar.setVisible(options.heatmap)
        self.problems.setVisible(options.problems)
        if changed == "crops" or not options.boxes:
            self.session.select([])
        self._pages.setCurrentIndex(options.crops)
        if changed == "crops":
            (self.grid if options.crops else self.canvas).setFocus()

    def _relabel_as(self, name: str | None) -> None:
        if name:
            self.editor.relabel(name)

    def _name_new_box(self, corners: Corners) -> None:
        def named(name: str | None) -> None:
            self.canvas.draft = None
            self.canvas.update()
            if name:
                self.editor.species = name
                self.editor.add([Label(name, corners)])

        if self.editor.species and not self.session.options.ask_species:
            named(self.editor.species)
        else:
            self.canvas.draft = corners
            picker = SpeciesPicker(self, self.session.project.species, self.editor.species, named)
            picker.show_at(self._beside(corners))

    def _beside(self, corners: Corners) -> QPoint:
        outline = self.canvas.viewport.rectangle(corners).toRect().intersected(self.canvas.rect())
        return self.canvas.mapToGlobal(outline.topRight() + QPoint(12, 0))
