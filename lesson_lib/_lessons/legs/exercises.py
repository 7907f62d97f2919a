"""Lesson 19's exercises: a knee, a step, and a foot that lands."""

import math
import random
from collections.abc import Iterator
from typing import Any

from lesson_lib import skin
from lesson_lib._lessons.legs.solutions import knee, move_foot, step
from lesson_lib._lessons.shared.animals import draw_points
from lesson_lib._lessons.shared.chains import random_point
from lesson_lib.exercises.calling import Case
from lesson_lib.exercises.compare import still
from lesson_lib.exercises.exercise import Exercise, Mistake
from lesson_lib.exercises.shapes import two_numbers
from lesson_lib.exercises.values import same
from lesson_lib.live import Pen, colors
from lesson_lib.vector import Vec2


def _legs(rng: random.Random) -> Iterator[Case]:
    for foot, upper, lower in [((9, 2), 5, 5), ((1, 7), 4, 3), ((6, 2), 3, 4)]:
        yield from (((1, 2), foot, upper, lower, side) for side in (1, -1))
    for foot, upper, lower in [((13, 2), 5, 5), ((2, 2), 5, 2), ((2, 2), 2, 5), ((1, 2), 3, 3)]:
        yield (1, 2), foot, upper, lower, 1  # too far, too near in both ways, and on the hip
    yield (0, 0), (3e-5, 0), 5, 2, 1  # almost on the hip
    for size in [0.01, 1, 1, 1, 500] * 40:
        hip, bones = random_point(rng), [size * rng.uniform(1, 5) for _ in range(2)]
        end = skin.toward(hip, rng.uniform(0, 360), size * rng.uniform(0.1, 9))
        yield hip, end, *bones, rng.choice([1, -1])


def _judge_knee(case: Case, got: Any, right: Any) -> bool:
    """With the foot on the hip, the upper bone may point any way."""
    hip, foot, upper, *_ = case
    return same(math.dist(hip, got), upper) if hip == foot else same(got, right)


def _draw_leg(pen: Pen, case: Case, got: Any, right: Any) -> None:
    hip, foot, upper, lower, _ = case
    pen.circles([hip, foot], [upper, lower], colors.GHOST, fill=0.08, width=1.5)
    pen.line([hip, right, foot], colors.CLEAR, width=4)
    pen.dots([hip], colors.WALL, size=13, marker="s")
    pen.dots([foot], colors.FIRST, size=13)
    draw_points(pen, [got] if got else [], [right])


def _steps(rng: random.Random) -> Iterator[Case]:
    for foot in (4, 4), (2, 4), (3, 4), (5, 7), (9, 4):
        yield from ((foot, (5, 4), heading, 2) for heading in (0, 90))
    yield (2.99995, 4), (5, 4), 0, 2  # only just too far
    for size in [0.01, 1, 1, 300] * 40:
        home, length = random_point(rng), size * rng.uniform(0.5, 3)
        planted = skin.toward(home, rng.uniform(0, 360), length * rng.uniform(0, 2))
        yield planted, home, rng.uniform(-360, 360), length


def _draw_step(pen: Pen, case: Case, got: Any, right: Any) -> None:
    foot, home, heading, length = case
    pen.circles([home], length, colors.MEASURE, fill=0.08, width=1.5, dashed=True)
    pen.line([home, skin.toward(home, heading, length)], colors.MEASURE)
    pen.dots([foot], colors.GHOST, size=20)
    draw_points(pen, [got] if got else [], [right])


def _swings(rng: random.Random) -> Iterator[Case]:
    yield from (
        ((1, 1), goal, 20, 0.1) for goal in [(7, 1), (4, 5), (2, 1), (3, 1), (1, 1), (3.00005, 1)]
    )
    for seconds in [1 / 240, 1 / 60, 0.1, 1] * 30:
        yield random_point(rng, 3), random_point(rng, 3), rng.choice([5, 24, 300]), seconds


def _swung(foot: Any, goal: Any, share: float) -> Vec2:
    return Vec2(*foot) + (Vec2(*goal) - Vec2(*foot)) * share


