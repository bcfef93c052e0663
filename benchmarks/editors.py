"""The editor beside LabelImg and labelme, in real windows. Needs a screen, such as Xvfb's."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from material import crowded_photos, labelled_photos, phone_photos, small_photos

TARGET = 2
FRAME_MILLISECONDS = 1000 / 60
DELAY_MILLISECONDS = 50
TASKS: list[tuple[str, str, Callable[[str], Path]]] = [
    ("Open 10,000 photos, to first paint", "open", lambda _: small_photos(10_000)),
    ("Next 12 MP photo, after a pause", "pause", lambda _: phone_photos(30)),
    ("Next 12 MP photo, key held", "held", lambda _: phone_photos(30)),
    ("Next rotated 12 MP photo, key held", "held", lambda _: phone_photos(30, orientation=6)),
    ("Step onto 2,000 boxes, after a pause", "pause", lambda x: crowded_photos(x == "labelme")),
    ("Step onto 2,000 boxes, key held", "held", lambda x: crowded_photos(x == "labelme")),
]


def milliseconds(python: Path, editor: str, task: str, folder: Path) -> float:
    script = Path(__file__).parent / "peers/editor.py"
    with tempfile.TemporaryDirectory() as home:  # each editor remembers things there
        command: list[str | Path] = [python, script, editor, task, folder]
        done = subprocess.run(
            command, env=os.environ | {"HOME": home}, capture_output=True, text=True
        )
    if not done.stdout.strip():
        sys.exit(done.stderr)
    return float(done.stdout.split()[-1])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelimg", type=Path, help="a Python 3.9 that has labelImg 1.8.6")
    parser.add_argument("labelme", type=Path, help="a Python that has labelme 7.9.1")
    pythons = {"teascout": Path(sys.executable)} | vars(parser.parse_args())
    print("| Task | TeaScout | LabelImg | labelme | Against the better |\n|---|--:|--:|--:|--:|")
    met = True
    for title, task, folder in TASKS:
        rounds = [
            [milliseconds(python, name, task, folder(name)) for name, python in pythons.items()]
            for _ in range(5 if task == "open" else 1)  # the others are averages already
        ]
        times = [statistics.median(column) for column in zip(*rounds, strict=True)]
        ratio = min(times[1:]) / times[0]
        met &= ratio >= TARGET
        print(
            f"| {title} | {' | '.join(f'{x:.0f} ms' for x in times)} | {ratio:.1f}× |", flush=True
        )
    frame = milliseconds(pythons["teascout"], "teascout", "drag", crowded_photos(False))
    print(f"Dragging among 2,000 boxes: 95% of frames take under {frame:.1f} ms")
    delay = milliseconds(pythons["teascout"], "teascout", "train", labelled_photos())
    print(f"While training: 99% of event-loop delays are under {delay:.0f} ms")
    return 0 if met and frame < FRAME_MILLISECONDS and delay < DELAY_MILLISECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
