"""A student's answers, from the saved notebooks, checked again."""

import copy
import errno
import importlib
import os
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from IPython.core.getipython import get_ipython

from lesson_lib.exercises.calling import Function
from lesson_lib.exercises.checker import not_attempted
from lesson_lib.exercises.needs import Needs
from lesson_lib.exercises.notebook import Notebook, checks_in, code_of, parse
from lesson_lib.exercises.released import (
    course_digests,
    course_lessons,
    course_stubs,
    digest,
    releases_of,
)
from lesson_lib.exercises.result import State
from lesson_lib.exercises.run import Attempt, Run
from lesson_lib.exercises.shell import without_writing, working_in
from lesson_lib.exercises.solutions import find, lesson_of
from lesson_lib.language import tr
from lesson_lib.maps.saved_files import require_saved_files

SHIPPED_AT = 10**9  # the time that a site gives its own copies of the lessons
ASKED = "lesson_lib.answer"  # the audit event by which Share learns which answers a game uses
_running: list[Path] = []  # a notebook that calls my_answers must not run itself again
_cells_run = 0


def _count_cell(_cell: object) -> None:
    global _cells_run
    _cells_run += 1


class NotPassed(KeyError):
    """The words are made only when they are shown, as `get` may miss in every frame."""

    def __str__(self) -> str:
        name = str(self.args[0])
        try:
            find(name)
        except ValueError as error:  # which suggests the nearest names
            return str(error)
        return tr(
            "No saved notebook passes the exercise {name} yet. Pass it in lesson {lesson}, "
            "save that notebook, and run this cell again.",
            name=repr(name),
            lesson=_notebook_of(name)[:2],
        )


class Answers(Mapping[str, Function]):
    """Each exercise is checked when it is first asked for, and again once its notebook changes.

    The folder is read at most once for each cell that is run, as a game asks in every frame.
    `problems` say what was not read. `swapped` are the functions that were put in with `|`.
    """

    def __init__(self, folder: Path) -> None:
        self.problems: list[str] = []
        self.swapped: dict[str, Function] = {}
        self._folder, self._stubs = folder.absolute(), course_stubs()
        self._notebooks: dict[Path, tuple[list[str], str]] = {}  # all code, and the student's own
        self._helpers: dict[Path, float] = {}  # when each Python file was saved
        self._attempts: dict[str, Attempt] = {}
        if shell := get_ipython():
            shell.events.register("pre_run_cell", _count_cell)  # which it keeps only once
            importlib.import_module("lesson_lib.live")  # now, so that it watches this shell
        self.read()
        sys.audit(ASKED, self, "")

    def read(self) -> None:
        """Read the folder, and forget each answer that may have changed."""
        self._read_in_cell = _cells_run
        before, self._notebooks = self._notebooks, self._saved_notebooks()
        helpers = {
            path: path.stat().st_mtime for path in self._folder.glob("*.py") if path.exists()
        }
        old_and_new = [*before.items(), *self._notebooks.items()]
        changed = [
            code for path, code in old_and_new if before.get(path) != self._notebooks.get(path)
        ]
        self._attempts = {
            name: attempt
            for name, attempt in self._attempts.items()
            if helpers == self._helpers and not any(self._may_answer(name, *c) for c in changed)
        }
        self._helpers = helpers

    def _saved_notebooks(self) -> dict[Path, tuple[list[str], str]]:
        notebooks, self.problems = saved_notebooks(self._folder)
        cells = {path: code_of(notebook) for path, notebook in notebooks.items()}
        return {
            path: (code, "\n".join(each for each in code if digest(each) not in course_digests()))
            for path, code in cells.items()
        }

    def state(self, name: str) -> State:
        """Of one exercise, as it is saved."""
        return self._attempt(name).result.state

    def program(self, name: str) -> str:
        """The statements that one answer needs, and a last that calls it `answer`. Or else ""."""
        if name not in self._stubs or not self._attempt(name).result.passed:
            return ""
        *steps, function = self._attempt(name).steps
        steps.append(f"answer = {function}")
        return "\n\n".join(steps[n] for n in Needs(steps).of([len(steps) - 1])) + "\n"

    def _best(self, name: str) -> Attempt:
        best = Attempt(not_attempted())
        for path, (cells, own_code) in self._notebooks.items():
            if best.result or path in _running or not self._may_answer(name, cells, own_code):
                continue
            _running.append(path)
            try:
                with working_in(path.parent), without_writing():
                    run = Run(cells, path.name, {name: self._stubs[name]}, course_digests())
                    attempt = run.run()[name]
            finally:
                _running.pop()
            if (attempt.result or _sets_exercise(cells, name)) and attempt.rank > best.rank:
                best = attempt
        return best

    def _may_answer(self, name: str, cells: list[str], own_code: str) -> bool:
        """The student's code names the exercise, or takes names from a file into its lesson."""
        if name in own_code or self._stubs[name] in own_code:
            return True
        takes_names = re.search(r"%run|import \*", own_code)
        return bool(takes_names) and any(name in cell for cell in cells)

    def _attempt(self, name: str) -> Attempt:
        if self._read_in_cell != _cells_run:
            self.read()
        if name not in self._attempts:
            self._attempts[name] = self._best(name)
        return self._attempts[name]

    def __getitem__(self, name: str) -> Function:
        if name in self.swapped:
            return self.swapped[name]
        sys.audit(ASKED, self, name)
        if name not in self._stubs or not self._attempt(name).result.passed:
            raise NotPassed(name)
        function: Function = self._attempts[name].function
        return function

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._stubs | self.swapped if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __or__(self, others: Mapping[str, Function]) -> "Answers":
        both = copy.copy(self)
        both.swapped = self.swapped | dict(others)
        return both

    def __repr__(self) -> str:
        return f"<my answers: {', '.join(self) or 'none yet'}>"


