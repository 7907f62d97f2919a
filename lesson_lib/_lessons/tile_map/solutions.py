"""The plainest right answers to lesson 05's exercises."""

import math

from lesson_lib import Rect


def is_blocked(rows: list[list[int]], cell: tuple[int, int]) -> bool:
    x, y = cell
    inside = 0 <= y < len(rows) and 0 <= x < len(rows[0])
    return not inside or rows[y][x] != 0  # the row comes first


def cells_under(rect: Rect, tile_size: int) -> set[tuple[int, int]]:
    # Round the near edges down and the far edges up. A range leaves out its end.
    columns = range(math.floor(rect.left / tile_size), math.ceil(rect.right / tile_size))
    rows = range(math.floor(rect.top / tile_size), math.ceil(rect.bottom / tile_size))
    return {(x, y) for x in columns for y in rows}


def skate(
    rows: list[list[int]], cell: tuple[int, int], direction: tuple[int, int]
) -> tuple[int, int]:
    (x, y), (dx, dy) = cell, direction
    # Look at the next cell before stepping into it.
    while 0 <= y + dy < len(rows) and 0 <= x + dx < len(rows[0]) and rows[y + dy][x + dx] == 0:
        x, y = x + dx, y + dy
    return x, y
