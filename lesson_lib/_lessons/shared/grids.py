"""Maps, cells and mistakes that the exercises of lessons 05 and 06 share."""

import random
from collections.abc import Sequence
from typing import Any

from lesson_lib._support import grid_checks
from lesson_lib._support.catalogues import later
from lesson_lib.exercises._calling import Function
from lesson_lib.exercises._exercise import Mistake

Cell = tuple[int, int]
Rows = Sequence[Sequence[float]]
STRAIGHT = (1, 0), (0, 1), (-1, 0), (0, -1)


def random_rows(rng: random.Random) -> list[list[int]]:
    width, height = rng.randint(1, 8), rng.randint(1, 6)
    return [rng.choices([0, 1, 2, 7], [14, 3, 1, 1], k=width) for _ in range(height)]


def as_cell(value: Any) -> Cell:
    return grid_checks.cell("cell", value)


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


def swapped(*functions: Function) -> Mistake:
    return Mistake(
        later("x and y swapped"),
        later(
            "A cell is (x, y), but a map is a list of rows, so the cell is rows[y][x]. "
            "The height goes with y, and the width with x."
        ),
        *functions,
    )


def wraps(*functions: Function, symptom: Function | None = None) -> Mistake:
    return Mistake(
        later("a negative index that wraps"),
        later(
            "Python reads index -1 as the last item, so stepping off the left or the top finds "
            "the far side of the map. Check all four edges before you look a cell up."
        ),
        *functions,
        symptom=symptom,
    )
