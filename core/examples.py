"""Labelled photos, as training and evaluation take them."""

from pathlib import Path
from typing import NamedTuple

from teascout.core.boxes import Boxes


class Example(NamedTuple):
    """A photo with all of its boxes. No boxes means that a person saw nothing in it."""

    path: Path
    boxes: Boxes


class Examples(NamedTuple):
    """A labelled folder. `validation` is empty if the folder sets none aside."""

    training: list[Example]
    validation: list[Example]
