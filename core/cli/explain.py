"""`teascout explain`."""

import io
from argparse import Namespace

import numpy as np

from teascout.core.cli.terminal import DONE, check_output, say
from teascout.core.errors import FileProblem, TeaScoutError
from teascout.core.explain.choices import DEFAULT_OPACITY
from teascout.core.explain.question import Question, coloured
from teascout.core.files import write_atomically
from teascout.core.inference.detector import Detector
from teascout.core.media.drawing import draw_overlay, save_picture
from teascout.core.media.photos import read_photo
from teascout.core.models.bundled import load_model


def run(options: Namespace) -> int:
    check_output(options.out, ".png", ".npy")
    detector = Detector(load_model(options.model))
    photo = detector.read(options.photo)
    if options.out.exists() and options.out.samefile(options.photo):
        raise FileProblem(options.out, "is the photo itself. Choose another name.")
    question = Question(
        None, options.species, options.threshold, options.rather_than, options.layer
    )
    if options.box is not None:
        boxes = [corners for corners, _, _ in detector.detect(photo, options.threshold).rows()]
        if not 0 <= options.box < len(boxes):
            raise TeaScoutError(
                f"There is no box {options.box}: they count from 0, and {options.photo.name} "
                f"has {len(boxes)}. A lower --threshold gives more."
            )
        question = question._replace(box=boxes[options.box])

    from teascout.core.explain.explainer import Explainer  # torch takes seconds to import

    heatmap = Explainer(detector).explain(photo, question)
    if not heatmap.finds:
        say(f"Nothing was found in {options.photo.name}, so the map is empty.")
    if options.out.suffix.lower() == ".npy":
        data = io.BytesIO()
        np.save(data, heatmap.resized(photo.frame.width, photo.frame.height))
        write_atomically(options.out, data.getvalue())
    else:
        pixels, opacity = read_photo(options.photo).pixels, DEFAULT_OPACITY * bool(heatmap.finds)
        save_picture(
            draw_overlay(pixels, coloured(heatmap.values, options.colours), opacity), options.out
        )
    return DONE
