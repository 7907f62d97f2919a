"""Questions for shapes of any kind. Each picks the simplest rule that fits."""

from lesson_lib import _checks
from lesson_lib._checks import Pair
from lesson_lib.collision import (
    circle_rect_overlap,
    circle_rotated_rect_overlap,
    circles_overlap,
    clamp,
    rects_overlap,
)
from lesson_lib.polygons import circle_polygon_overlap, closest_in_polygon, polygons_overlap
from lesson_lib.shapes import Circle, Rect, RotatedRect, Shape, as_shape, corners_of
from lesson_lib.vector import Vec2

__all__ = ["closest_point", "overlaps"]


def overlaps(a: Shape | Pair, b: Shape | Pair) -> bool:
    """Do two shapes overlap? Touching is not overlapping, and a pair (x, y) is a point.

    Points and segments overlap a shape when they reach its inside, and two segments when they
    cross. A point never overlaps a point or a segment, because neither has an inside.
    """
    a, b = as_shape("a", a), as_shape("b", b)
    if isinstance(a, Circle):
        return _circle_overlaps(a, b)
    if isinstance(b, Circle):
        return _circle_overlaps(b, a)
    if isinstance(a, Rect) and isinstance(b, Rect):
        return rects_overlap(a, b)
    if isinstance(a, Vec2) and isinstance(b, Vec2):
        return False
    return polygons_overlap(corners_of(a), corners_of(b))


def _circle_overlaps(circle: Circle, other: Shape) -> bool:
    if isinstance(other, Circle):
        return circles_overlap(circle, other)
    if isinstance(other, Rect):
        return circle_rect_overlap(circle, other)
    if isinstance(other, RotatedRect):
        return circle_rotated_rect_overlap(circle, other)
    return circle_polygon_overlap(circle, corners_of(other))


def closest_point(shape: Shape | Pair, point: Pair) -> Vec2:
    """The point of the shape that is nearest to `point`: `point` itself when it is inside."""
    shape, point = as_shape("shape", shape), Vec2(*_checks.pair("point", point))
    if isinstance(shape, Rect):
        x = clamp(point.x, shape.left, shape.right)
        y = clamp(point.y, shape.top, shape.bottom)
        return Vec2(x, y)
    if isinstance(shape, Circle):
        away = point - shape.center
        inside = away.length <= shape.radius
        return point if inside else shape.center + away * shape.radius / away.length
    return closest_in_polygon(corners_of(shape), point)
