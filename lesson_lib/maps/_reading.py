"""One reading of a map: what the user has chosen, and what was found or left out on the way."""

import functools
from collections.abc import Iterable, Sequence
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from lesson_lib.language import tr
from lesson_lib.maps import _grid
from lesson_lib.maps._grid import Cell, Row, problem, shown
from lesson_lib.tilemap import TileMap

Walls = str | float | Iterable[str | float] | None
_FLIPS = 2**28  # Tiled adds multiples of this to a tile that is turned or mirrored
_MOST_LISTED = 20


class NeedsWalls(ValueError):
    """The map has symbols whose meaning only the user knows."""


class Reading:
    """With `walls`, it ends up with `symbols`, and `codes` that say which is in each cell."""

    def __init__(self, walls: Walls = None, layer: str | None = None) -> None:
        if not isinstance(walls, str | Real | Iterable | None):
            raise TypeError(f"walls must be some characters or a list of numbers, got {walls!r}")
        self.is_told, self.layer = walls is not None, None if layer is None else str(layer)
        self._word = walls if isinstance(walls, str) else None
        named = walls if isinstance(walls, Iterable) else [] if walls is None else [walls]
        self.walls = {symbol(_grid.plain(str(each))) for each in named}
        self.layers: list[str] = []
        self.notes: list[str] = []
        self.symbols: list[str] = []
        self.codes = np.zeros((0, 0), np.uint32)

    def choose_layer(self, names: list[str]) -> int:
        self.layers = [n if n not in names[:i] else f"{n} ({i + 1})" for i, n in enumerate(names)]
        if self.layer is None and len(names) == 1:
            return 0
        if self.layer not in self.layers:
            listed = ", ".join(map(shown, self.layers[:_MOST_LISTED]))
            cause = tr("the map's layers are {names}; choose one, with layer=", names=listed)
            raise problem(1, cause)
        return self.layers.index(self.layer)

    def as_told(self, rows: Iterable[tuple[int, Sequence[str]]]) -> TileMap:
        """The map in these rows of symbols, each with its line."""
        found: dict[str, int] = {}
        code = functools.cache(lambda text: found.setdefault(symbol(text), len(found)))
        coded = [(line, np.fromiter(map(code, texts), np.uint32)) for line, texts in rows]
        _grid.rectangle([Row(line, bytes(len(codes))) for line, codes in coded])
        self.symbols, self.codes = list(found), np.array([codes for _, codes in coded])
        walls = (
            {self._word} if self._word in found else self.walls
        )  # "wall" or "12" may be one tile
        if walls and len(found) > 1 and not walls & set(found):
            raise problem(1, tr("none of those walls is in the map") + self.advice())
        return TileMap(np.array([each in walls for each in found], np.uint8)[self.codes])

    def counts(self) -> list[tuple[str, int]]:
        """Each symbol and how often it comes, the commonest first."""
        counts = zip(self.symbols, np.bincount(self.codes.ravel()).tolist(), strict=True)
        return sorted(counts, key=lambda each: -each[1])

    def advice(self) -> str:
        counts = self.counts()
        listed = [f"{shown(text)} ({count})" for text, count in counts[:_MOST_LISTED]]
        return tr(
            ". The symbols are {symbols}. Say which of them are walls, with walls=",
            symbols=", ".join(listed + ["…"] * (len(counts) > _MOST_LISTED)),
        )


def symbol(text: str) -> str:
    """One spelling for each: 1.0 and "1" are both 1, and a mirrored tile is that tile."""
    if len(text) == 1 and text != "\t":
        return text
    bare = _grid.unquoted(text)
    if _grid.classify(bare) >= Cell.BLANK:
        return bare or " "
    number = float(bare.partition(",")[0])
    if number % 1 or abs(number) >= 2**32:
        return str(number)
    return str(int(number) % _FLIPS if abs(number) >= _FLIPS else int(number))


def needs_walls(line: int, cause: str) -> NeedsWalls:
    return NeedsWalls(*problem(line, cause).args)


def with_floor(walls: NDArray[np.bool_], texts: Iterable[str]) -> TileMap:
    """Several kinds of tile and no empty cell: some kind must be the floor, but which?"""
    if walls.all() and len({symbol(text) for text in set(texts)} - {" "}) > 1:
        raise needs_walls(1, tr("no cell is empty, so every one would be a wall"))
    return TileMap(walls.astype(np.uint8))
