"""A level as a grid of square tiles. A cell is (x, y): its column, then its row from the top."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lesson_lib import _checks, _grid_checks
from lesson_lib.shapes import Rect
from lesson_lib.vector import _as_vec

_Cell = tuple[int, int]
_MUD_COST = 5


@dataclass(frozen=True, init=False, eq=False, repr=False)
class TileMap:
    """In `rows`, 0 is floor and any other number is a wall. Outside the map is blocked.

    A tile is `tile_size` world units wide. `mud` lists the floor cells that are slow to enter.
    """

    width: int
    height: int
    tile_size: float
    # Read-only arrays, indexed [y, x].
    _tiles: NDArray[Any]
    _walls: NDArray[np.bool_]
    _muddy: NDArray[np.bool_]

    def __init__(
        self,
        rows: Iterable[Iterable[float]],
        *,
        tile_size: float = 1,
        mud: Iterable[Iterable[int]] = (),
    ) -> None:
        tiles = _grid_checks.tiles(rows)
        walls = tiles != 0
        muddy = _grid_checks.mud(mud, walls)
        tiles.flags.writeable = walls.flags.writeable = muddy.flags.writeable = False
        vars(self).update(_tiles=tiles, _walls=walls, _muddy=muddy)
        vars(self).update(width=tiles.shape[1], height=tiles.shape[0])
        vars(self).update(tile_size=_checks.size("tile_size", tile_size))

    @cached_property
    def rows(self) -> tuple[tuple[float, ...], ...]:
        """Rows of numbers from the top, so cell (x, y) is rows[y][x]."""
        return tuple(tuple(row.tolist()) for row in self._tiles)

    @cached_property
    def mud(self) -> frozenset[_Cell]:
        ys, xs = np.nonzero(self._muddy)
        return frozenset(zip(xs.tolist(), ys.tolist(), strict=True))

    @cached_property
    def _move_tables(self) -> dict[object, list[Any]]:
        """Where the pathfinder keeps what it has worked out about this map."""
        return {}

    def is_blocked(self, cell: Iterable[int]) -> bool:
        """A wall blocks the way, and so does everything outside the map."""
        x, y = _grid_checks.cell("cell", cell)
        inside = 0 <= x < self.width and 0 <= y < self.height
        return not inside or self.rows[y][x] != 0

    def cost(self, cell: Iterable[int]) -> float:
        """The price of one straight step into a cell: 1, 5 in mud, infinite when blocked."""
        x, y = _grid_checks.cell("cell", cell)
        return math.inf if self.is_blocked((x, y)) else self._price(x, y)

    def _price(self, x: int, y: int) -> float:
        return _MUD_COST if self._muddy[y, x] else 1

    def cell_at(self, point: Iterable[float]) -> _Cell:
        """The cell that holds a point. Its top and left edges belong to it."""
        x, y = _as_vec("point", point)
        return math.floor(_in_tiles(x, self.tile_size)), math.floor(_in_tiles(y, self.tile_size))

    def cells_under(self, rect: Rect) -> frozenset[_Cell]:
        """The cells that a rectangle overlaps, on the map or off it. Touching does not count."""
        return frozenset(self._each_cell_under(rect))

    def collides(self, rect: Rect) -> bool:
        """Only the few cells under the rectangle are looked at, however large the map."""
        return any(self.is_blocked(cell) for cell in self._each_cell_under(rect))

    def _each_cell_under(self, rect: Rect) -> Iterator[_Cell]:
        _checks.kind("rect", rect, Rect)
        columns = _tiles_between(rect.left, rect.right, self.tile_size)
        rows = _tiles_between(rect.top, rect.bottom, self.tile_size)
        return ((x, y) for y in rows for x in columns)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, TileMap)
            and self.tile_size == other.tile_size
            and np.array_equal(self._tiles, other._tiles)
            and np.array_equal(self._muddy, other._muddy)
        )

    def __hash__(self) -> int:
        return hash((self.width, self.tile_size, self._walls.tobytes()))

    def __repr__(self) -> str:
        return (
            f"<TileMap {self.width}×{self.height}, tile_size={self.tile_size}, "
            f"walls: {self._walls.sum()}, mud: {self._muddy.sum()}>"
        )


def _tiles_between(low: float, high: float, tile_size: float) -> range:
    """Along one axis, the tiles that low to high reaches into."""
    first = math.floor(_in_tiles(low, tile_size))
    stop = math.ceil(_in_tiles(high, tile_size))  # an edge on a grid line takes no new tile
    return range(first, stop)


def _in_tiles(length: float, tile_size: float) -> float:
    """length / tile_size. A size like 0.1 is stored inexactly, yet 0.3 must be three of them."""
    tiles = length / tile_size
    on_a_line = tile_size % 1 != 0 and math.isclose(tiles, round(tiles), rel_tol=1e-15)
    return round(tiles) if on_a_line else tiles
