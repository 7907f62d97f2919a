"""Lesson 08's exercises: a limit across the seam, the article's arcsine, and one sprung step."""

import math
import random
from collections.abc import Iterator
from typing import Any

from lesson_lib._lessons.bend_and_torque.solutions import heading_of, hinge_step, limit_heading
from lesson_lib._lessons.shared import dial
from lesson_lib.creature import steer
from lesson_lib.exercises.calling import Case
from lesson_lib.exercises.compare import dragging
from lesson_lib.exercises.exercise import Exercise, Mistake
from lesson_lib.exercises.placing import HAIR, TINY
from lesson_lib.exercises.shapes import two_numbers
from lesson_lib.language import tr
from lesson_lib.live import colors


def _limit_cases(rng: random.Random) -> Iterator[Case]:
    yield from ((20, 80, 30), (20, -40, 30), (20, 30, 30), (175, -170, 30), (175, -120, 30))
    yield from ((-170, 120, 45), (40, 90, 0), (-100, 100, 180))
    yield from dial.turns(rng)


def _arrow_cases(rng: random.Random) -> Iterator[Case]:
    yield from ((4, 3), (-5, 5), (-3, -4), (0, 5), (0, -5), (-5, 0), (5, 0), (4, -4))
    for _ in range(200):
        yield rng.choice([-1, 1]) * rng.randint(1, 40) / 4, rng.randint(-40, 40) / 4
    yield from ((-3e-5, 4e-5), (2e-5, -1e-5), (-40_000, -30_000), (-5, 0.001), (-0.001, -5))
    yield from ((HAIR, 0.001), (-0.001, HAIR), (5, TINY), (-TINY, 5))


def _step_cases(rng: random.Random) -> Iterator[Case]:
    yield from ((30, 0, 4, 0, 0.25), (0, 20, 4, 2, 0.25), (30, -20, 4, 2, 0.25))
    for _ in range(200):
        bend, rate = rng.randint(-90, 90), rng.randint(-200, 200)
        yield bend, rate, rng.randint(0, 100), rng.randint(0, 20) / 2, rng.choice([0.01, 0.05])
    yield from ((30, 20, 4, 2, 0), (30, 5, 4, 2, 1), (0.004, -0.003, 2.5, 0.5, 0.5))
    yield from ((170, 900, 0, 0, 0.25), (-12.5, 3.25, 5000, 40, 0.001), (5, 0, 300, 9, 2))
    yield from ((0, 0, 4, 2, 0.25), (0, TINY, 4, 2, 0.25), (HAIR, 0, 5000, 0, 0.5))
    yield from ((30, 200, 4, 2, HAIR), (90, 0, TINY, 0, 1), (0, 200, 0, TINY, 1))


def _step_with(spring: int, damper: int, *, old_rate: bool = False) -> Any:
    def step(bend: float, rate: float, stiffness: float, damping: float, seconds: float) -> Any:
        new_rate = rate + (spring * stiffness * bend + damper * damping * rate) * seconds
        return bend + (rate if old_rate else new_rate) * seconds, new_rate

    return step


def _step_picture(ax: Any, case: Case, got: Any, expected: Any) -> None:
    """A step is an arrow in the plane of bend and rate."""
    for end, color, style, name in (
        (expected, colors.CLEAR, "o-", tr("right answer")),
        (got, colors.HIT, "X--", tr("your answer")),
    ):
        if end is not None:
            ax.plot(*zip(case[:2], end, strict=True), style, color=color, ms=11, lw=3, label=name)
    ax.plot(*case[:2], "o", color=colors.GHOST, ms=14, label=tr("before"))
    ax.set(xlabel=tr("bend (degrees)"), ylabel=tr("rate (degrees a second)"))
    ax.margins(0.3)
    ax.legend(fontsize=11)


EXERCISES = [
    Exercise(
        "limit_heading",
        limit_heading,
        _limit_cases,
        mistakes=[
            Mistake(
                "an angle not wrapped",
                "From 175° to −170° is a turn of 15°, not of −345°. "
                "Wrap the difference into −180° to 180° before you compare it with the limit.",
                dial.turning_by(lambda ahead, wanted: wanted - ahead),
            ),
            dial.PARTLY_WRAPPED,
            Mistake(
                "wrapped into 0° to 360°",
                "It turns −10° into 350°, as % 360 does. Add 180 before the %, and subtract "
                "180 after it.",
                dial.turning_by(lambda ahead, wanted: (wanted - ahead) % 360),
            ),
            Mistake(
                "only one side limited",
                "A bend can be negative. The wedge has an edge at −max_bend too.",
                lambda a, wanted, limit: a + min((wanted - a + 180) % 360 - 180, limit),
                lambda a, wanted, limit: a + min(180 - (180 - wanted + a) % 360, limit),
            ),
            Mistake(
                "the bend returned for the heading",
                "The bend is measured from the link ahead. Add that link's heading back.",
                lambda ahead, wanted, limit: limit_heading(ahead, wanted, limit) - ahead,
            ),
        ],
        read=float,
        judge=dial.same_turn,
        picture=dial.picture,
        ready_made=[steer],
    ),
    Exercise(
        "heading_of",
        heading_of,
        _arrow_cases,
        mistakes=[
            Mistake(
                "arcsine covers only half a turn",
                "The arrows (3, 4) and (−3, 4) have the same sine, so the sine cannot tell "
                "left from right. math.atan2(dy, dx) uses both numbers.",
                lambda dx, dy: math.degrees(math.asin(dy / math.hypot(dx, dy))),
                planted=True,
            ),
            Mistake(
                "arccosine or arctangent covers only half a turn",
                "Two different arrows can have the same cosine, or the same tangent. Give "
                "both dy and dx to math.atan2.",
                lambda dx, dy: math.degrees(math.acos(dx / math.hypot(dx, dy))),
                lambda dx, dy: math.degrees(math.atan(dy / dx)),
            ),
            Mistake(
                "x and y swapped",
                "atan2 takes dy first, and then dx.",
                lambda dx, dy: heading_of(dy, dx),
            ),
            Mistake(
                "radians for degrees",
                "atan2 answers in radians. Pass its answer through math.degrees.",
                lambda dx, dy: math.atan2(dy, dx),
            ),
        ],
        read=float,
        judge=dial.same_heading,
        live=lambda mine, case: dragging(mine, dial.draw, lambda x, y: (x, y), case, dial.VIEW, 5),
    ),
    Exercise(
        "hinge_step",
        hinge_step,
        _step_cases,
        mistakes=[
            Mistake(
                "the bend moved by the old rate",
                "Change the rate first. With the old rate, every swing grows a little.",
                _step_with(-1, -1, old_rate=True),
            ),
            Mistake(
                "a torque with the wrong sign",
                "The spring opposes the bend, and the damper opposes the rate.",
                _step_with(1, -1),
                _step_with(-1, 1),
                _step_with(1, 1),
            ),
            Mistake(
                "no damper",
                "The torque has a second part, which depends on the rate.",
                _step_with(-1, 0),
            ),
        ],
        read=two_numbers,
        picture=_step_picture,
    ),
]
