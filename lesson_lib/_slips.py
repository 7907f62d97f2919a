"""One plain sentence for a common slip in Python: for the checker, the figures and any cell.

`slip_behind` reads an error. `slip_in` reads code, for the slips that raise none.
"""

import ast
import builtins
import contextlib
import difflib
import html
import importlib
import inspect
import linecache
import re
import sys
import traceback
import unicodedata
from collections.abc import Collection, Iterator
from types import CodeType, FrameType, FunctionType, SimpleNamespace
from typing import Any, NamedTuple, TypeGuard

from lesson_lib._watchdog import TooSlow
from lesson_lib.language import tr

Place = tuple[FrameType, int]  # a running function, and its line
_Names = dict[str, Any]


class Slip(NamedTuple):
    words: str
    name: str = ""  # for the class's report, which otherwise gives the kind of error


# Where the user's own code went wrong.


def is_users(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    is_installed = re.search(r"(site|dist)-packages", frame.f_code.co_filename)
    return not (
        is_installed
        or package in sys.stdlib_module_names
        or package in ("lesson_lib", "lesson_tools")
    )


def source_at(place: Place) -> str:
    return linecache.getline(place[0].f_code.co_filename, place[1]).strip()


def places_of(error: BaseException) -> list[Place]:
    """The user's line nearest to the error. For an endless loop, the first line of that loop."""
    own = [(at, line or 0) for at, line in traceback.walk_tb(error.__traceback__) if is_users(at)]
    own = [place for place in own if source_at(place)] or own  # a dataclass's own code has none
    if isinstance(error, TooSlow):  # the function that loops was running a moment before, too
        earlier = dict(traceback.walk_stack(error.earlier)) if error.earlier else {}
        lasting = [place for place in reversed(own) if place[0] in earlier]
        return next(filter(None, map(_loops_at, lasting + own)), own[-1:])
    return own[-1:]


def _loops_at(place: Place) -> list[Place]:
    """The first lines of the `while` loops round a line, or else of the `for` loops."""
    frame, line = place
    loops = [
        node
        for node in ast.walk(_tree(frame.f_code))
        if isinstance(node, ast.While | ast.For)
        and frame.f_code.co_firstlineno <= node.lineno <= line <= (node.end_lineno or 0)
    ]
    whiles = [node for node in loops if isinstance(node, ast.While)]
    return [(frame, node.lineno) for node in whiles or loops]


def _tree(code: CodeType) -> ast.Module:
    """The whole cell or file that this code is in."""
    with contextlib.suppress(SyntaxError, ValueError):
        return ast.parse("".join(linecache.getlines(code.co_filename)))
    return ast.Module([], [])


# Slips that an error gives away.

_FIXED = tr("assigning to part of a point or a shape")
_POWER = Slip(
    tr("In Python, ^ does not make a power: write dx ** 2 or dx * dx."), tr("^ written for a power")
)
_BY_ERROR = {  # Python's own words say what failed, but not what to write
    r"'_{4,}'": Slip(
        tr("Line {line} still has a gap: write your code in place of ____."),
        tr("a gap not filled in"),
    ),
    r"for \^|bitwise_xor": _POWER,
    r"assign to field '(x|y|center|left|right|top|bottom)'": Slip(
        tr("A shape never changes, so make a new one: {it} = {it}.moved(dx, dy)"), _FIXED
    ),
    r"assign to field": Slip(
        tr("A shape never changes, so make a new one with Rect(…) or Circle(…)."), _FIXED
    ),
    r"'(Vec2|tuple)' object (has no setter|does not support item)": Slip(
        tr("A Vec2 never changes, so make a new one: {it} = Vec2(new_x, new_y)"), _FIXED
    ),
    r"'(Held|Keys)' object (is not|has no)": Slip(
        tr('Ask for a key like this: if "ArrowLeft" in held:')
    ),
    r"'(tuple|list)' object has no attribute '[xy]'": Slip(
        tr("A plain pair has no .x or .y, so take it apart first: x, y = pair")
    ),
    r"unhashable type: 'list'": Slip(
        tr("A list cannot be a key or go in a set, so use round brackets: (x, y)")
    ),
    r'only concatenate list \(not "(?!None)': Slip(
        tr("+ joins a list only to another list: write [item] for one item, or list(…) for many.")
    ),
    r"'(float|int)' object is not callable": Slip(
        tr("Line {line} has brackets straight after a number. To multiply, write * between them.")
    ),
    r"math domain error|expected a (nonnegative input|number in range)": Slip(
        tr("On line {line}, a square root gets a negative number, or asin or acos one beyond ±1.")
    ),
    r"^SyntaxError.*expected ':'": Slip(tr("Line {line} needs a colon (:) at its end.")),
    r"^SyntaxError.*meant '=='": Slip(tr("To compare two things on line {line}, write ==, not =.")),
    r"^(Indentation|Tab)Error|^SyntaxError.*outside (function|loop)": Slip(
        tr("Check the spaces at the start of line {line}: each block goes four further in.")
    ),
    r"^SyntaxError": Slip(
        tr("Python cannot read line {line}: look for a missing bracket, quote, comma or sign.")
    ),
}
_SIGNS = dict(zip("。、“”‘’【】《》−–—×·÷", ".,\"\"''[]<>---**/", strict=True))
_SIGNS |= {"²": "**2", "³": "**3", "≤": "<=", "≥": ">=", "≠": "!="}
_MODULES = "math", "random", "heapq", "collections", "itertools", "time", "types", "lesson_lib"
_IMPORTS = {"np": "numpy as np", "plt": "matplotlib.pyplot as plt"} | {m: m for m in _MODULES}


def slip_behind(error: BaseException) -> Slip | None:
    place = next(iter(places_of(error)), None)
    said, line, source = "", place[1] if place else 0, source_at(place) if place else ""
    with contextlib.suppress(Exception):  # its __str__ may be the student's own
        said = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        line = error.lineno or 0
        if words := _wrong_sign(error):
            return Slip(words)
    it = re.search(r"([\w.\[\]]+)(\.\w+|\[\w+\]) *[-+*/]?=(?!=)", source)
    for pattern, (words, name) in _BY_ERROR.items():
        if re.search(pattern, said):
            return Slip(tr(words, line=line, it=it[1] if it else "it"), name)
    if place and isinstance(error, NameError) and (quoted := re.search(r"'(\w+)'", said)):
        return Slip(_unknown(quoted[1], place[0], source))
    if place and "None" in said:
        return _gave_none(place[0])
    if isinstance(error, AttributeError) and (near := _near(error.name or "", dir(error.obj))):
        return Slip(_did_you_mean(f".{error.name}", f".{near}"))
    if isinstance(error, AttributeError) and isinstance(error.obj, SimpleNamespace):
        words = tr("Give {name} a first value where the game is made: SimpleNamespace(…, {name}=0)")
        return Slip(tr(words, name=error.name))
    return None


def _wrong_sign(error: SyntaxError) -> str:
    """A sign from a Chinese keyboard, or from a formula, that stands for one of Python's."""
    signs = [chr(int(code, 16)) for code in re.findall(r"U\+(\w+)", error.msg)]
    if "unterminated string" in error.msg:
        signs = re.findall("[“”‘’＂＇]", error.text or "")[-1:]
    elif "decimal literal" in error.msg:
        signs = re.findall(r"\d([^ -~\w\n])", error.text or "")
    for sign in signs:
        plain = _SIGNS.get(sign) or unicodedata.normalize("NFKC", sign)
        if plain == " ":
            return tr(
                "Line {line} has a wide or special space: type an ordinary one.", line=error.lineno
            )
        if plain.isascii():
            words = tr(
                "Python cannot read the {sign} on line {line}: type {plain} with English input."
            )
            return tr(words, sign=sign, line=error.lineno, plain=plain)
    return ""


def _unknown(name: str, frame: FrameType, source: str) -> str:
    """What to do about a name that has no value."""
    own, known = frame.f_locals, vars(builtins) | frame.f_globals | dict(frame.f_locals)
    is_called = bool(re.search(rf"\b{name} *\(", source))
    if name in (*frame.f_code.co_varnames, *frame.f_code.co_cellvars):
        if "game" in own:
            words = tr("To keep a value from one step to the next, put it in the game: {example}")
            return tr(words, example=f"game.{name}")
        return tr("{name} has no value yet: give it one earlier in this function.", name=name)
    if f"my_{name}" not in known and (line := _import_of(name, source, is_called)):
        return tr(
            "Python does not know {name} yet. Start the cell with: {line}", name=name, line=line
        )
    parts = [f"{key}.{name}" for key, value in own.items() if _has_part(value, name)]
    parts = [] if own is frame.f_globals or is_called else parts[:3]
    fitting = [key for key, value in known.items() if callable(value) == is_called]
    if near := " / ".join(parts) or _near(name, fitting):
        return _did_you_mean(name, near)
    words = tr("Python does not know {name}: check its spelling, and that this lesson has set it.")
    return tr(words, name=name)


def _import_of(name: str, source: str, is_called: bool) -> str:
    """`dist(a, b)` is math's, but a bare `dist` is a variable of the student's own."""
    if name in _IMPORTS and f"{name}." in source:
        return f"import {_IMPORTS[name]}"
    for module in (*_MODULES, *sys.modules.keys() & {"lesson_lib.live", "lesson_lib.exercises"}):
        value = getattr(importlib.import_module(module), name, None)
        if (is_called and callable(value)) or (isinstance(value, float) and name != "e"):
            return f"from {module} import {name}"
    return ""


def _has_part(value: object, name: str) -> bool:
    is_array = hasattr(value, "ndim")  # whose base, size and flat are never what was meant
    return not is_array and not callable(inspect.getattr_static(value, name, print))


def _near(name: str, names: list[str]) -> str:
    spellings = {each.lower(): each for each in names if each[:1] != "_" and each != name}
    close = difflib.get_close_matches(name.lower(), spellings, 1, 0.75)
    return spellings[close[0]] if close else ""


def _did_you_mean(name: str, near: str) -> str:
    return tr("Python does not know {name}. Did you mean {near}?", name=name, near=near)


def _gave_none(frame: FrameType) -> Slip | None:
    """Where a None came from. In a game, it may have been kept since an earlier call."""
    names, is_game = frame.f_globals, "game" in frame.f_locals
    others = [each.__code__ for each in names.values() if is_game and _is_own(each, names)]
    functions = list(_reached([frame.f_code, *others], names))
    slips = (slip for each in functions for slip in _slips(*each, names))
    if slip := next((slip for slip in slips if slip.name == _NOTHING), None):
        return slip
    nodes = [node for function, _ in functions for node in ast.walk(function)]
    unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
    used = {_called(node) for node in nodes if node not in unused}
    for function in (each for each, _ in functions if not _has(each, ast.Yield)):
        is_suspect = function.name in frame.f_code.co_names or not _has(function, ast.Return)
        if function.name in used and is_suspect and not _returns(function.body):
            return Slip(tr("{name} gave None. Is a return missing from it?", name=function.name))
    return None


# Slips that raise no error. Each rule keeps silent unless the code cannot mean anything else.

_NOTHING = tr("the None from a list's method is used")
_IN_PLACE = {"reverse": 0, "sort": 0, "clear": 0, "insert": 2, "heappush": 2}  # and their arguments
_IN_PLACE |= dict.fromkeys(["append", "extend", "remove", "add", "shuffle", "heapify"], 1)
_MAKE_NEW = "moved", "rotated", "unit", "sorted", "reversed", "follow", "slide", "reach"
_USED_PARTS = "iter", "value", "right"
_PLAIN_ITEMS = "", "range", "enumerate", "zip"
_CONVERTS = r"rad|\bpi\b|tau|atan|acos|asin|/|\*=|0\.01"
_LARGE = r"(?<![\w.])([2-9]\d|\d{3})\b"  # 20 or more, which is three whole turns in radians


def slip_in(function: object, in_degrees: Collection[str] = ()) -> Slip | None:
    """The first in a function, or in the user's functions that it calls."""
    if not inspect.isfunction(function):
        return None
    names = function.__globals__
    for place, (node, cell) in enumerate(_reached([function.__code__], names)):
        for slip in _slips(node, cell, names, () if place else in_degrees):
            return slip._replace(words=f"{node.name}: {slip.words}") if place else slip
    return None


def _is_own(value: object, names: _Names) -> TypeGuard[FunctionType]:
    return inspect.isfunction(value) and value.__globals__ is names


def _reached(codes: list[CodeType], names: _Names) -> Iterator[tuple[ast.FunctionDef, ast.Module]]:
    """These functions and all that they call, each with its cell."""
    for code in codes:
        for node in ast.walk(cell := _tree(code)):
            if isinstance(node, ast.FunctionDef) and node.lineno == code.co_firstlineno:
                yield node, cell
                for called in map(names.get, map(_called, ast.walk(node))):
                    if _is_own(called, names) and called.__code__ not in codes:
                        codes.append(called.__code__)


def _has(node: ast.AST, kind: Any) -> bool:
    return any(isinstance(part, kind) for part in ast.walk(node))


def _called(node: ast.AST | None) -> str:
    """The `moved` of `box.moved(1, 0)`, or "" for anything but a call."""
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _slips(
    scope: ast.AST, cell: ast.Module, names: _Names, in_degrees: Collection[str] = ()
) -> Iterator[Slip]:
    own = {name for name, value in names.items() if _is_own(value, names)}
    own |= {node.name for node in ast.walk(cell) if isinstance(node, ast.FunctionDef)}
    for value in names.values():
        if isinstance(value, type) and value.__module__ == names.get("__name__"):
            own |= set(vars(value))
    for node in _within(scope, ast.FunctionDef):
        value = next(filter(None, (getattr(node, part, None) for part in _USED_PARTS)), None)
        name = "" if _called(value) in own else _called(value)
        if isinstance(node, ast.FunctionDef):
            yield from _slips(node, cell, names)
        elif isinstance(node, ast.Expr) and name in _MAKE_NEW and node is not cell.body[-1]:
            words = tr(
                "Line {line} throws away the result of {name}: store it with =, or nothing changes."
            )
            yield Slip(tr(words, line=node.lineno, name=name), tr("a result is thrown away"))
        elif isinstance(value, ast.Call) and _IN_PLACE.get(name) == len(value.args):
            leaves_early = isinstance(node, ast.Return) and ast.unparse(value.func).count(".") > 1
            if not isinstance(node, ast.Expr) and not (leaves_early and value.args):
                words = tr(
                    "On line {line}, {name} gives back None, not the list: write {call} by itself."
                )
                yield Slip(
                    tr(words, line=value.lineno, name=name, call=ast.unparse(value)), _NOTHING
                )
        elif isinstance(node, ast.BinOp) and _is_a_square(node):
            yield _POWER._replace(words=tr(_POWER.words))
        elif isinstance(node, ast.For | ast.While) and _goes_round_once(node):
            words = tr(
                "The return on line {line} ends the loop in its first round: put it after the loop."
            )
            yield Slip(tr(words, line=node.body[-1].end_lineno), tr("a return inside the loop"))
        elif _called(node) in {"cos", "sin", "tan"} - own and isinstance(node, ast.Call):
            for angle in (a for a in node.args if _is_degrees(a, scope, cell, {*in_degrees})):
                words = tr("On line {line}, {name} needs radians but gets degrees: write {example}")
                example = f"{ast.unparse(node.func)}(math.radians({ast.unparse(angle)}))"
                words = tr(words, line=node.lineno, name=_called(node), example=example)
                yield Slip(words, tr("degrees given to cos or sin"))


def _within(node: ast.AST, closed: Any) -> Iterator[ast.AST]:
    """Its parts in the order of the text, without the insides of those of the kind `closed`."""
    for part in ast.iter_child_nodes(node):
        yield part
        yield from () if isinstance(part, closed) else _within(part, closed)


def _is_a_square(node: ast.BinOp) -> bool:
    """Between whole numbers, dx^2 is no error. It only gives a strange result."""
    return isinstance(node.op, ast.BitXor) and bool(re.match(r"2\b", ast.unparse(node.right)))


def _returns(body: list[ast.stmt]) -> bool:
    match body[-1:]:
        case [ast.If(body=one, orelse=other)]:
            return _returns(one) and _returns(other)
        case [ast.Return() | ast.Raise()]:
            return True
    return False


def _goes_round_once(loop: ast.For | ast.While) -> bool:
    """But a loop that just returns its item, or goes over a search's finds, takes the first."""
    items, body = getattr(loop, "iter", None), loop.body
    are_finds = hasattr(items, "generators") or _called(items) not in _PLAIN_ITEMS
    if are_finds and all(isinstance(each, ast.Assign | ast.Return) for each in body):
        return False
    if isinstance(body[0], ast.Return) and not _has(body[0], ast.Call | ast.Compare):
        return False
    may_go_on = any(isinstance(n, ast.Continue) for n in _within(loop, ast.For | ast.While))
    return _returns(body) and _has(body[-1], ast.Return) and not may_go_on


def _is_degrees(node: ast.AST, scope: ast.AST, cell: ast.Module, known: set[str]) -> bool:
    """Whether it is named as degrees, or comes from degrees, and nothing has converted it."""
    match node:
        case ast.UnaryOp(_, part):
            return _is_degrees(part, scope, cell, known)
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mod(), right):
            return any(_is_degrees(part, scope, cell, known) for part in (left, right))
        case ast.Constant(value):
            return value in (30, 45, 60, 90, 180, 270, 360)
        case ast.Name(name) | ast.Attribute(_, name) if f"seen {name}" not in known:
            values = list(_values_of(name, scope if isinstance(node, ast.Name) else cell))
            texts = " ".join(ast.unparse(each) for each in values if _called(each) != "degrees")
            if re.search(rf"{_CONVERTS}|\b{name} \*|\* {name}\b", texts):
                return False
            is_large = re.search("angle|heading|facing", name) and re.search(_LARGE, texts)
            is_of_vec = not values and re.fullmatch(r"(?!game|self).+\.heading", ast.unparse(node))
            if name in known or re.search("(^|_)deg(rees?)?$", name) or is_large or is_of_vec:
                return True
            sources = (each for each in values if not isinstance(each, ast.Constant))
            return any(_is_degrees(each, scope, cell, known | {f"seen {name}"}) for each in sources)
    return _called(node) == "degrees"


