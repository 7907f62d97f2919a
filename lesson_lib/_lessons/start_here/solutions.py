"""The plainest right answer to lesson 00's exercise."""

import math

from lesson_lib import Vec2


def distance_between(a: Vec2, b: Vec2) -> float:
    dx, dy = b.x - a.x, b.y - a.y
    return math.sqrt(dx * dx + dy * dy)
