"""Answers to lesson 00, written from its text alone."""

import math

import numpy as np

from tests.exercises.outside import right, wrong


@right("distance_between")
def by_complex_numbers(a, b):
    return abs(complex(b.x, b.y) - complex(a.x, a.y))


@right("distance_between")
def by_numpy_norm(a, b):
    return np.linalg.norm(np.subtract(b, a))


@right("distance_between")
def by_projecting_on_the_heading(a, b):
    dx, dy = b.x - a.x, b.y - a.y
    angle = math.atan2(dy, dx)
    return dx * math.cos(angle) + dy * math.sin(angle)


@wrong("distance_between", "the root left out")
def forgets_the_root(a, b):
    """Returns the square of the distance."""
    return (b.x - a.x) ** 2 + (b.y - a.y) ** 2


@wrong("distance_between")
def drops_the_signs_first(a, b):
    """Takes abs of each coordinate, which is wrong across an axis."""
    return math.hypot(abs(b.x) - abs(a.x), abs(b.y) - abs(a.y))


@wrong("distance_between")
def rounds_to_two_places(a, b):
    """Rounds the result, so points 0.004 apart are 0 apart."""
    return round(math.dist(a, b), 2)


@wrong("distance_between")
def divides_by_the_cosine(a, b):
    """Uses dx / cos, which gives 0 when one point is straight above the other."""
    dx, dy = b.x - a.x, b.y - a.y
    return dx / math.cos(math.atan2(dy, dx))
