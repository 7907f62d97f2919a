"""Answers to lesson 05, written from its text alone."""

import math
from itertools import count, product, takewhile

import numpy as np

from tests.exercises.outside import right, wrong


def ahead(cell, direction, steps=1):
    return cell[0] + direction[0] * steps, cell[1] + direction[1] * steps


@right("is_blocked")
def by_catching_index_errors(rows, cell):
    x, y = cell
    if x < 0 or y < 0:
        return True
    try:
        return rows[y][x] != 0
    except IndexError:
        return True


@right("is_blocked")
def by_searching_the_floor(rows, cell):
    floor = ((x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile == 0)
    return tuple(cell) not in floor


@right("is_blocked")
def by_a_numpy_border(rows, cell):
    walls = np.pad(np.array(rows) != 0, 1, constant_values=True)
    return walls[tuple(np.clip(np.array(cell[::-1]) + 1, 0, np.array(walls.shape) - 1))]


@wrong("is_blocked", "a negative index that wraps")
def wraps_negative_cells(rows, cell):
    """Lets Python read index -1 as the last item."""
    try:
        return rows[cell[1]][cell[0]] != 0
    except IndexError:
        return True


@wrong("is_blocked", "only 1 taken for a wall")
def knows_only_stone(rows, cell):
    """Counts only 1 as a wall."""
    x, y = cell
    return not (0 <= y < len(rows) and 0 <= x < len(rows[0])) or rows[y][x] == 1


@wrong("is_blocked")
def walks_on_negative_tiles(rows, cell):
    """Tests > 0, so a wall numbered -1 is floor."""
    x, y = cell
    return not (0 <= y < len(rows) and 0 <= x < len(rows[0])) or rows[y][x] > 0


@wrong("is_blocked")
def measures_the_second_row(rows, cell):
    """Takes the width from rows[1], so crashes on a map of one row."""
    x, y = cell
    return not (0 <= y < len(rows) and 0 <= x < len(rows[1])) or rows[y][x] != 0


@right("cells_under")
def by_negated_floor_division(rect, tile_size):
    columns = range(int(rect.left // tile_size), -int(-rect.right // tile_size))
    rows = range(int(rect.top // tile_size), -int(-rect.bottom // tile_size))
    return set(product(columns, rows))


@right("cells_under")
def by_while_loops(rect, tile_size):
    cells = []
    y = math.floor(rect.top / tile_size)
    while y * tile_size < rect.bottom:
        x = math.floor(rect.left / tile_size)
        while x * tile_size < rect.right:
            cells.append((x, y))
            x += 1
        y += 1
    return cells


@right("cells_under")
def by_a_numpy_grid(rect, tile_size):
    low = np.floor(np.array([rect.left, rect.top]) / tile_size).astype(int)
    high = np.ceil(np.array([rect.right, rect.bottom]) / tile_size).astype(int)
    return [tuple(low + offset) for offset in np.ndindex(*(high - low))]


@wrong("cells_under", "a touched cell counted")
def includes_touched_cells(rect, tile_size):
    """Includes the cells that the far edges only touch."""
    columns = range(int(rect.left // tile_size), int(rect.right // tile_size) + 1)
    rows = range(int(rect.top // tile_size), int(rect.bottom // tile_size) + 1)
    return set(product(columns, rows))


@wrong("cells_under", "rounding toward zero")
def rounds_toward_zero(rect, tile_size):
    """Uses int for the near edges, which is wrong left of or above the origin."""
    columns = range(int(rect.left / tile_size), math.ceil(rect.right / tile_size))
    rows = range(int(rect.top / tile_size), math.ceil(rect.bottom / tile_size))
    return set(product(columns, rows))


@wrong("cells_under")
def steps_back_a_pixel(rect, tile_size):
    """Takes 1 off the far edges, so loses a cell entered by less than a pixel."""
    columns = range(int(rect.left // tile_size), int((rect.right - 1) // tile_size) + 1)
    rows = range(int(rect.top // tile_size), int((rect.bottom - 1) // tile_size) + 1)
    return set(product(columns, rows))


@wrong("cells_under")
def steps_back_a_hundredth(rect, tile_size):
    """Takes 0.01 off the far edges, so loses a cell entered by less than that."""
    columns = range(int(rect.left // tile_size), int((rect.right - 0.01) // tile_size) + 1)
    rows = range(int(rect.top // tile_size), int((rect.bottom - 0.01) // tile_size) + 1)
    return set(product(columns, rows))


@right("skate")
def by_a_while_loop(rows, cell, direction):
    while not by_catching_index_errors(rows, ahead(cell, direction)):
        cell = ahead(cell, direction)
    return cell


@right("skate")
def by_generators(rows, cell, direction):
    ray = (ahead(cell, direction, steps) for steps in count())
    *_, last = takewhile(lambda spot: not by_catching_index_errors(rows, spot), ray)
    return last


@right("skate")
def by_slicing_the_lane(rows, cell, direction):
    (x, y), (dx, dy) = cell, direction
    lane = rows[y][x::dx] if dx else [row[x] for row in rows][y::dy]
    return ahead(cell, direction, [*map(bool, lane), True].index(True) - 1)


@wrong("skate", "stepping before looking")
def always_takes_one_step(rows, cell, direction):
    """Steps before it looks, so enters a wall that is right beside it."""
    return by_a_while_loop(rows, ahead(cell, direction), direction)


@wrong("skate")
def stops_after_a_hundred(rows, cell, direction):
    """Caps the slide at 100 cells."""
    for _ in range(100):
        if by_catching_index_errors(rows, ahead(cell, direction)):
            break
        cell = ahead(cell, direction)
    return cell


@wrong("skate")
def caps_the_slide_at_the_width(rows, cell, direction):
    """Takes at most as many steps as the map is wide, too few on a tall map."""
    for _ in rows[0]:
        if not by_catching_index_errors(rows, ahead(cell, direction)):
            cell = ahead(cell, direction)
    return cell


@wrong("skate", "only 1 taken for a wall")
def skates_through_trees(rows, cell, direction):
    """Stops only at walls numbered 1."""
    while not knows_only_stone(rows, ahead(cell, direction)):
        cell = ahead(cell, direction)
    return cell
