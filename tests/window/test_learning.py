"""The Train workspace."""

import shutil

import pytest
from driving import LEFT
from making import photo, shapes, voc
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from teascout.core.models.bundled import load_model
from teascout.core.training import events


def train_workspace(app):
    app.keys("Ctrl+T")
    app.wait(lambda: app.window.folder.train and app.window.folder.train.isVisible())
    return app.window.folder.train


@pytest.fixture
def taught(app, sample, tmp_path):
    """A folder in which a person has renamed the model's boxes on four photos of five."""
    for number in range(5):
        shutil.copy(next(sample.glob("*bronzed*")), tmp_path / f"{number}.jpg")
    app.open(tmp_path)
    for _ in range(4):
        app.keys("N", "Ctrl+E")
        app.type("scorch")
        app.keys("Return", "Shift+Space")
    return train_workspace(app)


def test_teaching_renames_the_unchecked_proposals_and_rolls_back(
    app, taught, tmp_path, monkeypatch
):
    old = app.proposals("4.jpg")[0].species
    app.press("Teach")
    app.wait(lambda: [x.species for x in app.proposals("4.jpg")][:1] == ["scorch"])
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "mine"), ""))
    app.press("Save a copy…")
    app.wait((tmp_path / "mine.safetensors").exists)
    assert "scorch" in load_model(tmp_path / "mine.safetensors").card.species
    app.open(tmp_path)
    assert app.session.card.name == "tea-leaves-v1"
    table = train_workspace(app).versions.table
    table.setCurrentItem(table.topLevelItem(1))
    app.press("Use this one")
    app.wait(lambda: [x.species for x in app.proposals("4.jpg")][:1] == [old])
    assert table.topLevelItemCount() == 2


def test_a_confusion_cell_opens_its_photos_and_editing_keys_rest_meanwhile(app, taught):
    edits = len(app.session.history.done)
    app.keys("X")
    assert len(app.session.history.done) == edits
    taught.tabs.setCurrentWidget(taught.evaluation)
    app.press("Evaluate")
    matrix = taught.evaluation.matrix
    app.wait(matrix.rowCount)
    names = taught.evaluation.result.report.scores.confusion_species
    cell = matrix.item(names.index("scorch"), names.index(app.proposals("4.jpg")[0].species))
    assert cell.text() == "4"
    QTest.mouseClick(matrix.viewport(), LEFT, pos=matrix.visualItemRect(cell).center())
    assert app.review.isVisible() and app.session.order == [f"{x}.jpg" for x in range(4)]
    app.press("Show all photos")
    app.review.photos.sort.setCurrentText("Most useful")
    assert (len(app.session.order), app.session.current) == (5, "4.jpg")


def test_a_run_pauses_resumes_after_a_restart_and_is_cancelled(app, tmp_path):
    app.open(shapes(tmp_path, 12))
    train = train_workspace(app)
    app.press("Train", train)
    app.qtbot.waitUntil(lambda: bool(train.learning.losses), timeout=90_000)
    app.press("Pause")
    app.wait(lambda: not train.learning.running)
    app.keys("Ctrl+T", "N", "Del")
    app.open(tmp_path)
    train = train_workspace(app)
    assert train.learning.losses and list(tmp_path.rglob("*.checkpoint"))
    app.press("Resume")
    app.qtbot.waitUntil(lambda: "Learning" in train.learning.message, timeout=90_000)
    app.press("Cancel")
    app.wait(lambda: "Cancelled" in train.learning.message)
    assert not list((tmp_path / ".teascout/models").iterdir())


def test_a_finished_run_is_compared_on_unseen_photos_and_keeps_the_old_species(app, tmp_path):
    app.open(shapes(tmp_path, 24))
    train = train_workspace(app)
    train.learning.start(0.05)
    app.qtbot.waitUntil(lambda: not train.learning.running, timeout=90_000)
    comparison = train.learning.comparison
    assert set(comparison.new) == {"disc", "square"} and not any(comparison.old.values())
    app.wait(lambda: train.progress.table.topLevelItemCount() == 2)
    model = app.review.detection.versions.load("tea-leaves-v1")
    assert comparison.photos + model.card.newest.training["photos"] <= 24
    assert "leaf rust" in model.card.species


@pytest.mark.parametrize(("new", "in_use"), [(0.5, "tea-leaves"), (0.7, "tea-leaves-v1")])
def test_only_a_better_model_is_adopted_and_either_is_kept(new, in_use, app, tmp_path, monkeypatch):
    def reports(_):
        load_model().save(app.review.detection.versions.path("tea-leaves-v1"))
        yield events.Compared(9, {"disc": 0.6}, {"disc": new})

    monkeypatch.setattr("teascout.core.training.job.Job.reports", reports)
    app.open(shapes(tmp_path, 4))
    train = train_workspace(app)
    app.press("Train", train)
    app.wait(lambda: train.versions.table.topLevelItemCount() == 2)
    app.settle()
    app.wait(lambda: app.review.detection.versions.in_use == [in_use])


def test_too_few_labels_get_a_message_and_change_nothing(app, tmp_path):
    voc(photo(tmp_path / "a.jpg"), [("mite", (1, 1, 50, 50))])
    app.open(tmp_path)
    train = train_workspace(app)
    app.press("Train", train)
    app.wait(lambda: "Too few labels" in train.train.message.text() and not train.learning.running)
    assert (train.learning.plan, app.session.card.name) == (None, "tea-leaves")


def test_a_second_model_runs_beside_the_first_and_the_folder_remembers(app, sample, tmp_path):
    app.open(folder := shutil.copytree(sample, tmp_path / "leaves"))
    beside = app.review.model.beside
    beside.setCurrentText("insects")
    beside.activated.emit(beside.currentIndex())
    app.wait(lambda: "weevil" in app.session.project.species)
    app.open(folder)
    assert app.session.card.name == "tea-leaves + insects"
    assert app.proposals()
    app.review.detection.use_models(["tea-leaves"])
    app.wait(lambda: "weevil" not in app.session.project.species)
