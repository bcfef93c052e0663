"""Teaching names, running models together, and choosing what to review."""

import numpy as np
import pytest
from making import photo
from PIL import Image

from teascout.core.boxes import Boxes
from teascout.core.errors import TeaScoutError
from teascout.core.examples import Example, unseen_by
from teascout.core.inference.detector import Detector
from teascout.core.inference.team import Team
from teascout.core.media.photos import read_photo
from teascout.core.models.bundled import load_model
from teascout.core.models.model import Model
from teascout.core.project.queue import disagreement, usefulness
from teascout.core.training import large_namer, teaching

BOX = [[0, 0, 10, 10]]


def renamed_by_a_person(paths, folder, name):
    """Mirrored copies of the photos, with the model's boxes under a new name."""
    detector, examples = Detector(load_model()), []
    for number, path in enumerate(paths * 3):
        image = Image.open(path).transpose(Image.Transpose(number % 2)).rotate(4 * number)
        copy = photo(folder / f"{name}{number}.jpg", image=image)
        found = detector.detect(read_photo(copy), 0.1)[:1]
        examples.append(Example(copy, Boxes.of(found.corners, [name], [1])))
    return examples


def test_a_taught_name_replaces_the_wrong_one_and_nothing_else_changes(sample, tmp_path):
    bronzed, bitten = (next(sample.glob(f"*{x} leaf*")) for x in ("bronzed", "bitten"))
    before = Detector(load_model())
    taught = teaching.teach(before.model, renamed_by_a_person([bronzed], tmp_path, "scorch"))
    taught = teaching.teach(taught, renamed_by_a_person([bitten], tmp_path, "shot hole"))
    taught.save(tmp_path / "taught.safetensors")
    after = Detector(Model.load(tmp_path / "taught.safetensors"))
    assert after.card.species == [*before.card.species, "scorch", "shot hole"]
    assert {"scorch", "shot hole"} <= set(after.card.untested)
    for path, name in (bronzed, "scorch"), (bitten, "shot hole"):
        old, new = (detector.detect(read_photo(path))[:1] for detector in (before, after))
        assert new.species.tolist() == [name]
        assert np.array_equal(old.corners, new.corners)


def test_a_correction_replaces_a_wrong_lesson_and_outlasts_the_next(sample, tmp_path):
    bronzed, bitten = (next(sample.glob(f"*{x} leaf*")) for x in ("bronzed", "bitten"))
    examples = renamed_by_a_person([bronzed], tmp_path, "wrong")
    model = teaching.teach(load_model(), examples)
    assert unseen_by([model], examples) == []
    model = teaching.teach(
        model, [x._replace(boxes=x.boxes.renamed({"wrong": "black rot"})) for x in examples]
    )
    model = teaching.teach(model, renamed_by_a_person([bitten], tmp_path, "shot hole"))
    assert (model.card.newest.taught, model.card.newest.retaught) == (["shot hole"], ["black rot"])
    assert Detector(model).detect(read_photo(bronzed)).species[0] != "shot hole"


def test_teaching_can_give_an_unidentified_insect_a_known_name(real_data):
    detector, examples = Detector(load_model("insects")), []
    for path in sorted((real_data / "crop-pests/val").glob("*.jpg"))[:200]:
        found = detector.detect(detector.read(path), 0.1)[:1]
        if found.species.tolist() == ["unidentified insect"]:
            examples.append(Example(path, found.renamed({"unidentified insect": "weevil"})))
    after = Detector(teaching.teach(detector.model, examples))
    names = [after.detect(after.read(x.path), 0.05).species[0] for x in examples]
    assert names.count("weevil") > len(names) / 2 > 1


def test_teaching_keeps_the_old_species_on_real_photos(sample, real_data, tmp_path):
    before, bronzed = Detector(load_model()), next(sample.glob("*bronzed*"))
    after = Detector(teaching.teach(before.model, renamed_by_a_person([bronzed], tmp_path, "x")))
    for path in sorted((real_data / "tea-leaves/val/images").iterdir())[::12]:
        old, new = (detector.detect(detector.read(path)) for detector in (before, after))
        assert old.counts() == new.counts()


def test_the_large_namer_decides_among_a_persons_species_and_is_saved(sample, tmp_path):
    leaves = {x: next(sample.glob(f"*{x} leaf*")) for x in ("bronzed", "bitten")}
    examples = [y for name, x in leaves.items() for y in renamed_by_a_person([x], tmp_path, name)]
    model = load_model()
    teaching.teach(model, examples, large=model.namer).save(tmp_path / "m.safetensors")
    detector = Detector(load_model(tmp_path / "m.safetensors"))
    assert detector.model.large_namer and detector.card.newest.large_species == sorted(leaves)
    assert [detector.detect(read_photo(x)).species[0] for x in leaves.values()] == list(leaves)


def test_a_failed_download_and_too_few_boxes_each_say_what_to_do(sample, monkeypatch):
    def offline(*_, **__):
        raise ConnectionError

    monkeypatch.setattr(large_namer, "urlopen", offline)
    with pytest.raises(TeaScoutError, match="Check the connection"):
        list(large_namer.large_namer())
    one = Example(next(sample.glob("*.jpg")), Boxes.of(BOX, ["mite"], [1]))
    with pytest.raises(TeaScoutError, match="at least 3 boxes"):
        teaching.teach(load_model(), [one])


def test_two_models_on_one_photo_give_an_object_one_box(sample):
    picture, model = read_photo(next(sample.glob("*mixed shoot*"))), load_model()
    alone = Detector(model).detect(picture)
    together = Team([model, model]).detect(picture, model.card.threshold)
    assert len(alone) and np.array_equal(alone.corners, together.corners)


def test_the_queue_puts_doubt_first_and_takes_one_photo_of_a_burst():
    sure, doubtful, wavering = (Boxes.of(BOX, ["a"], [x]) for x in (0.97, 0.3, 0.42))
    photos = [doubtful] * 5 + [sure] * 20 + [wavering] + [sure] * 20
    assert np.argsort(-usefulness(photos, 0.3))[:2].tolist() == [0, 25]


def test_only_a_sure_other_name_on_the_same_box_is_a_disagreement():
    label = Boxes.of(BOX, ["rust"], [1])
    opinions = [
        (BOX, "mite", 0.9),
        (BOX, "rust", 0.9),
        (BOX, "mite", 0.5),
        ([[20, 0, 30, 9]], "mite", 0.9),
    ]
    strengths = [disagreement(label, Boxes.of(x, [y], [z]), 0.5) for x, y, z in opinions]
    assert strengths == pytest.approx([0.9, 0, 0, 0])
