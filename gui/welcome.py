"""What the window shows while nothing is open."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from teascout.gui.files import Files
from teascout.gui.theme import LIGHT
from teascout.gui.widgets import STRETCH, button, column, icon, label, panel, row


class Welcome(QWidget):
    def __init__(self, files: Files) -> None:
        super().__init__()
        leaf = label()
        leaf.setPixmap(icon("leaf", LIGHT.accent).pixmap(72))
        title = label("Drop a folder of tea photos here", "figure")
        promise = label(
            "TeaScout finds pests and damaged leaves, counts them, and shows why.\n"
            "Your photos are never changed, and nothing leaves this computer.",
            "muted",
        )
        self.sample = button("No photos at hand? Try a drawn sample", files.open_sample, "link")
        self.waiting = label(role="muted")
        for text in leaf, title, promise, self.waiting:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        folder = button("Open a folder…", files.choose_folder, "primary")
        buttons = row(STRETCH, folder, button("Open photos…", files.choose_photos), STRETCH)
        parts = leaf, title, promise, buttons, row(STRETCH, self.sample, STRETCH), self.waiting
        zone = panel(QFrame(), column(STRETCH, *parts, STRETCH, spacing=18), "drop")
        self.setLayout(column(zone, margin=40))
        self.setFocusProxy(folder)
        files.opening.connect(self.waiting.setText)
