"""What a training run is asked, and what it reports. No torch, so that any caller can import it."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from teascout.core.errors import FileProblem
from teascout.core.examples import Example, Examples
from teascout.core.models.architectures import SWITCHES, with_defaults
from teascout.core.models.model import Model

DEFAULT_MINUTES = 10.0
CHECKPOINT_SUFFIX = ".checkpoint"
CLEAR_GAIN = 0.01  # of mAP50


@dataclass(frozen=True)
class Request:
    examples: Examples
    out: Path
    minutes: float | None = None  # by default 10, or what a resumed run had left
    start: Model | None = None
    architecture: str = "scout"
    preset: str | None = None  # a paper's recipe, in place of the one adapted to a CPU
    settings: Mapping[str, str] = field(default_factory=dict)  # switches, and recipe values
    teacher: Model | None = None
    pretrained: str = ""  # where TeaViTNet's MobileViT comes from
    resume: bool = False
    unknown: str = ""  # what to call finds that are unlike anything in training
    description: str = ""
    credit: str = ""
    licence: str = ""
    began: float = field(default_factory=time.monotonic)  # when the budget started to run

    @property
    def switches(self) -> dict[str, str]:
        """As asked, or else as in the starting model."""
        own = self.start and self.start.card.newest.architecture == self.architecture
        inherited = self.start.card.newest.switches if self.start and own else {}
        asked = {k: x for k, x in self.settings.items() if k in SWITCHES[self.architecture]}
        return with_defaults(self.architecture, inherited | asked)

    @property
    def checkpoint(self) -> Path:
        return self.out.with_suffix(CHECKPOINT_SUFFIX)


@dataclass(frozen=True)
class Preparing:
    done: int
    total: int


@dataclass(frozen=True)
class Note:
    """Something the user should know about how the run was set up."""

    text: str


@dataclass(frozen=True)
class Learning:
    progress: float
    loss: float
    seconds_left: float


@dataclass(frozen=True)
class Validated:
    progress: float
    map50: float


@dataclass(frozen=True)
class Stopped:
    """The run was cancelled. `checkpoint` is None if it had not begun to learn."""

    checkpoint: Path | None


@dataclass(frozen=True)
class Finished:
    model: Model
    tested_on: list[Example]


@dataclass(frozen=True)
class Compared:
    """The old and the new model's AP50 for each species, on photos that neither trained on."""

    photos: int
    old: dict[str, float]
    new: dict[str, float]

    @property
    def gain(self) -> float:
        return (sum(self.new.values()) - sum(self.old.values())) / max(1, len(self.new))

    @property
    def is_better(self) -> bool:
        return self.gain >= CLEAR_GAIN


Event = Preparing | Note | FileProblem | Learning | Validated | Stopped | Finished
