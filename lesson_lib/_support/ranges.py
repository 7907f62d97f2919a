"""One axis at a time: a number in a range, and when a moving number is in one."""

import math
from fractions import Fraction

from lesson_lib.shapes import Rect
from lesson_lib.vector import Vec2


def clamp(value: float, low: float, high: float) -> float:
    """The number from low to high that is nearest to value."""
    return max(low, min(value, high))


# Circles are swept in exact fractions: no speed overflows them, and a graze stays a graze.
Number = float | Fraction


def window(near: Number, far: Number, step: Number) -> tuple[Number, Number]:
    """On one axis, the times between which step × time lies from near to far."""
    if step == 0:
        return (-math.inf, math.inf) if near < 0 < far else (math.inf, -math.inf)
    return min(near / step, far / step), max(near / step, far / step)


def windows(box: Rect, motion: Vec2, wall: Rect) -> list[tuple[Number, Number]]:
    """When the shadows overlap across, and when they overlap down."""
    across = window(wall.left - box.right, wall.right - box.left, motion.x)
    down = window(wall.top - box.bottom, wall.bottom - box.top, motion.y)
    return [across, down]