def _draw_swing(pen: Pen, case: Case, got: Any, right: Any) -> None:
    foot, goal, speed, seconds = case
    pen.circles([foot], speed * seconds, colors.GHOST, fill=0.08, width=1.5, dashed=True)
    pen.line([foot, goal], colors.GHOST)
    pen.dots([goal], colors.FIRST, size=20)
    draw_points(pen, [got] if got else [], [right])


def _with_squares_swapped(hip: Any, foot: Any, upper: float, lower: float, side: int) -> Any:
    arrow = Vec2(*foot) - hip
    along = (arrow.length**2 + lower**2 - upper**2) / (2 * arrow.length) if any(arrow) else 0
    along = max(-upper, min(along, upper))
    return skin.attach([(along, side * math.sqrt(upper**2 - along**2))], hip, arrow.heading)[0]


def _is_out_of_reach(hip: Any, foot: Any, upper: float, lower: float, side: int) -> bool:
    return hip != foot and not abs(upper - lower) <= math.dist(hip, foot) <= upper + lower


EXERCISES = [
    Exercise(
        "knee",
        knee,
        _legs,
        mistakes=[
            Mistake(
                "the side left out",
                "The circles meet at two points. Multiply the distance across by side.",
                lambda hip, foot, upper, lower, side: knee(hip, foot, upper, lower, 1),
            ),
            Mistake(
                "the two bones swapped",
                "The upper bone starts at the hip, so its square is added, and the lower one's "
                "is subtracted.",
                lambda hip, foot, upper, lower, side: knee(hip, foot, lower, upper, side),
                _with_squares_swapped,
            ),
            Mistake(
                "a foot out of reach",
                "When the circles do not meet, the square root gets a negative number. "
                "First clamp the distance along, between -upper and upper.",
                lambda *leg: math.sqrt(-1) if _is_out_of_reach(*leg) else knee(*leg),
            ),
        ],
        read=two_numbers,
        judge=_judge_knee,
        picture=still(_draw_leg),
        ready_made=[skin.knee],
    ),
    Exercise(
        "step",
        step,
        _steps,
        mistakes=[
            Mistake(
                "a foot that is never planted",
                "While the foot is near enough to its home, return the foot as it is.",
                lambda foot, home, heading, length: skin.toward(home, heading, length),
                lambda foot, home, *rest: (
                    step(foot, home, *rest) if math.dist(foot, home) > rest[1] else home
                ),
            ),
            Mistake(
                "a step that starts from the wrong place",
                "The foot lands one step's length ahead of its home.",
                lambda foot, home, *rest: home if math.dist(foot, home) > rest[1] else foot,
                lambda foot, home, *rest: (
                    skin.toward(foot, *rest) if math.dist(foot, home) > rest[1] else foot
                ),
            ),
        ],
        read=two_numbers,
        picture=still(_draw_step),
        ready_made=[skin.step],
    ),
    Exercise(
        "move_foot",
        move_foot,
        _swings,
        mistakes=[
            Mistake(
                "a share of the way in each frame",
                "A fifth of what is left is never all of it, and more frames make it faster. "
                "Move by speed * seconds.",
                lambda foot, goal, *_: _swung(foot, goal, 0.2),
                lambda foot, goal, *rest: (
                    goal if move_foot(foot, goal, *rest) == goal else _swung(foot, goal, 0.2)
                ),
                planted=True,
            ),
            Mistake(
                "a foot that overshoots",
                "When the goal is nearer than speed * seconds, return the goal itself.",
                lambda foot, goal, speed, time: _swung(
                    foot, goal, speed * time / math.dist(foot, goal)
                ),
                symptom=lambda case, got, right: same(math.dist(case[0], got), case[2] * case[3]),
            ),
            Mistake(
                "not divided by the distance",
                "The share of the way is speed * seconds, divided by the distance to the goal.",
                lambda foot, goal, speed, time: _swung(foot, goal, speed * time),
            ),
        ],
        read=two_numbers,
        picture=still(_draw_swing),
    ),
]
