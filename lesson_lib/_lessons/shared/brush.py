"""Paint walls, mud and floor on a map with the pointer."""

from collections.abc import Iterable

import numpy as np

from lesson_lib.tilemap import Cell, TileMap, grid_of


class Brush:
    """A stroke that starts on its own paint rubs out, so a second click undoes the first."""

    def __init__(self) -> None:
        self._last: Cell | None = None
        self._erasing = False
        self.changes = 0  # how often the present stroke has changed the map

    def paint(
        self, tilemap: TileMap, kind: str, cell: Cell, tile: str, *, spare: Iterable[Cell] = ()
    ) -> TileMap:
        """The map after one pointer event, or the same object when nothing has changed.

        `kind` is the Pointer's. `tile` is "wall", "mud" or "floor". Cells in `spare` get no wall.
        """
        if kind == "down":
            self._last, self.changes = cell, 0
            self._erasing = _tile_at(tilemap, cell) == tile
        if self._last is None or kind == "hover":
            return tilemap
        stroke = _cells_between(self._last, cell)
        self._last = None if kind == "up" else cell
        tile = "floor" if self._erasing else tile
        stroke -= set(spare) if tile == "wall" else set()
        changed = [each for each in stroke if _tile_at(tilemap, each) not in (tile, "outside")]
        self.changes += bool(changed)
        return _painted(tilemap, changed, tile) if changed else tilemap


def _tile_at(tilemap: TileMap, cell: Cell) -> str:
    x, y = cell
    if not (0 <= x < tilemap.width and 0 <= y < tilemap.height):
        return "outside"
    grid = grid_of(tilemap)
    return "wall" if grid.walls[y, x] else "mud" if grid.muddy[y, x] else "floor"


def _cells_between(start: Cell, end: Cell) -> set[Cell]:
    """A fast hand skips cells between two events, and the line must have no holes."""
    line = np.linspace(start, end, np.abs(np.subtract(end, start)).max() + 1)
    return {(x, y) for x, y in np.floor(line + 0.5).astype(int).tolist()}


def _painted(tilemap: TileMap, cells: list[Cell], tile: str) -> TileMap:
    tiles, muddy = grid_of(tilemap).tiles.copy(), grid_of(tilemap).muddy.copy()
    xs, ys = np.transpose(cells)
    tiles[ys, xs], muddy[ys, xs] = tile == "wall", tile == "mud"
    return TileMap(tiles, tile_size=tilemap.tile_size, mud=np.argwhere(muddy.T))
