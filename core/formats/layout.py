"""Which file holds, or will hold, each photo's labels."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from teascout.core.errors import FileProblem
from teascout.core.formats.coco import is_model_output
from teascout.core.formats.places import CLASS_LISTS, LABEL_FOLDERS, PHOTO_FOLDERS, Places, folded
from teascout.core.formats.text import parse_json, read_text
from teascout.core.formats.yolo import class_id, rows_of
from teascout.core.media.folders import PHOTO_SUFFIXES, Listing

_ENDINGS = ".xml", ".txt", ".json"  # in LabelImg's order, for a photo that has more than one
SUFFIXES = {"voc": ".xml", "yolo": ".txt", "labelme": ".json", "createml": ".json"}
# In a file's first bytes or, if it is empty, at the start of its name.
_MANY_PHOTOS = re.compile(rb'"(images|annotations?|categories)"|^_?(annotations|instances)')
_WORDS = re.compile(r"[^\W_]+")


class Place(NamedTuple):
    path: Path
    format: str


class Layout:
    """Works lazily, so that a large folder's first photo need not wait for the rest."""

    def __init__(self, listing: Listing, label_folder: Path | None = None) -> None:
        self.places = Places(listing.root)
        self._listing, self._label_folder = listing, label_folder
        self._own_folders = cache(self._find_own_folders)
        self._has_yolo = cache(self._find_yolo)
        self._habit = cache(self._find_habit)
        self._by_folder: dict[str, list[str]] = {}
        for photo in listing.photos:
            folder, _, name = photo.rpartition("/")
            self._by_folder.setdefault(folder, []).append(name)
        self._photo_folders = {listing.root / x: names for x, names in self._by_folder.items()}

    @cached_property
    def _stems(self) -> Counter[str]:
        return Counter(_stem(name) for names in self._by_folder.values() for name in names)

    def existing(self, photo: Path) -> Place | None:
        """The file that labels this photo alone, among those there were on opening."""
        if found := self._first_in(self._own_folders(photo.parent), photo):
            return found
        found = self._first_in(self._shared_folders(photo.parent), photo)
        return found if found and self._stems[_stem(photo.name)] == 1 else None

    def by_habit(self, photo: Path) -> Place | None:
        """Where the photo's labels would go if they followed those of its neighbours."""
        if not (habit := self._habit(photo.parent)):
            return None
        shared = habit.path not in self._own_folders(photo.parent)
        folder = photo.parent if shared and self._stems[_stem(photo.name)] > 1 else habit.path
        return self._new(folder, photo, habit.format)

    def by_default(self, photo: Path) -> Place:
        """For a folder with no labels: the format of the other folders, or else Pascal VOC."""
        format_, beside = self._common_habit
        if self._label_folder:
            folder = self._own_folders(photo.parent)[0]
        else:
            folder = photo.parent if beside else self._mirror(photo.parent, format_)
        return self._new(folder, photo, format_)

    def many_photo_files(self) -> Iterator[Path]:
        """JSON files in and beside the folder that look like COCO or CreateML."""
        root = self._listing.root
        above = [root.parent] if folded(root.name) in PHOTO_FOLDERS else []
        above += self.places.neighbours(root)
        if folded(root.parent.name) in PHOTO_FOLDERS:
            above += self.places.neighbours(root.parent)
        named_for_root = root.parent / f"{root.name}.json"  # val.json beside val
        if root.parent not in above and _MANY_PHOTOS.search(_head(named_for_root)):
            yield named_for_root
        given = [self._label_folder] if self._label_folder else []
        for folder in dict.fromkeys([*given, *self._listing.folders, *self._photo_folders, *above]):
            names = self.places.names(folder)
            for key in sorted(name for name in names if name.endswith(".json")):
                stem = key.removesuffix(".json")
                if (
                    stem.endswith(PHOTO_SUFFIXES)
                    or stem in self._stems
                    or self._twins(folder / key)
                ):
                    continue  # one photo's own file
                if _MANY_PHOTOS.search(_head(folder / names[key]) or key.encode(errors="replace")):
                    yield folder / names[key]

    def photos_near(self, file: Path) -> list[Path]:
        """The photos under the file's folder, or under the nearest parent that has some.

        instances_val.json is for `val` alone, even if only its sister `train` was opened.
        """
        for scope in file.parents:
            if folders := [x for x in self._photo_folders if x.is_relative_to(scope)]:
                break
        else:
            folders = list(self._photo_folders)
        words = set(_WORDS.findall(folded(file.stem))) - {*LABEL_FOLDERS, *PHOTO_FOLDERS}

        def is_for(folder: Path) -> bool:
            near = [x for x in (folder, *folder.parents[:1]) if not file.is_relative_to(x)]
            if any(folded(x.name) in words for x in near):
                return True
            return not any((x.parent / word).is_dir() for x in near for word in words)

        return [x / name for x in filter(is_for, folders) for name in self._photo_folders[x]]

    def _find_own_folders(self, photos: Path) -> list[Path]:
        given = (
            [self._label_folder / photos.relative_to(self._listing.root)]
            if self._label_folder
            else []
        )
        return [*given, photos, *self.places.mirrors(photos)]

    def _shared_folders(self, photos: Path) -> list[Path]:
        if self._label_folder:
            return [self._label_folder]
        return self._bare_folders.get(photos.parent, []) + self._bare_folders.get(photos, [])

    @cached_property
    def _bare_folders(self) -> dict[Path, list[Path]]:
        """By parent, folders named for labels or else the only one that has no photos."""
        bare: dict[Path, list[Path]] = {}
        for folder in self._listing.folders:
            names = () if folder in self._photo_folders else self.places.names(folder)
            if any(_stem(x) in self._stems for x in names):
                bare.setdefault(folder.parent, []).append(folder)
        found = {parent: folders for parent, folders in bare.items() if len(folders) == 1}
        for folder in self._photo_folders:
            if named := self.places.neighbours(folder):
                found[folder.parent] = [x for x in named if x not in self._photo_folders]
        return found

    def _first_in(self, folders: list[Path], photo: Path) -> Place | None:
        for folder in folders:
            names = self.places.names(folder)
            for suffix in _ENDINGS:
                for key in folded(photo.name) + suffix, _stem(photo.name) + suffix:
                    if key not in names or key in CLASS_LISTS:
                        continue
                    path = folder / names[key]
                    if self._belongs(path, photo) and (format_ := self._format(path, photo)):
                        return Place(path, format_)
        return None

    def _belongs(self, file: Path, photo: Path) -> bool:
        """a.xml is for whichever of a.jpg and a.png it names, or else for the first."""
        twins = self._twins(photo)
        if len(twins) < 2 or folded(file.stem) == folded(photo.name):
            return True
        head = _head(file)
        return photo.name == next((x for x in twins if x.encode() in head), twins[0])

    def _twins(self, photo: Path) -> list[str]:
        names, stem = self.places.names(photo.parent), _stem(photo.name)
        return [names[stem + suffix] for suffix in PHOTO_SUFFIXES if stem + suffix in names]

    def _format(self, file: Path, photo: Path) -> str | None:
        """None for a note or another program's sidecar that only shares the photo's name."""
        suffix = file.suffix.lower()
        if suffix == ".xml":
            return "voc"
        try:
            if suffix == ".txt":
                if self.places.class_lists(file.parent, photo.parent):
                    return "yolo"
                empty = not read_text(file).text.strip()
                return (
                    "yolo" if (self._has_yolo(file.parent) if empty else _is_yolo(file)) else None
                )
            match parse_json(file, read_text(file).text):
                case {"shapes": _}:
                    return "labelme"
                case [] | [{"annotations": _} | {"annotation": _}, *_]:
                    return "createml"
                case {"images": _, "annotations": _} as content if not is_model_output(content):
                    return "coco"
            return None
        except FileProblem:
            return "yolo" if suffix == ".txt" else "labelme"  # opening it names the fault

    def _find_yolo(self, folder: Path) -> bool:
        names = self.places.names(folder)
        return any(_is_yolo(folder / name) for key, name in names.items() if key.endswith(".txt"))

    def _find_habit(self, photos: Path) -> Place | None:
        """The folder and format of the first label file among a folder's photos."""
        folders = self._own_folders(photos) + self._shared_folders(photos)
        files = (key for x in folders for key in self.places.names(x) if key.endswith(_ENDINGS))
        for name in (twin for key in files for twin in self._twins(photos / key)):
            if found := self.existing(photos / name):
                if self._label_folder and not found.path.is_relative_to(self._label_folder):
                    return Place(self._own_folders(photos)[0], found.format)
                return Place(found.path.parent, found.format if found.format in SUFFIXES else "voc")
        return None

    @cached_property
    def _common_habit(self) -> tuple[str, bool]:
        """The commonest format, and whether its files are beside the photos."""
        habits = [(x.format, x.path == at) for at in self._photo_folders if (x := self._habit(at))]
        if habits:
            return Counter(habits).most_common(1)[0][0]
        if self.places.dataset_files(self._listing.root):
            return "yolo", False
        return "voc", True

    def _mirror(self, photos: Path, format_: str) -> Path:
        for twin in photos, *photos.parents:
            if folded(twin.name) in PHOTO_FOLDERS:
                usual = "Annotations" if format_ == "voc" else "labels"
                planned = twin.parent / usual / photos.relative_to(twin)
                return next(self.places.mirrors(photos), planned)
        return photos

    def _new(self, folder: Path, photo: Path, format_: str) -> Place:
        name = photo.stem + SUFFIXES[format_]
        taken = folded(name) in self.places.names(folder) or folded(name) in CLASS_LISTS
        if taken or self._twins(photo)[:1] not in ([], [photo.name]):
            name = photo.name + SUFFIXES[format_]
        return Place(folder / name, format_)


def _stem(name: str) -> str:
    return folded(name.rpartition(".")[0])


def _is_yolo(file: Path) -> bool:
    return any(class_id(row) is not None for row in rows_of(_head(file).decode("ascii", "ignore")))


def _head(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(65536).replace(b"\0", b"")  # UTF-16 has one after each letter
    except OSError:
        return b""
