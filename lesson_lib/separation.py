"""After "did they hit?" comes "what now?": the shortest move that parts two shapes."""

import math
from dataclasses import dataclass

from lesson_lib.any_shape import overlaps
from lesson_lib.collision import _closest_in_rect
from lesson_lib.polygons import _axes, _shadow
from lesson_lib.shapes import Circle, Rect, RotatedRect, _as_shape, _corners, _moved, _Shape
from lesson_lib.vector import Vec2, _Pair

_RIGHT, _LEFT, _DOWN, _UP = Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)


@dataclass(frozen=True)
class _Contact:
    """A way out for the second shape: `depth` along the unit vector `normal`."""

    normal: Vec2
    depth: float

    def __repr__(self) -> str:
        return f"Contact(normal={self.normal}, depth={self.depth})"


def contact(a: _Shape | _Pair, b: _Shape | _Pair) -> _Contact | None:
    """The shortest move of b that parts it from a, or None when they do not overlap.

    Move b by `normal * depth` and `overlaps` is False, rounding included. Where several moves
    are equally short, one is chosen: circles with one centre part along (1, 0).
    """
    a, b = _as_shape("a", a), _as_shape("b", b)
    if not overlaps(a, b):
        return None
    return _past_rounding(a, b, _way_out(a, b))


def _circles_contact(a: Circle, b: Circle) -> _Contact:
    """Push along the line of centres, until the distance is the two radii together."""
    between = b.center - a.center
    return _Contact(between.unit(), a.radius + b.radius - between.length)


def _exits(a: Rect, left: float, top: float, right: float, bottom: float) -> list[_Contact]:
    """The four moves that would take a box with these sides out of a."""
    return [
        _Contact(_RIGHT, a.right - left),
        _Contact(_LEFT, right - a.left),
        _Contact(_DOWN, a.bottom - top),
        _Contact(_UP, bottom - a.top),
    ]


def _shortest(exits: list[_Contact]) -> _Contact:
    return min(exits, key=lambda way: way.depth)


def _rect_circle_contact(rect: Rect, circle: Circle) -> _Contact:
    """Push away from the closest point. A centre inside has to leave by the nearest side."""
    away = circle.center - _closest_in_rect(rect, circle.center)
    if away.length > 0:
        return _Contact(away.unit(), circle.radius - away.length)
    x, y, radius = circle.x, circle.y, circle.radius
    return _shortest(_exits(rect, x - radius, y - radius, x + radius, y + radius))


def _rotated_circle_contact(rotated: RotatedRect, circle: Circle) -> _Contact:
    """Turn the circle back, solve the upright case, and turn the answer forward again."""
    x, y = circle.center.rotated(-rotated.degrees, about=rotated.center)
    upright = _rect_circle_contact(rotated.rect, Circle(x, y, circle.radius))
    return _Contact(upright.normal.rotated(rotated.degrees), upright.depth)


def _polygon_exits(a: tuple[Vec2, ...], b: tuple[Vec2, ...], radius: float) -> list[_Contact]:
    """On each axis, both moves that would part the shadows. b is thickened by `radius`."""
    axes = _axes(a) + _axes(b)
    if radius:  # a circle has no edges: it may leave straight away from the nearest corner
        nearest = min(a, key=lambda corner: (b[0] - corner).length)
        axes.append((b[0] - nearest, nearest))
    exits = []
    for axis, origin in axes:
        normal = axis.unit()
        (a_low, a_high), (b_low, b_high) = _shadow(a, normal, origin), _shadow(b, normal, origin)
        exits.append(_Contact(normal, a_high - b_low + radius))
        exits.append(_Contact(-normal, b_high - a_low + radius))
    return exits


def _way_out(a: _Shape, b: _Shape) -> _Contact:
    """Pick the rule for two shapes that are known to overlap."""
    if isinstance(a, Circle):
        if isinstance(b, Circle):
            return _circles_contact(a, b)
        swapped = _way_out(b, a)
        return _Contact(-swapped.normal, swapped.depth)
    if isinstance(b, Circle):
        if isinstance(a, Rect):
            return _rect_circle_contact(a, b)
        if isinstance(a, RotatedRect):
            return _rotated_circle_contact(a, b)
        return _shortest(_polygon_exits(_corners(a), (b.center,), b.radius))
    if isinstance(a, Rect) and isinstance(b, Rect):
        return _shortest(_exits(a, b.left, b.top, b.right, b.bottom))
    return _shortest(_polygon_exits(_corners(a), _corners(b), 0))


def _past_rounding(a: _Shape, b: _Shape, way: _Contact) -> _Contact:
    """Rounding can leave b a hair inside a. Lengthen the move by hairs until it is clear."""
    depth = max(way.depth, 0)
    spot = b.center if isinstance(b, Circle | RotatedRect) else _corners(b)[0]
    hair = math.ulp(max(abs(spot.x), abs(spot.y), depth, 1e-30))
    while overlaps(a, _moved(b, way.normal * depth)):
        depth, hair = depth + hair, hair * 2
    return _Contact(way.normal, depth)


def _bounced(velocity: Vec2, normal: Vec2, bounciness: float) -> Vec2:
    """Keep the part along the surface, and turn back a share of the part that goes into it."""
    outward = velocity.dot(normal)
    if outward >= 0:  # it is leaving already
        return velocity
    return velocity - normal * outward * (1 + bounciness)
