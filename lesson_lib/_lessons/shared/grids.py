"""Maps, cells, mistakes and figures for the exercises on a grid."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from lesson_lib import _checks
from lesson_lib._lessons.shared.board import middles
from lesson_lib._lessons.shared.tiles import draw_tiles, fit_axes
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import Painter, Speller, briefly, comparison
from lesson_lib.exercises.exercise import Mistake
from lesson_lib.exercises.result import SafeFunction
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet, slider
from lesson_lib.tilemap import Cell, TileMap

Rows = Sequence[Sequence[float]]
STRAIGHT = (1, 0), (0, 1), (-1, 0), (0, -1)


def random_rows(rng: random.Random) -> list[list[int]]:
    width, height = rng.randint(1, 8), rng.randint(1, 6)
    return [rng.choices([0, 1, 2, 7], [14, 3, 1, 1], k=width) for _ in range(height)]


def as_cell(value: Any) -> Cell:
    return _checks.cell("cell", value)


def as_cell_set(value: Any) -> set[Cell]:
    return set(map(as_cell, value))


def is_inside(rows: Rows, cell: Cell) -> bool:
    return 0 <= cell[0] < len(rows[0]) and 0 <= cell[1] < len(rows)


def blocked(rows: Rows, cell: Cell) -> bool:
    return not is_inside(rows, cell) or rows[cell[1]][cell[0]] != 0


def _wrapping(is_refused: Function, catches_errors: bool) -> Function:
    """A lookup that leaves to Python the negative numbers that `is_refused(x, y)` lets by."""

    def lookup(rows: Rows, cell: Cell) -> bool:
        (x, y), width, height = cell, len(rows[0]), len(rows)
        if x >= width or y >= height or is_refused(x, y):
            return True
        return (catches_errors and (x < -width or y < -height)) or rows[y][x] != 0

    return lookup


# Wrong ways to ask whether a cell is blocked, each a function of (rows, cell).
SWAPPED_LOOKUPS: list[Function] = [
    lambda rows, c: not is_inside(rows, c[::-1]) or rows[c[0]][c[1]] != 0,
    lambda rows, c: not is_inside(rows, c) or rows[c[0]][c[1]] != 0,
    lambda rows, c: not is_inside(rows, c[::-1]) or rows[c[1]][c[0]] != 0,
]
_TOO_FEW_CHECKS: list[Function] = [
    lambda x, y: False,
    lambda x, y: x < 0,
    lambda x, y: y < 0,
    lambda x, y: x < 0 and y < 0,
]
WRAPPING_LOOKUPS: list[Function] = [
    *(_wrapping(check, catches) for check in _TOO_FEW_CHECKS for catches in (False, True)),
    lambda rows, c: rows[c[1]][c[0]] != 0,
]


swapped = partial(
    Mistake,
    "x and y swapped",
    "A cell is (x, y), but a map is a list of rows, so the cell is rows[y][x]. "
    "The height goes with y, and the width with x.",
)

wraps = partial(
    Mistake,
    "a negative index that wraps",
    "Python reads index -1 as the last item, so stepping off the left or the top finds "
    "the far side of the map. Check all four edges before you look a cell up.",
)


# Live figures for exercises on a grid: the student's answer over the right one.


def on_map(
    paint: Painter, movable: int = 1, *, anywhere: bool = False, spell: Speller = briefly
) -> Callable[[Any, Case], LiveFigure]:
    """For a case that is a map, then cells. The first `movable` of the cells get sliders.

    With `anywhere`, a cell may be in a wall or off the map.
    """

    def live(student: SafeFunction, case: Case) -> LiveFigure:
        tilemap = case[0] if isinstance(case[0], TileMap) else TileMap(case[0])
        ax = add_stage(sheet(height=340), (38, 26, 604, 304), (0, 1), (0, 1))
        fit_axes(ax, tilemap, margin=1.2)
        pen = Pen(ax)
        draw_tiles(pen, tilemap)
        beyond, controls, handles = int(anywhere), {}, []
        labels = [(tr("start x"), tr("start y")), (tr("goal x"), tr("goal y"))]
        for place in range(movable):
            color, names = (colors.FIRST, colors.SECOND)[place], (f"x{place}", f"y{place}")
            words = labels[place] if movable > 1 else "xy"
            sides = tilemap.width, tilemap.height
            for name, word, value, side in zip(names, words, case[1 + place], sides, strict=True):
                low, high = min(-beyond, value), max(side - 1 + beyond, value, 1)
                controls[name] = slider(word, value, low, high, color=color)
            handles.append(Handle(*names, color=color))

        def case_of(**values: int) -> Case | None:
            cells = [(values[f"x{place}"], values[f"y{place}"]) for place in range(movable)]
            is_allowed = anywhere or not any(map(tilemap.is_blocked, cells))
            return (case[0], *cells, *case[1 + movable :]) if is_allowed else None

        return comparison(student, pen, paint, case_of, controls, *handles, spell=spell)

    return live


def count_cells(_case: Case, cells: Any) -> str:
    if cells is None:
        return "None"
    return tr("1 cell") if len(cells) == 1 else tr("{n} cells", n=len(cells))


def draw_sets(pen: Pen, got: Any, expected: Any, size: float = 1) -> None:
    pen.cells(sorted(expected), colors.CLEAR, size=size, fill=0.3, width=1.5)
    for cells, marker in ((got or set()) & expected, "o"), ((got or set()) - expected, "X"):
        places = [(x * size, y * size) for x, y in middles(sorted(cells)[:500])]
        pen.dots(places, colors.HIT, marker=marker, size=11 if marker == "o" else 20)


def draw_routes(pen: Pen, start: Any, got: Any, expected: Any) -> None:
    pen.line(middles(expected or []), colors.CLEAR, width=13, alpha=0.55)
    pen.line(middles((got or [])[:500]), colors.HIT, width=3)
    pen.dots(middles((got or [])[:500]), colors.HIT)
    pen.cells([start], colors.FIRST, fill=0, width=3.5)
