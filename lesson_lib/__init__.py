"""The algorithms of Collide & Follow. They need only numpy and the standard library."""

from lesson_lib.collision import (
    circle_rect_overlap,
    circle_rotated_rect_overlap,
    circles_overlap,
    rects_overlap,
)
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.vector import Vec2

__all__ = [
    "Circle",
    "Rect",
    "RotatedRect",
    "Vec2",
    "circle_rect_overlap",
    "circle_rotated_rect_overlap",
    "circles_overlap",
    "rects_overlap",
]
