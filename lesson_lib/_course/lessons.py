"""Where the notebooks are, and how to read and write one."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lesson_lib._course import CourseError
from lesson_lib._notebook import parse, prose_cells
from lesson_lib.language import tr

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks inside the package; in a checkout they lie beside it.
ROOT = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent
NOTEBOOKS = ROOT / "notebooks"
BACKUPS = "before-update"  # the folder in which `update` keeps what it replaces


def edition_folder(language: str) -> Path:
    return NOTEBOOKS if language == "en" else NOTEBOOKS / language


def lesson_files(language: str = "en") -> list[Path]:
    """Every lesson of one edition, in teaching order."""
    return sorted(edition_folder(language).glob("[0-9][0-9]_*.ipynb"))


def own_lessons(source: Path) -> list[Path]:
    """The notebooks in a teacher's folder."""
    if found := sorted(source.glob("[!.]*.ipynb")):
        return found
    raise CourseError(tr("There are no notebooks in {folder}.", folder=source))


def find_lesson(name: str, language: str = "en", source: Path | None = None) -> Path:
    """The lesson that `name` means: "4", "04", "a_star" or the whole file name."""
    wanted = Path(name).name.removesuffix(".ipynb")
    if re.fullmatch(r"\d{1,2}", wanted):
        wanted = f"{int(wanted):02}"
    lessons = [*(own_lessons(source) if source else []), *lesson_files(language)]
    for path in lessons:
        if wanted in (path.stem, *path.stem.split("_", 1)):
            return path
    listing = "".join(f"\n  {stem}" for stem in sorted({path.stem for path in lessons}))
    raise CourseError(
        tr("There is no lesson {name}. Choose from:{listing}", name=name, listing=listing)
    )


def read(path: Path) -> NotebookNode:
    """A lesson, with an id of its own for each cell."""
    try:
        notebook: NotebookNode = nbformat.v4.to_notebook_json(parse(path.read_bytes()))
    except (OSError, ValueError, TypeError, AttributeError):
        raise CourseError(tr("{name} is damaged, and will not open.", name=path.name)) from None
    notebook.update(nbformat=4, nbformat_minor=5)  # since when cells have ids
    taken = {None}
    for place, cell in enumerate(notebook.cells):
        cell.id = f"cell-{place}" if cell.get("id") in taken else cell.id
        taken.add(cell.id)
    return notebook


def to_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode(errors="backslashreplace")


def title(notebook: NotebookNode) -> str:
    """The notebook's first top-level heading."""
    prose = "\n".join(cell.source for cell in prose_cells(notebook))
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return heading[1].strip() if heading else ""
