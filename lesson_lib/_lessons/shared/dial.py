"""Cases, mistakes and a dial, for the exercises on headings."""

import math
import random
from collections.abc import Iterator
from typing import Any

from lesson_lib.chain import wrap
from lesson_lib.collision import clamp
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.exercise import Mistake
from lesson_lib.exercises.placing import TINY
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors
from lesson_lib.vector import Vec2

VIEW = (-21, 21), (-12, 12)


def same_heading(_case: Case, got: float, expected: float) -> bool:
    """Whole turns make no difference."""
    return abs(wrap(got - expected)) < 1e-6


def same_turn(case: Case, got: float, expected: float) -> bool:
    """Toward a heading that is straight behind, either way round is as short."""
    is_behind = len(case) == 3 and (case[1] - case[0]) % 360 == 180
    mirrored = 2 * case[0] - expected if is_behind else expected
    return same_heading(case, got, expected) or same_heading(case, got, mirrored)


def turns(rng: random.Random) -> Iterator[Case]:
    """Cases for a limited turn from one heading to another, both from -180 to 180."""
    yield from ((180, -180, 10), (-180, 170, 5), (179.75, -179.75, 0.25), (10, 40, 30))
    yield from ((10, 10.0625, 30), (10, 9.9375, 0.03125), (0, 179.5, 20), (0, -179.5, 20))
    yield from ((100, -100, 200), (-30, 140, 360), (0, 180, 30), (90, -90, 45), (180, 0, 10))
    for _ in range(300):
        start, wanted = rng.randint(-720, 720) / 4, rng.randint(-720, 720) / 4
        yield start, wanted, rng.choice([rng.randint(0, 150), rng.randint(0, 80) / 4])
    for side in 1, -1:  # a tiny turn, a tiny limit, just over the limit, and almost behind
        yield from ((0, side * TINY, 30), (0, side * 40, TINY), (0, side * (30 + TINY), 30))
        yield side * TINY, side * 180, 30


def turning_by(turn: Function) -> Function:
    """A limited turn, which works out the whole turn as `turn(start, wanted)`."""
    return lambda start, wanted, most: start + clamp(turn(start, wanted), -most, most)


PARTLY_WRAPPED = Mistake(
    "an angle not wrapped",
    "It goes wrong when the two headings differ by more than 180°. The wrap must work on both "
    "sides of 0, and adding or taking away 360 once may not be enough. Shift by 180, use "
    "% 360, then shift back.",
    turning_by(lambda start, wanted: wanted - start - 360 * (wanted - start > 180)),
    symptom=lambda case, got, _: got is not None and abs(case[1] - case[0]) > 180,
)


def draw(pen: Pen, case: Case, got: float | None, expected: float) -> None:
    """A case is an arrow (dx, dy), or two headings and a limit."""
    center, east = Vec2(0, 0), Vec2(10, 0)
    pen.circles([center], 10, colors.GRID, fill=0)
    if len(case) == 3:
        ahead, wanted, limit = case
        pen.arc(center, 10, ahead - limit, ahead + limit, colors.MEASURE, fill=0.2, width=0)
        pen.arrow(-east.rotated(ahead), center, colors.FIRST)
        pen.line([center, east.rotated(wanted)], colors.GHOST, dashed=True)
    pen.arrow(center, east.rotated(expected), colors.CLEAR, width=6)
    pen.label((12, -1.5), tr("right answer"), colors.CLEAR, bold=True, align="left")
    if got is not None and math.isfinite(got) and not same_turn(case, got, expected):
        pen.arrow(center, east.rotated(got) * 0.75, colors.HIT, width=3)
        pen.label((12, 1.5), tr("your answer"), colors.HIT, bold=True, align="left")


def picture(ax: Any, case: Case, got: Any, expected: Any) -> None:
    ax.set(xlim=VIEW[0], ylim=VIEW[1][::-1], aspect="equal", xticks=[], yticks=[])
    draw(Pen(ax), case, got, expected)
