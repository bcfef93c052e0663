"""Makes the folder that the `insects` model trains on.

It holds crop-pests under its ten group names, bare tea foliage as photos with nothing in them,
and foliage with small insects pasted in. Only training photos go into its training split.
"""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from material import real_examples
from PIL import Image

from teascout.core.boxes import Boxes, Label, Pixels, intersections
from teascout.core.examples import Example
from teascout.core.formats.coco import coco_document
from teascout.core.media.photos import read_frame, read_photo

SIDE = 320
CUT_SIZE = 80


class Cutout(NamedTuple):
    group: str
    pixels: Pixels
    mask: Any
    decoy: Pixels  # something else from the same photo, so that being pasted gives nothing away


def cut_out(example: Example, group: str) -> Cutout | None:
    pixels, corners = read_photo(example.path).pixels, example.boxes.corners[0]
    share = CUT_SIZE / max(corners[2:] - corners[:2])
    x0, y0, x1, y1 = (corners * share).astype(int) + 8
    small = cv2.resize(pixels, None, fx=share, fy=share, interpolation=cv2.INTER_AREA)
    padded = np.pad(small, ((8, 8), (8, 8), (0, 0)), "edge")[
        y0 - 8 : y1 + 8, x0 - 8 : x1 + 8
    ].copy()
    mask, models = np.zeros(padded.shape[:2], np.uint8), np.zeros((2, 1, 65))
    cv2.grabCut(padded, mask, (8, 8, x1 - x0, y1 - y0), *models, 2, cv2.GC_INIT_WITH_RECT)
    mask = (mask[8:-8, 8:-8] == cv2.GC_PR_FGD).astype(np.float32)
    if share > 1 or not (
        0.2 < mask.mean() < 0.75 and min(mask.any(x).mean() for x in (0, 1)) > 0.75
    ):
        return None
    decoy = cv2.resize(pixels[: len(pixels) // 6, : pixels.shape[1] // 6], mask.shape[::-1])
    return Cutout(group, padded[8:-8, 8:-8], cv2.GaussianBlur(mask, (3, 3), 0), decoy)


def garden(
    foliage: Path, cutouts: Sequence[Cutout], insects: int, rng: np.random.Generator
) -> tuple[Image.Image, list[Label]]:
    whole = Image.open(foliage).transpose(Image.Transpose(rng.integers(7)))
    side = rng.uniform(0.35, 1) * whole.width
    left, top = rng.uniform(0, whole.width - side, 2)
    image, labels = whole.resize((SIDE, SIDE), box=(left, top, left + side, top + side)), []
    for number in range(insects + 2 * bool(insects), 0, -1):
        cutout = cutouts[rng.integers(len(cutouts))]
        share = np.exp(rng.uniform(np.log(18), np.log(70))) / CUT_SIZE
        width, height = (max(4, round(x * share)) for x in cutout.mask.shape[::-1])
        x, y = rng.integers(0, (SIDE - width, SIDE - height)).tolist()
        corners = x, y, x + width, y + height
        if intersections(np.array([corners]), Boxes.from_labels(labels).corners).any():
            continue
        patch = Image.fromarray(cutout.pixels if number <= insects else cutout.decoy)
        mask = Image.fromarray((cutout.mask * 255).astype(np.uint8))
        image.paste(patch.resize((width, height)), (x, y), mask.resize((width, height)))
        labels += [Label(cutout.group, corners)] * (number <= insects)
    return image, labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    out, rng = parser.parse_args().out, np.random.default_rng(0)
    pests, tea = real_examples("crop-pests", grouped=True), real_examples("tea-leaves")
    # `test` is for measuring small insects in gardens. Training passes it over.
    splits = ("train", 0, True, 560, 200), ("val", 1, True, 0, 0), ("test", 1, False, 80, 0)
    for split, side, real, pasted, bare in splits:
        (folder := out / split).mkdir(parents=True)
        labelled: dict[str, list[Label]] = {}
        for path, boxes in pests[side] if real else ():
            shutil.copyfile(path, folder / path.name)
            labelled[path.name] = [Label(name, corners) for corners, name, _ in boxes.rows()]
        for path, _ in tea[side] if split == "val" else ():  # the threshold must suit foliage too
            shutil.copyfile(path, folder / path.name)
            labelled[path.name] = []
        singles = [x for x in pests[side] if len(x.boxes) == 1 and pasted][:1000]
        cutouts = [cut for x in singles if (cut := cut_out(x, str(x.boxes.species[0])))]
        for number in range(pasted + bare):
            insects = int(rng.integers(1, 5)) * (number < pasted)
            image, labels = garden(
                tea[side][rng.integers(len(tea[side]))].path, cutouts, insects, rng
            )
            image.save(folder / f"garden_{number}.jpg", quality=90)
            labelled[f"garden_{number}.jpg"] = labels
        photos = [(name, read_frame(folder / name), labels) for name, labels in labelled.items()]
        (folder / "annotations.json").write_bytes(coco_document(photos, [], {}))


if __name__ == "__main__":
    main()
