"""timm's MobileViT-XS as a backbone, less its last 1×1 layer."""

from pathlib import Path

import timm
import torch
from safetensors.torch import load_file
from timm.models.mobilevit import MobileVitBlock
from torch import Tensor, nn

from teascout.core.errors import TeaScoutError
from teascout.core.networks.blocks import unit_range

SOURCE = "mobilevit_xs.cvnets_in1k"
WIDTHS = (64, 80, 96)


class MobileVit(nn.Module):
    """Takes pictures whose sides are multiples of 64."""

    def __init__(self) -> None:
        super().__init__()
        whole = timm.create_model(SOURCE)
        self.stem, self.stages = whole.get_submodule("stem"), whole.get_submodule("stages")

    def load_pretrained(self, source: str) -> None:
        """`source` is "timm", which downloads, or a copy of that model's .safetensors file."""
        try:
            local = source != "timm"
            weights = (
                load_file(Path(source)) if local else timm.create_model(SOURCE, True).state_dict()
            )
            self.load_state_dict({name: weights[name] for name in self.state_dict()})
        except Exception as error:  # from the hub's client, the file or its contents
            cause = f"timm's {SOURCE} could not be loaded from {source} ({type(error).__name__})"
            raise TeaScoutError(f"{cause}. Give the path of its model.safetensors.") from error

    def forward(self, pictures: Tensor) -> list[Tensor]:
        x, maps = self.stem(unit_range(pictures)), []
        for stage in self.stages.children():
            for block in stage.children():
                x = _attend(block, x) if isinstance(block, MobileVitBlock) else block(x)
            maps.append(x)
        return maps


def _attend(block: MobileVitBlock, x: Tensor) -> Tensor:
    """The block's own sum, without the Python arithmetic that would fix its size in a trace."""
    local = block.conv_1x1(block.conv_kxk(x))
    batch, width, rows, columns = (
        local.shape[0],
        int(local.shape[1]),
        local.shape[2] // 2,
        local.shape[3] // 2,
    )
    patches = local.reshape(batch, width, rows, 2, columns, 2).permute(0, 3, 5, 2, 4, 1)
    tokens = block.norm(block.transformer(patches.reshape(batch * 4, -1, width)))
    folded = tokens.reshape(batch, 2, 2, rows, columns, width).permute(0, 5, 3, 1, 4, 2)
    assert block.conv_fusion
    fused: Tensor = block.conv_fusion(
        torch.cat([x, block.conv_proj(folded.reshape(local.shape))], 1)
    )
    return fused
