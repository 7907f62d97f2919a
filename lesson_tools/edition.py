"""An edition: the lessons that a command works on, in one language, with the files they use."""

import copy
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

from lesson_lib.exercises.notebook import (
    checks_in,
    code_cells,
    code_of,
    defines,
    language_of,
    parse,
    prose_cells,
    tags,
    verdicts_in,
)
from lesson_lib.exercises.released import digest
from lesson_lib.language import languages, tr
from lesson_tools import CourseError, markup
from lesson_tools.named_files import files_in
from lesson_tools.stamps import stamp
from lesson_tools.tasks import tasks
from lesson_tools.used_files import broken_links, used_by
from lesson_tools.worked import with_solution

TOOLS = Path(__file__).resolve().parent
LIBRARY = TOOLS.with_name("lesson_lib")
# A wheel carries the notebooks inside the package; in a checkout they lie beside it.
ROOT = TOOLS / "_bundled" if (TOOLS / "_bundled").is_dir() else TOOLS.parent
NOTEBOOKS = ROOT / "notebooks"
BLANK_GAME = "my_game.ipynb"  # no lesson, but handed out with the whole course
_LESSONS = "[0-9][0-9]_*.ipynb"
_NEEDED = {  # of the metadata, in a notebook and in its cells. The rest may hold anything
    *("jp-MarkdownHeadingCollapsed", "game", "kernelspec", "language_info"),
    *("tags", "jupyter", "editable", "deletable", "nbgrader", "slideshow", "raw_mimetype"),
}


@dataclass(frozen=True)
class Edition:
    lessons: dict[str, NotebookNode]  # by file name, in teaching order
    linked: dict[str, bytes]  # the other files that they use, by relative path
    language: str = "en"
    warnings: list[str] = field(default_factory=list)  # of broken links and unsolved exercises
    left_behind: list[str] = field(default_factory=list)  # the other files of a teacher's folder

    def files(self) -> dict[str, bytes]:
        return {name: to_bytes(lesson) for name, lesson in self.lessons.items()} | self.linked


def load_edition(
    language: str,
    *,
    solutions: bool = False,
    only: Sequence[str] = (),
    source: Path | None = None,
    closed: bool = False,
    with_code: bool = True,
    with_game: bool = False,
) -> Edition:
    """The lessons in `source`, or the course's. A lesson named in `only` may be of either.

    No more will join a `closed` edition, so its links to other lessons become plain text.
    An edition that is only for reading goes without the .py files.
    """
    paths = {find_lesson(name, language, source) for name in only}
    paths = paths or set(own_lessons(source) if source else lesson_files(language))
    if not paths:
        raise CourseError(f"This installation has no notebooks for the language {language!r}.")
    paths.update(blank_game(language) if with_game else ())
    lessons = {path: _handout(read(path)) for path in sorted(paths, key=lambda path: path.name)}
    for one, other in itertools.pairwise(lessons):
        if one.name[:2] == other.name[:2]:  # one of them may be the answers
            words = tr("{one} and {other} have the same number. Move or rename one of them.")
            raise CourseError(tr(words, one=one.name, other=other.name))
    spoken = (code for code in map(language_of, lessons.values()) if code in languages())
    edition = Edition({}, {}, next(spoken, language))
    beside = files_in(source) if source else {}
    for path, notebook in lessons.items():
        if path.parent == source:
            by, used = "teacher", used_by(notebook, beside, with_code=with_code)
            used |= {n: to_bytes(_handout(read(beside[n]))) for n in used if n.endswith(".ipynb")}
        else:
            by, used = "course", _bring_links_along(notebook, path.parent)
        edition.lessons[path.name] = notebook
        edition.linked.update(used)
        for link in broken_links(notebook, beside) if by == "teacher" else ():
            words = tr("{name} links to {file}, which is not a file in its folder.")
            edition.warnings.append(tr(words, name=path.name, file=link))
        if closed:
            _unlink_others(notebook, {*(each.name for each in paths), *used})
        stamp(notebook, by, path.name, used, chosen=bool(only))
        if solutions:  # after the stamp, so that an update takes the answers for a student's
            edition.warnings.extend(_solve(path, notebook))
    edition.left_behind.extend(sorted(beside.keys() - edition.lessons - edition.linked.keys()))
    return edition


def _handout(notebook: NotebookNode) -> NotebookNode:
    """With only the metadata that a lesson needs, and no verdict on an answer of the teacher's."""
    for part in notebook, *notebook.cells:
        part.metadata = {key: value for key, value in part.metadata.items() if key in _NEEDED}
    for cell in prose_cells(notebook):
        for name in [*cell.get("attachments", ())]:
            if name not in unquote(cell.source):  # a picture that was pasted in, and deleted
                del cell.attachments[name]
    for cell in code_cells(notebook):
        if {*verdicts_in(cell).values()} - {"waiting"}:
            cell.update(outputs=[], execution_count=None)
    return notebook


