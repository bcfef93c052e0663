"""Keeping a heatmap up to date with the visible photo and the selected box."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from teascout.core.explain.question import Question, coloured
from teascout.gui.detection import Detection
from teascout.gui.jobs import Lane
from teascout.gui.pictures import to_image
from teascout.gui.state import Session
from teascout.gui.widgets import timer

if TYPE_CHECKING:
    from teascout.core.explain.grad_cam import Explainer
    from teascout.core.inference.detector import Detector
    from teascout.core.inference.team import Team

_FIRST_TIME = "Getting ready. The first heatmap takes a few seconds."


class Heatmaps(QObject):
    changed = Signal()

    def __init__(self, session: Session, detection: Detection) -> None:
        super().__init__(session)
        self._session, self._detection = session, detection
        self._explainers: dict[Detector, Explainer] = {}
        self._asked: tuple[str, Question, Team] | None = None
        self._lane = Lane(self)
        self._lane.failed.connect(session.failed)
        self.image: QImage | None = None
        self.caption = ""
        later = timer(self, 0, self._update)
        for signal in (
            session.selection_changed,
            session.threshold_changed,
            session.model_changed,
            session.option_changed,
        ):
            signal.connect(lambda *_: later.start())
        session.current_changed.connect(self._update)

    def _update(self) -> None:
        session, team = self._session, self._detection.team
        box = session.selection[0] if len(session.selection) == 1 else None
        species = session.options.heatmap_species
        question = Question(
            box.corners if box else None, species, None if box else session.threshold
        )
        wanted = session.options.heatmap and session.current not in session.project.unreadable
        asked = (session.current, question, team) if wanted and team else None
        if asked == self._asked:
            return
        if not (asked and self._asked and asked[0] == self._asked[0]):
            self._show(None, ("Working…" if self._explainers else _FIRST_TIME) if asked else "")
        self._asked = asked
        self._lane.cancel()
        if asked:
            self._lane.run(lambda: self._explain(*asked), lambda made: self._got(asked, *made))

    def _explain(self, photo: str, question: Question, team: "Team") -> tuple[QImage | None, str]:
        from teascout.core.explain.grad_cam import Explainer, combined  # torch is slow to import

        self._explainers = {x: self._explainers.get(x) or Explainer(x) for x in team.detectors}
        picture, parts = team.read(self._session.project.path(photo)), []
        for detector, explainer in self._explainers.items():
            if question.species in (None, *detector.card.names):
                own = question.threshold and team.own_threshold(detector, question.threshold)
                parts.append(explainer.explain(picture, question._replace(threshold=own)))
        if not any(part.finds for part in parts):
            return None, "The model finds nothing here."
        subject = "this box" if question.box else "all finds; click a box for its own"
        image = to_image(coloured(combined(parts).values))
        return image, f"Bright parts raised the score of {subject}."

    def _got(self, asked: object, image: QImage | None, caption: str) -> None:
        if asked == self._asked:
            self._show(image, caption)

    def _show(self, image: QImage | None, caption: str) -> None:
        self.image, self.caption = image, caption
        self.changed.emit()
