"""Which photos a labelled folder sets aside for validation or testing."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Literal

import yaml

from teascout.core.formats.class_list import yaml_fields
from teascout.core.formats.store import LabelStore
from teascout.core.formats.text import read_text
from teascout.core.media.folders import Listing

Split = Literal["train", "val", "test"]
_NAMES: dict[Split, re.Pattern[str]] = {
    "val": re.compile(r"(val|valid|validation)[0-9]*|验证集", re.IGNORECASE),
    "test": re.compile(r"test[0-9]*|测试集", re.IGNORECASE),
}


def find_splits(listing: Listing, store: LabelStore) -> dict[str, Split]:
    """By data.yaml or VOC's ImageSets where they speak, or else by folder or COCO file name."""
    splits: dict[str, Split] = {}
    for photo in listing.photos:
        names, path = photo.split("/")[:-1], listing.root / photo
        if store.holds_many(path):
            names += re.split(r"[\W_]", store.destination(path).path.stem)
        splits[photo] = _by_name(names)
    for split in "test", "val":
        listed = listing.root / "ImageSets" / "Main" / f"{split}.txt"
        stems = set(read_text(listed).text.split()) if listed.is_file() else set()
        splits |= {photo: split for photo in splits if stems and Path(photo).stem in stems}
    for path in store.layout.places.dataset_files(listing.root)[:1]:
        fields = yaml_fields(path, read_text(path).text)
        named = {key: _photos_of(fields.get(key), listing) for key in ("test", "val", "train")}
        # `val: train/images` is a common stand-in for having no validation photos.
        if named["val"] >= named["train"]:
            named["val"] -= named["train"]
        splits |= dict.fromkeys(named["test"], "test")
        splits |= dict.fromkeys(named["train"], "train")
        splits |= dict.fromkeys(named["val"], "val")
    return splits


def _by_name(names: list[str]) -> Split:
    for name in names:
        for split, pattern in _NAMES.items():
            if pattern.fullmatch(name):
                return split
    return "train"


def _photos_of(node: yaml.Node | None, listing: Listing) -> set[str]:
    nodes = node.value if isinstance(node, yaml.SequenceNode) else [node]
    photos, everything = set(), set(listing.photos)
    for value in (x.value for x in nodes if isinstance(x, yaml.ScalarNode) and x.value):
        target = next((x for x in _endings(value) if (listing.root / x).exists()), None)
        if target is None:
            continue
        if (listing.root / target).is_dir():
            photos |= {photo for photo in everything if photo.startswith(f"{target}/")}
            continue
        for line in read_text(listing.root / target).text.splitlines():
            photos.update([x for x in _endings(line) if x in everything][:1])
    return photos


def _endings(path: str) -> Iterator[str]:
    """Ever shorter ends of a path, which may be another machine's or begin with a stray `..`."""
    parts = PurePosixPath(path.strip().replace("\\", "/")).parts
    parts = tuple(part for part in parts if part not in ("/", "//", "..") and ":" not in part)
    return ("/".join(parts[start:]) for start in range(len(parts)))
