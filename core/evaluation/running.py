"""Running a model over labelled photos."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from teascout.core.errors import FileProblem
from teascout.core.evaluation.scores import Pair
from teascout.core.examples import Example
from teascout.core.inference.detector import Detector
from teascout.core.inference.merging import LOWEST_SCORE
from teascout.core.inference.team import Team
from teascout.core.media.photos import Photo
from teascout.core.parallel import each_file


def truths_and_finds(
    detector: Detector | Team,
    examples: Iterable[Example],
    read: Callable[[Path], Photo] | None = None,
) -> Iterator[Pair | FileProblem]:
    load = read or detector.read
    for example, found in each_file(
        lambda x: detector.detect(load(x.path), LOWEST_SCORE), examples, ahead=2
    ):
        yield found if isinstance(found, FileProblem) else (example.boxes, found)
