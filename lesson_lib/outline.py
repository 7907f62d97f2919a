"""A polygon's outline: its edges and turns, and whether it is convex, or why it is not."""

import bisect
import math
from collections.abc import Sequence

from lesson_lib.vector import Vec2

# A point this near to a line is on it but for rounding: as a share of the coordinates' size, and
# as a share of the side, for a polygon that was rounded far away and then moved near the origin.
_ROUNDING, _OLD_ROUNDING = 1e-14, 1e-10
_FEW = 32  # corners that are quicker to go through than to search
_MOST_TO_CROSS = 300  # corners whose edges are worth comparing, only to word an error


def edges(corners: Sequence[Vec2]) -> list[tuple[Vec2, Vec2]]:
    """Each corner with the next, round to the first again. A lone point has no edge."""
    return list(zip(corners, [*corners[1:], corners[0]], strict=True)) if corners[1:] else []


def turn(a: Vec2, b: Vec2, c: Vec2) -> float:
    """Above 0 when a, b, c turn clockwise on the screen, and 0 when they are in line."""
    (ax, ay), (bx, by), (cx, cy) = a, b, c
    return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)


def outermost(corners: Sequence[Vec2], axis: Vec2) -> Sequence[Vec2]:
    """A few corners of a clockwise convex outline, among them the first and last along the axis.

    The edges' headings only ever grow, so a bisection finds the two that cross the axis squarely.
    """
    count = len(corners)
    if count <= _FEW:
        return corners

    def heading_into(i: int) -> float:
        (x, y), (from_x, from_y) = corners[i], corners[i - 1]
        return math.atan2(y - from_y, x - from_x)

    first, across, near = heading_into(0), math.atan2(axis[0], -axis[1]), []
    for heading in across, across + math.pi:
        turned = (heading - first) % math.tau
        i = bisect.bisect(range(count), turned, key=lambda i: (heading_into(i) - first) % math.tau)
        near += [corners[i - 2], corners[i - 1], corners[i % count]]
    return near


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
    if len(corners) > _MOST_TO_CROSS and dents:
        return f"the outline is concave at {tuple(dents[0])}, or crosses itself"
    crossing = dents and any(
        turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
        for a, b in edges(corners)
        for c, d in edges(corners)
    )
    if crossing or not dents:
        return "the outline crosses itself: list the points in order, once round the shape"
    return f"the outline is concave at {tuple(dents[0])}: split it into convex pieces"
