"""Other programs read what we write. LabelImg and labelme each need a Python of their own."""

import json
import os
import subprocess

import pytest
from making import Editing, case, photo, voc
from pycocotools.coco import COCO

BOXES = [["黑刺粉虱", [20, 12, 60, 48]], ["white fly", [120, 60, 180, 96]]]
LABELIMG = """
import json, sys
from PyQt5.QtWidgets import QApplication
from labelImg.labelImg import MainWindow
app = QApplication([])
window = MainWindow(None, "none.txt", sys.argv[1])
window.import_dir_images(sys.argv[1])
rows = [(s.label, s.points[0], s.points[2]) for s in window.canvas.shapes]
print(json.dumps([[n, [round(v) for v in (a.x(), a.y(), b.x(), b.y())]] for n, a, b in rows]))
"""
LABELME = """
import json, sys
from labelme._label_file import read_label_file
shapes = read_label_file(filename=sys.argv[1] + "/a.json").shapes
print(json.dumps([[s["label"], sum(sorted(s["points"]), [])] for s in shapes]))
"""


def read_by(variable, script, folder):
    if variable not in os.environ:
        pytest.skip(f"needs the peer installed: set {variable} to its Python")
    environment = os.environ | {"HOME": str(folder.parent), "PYTHONUTF8": "1"}
    command = [os.environ[variable], "-c", script, folder]
    return json.loads(subprocess.check_output(command, env=environment).splitlines()[-1])


def exported(teascout, tmp_path, format_):
    voc(photo(tmp_path / "source/a.jpg", orientation=6), BOXES)
    target = tmp_path / ("out.json" if format_ == "coco" else "out")
    assert teascout("convert", tmp_path / "source", target, "--to", format_)[0] == 0
    return target


@pytest.mark.parametrize("format_", ["voc", "yolo", "createml"])
def test_labelimg_reads_an_export(format_, teascout, tmp_path):
    found = read_by("TEASCOUT_LABELIMG", LABELIMG, exported(teascout, tmp_path, format_))
    assert [name for name, _ in found] == [name for name, _ in BOXES]
    for (_, theirs), (_, ours) in zip(found, BOXES, strict=True):
        assert theirs == pytest.approx(ours, abs=1)


def test_labelme_reads_an_export(teascout, tmp_path):
    assert read_by("TEASCOUT_LABELME", LABELME, exported(teascout, tmp_path, "labelme")) == BOXES


@pytest.mark.parametrize(
    ("name", "peer"),
    [
        ("voc-turned-photo-stored-frame", ("TEASCOUT_LABELIMG", LABELIMG)),
        ("labelme-corners", ("TEASCOUT_LABELME", LABELME)),
    ],
    ids=["labelimg", "labelme"],
)
def test_a_peer_reads_a_file_edited_in_place(name, peer, tmp_path):
    with Editing(folder := case(name, tmp_path)) as opened:
        opened.add("a.jpg")
        opened.save()
        wanted = [[x.species, list(x.corners)] for x in opened.review("a.jpg").labels]
    assert read_by(*peer, folder) == wanted


def test_pycocotools_reads_an_export_and_a_file_edited_in_place(teascout, tmp_path):
    coco = COCO(exported(teascout, tmp_path, "coco"))
    rows = [(coco.cats[x["category_id"]]["name"], x["bbox"]) for x in coco.imgToAnns[1]]
    assert rows == [("黑刺粉虱", [20, 12, 40, 36]), ("white fly", [120, 60, 60, 36])]
    with Editing(folder := case("coco-roboflow", tmp_path)) as opened:
        opened.add("a.jpg")
        opened.save()
    coco = COCO(folder / "_annotations.coco.json")
    assert (len(coco.anns), coco.cats[coco.imgToAnns[0][2]["category_id"]]["name"]) == (3, "aphid")
