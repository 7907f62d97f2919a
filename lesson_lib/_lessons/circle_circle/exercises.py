"""The exercises of lesson 02."""

import math
from functools import partial

from lesson_lib._lessons.circle_circle.solutions import circle_inside
from lesson_lib._lessons.shared import mistakes as common
from lesson_lib.collision import circles_overlap
from lesson_lib.exercises import Mistake, ShapeExercise
from lesson_lib.shapes import Circle


def _distance(a: Circle, b: Circle) -> float:
    return math.hypot(b.x - a.x, b.y - a.y)


def _squared(a: Circle, b: Circle) -> float:
    return (b.x - a.x) ** 2 + (b.y - a.y) ** 2


def _longer_leg(a: Circle, b: Circle) -> float:
    return max(abs(b.x - a.x), abs(b.y - a.y))


def _from_corner(circle: Circle) -> Circle:
    return Circle(circle.x + circle.radius, circle.y + circle.radius, circle.radius)


_radii_squared_apart = partial(
    Mistake,
    "each radius squared on its own",
    "(r₁ + r₂)² is not r₁² + r₂², and (r₁ − r₂)² is not r₁² − r₂². "
    "Combine the radii first, and square the result.",
)


EXERCISES = [
    ShapeExercise(
        "circles_overlap",
        circles_overlap,
        [
            (Circle(4, 5, 2), Circle(8, 6, 3)),
            (Circle(6, 5, 1), Circle(7, 6, 4)),
            (Circle(6, 6, 3), Circle(7, 6, 1)),
            (Circle(4, 4, 2), Circle(6, 5, 2)),
        ],
        mistakes=[
            common.halved_for_root(lambda a, b: _squared(a, b) ** 1 / 2 < a.radius + b.radius),
            common.touching_counts(lambda a, b: _distance(a, b) <= a.radius + b.radius),
            common.square_against_length(
                lambda a, b: _squared(a, b) < a.radius + b.radius,
                lambda a, b: _distance(a, b) < (a.radius + b.radius) ** 2,
            ),
            _radii_squared_apart(lambda a, b: _squared(a, b) < a.radius**2 + b.radius**2),
            common.circle_as_box(lambda a, b: _longer_leg(a, b) < a.radius + b.radius),
            common.inside_missed(
                lambda a, b: abs(a.radius - b.radius) < _distance(a, b) < a.radius + b.radius
            ),
            common.corner_for_center(
                lambda a, b: circles_overlap(_from_corner(a), _from_corner(b))
            ),
            common.back_to_front(lambda a, b: not circles_overlap(a, b)),
            Mistake(
                "one radius left out",
                "Each circle reaches toward the other, so the limit is both radii added.",
                lambda a, b: _distance(a, b) < a.radius,
                lambda a, b: _distance(a, b) < b.radius,
                lambda a, b: _distance(a, b) < max(a.radius, b.radius),
                lambda a, b: _distance(a, b) < 2 * a.radius,
                lambda a, b: _distance(a, b) < 2 * b.radius,
            ),
            common.legs_added(lambda a, b: abs(b.x - a.x) + abs(b.y - a.y) < a.radius + b.radius),
        ],
    ),
    ShapeExercise(
        "circle_inside",
        circle_inside,
        [
            (Circle(7, 6, 2), Circle(8, 7, 5)),
            (Circle(6, 6, 4), Circle(7, 6, 2)),
            (Circle(5, 5, 2), Circle(5, 5, 2)),
            (Circle(8, 7, 1), Circle(7, 7, 6)),
        ],
        mistakes=[
            common.touching_is_outside(lambda a, b: _distance(a, b) + a.radius < b.radius),
            common.overlap_for_inside(circles_overlap),
            common.roles_swapped(lambda a, b: circle_inside(b, a)),
            common.square_against_length(lambda a, b: _squared(a, b) + a.radius <= b.radius),
            common.circle_as_box(lambda a, b: _longer_leg(a, b) + a.radius <= b.radius),
            _radii_squared_apart(lambda a, b: _squared(a, b) <= b.radius**2 - a.radius**2),
            Mistake(
                "a minus sign lost",
                "When the inner circle is the bigger one, the outer radius minus the inner "
                "radius is negative. Squaring or abs removes that minus sign. A big circle "
                "never fits inside a small one.",
                lambda a, b: _squared(a, b) <= (b.radius - a.radius) ** 2,
            ),
            common.only_the_center(lambda a, b: _distance(a, b) <= b.radius),
        ],
    ),
]
