"""The folder's species: add, rename, merge and recolour."""

from collections.abc import Callable

from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QColorDialog,
    QDialog,
    QInputDialog,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from teascout.core.species import Species, catalogue, clean_name, look_up
from teascout.gui.edits import Editor
from teascout.gui.state import Session
from teascout.gui.widgets import STRETCH, button, column, confirm, label, row, swatch, table


class SpeciesDialog(QDialog):
    def __init__(self, session: Session, editor: Editor, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._editor = session, editor
        self.setWindowTitle("Species")
        heads = "Name", "Latin", "Chinese", "Harms", "Model detects it"
        self.own, self.known = table("This folder's species", heads), table("Catalogue", heads)
        changes = {
            "Rename…": self._rename,
            "Merge into…": self._merge,
            "Colour…": self._recolour,
            "Pest or not": self._toggle_pest,
        }
        buttons = [button(text, self._on_chosen(change)) for text, change in changes.items()]
        self.setLayout(
            column(
                label("In this folder", "heading"),
                self.own,
                row(
                    button("Add…", self._add_typed), *buttons, STRETCH, button("Undo", editor.undo)
                ),
                label("Catalogue", "heading"),
                self.known,
                row(
                    button("Add to this folder", self._add_known),
                    STRETCH,
                    button("Close", self.accept),
                ),
                margin=16,
            )
        )
        self.resize(820, 620)
        self.known.itemActivated.connect(self._add_known)
        self.own.itemActivated.connect(self._on_chosen(self._rename))
        session.species_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        species, card = self._session.project.species, self._session.card
        position = max(0, self.own.currentIndex().row())

        def add(rows: QTreeWidget, name: str, pest: bool) -> QTreeWidgetItem:
            entry = look_up(name)
            same = [
                x
                for x in (card.names if card else ())
                if species.current(x) == name or (entry and look_up(x) is entry)
            ]
            untested = card and same and set(same) <= set(card.untested)
            detects = "Yes, untested" if untested else "Yes" if same else "No"
            facts = [entry.latin, entry.chinese, entry.harms or ""] if entry else ["", "", ""]
            return QTreeWidgetItem(
                rows, [name, *facts[:2], facts[2] if pest else "not a pest", detects]
            )

        self.own.clear()
        self.known.clear()
        for one in species.entries:
            add(self.own, one.name, one.pest).setIcon(0, swatch(one.colour))
        for entry in catalogue():
            if entry not in map(look_up, species.names):
                add(self.known, entry.english, entry.harms is not None)
        if item := self.own.topLevelItem(min(position, len(species.entries) - 1)):
            self.own.setCurrentItem(item)

    def _on_chosen(self, change: Callable[[Species], None]) -> Callable[[], None]:
        def run() -> None:
            if (position := self.own.currentIndex().row()) >= 0:
                change(self._session.project.species.entries[position])

        return run

    def _ask_name(self, title: str, preset: str = "") -> str | None:
        text, agreed = QInputDialog.getText(self, title, "Name:", text=preset)
        return clean_name(text) if agreed and text.strip() else None

    def _add_typed(self) -> None:
        if name := self._ask_name("Add a species"):
            self._add(name)

    def _add_known(self) -> None:
        if item := self.known.currentItem():
            self._add(item.text(0))

    def _add(self, name: str) -> None:
        if name not in (species := self._session.project.species):
            self._editor.edit_species("Add species", species.including([name]))

    def _rename(self, one: Species) -> None:
        name = self._ask_name("Rename in every label file", one.name)
        if not name or name == one.name:
            return
        taken = f"There is already a species “{name}”. Merge “{one.name}” into it?"
        if name not in self._session.project.species or confirm(self, taken, "Merge"):
            self._editor.rename_species(one.name, name)

    def _merge(self, one: Species) -> None:
        if others := [name for name in self._session.project.species.names if name != one.name]:
            name, agreed = QInputDialog.getItem(
                self, "Merge", "Merge into:", others, editable=False
            )
            if agreed:
                self._editor.rename_species(one.name, name)

    def _recolour(self, one: Species) -> None:
        if (colour := QColorDialog.getColor(QColor(one.colour), self)).isValid():
            self._update("Recolour species", one._replace(colour=colour.name()))

    def _toggle_pest(self, one: Species) -> None:
        self._update("Change what counts as a pest", one._replace(pest=not one.pest))

    def _update(self, title: str, one: Species) -> None:
        self._editor.edit_species(title, self._session.project.species.updated(one))
