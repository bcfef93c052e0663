"""`teascout models`."""

import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from teascout.core.cli.terminal import DONE, print_table
from teascout.core.models.bundled import bundled_models
from teascout.core.models.model import Model


def run(options: Namespace) -> int:
    cards = [_described(path) for path in bundled_models().values()]
    if options.json:
        print(json.dumps(cards, indent=2))
        return DONE
    rows = [
        [
            card["name"],
            card["architecture"],
            ", ".join(x + "*" * (x in card["untested"]) for x in card["species"]),
            f"{card['parameters']:,}",
            str(card["input_size"]),
            f"{card['scores']['map50']:.3f}",
        ]
        for card in cards
    ]
    print_table(["name", "architecture", "species", "parameters", "input", "mAP50"], rows, left=3)
    print("\n* untested: learned from too few scenes for a score to mean much")
    return DONE


def _described(path: Path) -> dict[str, Any]:
    card = Model.load(path).card
    whole = {key: value for key, value in asdict(card).items() if key != "finders"}
    summary = {"path": str(path), "species": card.species, "untested": card.untested}
    return whole | asdict(card.newest) | summary
