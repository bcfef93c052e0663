"""Everything that evaluating a model gives, for the command and the window alike."""

import time
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from teascout.core.errors import FileProblem
from teascout.core.evaluation.running import truths_and_finds
from teascout.core.evaluation.scores import Pair, Scores, score
from teascout.core.examples import Example
from teascout.core.inference.team import Team
from teascout.core.models.card import Card

PART_HEADS = ("boxes", "mAP50", "precision", "recall")


@dataclass(frozen=True)
class Report:
    card: Card
    photos: list[Path]
    pairs: list[Pair]
    problems: list[FileProblem]
    scores: Scores
    photos_a_second: float  # from file to boxes, on all cores

    @property
    def counting_text(self) -> str:
        counting = self.scores.counting
        return (
            f"Counting accuracy {counting.accuracy:.1%}, miss rate {counting.miss_rate:.1%}, "
            f"false rate {counting.false_rate:.1%}, count error {self.scores.count_error:.1%}."
        )

    @property
    def cost_text(self) -> str:
        finder = self.card.newest
        return (
            f"{finder.parameters:,} parameters, {finder.gigaflops:g} GFLOPs at "
            f"{finder.input_size} px, {self.photos_a_second:.0f} photos a second."
        )


def evaluate(
    team: Team, examples: Sequence[Example], threshold: float, aliases: Mapping[str, str]
) -> Generator[float, None, Report]:
    """Yields the share done."""
    photos, pairs, problems, began = [], [], [], time.perf_counter()
    results = zip(examples, truths_and_finds(team, examples), strict=True)
    for done, (example, pair) in enumerate(results, 1):
        if isinstance(pair, FileProblem):
            problems.append(pair)
        else:
            photos.append(example.path)
            pairs.append((pair[0], pair[1].renamed(aliases)))
        yield done / len(examples)
    speed = len(examples) / (time.perf_counter() - began)
    return Report(team.card, photos, pairs, problems, score(pairs, threshold), speed)


def part_row(scores: Scores) -> list[str]:
    figures = scores.map50, scores.precision, scores.recall
    return [str(scores.counting.actual), *(f"{value:.3f}" for value in figures)]
