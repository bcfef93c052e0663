"""One training run, as a stream of events that follows the clock."""

import math
import time
from collections.abc import Generator, Iterator
from dataclasses import replace
from threading import Event as Flag

import numpy as np
import torch

from teascout.core.errors import FileProblem, TeaScoutError
from teascout.core.evaluation.running import truths_and_finds
from teascout.core.evaluation.scores import score
from teascout.core.examples import Example
from teascout.core.inference.detector import Detector
from teascout.core.inference.naming import Embedder
from teascout.core.models.card import OBJECT_SIZE, WHOLE_PHOTO, Card, FinderCard
from teascout.core.models.model import SUFFIX, Model, Network
from teascout.core.networks.graphs import finder_graph, pretrained_namer, stored_weights
from teascout.core.training.batches import Batches
from teascout.core.training.calibration import calibrate
from teascout.core.training.checkpoint import Position, load_checkpoint, save_checkpoint, signature
from teascout.core.training.dataset import Dataset, check_enough, prepare
from teascout.core.training.events import (
    DEFAULT_MINUTES,
    Event,
    Finished,
    Learning,
    Request,
    Stopped,
    Validated,
)
from teascout.core.training.hardware import tune_process
from teascout.core.training.learner import Learner
from teascout.core.training.lineage import added_to, starting_finder
from teascout.core.training.memory import remember
from teascout.core.training.photo_cache import PhotoCache
from teascout.core.training.recipe import Recipe
from teascout.core.training.scale import choose_recipe

PREPARING_SHARE = 0.2
VALIDATING_SHARE = 0.04
CALIBRATING_SHARE = 0.1
CHECKPOINT_SECONDS = 30
SPARE_SECONDS = 3  # to write the model and let the process end


def train(request: Request, cancel: Flag | None = None) -> Iterator[Event]:
    """Train, and write the model to `request.out`. The last event is `Finished` or `Stopped`."""
    if request.out.suffix != SUFFIX:
        raise FileProblem(request.out, f"must end in {SUFFIX}")
    check_enough(request.examples.training)
    try:
        yield from _Run(request, cancel or Flag()).events()
    except (MemoryError, RuntimeError) as error:
        # torch reports a failed CPU allocation as a plain RuntimeError.
        if isinstance(error, MemoryError) or "memory" in str(error):
            message = "Training ran out of memory. Close other programs, then resume it."
            raise TeaScoutError(message) from error
        raise


