"""The folders in which tools keep a photo folder's labels and class list."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from teascout.core.errors import FileProblem
from teascout.core.formats.class_list import YAML_SUFFIXES, yaml_fields
from teascout.core.formats.text import read_text

PHOTO_FOLDERS = ("images", "jpegimages", "image", "imgs", "img", "photos")
LABEL_FOLDERS = ("labels", "annotations", "label", "annotation", "xml", "xmls")
CLASS_LISTS = ("classes.txt", "obj.names", "_darknet.labels", "predefined_classes.txt")
LEVELS_ABOVE = 3  # a user may open val/images of a set whose data.yaml is two folders up


def folded(name: str) -> str:
    """A file name as Windows and macOS compare them."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).casefold()


class Places:
    """Looks around `root`, listing each folder once."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.class_lists = cache(self._class_lists)
        self.names = cache(_names_in)
        self.dataset_files = cache(self._dataset_files)

    def mirrors(self, photos: Path) -> Iterator[Path]:
        """Folders that stand to `photos` as labels/train does to images/train."""
        for twin in photos, *photos.parents:
            if folded(twin.name) in PHOTO_FOLDERS:
                for labels in self._named_for_labels(twin.parent):
                    yield labels / photos.relative_to(twin)
                break
        yield from self._named_for_labels(photos)
        for labels in self._named_for_labels(photos.parent):
            if (labels / photos.name).is_dir():
                yield labels / photos.name

    def neighbours(self, photos: Path) -> list[Path]:
        """Sister folders named for labels, which several photo folders might share."""
        return list(self._named_for_labels(photos.parent))

    def _class_lists(self, labels: Path, photos: Path) -> list[Path]:
        found = []
        for folder in dict.fromkeys([labels, photos, *self._around(labels)]):
            names = self.names(folder)
            if folder in (labels, photos) or self._is_part_of_set(folder, labels):
                found += [folder / names[name] for name in CLASS_LISTS if name in names]
                found += self.dataset_files(folder)
                found += [folder / name for key, name in names.items() if key.endswith(".names")]
        return list(dict.fromkeys(found))

    def _around(self, folder: Path) -> list[Path]:
        """`folder` and its parents, up to a little above the root."""
        inside = [x for x in (folder, *folder.parents) if x.is_relative_to(self._root)]
        top = inside[-1] if inside else folder
        return [*(inside or [folder]), *top.parents[:LEVELS_ABOVE]]

    def _is_part_of_set(self, folder: Path, labels: Path) -> bool:
        """A list far above the photos, say in Downloads, may be some other set's."""
        if folder.is_relative_to(self._root) or folder == labels.parent:
            return True
        return any(folded(part) in LABEL_FOLDERS for part in labels.relative_to(folder).parts[:2])

    def _dataset_files(self, folder: Path) -> list[Path]:
        """The folder's YAML files that list classes, data.yaml first."""
        names = [name for name in self.names(folder).values() if name.endswith(YAML_SUFFIXES)]
        paths = [folder / name for name in sorted(names, key=lambda x: (x != "data.yaml", x))]
        return [path for path in paths if _lists_classes(path)]

    def _named_for_labels(self, parent: Path) -> Iterator[Path]:
        names = self.names(parent)
        folders = (parent / names[name] for name in LABEL_FOLDERS if name in names)
        return (folder for folder in folders if folder.is_dir())


def _names_in(folder: Path) -> dict[str, str]:
    try:
        return {folded(name): name for name in os.listdir(folder) if name[0] != "."}  # noqa: PTH208
    except OSError:
        return {}


def _lists_classes(path: Path) -> bool:
    try:
        fields = yaml_fields(path, read_text(path).text)
    except FileProblem:
        return path.stem == "data"  # kept, so that reading it names the fault
    return (
        (path.stem == "data" and not fields)
        or "names" in fields
        or {"nc", "train"} <= fields.keys()
    )
