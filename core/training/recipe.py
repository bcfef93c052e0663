"""The settings of a training run that users are not asked about."""

from dataclasses import dataclass, replace

from teascout.core.models.card import WHOLE_PHOTO


@dataclass(frozen=True)
class Recipe:
    input_size: int = 256  # a photo's long side when detecting
    scale: str = WHOLE_PHOTO
    object_size: float = 0  # a typical object's side at that size
    window: int = 256  # side of a training picture, which is cut from photos at about that scale
    batch: int = 16
    rate: float = 3e-3
    trunk_rate: float = 1.6e-4
    weight_decay: float = 0.05
    averaging: float = 0.1  # share of the steps so far that the weight average reaches back

    aim: float = 0  # chance that a window is placed on an object
    mosaic: float = 0.25  # chance of four photos in one picture
    zoom: tuple[float, float] = (0.75, 1.35)
    mosaic_zoom: tuple[float, float] = (0.45, 0.75)
    stretch: float = 1.3
    quarter_turn: float = 0.4  # chance of a turn by a random number of right angles
    tilt_degrees: float = 15
    paste: float = 0.1  # chance of an object from another photo
    colour: float = 0.5  # strength of the changes in light and colour

    def for_scenes(self, scenes: int) -> "Recipe":
        """With few scenes, what the trunk brings from ImageNet beats what it could learn."""
        return replace(self, trunk_rate=self.trunk_rate * min(max(scenes / 100, 1), 12) ** 0.5)
