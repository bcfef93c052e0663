"""The two ways to improve the model, and the versions that they have made."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QFrame,
    QProgressBar,
    QSpinBox,
    QTreeWidgetItem,
    QWidget,
)

from teascout.core.models.architectures import SWITCHES
from teascout.core.models.model import SUFFIX
from teascout.core.project.labelled import labelled_examples
from teascout.gui.detection import Detection
from teascout.gui.jobs import Lane
from teascout.gui.state import Session
from teascout.gui.train.learning import Learning
from teascout.gui.widgets import (
    STRETCH,
    button,
    column,
    combo,
    icon,
    label,
    panel,
    plural,
    row,
    table,
    tip,
)


class TrainCard(QFrame):
    def __init__(self, session: Session, learning: Learning) -> None:
        super().__init__()
        self._session, self._learning, self._lane = session, learning, Lane(session)
        self.ready, self.message = label(role="muted", wrap=True), label(wrap=True)
        self.minutes = QSpinBox(suffix=" min", minimum=1, maximum=1440, value=5)
        self.minutes.setAccessibleName("Time to train for")
        self.origin = combo("What to start from", ["Add to the current model"])
        for name in SWITCHES:
            self.origin.addItem(f"Start afresh, as {name}", name)
        self.origin.hide()
        self._start = button("Train", self._begin, "primary")
        self._resume = button("Resume", learning.resume, "primary")
        self._pause, self._cancel = (
            button("Pause", learning.pause),
            button("Cancel", learning.cancel),
        )
        self._options = button(
            "Options", lambda: self.origin.setHidden(self.origin.isVisible()), "link"
        )
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        buttons = self._start, self.minutes, self._resume, self._pause, self._cancel
        parts = (
            self.ready,
            row(*buttons, STRETCH, self._options),
            self.origin,
            self._bar,
            self.message,
        )
        panel(self, column(label("Train on your labels", "heading"), *parts, margin=14), "card")
        self.setEnabled(session.project.editable)
        learning.changed.connect(self._show)
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        def count() -> str:
            examples = [x for split in labelled_examples(self._session.project) for x in split]
            boxes = sum(len(example.boxes) for example in examples)
            return (
                f"Ready to learn from: {plural(len(examples), 'photo')}, {plural(boxes, 'box')}. "
                "You can go on working meanwhile. The result is used only if it tests better."
            )

        self._lane.run(count, self.ready.setText)

    def _begin(self) -> None:
        self._learning.start(self.minutes.value(), self.origin.currentData() or "")

    def _show(self) -> None:
        learning = self._learning
        idle = not (learning.running or learning.plan)
        for part in self._start, self.minutes, self._options:
            part.setVisible(idle)
        self._cancel.setVisible(not idle)
        self._bar.setVisible(not idle)
        self._pause.setVisible(learning.running)
        self._resume.setVisible(not (idle or learning.running))
        self._bar.setValue(round(learning.progress * 1000))
        self.message.setText("\n".join([learning.message, *learning.notes[:3]]))
        self.message.setVisible(bool(learning.message))


class TeachCard(QFrame):
    def __init__(self, session: Session, learning: Learning) -> None:
        super().__init__()
        self._learning, self.message = learning, label(wrap=True)
        self.large = QCheckBox("Larger namer (88 MB download)")
        self.large.setToolTip(
            tip(
                "DINOv2-small names more of them rightly, and is ten times slower. "
                "It is downloaded once from huggingface.co."
            )
        )
        self._teach = button("Teach", lambda: learning.teach(self.large.isChecked()))
        when = (
            "Does the model find it but call it the wrong thing? "
            "Name about 10 boxes of each species, then teach. It takes seconds."
        )
        parts = (
            label("Teach names", "heading"),
            label(when, "muted", wrap=True),
            row(self._teach, self.large, STRETCH),
        )
        panel(self, column(*parts, self.message, margin=14), "card")
        self.setEnabled(session.project.editable)
        learning.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self._teach.setEnabled(not self._learning.teaching)
        self.message.setText(self._learning.teaching_message)
        self.message.setVisible(bool(self._learning.teaching_message))


class VersionList(QWidget):
    def __init__(self, session: Session, detection: Detection, learning: Learning) -> None:
        super().__init__()
        self._session, self._detection, self._lane = session, detection, Lane(session)
        self._lane.failed.connect(session.failed)
        self.table = table("Versions", ["Version", "How it was made"], wide=1)
        buttons = row(
            button("Use this one", self._use), button("Save a copy…", self._save), STRETCH
        )
        self.setLayout(column(label("Versions", "heading"), self.table, buttons))
        self.table.itemActivated.connect(self._use)
        session.model_changed.connect(self._fill)
        learning.versions_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        versions = self._detection.versions
        notes, in_use = versions.notes, versions.in_use[0]
        self.table.clear()
        for name in reversed(dict.fromkeys([*notes, in_use])):
            item = QTreeWidgetItem(self.table, [Path(name).name, notes.get(name, "")])
            item.setData(0, Qt.ItemDataRole.UserRole, name)
            item.setToolTip(1, tip(item.text(1)))
            item.setIcon(0, icon("check-circle" if name == in_use else "circle-outline"))
            if name == in_use:
                self.table.setCurrentItem(item)

    def _chosen(self) -> str:
        return str(self.table.currentIndex().siblingAtColumn(0).data(Qt.ItemDataRole.UserRole))

    def _use(self) -> None:
        self._detection.use_model(self._chosen())

    def _save(self) -> None:
        name = self._chosen()
        offered = Path(name).name.removesuffix(SUFFIX) + SUFFIX
        chosen, _ = QFileDialog.getSaveFileName(
            self, "Save the model", offered, f"Models (*{SUFFIX})"
        )
        if chosen:
            path = Path(chosen.removesuffix(SUFFIX) + SUFFIX)
            self._lane.run(
                lambda: self._detection.versions.load(name).save(path),
                lambda _: self._session.said.emit(f"Saved {path}"),
            )
