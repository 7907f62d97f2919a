"""How a head closes on its target when a student's `step_toward` moves it, step after step."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._pictures import NoAnswer
from lesson_lib.exercises._values import same
from lesson_lib.language import tr
from lesson_lib.vector import Vec2

if TYPE_CHECKING:
    from lesson_lib.live import LiveFigure

_STEPS = 8


def _walk(function: Function, head: Vec2, target: Vec2, stride: float) -> tuple[list[Vec2], str]:
    """The head's places, and the reason if they end early."""
    places = [head]
    try:
        while len(places) <= _STEPS:
            if (place := function(places[-1], target, stride)) is None:
                return places, tr("Your function should return the head's new place.")
            places.append(place)
    except NoAnswer as trouble:
        return places, str(trouble)
    return places, ""


def live(function: Function, solution: Function, case: Case) -> LiveFigure:
    """A graph of the way gone at each step. A head that shivers draws a zigzag."""
    from lesson_lib.live import Handle, LiveFigure, Pen, add_plot, colors, sheet, slider, verdict

    head, target, stride = case
    forward, distance = (target - head).unit(), (target - head).length
    far = 2 * max(distance, stride)
    fig = sheet()
    across, up = tr("steps"), tr("distance from the start")
    limits = (-0.4, _STEPS + 0.4), (-0.15 * far, 1.15 * far)
    pen = Pen(add_plot(fig, (70, 14, 576, 326), *limits, xlabel=across, ylabel=up))

    def graph(places: list[Vec2]) -> list[tuple[int, float]]:
        gone = [(place - head).dot(forward) for place in places]
        return [(step, way) for step, way in enumerate(gone) if abs(way) < 1e6]

    def draw(distance: float, stride: float) -> list[Any]:
        now = head, head + forward * distance, stride
        (right, _), (yours, trouble) = _walk(solution, *now), _walk(function, *now)
        pen.line([(-1, distance), (_STEPS + 1, distance)], colors.MEASURE, width=2, dashed=True)
        pen.line(graph(right), colors.CLEAR, width=7, alpha=0.6)
        pen.line(graph(yours), colors.HIT, dashed=True)
        pen.dots(graph(yours), colors.HIT, size=11, marker="X")
        pen.label((0, distance), tr("target"), colors.MEASURE, bold=True, offset=(6, -18))
        agrees = not trouble and same(yours, right)
        words = trouble or tr("Eight steps: yours in red crosses, the right ones in green.")
        return [[verdict(not agrees, tr("Right") if agrees else tr("Wrong")), words]]

    controls = {
        "distance": slider(tr("target"), distance, 0, far, step=far / 48, color=colors.MEASURE),
        "stride": slider("stride", stride, far / 48, far, step=far / 48),
    }
    grip = Handle(y="distance", at=lambda distance: (0, distance), color=colors.MEASURE)
    words = tr("A graph of how far your head has gone at each step, over the right one.")
    return LiveFigure(fig, draw, controls, handles=[grip], description=words)
