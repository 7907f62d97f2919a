"""The exercise of lesson 00."""

import math
from typing import Any

from lesson_lib._lessons.shared import mistakes as common
from lesson_lib._lessons.start_here.solutions import distance_between
from lesson_lib.exercises import Mistake, ShapeExercise
from lesson_lib.exercises.calling import Case
from lesson_lib.exercises.shapes import one_number
from lesson_lib.vector import Vec2


def _draw_reach(ax: Any, case: Case, distance: float, color: str) -> None:
    """A bar of that length from a toward b. The right one ends on b."""
    from lesson_lib.live import Pen, colors

    a, b = case
    if abs(distance) < 1e9:
        right = color == colors.CLEAR
        Pen(ax).line([a, a + (b - a).unit() * distance], color, width=8 if right else 2.5)


EXERCISES = [
    ShapeExercise(
        "distance_between",
        distance_between,
        [(Vec2(1, 2), Vec2(5, 5)), (Vec2(6, 1), Vec2(2, 3))],
        read=one_number,
        draw_answer=_draw_reach,
        mistakes=[
            common.halved_for_root(lambda a, b: (b - a).dot(b - a) ** 1 / 2),
            Mistake(
                "the root left out",
                "dx² + dy² is the square of the distance. Take its root, with math.sqrt.",
                lambda a, b: (b - a).dot(b - a),
            ),
            common.legs_added(
                lambda a, b: abs(b.x - a.x) + abs(b.y - a.y), lambda a, b: b.x - a.x + b.y - a.y
            ),
            Mistake(
                "the points added",
                "The arrow from a to b is the end minus the start, in x and in y.",
                lambda a, b: math.hypot(a.x + b.x, a.y + b.y),
            ),
        ],
    )
]
