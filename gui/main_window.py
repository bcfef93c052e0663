"""The window: menus and a toolbar around either the welcome page or a folder's workspace."""

from pathlib import Path

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QToolButton, QWidget

from teascout.core.project.project import Project
from teascout.gui.actions import MENUS, ON_A_BOX, REPEATING, SEPARATOR, UNLISTED, Command
from teascout.gui.files import Files
from teascout.gui.folder import OpenFolder, Switch
from teascout.gui.keys import KeysDialog
from teascout.gui.notices import Notices
from teascout.gui.review.workspace import ReviewWorkspace
from teascout.gui.state import Options
from teascout.gui.theme import LIGHT
from teascout.gui.welcome import Welcome
from teascout.gui.widgets import column, confirm, icon, panel, run_dialog, timer


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.options: Options = Options(self)
        self.files: Files = Files(self)
        self.notices = Notices()
        self.folder: OpenFolder | None = None
        self.welcome, self._pages = Welcome(self.files), QStackedWidget()
        self._pages.addWidget(self.welcome)
        layout = column(self.notices, spacing=0)
        layout.addWidget(self._pages, 1)
        self.setCentralWidget(panel(QWidget(), layout, role=""))
        self._commands: dict[str, tuple[Command, QAction]] = {}
        self._build_menus()
        self.options.changed.connect(self._update)
        self.setWindowIcon(icon("leaf", LIGHT.accent))
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize(QSize(1400, 860).boundedTo(self.screen().availableSize() - QSize(0, 30)))
        self._update()
        # Its first paint is slow, so that is done while the welcome page waits for a choice.
        timer(self, 100, self._toolbar.grab).start()

    @property
    def review(self) -> ReviewWorkspace:
        assert self.folder, "commands that need a folder are disabled without one"
        return self.folder.review

    def show_project(self, project: Project) -> None:
        self.notices.put("opening", "")
        for option in "crops", "model_only", "training":
            self.options.set(option, False)
        self.folder = OpenFolder(project, self.options)
        self._pages.setCurrentIndex(self._pages.addWidget(self.folder))
        self.folder.setFocus()
        self.review.canvas.menu_wanted.connect(self._show_box_menu)
        self.folder.session.current_changed.connect(self._update_title)
        self.review.built.connect(self._update)
        self.folder.session.edited.connect(self._update)
        self._update()

    def close_folder(self) -> bool:
        """False if some edit could not be saved and the person chose to stay."""
        if self.folder:
            risk = "Some edits are not saved. They will be once there is disk space. Close anyway?"
            if not (self.folder.autosave.flush() or confirm(self, risk, "Lose the edits")):
                return False
            self.folder.shut()
            self._pages.removeWidget(self.folder)
            self.folder.deleteLater()
            self.folder = None
            self._update()
        return True

    def show_keys(self) -> None:
        run_dialog(KeysDialog(self))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.close_folder())
        if event.isAccepted():
            self.files.lane.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would let the source delete them
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open([Path(x.toLocalFile()) for x in event.mimeData().urls() if x.isLocalFile()])
        event.setDropAction(Qt.DropAction.CopyAction)

    def _build_menus(self) -> None:
        self._toolbar = self.addToolBar("Tools")
        self._toolbar.setMovable(False)
        self._toolbar.setIconSize(QSize(18, 18))
        self._toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._toolbar.addWidget(Switch(self.options))
        for title, commands in MENUS.items():
            menu = self.menuBar().addMenu(title)
            self._toolbar.addSeparator()
            for command in commands:
                if command is SEPARATOR:
                    menu.addSeparator()
                    continue
                menu.addAction(action := self._action(command))
                if command.short is not None:
                    self._toolbar.addAction(action)
                    tool = self._toolbar.widgetForAction(action)
                    if isinstance(tool, QToolButton) and not command.short:
                        tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self.addActions([self._action(command) for command in UNLISTED])

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self, checkable=bool(command.option))
        keys = command.keys.split()
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setToolTip(command.text.rstrip("…") + "".join(f" ({key})" for key in keys[:1]))
        action.setAutoRepeat(command.text.startswith(REPEATING))
        action.setIconText(command.short or command.text)
        if command.icon:
            action.setIcon(icon(command.icon))
        if run := command.run:
            action.triggered.connect(lambda: run(self))
        else:
            action.triggered.connect(lambda: self.options.set(command.option, action.isChecked()))
        self._commands[command.text] = command, action
        return action

    def _update(self) -> None:
        history = self.folder.session.history if self.folder and self.review.is_built else None
        possible = {"Undo": history and history.done, "Redo": history and history.undone}
        training = self.options.training
        hidden = {"review": training, "photo": training or self.options.crops}
        for text, (command, action) in self._commands.items():
            # Keys must not edit a photo that another view hides.
            in_reach = not hidden.get(command.needs)
            action.setEnabled(not command.needs or bool(in_reach and possible.get(text, history)))
            if command.option:
                action.setChecked(getattr(self.options, command.option))
        self._toolbar.setVisible(self.folder is not None)
        self._update_title()

    def _update_title(self) -> None:
        parts = ["TeaScout"]
        if self.folder:
            parts[:0] = self.folder.session.current, self.folder.session.project.root.name
        self.setWindowTitle(" – ".join(parts))

    def _show_box_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        texts = ON_A_BOX if self.review.session.selection else ("Draw a box", "Paste")
        menu.addActions([self._commands[text][1] for text in texts])
        menu.popup(point)
