"""The exercises that a lesson sets, and its worked edition. The lesson may be a teacher's own."""

import ast
import contextlib
import linecache
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lesson_lib._course import CourseError
from lesson_lib.exercises._calling import Function
from lesson_lib.exercises._exercise import Exercise
from lesson_lib.exercises._registry import find
from lesson_lib.exercises._sheet import Sheet, Unusable
from lesson_lib.exercises._worked import worked_source
from lesson_lib.language import tr


class Task(NamedTuple):
    exercise: Exercise
    key: str  # what its `check` line calls it
    stub: str  # the function that the student fills in


def tasks(name: str, sources: list[str], folder: Path | None) -> list[Task]:
    """One for each exercise that these cells check. `folder` has the files that they import."""
    sheet, found = Sheet(name, sources), dict[str, Task]()
    for each in sheet.checks:
        try:
            with _importing_from(folder):
                given = sheet.value_of(each.exercise, each.place)
            exercise = given if isinstance(given, Exercise) else find(str(given))
        except (Unusable, ValueError) as error:
            words = tr("{name}: the exercise {key} cannot be loaded.", name=name, key=each.key)
            raise CourseError(" ".join([words, *error.args])) from None
        found.setdefault(exercise.name, Task(exercise, each.key, ast.unparse(each.answer)))
    return list(found.values())


@contextlib.contextmanager
def _importing_from(folder: Path | None) -> Iterator[None]:
    if folder is None:
        yield
        return
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        with contextlib.chdir(folder):
            yield
    finally:
        sys.path.remove(str(folder))
        for module in set(sys.modules) - before:  # another folder may have one of the same name
            if module.isidentifier() and (folder / f"{module}.py").exists():
                del sys.modules[module]


def solved(source: str, own: list[Task]) -> str:
    """A cell with its stubs worked. `own` are the lesson's tasks that are not the course's."""
    source = worked_source(source)
    sheet, lines = Sheet("", [source]), source.split("\n")
    stubs = {task.stub: task for task in own if task.key in {each.key for each in sheet.checks}}
    for node, *_ in reversed(sheet.statements):
        if isinstance(node, ast.FunctionDef) and node.name in stubs:
            text = _source_of(stubs[node.name].exercise.solution, node.name)
            if text:
                lines[node.lineno - 1 : node.end_lineno] = [text]
    return "\n".join(lines)


def _source_of(solution: Function, name: str) -> str:
    """The solution under this name, after all that it needs from its file. "" for a lambda."""
    code = getattr(solution, "__code__", None)
    if code is None or code.co_qualname != code.co_name or not code.co_name.isidentifier():
        return ""
    text = "".join(linecache.getlines(code.co_filename))
    sheet, lines = Sheet("", [text]), text.split("\n")
    needed = sheet.needed_by(ast.Name(code.co_name), len(sheet.statements))
    parts = ["\n".join(lines[node.lineno - 1 : node.end_lineno]) for node, *_ in needed]
    alias = [] if name == code.co_name else [f"{name} = {code.co_name}"]
    return "\n\n\n".join(parts + alias) if parts else ""
