import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file, save_file

from teascout.core.boxes import Boxes, overlaps
from teascout.core.errors import FileProblem
from teascout.core.evaluation.running import truths_and_finds
from teascout.core.evaluation.scores import score
from teascout.core.explain.explainer import Explainer
from teascout.core.explain.question import Question
from teascout.core.inference.detector import Detector
from teascout.core.inference.merging import merge
from teascout.core.inference.pictures import fit, namer_picture
from teascout.core.inference.runtime import Session
from teascout.core.inference.tiling import tiles
from teascout.core.media.folders import list_photos
from teascout.core.media.photos import Frame, Photo, read_photo
from teascout.core.models.bundled import bundled_models, load_model
from teascout.core.models.model import Model
from teascout.core.networks.building import load_finder
from teascout.core.networks.scout import Namer
from teascout.core.project.labelled import labelled_examples
from teascout.core.project.project import Project


@pytest.fixture(scope="module")
def detector():
    return Detector(load_model())


@pytest.fixture(scope="module")
def two_leaves(sample):
    return read_photo(next(sample.glob("*mixed shoot*")))


@pytest.mark.parametrize("name", bundled_models())
@pytest.mark.parametrize("long_side", [256, 450])
def test_the_fast_path_agrees_with_the_torch_model(name, long_side, two_leaves):
    model = load_model(name)
    picture = fit(two_leaves, long_side, model.card.newest.architecture).picture[None]
    finder = load_finder(model, 0)
    cells = finder(torch.tensor(picture))
    boxes, objectness, species = Session(model.finders[0])(picture)
    np.testing.assert_allclose(boxes, cells.boxes, atol=0.1)
    np.testing.assert_allclose(objectness, cells.object_logits.sigmoid(), atol=1e-3)
    np.testing.assert_allclose(
        species, finder.species_probabilities(cells.species_logits), atol=1e-3
    )


def test_the_fast_namer_agrees_with_the_pretrained_trunk(detector, two_leaves):
    namer = Namer().eval()
    namer.trunk.load_pretrained()
    with torch.no_grad():
        wanted = namer(torch.tensor(namer_picture(two_leaves.pixels))[None])
    np.testing.assert_allclose(
        detector.naming.embedder.pictures([two_leaves.pixels]), wanted, atol=1e-4
    )


def test_one_object_gets_one_box_and_one_species():
    corners = np.array([[0, 0, 50, 50], [2, 2, 52, 52], [10, 10, 25, 25], [100, 0, 150, 50.0]])
    species = np.array([[0.9, 0.1], [0.2, 0.8], [0.5, 0.5], [0.1, 0.9]])
    finds = merge(corners, np.array([0.9, 0.6, 0.5, 0.4]), species, 0.1)
    assert (finds.cells.tolist(), finds.probabilities.argmax(1).tolist()) == ([0, 3], [0, 1])


def test_there_is_no_cap_on_detections():
    low = np.stack(np.meshgrid(np.arange(50), np.arange(40)), -1).reshape(-1, 2) * 20.0
    finds = merge(np.hstack([low, low + 12]), np.full(2000, 0.9), np.ones((2000, 1)), 0.5)
    assert len(finds.corners) == 2000


def test_tiles_cover_a_picture_and_every_place_has_an_owner_that_sees_all_round_it():
    picture = np.random.default_rng(0).integers(0, 255, (2208, 3104, 3), np.uint8)
    centres = np.random.default_rng(0).uniform(50, (3050, 2150), (3000, 2))
    corners, whole = np.hstack([centres - 50, centres + 50]), np.zeros(3000, bool)
    for tile in tiles(picture):
        height, width = tile.picture.shape[:2]
        assert np.array_equal(tile.picture, picture[tile.top :, tile.left :][:height, :width])
        local = corners[tile.owns(corners)] - [tile.left, tile.top] * 2
        assert (local >= 0).all() and (local <= [width, height] * 2).all()
        whole |= tile.owns(corners)
    assert whole.all()


def test_a_threshold_only_filters(detector, two_leaves):
    everything = detector.detect(two_leaves, 0.01)
    middle = float(everything.scores[1])
    assert list(detector.detect(two_leaves, middle).rows()) == list(everything[:2].rows())


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 3)])
def test_odd_shapes_are_detected_without_error(size, detector):
    found = detector.detect(Photo(np.zeros((*size[::-1], 3), np.uint8), Frame(*size)), 0.01)
    assert (found.corners <= size * 2).all()


def test_the_drawn_sample_has_something_to_show(detector, sample):
    for path in sample.glob("*.jpg"):
        assert len(detector.detect(detector.read(path))), path.name


def test_a_heatmap_for_one_box_peaks_in_that_box(detector, two_leaves):
    explainer, found = Explainer(detector), detector.detect(two_leaves, 0.05)[:2]
    assert overlaps(found.corners[:1], found.corners[1:]) < 0.1
    for (x0, y0, x1, y1), _, _ in found.rows():
        heatmap = explainer.explain(two_leaves, Question(box=(x0, y0, x1, y1)))
        values = heatmap.resized(*two_leaves.frame[:2])
        y, x = np.unravel_index(values.argmax(), values.shape)
        assert x0 < x < x1 and y0 < y < y1


def test_with_no_finds_the_heatmap_is_empty_and_says_so(detector, two_leaves):
    heatmap = Explainer(detector).explain(two_leaves, Question(threshold=1))
    assert (heatmap.finds, heatmap.resized(8, 8).max()) == (0, 0)


def test_a_model_file_round_trips_with_its_weights_once_as_float16(detector, tmp_path):
    detector.model.save(tmp_path / "copy.safetensors")
    assert Model.load(tmp_path / "copy.safetensors").fingerprint == detector.model.fingerprint
    arrays = load_file(tmp_path / "copy.safetensors")
    assert {x.dtype for name, x in arrays.items() if ".weights." in name} == {np.dtype("float16")}
    assert all(x.nbytes < 300_000 for name, x in arrays.items() if name.endswith("graph"))


def test_files_that_are_not_usable_models_are_named_with_the_cause(detector, tmp_path):
    path = tmp_path / "m.safetensors"
    card = {"teascout": detector.card.to_json()}
    newer = replace(detector.model, card=replace(detector.card, format_version=99))
    for make, cause in (
        (lambda: path.write_text("hello"), "not a whole .safetensors"),
        (lambda: save_file({"x": np.zeros(1)}, path), "no TeaScout card"),
        (lambda: save_file({"x": np.zeros(1)}, path, card), "damaged"),
        (lambda: save_file({"x": np.zeros(1)}, path, {"teascout": json.dumps([1])}), "damaged"),
        (lambda: newer.save(path), "newer TeaScout"),
    ):
        make()
        with pytest.raises(FileProblem, match=f"m.safetensors: .*{cause}"):
            load_model(path)


def test_the_cards_scores_are_what_the_model_scores_on_real_photos(detector, real_data):
    with Project(list_photos([real_data / "tea-leaves"])) as project:
        pairs = list(truths_and_finds(detector, labelled_examples(project).validation))
    scores = score(pairs, detector.card.threshold)
    assert scores.map50 == pytest.approx(detector.card.newest.scores["map50"], abs=0.01)
    assert scores.species["tea mosquito bug damage"].ap50 > 0.85
    assert set(detector.card.untested) == {"black rot", "healthy leaf", "white spot"}
    assert set(Boxes.joined(found for _, found in pairs).species) <= set(detector.card.species)
