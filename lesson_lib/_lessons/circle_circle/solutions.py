"""The plainest right answers to lesson 02's exercises."""

import math

from lesson_lib import Circle


def circles_overlap(a: Circle, b: Circle) -> bool:
    dx, dy = b.x - a.x, b.y - a.y
    reach = a.radius + b.radius
    return dx * dx + dy * dy < reach * reach


def circle_inside(inner: Circle, outer: Circle) -> bool:
    # The inner circle's far side lies one radius beyond its centre.
    distance = math.hypot(inner.x - outer.x, inner.y - outer.y)
    return distance + inner.radius <= outer.radius
