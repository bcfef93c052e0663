"""One open folder: its background work, and the workspaces that show it."""

import importlib
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from teascout.core.project.project import Project
from teascout.gui.autosave import Autosave
from teascout.gui.detection import Detection
from teascout.gui.jobs import Lane
from teascout.gui.notices import Notices
from teascout.gui.review.workspace import ReviewWorkspace
from teascout.gui.state import Options, Session
from teascout.gui.status import Status
from teascout.gui.widgets import button, column, row

if TYPE_CHECKING:
    from teascout.gui.train.workspace import TrainWorkspace


class OpenFolder(QWidget):
    def __init__(self, project: Project, options: Options) -> None:
        super().__init__()
        session = self.session = Session(project, options, self)
        self.detection, self.autosave, self.notices = (
            Detection(session),
            Autosave(session),
            Notices(),
        )
        self.review = ReviewWorkspace(session, self.detection, self.autosave)
        self.train: TrainWorkspace | None = None  # built when it is first wanted
        self.status = Status(session, self.detection, self.autosave, self.notices)
        self._pages, self._lane = QStackedWidget(), Lane(session)
        self._pages.addWidget(self.review)
        layout = column(self.notices, self.status, spacing=0)
        layout.insertWidget(1, self._pages, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.review)
        self.review.built.connect(
            lambda: self.review.problems.counted.connect(self.status.count_problems)
        )
        session.failed.connect(lambda text: self.notices.put("failure", text))
        session.subset_changed.connect(self._explain_subset)
        session.option_changed.connect(self._switch)
        if project.editable and project.settings.get("training"):
            session.said.emit("A training run is paused. Resume it under Train.")

    def shut(self) -> None:
        if self.train:
            self.train.learning.shut()
        for lane in self.findChildren(Lane):
            lane.cancel()
        for lane in self.findChildren(Lane):
            lane.close()
        for timer in self.findChildren(QTimer):
            timer.stop()
        self.session.close()

    def _switch(self, option: str) -> None:
        if option != "training":
            return
        if self.train or not self.session.options.training:
            page = self.train if self.train and self.session.options.training else self.review
            self._pages.setCurrentWidget(page)
            page.setFocus()
        elif not self._lane.busy:
            name = "teascout.gui.train.workspace"
            self._lane.run(lambda: importlib.import_module(name).TrainWorkspace, self._add_train)

    def _add_train(self, kind: "type[TrainWorkspace]") -> None:
        self.train = kind(self.session, self.detection, self.status)
        self._pages.addWidget(self.train)
        self._switch("training")

    def _explain_subset(self) -> None:
        reason = self.session.subset[0] if self.session.subset else ""
        self.notices.put(
            "subset", reason, {"Show all photos": lambda: self.session.list_only(None)}
        )


class Switch(QWidget):
    """The toolbar's choice of workspace."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options
        self._review = button("Review", lambda: options.set("training", False), "tab")
        self._train = button("Train", lambda: options.set("training", True), "tab")
        for tab in self._review, self._train:
            tab.setCheckable(True)
            tab.setAutoExclusive(True)
        self.setLayout(row(self._review, self._train, spacing=0))
        options.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        (self._train if self._options.training else self._review).setChecked(True)
