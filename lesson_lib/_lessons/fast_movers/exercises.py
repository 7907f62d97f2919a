"""The exercises of lesson 12."""

import math
from collections.abc import Iterator
from functools import partial
from operator import le, lt
from typing import Any

from lesson_lib._lessons.fast_movers.solutions import ball_hit_time, box_hit_time
from lesson_lib._lessons.shared import mistakes as common
from lesson_lib.collision import circles_overlap, rects_overlap
from lesson_lib.exercises import Mistake
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import draw_moved, drawable
from lesson_lib.exercises.placing import TINY, middle
from lesson_lib.exercises.shapes import ExactExercise
from lesson_lib.live import Pen, colors
from lesson_lib.motion import sweep, window
from lesson_lib.shapes import Circle, Rect, shifted
from lesson_lib.vector import Vec2


def draw_impact(ax: Any, case: Case, time: float, color: str) -> None:
    """The mover's whole move, and where it is at the answer's time."""
    shape, motion, _ = case
    Pen(ax).arrow(middle(shape), middle(shape) + motion, colors.GHOST, width=2)
    if drawable(time):
        draw_moved(ax, shape, motion * time, color)


def _read_time(value: Any) -> float:
    value = getattr(value, "time", value)
    if isinstance(value, str) or type(value).__name__.startswith("bool"):
        raise TypeError("a time is a number")
    return float(value)


def _close_calls(shape: Function) -> Iterator[Case]:
    """Both exercises' hard cases, in all four directions. `shape(x, y, r)` is 2r across."""
    for turn in 0, 90, 180, 270:
        for start, speed in [
            *[((-6, 0), 4), ((-4, 0), 2), ((-6, 0), 4.01), ((-6, 0), 3.99)],  # touch at time 1
            *[((-2, 0), 4), ((-2, 0), -4), ((-2, 0), 0), ((0, 2), 4)],  # touch at time 0
            *[((-4, 2), 8), ((-4, 1.99), 8), ((-1, 0), -4), ((0, 0), 0)],  # graze, and start inside
            *[((-70, 0.5), 3000), ((-2.0002, 0), 0.0005)],  # a bullet, and a snail
            *[((-2 - TINY / 2, 0), TINY), ((-4, 2 - TINY), 8), ((-6, 0), 4 + TINY)],
        ]:
            x, y = Vec2(*start).rotated(turn)
            yield shape(x + 5, y + 4, 1), Vec2(speed, 0).rotated(turn), shape(5, 4, 1)


def _box_cases(_rng: object) -> Iterator[Case]:
    yield from _close_calls(lambda x, y, r: Rect(x - r, y - r, 2 * r, 2 * r))
    # It skims along, and drifts by less than a millionth: just enough to catch the wall.
    yield Rect(0, 4e-7, 2, 2), Vec2(8, -9e-7), Rect(9, -3, 2, 3)
    yield Rect(4e-7, 0, 2, 2), Vec2(-9e-7, 8), Rect(-3, 9, 3, 2)


def _box_with(
    opens: Function = lambda times: max(*times, 0),
    closes: Function = lambda times: min(*times, 1),
    window: Function = window,
    less: Function = lt,
) -> Function:
    """`box_hit_time` with a part replaced. `opens` and `closes` get a time from each axis."""

    def answer(box: Rect, motion: Vec2, wall: Rect) -> Any:
        x_opens, x_closes = window(wall.left - box.right, wall.right - box.left, motion.x)
        y_opens, y_closes = window(wall.top - box.bottom, wall.bottom - box.top, motion.y)
        time = opens([x_opens, y_opens])
        return time if less(time, closes([x_closes, y_closes])) else None

    return answer


def _ball_rule(rule: Function) -> Function:
    """`rule` gets the two times at which the ball's endless line crosses the other's reach."""

    def answer(ball: Circle, motion: Vec2, other: Circle) -> Any:
        apart, reach = ball.center - other.center, ball.radius + other.radius
        a, b, c = motion.dot(motion), 2 * apart.dot(motion), apart.dot(apart) - reach**2
        if circles_overlap(ball, other):
            return 0
        root = math.sqrt(max(b * b - 4 * a * c, 0))
        return rule((-b - root) / (2 * a), (-b + root) / (2 * a)) if root else None

    return answer


def _gap(a: Any, b: Any) -> float:
    """Between two balls or two boxes. It is 0 when they touch."""
    if isinstance(a, Circle):
        return float(math.dist(a.center, b.center) - a.radius - b.radius)
    return float(max(b.left - a.right, a.left - b.right, b.top - a.bottom, a.top - b.bottom))


