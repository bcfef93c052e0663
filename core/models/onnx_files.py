"""A model as plain ONNX files, weights included, for other programs."""

import json
from dataclasses import asdict

import numpy as np
import onnx

from teascout.core.models.model import Model, Network


def onnx_files(model: Model) -> dict[str, bytes]:
    """Each file's content by the ending of its name. The newest finder's ending is empty."""
    files, card = {}, model.card
    credit = {"credit": card.credit, "licence": card.licence}
    for index, finder in enumerate(card.finders):
        ending = "" if finder is card.newest else f"-finder{index}"
        notes = {key: json.dumps(value) for key, value in asdict(finder).items()}
        files[ending] = _whole(model.finders[index], notes | credit)
        if finder.namer_weight:
            classifier = json.dumps(model.memories[index].classifier.tolist())
            files[f"{ending}-namer"] = _whole(model.namer, {"classifier": classifier} | credit)
    return files


def _whole(network: Network, notes: dict[str, str]) -> bytes:
    whole = onnx.load_from_string(network.graph)
    for weight in whole.graph.initializer:
        values = network.weights[weight.name].astype(np.float32)
        weight.CopyFrom(onnx.numpy_helper.from_array(values, weight.name))
    onnx.helper.set_model_props(whole, notes)
    data: bytes = whole.SerializeToString()
    return data
