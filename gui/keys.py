"""The list of keys, made from the table of commands."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from teascout.gui.actions import GESTURES, MENUS
from teascout.gui.widgets import STRETCH, column, label, row


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        groups = {
            menu.lstrip("&"): {
                _native(x.keys.split()[0]): x.text.rstrip("…") for x in commands if x.keys
            }
            for menu, commands in MENUS.items()
        } | {"On the photo": GESTURES}
        columns = ("Photo", "On the photo", "File"), ("Edit",), ("View", "Help")
        parts = (
            column(*(_group(x, groups[x]) for x in names), STRETCH, spacing=14) for names in columns
        )
        self.setLayout(row(*parts, margin=22, spacing=36))


def _native(keys: str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def _group(title: str, keys: dict[str, str]) -> QFormLayout:
    form = QFormLayout(horizontalSpacing=14, verticalSpacing=4)
    form.addRow(label(title, "muted"))
    for key, meaning in keys.items():
        form.addRow(label(key, "heading"), label(meaning))
    return form
