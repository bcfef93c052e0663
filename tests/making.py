"""Files for tests to work on."""

import shutil
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from teascout.core.boxes import Label
from teascout.core.formats.document import Subject
from teascout.core.formats.voc import Voc
from teascout.core.media.folders import list_photos
from teascout.core.media.photos import read_frame
from teascout.core.project import editing
from teascout.core.project.history import History
from teascout.core.project.project import Project
from teascout.core.project.saving import Saver

CASES = Path(__file__).parent / "label-cases"
STORED_FOR = {  # how a camera stores an upright picture under each EXIF orientation
    1: None,
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def photo(path, size=(200, 120), orientation=1, image=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    image = image or Image.new("RGB", size, (60, 110, 50))
    exif = Image.Exif()
    exif[274] = orientation
    turn = STORED_FOR[orientation]
    (image if turn is None else image.transpose(turn)).save(path, exif=exif, quality=95)
    return path


def voc(path, labels, checked=False):
    document = Voc(path.with_suffix(".xml"))
    document.write(Subject(path, read_frame(path)), [Label(*x) for x in labels], checked)
    document.path.write_bytes(document.to_bytes())


def shapes(folder, count, seed=0, kinds=("disc", "square"), size=240, side=(50, 80), each=2):
    """Labelled photos of red discs, blue squares and white rings, each on its own background."""
    rng = np.random.default_rng(seed)
    for index in range(count):
        noise = rng.integers(30, 130, (12, 12, 3), np.uint8)
        image = Image.fromarray(noise).resize((size, size), Image.Resampling.BICUBIC)
        pen, labels, across = ImageDraw.Draw(image), [], size // (side[1] + 10)
        for cell in rng.permutation(across**2)[:each]:
            length = int(rng.integers(*side))
            corner = np.array(divmod(cell, across)) * (size // across)
            x, y = (corner + rng.integers(1, size // across - length, 2)).tolist()
            box, kind = (x, y, x + length, y + length), kinds[rng.integers(len(kinds))]
            if kind == "square":
                pen.rectangle(box, (40, 70, 240))
            else:
                pen.ellipse(box, *([(235, 40, 30)] if kind == "disc" else [None, "white", 9]))
            labels.append((kind, box))
        voc(photo(folder / f"{index}.jpg", image=image), labels)
    return folder


def case(name, folder):
    return Path(shutil.copytree(CASES / name, folder / name))


def snapshot(folder):
    """Every file's bytes and date, but for TeaScout's own."""
    files = (x for x in folder.rglob("*") if x.is_file() and ".teascout" not in x.parts)
    return {x: (x.read_bytes(), x.stat().st_mtime_ns) for x in files}


def labels_in(folder, **options):
    """Each photo's (species, corners) as a fresh reader finds them, or None if unlabelled."""
    with Project(list_photos([folder]), **options) as project:
        entries = {name: project.load(name) for name in project.photos}
        on_disk = {
            name: project.store.read(Subject(project.path(name), entry.frame)).labels
            for name, entry in entries.items()
            if entry
        }
    return {name: None if x is None else [y[:2] for y in x] for name, x in on_disk.items()}


class Editing:
    """A folder open for editing, with no window."""

    def __init__(self, folder, **options):
        self.project = Project(list_photos([folder]), editing=True, **options)
        self.history, self.saver = History(self.project), Saver(self.project)
        for name in self.project.photos:
            self.project.load(name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.project.close()

    def review(self, name):
        return self.project.entries[name].review

    def edit(self, name, how):
        self.history.edit("Edit", {name: (self.review(name), how(self.review(name)))})

    def add(self, name, species="aphid", corners=(1, 2, 30, 40)):
        frame = self.project.entries[name].frame
        self.edit(name, lambda x: editing.add(x, [Label(species, corners)], frame))

    def change(self, name, index, **fields):
        self.edit(name, lambda x: editing.replace(x, {index: x.labels[index]._replace(**fields)}))

    def save(self):
        outcome = self.saver.save()
        assert outcome == ([], [])
