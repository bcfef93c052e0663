"""`teascout export`."""

from argparse import Namespace

from teascout.core.cli.terminal import DONE
from teascout.core.errors import FileProblem
from teascout.core.files import write_atomically
from teascout.core.models.bundled import load_model
from teascout.core.models.onnx_files import onnx_files


def run(options: Namespace) -> int:
    model, out = load_model(options.model), options.out
    if out.is_dir() or not out.suffix:
        out = out / f"{model.card.name}.onnx"
    if out.suffix.lower() != ".onnx":
        raise FileProblem(out, "must end in .onnx or be a folder")
    for part, data in onnx_files(model).items():
        path = out.with_name(f"{out.stem}{part}.onnx")
        write_atomically(path, data)
        print(f"Wrote {path}")
    return DONE
