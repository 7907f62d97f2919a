"""Questions for shapes of any kind. Each picks the simplest rule that fits."""

from lesson_lib.collision import (
    _closest_in_rect,
    circle_rect_overlap,
    circle_rotated_rect_overlap,
    circles_overlap,
    rects_overlap,
)
from lesson_lib.polygons import _circle_polygon_overlap, _closest_in_polygon, _polygons_overlap
from lesson_lib.shapes import Circle, Rect, RotatedRect, _as_shape, _corners, _Shape
from lesson_lib.vector import Vec2, _as_vec, _Pair


def overlaps(a: _Shape | _Pair, b: _Shape | _Pair) -> bool:
    """Do two shapes overlap? Touching is not overlapping, and a pair (x, y) is a point.

    Points and segments overlap a shape when they reach its inside, and two segments when they
    cross. A point never overlaps a point or a segment, because neither has an inside.
    """
    a, b = _as_shape("a", a), _as_shape("b", b)
    if isinstance(a, Circle):
        return _circle_overlaps(a, b)
    if isinstance(b, Circle):
        return _circle_overlaps(b, a)
    if isinstance(a, Rect) and isinstance(b, Rect):
        return rects_overlap(a, b)
    if isinstance(a, Vec2) and isinstance(b, Vec2):
        return False
    return _polygons_overlap(_corners(a), _corners(b))


def _circle_overlaps(circle: Circle, other: _Shape) -> bool:
    if isinstance(other, Circle):
        return circles_overlap(circle, other)
    if isinstance(other, Rect):
        return circle_rect_overlap(circle, other)
    if isinstance(other, RotatedRect):
        return circle_rotated_rect_overlap(circle, other)
    return _circle_polygon_overlap(circle, _corners(other))


def closest_point(shape: _Shape | _Pair, point: _Pair) -> Vec2:
    """The point of the shape that is nearest to `point`: `point` itself when it is inside."""
    shape, point = _as_shape("shape", shape), _as_vec("point", point)
    if isinstance(shape, Rect):
        return _closest_in_rect(shape, point)
    if isinstance(shape, Circle):
        away = point - shape.center
        inside = away.length <= shape.radius
        return point if inside else shape.center + away * shape.radius / away.length
    return _closest_in_polygon(_corners(shape), point)
