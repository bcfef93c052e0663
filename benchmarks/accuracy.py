"""A leaf model on tea-leaves/val: photo by photo, and four to a frame as a bush would show them."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from material import real_examples
from PIL import Image

from teascout.core.boxes import Boxes
from teascout.core.errors import FileProblem
from teascout.core.evaluation.running import truths_and_finds
from teascout.core.evaluation.scores import score
from teascout.core.examples import Example
from teascout.core.inference.detector import Detector
from teascout.core.models.bundled import load_model

TARGETED = ["leaf rust", "red spider mite damage", "tea mosquito bug damage"]
SIDE = 640


def four_to_a_frame(examples: list[Example], folder: Path) -> list[Example]:
    frames, rng = [], np.random.default_rng(0)
    for number, four in enumerate(rng.permutation(len(examples) // 4 * 4).reshape(-1, 4)):
        frame, boxes = Image.new("RGB", (2 * SIDE, 2 * SIDE)), []
        for place, (path, own) in enumerate(examples[index] for index in four):
            corner = place % 2 * SIDE, place // 2 * SIDE
            frame.paste(Image.open(path), corner)
            boxes.append(Boxes(own.corners + corner * 2, own.species, own.scores))
        frame.save(folder / f"{number}.jpg", quality=95)
        frames.append(Example(folder / f"{number}.jpg", Boxes.joined(boxes)))
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?")
    detector = Detector(load_model(parser.parse_args().model))
    single = real_examples("tea-leaves").validation
    with tempfile.TemporaryDirectory() as scratch:
        for title, examples in (
            ("single", single),
            ("tiled", four_to_a_frame(single, Path(scratch))),
        ):
            pairs = [
                x for x in truths_and_finds(detector, examples) if not isinstance(x, FileProblem)
            ]
            scores = score(pairs, detector.card.threshold)
            each = ", ".join(f"{name} {x.ap50:.2f}" for name, x in scores.species.items())
            print(f"{title}: mAP50 {scores.map50_of(TARGETED):.3f} over the three targeted; {each}")


if __name__ == "__main__":
    main()