def default_folder(language: str, *, solutions: bool = False) -> Path:
    """Under the home folder, so that students find their work wherever they type the command."""
    return Path.home() / "collide-lessons" / (f"{language}-solutions" if solutions else language)


def worked_cells(edition: Edition, folder: Path) -> set[str]:
    """What --solutions makes of the exercises. `folder` has the files that the lessons use."""
    found: set[str] = set()
    for name, lesson in copy.deepcopy(edition.lessons).items():
        before = code_of(lesson)
        list(_solve(folder / name, lesson))
        found |= {*code_of(lesson)}.difference(before)
    return found


def _solve(path: Path, notebook: NotebookNode) -> Iterator[str]:
    """Work the exercises. Yields a line for each cell whose exercise is left as it was."""
    cells, solved = code_cells(notebook), set[str]()
    for task in tasks(path.name, notebook, path.parent):
        above = cells[: task.cell + 1]  # the stub is the last function of its name above its check
        for cell in [each for each in above if defines(each.source, task.stub)][-1:]:
            solution = task.own.solution if task.own else task.name
            worked = with_solution(cell.source, task.stub, solution)
            if worked != cell.source:
                cell.update(source=worked, outputs=[], execution_count=None)
                solved.add(task.stub)
    for number, cell in enumerate(cells, start=1):
        answers = {check.answer for check in checks_in(cell.source)}
        is_worked = answers or any(defines(cell.source, stub) for stub in solved)
        if answers - solved or ("exercise" in tags(cell) and not is_worked):
            words = tr("{name}: code cell {number} is left unsolved.")
            why = tr("It needs a def, a check line for it, and a solution written with def.")
            yield f"{tr(words, name=path.name, number=number)} {why}"


def _bring_links_along(notebook: NotebookNode, folder: Path) -> dict[str, bytes]:
    """The pictures and pages that a lesson links to. Its links then point at the copies."""
    linked = {}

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
    return linked


def _unlink_others(notebook: NotebookNode, present: set[str]) -> None:
    link = re.compile(r"\[([^][]+)\]\((?:\./)?([^):/]+\.ipynb|[^):]+\.py\b)[^)]*\)")
    for cell in prose_cells(notebook):
        cell.source = link.sub(lambda m: m[0] if unquote(m[2]) in present else m[1], cell.source)


# Where the notebooks are, and how to read and write one.


def edition_folder(language: str) -> Path:
    return NOTEBOOKS if language == "en" else NOTEBOOKS / language


def lesson_files(language: str = "en") -> list[Path]:
    """Every lesson of one edition, in teaching order."""
    return sorted(edition_folder(language).glob(_LESSONS))


def blank_game(language: str) -> Iterator[Path]:
    return edition_folder(language).glob(BLANK_GAME)


def own_lessons(source: Path) -> list[Path]:
    """The lessons in a teacher's folder. Another notebook may be answers, or a student's."""
    if found := sorted(source.glob(_LESSONS)):
        return found
    words = tr("There are no lessons in {folder}. A lesson has a name such as 20_mines.ipynb.")
    raise CourseError(tr(words, folder=source))


def find_lesson(name: str, language: str = "en", source: Path | None = None) -> Path:
    """The lesson that `name` means: "4", "04", "a_star" or the whole file name."""
    wanted = Path(name).name.removesuffix(".ipynb")
    if re.fullmatch(r"\d{1,2}", wanted):
        wanted = f"{int(wanted):02}"
    own, course = own_lessons(source) if source else [], lesson_files(language)
    for lessons in own, course:
        found = [path for path in lessons if wanted == path.stem]
        found = found or [path for path in lessons if wanted in path.stem.split("_", 1)]
        if len(found) > 1:  # one of them may be the answers
            words = tr("{name} could mean any of these. Give the whole name:", name=name)
            raise CourseError(words + "".join(f"\n  {path.stem}" for path in found))
        if found:
            return found[0]
    stems = "".join(sorted({f"\n  {path.stem}" for path in own + course}))
    raise CourseError(
        tr("There is no lesson {name}. Choose from:{listing}", name=name, listing=stems)
    )


def read(path: Path) -> NotebookNode:
    """A lesson, with an id of its own for each cell."""
    try:
        notebook: NotebookNode = nbformat.v4.to_notebook_json(parse(path.read_bytes()))
    except (OSError, ValueError, TypeError, AttributeError):
        raise CourseError(tr("{name} is damaged, and will not open.", name=path.name)) from None
    notebook.update(nbformat=4, nbformat_minor=5)  # since when cells have ids
    taken = {None}
    for cell in notebook.cells:
        while cell.get("id") in taken:  # by its text, which lasts when another cell is inserted
            cell.id = digest(f"{cell.get('id')} {cell.source}")
        taken.add(cell.id)
    return notebook


def to_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode(errors="backslashreplace")


def title(notebook: NotebookNode) -> str:
    """The notebook's first top-level heading."""
    prose = "\n".join(cell.source for cell in prose_cells(notebook))
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return heading[1].strip() if heading else ""
