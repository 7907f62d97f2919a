"""Move, measure and invent shapes of any kind. A point is a shape here too."""

import dataclasses
import math
import random
from collections.abc import Callable
from typing import Any

from lesson_lib.shapes import Circle, Polygon, Rect, RotatedRect, Segment, Shape
from lesson_lib.vector import Vec2

Box = tuple[float, float, float, float]  # left, top, right, bottom

# Small amounts, for cases that catch a careless guard near zero. A guard of 1e-9 must still pass.
TINY = 6e-5  # a length: it is under 1e-4, and its square is between 1e-9 and 1e-6
HAIR = 5e-7  # a gap or an overlap between things of ordinary size, where nothing squares it


def anchor(shape: Any) -> Vec2:
    """The point that says where a shape is: its (x, y), or its first point."""
    if isinstance(shape, RotatedRect):
        return anchor(shape.rect)
    if isinstance(shape, Polygon | Segment):
        return _points(shape)[0]
    return Vec2(shape.x, shape.y)


def placed(shape: Any, x: float, y: float) -> Any:
    """The same shape with its anchor at (x, y)."""
    if isinstance(shape, Vec2):
        return Vec2(x, y)
    if isinstance(shape, RotatedRect):
        return RotatedRect(placed(shape.rect, x, y), shape.degrees)
    if isinstance(shape, Polygon | Segment):
        dx, dy = x - anchor(shape).x, y - anchor(shape).y
        return _like(shape, [(round(p.x + dx, 9), round(p.y + dy, 9)) for p in _points(shape)])
    return dataclasses.replace(shape, x=x, y=y)


def each_shape(case: tuple[Any, ...], change: Callable[[Any], Any]) -> tuple[Any, ...]:
    """The case, with every shape in it changed."""
    return tuple(change(each) if isinstance(each, Shape) else each for each in case)


def all_moved(case: tuple[Any, ...], dx: float, dy: float) -> tuple[Any, ...]:
    """The same scene, somewhere else."""
    return each_shape(case, lambda shape: placed(shape, *anchor(shape) + Vec2(dx, dy)))


def scaled(shape: Any, factor: float) -> Any:
    """The same shape in a world that is `factor` times as large."""

    def times(*numbers: float) -> list[float]:
        return [round(number * factor, 12) for number in numbers]

    if isinstance(shape, RotatedRect):
        return RotatedRect(scaled(shape.rect, factor), shape.degrees)
    if isinstance(shape, Polygon | Segment):
        return _like(shape, [times(*point) for point in _points(shape)])
    return type(shape)(*times(*shape))


def bounds(shape: Any) -> Box:
    if isinstance(shape, Circle):
        x, y, radius = shape.x, shape.y, shape.radius
        return x - radius, y - radius, x + radius, y + radius
    xs, ys = zip(*([shape] if isinstance(shape, Vec2) else shape.corners), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def middle(shape: Any) -> Vec2:
    left, top, right, bottom = bounds(shape)
    return Vec2((left + right) / 2, (top + bottom) / 2)


def surroundings(mover: Any, fixed: Any) -> Box:
    """Every place of the mover's anchor at which the two shapes' boxes meet."""
    x, y = anchor(mover)
    left, top, right, bottom = bounds(mover)
    other = bounds(fixed)
    return other[0] - right + x, other[1] - bottom + y, other[2] - left + x, other[3] - top + y


def is_whole(shape: Any, *, quarters: bool = False) -> bool:
    """Made of whole numbers and not turned, so that sums and products are exact."""
    if isinstance(shape, RotatedRect):
        return shape.degrees == 0 and is_whole(shape.rect, quarters=quarters)
    if isinstance(shape, Polygon | Segment):  # a slanting edge is a turned edge
        ends = zip(shape.corners, shape.corners[1:] + shape.corners[:1], strict=True)
        return all(is_whole(a, quarters=quarters) and (a.x == b.x or a.y == b.y) for a, b in ends)
    return all(number % (0.25 if quarters else 1) == 0 for number in shape)


def random_like(shape: Any, rng: random.Random, scale: float, decimals: int) -> Any:
    """A shape of the same kind, about `scale` across, somewhere round the origin."""

    def number(low: float, high: float) -> float:
        return round(rng.uniform(low, high) * scale, decimals or None)

    def size(most: float) -> float:
        return max(number(0, most), 10**-decimals)

    x, y = number(-0.6, 0.6), number(-0.6, 0.6)
    if isinstance(shape, Vec2):
        return Vec2(x, y)
    if isinstance(shape, Circle):
        return Circle(x, y, size(0.7))
    if isinstance(shape, Rect):
        return Rect(x, y, size(1.3), size(1.3))
    if isinstance(shape, RotatedRect):
        turn = rng.choice([rng.randrange(-360, 720, 15), rng.randrange(-1800, 3600) / 10])
        return RotatedRect(Rect(x, y, size(1.3), size(1.3)), turn)
    while True:  # points round an ellipse, until rounding leaves them convex
        count = 2 if isinstance(shape, Segment) else rng.randint(3, 7)
        angles = sorted(rng.uniform(0, math.tau) for _ in range(count))[:: rng.choice([1, -1])]
        across, down = size(0.8), size(0.8)
        points = [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]
        try:
            return _like(shape, [[round(n, decimals or None) for n in p] for p in points])
        except ValueError:
            continue


def _points(shape: Polygon | Segment) -> tuple[Vec2, ...]:
    return shape.points if isinstance(shape, Polygon) else shape.corners


def _like(shape: Any, points: list[Any]) -> Polygon | Segment:
    return Polygon(points) if isinstance(shape, Polygon) else Segment(*points)
