"""A course to hand out: its language, its lessons, and whose they are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from nbformat import NotebookNode

from lesson_lib._course import CourseError, markup, merge
from lesson_lib._course.lessons import (
    BACKUPS,
    NOTEBOOKS,
    ROOT,
    code_cells,
    find_lesson,
    lesson_files,
    own_lessons,
    prose_cells,
    read,
    spoken_in,
    tags,
    to_bytes,
)
from lesson_lib._course.tasks import solved, tasks
from lesson_lib.exercises._registry import has
from lesson_lib.language import tr


@dataclass(frozen=True)
class Edition:
    lessons: dict[str, NotebookNode]  # by file name, in teaching order
    linked: dict[str, bytes]  # the other files that they need, by relative path
    language: str = "en"
    unsolved: list[str] = field(default_factory=list)  # a line for each exercise left as it was

    def files(self) -> dict[str, bytes]:
        return {name: to_bytes(lesson) for name, lesson in self.lessons.items()} | self.linked


def load_edition(
    language: str,
    *,
    solutions: bool = False,
    only: Sequence[str] = (),
    source: Path | None = None,
    closed: bool = False,
) -> Edition:
    """The lessons in `source`, or the course's. A lesson named in `only` may be of either.

    No more will join a `closed` edition, so its links to other lessons become plain text.
    """
    paths = {find_lesson(name, language, source) for name in only}
    paths = paths or set(own_lessons(source) if source else lesson_files(language))
    if not paths:
        raise CourseError(f"This installation has no notebooks for the language {language!r}.")
    lessons = {path: read(path) for path in sorted(paths, key=lambda path: path.name)}
    spoken = [spoken_in(cell.source for cell in code_cells(each)) for each in lessons.values()]
    linked = _files_in(source) if source else {}
    edition = Edition({}, linked, next(filter(None, spoken), language))
    for path, notebook in lessons.items():
        edition.lessons[path.name] = notebook
        if path.parent != source:
            _bring_links_along(notebook, path.parent, linked)
        if closed:
            _unlink_others(notebook, {each.name for each in paths})
        merge.stamp(notebook, by="teacher" if path.parent == source else "course")
        if solutions:  # after the stamp, so that an update takes the answers for a student's
            edition.unsolved.extend(_solve(path, notebook))
    return edition


def default_folder(language: str, *, solutions: bool = False) -> Path:
    """Under the home folder, so that students find their work wherever they type the command."""
    return Path.home() / "collide-lessons" / (f"{language}-solutions" if solutions else language)


def _files_in(source: Path) -> dict[str, bytes]:
    """All that lies beside a teacher's lessons, but for hidden files, caches and backups."""
    files = {path.relative_to(source): path for path in sorted(source.rglob("*")) if path.is_file()}
    return {
        name.as_posix(): path.read_bytes()
        for name, path in files.items()
        if name.suffix != ".ipynb"
        and not any(part[0] == "." or part in ("__pycache__", BACKUPS) for part in name.parts)
    }


def _solve(path: Path, notebook: NotebookNode) -> list[str]:
    cells, left = code_cells(notebook), []
    found = tasks(path.name, [cell.source for cell in cells], path.parent)
    own = [task for task in found if not has(task.key)]
    for number, cell in enumerate(cells, start=1):
        if (worked := solved(cell.source, own)) != cell.source:
            cell.update(source=worked, outputs=[], execution_count=None)
        elif "exercise" in tags(cell) or re.search(r"(?m)^check\(", cell.source):
            words = tr(
                "{name}: code cell {number} is left unsolved.", name=path.name, number=number
            )
            why = tr("It needs a def, a check line for it, and a solution written with def.")
            left.append(f"{words} {why}")
    return left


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


def _unlink_others(notebook: NotebookNode, present: set[str]) -> None:
    link = re.compile(r"\[([^][]+)\]\(([^):/]+\.ipynb)[^)]*\)")
    for cell in prose_cells(notebook):
        cell.source = link.sub(lambda m: m[0] if unquote(m[2]) in present else m[1], cell.source)
