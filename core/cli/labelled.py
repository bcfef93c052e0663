"""Opening a labelled folder for a command."""

from pathlib import Path

from teascout.core.cli.terminal import Problems
from teascout.core.errors import FileProblem
from teascout.core.examples import Examples
from teascout.core.formats.places import LABEL_FOLDERS
from teascout.core.media.folders import list_photos
from teascout.core.project.labelled import labelled_examples
from teascout.core.project.project import Project


def open_folder(data: Path) -> Project:
    """`data` may also be the folder's data.yaml or COCO file, as other tools take it."""
    is_index = data.is_file() and data.suffix.lower() in (".yaml", ".yml", ".json")
    folder = data.parent if is_index else data
    beside_photos = is_index and folder.name.lower() in LABEL_FOLDERS
    return Project(list_photos([folder.parent if beside_photos else folder]))


def read_examples(project: Project, problems: Problems, with_test: bool = False) -> Examples:
    with project:
        examples = labelled_examples(project, with_test)
        problems.add(problem for _, problem in project.problems())
    if not any(examples):
        cause = "has no labelled photos. Label some in the window, or check the label files."
        raise FileProblem(project.root, cause)
    return examples
