"""Answers to lesson 02, written from its text alone."""

import math
from fractions import Fraction

import numpy as np

from tests.exercises.outside import right, wrong


def squared_distance(a, b):
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


def distance(a, b):
    return math.sqrt(squared_distance(a, b))


@right("circles_overlap")
def by_complex_numbers(a, b):
    return abs(complex(a.x, a.y) - complex(b.x, b.y)) < a.radius + b.radius


@right("circles_overlap")
def by_exact_fractions(a, b):
    dx, dy = Fraction(a.x) - Fraction(b.x), Fraction(a.y) - Fraction(b.y)
    return dx * dx + dy * dy < (Fraction(a.radius) + Fraction(b.radius)) ** 2


@right("circles_overlap")
def by_boxes_then_vectors(a, b):
    reach, way = a.radius + b.radius, b.center - a.center
    if abs(way.x) >= reach or abs(way.y) >= reach:
        return False
    return way.dot(way) < reach * reach


@wrong("circles_overlap", "each radius squared on its own")
def squares_each_radius(a, b):
    """Adds the squares of the radii instead of squaring their sum."""
    return squared_distance(a, b) < a.radius**2 + b.radius**2


@wrong("circles_overlap", "touching counted as a hit")
def counts_touching(a, b):
    """Uses <= where < is meant."""
    return distance(a, b) <= a.radius + b.radius


@wrong("circles_overlap")
def skips_equal_centres(a, b):
    """Takes a distance of 0 to mean that a circle is being tested against itself."""
    return 0 < distance(a, b) < a.radius + b.radius


@wrong("circles_overlap")
def truncates_the_distance(a, b):
    """Cuts the distance to a whole number, which shows only with fractional radii."""
    return int(distance(a, b)) < a.radius + b.radius


@right("circle_inside")
def by_the_farthest_point(inner, outer):
    return (inner.center - outer.center).length + inner.radius <= outer.radius


@right("circle_inside")
def by_guarded_squares(inner, outer):
    if inner.radius > outer.radius:
        return False
    return squared_distance(inner, outer) <= (outer.radius - inner.radius) ** 2


@right("circle_inside")
def by_numpy_signed_square(inner, outer):
    room = outer.radius - inner.radius
    return np.square(np.subtract(inner.center, outer.center)).sum() <= np.sign(room) * room**2


@wrong("circle_inside", "a minus sign lost")
def squares_a_negative_room(inner, outer):
    """Squares the difference of the radii, so a bigger inner can pass."""
    return squared_distance(inner, outer) <= (outer.radius - inner.radius) ** 2


@wrong("circle_inside", "touching counted as outside")
def refuses_touching(inner, outer):
    """Uses < where <= is meant."""
    return distance(inner, outer) + inner.radius < outer.radius


@wrong("circle_inside", "touching counted as outside")
def refuses_an_equal_circle(inner, outer):
    """Demands a smaller radius, so a circle is not inside itself."""
    return inner.radius < outer.radius and by_guarded_squares(inner, outer)


@wrong("circle_inside")
def samples_the_outline(inner, outer):
    """Tests eight points of the outline, and misses a bulge between them."""
    r, s = inner.radius, inner.radius * 0.7071
    spots = [(r, 0), (-r, 0), (0, r), (0, -r), (s, s), (s, -s), (-s, s), (-s, -s)]
    return all(math.dist(inner.center + spot, outer.center) <= outer.radius for spot in spots)
