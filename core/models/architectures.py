"""The architectures and their switches, for those who must not import torch."""

from collections.abc import Mapping

from teascout.core.errors import TeaScoutError

_ON = ("on", "off")
# The first choice of each switch is the paper's final network.
SWITCHES: dict[str, dict[str, tuple[str, ...]]] = {
    "scout": {},
    "ttprnet": {
        "cneb": ("34", "none", "2345", "25", "neck"),
        "attention": ("ca", "none", "se", "cbam", "cot"),
        "gsconv": _ON,
    },
    "teavitnet": {
        "panet": _ON,
        "rfb": _ON,
        "attention": ("ema", "none", "cbam", "eca", "se"),
        "odcsp": _ON,
    },
}


def with_defaults(architecture: str, switches: Mapping[str, str]) -> dict[str, str]:
    if architecture not in SWITCHES:
        raise TeaScoutError(f"This TeaScout has no {architecture} networks. Update it.")
    known = SWITCHES[architecture]
    for name, value in switches.items():
        if value not in known.get(name, ()):
            choices = "; ".join(f"{key}={'|'.join(values)}" for key, values in known.items())
            raise TeaScoutError(
                f"{architecture} has no {name}={value}. It has: {choices or 'none'}."
            )
    return {name: switches.get(name, choices[0]) for name, choices in known.items()}


def side_multiple(architecture: str) -> int:
    """MobileViT works on 2×2 patches of its coarsest map."""
    return 64 if architecture == "teavitnet" else 32
