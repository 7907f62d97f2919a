"""Wrong ways to measure from a point to a rectangle, shared by lessons 03 and 04."""

import math
from collections.abc import Callable

from lesson_lib._lessons.shared import mistakes as common
from lesson_lib._support.catalogues import later
from lesson_lib.collision import circle_rect_overlap
from lesson_lib.exercises import Mistake
from lesson_lib.exercises._calling import Function
from lesson_lib.shapes import Circle, Rect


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

    def each(*functions: Function) -> list[Function]:
        return [adapt(function) for function in functions]

    return [
        common.touching_counts(*each(lambda c, r: _gap(c, r) <= c.radius)),
        common.circle_as_box(*each(lambda c, r: max(_gaps(c, r)) < c.radius)),
        common.or_for_and(*each(lambda c, r: min(_gaps(c, r)) < c.radius)),
        common.square_against_length(
            *each(lambda c, r: _gap(c, r) ** 2 < c.radius, lambda c, r: _gap(c, r) < c.radius**2)
        ),
        common.inside_missed(
            *each(
                lambda c, r: _gap(c, r) < c.radius and depth(r, c.x, c.y) < c.radius,
                lambda c, r: 0 < _gap(c, r) < c.radius,
            )
        ),
        common.corner_for_center(*each(lambda c, r: circle_rect_overlap(c, centered(r)))),
        common.width_and_height_swapped(*each(lambda c, r: circle_rect_overlap(c, flipped(r)))),
        common.back_to_front(*each(lambda c, r: not circle_rect_overlap(c, r))),
        Mistake(
            later("testing corners only"),
            later(
                "A circle can cut into the middle of an edge without covering any corner. "
                "Measure to the closest point of the rectangle, wherever that is."
            ),
            *each(_covers_corner, lambda c, r: _covers_corner(c, r) or depth(r, c.x, c.y) > 0),
        ),
        Mistake(
            later("the radius left out"),
            later("It asks only whether the centre is in the rectangle. The rim can reach in too."),
            *each(lambda c, r: depth(r, c.x, c.y) > 0),
        ),
        Mistake(
            later("measuring to the rectangle's centre"),
            later("The circle meets the rectangle's closest point long before its centre."),
            *each(lambda c, r: math.dist(c.center, r.center) < c.radius),
        ),
    ]
