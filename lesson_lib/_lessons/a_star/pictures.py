"""A student's answer, drawn over the right one."""

from typing import Any

from lesson_lib._lessons.shared.map_view import MapView, count_cells, draw_routes, draw_sets
from lesson_lib.exercises._calling import Case
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors, num


def _draw_path(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    draw_routes(pen, case[1], got, expected)
    pen.cells([case[2]], colors.SECOND, fill=0, width=3.5)


def _draw_neighbors(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    draw_sets(pen, got, expected)
    pen.cells([case[1]], colors.FIRST, fill=0.3, width=3.5)


def _path_cost(case: Case, cells: Any) -> str:
    if not cells:
        return tr("no path")
    return tr("a path of cost {cost}", cost=num(sum(map(case[0].cost, cells[1:]))))


NEIGHBORS = MapView(_draw_neighbors, spell=count_cells)
PATH = MapView(_draw_path, movable=2, spell=_path_cost)
