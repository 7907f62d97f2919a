"""Input checks for chains. They hand back plain floats, which a Python loop reads fastest."""

from collections.abc import Iterable

from numpy.typing import ArrayLike

from lesson_lib._support import checks
from lesson_lib._support.links import Point


def point(name: str, pair: Iterable[float]) -> Point:
    x, y = checks.pair(name, pair)
    return float(x), float(y)


def points(name: str, value: ArrayLike) -> list[Point]:
    """One or more finite (x, y) pairs, as a new list."""
    try:
        array = checks.numbers(name, value).astype(float, copy=False)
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
    array = checks.numbers("lengths", lengths).astype(float, copy=False)
    if array.ndim > 1:
        raise TypeError(f"lengths must be one number or one for each link, got {lengths!r:.80}")
    if array.ndim == 0:
        return checked, [float(checks.size("lengths", array.item()))] * links
    if len(array) != links:
        raise ValueError(
            f"lengths must be one number or one for each link: {len(checked)} joints "
            f"have {links} links, got {len(array)} lengths"
        )
    for link, length in enumerate(array.tolist()):
        if length <= 0:
            checks.size(f"lengths[{link}]", length)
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
