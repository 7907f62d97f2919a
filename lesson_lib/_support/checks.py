"""Input checks shared by the algorithms, kept here so that the rules stay short."""

import functools
import inspect
import math
from collections.abc import Callable, Iterable, Iterator, ValuesView
from numbers import Integral, Real
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Pair = Iterable[float]
_P = ParamSpec("_P")
_R = TypeVar("_R")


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
