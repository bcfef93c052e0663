"""What must hold for any boxes and any run of edits."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from making import Editing, case, labels_in, photo, voc

from teascout.core.boxes import Boxes, Label
from teascout.core.media.folders import list_photos
from teascout.core.media.photos import Frame
from teascout.core.project import editing
from teascout.core.project.export import FORMATS, export_labels
from teascout.core.project.project import Project
from teascout.core.project.review import Review
from teascout.core.project.tally import Tally, count
from teascout.core.species import clean_name

FRAME = Frame(200, 120)
letters = st.characters(categories=["L", "N", "P", "S"])
names = st.text(letters | st.just(" "), min_size=1, max_size=12).filter(str.strip).map(clean_name)
corners = st.tuples(*[st.integers(-20, 220)] * 4).map(lambda x: editing.snapped(x, FRAME))
labels = st.builds(Label, names, corners, st.booleans(), st.just(""))
positions = st.integers(0, 3)


@pytest.mark.parametrize("format_", FORMATS)
@given(st.lists(st.none() | st.lists(labels, max_size=4), min_size=1, max_size=3), st.booleans())
def test_each_format_round_trips(format_, per_photo, turned):
    with tempfile.TemporaryDirectory() as scratch:
        source, target = Path(scratch, "source"), Path(scratch, "target")
        for index, own in enumerate(per_photo):
            path = photo(source / f"plot {index % 2}/{index // 2}.jpg", orientation=1 + 5 * turned)
            if own is not None:
                voc(path, own)
        wanted = [None if own is None else [x[:2] for x in own] for own in per_photo]
        wanted = {f"plot {i % 2}/{i // 2}.jpg": own for i, own in enumerate(wanted)}
        with Project(list_photos([source])) as project:
            list(
                export_labels(
                    project, source / "all.json" if format_ == "coco" else target, format_
                )
            )
        for file in source.rglob("*.xml"):
            file.unlink()
        assert labels_in(source if format_ == "coco" else target) == wanted


def _changed(review, position, **fields):
    if position >= len(review.labels):
        return review
    return editing.replace(review, {position: review.labels[position]._replace(**fields)})


edits = st.one_of(
    labels.map(lambda x: lambda r: editing.add(r, [x], FRAME)),
    positions.map(lambda i: lambda r: editing.delete(r, {i} & set(range(len(r.labels))))),
    st.tuples(positions, corners).map(lambda x: lambda r: _changed(r, x[0], corners=x[1])),
    st.tuples(positions, names).map(lambda x: lambda r: _changed(r, x[0], species=x[1])),
    positions.map(lambda i: lambda r: _changed(r, i, difficult=True)),
    corners.map(lambda x: lambda r: editing.check(r, Boxes.of([x], ["mite"], [0.9]), FRAME)),
    st.sampled_from(["save", "undo", "redo"]),
)


@pytest.mark.parametrize(
    "name",
    [
        "voc-one-bad-object",
        "voc-turned-photo-stored-frame",
        "yolo-polygons-other-machine",
        "coco-roboflow",
        "labelme-corners",
        "createml",
    ],
)
@given(st.lists(edits, max_size=8))
def test_any_run_of_edits_is_saved_as_shown_and_undoes_to_the_start(name, run):
    with tempfile.TemporaryDirectory() as scratch, Editing(case(name, Path(scratch))) as opened:
        root, (only,) = opened.project.root, opened.project.photos
        start, on_disk = opened.review(only), labels_in(root)
        for step in run:
            if step == "save":
                opened.save()
                opened.project.load(only)
            elif step in ("undo", "redo"):
                getattr(opened.history, step)()
            else:
                opened.edit(only, step)
        opened.save()
        assert labels_in(root)[only] == [label[:2] for label in opened.review(only).labels]
        while opened.history.undo():
            pass
        opened.save()
        assert (opened.review(only), labels_in(root)) == (start, on_disk)


found = st.lists(
    st.tuples(st.sampled_from("abc"), st.floats(0, 1, allow_subnormal=False) | st.just(0.29)),
    max_size=6,
)


@given(
    st.lists(st.tuples(st.integers(0, 3), found, st.lists(labels, max_size=2))), st.integers(5, 95)
)
def test_the_folders_tally_is_the_sum_of_its_photos_at_any_threshold(updates, percent):
    tally, latest = Tally(), {}
    for name, rows, own in updates:
        boxes = Boxes.of([[0, 0, 1, 1]] * len(rows), [x for x, _ in rows], [x for _, x in rows])
        latest[name] = Review(tuple(own)), boxes
        tally.update(name, *latest[name])
    totals = [count(*pair, percent / 100).total for pair in latest.values()]
    assert tally.counts(percent / 100).total == sum(totals, type(tally.counts(0).total)())
