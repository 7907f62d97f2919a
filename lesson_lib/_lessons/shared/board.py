"""The map under a figure, which presets and students can swap for another."""

import math
from collections.abc import Callable, Iterable
from typing import Any, Protocol

import numpy as np
from matplotlib.axes import Axes

from lesson_lib import _checks
from lesson_lib._lessons.shared.brush import Brush
from lesson_lib._lessons.shared.history import History
from lesson_lib._lessons.shared.map_panel import MapPanel
from lesson_lib._lessons.shared.tiles import fit_axes
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure, Pointer
from lesson_lib.live.figure import one_frame
from lesson_lib.tilemap import Cell, TileMap, grid_of

_WIDE_ENOUGH = 44  # pixels across a cell that is to hold numbers
_Painting = tuple[TileMap, tuple[Cell, ...]] | None
_Saved = tuple[tuple[Cell, ...], TileMap, bool, _Painting]  # what Undo brings back with a map


class Pieces(Protocol):
    """What stands on a board: a player, or the two ends of a search."""

    @property
    def cells(self) -> tuple[Cell, ...]: ...

    def put(self, live: LiveFigure, tilemap: TileMap, cells: tuple[Cell, ...]) -> None: ...


class Board:
    """A map, shown at one unit a cell on some axes. Reset goes back to the `home` map.

    `painting` is the map last painted since a press of Reset, with the pieces' cells on it.
    """

    pieces: Pieces

    def __init__(
        self, axes: list[Axes], usual: TileMap, own: TileMap | None = None, *, margin: float = 0
    ) -> None:
        home = usual if own is None else own
        _checks.kind("tilemap", home, TileMap)
        self.axes, self.home, self.tilemap, self._margin = axes, home, home, margin
        self.pairs: list[tuple[Any, Any]] = []  # x and y sliders that range over the map
        self.home_is_own, self._brush = own is not None, Brush()
        self.painting: _Painting = None
        self._put_away: _Painting = None
        self.history = History(self._save, self._restore)
        self.load(home)

    def load(self, tilemap: TileMap) -> None:
        self.tilemap = tilemap
        for ax in self.axes:
            fit_axes(ax, tilemap, margin=self._margin)
        for x, y in self.pairs:
            x.max = max(1, tilemap.width - 1 - x.min)
            y.max = max(1, tilemap.height - 1 - y.min)

    def panel(self, live: Callable[[], LiveFigure]) -> MapPanel:
        """The panel for students' own maps. A map from it becomes the figure's home."""

        def use(tilemap: TileMap) -> None:
            if grid_of(tilemap).walls.all():
                raise ValueError(tr("It has no floor to stand on."))
            self.history.before_loading(tilemap)
            self.home, self.home_is_own = tilemap, True
            live().reset()

        def show(painting: TileMap) -> None:
            cells = self.pieces.cells
            if any(map(painting.is_blocked, cells)):
                cells = far_apart(painting)
            with one_frame(live()):
                self.pieces.put(live(), painting, cells)
                self.painting = painting, self.pieces.cells
                live().redraw()

        return self.history.panel(use, show)

    def paint(self, pointer: Pointer, tile: str) -> None:
        cell = math.floor(pointer.point.x), math.floor(pointer.point.y)
        painted = self._brush.paint(self.tilemap, pointer.kind, cell, tile, spare=self.pieces.cells)
        if painted is not self.tilemap:
            self.history.before_paint(painted, same_stroke=self._brush.changes > 1)
            self.tilemap, self.painting = painted, (painted, self.pieces.cells)
        if pointer.kind == "up":
            self.history.write_painting()

    def put_painting_away(self) -> None:
        """For Reset, which comes before every preset too. Undo brings the painting back."""
        self.history.before_leaving()
        self._put_away, self.painting = self.painting, None

    def keep_painting(self) -> None:
        """For a preset: the Reset before it was not the user's wish to start again."""
        self.painting = self._put_away

    def _save(self) -> tuple[TileMap, _Saved]:
        return self.tilemap, (self.pieces.cells, self.home, self.home_is_own, self.painting)

    def _restore(self, live: LiveFigure, tilemap: TileMap, saved: _Saved) -> None:
        cells, self.home, self.home_is_own, self.painting = saved
        self.pieces.put(live, tilemap, cells)

    @property
    def cell_pixels(self) -> float:
        return self.axes[0].bbox.width / self.axes[0].viewLim.width

    @property
    def has_room_for_numbers(self) -> bool:
        return self.cell_pixels >= _WIDE_ENOUGH


def floor_near(tilemap: TileMap, across: float, down: float) -> Cell:
    """The floor cell nearest to a place given in shares of the map. (0, 0) if there is no floor."""
    dx = np.abs(np.arange(tilemap.width, dtype=np.int32) - int(across * tilemap.width))
    dy = np.abs(np.arange(tilemap.height, dtype=np.int32) - int(down * tilemap.height))
    distance = np.where(grid_of(tilemap).walls, 2**30, dx + dy[:, None])
    y, x = divmod(int(distance.argmin()), tilemap.width)
    return x, y


def far_apart(tilemap: TileMap) -> tuple[Cell, Cell]:
    return floor_near(tilemap, 0.15, 0.3), floor_near(tilemap, 0.85, 0.7)


def brushes() -> list[tuple[str, str]]:
    """What a pointer can paint, as the options of a Dropdown."""
    return [(tr("paints walls"), "wall"), (tr("paints mud"), "mud"), (tr("paints floor"), "floor")]


def middles(cells: Iterable[Iterable[float]]) -> list[tuple[float, float]]:
    return [(x + 0.5, y + 0.5) for x, y in cells]
