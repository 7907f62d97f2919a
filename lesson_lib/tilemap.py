"""A level as a grid of square tiles. A cell is (x, y): its column, then its row from the top."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np

from lesson_lib._support import checks, grid_checks, grid_symbols
from lesson_lib._support.grid import Cell, Grid, cells_where, in_tiles, tiles_between
from lesson_lib.shapes import Rect


@dataclass(frozen=True, init=False, eq=False, repr=False)
class TileMap:
    """In `rows`, 0 is floor and any other number is a wall. Outside the map is blocked.

    A tile is `tile_size` world units wide. `mud` lists the floor cells that are slow to enter.
    """

    width: int
    height: int
    tile_size: float
    _grid: Grid

    def __init__(
        self,
        rows: Iterable[Iterable[float]],
        *,
        tile_size: float = 1,
        mud: Iterable[Iterable[int]] = (),
    ) -> None:
        tiles = grid_checks.tiles(rows)
        walls = tiles != 0
        muddy = grid_checks.mud(mud, walls)
        tiles.flags.writeable = walls.flags.writeable = muddy.flags.writeable = False
        vars(self).update(
            _grid=Grid(tiles, walls, muddy), width=tiles.shape[1], height=tiles.shape[0]
        )
        vars(self).update(tile_size=checks.size("tile_size", tile_size))

    @cached_property
    def rows(self) -> tuple[tuple[float, ...], ...]:
        """Rows of numbers from the top, so cell (x, y) is rows[y][x]."""
        return tuple(tuple(row.tolist()) for row in self._grid.tiles)

    @cached_property
    def mud(self) -> frozenset[Cell]:
        return frozenset(cells_where(self._grid.muddy))

    @cached_property
    def walls(self) -> tuple[Cell, ...]:
        """The wall cells in reading order: row by row from the top, each from the left."""
        return cells_where(self._grid.walls)

    def find(self, symbol: str | float) -> tuple[Cell, ...]:
        """The cells that held a symbol or a tile number, in reading order.

        A map that was not read from text has the numbers in its rows, and # . ~ as it is saved.
        """
        if not isinstance(symbol, str | Real):
            raise TypeError(f"symbol must be one character, name or number, got {symbol!r:.60}")
        grid, name = self._grid, grid_symbols.symbol(grid_symbols.plain(str(symbol)))
        if grid.symbols:
            return cells_where(grid.symbols.mask(name))
        if grid_symbols.is_number(name):
            return cells_where(grid.tiles == float(symbol if isinstance(symbol, Real) else name))
        art = {"#": grid.walls, "~": grid.muddy, ".": ~(grid.walls | grid.muddy)}
        return cells_where(art[name]) if name in art else ()

    def is_blocked(self, cell: Iterable[int]) -> bool:
        """A wall blocks the way, and so does everything outside the map."""
        x, y = grid_checks.cell("cell", cell)
        inside = 0 <= x < self.width and 0 <= y < self.height
        return not inside or self.rows[y][x] != 0

    def cost(self, cell: Iterable[int]) -> float:
        """The price of one straight step into a cell: 1, 5 in mud, infinite when blocked."""
        x, y = grid_checks.cell("cell", cell)
        return math.inf if self.is_blocked((x, y)) else self._grid.price(x, y)

    def cell_at(self, point: Iterable[float]) -> Cell:
        """The cell that holds a point. Its top and left edges belong to it."""
        x, y = checks.pair("point", point)
        return math.floor(in_tiles(x, self.tile_size)), math.floor(in_tiles(y, self.tile_size))

    def cells_under(self, rect: Rect) -> frozenset[Cell]:
        """The cells that a rectangle overlaps, on the map or off it. Touching does not count."""
        return frozenset(self._each_cell_under(rect))

    def collides(self, rect: Rect) -> bool:
        """Only the few cells under the rectangle are looked at, however large the map."""
        return any(self.is_blocked(cell) for cell in self._each_cell_under(rect))

    def _each_cell_under(self, rect: Rect) -> Iterator[Cell]:
        checks.kind("rect", rect, Rect)
        columns = tiles_between(rect.left, rect.right, self.tile_size)
        rows = tiles_between(rect.top, rect.bottom, self.tile_size)
        return ((x, y) for y in rows for x in columns)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, TileMap)
            and self.tile_size == other.tile_size
            and np.array_equal(self._grid.tiles, other._grid.tiles)
            and np.array_equal(self._grid.muddy, other._grid.muddy)
        )

    def __hash__(self) -> int:
        return hash((self.width, self.tile_size, self._grid.walls.tobytes()))

    def __repr__(self) -> str:
        return (
            f"<TileMap {self.width}×{self.height}, tile_size={self.tile_size}, "
            f"walls: {self._grid.walls.sum()}, mud: {self._grid.muddy.sum()}>"
        )
