"""TTPRNet and TeaViTNet against the figures that their papers give."""

import numpy as np
import pytest
import timm
import torch
from safetensors.torch import save_file

from teascout.core.errors import TeaScoutError
from teascout.core.evaluation.scores import Counting
from teascout.core.inference.runtime import Session
from teascout.core.models.model import Network
from teascout.core.networks.building import build_finder, gigaflops, parameter_count
from teascout.core.networks.graphs import finder_graph, stored_weights
from teascout.core.networks.mobilevit import SOURCE, MobileVit
from teascout.core.training.anchor_loss import assign, fit_anchors, wasserstein_similarity
from teascout.core.training.augmentation import Augmenter, Sample
from teascout.core.training.batches import Batch
from teascout.core.training.recipe import PRESETS, Recipe

YOLOV7_TINY = {"cneb": "none", "attention": "none", "gsconv": "off"}
MOBILEVIT = {"panet": "off", "rfb": "off", "attention": "none", "odcsp": "off"}


@pytest.mark.parametrize(
    ("switches", "count"),
    [
        ({}, 6_044_754),
        ({"cneb": "34"}, 5_851_090),
        ({"cneb": "2345"}, 5_202_194),
        ({"cneb": "25"}, 5_395_858),
        ({"attention": "ca"}, 6_063_154),
        ({"attention": "se"}, 6_063_698),
        ({"attention": "cbam"}, 6_064_094),
        ({"attention": "cot"}, 7_380_690),
        ({"gsconv": "on"}, 5_847_154),
        ({"cneb": "34", "attention": "ca"}, 5_869_490),
        ({"cneb": "34", "attention": "ca", "gsconv": "on"}, 5_671_890),
    ],
)
def test_ttprnet_has_exactly_the_papers_parameters(switches, count):
    assert parameter_count(build_finder("ttprnet", 12, YOLOV7_TINY | switches)) == count


@pytest.mark.parametrize(("switches", "published"), [(YOLOV7_TINY, 13.3), ({}, 12.1)])
def test_ttprnet_costs_the_papers_gigaflops(switches, published):
    assert gigaflops(build_finder("ttprnet", 12, switches), 640) == pytest.approx(
        published, rel=0.02
    )


@pytest.mark.parametrize(("parts", "millions"), list(enumerate([2.7, 3.9, 4.3, 4.5, 4.5])))
def test_teavitnet_is_within_3_percent_of_each_row_of_table_9(parts, millions):
    finder = build_finder("teavitnet", 2, dict(list(MOBILEVIT.items())[parts:]))
    assert parameter_count(finder) == pytest.approx(millions * 1e6, rel=0.03)


def test_nwd_of_equal_boxes_five_pixels_apart():
    box = torch.tensor([[10.0, 10, 40, 30]])
    similarity = wasserstein_similarity(box, box + torch.tensor([3, 4, 3, 4]))
    assert similarity.item() == pytest.approx(0.6766, abs=1e-4)


@pytest.mark.parametrize(
    ("triple", "percentages"),
    [
        ((46, 46, 44), (95.65, 4.35, 4.35)),
        ((78, 75, 74), (94.87, 5.13, 1.33)),
        ((117, 124, 112), (95.73, 4.27, 9.68)),
    ],
)
def test_the_counting_measures_give_table_8(triple, percentages):
    counting = Counting(*triple)
    rates = counting.accuracy, counting.miss_rate, counting.false_rate
    assert tuple(round(100 * rate, 2) for rate in rates) == percentages


@pytest.mark.parametrize(
    ("architecture", "switches"),
    [
        ("ttprnet", {"attention": "cot"}),
        ("ttprnet", {"attention": "cbam", "cneb": "neck"}),
        ("teavitnet", {"attention": "eca", "odcsp": "off"}),
    ],
)
def test_other_switches_export_and_run_at_another_size(architecture, switches):
    finder = build_finder(architecture, 3, switches).half().float()
    session = Session(Network(finder_graph(finder), stored_weights(finder)))
    picture = torch.randint(255, (1, 64, 128, 3), dtype=torch.uint8)
    np.testing.assert_allclose(
        session(picture.numpy())[0], finder(picture).boxes.detach(), atol=0.05
    )


def test_mobilevit_loads_a_local_copy_and_gives_timms_own_features(tmp_path):
    original, ours = timm.create_model(SOURCE).eval(), MobileVit().eval()
    save_file(original.state_dict(), tmp_path / "model.safetensors")
    ours.load_pretrained(str(tmp_path / "model.safetensors"))
    picture = torch.randint(255, (1, 128, 192, 3), dtype=torch.uint8)
    wanted = original.stages(original.stem(picture.permute(0, 3, 1, 2) / 255))
    torch.testing.assert_close(ours(picture)[-1], wanted, atol=1e-4, rtol=1e-3)
    with pytest.raises(TeaScoutError, match="could not be loaded from missing"):
        ours.load_pretrained("missing")


def test_simota_gives_each_box_nearby_cells_and_an_empty_picture_none():
    finder, pictures = build_finder("ttprnet", 2), torch.zeros(2, 128, 128, 3, dtype=torch.uint8)
    corners = torch.tensor([[[8.0, 8, 30, 30], [50, 40, 120, 110]], [[0, 0, 0, 0]] * 2])
    cells = finder(pictures)
    picture, cell, truth = assign(
        finder, cells, Batch(pictures, corners, torch.tensor([[0, 1], [-1, -1]]))
    )
    assert (set(picture.tolist()), set(truth.tolist())) == ({0}, {0, 1})
    assert len(cell.unique()) == len(cell)
    middles = (corners[0, truth, :2] + corners[0, truth, 2:]) / 2
    assert (cells.centres[cell] - middles).abs().max() <= 32


def test_anchors_are_clustered_again_only_when_boxes_do_not_fit():
    finder, rng = build_finder("ttprnet", 2), np.random.default_rng(0)
    fit_anchors(finder, rng.uniform(20, 200, (100, 2)))
    assert finder.anchors[0].tolist() == [[10, 13], [16, 30], [33, 23]]
    fit_anchors(finder, rng.uniform((2, 100), (3, 200), (100, 2)))
    assert torch.cat(finder.anchors)[:, 0].max() < 4


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_makes_varied_640_pixel_pictures_with_boxes_inside(name):
    source = Sample(
        np.full((300, 400, 3), 90, np.uint8), np.array([[100.0, 80, 300, 220]]), np.array([0])
    )
    recipe = PRESETS[name].changed({"mixup": "0.5"})
    augmenter = Augmenter(recipe, lambda: source, np.random.default_rng(0))
    samples = [augmenter.picture() for _ in range(6)]
    assert {x.pixels.shape for x in samples} == {(640, 640, 3)}
    assert len({int(np.median(x.pixels)) for x in samples}) > 2
    corners = np.concatenate([x.corners for x in samples])
    assert len(corners) and corners.min() >= 0 and corners.max() <= 640


@pytest.mark.parametrize("setting", ["batch=1", "zoom=2", "rate=fast", "optimiser=lion", "speed=9"])
def test_a_wrong_setting_is_named(setting):
    name, value = setting.split("=")
    with pytest.raises(TeaScoutError, match=name):
        Recipe().changed({name: value})