def saved_notebooks(folder: Path) -> tuple[dict[Path, Notebook], list[str]]:
    """Those that may hold work, and a sentence for each thing that could not be read."""
    found, problems = {}, []
    try:
        require_saved_files()
    except OSError as error:
        problems.append(tr("Your answers cannot be read: {why}.", why=error.strerror))
    for path in sorted(folder.glob("[!.]*.ipynb")):
        try:
            if not _is_as_shipped(path):
                found[path] = parse(path.read_bytes())
        except (OSError, ValueError):
            problems.append(tr("{name} is damaged, and will not open.", name=path.name))
    return found, problems


def _is_as_shipped(path: Path) -> bool:
    """On a site, a lesson that was never edited holds no work, and reading it is a download."""
    return sys.platform == "emscripten" and path.stat().st_mtime <= SHIPPED_AT + 86_400


def _notebook_of(exercise: str) -> str:
    return next(name for name in course_lessons() if name[3:] == f"{lesson_of(exercise)}.ipynb")


def _sets_exercise(cells: list[str], name: str) -> bool:
    """Whether a notebook checks it, or is its lesson. A game's own `bounce` is no attempt."""
    if any(check.key == name for cell in cells for check in checks_in(cell)):
        return True
    return any(each.digests & set(map(digest, cells)) for each in releases_of(_notebook_of(name)))


def my_answers(folder: str | os.PathLike[str] = ".") -> Mapping[str, Function]:
    """Your functions that pass, by their exercises' names, from the notebooks saved in `folder`.

    To get one, its notebook is run again, out of sight. Each cell sees the newest saved answers.
    `my_answers() | {"steer": other}` puts another function in.
    """
    if not Path(folder).is_dir():
        raise FileNotFoundError(errno.ENOENT, tr("There is no such folder"), str(folder))
    answers = Answers(Path(folder))
    for problem in answers.problems:
        print(problem)
    return answers
