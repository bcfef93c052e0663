"""Teaching a model names from a few boxes, by refitting its namer. No torch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from teascout.core.boxes import Boxes
from teascout.core.errors import TeaScoutError
from teascout.core.examples import Example
from teascout.core.inference.detector import Detector
from teascout.core.inference.naming import Embedder
from teascout.core.models.model import Model, Network
from teascout.core.training.classifier import fit_classifier
from teascout.core.training.crops import embed_boxes, sample_boxes

FEWEST_BOXES = 3
MOST_BOXES = 40  # of each species, which keeps a lesson to seconds
PHOTOS_TO_ROUTE_BY = 5


def teachable(model: Model, examples: Sequence[Example]) -> list[str]:
    counts = Boxes.joined(example.boxes for example in examples).counts()
    unknown = {finder.unknown for finder in model.card.finders}
    return sorted(x for x, count in counts.items() if count >= FEWEST_BOXES and x not in unknown)


def teach(model: Model, examples: Sequence[Example], large: Network | None = None) -> Model:
    """The model with a lesson for the finder that suits these photos. Its finders do not change."""
    if not (named := teachable(model, examples)):
        raise TeaScoutError(f"Name at least {FEWEST_BOXES} boxes of a species first; 10 is better.")
    detector = Detector(model)
    sample = sample_boxes(examples, range(len(examples)), named, MOST_BOXES)
    leaders = (detector.finders_for(detector.read(x.path))[0] for x in sample[:PHOTOS_TO_ROUTE_BY])
    index = Counter(leaders).most_common(1)[0][0]
    card, memory = model.card.finders[index], model.memories[index]
    taught = [*card.taught, *(name for name in named if name not in card.names)]
    species = [*card.species, *taught]
    embeddings, names = embed_boxes(sample, species, detector.read, detector.naming.embedder)

    # New boxes replace what was taught before under their name, and add to what was trained.
    is_new = names >= len(card.species)
    kept = ~np.isin(memory.example_species, names[is_new])
    old, old_names = memory.examples[kept], memory.example_species[kept]
    lesson = fit_classifier(np.vstack([old, embeddings]), np.append(old_names, names), len(species))
    large_lesson = np.zeros(0, np.float32)
    if large := large if len(named) > 1 else None:
        by_large = embed_boxes(sample, named, detector.read, Embedder(large))
        large_lesson = fit_classifier(*by_large, len(named)).astype(np.float32)

    cards, memories = list(model.card.finders), list(model.memories)
    cards[index] = replace(
        card,
        taught=taught,
        retaught=[name for name in named if name in card.species],
        large_species=named if large else [],
    )
    memories[index] = replace(
        memory,
        examples=np.vstack([old, embeddings[is_new]]).astype(np.float16),
        example_species=np.append(old_names, names[is_new]),
        lesson=lesson,
        large_lesson=large_lesson,
    )
    in_use = any(one.large_lesson.size for one in memories)
    large = (large or model.large_namer) if in_use else None
    return Model(replace(model.card, finders=cards), model.namer, model.finders, memories, large)
