"""Checks that an outline is a convex polygon, and says why when it is not."""

import math
from collections.abc import Sequence

from lesson_lib.vector import Vec2

# A point this near to a line is on it but for rounding: as a share of the coordinates' size, and
# as a share of the side, for a polygon that was rounded far away and then moved near the origin.
_ROUNDING, _OLD_ROUNDING = 1e-14, 1e-10


def edges(corners: Sequence[Vec2]) -> list[tuple[Vec2, Vec2]]:
    """Each corner with the next, round to the first again. A lone point has no edge."""
    return list(zip(corners, [*corners[1:], corners[0]], strict=True)) if corners[1:] else []


def turn(a: Vec2, b: Vec2, c: Vec2) -> float:
    """Above 0 when a, b, c turn clockwise on the screen, and 0 when they are in line."""
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)


def convex_corners(points: Sequence[Vec2]) -> tuple[Vec2, ...]:
    """The points at which the outline really turns, clockwise on the screen."""
    if len(set(points)) < 3:
        raise ValueError(f"points must hold at least 3 different points, got {len(set(points))}")
    corners = _without_straights(points)
    if all(_in_line(*bend) for bend in _bends(corners)):
        raise ValueError("points must enclose an area, but they all lie on one line")
    clockwise = sum(turn(corners[0], *edge) for edge in edges(corners)) > 0
    if not clockwise:
        corners = corners[:1] + corners[:0:-1]
    dents = [b for a, b, c in _bends(corners) if turn(a, b, c) < 0 or _in_line(a, b, c)]
    if dents or _laps(corners) != 1:
        raise ValueError(f"points must outline a convex polygon, but {_fault(corners, dents)}")
    return tuple(corners)


def _bends(ring: list[Vec2]) -> list[tuple[Vec2, Vec2, Vec2]]:
    return [(ring[i - 1], ring[i], ring[(i + 1) % len(ring)]) for i in range(len(ring))]


def _in_line(a: Vec2, b: Vec2, c: Vec2) -> bool:
    if all(value % 1 == 0 for value in (*a, *b, *c)):
        return turn(a, b, c) == 0
    side = max(math.dist(a, b), math.dist(b, c))
    noise = _ROUNDING * max(abs(value) for value in (*a, *b, *c)) + _OLD_ROUNDING * side
    return abs(turn(a, b, c)) <= noise * side


def _without_straights(points: Sequence[Vec2]) -> list[Vec2]:
    """Drop repeats, such as a last point that closes the ring, and points part-way along a side."""
    noise = _ROUNDING * max(abs(value) for point in points for value in point)
    ring = [a for a, b in edges(points) if math.dist(a, b) > min(noise, 0.5)]
    return [b for a, b, c in _bends(ring) if not (_in_line(a, b, c) and (b - a).dot(c - b) > 0)]


def _laps(corners: list[Vec2]) -> int:
    """How often a walk along the outline turns right round. A five-pointed star takes two."""
    angles = (math.atan2(turn(a, b, c), (b - a).dot(c - b)) for a, b, c in _bends(corners))
    return round(sum(angles) / math.tau)


def _fault(corners: list[Vec2], dents: list[Vec2]) -> str:
    for a, b, c in _bends(corners):
        if _in_line(a, b, c):
            return f"the outline doubles back on itself at {tuple(b)}"
    crossing = any(
        turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
        for a, b in edges(corners)
        for c, d in edges(corners)
    )
    if crossing or not dents:
        return "the outline crosses itself: list the points in order, once round the shape"
    return f"the outline is concave at {tuple(dents[0])}: split it into convex pieces"
