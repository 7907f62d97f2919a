"""Treat every kind of shape alike. A point is a shape too."""

from typing import TypeVar, cast

from lesson_lib._support import checks
from lesson_lib._support.checks import Pair
from lesson_lib.shapes import Circle, Polygon, Rect, RotatedRect, Segment
from lesson_lib.vector import Vec2

Shape = Rect | Circle | RotatedRect | Polygon | Segment | Vec2


def as_shape(name: str, value: Shape | Pair) -> Shape:
    """A shape as it is, and any pair of numbers as a point."""
    if isinstance(value, Shape):
        return value
    try:
        return Vec2(*checks.pair(name, value))
    except TypeError:
        kinds = "Rect, Circle, RotatedRect, Polygon, Segment or point (x, y)"
        raise TypeError(f"{name} must be a {kinds}, got {checks.shown(value)}") from None


def corners_of(shape: Rect | RotatedRect | Polygon | Segment | Vec2) -> tuple[Vec2, ...]:
    """A point is a polygon with one corner."""
    return (shape,) if isinstance(shape, Vec2) else shape.corners


_S = TypeVar("_S", bound=Shape)


def shifted(shape: _S, step: Vec2) -> _S:
    """The same shape or point, `step` further on."""
    return cast(_S, step + shape if isinstance(shape, tuple) else shape.moved(step))
