"""Mistakes that turn up in several lessons. Call one with the functions that make it."""

import math
from collections.abc import Callable
from functools import partial

from lesson_lib.collision import circle_rect_overlap
from lesson_lib.exercises import Mistake
from lesson_lib.exercises.calling import Function
from lesson_lib.shapes import Circle, Rect

touching_counts = partial(
    Mistake,
    "touching counted as a hit",
    "It counts shapes that exactly touch as a hit. Ask what each comparison gives when its "
    "two sides are equal: a test for a hit must then say no, and a test for a gap must say yes.",
)

touching_is_outside = partial(
    Mistake,
    "touching counted as outside",
    "It says False where the inner shape touches the outline, which still counts as inside. "
    "Ask what each comparison gives when its two sides are equal: a test for fitting must then "
    "say yes, and a test for sticking out must say no.",
)

or_for_and = partial(
    Mistake,
    "“and” and “or” mixed up",
    "It says True when only some of the conditions hold, though one that fails is enough for "
    "False. Look at how they are joined: reasons to say True take “and”, and reasons to say "
    "False take “or”.",
)

corner_for_center = partial(
    Mistake,
    "a corner taken for the centre",
    "A rectangle's (x, y) is its top-left corner, and a circle's (x, y) is its centre. "
    "A rectangle runs from x to x + width, so its centre is half a width further on.",
)

width_and_height_swapped = partial(
    Mistake,
    "x and y swapped",
    "The width belongs with x and the height with y. They have changed places.",
)

circle_as_box = partial(
    Mistake,
    "the circle taken as a box",
    "Testing x and y separately tests the square round the circle, and its corners stick "
    "out. Put dx and dy together into one distance.",
)

square_against_length = partial(
    Mistake,
    "a square compared with a length",
    "One side of the comparison is squared and the other is not. "
    "Compare the distance with a length, or d² with that whole length squared.",
)

inside_missed = partial(
    Mistake,
    "a shape wholly inside is missed",
    "It notices outlines that cross. When one shape lies wholly inside the other, "
    "no outlines cross, and yet they overlap.",
)

overlap_for_inside = partial(
    Mistake,
    "overlapping taken for inside",
    "It says True for a shape that is partly in. Inside means that no part sticks out.",
)

roles_swapped = partial(
    Mistake,
    "inner and outer swapped",
    "It says True when the outer shape lies inside the inner one. The order matters.",
)

back_to_front = partial(
    Mistake,
    "True and False the wrong way round",
    "It gives the opposite of the right answer. Look at the direction of the test.",
)

halved_for_root = partial(
    Mistake,
    "** 1/2 written for a root",
    "A power comes before a division, so d ** 1/2 is half of d. Write d ** 0.5 or math.sqrt(d).",
)

legs_added = partial(
    Mistake,
    "dx and dy added",
    "dx + dy is the distance if you walk across and then down. The straight "
    "distance is the square root of dx² + dy².",
)

only_the_center = partial(
    Mistake,
    "only the centre tested",
    "The centre can be inside while the edge of the circle is outside. Use the radius too.",
)

only_the_end = partial(
    Mistake,
    "only the end of the move tested",
    "That is the test that lets a bullet through. Look at the whole move.",
)

toward_zero = partial(
    Mistake,
    "rounding toward zero",
    "int(-0.5) is 0, but that point is in column -1. Use math.floor.",
)


# Wrong ways to measure from a point to a rectangle.


def centered(rect: Rect) -> Rect:
    """The rectangle that has this one's corner as its centre."""
    return Rect(rect.x - rect.width / 2, rect.y - rect.height / 2, rect.width, rect.height)


def flipped(rect: Rect) -> Rect:
    return Rect(rect.x, rect.y, rect.height, rect.width)


def depth(rect: Rect, x: float, y: float) -> float:
    """How far inside a point is. Negative outside."""
    return min(x - rect.left, rect.right - x, y - rect.top, rect.bottom - y)


def _gaps(circle: Circle, rect: Rect) -> tuple[float, float]:
    x, y = circle.x, circle.y
    return max(rect.left - x, x - rect.right, 0), max(rect.top - y, y - rect.bottom, 0)


def _gap(circle: Circle, rect: Rect) -> float:
    return math.hypot(*_gaps(circle, rect))


def _covers_corner(circle: Circle, rect: Rect) -> bool:
    return any(math.dist(corner, circle.center) < circle.radius for corner in rect.corners)


def circle_rect_mistakes(adapt: Callable[[Function], Function]) -> list[Mistake]:
    """The mistakes of the upright test. `adapt` fits each one to the exercise's arguments."""
    mistakes = [
        touching_counts(lambda c, r: _gap(c, r) <= c.radius),
        circle_as_box(lambda c, r: max(_gaps(c, r)) < c.radius),
        or_for_and(lambda c, r: min(_gaps(c, r)) < c.radius),
        square_against_length(
            lambda c, r: _gap(c, r) ** 2 < c.radius, lambda c, r: _gap(c, r) < c.radius**2
        ),
        inside_missed(
            lambda c, r: _gap(c, r) < c.radius and depth(r, c.x, c.y) < c.radius,
            lambda c, r: 0 < _gap(c, r) < c.radius,
        ),
        corner_for_center(lambda c, r: circle_rect_overlap(c, centered(r))),
        width_and_height_swapped(lambda c, r: circle_rect_overlap(c, flipped(r))),
        back_to_front(lambda c, r: not circle_rect_overlap(c, r)),
        Mistake(
            "testing corners only",
            "A circle can cut into the middle of an edge without covering any corner. "
            "Measure to the closest point of the rectangle, wherever that is.",
            _covers_corner,
            lambda c, r: _covers_corner(c, r) or depth(r, c.x, c.y) > 0,
        ),
        Mistake(
            "the radius left out",
            "It asks only whether the centre is in the rectangle. The rim can reach in too.",
            lambda c, r: depth(r, c.x, c.y) > 0,
        ),
        Mistake(
            "measuring to the rectangle's centre",
            "The circle reaches the rectangle's edge long before it reaches the rectangle's "
            "centre. Measure to the closest point.",
            lambda c, r: math.dist(c.center, r.center) < c.radius,
        ),
    ]
    for mistake in mistakes:
        mistake.functions = tuple(map(adapt, mistake.functions))
    return mistakes
