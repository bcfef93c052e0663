"""Opening a labelled folder for a command."""

from pathlib import Path

from teascout.core.cli.terminal import Problems
from teascout.core.errors import FileProblem
from teascout.core.examples import Examples
from teascout.core.media.folders import list_photos
from teascout.core.project.labelled import labelled_examples
from teascout.core.project.project import Project


def open_folder(data: Path) -> Project:
    """`data` may also be the folder's data.yaml or COCO file, as other tools take it."""
    is_index = data.is_file() and data.suffix.lower() in (".yaml", ".yml", ".json")
    return Project(list_photos([data.parent if is_index else data]))


def read_examples(data: Path, problems: Problems, with_test: bool = False) -> Examples:
    with open_folder(data) as project:
        examples = labelled_examples(project, with_test)
        problems.add(problem for _, problem in project.problems())
    if not any(examples):
        cause = "has no labelled photos. Label some in the window, or check the label files."
        raise FileProblem(data, cause)
    return examples
