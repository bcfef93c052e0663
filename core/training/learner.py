"""A finder with its optimiser and weight average: one step at a time, and checkpoints."""

import copy
import math

import torch
from torch import Tensor

from teascout.core.errors import TeaScoutError
from teascout.core.networks.scout import Finder
from teascout.core.training.batches import Batches
from teascout.core.training.hardware import best_device, mixed_precision
from teascout.core.training.loss import finder_loss
from teascout.core.training.recipe import Recipe

WARM_UP = 0.03
FINAL_RATE = 0.02


class Learner:
    def __init__(self, finder: Finder, recipe: Recipe) -> None:
        self.device = best_device()
        self.steps = 0
        self._recipe = recipe
        self._finder = finder.to(self.device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
        # The first layers see the most pixels and have the least to learn.
        for early in finder.trunk.stem, finder.trunk.stages[0]:
            early.requires_grad_(False).eval()
        # So have the trunk's depthwise kernels, whose gradients are the dearest on a CPU.
        for layer in finder.trunk.modules():
            if isinstance(layer, torch.nn.Conv2d) and layer.groups > 1:
                layer.requires_grad_(False)
        self.average = copy.deepcopy(finder).eval().requires_grad_(False)
        groups: dict[tuple[float, float], list[Tensor]] = {}
        for name, parameter in finder.named_parameters():
            if parameter.requires_grad:
                rate = recipe.trunk_rate if name.startswith("trunk.") else recipe.rate
                decay = recipe.weight_decay if parameter.ndim > 1 else 0
                groups.setdefault((rate, decay), []).append(parameter)
        self._rates = [rate for rate, _ in groups]
        self._optimiser = torch.optim.AdamW(
            [{"params": group, "weight_decay": decay} for (_, decay), group in groups.items()]
        )

    def step(self, batches: Batches, progress: float) -> float:
        """Learn from one batch, at the rate for `progress` (0 to 1). Returns the loss."""
        share = FINAL_RATE + (1 - FINAL_RATE) * (1 + math.cos(math.pi * progress)) / 2
        share *= min(1, 0.05 + progress / WARM_UP)
        for group, rate in zip(self._optimiser.param_groups, self._rates, strict=True):
            group["lr"] = rate * share
        batch = batches.next(self.device)
        with mixed_precision(self.device):
            cells = self._finder(batch.pictures)
        loss = finder_loss(cells, batch)
        if not loss.isfinite():
            raise TeaScoutError("Training went wrong: its loss diverged. No model was changed.")
        self._optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._finder.parameters(), 5, foreach=None)
        self._optimiser.step()
        self.steps += 1
        self._update_average()
        return loss.item()

    def _update_average(self) -> None:
        share = 1 / max(1, self.steps * self._recipe.averaging)
        latest = self._finder.state_dict()
        for name, tensor in self.average.state_dict().items():
            if tensor.is_floating_point():
                tensor.lerp_(latest[name], share)

    def state(self) -> dict[str, Tensor]:
        state = {f"finder.{name}": x for name, x in self._finder.state_dict().items()}
        state |= {f"average.{name}": x for name, x in self.average.state_dict().items()}
        for index, moments in self._optimiser.state_dict()["state"].items():
            state |= {f"optimiser.{index}.{name}": x for name, x in moments.items()}
        state["steps"] = torch.tensor(self.steps)
        return {name: tensor.cpu().contiguous() for name, tensor in state.items()}

    def restore(self, state: dict[str, Tensor]) -> None:
        self.steps = int(state["steps"])
        for prefix, module in ("finder", self._finder), ("average", self.average):
            module.load_state_dict({x: state[f"{prefix}.{x}"] for x in module.state_dict()})
        moments: dict[int, dict[str, Tensor]] = {}
        for key, tensor in state.items():
            if key.startswith("optimiser."):
                _, index, name = key.split(".")
                moments.setdefault(int(index), {})[name] = tensor
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": moments})
