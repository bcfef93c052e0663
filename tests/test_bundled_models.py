"""What the insect and trap models do with real photos."""

import numpy as np
import pytest
from making import photo
from PIL import Image

from teascout.core.boxes import overlaps
from teascout.core.explain.explainer import Explainer
from teascout.core.explain.question import Question
from teascout.core.inference import tiling
from teascout.core.inference.detector import Detector
from teascout.core.inference.team import Team
from teascout.core.models.bundled import bundled_models, load_model
from teascout.core.species import look_up


@pytest.fixture(scope="module")
def traps():
    return Detector(load_model("sticky-traps"))


@pytest.fixture(scope="module")
def card(real_data):
    return real_data / "sticky-traps/val/IMG_0330.jpg"


def count(detector, path):
    return len(detector.detect(detector.read(path)))


def test_every_bundled_species_is_in_the_catalogue_and_every_card_gives_credit():
    for name in bundled_models():
        card = load_model(name).card
        assert all(map(look_up, card.species))
        assert (card.name, all([card.description, card.credit, card.licence])) == (name, True)


def test_a_card_counts_the_same_at_12_megapixels_and_from_further_off(traps, card, tmp_path):
    image, wanted = Image.open(card), count(traps, card)
    far = Image.new("RGB", (image.width * 2, image.height * 2), (200, 190, 60))
    far.paste(image, (700, 900))
    for name, other in ("large", image.resize(far.size)), ("far", far):
        path = photo(tmp_path / f"{name}.jpg", image=other)
        assert count(traps, path) == pytest.approx(wanted, rel=0.1)


def test_tiles_split_and_double_no_box(traps, card, monkeypatch):
    tiled = traps.detect(traps.read(card))
    monkeypatch.setattr(tiling, "LONGEST_CORE", 10_000)
    whole = traps.detect(traps.read(card))
    assert len(tiled) == pytest.approx(len(whole), abs=2)
    assert (overlaps(tiled.corners, whole.corners).max(1) > 0.8).mean() > 0.97


def test_a_heatmap_on_a_tiled_card_peaks_on_the_chosen_insect(traps, card):
    picture = traps.read(card)
    found = traps.detect(picture)
    x0, y0, x1, y1 = box = tuple(found.corners[found.corners[:, :2].sum(1).argmax()])
    values = Explainer(traps).explain(picture, Question(box)).resized(*picture.frame[:2])
    y, x = np.unravel_index(values.argmax(), values.shape)
    assert x0 - 8 < x < x1 + 8 and y0 - 8 < y < y1 + 8


@pytest.mark.parametrize("name", ["tea-leaves-ttprnet", "tea-leaves-teavitnet"])
def test_a_papers_model_finds_a_bitten_leaf_and_its_heatmap_peaks_there(name, real_data):
    detector = Detector(load_model(name))
    picture = detector.read(real_data / "tea-leaves/val/images/IMG_0703.jpg")
    (x0, y0, x1, y1), species, _ = next(detector.detect(picture).rows())
    values = Explainer(detector).explain(picture, Question(species=species)).resized(640, 640)
    y, x = np.unravel_index(values.argmax(), values.shape)
    assert species == "tea mosquito bug damage" and x0 < x < x1 and y0 < y < y1


def test_the_namer_explains_a_name_within_its_crop_and_differently_for_each_rival(sample):
    detector = Detector(load_model("insects"))
    picture = detector.read(next(sample.glob("*bitten leaf*")))
    box, name, _ = next(detector.detect(picture, 0.01).rows())
    rivals = [other for other in ("aphid", "beetle", "weevil") if other != name][:2]
    first, second = (
        Explainer(detector).explain(picture, Question(box, rather_than=x)) for x in rivals
    )
    assert first.values.max() == 1 and (first.values == 0).mean() > 0.2
    assert not np.array_equal(first.values, second.values)


def test_insects_stays_quiet_on_foliage_and_runs_beside_leaves(real_data, tmp_path):
    insects, leaves = Detector(load_model("insects")), load_model()
    foliage = sorted((real_data / "tea-leaves/val/images").iterdir())[::5]
    assert np.mean([count(insects, path) > 0 for path in foliage]) <= 0.1
    team, kinds = Team([leaves, insects.model]), set()
    for path in foliage[-2], *sorted((real_data / "crop-pests/val").glob("*.jpg"))[:3]:
        kinds |= set(team.detect(team.read(path), leaves.card.threshold).species)
    assert kinds & set(leaves.card.species) and kinds & set(insects.card.species)
