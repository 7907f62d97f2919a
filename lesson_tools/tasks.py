"""The exercises that a lesson sets. The lesson may be a teacher's own."""

from pathlib import Path
from typing import NamedTuple

from lesson_lib.exercises.calling import Function
from lesson_lib.exercises.checker import not_attempted
from lesson_lib.exercises.exercise import Exercise
from lesson_lib.exercises.notebook import Notebook, checks_in, code_cells, code_of, tags
from lesson_lib.exercises.released import course_digests, digest
from lesson_lib.exercises.result import Result, why
from lesson_lib.exercises.run import Run
from lesson_lib.exercises.shell import without_writing, working_in
from lesson_lib.exercises.solutions import has
from lesson_lib.language import tr
from lesson_tools import CourseError


class Task(NamedTuple):
    name: str
    stub: str  # the function that the student fills in
    cell: int  # the place of its check, among the code cells
    own: Exercise | None = None  # unless it is one of the course's


def tasks(name: str, lesson: Notebook, folder: Path) -> list[Task]:
    """One for each exercise that the lesson checks. `folder` has the files that it uses."""
    checks = [(n, each) for n, source in enumerate(code_of(lesson)) for each in checks_in(source)]
    if all(each.is_quoted and has(each.key) for _, each in checks):
        found = [Task(each.key, each.answer, number) for number, each in checks]
    else:
        with working_in(folder), without_writing():
            loader = _Loader(code_of(lesson), name, skippable_in(lesson))
            loader.run()
        found = loader.found
    first: dict[str, Task] = {}
    for task in found:
        first.setdefault(task.name, task)
    return list(first.values())


def skippable_in(lesson: Notebook) -> set[str]:
    """The digests of the course's own cells, and of this lesson's figures."""
    cells = code_cells(lesson)
    figures = (c for c in cells if "main-figure" in tags(c) or "LiveFigure(" in c["source"])
    return {*course_digests(), *(digest(cell["source"]) for cell in figures)}


class _Loader(Run):
    """Runs a teacher's lesson, to learn which exercise each check is given."""

    def __init__(self, code: list[str], name: str, skippable: set[str]) -> None:
        super().__init__(code, name, {}, skippable)
        self.found: list[Task] = []
        self._name, self._errors = name, list[str]()

    def run_cell(self, place: str, code: str) -> None:
        found, errors = len(self.found), len(self._errors)
        super().run_cell(place, code)
        if len(self._errors) > errors and len(self.found) == found:
            for check in checks_in(self.source):
                words = tr("{name}: the exercise {key} cannot be loaded.")
                problem = tr(words, name=self._name, key=check.key)
                raise CourseError("\n  ".join([problem, *self._errors]))

    def on_failure(self, result: Result) -> None:
        self._errors.append(why(result))

    def on_check(self, exercise: Exercise | str, function: Function) -> Result:
        stub = getattr(function, "__name__", "")
        name, own = (exercise, None) if isinstance(exercise, str) else (exercise.name, exercise)
        self.found.append(Task(name, stub, self.cell, own))
        return not_attempted()
