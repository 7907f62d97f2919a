"""Input checks shared by the algorithms, kept here so that the rules stay short."""

import functools
import inspect
import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import ParamSpec, TypeVar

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


def kind(name: str, value: object, *kinds: type) -> None:
    """Refuse a value that is none of `kinds`."""
    if not isinstance(value, kinds):
        wanted = " or ".join(each.__name__ for each in kinds)
        raise TypeError(f"{name} must be a {wanted}, got {value!r}")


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
