"""A level as a grid of square tiles. A cell is (x, y): its column, then its row from the top."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lesson_lib import _checks
from lesson_lib.shapes import Rect

__all__ = ["TileMap"]

Cell = tuple[int, int]
MUD_COST = 5


class Symbols(NamedTuple):
    """What a map's text held: cell (x, y) was `names[codes[y, x]]`. Game links name this class."""

    names: tuple[str, ...]
    codes: NDArray[Any]

    def name_of(self, symbol: str | float) -> str:
        """7, 7.0 and "7" are one symbol."""
        return symbol if isinstance(symbol, str) else str(symbol).removesuffix(".0")

    def mask(self, symbol: str | float) -> NDArray[np.bool_]:
        wanted = self.name_of(symbol)
        return np.take([name == wanted for name in self.names], self.codes)


@dataclass(frozen=True, eq=False)
class Grid:
    """Read-only arrays, indexed [y, x]."""

    tiles: NDArray[Any]
    walls: NDArray[np.bool_]
    muddy: NDArray[np.bool_]
    move_tables: dict[object, list[Any]] = field(default_factory=dict)  # the pathfinder's notes
    symbols: Symbols | None = None  # only a map that was read has them

    @cached_property
    def wall_bytes(self) -> bytes:
        """`walls`, row after row. This is the quickest form for reading one cell at a time."""
        return self.walls.tobytes()

    def price(self, x: int, y: int) -> float:
        """Of one straight step into a floor cell."""
        return MUD_COST if self.muddy[y, x] else 1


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
        tiles = _checks.tiles(rows)
        walls = tiles != 0
        muddy = _checks.mud(mud, walls)
        tiles.flags.writeable = walls.flags.writeable = muddy.flags.writeable = False
        vars(self).update(
            _grid=Grid(tiles, walls, muddy), width=tiles.shape[1], height=tiles.shape[0]
        )
        vars(self).update(tile_size=_checks.size("tile_size", tile_size))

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
        grid = self._grid
        if grid.symbols:
            return cells_where(grid.symbols.mask(symbol))
        art = {"#": grid.walls, "~": grid.muddy, ".": ~(grid.walls | grid.muddy)}
        if symbol in art:
            return cells_where(art[str(symbol)])
        try:
            return cells_where(grid.tiles == float(symbol))
        except ValueError:  # no number, so no cell holds it
            return ()

    def is_blocked(self, cell: Iterable[int]) -> bool:
        """A wall blocks the way, and so does everything outside the map."""
        x, y = _checks.cell("cell", cell)
        inside = 0 <= x < self.width and 0 <= y < self.height
        return not inside or self.rows[y][x] != 0

    def cost(self, cell: Iterable[int]) -> float:
        """The price of one straight step into a cell: 1, 5 in mud, infinite when blocked."""
        x, y = _checks.cell("cell", cell)
        return math.inf if self.is_blocked((x, y)) else self._grid.price(x, y)

    def cell_at(self, point: Iterable[float]) -> Cell:
        """The cell that holds a point. Its top and left edges belong to it."""
        x, y = _checks.pair("point", point)
        return math.floor(in_tiles(x, self.tile_size)), math.floor(in_tiles(y, self.tile_size))

    def cells_under(self, rect: Rect) -> frozenset[Cell]:
        """The cells that a rectangle overlaps, on the map or off it. Touching does not count."""
        return frozenset(self._each_cell_under(rect))

    def collides(self, rect: Rect) -> bool:
        """Only the few cells under the rectangle are looked at, however large the map."""
        return any(self.is_blocked(cell) for cell in self._each_cell_under(rect))

    def _each_cell_under(self, rect: Rect) -> Iterator[Cell]:
        _checks.kind("rect", rect, Rect)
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
        return hash((self.width, self.tile_size, self._grid.wall_bytes))

    def __repr__(self) -> str:
        return (
            f"<TileMap {self.width}×{self.height}, tile_size={self.tile_size}, "
            f"walls: {self._grid.walls.sum()}, mud: {self._grid.muddy.sum()}>"
        )


# What a tile map is made of: arrays of its cells, and the rule that counts tiles.


def grid_of(tilemap: TileMap) -> Grid:
    """The arrays behind a `TileMap`, for code that would be slow one cell at a time."""
    return tilemap._grid


def remember_symbols(tilemap: TileMap, symbols: Symbols) -> None:
    """For the reader, on a map that it has just made and no one else has seen."""
    vars(tilemap).update(_grid=replace(tilemap._grid, symbols=symbols))


def cells_where(mask: NDArray[np.bool_]) -> tuple[Cell, ...]:
    """The true cells in reading order: row by row from the top, each from the left."""
    ys, xs = np.nonzero(mask)
    return tuple(zip(xs.tolist(), ys.tolist(), strict=True))


def tiles_between(low: float, high: float, tile_size: float) -> range:
    """Along one axis, the tiles that low to high reaches into."""
    first = math.floor(in_tiles(low, tile_size))
    stop = math.ceil(in_tiles(high, tile_size))  # an edge on a grid line takes no new tile
    return range(first, stop)


def in_tiles(length: float, tile_size: float) -> float:
    """length / tile_size. A size like 0.1 is stored inexactly, yet 0.3 must be three of them."""
    tiles = length / tile_size
    on_a_line = tile_size % 1 != 0 and math.isclose(tiles, round(tiles), rel_tol=1e-15)
    return round(tiles) if on_a_line else tiles
