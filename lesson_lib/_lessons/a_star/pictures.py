"""A student's answer, drawn over the right one."""

from typing import Any

from lesson_lib._lessons.shared.board import middles
from lesson_lib._lessons.shared.map_view import MapView, count_cells, draw_routes, draw_sets
from lesson_lib.exercises._calling import Case
from lesson_lib.exercises._values import as_text, shorten
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors, num
from lesson_lib.pathfinding import find_path


def _draw_path(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    draw_routes(pen, case[1], got, expected)
    pen.cells([case[2]], colors.SECOND, fill=0, width=3.5)


def _draw_neighbors(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    draw_sets(pen, got, expected)
    pen.cells([case[1]], colors.FIRST, fill=0.3, width=3.5)


def _draw_steps(pen: Pen, case: Case, got: Any, _expected: Any) -> None:
    """One shortest way with its steps numbered, and the student's count on the goal."""
    tilemap, start, goal = case
    path = find_path(tilemap, start, goal, method="breadth_first")
    cells = list(path.cells) if path else []
    _draw_path(pen, case, None, cells)
    for count, middle in enumerate(middles(cells[:-1] if tilemap.width < 20 else [])):
        pen.label(middle, str(count), size=12, halo=False)
    pen.label(middles([goal])[0], shorten(as_text(got), 6), colors.HIT, size=16, bold=True)


def _path_cost(case: Case, cells: Any) -> str:
    if not cells:
        return tr("no path")
    return tr("a path of cost {cost}", cost=num(sum(map(case[0].cost, cells[1:]))))


STEPS = MapView(_draw_steps, movable=2)
NEIGHBORS = MapView(_draw_neighbors, spell=count_cells)
PATH = MapView(_draw_path, movable=2, spell=_path_cost)
