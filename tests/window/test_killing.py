"""Killing the app as it edits. TEASCOUT_KILLS=200 gives the full trial, which takes minutes."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from threading import Timer

import pytest
from making import Editing, case, labels_in, photo

CASES = ["voc-zero-size", "yolo-notepad", "coco-roboflow", "labelme-corners", "createml"]


@pytest.mark.parametrize("name", CASES)
def test_a_kill_breaks_no_file_and_loses_no_edit_older_than_a_second(name, tmp_path):
    rng, script = random.Random(name), Path(__file__).with_name("edit_until_killed.py")
    for trial in range(max(1, int(os.environ.get("TEASCOUT_KILLS", 0)) // len(CASES))):
        folder = case(name, tmp_path / str(trial))
        photo(folder / "b.jpg")
        command = [sys.executable, script, folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
            drawn = {app.stdout.readline().strip(): time.monotonic()}
            delay = rng.uniform(1.05, 1.6)
            killed, killer = time.monotonic() + delay, Timer(delay, app.kill)
            killer.start()
            drawn |= {line.strip(): time.monotonic() for line in app.stdout}
            killer.join()
        owed = {f"n{number}" for number, when in drawn.items() if when < killed - 1}
        with Editing(folder) as reopened:
            assert reopened.project.problems() == []
            reopened.save()
        kept = {species for own in labels_in(folder).values() for species, _ in own or ()}
        assert owed and owed | {"weevil", "whitefly"} <= kept
