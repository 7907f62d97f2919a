"""The words under a figure when its code goes wrong: what happened, and on which line."""

import ast
import contextlib
import difflib
import linecache
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import FrameType, FunctionType

from lesson_lib._watchdog import TooSlow
from lesson_lib.language import tr

SECONDS_A_FRAME = 3  # seconds that a callback written in a notebook may take for one frame
_LONGEST = 300  # characters of an error, which may quote a whole list of bricks
_Place = tuple[FrameType, int]  # a running function, and its line
_PEN_CALLS = {
    "shape": 'Circle(4, 3, 1), "red"',
    "polygon": '[(1, 1), (5, 1), (3, 4)], "red"',
    "circles": '[(4, 3), (8, 3)], 1, "red"',
    "cells": '[(4, 3), (5, 3)], "red"',
    "camera": "game.hero, level",
    "sprite": '"hero.png", Rect(4, 3, 1, 1)',
    "image": '"hero.png", (4, 3, 1, 1)',
    "line": '[(1, 1), (5, 1)], "red"',
    "lines": '[[(1, 1), (5, 1)], [(1, 2), (5, 2)]], "red"',
    "dots": '[(4, 3), (8, 3)], "red"',
    "arrow": '(1, 1), (5, 1), "red"',
    "arc": '(4, 3), 2, 0, 90, "red"',
    "label": '(4, 3), "Hello", "red"',
}
_PEN_GUESSES = {"text": "label", "write": "label", "blit": "sprite", "circle": "shape"}
_REMEDIES = {  # for Python's own words, which say what failed but not what to write
    r"cannot assign to field '(x|y|center|left|right|top|bottom)'": (
        tr("A shape never changes. Make a new one: {example}"),
        "game.hero = game.hero.moved(dx, dy)",
    ),
    r"'Vec2' object (has no setter|does not support item assignment)": (
        tr("A Vec2 never changes. Make a new one: {example}"),
        "velocity = Vec2(-velocity.x, velocity.y)",
    ),
    r"'(Held|Keys)' object (is not|has no)": (
        tr("Ask for a key like this: {example}"),
        'if "ArrowLeft" in held:',
    ),
}


class Advice(ValueError):
    """An error in plain words, which is shown as it stands."""


def describe(error: BaseException) -> str:
    """The error, and the line nearest to it that the user wrote."""
    stack = [(frame, line or 0) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [place for place in stack if _is_users(place[0])]
    own = [place for place in own if _source(place)] or own  # a dataclass's own code has none
    if isinstance(error, TooSlow):
        text = tr("Stopped after {seconds} seconds. Is a loop endless?", seconds=SECONDS_A_FRAME)
        return "\n".join([text, *map(_where, _loops(own) or own[-1:])])
    called = [frame for frame, _ in stack[stack.index(own[-1]) + 1 :]] if own else []
    lines = [_sentence(error, called[0] if called else None), *map(_where, own[-1:])]
    for pattern, (words, example) in _REMEDIES.items():
        if re.search(pattern, str(error)):
            lines.append(tr(words, example=example))
    if isinstance(error, UnboundLocalError) and own and "game" in own[-1][0].f_locals:
        words = tr("To keep a value from one step to the next, put it in the game: {example}")
        lines += [tr(words, example=f"game.{name}") for name in re.findall(r"'(\w+)'", str(error))]
    if own and "None" in str(error):
        for name in _gave_none(own[-1]):
            lines.append(tr("{name} gave None. Is a return missing from it?", name=name))
    return "\n".join(lines)


def _sentence(error: BaseException, called: FrameType | None) -> str:
    if isinstance(error, Advice):
        return str(error)
    if isinstance(error, AttributeError) and type(error.obj).__name__ == "Pen" and error.name:
        near = [*difflib.get_close_matches(error.name, _PEN_CALLS, 1, 0.75), "shape"][0]
        words = tr("There is no {name}. Try this: {example}")
        example = _pen_call(_PEN_GUESSES.get(error.name, near))
        return tr(words, name=f"pen.{error.name}", example=example)
    # A call with too few or too many arguments never starts, so only its error names it.
    callee = called.f_code.co_qualname if called else str(error).partition("()")[0]
    owner, _, name = callee.partition(".")
    if owner == "Pen" and name in _PEN_CALLS and isinstance(error, Exception):
        words = tr("{name} cannot use what it was given. A call looks like this: {example}")
        return tr(words, name=f"pen.{name}", example=_pen_call(name))
    text = "".join(traceback.format_exception_only(error)).strip()
    text = text.removeprefix(f"{type(error).__module__}.")
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _pen_call(name: str) -> str:
    return f"pen.{name}({_PEN_CALLS[name]})"


def _is_users(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    folders = Path(frame.f_code.co_filename).parts
    libraries = {"site-packages", "dist-packages", "lesson_lib"}
    return package not in sys.stdlib_module_names and not libraries & {package, *folders}


def _source(place: _Place) -> str:
    return linecache.getline(place[0].f_code.co_filename, place[1]).strip()


def _where(place: _Place) -> str:
    where = tr("In {name}, line {line}:", name=place[0].f_code.co_name, line=place[1])
    return f"{where}  {_source(place)}"


def _nodes(filename: str) -> Iterator[ast.AST]:
    with contextlib.suppress(SyntaxError):
        yield from ast.walk(ast.parse("".join(linecache.getlines(filename))))


def _loops(own: list[_Place]) -> list[_Place]:
    """The first lines of the `while` loops that were running, or else of the `for` loops."""
    for kind in ast.While, ast.For:
        running = [
            (frame, node.lineno)
            for frame, line in own
            for node in _nodes(frame.f_code.co_filename)
            if isinstance(node, kind)
            and frame.f_code.co_firstlineno <= node.lineno <= line <= (node.end_lineno or 0)
        ]
        if running:
            return running[:3]
    return []


def _gave_none(place: _Place) -> list[str]:
    """The user's functions whose result is used, and which never return one.

    A function that returns one only sometimes counts if the failing function calls it.
    """
    frame, _ = place
    functions = [each for each in frame.f_globals.values() if isinstance(each, FunctionType)]
    codes = [each.__code__ for each in functions if each.__globals__ is frame.f_globals]
    files = {code.co_filename for code in (frame.f_code, *codes)}
    nodes = [node for filename in files for node in _nodes(filename)]
    unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
    calls = [node for node in nodes if isinstance(node, ast.Call) and node not in unused]
    used = {ast.unparse(call.func).rpartition(".")[2] for call in calls}
    open_ended = [
        node
        for node in nodes
        if isinstance(node, ast.FunctionDef) and node.name in used and _runs_off(node.body)
    ]
    never = [node.name for node in open_ended if not _gives_something(node)]
    sometimes = [node.name for node in open_ended if node.name in frame.f_code.co_names]
    return sorted({*(never or sometimes)})[:3]


def _runs_off(body: list[ast.stmt]) -> bool:
    match body[-1:]:
        case [ast.If(body=one, orelse=other)]:
            return _runs_off(one) or _runs_off(other)
        case [ast.Return(value=value)]:
            return value is None
    return not (body and isinstance(body[-1], ast.Raise))


def _gives_something(function: ast.FunctionDef) -> bool:
    giving = ast.Return | ast.Yield | ast.YieldFrom
    return any(isinstance(node, giving) and node.value for node in ast.walk(function))
