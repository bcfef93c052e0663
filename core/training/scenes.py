"""Finding the copies and bursts of one scene, and splitting photos without parting them."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet

from teascout.core.boxes import Floats, Pixels
from teascout.core.examples import Example
from teascout.core.inference.naming import Embedder
from teascout.core.inference.pictures import resize

SKETCH_SIZE = 320
LOOKALIKES = 6
SAME_PICTURE = 0.97  # cosine of two embeddings
LEAST_MATCHES = 7


class Sketch(NamedTuple):
    """Enough of a photo to recognise its scene."""

    embedding: Floats
    points: Floats
    descriptors: NDArray[Any] | None


def sketch(pixels: Pixels, embedder: Embedder) -> Sketch:
    small = resize(pixels, SKETCH_SIZE, SKETCH_SIZE)
    orb = cv2.ORB.create(nfeatures=400, nlevels=4, fastThreshold=10)
    keypoints, descriptors = orb.detectAndCompute(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), None)
    points = np.array([keypoint.pt for keypoint in keypoints], np.float32)
    return Sketch(embedder.pictures([small])[0], points, descriptors)


def group_scenes(sketches: Sequence[Sketch], deadline: float = math.inf) -> list[int]:
    """A scene number for each photo. Each is tried against its lookalikes and its forerunners."""
    embeddings = np.array([x.embedding for x in sketches])
    scenes = DisjointSet(range(len(sketches)))
    for index, one in enumerate(sketches):
        others = list(range(max(0, index - 2), index))
        if time.monotonic() < deadline:  # bursts are neighbours, so they are still found after it
            others += np.argsort(-(embeddings @ one.embedding))[: LOOKALIKES + 1].tolist()
        for other in others:
            if not scenes.connected(index, other) and (
                embeddings[other] @ one.embedding > SAME_PICTURE or _same_view(one, sketches[other])
            ):
                scenes.merge(index, other)
    return [scenes[index] for index in range(len(sketches))]


def _same_view(first: Sketch, second: Sketch) -> bool:
    if first.descriptors is None or second.descriptors is None:
        return False
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(first.descriptors, second.descriptors, k=2)
    clear = {x[0].trainIdx: x[0].queryIdx for x in pairs if x[0].distance < 0.8 * x[-1].distance}
    if len(clear) < LEAST_MATCHES:
        return False
    here, there = first.points[list(clear.values())], second.points[list(clear)]
    motion, agree = cv2.estimateAffinePartial2D(here, there, ransacReprojThreshold=6, maxIters=200)
    if motion is None or agree.sum() < LEAST_MATCHES:
        return False
    # Many keypoints crowd on one corner, so ask that the matches are spread out too.
    return len(np.unique(here[agree.ravel() > 0] // 16, axis=0)) >= 4


def scenes_by_species(examples: Sequence[Example], scenes: Sequence[int]) -> Counter[str]:
    seen = {(x, scene) for e, scene in zip(examples, scenes, strict=True) for x in e.boxes.counts()}
    return Counter(name for name, _ in sorted(seen))


def hold_out(
    examples: Sequence[Example], scenes: Sequence[int], spare: set[int], share: float
) -> set[int]:
    """Which `spare` scenes to hold out: some of each species, never most of its boxes."""
    boxes: dict[int, Counter[str]] = {}
    for example, scene in zip(examples, scenes, strict=True):
        boxes.setdefault(scene, Counter()).update(example.boxes.counts())
    totals: Counter[str] = sum(boxes.values(), Counter())
    held: Counter[str] = Counter()
    chosen, sizes = set(), Counter(scenes)
    bare_wanted = share * sum(sizes[scene] for scene in boxes if not boxes[scene])
    for scene in np.random.default_rng(0).permutation(sorted(spare)).tolist():
        counts = boxes[scene]
        wanted = any(held[name] < share * totals[name] for name in counts)
        spared = all(held[name] + n <= totals[name] / 2 for name, n in counts.items())
        if not counts and sizes[scene] <= bare_wanted:
            bare_wanted -= sizes[scene]
            chosen.add(scene)
        elif wanted and spared:
            held += counts
            chosen.add(scene)
    return chosen
