"""A student's answer, drawn over the right one."""

from typing import Any

from lesson_lib._lessons.shared.map_view import (
    MapView,
    compare,
    count_cells,
    draw_routes,
    draw_sets,
    legend,
)
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._values import as_text, shorten
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet, slider
from lesson_lib.shapes import Rect


class BoxView:
    """For a case that is a rectangle and a tile size."""

    def live(self, function: Function, solution: Function, case: Case) -> LiveFigure:
        (rect, size), fig = case, sheet(height=340)
        limits = [(axis[0] * size, axis[-1] * size) for axis in _tiles_round(case)]
        pen = Pen(add_stage(fig, (38, 26, 604, 304), limits[0], limits[1], grid=size))
        step = 1 if all(value % 1 == 0 for value in vars(rect).values()) else 0.125

        def draw(x: float, y: float, width: float, height: float) -> list[str]:
            moved = Rect(x, y, width, height), size
            return compare(pen, _draw_box, count_cells, function, solution, moved)

        controls = {
            "x": slider("x", rect.x, *limits[0], step=step),
            "y": slider("y", rect.y, *limits[1], step=step),
            "width": slider(tr("width"), rect.width, step, 4 * size, step=step),
            "height": slider(tr("height"), rect.height, step, 4 * size, step=step),
        }
        return LiveFigure(fig, draw, controls, handles=[Handle("x", "y")], description=legend())


def _tiles_round(case: Case) -> list[range]:
    rect, size = case
    left, top = int(rect.x // size), int(rect.y // size)
    return [range(left - 2, left + 7), range(top - 1, top + 5)]


def _draw_box(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    draw_sets(pen, got, expected, case[1])
    pen.shape(case[0], colors.FIRST, fill=0.1)


def _draw_blocked(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    x, y = case[1]
    pen.cells([(x, y)], colors.FIRST, fill=0, width=4)
    for answer, color, down in (expected, colors.CLEAR, 0.36), (got, colors.HIT, 0.72):
        pen.label((x + 0.5, y + down), shorten(as_text(answer), 8), color, size=12, bold=True)


def _draw_skate(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    _, (x, y), (dx, dy) = case
    pen.cells([expected], colors.CLEAR, fill=0.3, width=2)
    draw_routes(pen, (x, y), got and [(x, y), got], [(x, y), expected])
    pen.arrow((x + 0.5, y + 0.5), (x + 0.5 + dx / 2, y + 0.5 + dy / 2), colors.FIRST, width=4)


BLOCKED = MapView(_draw_blocked, anywhere=True)
SKATE = MapView(_draw_skate)
CELLS_UNDER = BoxView()
