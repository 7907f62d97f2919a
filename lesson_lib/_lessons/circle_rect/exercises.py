"""The exercises of lesson 03."""

import math
from typing import Any

from lesson_lib._lessons.circle_rect.solutions import circle_inside_rect, closest_point_on_rect
from lesson_lib._lessons.shared import mistakes as common
from lesson_lib._lessons.shared.mistakes import centered, circle_rect_mistakes, depth, flipped
from lesson_lib.any_shape import closest_point
from lesson_lib.collision import circle_rect_overlap
from lesson_lib.exercises import Mistake, ShapeExercise
from lesson_lib.exercises.calling import Case
from lesson_lib.exercises.exercise import Imitation
from lesson_lib.shapes import Circle, Rect
from lesson_lib.vector import Vec2


def _onto_outline(rect: Rect, point: Vec2) -> tuple[float, float]:
    x, y = closest_point_on_rect(rect, point)
    exits = (rect.left, y), (rect.right, y), (x, rect.top), (x, rect.bottom)
    return min(exits, key=lambda way_out: math.dist(way_out, point))


def _left_the_inside(case: Case, got: Any, _expected: Any) -> bool:
    rect, point = case
    return depth(rect, *point) > 0 and abs(depth(rect, *got)) < 1e-9


def _nearest_corner(rect: Rect, point: Vec2) -> Vec2:
    return min(rect.corners, key=lambda corner: math.dist(corner, point))


def _is_nearest_corner(case: Case, got: Any) -> bool:
    """Whichever way it breaks a tie."""
    rect, point = case
    nearest = math.dist(_nearest_corner(rect, point), point)
    return got in rect.corners and math.isclose(math.dist(got, point), nearest)


def _fits_one_way(circle: Circle, rect: Rect) -> bool:
    across = min(circle.x - rect.left, rect.right - circle.x)
    return max(across, min(circle.y - rect.top, rect.bottom - circle.y)) >= circle.radius


EXERCISES = [
    ShapeExercise(
        "closest_point_on_rect",
        closest_point_on_rect,
        [(Rect(4, 3, 6, 4), Vec2(12, 5)), (Rect(3, 4, 3, 5), Vec2(4, 2))],
        moving=1,
        read=lambda pair: Vec2(*pair),
        ready_made=[closest_point],
        mistakes=[
            common.corner_for_center(lambda r, p: closest_point_on_rect(centered(r), p)),
            common.width_and_height_swapped(
                lambda r, p: closest_point_on_rect(flipped(r), p),
                lambda r, p: closest_point_on_rect(r, p)[::-1],
            ),
            Mistake(
                "testing corners only",
                "When the point is beside an edge, the closest point is on that edge, and not "
                "at a corner.",
                Imitation(_nearest_corner, _is_nearest_corner),
            ),
            Mistake(
                "min and max swapped",
                "The answer is always the same corner. max keeps a number from falling below "
                "the low edge, and min keeps it from passing the high one.",
                lambda r, p: (r.left, r.top),
                lambda r, p: (r.right, r.bottom),
            ),
            Mistake(
                "y taken as running up",
                "On a screen y runs down, so top is the smaller number, and bottom the larger.",
                lambda r, p: (closest_point_on_rect(r, p)[0], r.bottom),
                lambda r, p: (closest_point_on_rect(r, p)[0], r.top),
            ),
            Mistake(
                "a size taken for an edge",
                "The right edge is at x + width, and the bottom edge is at y + height.",
                lambda r, p: (max(r.x, min(p.x, r.width)), max(r.y, min(p.y, r.height))),
                lambda r, p: (min(max(p.x, r.x), r.width), min(max(p.y, r.y), r.height)),
            ),
            Mistake(
                "a point inside moved to the outline",
                "The rectangle is solid, so a point inside it is its own closest point.",
                _onto_outline,
                symptom=_left_the_inside,
            ),
        ],
    ),
    ShapeExercise(
        "circle_rect_overlap",
        circle_rect_overlap,
        [
            (Circle(4, 6, 2), Rect(5, 3, 8, 6)),
            (Circle(4, 4, 5), Rect(7, 7, 3, 2)),
            (Circle(5, 4, 1), Rect(3, 3, 3, 5)),
        ],
        mistakes=circle_rect_mistakes(lambda function: function),
    ),
    ShapeExercise(
        "circle_inside_rect",
        circle_inside_rect,
        [
            (Circle(7, 6, 2), Rect(3, 3, 9, 6)),
            (Circle(5, 5, 3), Rect(3, 3, 4, 7)),
            (Circle(4, 4, 1), Rect(3, 3, 2, 2)),
        ],
        mistakes=[
            common.touching_is_outside(lambda c, r: depth(r, *c.center) > c.radius),
            common.overlap_for_inside(circle_rect_overlap),
            common.or_for_and(_fits_one_way),
            common.corner_for_center(lambda c, r: circle_inside_rect(c, centered(r))),
            common.width_and_height_swapped(lambda c, r: circle_inside_rect(c, flipped(r))),
            common.only_the_center(lambda c, r: depth(r, *c.center) >= 0),
            Mistake(
                "the rectangle grown instead of shrunk",
                "To fit, the centre must stay one radius inside each edge. "
                "The radius has been added where it should be taken away.",
                lambda c, r: depth(r, *c.center) >= -c.radius,
            ),
        ],
    ),
]
