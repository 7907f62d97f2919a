"""The legal moves of every cell, worked out once per map so that a search only looks them up."""

import math

import numpy as np

from lesson_lib._support.grid import MUD_COST, grid_of
from lesson_lib.tilemap import TileMap

# Cell (x, y) is number y * width + x. moves[number] holds a (jump, price) for each move out of
# it, where the jump is what the move adds to the number.
Moves = list[tuple[tuple[int, float], ...]]

# √2 to 32 binary places. Sums of it are exact, so two equally long routes really tie.
DIAGONAL = round(math.sqrt(2) * 2**32) / 2**32

_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
_SLANTED = ((1, 1), (-1, 1), (-1, -1), (1, -1))


def legal_moves(tilemap: TileMap, *, diagonal: bool, cut_corners: bool, priced: bool) -> Moves:
    """Unless `priced`, every move costs 1, whatever its length and whatever it lands in."""
    rules = diagonal, cut_corners, priced
    tables = grid_of(tilemap).move_tables
    if rules not in tables:
        tables[rules] = _work_out(tilemap, *rules)
    return tables[rules]


def _work_out(tilemap: TileMap, diagonal: bool, cut_corners: bool, priced: bool) -> Moves:
    """Give each cell a code for its surroundings. Cells with one code share one list of moves."""
    directions = _STRAIGHT + _SLANTED if diagonal else _STRAIGHT
    grid = grid_of(tilemap)
    floor, muddy = np.pad(~grid.walls, 1), np.pad(grid.muddy, 1)

    def beside(dx: int, dy: int) -> tuple[slice, slice]:
        return np.s_[1 + dy : 1 + dy + tilemap.height, 1 + dx : 1 + dx + tilemap.width]

    codes = np.zeros_like(grid.walls, dtype=np.uint16)
    for dx, dy in reversed(directions):
        legal = floor[beside(dx, dy)]
        if not cut_corners and dx and dy:
            legal = legal & floor[beside(dx, 0)] & floor[beside(0, dy)]
        # One digit in base 3 for each direction: 0 blocked, 1 floor, 2 mud.
        codes = codes * 3 + legal + (legal & muddy[beside(dx, dy)])

    shared = np.empty(3 ** len(directions), dtype=object)
    for code in np.unique(codes).tolist():
        digits = [code // 3**place % 3 for place in range(len(directions))]
        shared[code] = tuple(
            (dy * tilemap.width + dx, _price(dx, dy, in_mud=digit == 2) if priced else 1.0)
            for (dx, dy), digit in zip(directions, digits, strict=True)
            if digit
        )
    return list(shared[codes.ravel()])


def _price(dx: int, dy: int, *, in_mud: bool) -> float:
    return (DIAGONAL if dx and dy else 1.0) * (MUD_COST if in_mud else 1)
