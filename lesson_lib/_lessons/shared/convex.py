"""What the figures of lessons 09, 11 and 12 draw alike."""

import numpy as np
from numpy.typing import NDArray

from lesson_lib._support.any_kind import Shape, corners_of
from lesson_lib.live import Pen, colors, num
from lesson_lib.polygons import axes
from lesson_lib.shapes import Circle
from lesson_lib.vector import Vec2


def pair(vector: Vec2, places: int = 1) -> str:
    return f"({num(vector.x, places)}, {num(vector.y, places)})"


def draw_shape(pen: Pen, shape: Shape, color: str, *, ghost: bool = False) -> None:
    """Any shape, or a point. A ghost shows where the shape would be."""
    if isinstance(shape, Vec2):
        pen.dots([shape], color, size=9 if ghost else 12)
    else:
        pen.shape(shape, color, fill=0.06 if ghost else 0.2, width=2 if ghost else 3, dashed=ghost)


def hit_zone(obstacle: Shape, mover: Shape, grip: Vec2) -> NDArray[np.float64]:
    """The outline of all places for the mover's grip at which it overlaps the obstacle.

    In each direction, that is the obstacle's furthest point plus the mover's reach the other way.
    """
    (fixed, radius), (moving, more) = _core(obstacle), _core(mover)
    sides = np.array([axis.heading for axis, _ in axes(fixed) + axes(moving)])
    ends_of_sides = [sides + turn + hair for turn in (0, 180) for hair in (-1e-3, 1e-3)]
    rounded = np.arange(0.5, 360 if radius + more else 0, 5)
    angles = np.radians(np.sort(np.concatenate([rounded, *ends_of_sides]) % 360))
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    outline: NDArray[np.float64] = ways * (radius + more)
    for points in np.array(fixed, float), np.subtract(grip, np.array(moving, float)):
        outline = outline + points[(ways @ points.T).argmax(axis=1)]
    return outline


def draw_hit_zone(pen: Pen, obstacle: Shape, mover: Shape, grip: Vec2) -> None:
    pen.polygon(hit_zone(obstacle, mover, grip), colors.HIT, fill=0.05, width=1.5, dashed=True)


def _core(shape: Shape) -> tuple[tuple[Vec2, ...], float]:
    """A shape as corners, and a radius round them."""
    return ((shape.center,), shape.radius) if isinstance(shape, Circle) else (corners_of(shape), 0)
