"""Compare, copy and print whatever a student's function is given or gives back."""

import copy
import dataclasses
import heapq
import itertools
import math
import re
from collections import deque
from numbers import Real
from typing import Any

import numpy as np

_SEQUENCES = (list, tuple, np.ndarray, deque, range)
_NUMBERS = (int, float, bool)
_PLAIN = (*_NUMBERS, list, tuple)
_LONGEST_TEXT = 400
_MOST_ITEMS = 40


def is_yes_or_no(value: Any) -> bool:
    """True, False, their numpy twins, 1 and 0."""
    value = _unwrapped(value)
    return isinstance(value, Real) and value in (0, 1)


def same(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Equal but for rounding noise and the kind of container. A dataclass equals its fields."""
    if got is expected:
        return True
    if not (type(got) in _PLAIN and type(expected) in _PLAIN):
        got, expected = _unwrapped(got), _unwrapped(expected)
    elif _are_twins(got, expected):
        return True
    if isinstance(got, Real) and isinstance(expected, Real):
        if got != got and expected != expected:  # both NaN
            return True
        return math.isclose(got, expected, rel_tol=tolerance, abs_tol=tolerance)
    if isinstance(expected, set | frozenset):
        return isinstance(got, (set, frozenset, *_SEQUENCES)) and _as_set(got) == _as_set(expected)
    if isinstance(got, dict) and isinstance(expected, dict):
        return got.keys() == expected.keys() and all(
            same(got[key], expected[key], tolerance) for key in expected
        )
    if isinstance(got, _SEQUENCES) and isinstance(expected, _SEQUENCES):
        return len(got) == len(expected) and all(
            same(a, b, tolerance) for a, b in zip(got, expected, strict=True)
        )
    return bool(got == expected)


def _are_twins(a: Any, b: Any) -> bool:
    """Python's own ==, which settles most comparisons at a fraction of the cost."""
    try:
        return bool(a == b)
    except ValueError:  # there is an array inside
        return False


def _unwrapped(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    return value


def _as_set(items: Any) -> set[Any]:
    return {tuple(item) if isinstance(item, _SEQUENCES) else item for item in items}


def fresh(value: Any) -> Any:
    """A copy of everything in `value` that could be changed. Immutable things are shared."""
    if type(value) in (list, tuple):  # mostly of numbers, and a check copies thousands
        return type(value)([item if type(item) in _NUMBERS else fresh(item) for item in value])
    if type(value).__hash__ is not None:  # so it cannot change
        return value
    if type(value) is dict:
        return {key: fresh(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | set | deque):
        return value.copy()
    if dataclasses.is_dataclass(value):  # a dataclass that can change
        return copy.deepcopy(value)
    return value


def as_text(value: Any, most: int = _MOST_ITEMS) -> str:
    """A short, repeatable spelling of any value, with at most so many items of a container."""
    try:
        return shorten(_spell(value, most))
    except Exception:  # a broken __repr__, or a list that contains itself
        return f"<{type(value).__name__}>"


def shorten(text: str, longest: int = _LONGEST_TEXT) -> str:
    text = text if len(text) <= longest else text[:longest] + " …"
    text = text.encode("utf-8", "replace").decode("utf-8")  # a lone surrogate cannot be sent
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def _spell(value: Any, most: int, depth: int = 0) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value + 0.0:.7g}" if 1e-13 < abs(value) < 1e-3 else f"{round(value, 9) + 0.0:.7g}"
    if dataclasses.is_dataclass(type(value)):
        return re.sub(r"\d+\.\d{8,}(e-?\d+)?", lambda long: _spell(float(long[0]), 1), repr(value))
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    if not isinstance(value, list | tuple | deque | set | frozenset | dict) or not value:
        return repr(value)
    if depth > 3:
        return "…"
    items = heapq.nsmallest(most, value, key=repr) if isinstance(value, set | frozenset) else value
    words = [_spell(item, most, depth + 1) for item in itertools.islice(items, most)]
    if isinstance(value, dict):
        entries = zip(words, value.values(), strict=False)
        words = [f"{key}: {_spell(item, most, depth + 1)}" for key, item in entries]
    inside = ", ".join(words + ["…"] * (len(value) > most))
    brackets = (
        "[]" if isinstance(value, list | deque) else "()" if isinstance(value, tuple) else "{}"
    )
    return brackets[0] + inside + brackets[1]
