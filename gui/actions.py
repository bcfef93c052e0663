"""Every command of the window in one table: its menu, text, keys and icon."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from teascout.core.project.export import FORMATS
from teascout.gui.canvas.stage import ZOOM_STEP
from teascout.gui.review.counts import DIGITS

if TYPE_CHECKING:
    from teascout.gui.main_window import MainWindow

    Run = Callable[[MainWindow], object]


class Command(NamedTuple):
    text: str
    keys: str = ""  # separated by spaces
    run: "Run | None" = None
    icon: str = ""
    option: str = ""  # the view setting that it switches, instead of running
    short: str | None = None  # its text beside the icon, if it is in the toolbar
    needs: str = "review"  # "photo" or "review" on screen, a "folder" open, or nothing


def _brighten(step: int, window: "MainWindow") -> None:
    bar = window.review.photo_bar.brightness
    bar.setValue(bar.value() + step)


def _show_boxes_or_select_crops(window: "MainWindow") -> None:
    window.options.set("boxes", True)
    if window.options.crops:
        window.review.select_all()


def _draw(window: "MainWindow") -> None:
    window.options.set("crops", False)
    window.review.canvas.set_drawing(True)


def _export(format_: str, window: "MainWindow") -> None:
    window.files.export(format_)


def _pick(position: int, window: "MainWindow") -> None:
    window.review.editor.pick_digit(position)


SEPARATOR = Command("")
# fmt: off
MENUS: dict[str, list[Command]] = {
    "&File": [
        Command("Open folder…", "Ctrl+U", lambda w: w.files.choose_folder(), "folder-open-outline",
                short="Open", needs=""),
        Command("Open photos…", "Ctrl+O", lambda w: w.files.choose_photos(), needs=""),
        Command("Open the drawn sample", "", lambda w: w.files.open_sample(), needs=""),
        Command("Choose the label folder…", "Ctrl+R", lambda w: w.files.choose_label_folder()),
        SEPARATOR,
        Command("Save now", "Ctrl+S", lambda w: w.review.autosave.save_now()),
        Command("Earlier versions…", "", lambda w: w.review.show_versions(), "history"),
        SEPARATOR,
        *(Command(f"Export as {title}…", "", partial(_export, x)) for x, title in FORMATS.items()),
        SEPARATOR,
        Command("Close folder", "Ctrl+W", lambda w: w.close_folder(), needs="folder"),
        Command("Quit", "Ctrl+Q", lambda w: w.close(), needs=""),
    ],
    "&Edit": [
        Command("Undo", "Ctrl+Z", lambda w: w.review.editor.undo(), "undo", short=""),
        Command("Redo", "Ctrl+Shift+Z Ctrl+Y", lambda w: w.review.editor.redo(), "redo",
                short=""),
        SEPARATOR,
        Command("Draw a box", "W", _draw, "vector-rectangle", short="Draw box"),
        Command("Cancel", "Esc", lambda w: w.review.canvas.cancel()),
        Command("Accept", "Return Enter", lambda w: w.review.editor.accept(), "check"),
        Command("Delete or reject", "Del Backspace", lambda w: w.review.editor.delete(), "close"),
        Command("Relabel…", "Ctrl+E", lambda w: w.review.relabel(), "tag-outline"),
        Command("Difficult", "F", lambda w: w.review.editor.toggle_difficult()),
        Command("Duplicate", "Ctrl+D", lambda w: w.review.editor.duplicate(), needs="photo"),
        Command("Copy", "Ctrl+C", lambda w: w.review.editor.copy()),
        Command("Paste", "Ctrl+V", lambda w: w.review.editor.paste(), needs="photo"),
        SEPARATOR,
        Command("Next box", "N", lambda w: w.review.editor.select_next(1), needs="photo"),
        Command("Previous box", "Shift+N",
                lambda w: w.review.editor.select_next(-1), needs="photo"),
        Command("Select all", "Ctrl+Shift+A", lambda w: w.review.select_all()),
        SEPARATOR,
        Command("Species…", "Ctrl+L", lambda w: w.review.edit_species()),
        Command("Ask the species of each new box", option="ask_species"),
    ],
    "&Photo": [
        Command("Previous photo", "A PgUp", lambda w: w.review.session.step(-1), "chevron-left",
                short=""),
        Command("Next photo", "D PgDown", lambda w: w.review.session.step(1), "chevron-right",
                short=""),
        SEPARATOR,
        Command("Accept all and mark checked", "Space", lambda w: w.review.editor.check(),
                needs="photo"),
        Command("The same, and go on", "Shift+Space", lambda w: w.review.editor.check_and_go_on(),
                needs="photo"),
        Command("Mark not checked", "U", lambda w: w.review.editor.uncheck(), needs="photo"),
        Command("Set aside, or take back", "X", lambda w: w.review.editor.toggle_set_aside(),
                needs="photo"),
    ],
    "&View": [
        Command("The Train workspace", "Ctrl+T", option="training", needs="folder"),
        SEPARATOR,
        Command("Heatmap", "H", icon="fire", option="heatmap", short="Heatmap"),
        Command("The model's boxes only", "M", icon="creation-outline", option="model_only",
                short="Model only"),
        Command("Grid of crops", "G", icon="view-grid-outline", option="crops", short="Crops"),
        Command("Magnifier", "Z", icon="magnify", option="magnifier", short=""),
        Command("Presentation", "F5", lambda w: w.review.present(), "presentation",
                short="Present"),
        Command("Problems", "P", option="problems"),
        SEPARATOR,
        Command("Zoom in", "Ctrl++ +", lambda w: w.review.canvas.zoom_by(ZOOM_STEP)),
        Command("Zoom out", "Ctrl+- -", lambda w: w.review.canvas.zoom_by(1 / ZOOM_STEP)),
        Command("Actual size", "Ctrl+=", lambda w: w.review.canvas.zoom_to(1)),
        Command("Fit to window", "Ctrl+F", lambda w: w.review.canvas.fit(),
                "fit-to-screen-outline", short=""),
        Command("Fit to width", "Ctrl+Shift+F", lambda w: w.review.canvas.fit(width_only=True)),
        Command("Brighter", "]", partial(_brighten, 1)),
        Command("Darker", "[", partial(_brighten, -1)),
        SEPARATOR,
        Command("Hide boxes", "Ctrl+H", lambda w: w.options.set("boxes", not w.options.boxes)),
        Command("Show boxes", "Ctrl+A", _show_boxes_or_select_crops),
        Command("Names on boxes", "Ctrl+Shift+P", option="names"),
    ],
    "&Help": [
        Command("Keys", "F1 ?", lambda w: w.show_keys(), "keyboard-outline", short="",
                needs=""),
        Command("About this model", "", lambda w: w.review.model.show_card(), needs="folder"),
    ],
}
# fmt: on
UNLISTED = [Command(f"Species {x}", x, partial(_pick, index)) for index, x in enumerate(DIGITS)]
# A held key repeats only these, so that it cannot check or delete what nobody saw.
REPEATING = ("Undo", "Redo", "Previous", "Next", "Zoom", "Brighter", "Darker")
ON_A_BOX = ("Accept", "Delete or reject", "Relabel…", "Difficult", "Duplicate", "Copy", "Paste")
GESTURES = {
    "1 to 9, 0": "Give the selected boxes that species",
    "Arrows": "Move the selected boxes 1 px (10 with Shift)",
    "Ctrl+drag": "Keep a new or resized box square",
    "Ctrl+click": "Select one more box",
    "Shift+drag": "Select all boxes in an area",
    "Wheel": "Zoom",
    "Drag": "Move a box, or pan the photo",
    "Double-click": "Relabel a box, or fit the photo",
}
