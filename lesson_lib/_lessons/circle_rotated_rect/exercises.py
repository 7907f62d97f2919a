"""The exercises of lesson 04."""

import math
from collections.abc import Iterator

from lesson_lib._lessons.circle_rotated_rect.solutions import point_in_rotated_rect
from lesson_lib._lessons.shared import mistakes as common
from lesson_lib._lessons.shared.mistakes import circle_rect_mistakes, depth
from lesson_lib.any_shape import overlaps
from lesson_lib.collision import circle_rect_overlap, circle_rotated_rect_overlap
from lesson_lib.exercises import Mistake, ShapeExercise
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.placing import bounds
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.vector import Vec2


def _back(point: Vec2, rotated: RotatedRect) -> Vec2:
    return point.rotated(-rotated.degrees, about=rotated.center)


def _new_x_used_for_y(point: Vec2, rotated: RotatedRect) -> Vec2:
    cos, sin = Vec2(1, 0).rotated(-rotated.degrees)
    dx, dy = point - rotated.center
    dx = dx * cos - dy * sin
    return rotated.center + Vec2(dx, dx * sin + dy * cos)


def _box_round(rotated: RotatedRect) -> Rect:
    left, top, right, bottom = bounds(rotated)
    return Rect(left, top, right - left, bottom - top)


def _turning_mistakes(upright: Function, *, planted: bool) -> list[Mistake]:
    """Every wrong way to turn back. `upright(shape, point, rect)` finishes the test."""

    def each(*turns: Function) -> list[Function]:
        return [
            lambda shape, r, turn=turn: upright(shape, turn(Vec2(shape.x, shape.y), r), r.rect)
            for turn in turns
        ]

    return [
        Mistake(
            "the rotation ignored",
            "It tests the rectangle as it lay before it was turned. "
            "First turn the point back by the rectangle's angle, about the rectangle's centre.",
            *each(lambda p, r: p),
            planted=planted,
        ),
        Mistake(
            "turning by +θ",
            "It tests the rectangle's mirror image. "
            "The rectangle was turned by θ, so undo that by turning through −θ.",
            *each(lambda p, r: p.rotated(r.degrees, about=r.center)),
        ),
        Mistake(
            "turning about the wrong pivot",
            "The rectangle turns about its own centre, not its corner or the origin. "
            "Subtract the centre, turn, and add the centre back.",
            *each(
                lambda p, r: p.rotated(-r.degrees),
                lambda p, r: p.rotated(-r.degrees, about=(r.rect.x, r.rect.y)),
                lambda p, r: p.rotated(r.degrees),
                lambda p, r: p.rotated(r.degrees, about=(r.rect.x, r.rect.y)),
            ),
        ),
        Mistake(
            "the angle in the wrong unit",
            "The rectangle's angle is in degrees. math.cos and math.sin want radians, so "
            "convert with math.radians for them. Vec2.rotated wants degrees as they are.",
            *each(
                lambda p, r: p.rotated(-math.degrees(r.degrees), about=r.center),
                lambda p, r: p.rotated(math.degrees(r.degrees), about=r.center),
                lambda p, r: p.rotated(-math.radians(r.degrees), about=r.center),
                lambda p, r: p.rotated(-math.degrees(math.degrees(r.degrees)), about=r.center),
            ),
        ),
        Mistake(
            "the centre not added back",
            "After the turn the point is measured from the rectangle's centre, "
            "but the edges are still measured from the origin. Add the centre back.",
            *each(lambda p, r: _back(p, r) - r.center),
        ),
        Mistake(
            "the new x used to find the new y",
            "Both turned coordinates come from the old dx and dy. Give them new names.",
            *each(_new_x_used_for_y),
        ),
        Mistake(
            "the upright box round the rectangle",
            "The box round the turned corners is bigger than the rectangle itself.",
            lambda shape, r: upright(shape, Vec2(shape.x, shape.y), _box_round(r)),
        ),
    ]


def _after_turning_back(upright: Function) -> Function:
    return lambda c, r: upright(Circle(*_back(c.center, r), c.radius), r.rect)


def _barely_turned(shape: Function) -> Iterator[Case]:
    """A plank so long that the slightest turn matters at its end. `shape(x, y)` is put there."""
    for degrees in 0.00005, -0.00005:
        yield shape(9000, 0.004), RotatedRect(Rect(-10_000, -2, 20_000, 2), degrees)


_PLANK = Rect(4, 5, 8, 2)

EXERCISES = [
    ShapeExercise(
        "circle_rotated_rect_overlap",
        circle_rotated_rect_overlap,
        [
            (Circle(11, 8, 1), RotatedRect(_PLANK, 30)),
            (Circle(4, 4, 2), RotatedRect(Rect(4, 4, 8, 6), 120)),
            (Circle(3, 5, 2), RotatedRect(Rect(4, 4, 4, 2), 0)),
        ],
        extra_cases=lambda _: _barely_turned(lambda x, y: Circle(x, y + 1, 1)),
        mistakes=[
            *_turning_mistakes(
                lambda c, p, rect: circle_rect_overlap(Circle(p.x, p.y, c.radius), rect),
                planted=False,
            ),
            *circle_rect_mistakes(_after_turning_back),
        ],
    ),
    ShapeExercise(
        "point_in_rotated_rect",
        point_in_rotated_rect,
        [
            (Vec2(11, 8), RotatedRect(_PLANK, 30)),
            (Vec2(5, 4), RotatedRect(Rect(4, 3, 4, 6), 120)),
            (Vec2(5, 5), RotatedRect(Rect(4, 4, 4, 2), 0)),
        ],
        extra_cases=lambda _: _barely_turned(Vec2),
        mistakes=[
            *_turning_mistakes(lambda _, p, rect: depth(rect, p.x, p.y) > 0, planted=True),
            common.touching_counts(lambda p, r: depth(r.rect, *_back(p, r)) >= 0),
        ],
        ready_made=[overlaps],
    ),
]
