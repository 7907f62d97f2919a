"""The course's exercises and their solutions, found by name. Only that lesson is imported."""

import ast
import difflib
import functools
import importlib
import itertools
from pathlib import Path
from typing import NamedTuple

from lesson_lib._listing import show_folded, without_types
from lesson_lib.exercises.exercise import Exercise
from lesson_lib.language import tr

_LESSONS = Path(__file__).parent.parent / "_lessons"


def find(name: str) -> Exercise:
    """The exercise called `name`."""
    for exercise in exercises_of(lesson) if (lesson := lesson_of(name)) else ():
        if exercise.name == name:
            return exercise
    names = [exercise.name for exercise in every_exercise()]
    nearest = difflib.get_close_matches(name, names, n=3, cutoff=0)
    raise ValueError(
        tr(
            "There is no exercise called {name}. The nearest names are: {nearest}.",
            name=repr(name),
            nearest=", ".join(nearest),
        )
    )


def has(name: object) -> bool:
    return isinstance(name, str) and lesson_of(name) is not None


def every_exercise() -> list[Exercise]:
    return [exercise for lesson in lessons() for exercise in exercises_of(lesson)]


def exercises_of(lesson: str) -> list[Exercise]:
    found = list(importlib.import_module(f"lesson_lib._lessons.{lesson}.exercises").EXERCISES)
    solutions = importlib.import_module(f"lesson_lib._lessons.{lesson}.solutions")
    for exercise in found:
        if not exercise._is_the_courses:
            exercise._is_the_courses = True
            exercise._ready_made.append(getattr(solutions, exercise.name))
    return found


# Read each lesson's solutions.py as text. A solution has the name of its exercise.


class _File(NamedTuple):
    functions: dict[str, str]  # the source of each, in the file's order
    imports: dict[str, str]  # the words before each imported name


@functools.cache
def lessons() -> list[str]:
    """The folders that have exercises."""
    return sorted(path.parent.name for path in _LESSONS.glob("*/solutions.py"))


def lesson_of(name: str) -> str | None:
    return next((lesson for lesson in lessons() if name in _read(lesson).functions), None)


def solution_source(name: str, *more: str) -> str:
    """The solutions of one lesson that have these names, after all that they need."""
    functions, imports = _read(lesson_of(name))
    needed = {name, *more}
    for each in reversed(functions):  # a helper stands above the functions that call it
        if each in needed:
            nodes = ast.walk(ast.parse(functions[each]))
            needed |= {node.id for node in nodes if isinstance(node, ast.Name)}
    used = itertools.groupby((each for each in imports if each in needed), imports.get)
    top = "\n".join(f"{words} {', '.join(names)}" for words, names in used)
    parts = [top, *(source for each, source in functions.items() if each in needed)]
    return "\n\n\n".join(filter(None, parts))


@functools.cache
def _read(lesson: str) -> _File:
    source = without_types((_LESSONS / lesson / "solutions.py").read_text(encoding="utf-8"))
    file = _File({}, {})
    for node in ast.parse(source).body:
        match node:
            case ast.FunctionDef(name):
                lines = source.split("\n")[node.lineno - 1 : node.end_lineno]
                file.functions[name] = "\n".join(lines)
            case ast.Assign([ast.Name(name)], ast.Name(twin)):  # two exercises, one answer
                file.functions[name] = file.functions[twin].replace(twin, name, 1)
            case ast.Import(names):
                file.imports.update((each.name, "import") for each in names)
            case ast.ImportFrom(module, names):
                file.imports.update((each.name, f"from {module} import") for each in names)
    return file


def show_answer(name: str, *more: str) -> None:
    """Show the plainest right answer to one exercise or more, folded."""
    names = [find(each).name for each in (name, *more)]
    parts = (solution_source(*of_one) for _, of_one in itertools.groupby(names, lesson_of))
    show_folded(tr("Show a plain answer"), "\n\n\n".join(parts))
