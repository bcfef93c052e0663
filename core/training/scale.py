"""Picking the scale to train and detect at from the sizes of the boxes."""

from dataclasses import replace

import numpy as np

from teascout.core.boxes import sides
from teascout.core.errors import FileProblem
from teascout.core.examples import Example
from teascout.core.media.photos import read_frame
from teascout.core.models.card import MAX_INPUT_SIZE
from teascout.core.parallel import each_file
from teascout.core.training.recipe import Recipe

SMALLEST_IN_WHOLE_PHOTO = 24  # pixels of input; the finder's finest cells are 8 apart
OBJECT_SIZES = (22, 30)
PHOTOS_MEASURED = 200


def choose_recipe(examples: list[Example]) -> Recipe:
    recipe = Recipe()
    boxed = [example for example in examples if len(example.boxes)]
    sample = boxed[:: len(boxed) // PHOTOS_MEASURED + 1]
    measures = [
        (np.median(sides(example.boxes.corners)), max(frame.width, frame.height))
        for example, frame in each_file(lambda x: read_frame(x.path), sample)
        if not isinstance(frame, FileProblem)
    ]
    if not measures:
        return recipe
    pixels, long_sides = np.array(measures).T
    share = float(np.median(pixels / long_sides))
    if share * recipe.input_size >= SMALLEST_IN_WHOLE_PHOTO:
        return recipe
    wanted = np.clip(np.median(pixels), *OBJECT_SIZES) / share
    input_size = round(np.clip(wanted, recipe.input_size, MAX_INPUT_SIZE))
    return replace(
        recipe,
        input_size=input_size,
        object_size=round(input_size * share, 1),
        window=192,
        batch=32,
        mosaic=0,
        paste=0,
        zoom=(0.75, 1.35),
        stretch=1.1,
        quarter_turn=1,
        tilt_degrees=0,
        colour=0.7,
        aim=0.75,
    )
