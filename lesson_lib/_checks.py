"""Input checks for the algorithms, kept here so that the rules themselves stay short."""

import dis
import functools
import inspect
import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, ValuesView
from numbers import Integral, Real
from types import CodeType
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Pair = Iterable[float]
_P = ParamSpec("_P")
_R = TypeVar("_R")
Point = tuple[float, float]
Joints = NDArray[np.float64]


def number(name: str, value: object) -> float:
    """A finite Python number. Whole numbers stay `int`, so sums of them are exact."""
    if type(value) is int:
        return value
    if not isinstance(value, float):
        if isinstance(value, bool) or not isinstance(value, Real):
            raise TypeError(f"{name} must be a number, got {value!r}")
        if isinstance(value, Integral):
            return int(value)
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, got {value}")
    return float(value)


def size(name: str, value: object) -> float:
    """A finite number above zero."""
    checked = number(name, value)
    if checked <= 0:
        raise ValueError(f"{name} must be greater than 0, got {value}")
    return checked


def not_negative(name: str, value: object) -> float:
    checked = number(name, value)
    if checked < 0:
        raise ValueError(f"{name} must be 0 or more, got {value}")
    return checked


def pair(name: str, value: Pair) -> tuple[float, float]:
    """Any two numbers, as (x, y)."""
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair (x, y), got {value!r}") from None
    if type(x) is type(y) is int or (type(x) is type(y) is float and math.isfinite(x + y)):
        return x, y  # most are, and a search asks about thousands
    return number(f"{name} x", x), number(f"{name} y", y)


class _Uneven(TypeError, ValueError):
    """Rows of unlike lengths: the wrong kind of thing, and the wrong value too."""


def numbers(name: str, value: object, *, kinds: str = "iuf") -> NDArray[Any]:
    """An array of finite numbers, of any shape. A bad item is named by its place."""
    if isinstance(value, Iterator | ValuesView):  # reversed(joints), zip(xs, ys), a generator
        value = list(value)
    try:
        array = np.asarray(value)
        if array.dtype.kind in kinds and np.isfinite(array).all():
            return array
        items = np.array(value, dtype=object)  # this keeps whole numbers too large for numpy
    except ValueError:
        items = np.array(value, dtype=object)
        if items.ndim == 1:
            raise _Uneven(f"the items of {name} must all have the same length") from None
    for place, item in np.ndenumerate(items):
        items[place] = number(name + "".join(f"[{i}]" for i in place), item)
    return items


def kind(name: str, value: object, *kinds: type) -> None:
    """Refuse a value that is none of `kinds`."""
    if not isinstance(value, kinds):
        wanted = " or ".join(each.__name__ for each in kinds)
        raise TypeError(f"{name} must be a {wanted}, got {shown(value)}")


def shown(value: object) -> str:
    """A value for an error. Another library's Rect looks just like ours, so say whose it is."""
    kind, library = type(value).__name__, type(value).__module__.partition(".")[0]
    if kind not in ("Rect", "FRect", "Circle") or library == "lesson_lib":
        return repr(value)
    ours = "Circle(*shape.center, shape.radius)" if kind == "Circle" else "Rect(*shape)"
    return f"{library}'s {value!r}" + f": lesson_lib.{ours} converts it" * (library == "pygame")


def takes(*kinds: type) -> Callable[[Callable[_P, _R]], Callable[_P, _R]]:
    """Check the kinds of a function's first arguments, outside the body that students read."""

    def decorate(function: Callable[_P, _R]) -> Callable[_P, _R]:
        names = list(inspect.signature(function).parameters)

        @functools.wraps(function)
        def checked(*args: _P.args, **kwargs: _P.kwargs) -> _R:
            for place, (name, wanted) in enumerate(zip(names, kinds, strict=False)):
                if place < len(args):
                    kind(name, args[place], wanted)
                elif name in kwargs:
                    kind(name, kwargs[name], wanted)
            return function(*args, **kwargs)

        return checked

    return decorate


# Whether a student has written a function yet.


def is_unwritten(function: object) -> bool:
    """Whether the body is only a docstring, `...` or `pass`, or still has a gap."""
    if not inspect.isfunction(function):
        return False
    return _steps(function) in (_steps(lambda: None), _steps(lambda: ...)) or bool(gaps(function))


def _steps(function: Callable[..., object]) -> list[tuple[str, object]]:
    """Compared with a known function's, because each Python has its own instructions."""
    steps = dis.get_instructions(function)
    return [(step.opname, step.argval) for step in steps if step.opname != "NOP"]


def gaps(function: object) -> list[int]:
    """The line of each `____` that stands for a name in a function, in order."""
    places = set(_gaps_in(function.__code__)) if inspect.isfunction(function) else ()
    return sorted(place.lineno or 0 for place in places if place)


def _gaps_in(code: CodeType) -> Iterator[dis.Positions | None]:
    for step, after in itertools.pairwise(dis.get_instructions(code)):
        if isinstance(step.argval, CodeType):
            yield from _gaps_in(step.argval)
        elif (
            step.opcode not in dis.hasconst
            or step.opname == "KW_NAMES"
            or after.opname == "CALL_KW"
        ):
            names = code.co_consts[step.arg or 0] if step.opname == "KW_NAMES" else step.argval
            if re.search(r"\b_{4,}\b", str(names)):
                yield step.positions


