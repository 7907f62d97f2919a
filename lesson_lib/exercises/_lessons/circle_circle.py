"""The exercises of lesson 02."""

import math

from lesson_lib.collision import circles_overlap
from lesson_lib.exercises import Mistake, ShapeExercise
from lesson_lib.exercises._calling import Function
from lesson_lib.exercises._lessons import _shared
from lesson_lib.language import _later
from lesson_lib.shapes import Circle


def circle_inside(inner: Circle, outer: Circle) -> bool:
    # The inner circle's far side lies one radius beyond its centre.
    distance = math.hypot(inner.x - outer.x, inner.y - outer.y)
    return distance + inner.radius <= outer.radius


def _distance(a: Circle, b: Circle) -> float:
    return math.hypot(b.x - a.x, b.y - a.y)


def _squared(a: Circle, b: Circle) -> float:
    return (b.x - a.x) ** 2 + (b.y - a.y) ** 2


def _longer_leg(a: Circle, b: Circle) -> float:
    return max(abs(b.x - a.x), abs(b.y - a.y))


def _from_corner(circle: Circle) -> Circle:
    return Circle(circle.x + circle.radius, circle.y + circle.radius, circle.radius)


def _radii_squared_apart(function: Function) -> Mistake:
    return Mistake(
        _later("each radius squared on its own"),
        _later(
            "(r₁ + r₂)² is not r₁² + r₂², and (r₁ − r₂)² is not r₁² − r₂². "
            "Combine the radii first, and square the result."
        ),
        function,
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
            _shared.touching_counts(lambda a, b: _distance(a, b) <= a.radius + b.radius),
            _shared.square_against_length(
                lambda a, b: _squared(a, b) < a.radius + b.radius,
                lambda a, b: _distance(a, b) < (a.radius + b.radius) ** 2,
            ),
            _radii_squared_apart(lambda a, b: _squared(a, b) < a.radius**2 + b.radius**2),
            _shared.circle_as_box(lambda a, b: _longer_leg(a, b) < a.radius + b.radius),
            _shared.inside_missed(
                lambda a, b: abs(a.radius - b.radius) < _distance(a, b) < a.radius + b.radius
            ),
            _shared.corner_for_center(
                lambda a, b: circles_overlap(_from_corner(a), _from_corner(b))
            ),
            _shared.back_to_front(lambda a, b: not circles_overlap(a, b)),
            Mistake(
                _later("one radius left out"),
                _later("Each circle reaches toward the other, so the limit is both radii added."),
                lambda a, b: _distance(a, b) < a.radius,
                lambda a, b: _distance(a, b) < b.radius,
                lambda a, b: _distance(a, b) < max(a.radius, b.radius),
                lambda a, b: _distance(a, b) < 2 * a.radius,
                lambda a, b: _distance(a, b) < 2 * b.radius,
            ),
            Mistake(
                _later("dx and dy added"),
                _later(
                    "dx + dy is the way round two sides of the triangle. "
                    "The straight distance is the root of dx² + dy²."
                ),
                lambda a, b: abs(b.x - a.x) + abs(b.y - a.y) < a.radius + b.radius,
            ),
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
            _shared.touching_is_outside(lambda a, b: _distance(a, b) + a.radius < b.radius),
            _shared.overlap_for_inside(circles_overlap),
            _shared.roles_swapped(lambda a, b: circle_inside(b, a)),
            _shared.square_against_length(lambda a, b: _squared(a, b) + a.radius <= b.radius),
            _shared.circle_as_box(lambda a, b: _longer_leg(a, b) + a.radius <= b.radius),
            _radii_squared_apart(lambda a, b: _squared(a, b) <= b.radius**2 - a.radius**2),
            Mistake(
                _later("a minus sign lost"),
                _later(
                    "When the inner circle is the bigger one, the room to spare is negative, and "
                    "squaring or abs hides that. A big circle never fits inside a small one."
                ),
                lambda a, b: _squared(a, b) <= (b.radius - a.radius) ** 2,
            ),
            Mistake(
                _later("only the centre tested"),
                _later("The centre can be inside while the rim sticks out. Allow for the radius."),
                lambda a, b: _distance(a, b) <= b.radius,
            ),
        ],
    ),
]
