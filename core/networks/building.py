"""Making a finder by name, and measuring it."""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor, nn
from torch.utils.flop_counter import FlopCounterMode

from teascout.core.models.architectures import with_defaults
from teascout.core.models.model import Model, Network
from teascout.core.networks.finder import Finder
from teascout.core.networks.scout import Namer, Scout
from teascout.core.networks.teavitnet import Teavitnet
from teascout.core.networks.ttprnet import Ttprnet

_KINDS: dict[str, Callable[..., Finder]] = {
    "scout": Scout,
    "ttprnet": Ttprnet,
    "teavitnet": Teavitnet,
}


def build_finder(
    architecture: str, species: int, switches: Mapping[str, str] | None = None
) -> Finder:
    settled = with_defaults(architecture, switches or {})
    return _KINDS[architecture](species, **settled)


def load_finder(model: Model, index: int) -> Finder:
    card = model.card.finders[index]
    finder = build_finder(card.architecture, len(card.species), card.switches)
    _load(finder, model.finders[index])
    return finder


def load_namer(model: Model) -> Namer:
    _load(namer := Namer(), model.namer)
    return namer


def parameter_count(module: nn.Module) -> int:
    return sum(parameter.numel() for parameter in module.parameters())


def gigaflops(finder: Finder, side: int) -> float:
    """As YOLOv7 counts them: 2 × (multiply-adds + 4 for each output of a batch norm)."""
    normalised = 0

    def count(_: nn.Module, __: object, output: Tensor) -> None:
        nonlocal normalised
        normalised += output.numel()

    norms = [x for x in finder.modules() if isinstance(x, nn.BatchNorm2d)]
    hooks = [norm.register_forward_hook(count) for norm in norms]
    with torch.no_grad(), FlopCounterMode(display=False) as counter:
        finder.eval()(torch.zeros(1, side, side, 3, dtype=torch.uint8))
    for hook in hooks:
        hook.remove()
    return float(counter.get_total_flops() + 8 * normalised) / 1e9


def _load(module: nn.Module, network: Network) -> None:
    module.load_state_dict({name: torch.tensor(x) for name, x in network.weights.items()})
    module.eval().requires_grad_(False)