# Input checks for chains. They hand back plain floats, which a Python loop reads fastest.


def point(name: str, value: Pair) -> Point:
    x, y = pair(name, value)
    return float(x), float(y)


def points(name: str, value: ArrayLike) -> list[Point]:
    """One or more finite (x, y) pairs, as a new list."""
    try:
        array = numbers(name, value).astype(float, copy=False)
    except TypeError:
        array = None
    if array is not None and array.size == 0 and array.shape[0] == 0:
        raise ValueError(f"{name} must hold at least one (x, y) pair, got none")
    if array is None or array.ndim != 2 or array.shape[1] != 2:
        raise TypeError(f"{name} must be a list of (x, y) pairs, got {value!r:.80}")
    return [(x, y) for x, y in array.tolist()]


def chain(joints: ArrayLike, lengths: ArrayLike) -> tuple[list[Point], list[float]]:
    """The joints, and one length for each link."""
    checked = points("joints", joints)
    links = len(checked) - 1
    array = numbers("lengths", lengths).astype(float, copy=False)
    if array.ndim > 1:
        raise TypeError(f"lengths must be one number or one for each link, got {lengths!r:.80}")
    if array.ndim == 0:
        return checked, [float(size("lengths", array.item()))] * links
    if len(array) != links:
        raise ValueError(
            f"lengths must be one number or one for each link: {len(checked)} joints "
            f"have {links} links, got {len(array)} lengths"
        )
    for link, length in enumerate(array.tolist()):
        if length <= 0:
            size(f"lengths[{link}]", length)
    return checked, array.tolist()


def linked(joints: ArrayLike) -> list[Point]:
    """Joints that give the links their lengths: two or more, and no neighbours together."""
    checked = points("joints", joints)
    if len(checked) < 2:
        raise ValueError("joints must hold at least two (x, y) pairs, got one")
    for i in range(len(checked) - 1):
        if checked[i] == checked[i + 1]:
            raise ValueError(f"joints[{i}] and joints[{i + 1}] must differ, both are {checked[i]}")
    return checked


# Input checks for tile maps and their cells.


def cell(name: str, value: Iterable[float]) -> tuple[int, int]:
    """Any pair of whole numbers, as two plain ints."""
    x, y = pair(name, value)
    if x % 1 or y % 1:
        raise ValueError(
            f"{name} must be two whole numbers, got ({x}, {y}); cell_at(point) finds a point's cell"
        )
    return int(x), int(y)


def floor_cell(name: str, value: Iterable[float], walls: NDArray[np.bool_]) -> tuple[int, int]:
    """A cell that is on the map and not in a wall."""
    x, y = cell(name, value)
    height, width = walls.shape
    if not (0 <= x < width and 0 <= y < height):
        raise ValueError(f"{name} ({x}, {y}) is off the {width}×{height} map; a cell is (x, y)")
    if walls[y, x]:
        raise ValueError(f"{name} ({x}, {y}) is in a wall")
    return x, y


def tiles(rows: Iterable[Iterable[float]]) -> NDArray[Any]:
    """A new rectangular array of finite numbers, with at least one cell."""
    is_grid = isinstance(rows, np.ndarray) and rows.ndim == 2
    table: Any = rows if is_grid else _equal_rows(rows)
    array = numbers("rows", table, kinds="biuf")
    if array.ndim > 2:
        raise TypeError(f"rows[0][0] must be a number, got {table[0][0]!r:.60}")
    if array.size == 0:
        raise ValueError("rows must hold at least one cell, got none")
    return array.astype(np.uint8) if array.dtype.kind == "b" else array.copy()


def mud(cells: Iterable[Iterable[int]], walls: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A mask like `walls`, true at `cells`, which must all be floor."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "iu" and cells.shape[1:] == (2,):
        pairs = cells
    else:
        pairs = np.array([cell("each mud cell", each) for each in _listed("mud", cells)])
    height, width = walls.shape
    pairs = pairs.reshape(-1, 2)
    xs, ys = (on_map := pairs.clip(0, (width - 1, height - 1))).astype(np.intp).T
    for bad in pairs[(pairs != on_map).any(axis=1) | walls[ys, xs]]:
        floor_cell("mud at", bad.tolist(), walls)  # which says what is wrong with it
    muddy = np.zeros_like(walls)
    muddy[ys, xs] = True
    return muddy


def _listed(name: str, values: object, advice: str = "") -> list[Any]:
    if isinstance(values, str | bytes | dict) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, got {values!r:.60}{advice}")
    return list(values)


def _equal_rows(rows: object) -> list[list[Any]]:
    advice = "; a map is rows of numbers, like [[0, 1], [0, 0]], and parse_map(text) reads text"
    table = [
        _listed(f"rows[{y}]", row, advice) for y, row in enumerate(_listed("rows", rows, advice))
    ]
    for y, row in enumerate(table):
        if len(row) != len(table[0]):
            raise ValueError(f"rows[{y}] has {len(row)} cells, but rows[0] has {len(table[0])}")
    return table
