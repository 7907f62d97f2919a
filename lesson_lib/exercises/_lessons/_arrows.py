"""Pictures and live figures for the exercises of lessons 09, 11 and 12."""

from collections.abc import Callable
from typing import Any

from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._pictures import NoAnswer
from lesson_lib.exercises._placing import middle
from lesson_lib.exercises._values import as_text, same, shorten
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet, slider, verdict
from lesson_lib.shapes import _moved
from lesson_lib.vector import Vec2

Painter = Callable[[Pen, Case, Any, Any], None]
_ACROSS, _DOWN = 12, 7  # half the view, round the origin
_FAR = 1e6  # an answer beyond this is off every picture


def _drawable(*numbers: float) -> bool:
    return all(abs(number) < _FAR for number in numbers)


def _ghost(ax: Any, shape: Any, move: Vec2, color: str) -> None:
    pen, right = Pen(ax), color == colors.CLEAR
    pen.shape(_moved(shape, move), color, fill=0, width=4 if right else 2, dashed=not right)
    pen.arrow(middle(shape), middle(shape) + move, color, width=4 if right else 2)


def draw_contact(ax: Any, case: Case, answer: Any, color: str) -> None:
    """b, moved as the answer says."""
    normal, depth = answer
    if _drawable(*normal, depth):
        _ghost(ax, case[1], Vec2(*normal) * depth, color)


def draw_impact(ax: Any, case: Case, time: float, color: str) -> None:
    """The mover's whole move, and where it is at the answer's time."""
    shape, motion, _ = case
    Pen(ax).arrow(middle(shape), middle(shape) + motion, colors.GHOST, width=2)
    if _drawable(time):
        _ghost(ax, shape, motion * time, color)


def paint_bounce(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    velocity, normal, _ = case
    along = normal.rotated(90) * 40
    pen.polygon([along, -along, -along - normal * 40, along - normal * 40], colors.GRID, fill=0.8)
    pen.line([along, -along], colors.WALL, width=3)
    pen.arrow((0, 0), normal, colors.MEASURE)
    pen.arrow(-velocity, (0, 0), colors.FIRST, width=3)
    pen.label(-velocity, "velocity", colors.FIRST, bold=True, offset=(0, -18))
    pen.arrow((0, 0), expected, colors.CLEAR, width=5)
    pen.label(expected, tr("right"), colors.CLEAR, bold=True, offset=(24, -8))
    if got is not None and _drawable(*got):
        pen.arrow((0, 0), got, colors.HIT)
        pen.label(got, tr("yours"), colors.HIT, bold=True, offset=(24, 10))


def paint_shadow(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    points, axis = case
    pen.line([axis * -40, axis * 40], colors.MEASURE, width=1.5)
    pen.polygon(points, colors.FIRST)
    pen.lines([(point, axis * point.dot(axis)) for point in points], colors.GHOST, dashed=True)
    pen.line([axis * spot for spot in expected], colors.CLEAR, width=9)
    pen.label(axis * expected[1], tr("right"), colors.CLEAR, bold=True, offset=(20, -14))
    if got is not None and _drawable(*got):
        pen.line([axis * spot for spot in got], colors.HIT, width=3)
        pen.dots([axis * spot for spot in got], colors.HIT, marker="X", size=12)
        pen.label(axis * got[0], tr("yours"), colors.HIT, bold=True, offset=(-20, 16))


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
    return _live(student, solution, paint_bounce, case_of, controls, handle)


def live_shadow(student: Function, solution: Function, case: Case) -> LiveFigure:
    points, axis = case
    controls = {"angle": slider(tr("axis angle"), round(axis.heading), -180, 180)}
    handle = Handle(
        at=lambda angle: Vec2(6.5, 0).rotated(angle),
        move=lambda point: {"angle": point.heading},
        color=colors.MEASURE,
    )

    def case_of(angle: float) -> Case:
        return points, Vec2(1, 0).rotated(angle)

    return _live(student, solution, paint_shadow, case_of, controls, handle)


def _live(
    student: Function,
    solution: Function,
    paint: Painter,
    case_of: Callable[..., Case],
    controls: dict[str, Any],
    handle: Handle,
) -> LiveFigure:
    fig = sheet()
    pen = Pen(add_stage(fig, (38, 26, 604, 352), (-_ACROSS, _ACROSS), (-_DOWN, _DOWN), grid=2))

    def draw(**values: float) -> list[Any]:
        case = case_of(**values)
        expected = solution(*case)
        try:
            got = student(*case)
        except NoAnswer as trouble:
            paint(pen, case, None, expected)
            return [[verdict(True, tr("Wrong")), str(trouble)]]
        paint(pen, case, got, expected)
        right = same(got, expected)
        answers = tr(
            "Your function says {got}. The right answer is {expected}.",
            got=shorten(as_text(got), 60),
            expected=shorten(as_text(expected), 60),
        )
        return [[verdict(not right, tr("Right") if right else tr("Wrong")), answers]]

    description = tr("Your function, live: its answer in red, over the right one in green.")
    return LiveFigure(fig, draw, controls, handles=[handle], description=description)
