"""What a tile map is made of: arrays of its cells, and the rule that counts tiles."""

import math
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
MUD_COST = 5


class Symbols(NamedTuple):
    """What a map's text held: cell (x, y) was `names[codes[y, x]]`."""

    names: tuple[str, ...]
    codes: NDArray[Any]

    def mask(self, name: str) -> NDArray[np.bool_]:
        return np.take([each == name for each in self.names], self.codes)


@dataclass(frozen=True, eq=False)
class Grid:
    """Read-only arrays, indexed [y, x]."""

    tiles: NDArray[Any]
    walls: NDArray[np.bool_]
    muddy: NDArray[np.bool_]
    move_tables: dict[object, list[Any]] = field(default_factory=dict)  # the pathfinder's notes
    symbols: Symbols | None = None  # only a map that was read has them

    def price(self, x: int, y: int) -> float:
        """Of one straight step into a floor cell."""
        return MUD_COST if self.muddy[y, x] else 1


class _HasGrid(Protocol):
    @property
    def _grid(self) -> Grid: ...


def grid_of(tilemap: _HasGrid) -> Grid:
    """The arrays behind a `TileMap`, for code that would be slow one cell at a time."""
    return tilemap._grid


def remember_symbols(tilemap: _HasGrid, symbols: Symbols) -> None:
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
