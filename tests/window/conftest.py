import pytest
from driving import Driver
from PySide6.QtCore import QEvent

from teascout.gui.app import prepare
from teascout.gui.main_window import MainWindow


@pytest.fixture(scope="session", autouse=True)
def _prepared(qapp):
    prepare(qapp)


@pytest.fixture
def app(qtbot, qapp):
    window = MainWindow()
    window.resize(1366, 740)
    with qtbot.waitActive(window):
        window.show()
    yield Driver(qtbot, window)
    assert window.close()
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
