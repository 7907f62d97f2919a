"""Where a head goes when a student's `steer` or `step_toward` moves it, step after step."""

import contextlib
import math
from typing import Any

from lesson_lib._lessons.shared.drawing import dial_handle
from lesson_lib.creature import steer
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import comparison
from lesson_lib.exercises.result import NoAnswer, SafeFunction
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_plot, add_stage, colors, sheet, slider
from lesson_lib.vector import Vec2

_STEPS = 12


def _repeated(function: Function, count: int, start: Any, *rest: Any) -> list[Any]:
    """`start`, and then each answer to the one before, until the function gives none."""
    states = [start]
    with contextlib.suppress(NoAnswer):
        while len(states) <= count and (state := function(states[-1], *rest)) is not None:
            if isinstance(state, float) and not math.isfinite(state):
                break
            states.append(state)
    return states


def _trail(headings: list[float]) -> list[Vec2]:
    points = [Vec2(0, 0)]
    for heading in headings[1:]:
        points.append(points[-1] + Vec2(1, 0).rotated(heading))
    return points


def live_trails(student: SafeFunction, case: Case) -> LiveFigure:
    fig = sheet()
    pen = Pen(add_stage(fig, (10, 10, 640, 370), (-22, 22), (-13, 13), numbers=False))

    def draw_trails(heading: float, wanted: float, max_turn: float) -> Case:
        pen.arrow(Vec2(-4, 0).rotated(heading), (0, 0), colors.FIRST, width=4)
        pen.line([(0, 0), Vec2(12, 0).rotated(wanted)], colors.GHOST, dashed=True)
        right = _repeated(steer, _STEPS, heading, wanted, max_turn)
        pen.line(_trail(right), colors.CLEAR, width=7)
        yours = _repeated(student, _STEPS, heading, wanted, max_turn)
        pen.line(_trail(yours), colors.HIT)
        pen.dots(_trail(yours), colors.HIT, size=7)
        return student.first_wrong([(each, wanted, max_turn) for each in yours[:_STEPS]])

    ranges = {"heading": (-180, 180), "wanted": (-180, 180), "max_turn": (0, 180)}
    controls = {
        name: slider(name, value, min(low, value), max(high, value), step=0.25)
        for value, (name, (low, high)) in zip(case, ranges.items(), strict=True)
    }
    tip = dial_handle("wanted", 12)
    words = tr("The trail of a head that your function steers, over the right trail.")
    key = tr("Twelve steps: yours dotted in red, the right ones in green.")
    return comparison(
        student, pen, None, draw_trails, controls, tip, description=words, spell=False, advice=key
    )


# How a head closes on its target when a student's `step_toward` moves it, step after step.

_STRIDES = 8


def live_approach(student: SafeFunction, case: Case) -> LiveFigure:
    """A graph of the way gone at each step. A head that shivers draws a zigzag."""
    head, target, stride = case
    forward, distance = (target - head).unit(), (target - head).length
    far = 2 * max(distance, stride)
    fig = sheet()
    across, up = tr("steps"), tr("distance from the start")
    limits = (-0.4, _STRIDES + 0.4), (-0.15 * far, 1.15 * far)
    pen = Pen(add_plot(fig, (70, 14, 576, 326), *limits, xlabel=across, ylabel=up))

    def graph(places: list[Vec2]) -> list[tuple[int, float]]:
        gone = [(place - head).dot(forward) for place in places]
        return [(step, way) for step, way in enumerate(gone) if abs(way) < 1e6]

    def draw_graphs(distance: float, stride: float) -> Case:
        now = head, head + forward * distance, stride
        right, yours = (_repeated(f, _STRIDES, *now) for f in (student.exercise.solution, student))
        pen.line([(-1, distance), (_STRIDES + 1, distance)], colors.MEASURE, width=2, dashed=True)
        pen.line(graph(right), colors.CLEAR, width=7, alpha=0.6)
        pen.line(graph(yours), colors.HIT, dashed=True)
        pen.dots(graph(yours), colors.HIT, size=11, marker="X")
        pen.label((0, distance), tr("target"), colors.MEASURE, bold=True, offset=(6, -18))
        return student.first_wrong([(place, *now[1:]) for place in yours[:_STRIDES]])

    controls = {
        "distance": slider(tr("target"), distance, 0, far, step=far / 48, color=colors.MEASURE),
        "stride": slider("stride", stride, far / 48, far, step=far / 48),
    }
    grip = Handle(y="distance", at=lambda distance: (0, distance), color=colors.MEASURE)
    words = tr("A graph of how far your head has gone at each step, over the right one.")
    advice = tr("Eight steps: yours in red crosses, the right ones in green.")
    return comparison(
        student,
        pen,
        None,
        draw_graphs,
        controls,
        grip,
        description=words,
        spell=False,
        advice=advice,
    )
