"""Which model is in use, and what it has and has not been tested on."""

from PySide6.QtWidgets import QDialog, QFileDialog, QTreeWidgetItem, QWidget

from teascout.core.models.bundled import bundled_models
from teascout.core.models.card import Card
from teascout.core.models.model import SUFFIX
from teascout.gui.detection import Detection
from teascout.gui.state import Session
from teascout.gui.widgets import STRETCH, button, column, combo, label, row, run_dialog, table


class ModelPanel(QWidget):
    def __init__(self, session: Session, detection: Detection) -> None:
        super().__init__()
        self._session, self._detection = session, detection
        self.choice = combo("Model")
        layout = row(label("Model", "heading"))
        layout.addWidget(self.choice, 1)
        layout.addWidget(button("About…", self.show_card, "link"))
        self.setLayout(layout)
        self.choice.activated.connect(self._chosen)
        session.model_changed.connect(self._fill)

    def show_card(self) -> None:
        if self._session.card:
            run_dialog(CardDialog(self._session.card, self))

    def _fill(self) -> None:
        names = {name: name for name in bundled_models()}
        if card := self._session.card:
            names.setdefault(self._detection.model_name, card.name)
        self.choice.clear()
        for name, title in names.items():
            self.choice.addItem(title, name)
        self.choice.addItem("From a file…")
        self.choice.setCurrentIndex(self.choice.findData(self._detection.model_name))

    def _chosen(self) -> None:
        name = self.choice.currentData()
        if name is None:
            name, _ = QFileDialog.getOpenFileName(
                self, "Open a model", filter=f"Models (*{SUFFIX})"
            )
        self._fill()  # until it has loaded, the old model is the one in use
        if name and name != self._detection.model_name:
            self._detection.use_model(name)


class CardDialog(QDialog):
    def __init__(self, card: Card, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About this model")
        heads = "Species", "Scenes learned", "Scenes tested", "Found", "Right", "Verdict"
        rows = table("Scores by species", heads)
        for finder in card.finders:
            for name in finder.species:
                score = finder.scores.get("species", {}).get(name)
                scenes = finder.training_scenes.get(name, 0), finder.validation_scenes.get(name, 0)
                shares = [f"{score[x]:.0%}" if score else "–" for x in ("recall", "precision")]
                verdict = "Untested" if name in finder.untested else "Tested"
                QTreeWidgetItem(rows, [name, *map(str, scenes), *shares, verdict])
        meaning = (
            "Found: the share of labelled boxes that the model found in photos that it did not "
            "learn from. Right: the share of its boxes there that were right. A scene is one "
            "subject, however many photos were taken of it."
        )
        texts = (
            (card.description, ""),
            (meaning, "muted"),
            (card.credit, "muted"),
            (card.licence, "muted"),
        )
        first, *rest = (label(text, role, wrap=True) for text, role in texts)
        close = row(STRETCH, button("Close", self.accept))
        self.setLayout(column(label(card.name, "figure"), first, rows, *rest, close, margin=18))
        self.resize(700, 560)
