"""Read each lesson's solutions.py as text. A solution has the name of its exercise."""

import ast
import functools
import itertools
from pathlib import Path
from typing import NamedTuple

from lesson_lib._support.listing import without_types

_LESSONS = Path(__file__).parent.parent / "_lessons"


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
