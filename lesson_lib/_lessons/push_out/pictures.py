"""A student's answer, drawn over the right one."""

from typing import Any

from lesson_lib._lessons.shared.comparing import draw_moved, drawable, side_by_side
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, colors, slider
from lesson_lib.vector import Vec2


def draw_contact(ax: Any, case: Case, answer: Any, color: str) -> None:
    """b, moved as the answer says."""
    normal, depth = answer
    if drawable(*normal, depth):
        draw_moved(ax, case[1], Vec2(*normal) * depth, color)


def _paint_bounce(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    velocity, normal, _ = case
    along = normal.rotated(90) * 40
    pen.polygon([along, -along, -along - normal * 40, along - normal * 40], colors.GRID, fill=0.8)
    pen.line([along, -along], colors.WALL, width=3)
    pen.arrow((0, 0), normal, colors.MEASURE)
    pen.arrow(-velocity, (0, 0), colors.FIRST, width=3)
    pen.label(-velocity, "velocity", colors.FIRST, bold=True, offset=(0, -18))
    pen.arrow((0, 0), expected, colors.CLEAR, width=5)
    pen.label(expected, tr("right"), colors.CLEAR, bold=True, offset=(24, -8))
    if got is not None and drawable(*got):
        pen.arrow((0, 0), got, colors.HIT)
        pen.label(got, tr("yours"), colors.HIT, bold=True, offset=(24, 10))


def live_bounce(student: Function, solution: Function, case: Case) -> LiveFigure:
    velocity, normal, bounciness = case
    controls = {
        "vx": slider("velocity.x", velocity.x, -10, 10, step=0.1, color=colors.FIRST),
        "vy": slider("velocity.y", velocity.y, -7, 7, step=0.1, color=colors.FIRST),
        "angle": slider(tr("normal angle"), round(normal.heading), -180, 180),
        "bounciness": slider("bounciness", bounciness, 0, 1, step=0.05),
    }

    def case_of(vx: float, vy: float, angle: float, bounciness: float) -> Case:
        return Vec2(vx, vy), Vec2(1, 0).rotated(angle), bounciness

    handle = Handle(
        at=lambda vx, vy: (-vx, -vy), move=lambda point: {"vx": -point.x, "vy": -point.y}
    )
    return side_by_side(student, solution, _paint_bounce, case_of, controls, handle)
