"""The text of a student's function or class, from the cell that made it."""

import ast
import contextlib
import inspect
import linecache
import symtable
import sys
import sysconfig
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

_INSTALLED = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_Definition = ast.FunctionDef | ast.ClassDef | ast.Lambda


def is_library(module: ModuleType | None) -> bool:
    """Whether every visitor's Python has this module too."""
    if module is None or module.__name__ == "__main__":
        return False
    file = getattr(module, "__file__", None) or "<built in>"
    is_ours = module.__name__.partition(".")[0] == "lesson_lib"
    return is_ours or file.startswith(("<", "/lib/python", *_INSTALLED))


def is_own(value: object) -> bool:
    """Whether this is a function or class that the student wrote."""
    if isinstance(value, FunctionType):
        return not is_library(sys.modules.get(value.__globals__.get("__name__", "")))
    return isinstance(value, type) and not is_library(sys.modules.get(value.__module__))


def methods_of(kind: type) -> list[FunctionType]:
    """Those that are written in the class's own text."""
    parts = (getattr(part, "fget", part) for part in vars(kind).values())
    unwrapped = (inspect.unwrap(getattr(part, "__func__", part)) for part in parts)
    functions = [each for each in unwrapped if isinstance(each, FunctionType) and is_own(each)]
    return [f for f in functions if f.__code__.co_qualname.startswith(f"{kind.__qualname__}.")]


def function_text(function: FunctionType) -> str | None:
    """A `def` without its decorators, or a `lambda`."""
    code = function.__code__
    found = [
        (node, cell)
        for node, cell in _definitions(code.co_filename)
        if getattr(node, "name", "<lambda>") == code.co_name
        and _first_line(node) == code.co_firstlineno
        and (not isinstance(node, ast.Lambda) or _holds(node, code))
    ]
    if not found:
        return None
    node, cell = found[-1]  # of lambdas within lambdas, the innermost
    if not isinstance(node, ast.Lambda):
        return _lines(node, cell, node.lineno)
    return ast.unparse(node)


def class_text(kind: type) -> str | None:
    """Python records no file for a class. Its methods have one; or else take the latest cell."""
    codes = [method.__code__ for method in methods_of(kind)]
    home = getattr(sys.modules.get(kind.__module__), "__file__", None)
    for file in [code.co_filename for code in codes] or [
        home or "",
        *reversed(list(linecache.cache)),
    ]:
        if file and not file.startswith(("/lib/python", *_INSTALLED)):
            for node, cell in reversed(list(_definitions(file))):
                if isinstance(node, ast.ClassDef) and _made(node, kind, codes):
                    return _lines(node, cell, _first_line(node))
    return None


def outer_names(text: str) -> list[str]:
    """The names that a definition takes from outside itself, in the order that it uses them."""
    tables = [symtable.symtable(text, "game", "exec")]
    for table in tables:
        tables += table.get_children()
    used = (each for table in tables for each in table.get_symbols() if each.is_referenced())
    names = [each.get_name() for each in used if each.is_global()]
    for table in tables[1:]:
        for each in table.get_symbols():
            # `global best` with `best += 1`, and a class's `SPEED = SPEED`
            in_class = table.get_type() == "class" and each.is_referenced()
            names += [each.get_name()] if each.is_declared_global() or in_class else []
    return list(dict.fromkeys(names))


def parts_asked_of(name: str, trees: list[ast.AST]) -> set[str] | None:
    """The "a" of `name["a"]`, `name.get("a")` and `name.a`. None if it has some other use."""
    parts, uses = [], 0
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Name(each):
                uses += each == name
            case (
                ast.Subscript(owner, ast.Constant(str(part)))
                | ast.Call(ast.Attribute(owner, "get"), [ast.Constant(str(part)), *_])
                | ast.Compare(ast.Constant(str(part)), [ast.In() | ast.NotIn()], [owner])
            ) if ast.unparse(owner) in (name, f"{name}()"):
                parts.append(part)
            case ast.Attribute(ast.Name(each), part) if each == name and part != "get":
                parts.append(part)
    return set(parts) if 0 < uses == len(parts) else None


def _definitions(file: str) -> Iterator[tuple[_Definition, str]]:
    cell = "".join(linecache.getlines(file))
    with contextlib.suppress(SyntaxError, ValueError):
        try:
            tree = ast.parse(cell)
        except SyntaxError:  # it has magics
            tree = ast.parse(cell := TransformerManager().transform_cell(cell))
        yield from ((node, cell) for node in ast.walk(tree) if isinstance(node, _Definition))


def _first_line(node: Any) -> int:
    return int(min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]))


def _holds(node: ast.Lambda, code: CodeType) -> bool:
    """One line may have several lambdas."""
    body = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    places = [(line, left) for line, _, left, right in code.co_positions() if left or right]
    return all(start <= place <= end for place in places)


def _made(node: ast.ClassDef, kind: type, codes: list[CodeType]) -> bool:
    first = _first_line(node)
    has_methods = all(first <= code.co_firstlineno <= (node.end_lineno or 0) for code in codes)
    starts_there = vars(kind).get("__firstlineno__", first) == first
    return node.name == kind.__name__ and has_methods and starts_there


def _lines(node: ast.stmt, cell: str, first: int) -> str:
    """With its comments, and moved to the left edge. A string of several lines stays as it is."""
    strings = (each for each in ast.walk(node) if isinstance(each, ast.Constant | ast.JoinedStr))
    fixed = {n for each in strings for n in range(each.lineno + 1, (each.end_lineno or 0) + 1)}
    lines = cell.split("\n")
    indent = lines[node.lineno - 1][: node.col_offset]
    numbers = range(first, (node.end_lineno or 0) + 1)
    return "\n".join(lines[n - 1].removeprefix("" if n in fixed else indent) for n in numbers)
