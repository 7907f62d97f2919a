"""Where a head goes when a student's `steer` turns it, step after step."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from lesson_lib._lessons.shared.dial import same_turn
from lesson_lib.creature import steer
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._pictures import NoAnswer
from lesson_lib.language import tr
from lesson_lib.vector import Vec2

if TYPE_CHECKING:
    from lesson_lib.live import LiveFigure

_STEPS = 12


def _headings(function: Function, heading: float, wanted: float, max_turn: float) -> list[float]:
    headings = []
    for _ in range(_STEPS):
        heading = function(heading, wanted, max_turn)
        if heading is None or not math.isfinite(heading):
            raise NoAnswer(tr("Your function should return a heading, in degrees."))
        headings.append(heading)
    return headings


def _trail(headings: list[float]) -> list[Vec2]:
    points = [Vec2(0, 0)]
    for heading in headings:
        points.append(points[-1] + Vec2(1, 0).rotated(heading))
    return points


def live(function: Function, case: Case) -> LiveFigure:
    from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet, slider, verdict

    fig = sheet()
    pen = Pen(add_stage(fig, (10, 10, 640, 370), (-22, 22), (-13, 13), numbers=False))

    def draw(heading: float, wanted: float, max_turn: float) -> list[Any]:
        pen.arrow(Vec2(-4, 0).rotated(heading), (0, 0), colors.FIRST, width=4)
        pen.line([(0, 0), Vec2(12, 0).rotated(wanted)], colors.GHOST, dashed=True)
        right = _headings(steer, heading, wanted, max_turn)
        pen.line(_trail(right), colors.CLEAR, width=7)
        try:
            yours = _headings(function, heading, wanted, max_turn)
        except NoAnswer as error:
            return [[verdict(True, tr("Wrong")), str(error)]]
        pen.line(_trail(yours), colors.HIT)
        pen.dots(_trail(yours), colors.HIT, size=7)
        turns = [(before, wanted, max_turn) for before in [heading, *yours]]
        agrees = all(
            same_turn(now, got, steer(*now)) for now, got in zip(turns, yours, strict=False)
        )
        words = tr("Twelve steps: yours dotted in red, the right ones in green.")
        return [[verdict(not agrees, tr("Right") if agrees else tr("Wrong")), words]]

    ranges = {"heading": (-180, 180), "wanted": (-180, 180), "max_turn": (0, 180)}
    controls = {
        name: slider(name, value, min(low, value), max(high, value), step=0.25)
        for value, (name, (low, high)) in zip(case, ranges.items(), strict=True)
    }
    tip = Handle(
        "wanted",
        at=lambda wanted: Vec2(12, 0).rotated(wanted),
        move=lambda point: {"wanted": point.heading},
    )
    words = tr("The trail of a head that your function steers, over the right trail.")
    return LiveFigure(fig, draw, controls, handles=[tip], description=words)
