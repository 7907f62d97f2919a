"""Draw a student's answer over the right one, in lessons 09, 11 and 12."""

from collections.abc import Callable
from typing import Any

from lesson_lib._support.any_kind import shifted
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._pictures import NoAnswer
from lesson_lib.exercises._placing import middle
from lesson_lib.exercises._values import as_text, same, shorten
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet, verdict
from lesson_lib.vector import Vec2

Painter = Callable[[Pen, Case, Any, Any], None]
_ACROSS, _DOWN = 12, 7  # half the view, round the origin
_FAR = 1e6  # an answer beyond this is off every picture


def drawable(*numbers: float) -> bool:
    return all(abs(number) < _FAR for number in numbers)


def draw_moved(ax: Any, shape: Any, move: Vec2, color: str) -> None:
    pen, right = Pen(ax), color == colors.CLEAR
    pen.shape(shifted(shape, move), color, fill=0, width=4 if right else 2, dashed=not right)
    pen.arrow(middle(shape), middle(shape) + move, color, width=4 if right else 2)


def side_by_side(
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
        right = same(got, expected)
        paint(pen, case, None if right else got, expected)  # red is only for a wrong answer
        answers = tr(
            "Your function says {got}. The right answer is {expected}.",
            got=shorten(as_text(got), 60),
            expected=shorten(as_text(expected), 60),
        )
        return [[verdict(not right, tr("Right") if right else tr("Wrong")), answers]]

    description = tr("Your function, live: its answer in red, over the right one in green.")
    return LiveFigure(fig, draw, controls, handles=[handle], description=description)
