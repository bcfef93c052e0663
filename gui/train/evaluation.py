"""How the model does on this folder's labels, and the photos behind each kind of mistake."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from teascout.core.boxes import Floats
from teascout.core.errors import FileProblem, TeaScoutError
from teascout.core.evaluation.running import truths_and_finds
from teascout.core.evaluation.scores import (
    RECALLS,
    Scores,
    confusion_cells,
    precision_curves,
    score,
)
from teascout.core.examples import unseen_by
from teascout.core.inference.team import Team
from teascout.core.project.labelled import labelled_examples
from teascout.gui.detection import Detection
from teascout.gui.plots import Plot
from teascout.gui.state import Session
from teascout.gui.status import Status
from teascout.gui.theme import ICON_COLOUR, colours
from teascout.gui.widgets import button, column, label, plural, row, swatch, tip

WRONG = "#e5484d"


class Result(NamedTuple):
    model: str
    scores: Scores
    curves: dict[str, Floats]
    photos: dict[tuple[str | None, str | None], set[str]]


class EvaluationView(QWidget):
    def __init__(self, session: Session, detection: Detection, status: Status) -> None:
        super().__init__()
        self._session, self._detection, self._status = session, detection, status
        self.result: Result | None = None
        self.summary = label(
            "Scores the model on labelled photos that it has not learned from.", wrap=True
        )
        self.plot = Plot(
            "Precision and recall", "% of labelled boxes found (recall)", "% right (precision)"
        )
        self.plot.view.setRange(xRange=(0, 100), yRange=(0, 100))
        self.matrix = QTableWidget()
        self.matrix.setAccessibleName("Confusion matrix")
        self.matrix.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.matrix.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.matrix.cellClicked.connect(self._open)
        self.matrix.cellActivated.connect(self._open)
        top = row(button("Evaluate", self._evaluate))
        top.addWidget(self.summary, 1)
        key = label(
            "Rows: what a person said. Columns: what the model said. Click a cell for its photos.",
            "muted",
        )
        layout = column(top, self.plot, key, self.matrix, margin=14)
        layout.setStretch(1, 1)
        layout.setStretch(3, 1)
        self.setLayout(layout)

    def _evaluate(self) -> None:
        if team := self._detection.team:
            threshold = self._session.threshold
            self._status.run("Evaluating", lambda: self._work(team, threshold), self._show)

    def _work(self, team: Team, threshold: float) -> Iterator[float]:
        project, pairs, names = self._session.project, [], []
        labelled = [x for split in labelled_examples(project, with_test=True) for x in split]
        if not (examples := unseen_by([x.model for x in team.detectors], labelled)):
            raise TeaScoutError(
                "Check some photos that the model has not trained on, then evaluate."
            )
        for example, pair in zip(examples, truths_and_finds(team, examples), strict=True):
            if not isinstance(pair, FileProblem):
                pairs.append((pair[0], pair[1].renamed(project.species.aliases)))
                names.append(example.path.relative_to(project.root).as_posix())
            yield len(pairs) / len(examples)
        cells = confusion_cells([(truth, found.above(threshold)) for truth, found in pairs])
        photos = {cell: {names[index] for index in indices} for cell, indices in cells.items()}
        self.result = Result(
            team.card.name, score(pairs, threshold), precision_curves(pairs), photos
        )

    def _show(self) -> None:
        assert self.result
        (model, scores, curves, _), species = self.result, self._session.project.species
        self.summary.setText(
            f"{model} on {plural(scores.photos, 'photo')}: it finds {scores.recall:.0%} of the "
            f"boxes and {scores.precision:.0%} of its own are right. Counts are off by "
            f"{scores.count_error:.0%}. mAP50 {scores.map50:.2f}, mAP50-95 {scores.map50_95:.2f}."
        )
        self.plot.view.clear()
        for name, precisions in curves.items():
            pale = QColor(species[name].colour).lightness() > 235
            self.plot.line(ICON_COLOUR if pale else species[name].colour).setData(
                RECALLS * 100, precisions * 100
            )
        names, matrix = scores.confusion_species, self.matrix
        matrix.clear()
        matrix.setRowCount(len(names) + 1)
        matrix.setColumnCount(len(names) + 1)
        matrix.setVerticalHeaderLabels(
            [*(f"{x}  {name}" for x, name in enumerate(names, 1)), "nothing there"]
        )
        matrix.setHorizontalHeaderLabels([*map(str, range(1, len(names) + 1)), "missed"])
        for index, name in enumerate(names):
            for head in filter(
                None, (matrix.verticalHeaderItem(index), matrix.horizontalHeaderItem(index))
            ):
                head.setIcon(swatch(species[name].colour))
                head.setToolTip(tip(name))
        for down, counts in enumerate(scores.confusion):
            for across, count in enumerate(counts):
                shade = QColor(colours().accent if down == across else WRONG)
                shade.setAlphaF((0.1 + 0.5 * count / sum(counts)) if count else 0)
                item = QTableWidgetItem(str(count or ""))
                item.setBackground(shade)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                matrix.setItem(down, across, item)

    def _open(self, down: int, across: int) -> None:
        assert self.result
        names = [*self.result.scores.confusion_species, None]
        if photos := self.result.photos.get((names[down], names[across])):
            true, found = names[down] or "nothing", names[across] or "nothing"
            said = f"a person said {true} and the model said {found}"
            self._session.list_only(
                (f"Showing photos where {said}. M shows the model's boxes.", photos)
            )
            self._session.options.set("training", False)
