"""Paint walls, mud and floor on a map with the pointer."""

import math
from collections.abc import Iterable

import numpy as np

from lesson_lib.tilemap import TileMap, grid_of

_Cell = tuple[int, int]


class Brush:
    """A stroke that starts on its own paint rubs out, so a second click undoes the first."""

    def __init__(self) -> None:
        self._last: _Cell | None = None
        self._erasing = False
        self.changes = 0  # how often the present stroke has changed the map

    def paint(
        self, tilemap: TileMap, kind: str, cell: _Cell, tile: str, *, spare: Iterable[_Cell] = ()
    ) -> TileMap:
        """The map after one pointer event, or the same object when nothing has changed.

        `kind` is the Pointer's. `tile` is "wall", "mud" or "floor". Cells in `spare` get no wall.
        """
        if kind == "down":
            self._last, self.changes = cell, 0
            self._erasing = _is_inside(tilemap, cell) and _tile_at(tilemap, cell) == tile
        if self._last is None or kind == "hover":
            return tilemap
        stroke = _cells_between(self._last, cell)
        self._last = None if kind == "up" else cell
        tile = "floor" if self._erasing else tile
        stroke -= set(spare) if tile == "wall" else set()
        inside = (each for each in stroke if _is_inside(tilemap, each))
        changed = [each for each in inside if _tile_at(tilemap, each) != tile]
        self.changes += bool(changed)
        return _painted(tilemap, changed, tile) if changed else tilemap


def _is_inside(tilemap: TileMap, cell: _Cell) -> bool:
    return 0 <= cell[0] < tilemap.width and 0 <= cell[1] < tilemap.height


def _tile_at(tilemap: TileMap, cell: _Cell) -> str:
    x, y = cell
    grid = grid_of(tilemap)
    return "wall" if grid.walls[y, x] else "mud" if grid.muddy[y, x] else "floor"


def _cells_between(start: _Cell, end: _Cell) -> set[_Cell]:
    """A fast hand skips cells between two events, and the line must have no holes."""
    (x0, y0), (x1, y1) = start, end
    shares = np.linspace(0, 1, max(abs(x1 - x0), abs(y1 - y0)) + 1)
    return {
        (math.floor(x0 + (x1 - x0) * share + 0.5), math.floor(y0 + (y1 - y0) * share + 0.5))
        for share in shares
    }


def _painted(tilemap: TileMap, cells: list[_Cell], tile: str) -> TileMap:
    tiles, muddy = grid_of(tilemap).tiles.copy(), grid_of(tilemap).muddy.copy()
    xs, ys = np.transpose(cells)
    tiles[ys, xs], muddy[ys, xs] = tile == "wall", tile == "mud"
    return TileMap(tiles, tile_size=tilemap.tile_size, mud=np.argwhere(muddy.T))
