"""`teascout evaluate`."""

import json
from argparse import Namespace

from teascout.core.cli.labelled import read_examples
from teascout.core.cli.terminal import Problems, check_output, print_table, progress_bar, say
from teascout.core.errors import FileProblem
from teascout.core.evaluation.running import truths_and_finds
from teascout.core.evaluation.scores import Scores, score
from teascout.core.files import write_atomically
from teascout.core.inference.detector import Detector
from teascout.core.models.bundled import load_model
from teascout.core.models.card import Card


def run(options: Namespace) -> int:
    if options.out:
        check_output(options.out, ".json")
    detector, problems = Detector(load_model(options.model)), Problems()
    card = detector.card
    examples = read_examples(options.data, problems, with_test=True)
    if not examples.validation:
        say("The folder has no validation split, so all its labelled photos are scored.")
    chosen, pairs = examples.validation or examples.training, []
    with progress_bar() as show:
        for done, result in enumerate(truths_and_finds(detector, chosen), 1):
            if isinstance(result, FileProblem):
                problems.add([result])
            else:
                pairs.append(result)
            show(f"{done} of {len(chosen)} photos", done / len(chosen))
    scores = score(pairs, card.threshold if options.threshold is None else options.threshold)
    _print(scores, card)
    if options.out:
        content = {"model": card.name, "untested": card.untested, **scores.to_dict()}
        write_atomically(options.out, json.dumps(content, ensure_ascii=False, indent=2).encode())
    return problems.status


def _print(scores: Scores, card: Card) -> None:
    def marked(name: str) -> str:
        if name not in card.species:
            return f"{name} (unknown to the model)"
        return f"{name} (untested)" if name in card.untested else name

    def figures(*values: float) -> list[str]:
        return [f"{value:.3f}" for value in values]

    rows = [
        [marked(name), str(x.boxes), *figures(x.ap50, x.ap50_95, x.precision, x.recall)]
        for name, x in scores.species.items()
    ]
    overall = figures(scores.map50, scores.map50_95, scores.precision, scores.recall)
    rows.append(["all", str(sum(x.boxes for x in scores.species.values())), *overall])
    print(f"{card.name} on {scores.photos} photos, at threshold {scores.threshold:.2f}\n")
    print_table(["species", "boxes", "mAP50", "mAP50-95", "precision", "recall"], rows)
    tested = [name for name in card.species if name not in card.untested]
    print(f"\nmAP50 over tested species: {scores.map50_of(tested):.3f}")
    print(f"Count error: {scores.count_error:.1%} of the true total\n")
    names = [f"{index} {name}" for index, name in enumerate(scores.confusion_species, 1)]
    heads = ["labelled as / found as", *(name.split()[0] for name in names), "missed"]
    rows_named = zip([*names, "nothing"], scores.confusion, strict=True)
    print_table(heads, [[name, *map(str, row)] for name, row in rows_named])
