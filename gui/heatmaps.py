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


class Heatmaps(QObject):
    changed = Signal()

    def __init__(self, session: Session, detection: Detection) -> None:
        super().__init__(session)
        self._session, self._detection = session, detection
        self._explainer: Explainer | None = None
        self._asked: tuple[str, Question, Detector] | None = None
        self._lane = Lane(self)
        self._lane.failed.connect(session.failed)
        self.image: QImage | None = None
        self.caption = ""
        later = timer(self, 0, self._update)
        for signal in (
            session.selection_changed,
            session.threshold_changed,
            session.model_changed,
            session.options.changed,
        ):
            signal.connect(lambda *_: later.start())
        session.current_changed.connect(self._update)

    def _update(self) -> None:
        session, detector = self._session, self._detection.detector
        box = session.selection[0] if len(session.selection) == 1 else None
        species = session.options.heatmap_species
        question = Question(
            box.corners if box else None, species, None if box else session.threshold
        )
        wanted = session.options.heatmap and session.current not in session.project.unreadable
        asked = (session.current, question, detector) if wanted and detector else None
        if asked == self._asked:
            return
        if not (asked and self._asked and asked[0] == self._asked[0]):
            self._show(None, "Working it out…" if asked else "")
        self._asked = asked
        self._lane.cancel()
        if asked:
            self._lane.run(lambda: self._explain(*asked), lambda made: self._got(asked, *made))

    def _explain(
        self, photo: str, question: Question, detector: "Detector"
    ) -> tuple[QImage | None, str]:
        from teascout.core.explain.grad_cam import Explainer  # torch takes seconds to import

        if self._explainer is None or self._explainer.detector is not detector:
            self._explainer = Explainer(detector)
        if question.species not in detector.card.species:
            question = question._replace(species=None)
        heatmap = self._explainer.explain(
            detector.read(self._session.project.path(photo)), question
        )
        if not heatmap.finds:
            return None, "The model finds nothing here."
        subject = "this box" if question.box else "all finds; click a box for its own"
        return to_image(coloured(heatmap.values)), f"Bright parts raised the score of {subject}."

    def _got(self, asked: object, image: QImage | None, caption: str) -> None:
        if asked == self._asked:
            self._show(image, caption)

    def _show(self, image: QImage | None, caption: str) -> None:
        self.image, self.caption = image, caption
        self.changed.emit()