def _only_touches(case: Case, got: Any, expected: Any) -> bool:
    """It calls a miss a hit, at a time when the two exactly touch."""
    mover, motion, other = case
    gap = _gap(shifted(mover, motion * got), other)
    return expected is None and 0 <= got <= 1 and abs(gap) < 1e-9


_too_late = partial(
    Mistake,
    "a hit after the move is over",
    "The move ends at time 1. What would happen later is a miss for now.",
)

_behind = partial(
    Mistake,
    "a hit in the past",
    "A negative time means that the obstacle is behind the moving shape. The "
    "shape is moving away from it, so that is a miss.",
)


EXERCISES = [
    ExactExercise(
        "box_hit_time",
        box_hit_time,
        [
            (Rect(0, 2, 2, 2), Vec2(8, 2), Rect(6, 1, 1, 5)),
            (Rect(9, 8, 1, 2), Vec2(-4, -8), Rect(5, 2, 4, 1)),
            (Rect(0, 2, 2, 1), Vec2(8, 0), Rect(5, 1, 1, 4)),
            (Rect(3, 8, 1, 2), Vec2(0, -4), Rect(2, 4, 3, 2)),
            (Rect(2, 2, 2, 2), Vec2(0, 0), Rect(3, 3, 3, 2)),
        ],
        extra_cases=_box_cases,
        read=_read_time,
        draw_answer=draw_impact,
        ready_made=[sweep],
        mistakes=[
            _too_late(_box_with(closes=min)),
            _behind(lambda *case: (time := _box_with(max)(*case)) and max(time, 0), _box_with(max)),
            common.touching_counts(_box_with(less=le), symptom=_only_touches),
            Mistake(
                "the earlier window taken",
                "One open window is not a hit yet. Wait for the one that opens later.",
                _box_with(opens=lambda times: max(min(times), 0)),
            ),
            Mistake(
                "a window that has closed again",
                "The first window may close before the second opens. That is a miss.",
                _box_with(closes=lambda times: min(max(times), 1)),
                _box_with(closes=lambda _: 1),
            ),
            Mistake(
                "dividing by a motion of zero",
                "A box that does not move along an axis has no times to work out there. "
                "That window is open always, or never.",
                _box_with(window=lambda near, far, step: sorted([near / step, far / step])),
            ),
            Mistake(
                "a still axis taken as always open",
                "With no motion along an axis, shadows that are apart stay apart.",
                _box_with(window=lambda *axis: window(*axis) if axis[2] else (0, 1)),
                lambda box, motion, wall: box_hit_time(box, motion, wall) if any(motion) else 0,
            ),
            Mistake(
                "moving left or up is missed",
                "A negative motion swaps the two times. The window always opens at the "
                "smaller one.",
                _box_with(window=lambda *axis: window(*axis)[:: -1 if axis[2] < 0 else 1]),
            ),
            common.only_the_end(
                lambda box, motion, wall: 1 if rects_overlap(shifted(box, motion), wall) else None
            ),
        ],
    ),
    ExactExercise(
        "ball_hit_time",
        ball_hit_time,
        [
            (Circle(8, 5, 1), Vec2(3, 1), Circle(4, 4, 2)),
            (Circle(0, 3, 1), Vec2(8, 0), Circle(6, 4, 2)),
            (Circle(7, 9, 2), Vec2(-3, -9), Circle(4, 3, 1)),
            (Circle(3, 3, 1), Vec2(0, 0), Circle(6, 4, 1)),
        ],
        extra_cases=lambda _: _close_calls(Circle),
        read=_read_time,
        draw_answer=draw_impact,
        ready_made=[sweep],
        mistakes=[
            _behind(
                _ball_rule(lambda enters, _: max(enters, 0) if enters < 1 else None),
                _ball_rule(lambda enters, _: enters if enters < 1 else None),
                planted=True,
            ),
            _too_late(_ball_rule(lambda enters, _: enters if enters >= 0 else None)),
            common.touching_counts(
                _ball_rule(lambda enters, _: enters if 0 <= enters <= 1 else None),
                symptom=_only_touches,
            ),
            Mistake(
                "the way out taken for the way in",
                "The larger solution is the time at which the ball comes out again. The hit "
                "is at the smaller one.",
                _ball_rule(lambda _, leaves: leaves if 0 < leaves < 1 else None),
            ),
        ],
    ),
]