def _values_of(name: str, scope: ast.AST) -> Iterator[ast.AST]:
    """All that is given to a variable or an attribute. For `*=` and the like, the statement."""
    for node in _within(scope, ast.FunctionDef if not isinstance(scope, ast.Module) else ()):
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                pairs: Any = zip(targets, values, strict=False)
            case ast.Assign([target, *_], value):
                pairs = [(target, value)]
            case ast.AugAssign(target):
                pairs = [(target, node)]
            case ast.keyword(str(key), value):
                pairs = [(ast.Name(key), value)]
            case _:
                pairs = []
        yield from (v for target, v in pairs if ast.unparse(target).rpartition(".")[2] == name)


# In a notebook, the sentence goes under any cell.


def _after_cell(result: Any) -> None:
    error = result.error_before_exec or result.error_in_exec
    slip = slip_behind(error) if error else None
    if not slip and "check(" not in result.info.raw_cell:  # which speaks for itself
        with contextlib.suppress(SyntaxError, ValueError, RecursionError):
            cell = ast.parse(result.info.raw_cell)
            slip = next(_slips(cell, cell, _shell.user_ns), None)
    if slip:
        style = "padding:.6em 1em;border-left:6px solid #c77700;background:#c7770018"
        page = f'<p class="mathjax_ignore" style="{style}"><b>{html.escape(slip.words)}</b></p>'
        _shell.display_pub.publish({"text/plain": slip.words, "text/html": page})


_shell: Any = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
if _shell:
    _shell.events.register("post_run_cell", _after_cell)
