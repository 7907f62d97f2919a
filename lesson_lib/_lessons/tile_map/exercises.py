"""The exercises of lesson 05."""

import math
import random
from collections.abc import Iterator
from functools import partial
from operator import floordiv, truediv
from typing import Any

from lesson_lib._lessons.shared import grids
from lesson_lib._lessons.shared import mistakes as common
from lesson_lib._lessons.shared.grids import draw_routes, draw_sets, on_map
from lesson_lib._lessons.tile_map.solutions import cells_under, is_blocked, skate
from lesson_lib.exercises import Exercise, Mistake
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import still
from lesson_lib.exercises.placing import HAIR
from lesson_lib.live import Pen, colors
from lesson_lib.shapes import Rect
from lesson_lib.tilemap import Cell, TileMap


def _draw_box(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    draw_sets(pen, got, expected, case[1])
    pen.shape(case[0], colors.FIRST, fill=0.1)


def _draw_blocked(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    pen.cells([case[1]], colors.FIRST, fill=0, width=4)
    grids.write_answers(pen, case[1], got, expected)


def _draw_skate(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    _, (x, y), (dx, dy) = case
    pen.cells([expected], colors.CLEAR, fill=0.3, width=2)
    draw_routes(pen, (x, y), got and [(x, y), got], [(x, y), expected])
    pen.arrow((x + 0.5, y + 0.5), (x + 0.5 + dx / 2, y + 0.5 + dy / 2), colors.FIRST, width=4)


def _cells_to_look_up(rng: random.Random) -> Iterator[Case]:
    small = [[0, 1, 0, 0], [0, 0, 0, 0], [0, 0, 1, 0]]
    for cell in (0, 0), (1, 0), (0, 1), (3, 1), (-1, 1), (0, -1), (4, 1), (1, 3):
        yield small, cell
    yield [[0, 2, 0], [0, 0, 0]], (1, 0)
    yield [[0, -1, 0], [0, 0, 0]], (1, 0)
    for cell in (-4, 0), (0, -3), (-50, 1), (1, 50), (4, 3), (3, 2):
        yield small, cell
    wide = [[int(x % 7 == 3) for x in range(120)]] * 2
    for x in 101, 119, 120:
        yield from ((wide, (x, 1)), ([*map(list, zip(*wide, strict=True))], (1, x)))
    for _ in range(300):
        rows = grids.random_rows(rng)
        yield rows, (rng.randint(-3, len(rows[0]) + 1), rng.randint(-3, len(rows) + 1))


def _boxes(rng: random.Random) -> Iterator[Case]:
    for box in (2, 2, 5, 5), (15, 5, 10, 10), (10, 10, 20, 10), (5, 5, 30, 20), (-5, 5, 10, 10):
        yield Rect(*box), 10
    for _ in range(300):
        size = rng.choice([8, 16, 32])
        unit = size / rng.choice([1, 2, 8, 64])
        x, y = (unit * round(rng.uniform(-2, 5) * size / unit) for _ in "xy")
        width, height = (unit * math.ceil(rng.uniform(0.01, 3) * size / unit) for _ in "xy")
        yield Rect(x, y, width, height), size
    hair = 2**-14  # a fraction that a float holds exactly
    for size in 1, 10, 48:
        yield Rect(size - hair, 0, 2 * hair, size + hair), size
        yield Rect(-hair, size - hair, size, hair), size
        yield Rect(-5000 * size, 7000 * size, 2.5 * size, size / 2), size
    for size in 1, 16:
        yield Rect(-HAIR, -HAIR, size / 2, size / 2), size
        yield Rect(-0.5, -0.5, 0.5 + HAIR, 0.5 + HAIR), size
    yield Rect(-3, 5, 1100, 20), 8
    yield Rect(5, -3, 20, 1100), 8


def _pushes(rng: random.Random) -> Iterator[Case]:
    rink = [[0, 0, 0, 0, 1, 0], [0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0]]
    for cell, direction in ((0, 0), (1, 0)), ((2, 1), (-1, 0)), ((1, 1), (0, 1)), ((3, 0), (0, 1)):
        yield rink, cell, direction
    for _ in range(300):
        rows = grids.random_rows(rng)
        x, y = rng.randrange(len(rows[0])), rng.randrange(len(rows))
        rows[y][x] = 0
        yield rows, (x, y), rng.choice(grids.STRAIGHT)
    yield [[0, 0, -1, 0]], (0, 0), (1, 0)
    for end, way in (0, 1), (299, -1):
        yield [[0] * 300], (end, 0), (way, 0)
        yield [[0]] * 300, (0, end), (0, way)


def _spanning(first: Function | None, stop: Function, divide: Function = truediv) -> Function:
    """`cells_under` with its own ways of rounding the near and the far edges.

    With no `first`, a near edge is divided with //, which makes range raise TypeError for a float.
    """

    def cells(rect: Any, size: int) -> set[tuple[int, int]]:
        columns, rows = (
            range(first(near / size) if first else near // size, stop(divide(far, size)))
            for near, far in [(rect.left, rect.right), (rect.top, rect.bottom)]
        )
        return {(x, y) for x in columns for y in rows}

    return cells


def _corner_cells(rect: Rect, size: int) -> set[tuple[int, int]]:
    xs, ys = zip(*cells_under(rect, size), strict=True)
    return {(x, y) for x in (min(xs), max(xs)) for y in (min(ys), max(ys))}


def _skating(blocked: Function, *, extra: int = 0, most: int = 999) -> Function:
    """`skate` with its own test for a cell, `extra` steps too many, and `most` steps at most."""

    def stop(rows: grids.Rows, cell: Cell, direction: Cell) -> Cell:
        (x, y), (dx, dy), steps = cell, direction, 0
        while steps < most and not blocked(rows, (x + dx * (steps + 1), y + dy * (steps + 1))):
            steps += 1
        return x + dx * (steps + extra), y + dy * (steps + extra)

    return stop


def _looking_past(across: int, down: int) -> Function:
    """`is_blocked` for a map that it takes to be this much wider and higher."""
    return lambda rows, c: (
        not (0 <= c[0] < len(rows[0]) + across and 0 <= c[1] < len(rows) + down)
        or rows[c[1]][c[0]] != 0
    )


def _found_the_far_side(case: Case, got: Any, _expected: Any) -> bool:
    rows, (x, y) = case
    return bool(min(x, y) < 0 and got is not None and not got and rows[y][x] == 0)


_only_ones = partial(
    Mistake,
    "only 1 taken for a wall",
    "A map may hold other numbers too. Only 0 is floor, so compare with 0.",
)


def _as_ones(rows: grids.Rows, cell: Cell) -> bool:
    return is_blocked([[int(tile == 1) for tile in row] for row in rows], cell)


EXERCISES = [
    Exercise(
        "is_blocked",
        is_blocked,
        _cells_to_look_up,
        mistakes=[
            grids.swapped(*grids.SWAPPED_LOOKUPS),
            grids.wraps(*grids.WRAPPING_LOOKUPS, symptom=_found_the_far_side),
            _only_ones(_as_ones),
            Mistake(
                "outside taken for floor",
                "The player would walk off the edge. Everything outside is blocked.",
                lambda rows, cell: grids.is_inside(rows, cell) and is_blocked(rows, cell),
            ),
            Mistake(
                "one cell too far",
                "It looks up a cell just past the far edge. A map 4 wide has columns 0 to 3, "
                "so an x that equals the width is outside already, and likewise for y.",
                *(_looking_past(*extra) for extra in [(1, 1), (1, 0), (0, 1)]),
            ),
        ],
        picture=on_map(_draw_blocked),
        ready_made=[TileMap.is_blocked],
    ),
    Exercise(
        "cells_under",
        cells_under,
        _boxes,
        read=grids.as_cell_set,
        mistakes=[
            Mistake(
                "a touched cell counted",
                "When the right or bottom edge is exactly on a grid line, the next cell is "
                "only touched, but your function counts it. Round that edge up, and stop "
                "before that number.",
                _spanning(math.floor, lambda edge: math.floor(edge) + 1),
                _spanning(int, lambda edge: int(edge) + 1),
                _spanning(None, lambda edge: edge + 1, floordiv),
            ),
            Mistake(
                "a float given to range",
                "An edge may have decimals, and then // keeps them: 37.5 // 16 is 2.0, which "
                "range refuses. math.floor(37.5 / 16) gives the whole number 2.",
                _spanning(None, math.ceil),
            ),
            common.toward_zero(_spanning(int, math.ceil)),
            Mistake(
                "the last cell left out",
                "If the right or bottom edge is inside a cell, the box covers that cell too. "
                "Round that edge up.",
                _spanning(math.floor, math.floor),
                _spanning(int, int),
                _spanning(None, lambda edge: edge, floordiv),
            ),
            Mistake(
                "testing corners only",
                "A large box also covers the cells between its corners. Loop over them.",
                _corner_cells,
                lambda rect, size: {(x // size, y // size) for x, y in rect.corners},
            ),
            grids.swapped(lambda rect, size: {(y, x) for x, y in cells_under(rect, size)}),
        ],
        picture=still(_draw_box, grid=lambda case: case[1]),
        ready_made=[TileMap.cells_under],
    ),
    Exercise(
        "skate",
        skate,
        _pushes,
        read=grids.as_cell,
        mistakes=[
            grids.swapped(*map(_skating, grids.SWAPPED_LOOKUPS)),
            grids.wraps(*map(_skating, grids.WRAPPING_LOOKUPS)),
            _only_ones(_skating(_as_ones)),
            Mistake(
                "stepping before looking",
                "The player stops inside the wall, or off the map. Test the next cell before "
                "you step into it.",
                _skating(is_blocked, extra=1),
                lambda rows, c, way: skate(rows, (c[0] + way[0], c[1] + way[1]), way),
            ),
            Mistake(
                "only one step",
                "It stops after one cell. On ice the player goes on until blocked.",
                _skating(is_blocked, most=1),
            ),
        ],
        picture=on_map(_draw_skate),
    ),
]