class _Run:
    def __init__(self, request: Request, cancel: Flag) -> None:
        self._request, self._cancel = request, cancel
        self._resumed: Position | None = None
        if request.resume:
            self._resumed, self._state = load_checkpoint(request)
        usual = self._resumed.seconds_left if self._resumed else DEFAULT_MINUTES * 60
        self._budget = usual if request.minutes is None else request.minutes * 60
        self._deadline = request.began + self._budget
        self._recipe: Recipe = choose_recipe(request.examples.training)
        self._photos = PhotoCache(self._recipe.input_size)

    def events(self) -> Iterator[Event]:
        request = self._request
        tune_process()
        torch.manual_seed(0)
        namer = request.start.namer if request.start else pretrained_namer()
        embedder = Embedder(namer)
        until = time.monotonic() + self._budget * PREPARING_SHARE
        exactly = self._resumed.photos_read if self._resumed else None
        data = yield from prepare(
            request.examples, self._photos, embedder, self._cancel, until, exactly
        )
        if data is None:
            yield Stopped(request.checkpoint if self._resumed else None)
            return
        species = sorted(data.training.box_counts())
        finder = starting_finder(request.start, species, data.training.embeddings)
        finder_card = FinderCard(
            request.architecture,
            species,
            self._recipe.input_size,
            parameters=sum(parameter.numel() for parameter in finder.parameters()),
            scale=OBJECT_SIZE if self._recipe.object_size else WHOLE_PHOTO,
            object_size=self._recipe.object_size,
            training_scenes=data.training.scene_counts(),
            validation_scenes=data.validation.scene_counts(),
        )
        self._untrained = Model(
            Card(
                request.out.stem,
                [finder_card],
                request.description,
                request.credit,
                request.licence,
            ),
            namer,
            [Network(finder_graph(finder), {})],
            [remember(data.training, species, self._photos, embedder)],
        )
        self._learner = Learner(finder, self._recipe)
        if self._resumed:
            self._learner.restore(self._state)
        validation, reserve = self._affordable(data.validation.examples)
        finished = yield from self._learn(data, validation, self._deadline - reserve)
        yield Finished(self._finish(data, validation)) if finished else Stopped(request.checkpoint)

    def _learn(
        self, data: Dataset, validation: list[Example], until: float
    ) -> Generator[Event, None, bool]:
        species, seed = self._untrained.card.species, self._learner.steps
        batches = Batches(data.training, species, self._photos, self._recipe, seed)
        began = next_checkpoint = time.monotonic()
        next_validation = began + (until - began) / 12
        progress = first = self._resumed.progress if self._resumed else 0.0
        run = signature(self._request)
        while progress < 1:
            loss = self._learner.step(batches, progress)
            now = time.monotonic()
            progress = min(1, first + (1 - first) * (now - began) / max(until - began, 1e-6))
            left = max(0, self._deadline - now)
            yield Learning(progress, loss, left)
            if (cancelled := self._cancel.is_set()) or now >= next_checkpoint:
                position = Position(
                    run, data.photos_read, min(progress, 0.999), self._spent(), left
                )
                save_checkpoint(self._request.checkpoint, position, self._learner.state())
                next_checkpoint = now + CHECKPOINT_SECONDS
            if cancelled:
                return False
            if validation and now >= next_validation and progress < 0.9:
                yield Validated(progress, self._map50(validation))
                pause = (time.monotonic() - now) / VALIDATING_SHARE
                next_validation = now + max(pause, (until - began) / 12)
        return True

    def _affordable(self, examples: list[Example]) -> tuple[list[Example], float]:
        """As many validation photos as the budget can score, and the seconds to keep for that."""
        if not any(len(example.boxes) for example in examples):
            return [], SPARE_SECONDS
        examples = [examples[i] for i in np.random.default_rng(0).permutation(len(examples))]
        trial, began = examples[:4], time.monotonic()
        self._map50(trial)
        # The namer embeds a few crops for each true box, at about 1.5 ms each.
        crops = 6 + 3 * sum(len(example.boxes) for example in examples) / len(examples)
        naming = 0.0015 * crops * (len(self._untrained.card.species) > 1)
        each = (time.monotonic() - began) / len(trial) + naming
        count = max(len(trial), math.floor(self._budget * CALIBRATING_SHARE / each))
        return examples[:count], SPARE_SECONDS + each * len(examples[:count])

    def _map50(self, examples: list[Example]) -> float:
        detector = Detector(self._current())
        results = truths_and_finds(detector, examples, self._photos.read)
        pairs = [pair for pair in results if not isinstance(pair, FileProblem)]
        return score(pairs, detector.card.threshold).map50

    def _finish(self, data: Dataset, validation: list[Example]) -> Model:
        request, model = self._request, self._current()
        card = calibrate(model, validation, self._photos) if validation else model.card.newest
        history = {
            "photos": len(data.training.examples),
            "boxes": dict(data.training.box_counts()),
            "minutes": round(self._spent() / 60, 1),
            "steps": self._learner.steps,
            "device": self._learner.device.type,
            "from": request.start.card.name if request.start else None,
        }
        model = replace(model, card=replace(model.card, finders=[replace(card, training=history)]))
        photos = [x.embeddings for x in (data.training, data.validation) if x.examples]
        model = added_to(request.start, model, np.concatenate(photos))
        model.save(request.out)
        request.checkpoint.unlink(missing_ok=True)
        return model

    def _current(self) -> Model:
        network = Network(self._untrained.finders[0].graph, stored_weights(self._learner.average))
        return replace(self._untrained, finders=[network])

    def _spent(self) -> float:
        earlier = self._resumed.seconds_spent if self._resumed else 0
        return earlier + time.monotonic() - self._request.began
