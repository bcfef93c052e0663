"""The settings of a training run that users are not asked about."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    input_size: int = 320  # a photo's long side when detecting
    object_size: float = 0  # a typical object's side at that size, if objects are tiny
    window: int = 256  # side of a training picture, which is cut from photos at about that scale
    batch: int = 16
    rate: float = 3e-3
    trunk_rate: float = 6e-4
    weight_decay: float = 0.05
    averaging: float = 0.1  # share of the steps so far that the weight average reaches back

    aim: float = 0.9  # chance that a window is placed on an object
    mosaic: float = 0.5  # chance of four photos in one picture
    zoom: tuple[float, float] = (0.6, 1.15)
    mosaic_zoom: tuple[float, float] = (0.38, 0.7)
    stretch: float = 1.3
    quarter_turn: float = 0.5  # chance of a turn by a random number of right angles
    tilt_degrees: float = 15
    paste: float = 0.3  # chance of an object from another photo
    colour: float = 1.0  # strength of the changes in light and colour
    mixup: float = 0.0
