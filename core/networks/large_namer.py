"""DINOv2-small as a larger namer."""

import timm
import torch
from safetensors.torch import load
from timm.layers.pos_embed import resample_abs_pos_embed
from torch import Tensor, nn
from torch.nn import functional

from teascout.core.models.model import Network
from teascout.core.networks.graphs import stored_namer
from teascout.core.networks.trunk import DEVIATION, MEAN

PATCHES = 11  # a side, each of 14 pixels
_RENAMED = {
    "embeddings.patch_embeddings.projection": "patch_embed.proj",
    "embeddings.position_embeddings": "pos_embed",
    "embeddings.": "",
    "layernorm": "norm",
    "encoder.layer": "blocks",
    "attention.output.dense": "attn.proj",
    "layer_scale": "ls",
    "lambda1": "gamma",
}


class LargeNamer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.transformer = timm.create_model("vit_small_patch14_dinov2", img_size=PATCHES * 14)

    def load_published(self, published: dict[str, Tensor]) -> None:
        """Take weights under the names that Hugging Face's own code gives them."""
        weights = {}
        for name, tensor in published.items():
            for old, new in _RENAMED.items():
                name = name.replace(old, new)
            weights[name] = tensor
        for name in [x for x in weights if "attention.attention.query" in x]:
            parts = [weights[name.replace("query", x)] for x in ("query", "key", "value")]
            weights[name.replace("attention.attention.query", "attn.qkv")] = torch.cat(parts)
        weights["pos_embed"] = resample_abs_pos_embed(weights["pos_embed"], [PATCHES, PATCHES])
        self.transformer.load_state_dict({x: weights[x] for x in self.transformer.state_dict()})

    def forward(self, crops: Tensor) -> Tensor:
        pictures = ((crops - torch.tensor(MEAN)) / torch.tensor(DEVIATION)).permute(0, 3, 1, 2)
        pictures = functional.interpolate(pictures, PATCHES * 14, mode="bilinear")
        return functional.normalize(self.transformer(pictures), dim=1)


def converted(published: bytes) -> Network:
    """From the .safetensors file as it is published."""
    namer = LargeNamer()
    namer.load_published(load(published))
    return stored_namer(namer)
