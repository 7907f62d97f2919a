"""One edition of the course, ready to be put into somebody's folder."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from nbformat import NotebookNode

from lesson_lib._course import CourseError, markup
from lesson_lib._course.lessons import (
    NOTEBOOKS,
    ROOT,
    code_cells,
    lesson_files,
    prose_cells,
    read,
    tags,
    to_bytes,
)
from lesson_lib.exercises._worked import worked_source


@dataclass(frozen=True)
class Edition:
    lessons: dict[str, NotebookNode]  # by file name, in teaching order
    linked: dict[str, bytes]  # the other files they link to, by relative path

    def files(self) -> dict[str, bytes]:
        return {name: to_bytes(lesson) for name, lesson in self.lessons.items()} | self.linked


def load_edition(language: str, *, solutions: bool = False) -> Edition:
    edition = Edition({}, {})
    for path in lesson_files(language):
        notebook = edition.lessons[path.name] = read(path)
        _bring_links_along(notebook, path.parent, edition.linked)
        if solutions:
            _solve(notebook)
    if not edition.lessons:
        raise CourseError(f"This installation has no notebooks for the language {language!r}.")
    return edition


def default_folder(language: str, *, solutions: bool = False) -> Path:
    """Under the home folder, so that students find their work wherever they type the command."""
    return Path.home() / "collide-lessons" / (f"{language}-solutions" if solutions else language)


def _solve(notebook: NotebookNode) -> None:
    for cell in code_cells(notebook):
        if "exercise" in tags(cell):
            cell.update(source=worked_source(cell.source), outputs=[], execution_count=None)


def _bring_links_along(notebook: NotebookNode, folder: Path, linked: dict[str, bytes]) -> None:
    """Add the pictures and pages that a lesson links to, and point its links at the copies."""

    def bring(address: str) -> str:
        path = markup.local_path(address)
        if not path or path.endswith(".ipynb"):
            return address
        target = (folder / unquote(path)).resolve()
        name = target.relative_to(NOTEBOOKS if NOTEBOOKS in target.parents else ROOT).as_posix()
        linked[name] = target.read_bytes()
        return quote(name) + address.removeprefix(path)

    for cell in prose_cells(notebook):
        cell.source = markup.map_links(cell.source, bring)
