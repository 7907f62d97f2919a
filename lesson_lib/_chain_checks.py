"""Input checks for chains. They hand back plain floats, which a Python loop reads fastest."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lesson_lib import _checks
from lesson_lib.vector import _as_vec

Point = tuple[float, float]
Joints = NDArray[np.float64]


def point(name: str, pair: Iterable[float]) -> Point:
    x, y = _as_vec(name, pair)
    return float(x), float(y)


def points(name: str, value: ArrayLike) -> list[Point]:
    """One or more finite (x, y) pairs, as a new list."""
    array = _numbers(value)
    if array is not None and array.size == 0 and array.shape[0] == 0:
        raise ValueError(f"{name} must hold at least one (x, y) pair, got none")
    if array is None or array.ndim != 2 or array.shape[1] != 2:
        raise TypeError(f"{name} must be a list of (x, y) pairs, got {value!r:.80}")
    if not np.isfinite(array).all():
        row = int(np.isfinite(array).all(axis=1).argmin())
        raise ValueError(f"{name}[{row}] must be finite numbers, got {array[row].tolist()}")
    return [(x, y) for x, y in array.tolist()]


def chain(joints: ArrayLike, lengths: ArrayLike) -> tuple[list[Point], list[float]]:
    """The joints, and one length for each link."""
    checked = points("joints", joints)
    links = len(checked) - 1
    array = _numbers(lengths)
    if array is None or array.ndim > 1:
        raise TypeError(f"lengths must be one number or one for each link, got {lengths!r:.80}")
    if array.ndim == 0:
        return checked, [float(_checks.size("lengths", array.item()))] * links
    if len(array) != links:
        raise ValueError(
            f"lengths must be one number or one for each link: {len(checked)} joints "
            f"have {links} links, got {len(array)} lengths"
        )
    for link, length in enumerate(array.tolist()):
        if not 0 < length < math.inf:
            _checks.size(f"lengths[{link}]", length)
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


def not_negative(name: str, value: object) -> float:
    checked = _checks.number(name, value)
    if checked < 0:
        raise ValueError(f"{name} must be 0 or more, got {value}")
    return checked


def _numbers(value: ArrayLike) -> Joints | None:
    """`value` as an array of floats; None when it is ragged or holds anything else."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.astype(float, copy=False) if array.dtype.kind in "iuf" else None
