"""Maps, cells, mistakes and pictures for the exercises on a grid."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from lesson_lib import _checks
from lesson_lib._lessons.shared.board import middles
from lesson_lib._lessons.shared.tiles import draw_tiles, fit_axes
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import Painter, Picture, paint_both
from lesson_lib.exercises.exercise import Mistake
from lesson_lib.exercises.values import as_text, shorten
from lesson_lib.live import Pen, colors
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


# Pictures for exercises on a grid: the student's answer over the right one.


def on_map(paint: Painter, place: int = 0) -> Picture:
    """For a case that has a map, or its rows, at this place."""

    def picture(ax: Any, case: Case, got: Any, expected: Any) -> None:
        tilemap = case[place] if isinstance(case[place], TileMap) else TileMap(case[place])
        ax.set_aspect("equal")
        fit_axes(ax, tilemap, margin=1.2)
        draw_tiles(Pen(ax), tilemap)
        paint_both(ax, paint, case, got, expected)

    return picture


def write_answers(pen: Pen, cell: Cell, got: Any, expected: Any) -> None:
    for answer, color, down in (expected, colors.CLEAR, -8), (got, colors.HIT, 8):
        if answer is not None:
            words = shorten(as_text(answer), 8)
            pen.label(middles([cell])[0], words, color, size=12, bold=True, offset=(0, down))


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
