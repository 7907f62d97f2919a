"""Lesson 08's exercises: a limit across the seam, the article's arcsine, and one sprung step."""

import math
import random
from collections.abc import Iterator
from typing import Any

from lesson_lib.exercises._calling import Case
from lesson_lib.exercises._exercise import Exercise, Mistake
from lesson_lib.exercises._lessons import _dial
from lesson_lib.language import _later, tr


def _limit_heading(ahead: float, wanted: float, max_bend: float) -> float:
    bend = (wanted - ahead + 180) % 360 - 180
    return ahead + max(-max_bend, min(bend, max_bend))


def _heading_of(dx: float, dy: float) -> float:
    return math.degrees(math.atan2(dy, dx))


def _hinge_step(
    bend: float, rate: float, stiffness: float, damping: float, seconds: float
) -> tuple[float, float]:
    torque = -stiffness * bend - damping * rate
    rate = rate + torque * seconds
    return bend + rate * seconds, rate


def _clamped(bend: float, limit: float) -> float:
    return max(-limit, min(bend, limit))


def _limit_cases(rng: random.Random) -> Iterator[Case]:
    yield from ((20, 80, 30), (20, -40, 30), (20, 30, 30), (175, -170, 30), (175, -120, 30))
    yield from ((-170, 120, 45), (40, 90, 0), (-100, 100, 180))
    for _ in range(300):
        ahead, wanted = rng.randint(-720, 720) / 4, rng.randint(-720, 720) / 4
        if abs(ahead - wanted) != 180:  # folded flat, either edge of the wedge is as near
            yield ahead, wanted, rng.randint(0, 150)


def _arrow_cases(rng: random.Random) -> Iterator[Case]:
    yield from ((4, 3), (-5, 5), (-3, -4), (0, 5), (0, -5), (-5, 0), (5, 0), (4, -4))
    for _ in range(200):
        yield rng.choice([-1, 1]) * rng.randint(1, 40) / 4, rng.randint(-40, 40) / 4


def _step_cases(rng: random.Random) -> Iterator[Case]:
    yield from ((30, 0, 4, 0, 0.25), (0, 20, 4, 2, 0.25), (30, -20, 4, 2, 0.25))
    for _ in range(200):
        bend, rate = rng.randint(-90, 90), rng.randint(-200, 200)
        yield bend, rate, rng.randint(0, 100), rng.randint(0, 20) / 2, rng.choice([0.01, 0.05])


def _step_with(spring: int, damper: int, *, old_rate: bool = False) -> Any:
    def step(bend: float, rate: float, stiffness: float, damping: float, seconds: float) -> Any:
        new_rate = rate + (spring * stiffness * bend + damper * damping * rate) * seconds
        return bend + (rate if old_rate else new_rate) * seconds, new_rate

    return step


def _step_picture(ax: Any, case: Case, got: Any, expected: Any) -> None:
    """A step is an arrow in the plane of bend and rate."""
    from lesson_lib.live import colors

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


def _bend_and_rate(value: Any) -> tuple[float, float]:
    bend, rate = value
    return float(bend), float(rate)


EXERCISES = [
    Exercise(
        "limit_heading",
        _limit_heading,
        _limit_cases,
        mistakes=[
            Mistake(
                _later("an angle not wrapped"),
                _later(
                    "From 175° to −170° is a turn of 15°, not of −345°. "
                    "Wrap the difference into −180° to 180° before you compare it with the limit."
                ),
                lambda ahead, wanted, limit: ahead + _clamped(wanted - ahead, limit),
            ),
            Mistake(
                _later("wrapped into 0° to 360°"),
                _later("A plain % 360 makes a turn of −10° into 350°. Shift by 180, then back."),
                lambda ahead, wanted, limit: ahead + _clamped((wanted - ahead) % 360, limit),
            ),
            Mistake(
                _later("only one side limited"),
                _later("A bend can be negative. The wedge has an edge at −max_bend too."),
                lambda a, wanted, limit: a + min((wanted - a + 180) % 360 - 180, limit),
            ),
            Mistake(
                _later("the bend returned for the heading"),
                _later("The bend is measured from the link ahead. Add that link's heading back."),
                lambda ahead, wanted, limit: _limit_heading(ahead, wanted, limit) - ahead,
            ),
        ],
        read=float,
        judge=_dial.same_heading,
        live=_dial.live(_limit_heading),
    ),
    Exercise(
        "heading_of",
        _heading_of,
        _arrow_cases,
        mistakes=[
            Mistake(
                _later("arcsine covers only half a turn"),
                _later(
                    "An arrow and its mirror image, left for right, have the same sine. "
                    "math.atan2(dy, dx) sees both signs."
                ),
                lambda dx, dy: math.degrees(math.asin(dy / math.hypot(dx, dy))),
                planted=True,
            ),
            Mistake(
                _later("arccosine or arctangent covers only half a turn"),
                _later("One ratio cannot tell all four quarters apart. Use both dx and dy."),
                lambda dx, dy: math.degrees(math.acos(dx / math.hypot(dx, dy))),
                lambda dx, dy: math.degrees(math.atan(dy / dx)),
            ),
            Mistake(
                _later("x and y swapped"),
                _later("atan2 takes dy first, and then dx."),
                lambda dx, dy: _heading_of(dy, dx),
            ),
            Mistake(
                _later("radians for degrees"),
                _later("atan2 answers in radians. Pass its answer through math.degrees."),
                lambda dx, dy: math.atan2(dy, dx),
            ),
        ],
        read=float,
        judge=_dial.same_heading,
        live=_dial.live(_heading_of),
    ),
    Exercise(
        "hinge_step",
        _hinge_step,
        _step_cases,
        mistakes=[
            Mistake(
                _later("the bend moved by the old rate"),
                _later("Change the rate first. With the old rate, every swing grows a little."),
                _step_with(-1, -1, old_rate=True),
            ),
            Mistake(
                _later("a torque with the wrong sign"),
                _later("The spring opposes the bend, and the damper opposes the rate."),
                _step_with(1, -1),
                _step_with(-1, 1),
                _step_with(1, 1),
            ),
            Mistake(
                _later("no damper"),
                _later("The torque has a second part, which depends on the rate."),
                _step_with(-1, 0),
            ),
        ],
        read=_bend_and_rate,
        picture=_step_picture,
    ),
]
