"""Matching photos to the entries of a file that names many."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from teascout.core.formats.document import JsonRecord
from teascout.core.formats.places import folded


def match_entries(
    file: Path, entries: Iterable[Any], key: str, photos: Sequence[Path]
) -> tuple[dict[Path, JsonRecord], list[str]]:
    """Each photo's entry, and the names in the file that could mean several photos.

    The file may give another machine's path, so the longest shared ending of the two decides,
    and after that the photo nearest to the file.
    """
    by_name: dict[str, list[Path]] = {}
    for photo in photos:
        by_name.setdefault(folded(photo.name), []).append(photo)
    claims: dict[Path, list[tuple[int, JsonRecord]]] = {}
    unclear = []
    for entry in entries:
        if not (isinstance(entry, dict) and isinstance(name := entry.get(key), str)):
            continue
        parts = [folded(part) for part in reversed(name.replace("\\", "/").split("/"))]
        ranks = {photo: _rank(parts, photo, file) for photo in by_name.get(parts[0], ())}
        if not ranks:
            continue
        best = max(ranks, key=ranks.__getitem__)
        if Counter(ranks.values())[ranks[best]] > 1:
            unclear.append(name)
        elif not _means_another(name, best, file):
            claims.setdefault(best, []).append((ranks[best][0], entry))
    matched = {}
    for photo, rivals in claims.items():
        longest = max(length for length, _ in rivals)
        matched[photo], *others = [entry for length, entry in rivals if length == longest]
        unclear += [entry[key] for entry in others]
    return matched, unclear


def _rank(parts: list[str], photo: Path, file: Path) -> tuple[int, int, int, bool]:
    ending = _shared(parts, map(folded, reversed(photo.parts)))
    named_for_folder = folded(photo.parent.name) in folded(file.stem)  # instances_val2017.json
    return ending, _shared(photo.parts, file.parts), -len(photo.parts), named_for_folder


def _means_another(name: str, photo: Path, file: Path) -> bool:
    """Whether the entry is for a photo of the same name that is not among those opened."""
    own = file.parent / name
    return own != photo and own.is_file() and not own.samefile(photo)


def _shared(first: Iterable[str], second: Iterable[str]) -> int:
    same = [a == b for a, b in zip(first, second, strict=False)]
    return same.index(False) if False in same else len(same)
