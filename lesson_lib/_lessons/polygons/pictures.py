"""A student's answer, drawn over the right one."""

from typing import Any

from lesson_lib._lessons.shared.comparing import drawable, side_by_side
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, colors, slider
from lesson_lib.vector import Vec2


def _paint_shadow(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    points, axis = case
    pen.line([axis * -40, axis * 40], colors.MEASURE, width=1.5)
    pen.polygon(points, colors.FIRST)
    pen.lines([(point, axis * point.dot(axis)) for point in points], colors.GHOST, dashed=True)
    pen.line([axis * spot for spot in expected], colors.CLEAR, width=9)
    pen.label(axis * expected[1], tr("right"), colors.CLEAR, bold=True, offset=(20, -14))
    if got is not None and drawable(*got):
        pen.line([axis * spot for spot in got], colors.HIT, width=3)
        pen.dots([axis * spot for spot in got], colors.HIT, marker="X", size=12)
        pen.label(axis * got[0], tr("yours"), colors.HIT, bold=True, offset=(-20, 16))


def live_shadow(student: Function, solution: Function, case: Case) -> LiveFigure | None:
    points, axis = case
    if not 0.5 < max(point.length for point in points) < 20:
        return None
    controls = {"angle": slider(tr("axis angle"), round(axis.heading), -180, 180)}
    handle = Handle(
        at=lambda angle: Vec2(6.5, 0).rotated(angle),
        move=lambda point: {"angle": point.heading},
        color=colors.MEASURE,
    )

    def case_of(angle: float) -> Case:
        return points, Vec2(1, 0).rotated(angle)

    return side_by_side(student, solution, _paint_shadow, case_of, controls, handle)
