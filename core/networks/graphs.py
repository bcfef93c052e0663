"""Moving between torch modules and the graph-plus-weights form that model files hold."""

import io
import warnings

import onnx
import torch
from torch import Tensor, nn

from teascout.core.inference.pictures import CROP_SIZE
from teascout.core.inference.runtime import INPUT
from teascout.core.models.model import Arrays, Network
from teascout.core.networks.finder import Cells, Finder
from teascout.core.networks.scout import Namer

_FLOAT16_MAX = 65504


class _Probabilities(nn.Module):
    def __init__(self, network: Finder) -> None:
        super().__init__()
        self.network = network

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        cells: Cells = self.network(pictures)
        species = self.network.species_probabilities(cells.species_logits)
        return cells.boxes, cells.object_logits.sigmoid(), species


def finder_graph(finder: Finder) -> bytes:
    return _graph(_Probabilities(finder), "network.", ["boxes", "objectness", "species"])


def pretrained_namer() -> Network:
    namer = Namer()
    namer.trunk.load_pretrained()
    return stored_namer(namer)


def stored_namer(namer: nn.Module) -> Network:
    return Network(_graph(namer, "", ["embeddings"]), stored_weights(namer))


def stored_weights(module: nn.Module) -> Arrays:
    return {
        name: tensor.clamp(-_FLOAT16_MAX, _FLOAT16_MAX).half().contiguous().cpu().numpy()
        for name, tensor in module.state_dict().items()
        if tensor.is_floating_point()
    }


def _graph(module: nn.Module, prefix: str, outputs: list[str]) -> bytes:
    """Export with every weight left outside the graph under its torch name."""
    exported = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter takes 0.7 s and the newer one 8 s, out of a budget of minutes.
        torch.onnx.export(
            module.eval(),
            (torch.zeros(1, CROP_SIZE, CROP_SIZE, 3, dtype=torch.uint8),),
            exported,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=17,
            input_names=[INPUT],
            output_names=outputs,
            dynamic_axes={INPUT: {1: "height", 2: "width"}},
            do_constant_folding=False,  # folding renames weights
            keep_initializers_as_inputs=True,  # otherwise equal weights are merged
        )
    model = onnx.load_from_string(exported.getvalue())
    del model.graph.input[1:]
    for node in model.graph.node:
        node.input[:] = [name.removeprefix(prefix) for name in node.input]
    for weight in model.graph.initializer:
        weight.name = weight.name.removeprefix(prefix)
        weight.ClearField("raw_data")
        weight.data_location = onnx.TensorProto.EXTERNAL
        weight.external_data.add(key="location", value="weights")
    graph: bytes = model.SerializeToString()
    return graph
