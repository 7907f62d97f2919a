"""After "did they hit?" comes "what now?": the shortest move that parts two shapes."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from lesson_lib._checks import Pair
from lesson_lib.any_shape import closest_point, overlaps
from lesson_lib.polygons import axes, shadow
from lesson_lib.shapes import (
    Circle,
    Rect,
    RotatedRect,
    Shape,
    Unpacks,
    as_shape,
    corners_of,
    shifted,
)
from lesson_lib.vector import Vec2

__all__ = ["contact"]

_RIGHT, _LEFT, _DOWN, _UP = Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)


@dataclass(frozen=True)
class Contact(Unpacks):
    """A way out for the second shape: `depth` along the unit vector `normal`."""

    normal: Vec2
    depth: float


def contact(a: Shape | Pair, b: Shape | Pair) -> Contact | None:
    """The shortest move of b that parts it from a, or None when they do not overlap.

    Move b by `normal * depth` and `overlaps` is False, rounding included. Where several moves
    are equally short, one is chosen: circles with one centre part along (1, 0).
    """
    a, b = as_shape("a", a), as_shape("b", b)
    if not overlaps(a, b):
        return None
    return _past_rounding(a, b, _way_out(a, b))


def _way_out(a: Shape, b: Shape) -> Contact:
    """Pick the rule for two shapes that are known to overlap."""
    if isinstance(a, Circle):
        if isinstance(b, Circle):
            return _circles_contact(a, b)
        swapped = _way_out(b, a)
        return Contact(-swapped.normal, swapped.depth)
    if isinstance(b, Circle):
        if isinstance(a, Rect):
            return _rect_circle_contact(a, b)
        if isinstance(a, RotatedRect):
            return _rotated_circle_contact(a, b)
        return _shortest(_polygon_exits(corners_of(a), (b.center,), b.radius))
    if isinstance(a, Rect) and isinstance(b, Rect):
        return _shortest(_exits(a, b.left, b.top, b.right, b.bottom))
    return _shortest(_polygon_exits(corners_of(a), corners_of(b), 0))


def _circles_contact(a: Circle, b: Circle) -> Contact:
    """Push along the line of centres, until the distance is the two radii together."""
    between = b.center - a.center
    return Contact(between.unit(), a.radius + b.radius - between.length)


def _exits(a: Rect, left: float, top: float, right: float, bottom: float) -> list[Contact]:
    """The four moves that would take a box with these sides out of a."""
    return [
        Contact(_RIGHT, a.right - left),
        Contact(_LEFT, right - a.left),
        Contact(_DOWN, a.bottom - top),
        Contact(_UP, bottom - a.top),
    ]


def _shortest(exits: list[Contact]) -> Contact:
    return min(exits, key=lambda way: way.depth)


def _rect_circle_contact(rect: Rect, circle: Circle) -> Contact:
    """Push away from the closest point. A centre inside has to leave by the nearest side."""
    away = circle.center - closest_point(rect, circle.center)
    if away.length > 0:
        return Contact(away.unit(), circle.radius - away.length)
    x, y, radius = circle.x, circle.y, circle.radius
    return _shortest(_exits(rect, x - radius, y - radius, x + radius, y + radius))


def _rotated_circle_contact(rotated: RotatedRect, circle: Circle) -> Contact:
    """Turn the circle back, solve the upright case, and turn the answer forward again."""
    x, y = circle.center.rotated(-rotated.degrees, about=rotated.center)
    upright = _rect_circle_contact(rotated.rect, Circle(x, y, circle.radius))
    return Contact(upright.normal.rotated(rotated.degrees), upright.depth)


def _polygon_exits(a: tuple[Vec2, ...], b: tuple[Vec2, ...], radius: float) -> list[Contact]:
    """On each axis, both moves that would part the shadows. b is thickened by `radius`."""
    tried = axes(a) + axes(b)
    if radius:  # a circle has no edges: it may leave straight away from the nearest corner
        nearest = min(a, key=lambda corner: (b[0] - corner).length)
        tried.append((b[0] - nearest, nearest))
    exits = []
    for axis, origin in tried:
        normal = axis.unit()
        (a_low, a_high), (b_low, b_high) = shadow(a, normal, origin), shadow(b, normal, origin)
        exits.append(Contact(normal, a_high - b_low + radius))
        exits.append(Contact(-normal, b_high - a_low + radius))
    return exits


def _past_rounding(a: Shape, b: Shape, way: Contact) -> Contact:
    """Rounding can leave b just inside a. Lengthen the move until it is clear."""
    depth = max(way.depth, 0)
    spot = b.center if isinstance(b, Circle | RotatedRect) else corners_of(b)[0]
    least = math.ulp(max(abs(spot.x), abs(spot.y), depth, 1e-30))  # any less would not move b
    depth = nudged(depth, least, lambda depth: overlaps(a, shifted(b, way.normal * depth)))
    return Contact(way.normal, depth)


def nudged(value: float, step: float, is_inside: Callable[[float], bool]) -> float:
    """`value`, moved on by a tiny step that doubles each time, until it is no longer inside."""
    while is_inside(value):
        value, step = value + step, step * 2
    return value
