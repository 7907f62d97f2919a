"""Input checks for tile maps and their cells."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lesson_lib._support import checks


def cell(name: str, value: Iterable[float]) -> tuple[int, int]:
    """Any pair of whole numbers, as two plain ints."""
    x, y = checks.pair(name, value)
    if x % 1 or y % 1:
        raise ValueError(
            f"{name} must be two whole numbers, got ({x}, {y}); cell_at(point) finds a point's cell"
        )
    return int(x), int(y)


def floor_cell(name: str, value: Iterable[float], walls: NDArray[np.bool_]) -> tuple[int, int]:
    """A cell that is on the map and not in a wall."""
    x, y = cell(name, value)
    height, width = walls.shape
    if not (0 <= x < width and 0 <= y < height):
        raise ValueError(f"{name} ({x}, {y}) is off the {width}×{height} map; a cell is (x, y)")
    if walls[y, x]:
        raise ValueError(f"{name} ({x}, {y}) is in a wall")
    return x, y


def tiles(rows: Iterable[Iterable[float]]) -> NDArray[Any]:
    """A new rectangular array of finite numbers, with at least one cell."""
    is_grid = isinstance(rows, np.ndarray) and rows.ndim == 2
    table: Any = rows if is_grid else _equal_rows(rows)
    array = checks.numbers("rows", table, kinds="biuf")
    if array.ndim > 2:
        raise TypeError(f"rows[0][0] must be a number, got {table[0][0]!r:.60}")
    if array.size == 0:
        raise ValueError("rows must hold at least one cell, got none")
    return array.astype(np.uint8) if array.dtype.kind == "b" else array.copy()


def mud(cells: Iterable[Iterable[int]], walls: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A mask like `walls`, true at `cells`, which must all be floor."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "iu" and cells.shape[1:] == (2,):
        pairs = cells
    else:
        pairs = np.array([cell("each mud cell", each) for each in _listed("mud", cells)])
    height, width = walls.shape
    pairs = pairs.reshape(-1, 2)
    outside = ((pairs < 0) | (pairs >= (width, height))).any(axis=1)
    if outside.any():
        x, y = pairs[outside.argmax()]
        raise ValueError(f"mud at ({x}, {y}) is off the {width}×{height} map")
    xs, ys = pairs.astype(np.intp, copy=False).T
    if walls[ys, xs].any():
        x, y = pairs[walls[ys, xs].argmax()]
        raise ValueError(f"mud at ({x}, {y}) is in a wall")
    muddy = np.zeros_like(walls)
    muddy[ys, xs] = True
    return muddy


def _listed(name: str, values: object, advice: str = "") -> list[Any]:
    if isinstance(values, str | bytes | dict) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, got {values!r:.60}{advice}")
    return list(values)


def _equal_rows(rows: object) -> list[list[Any]]:
    advice = "; a map is rows of numbers, like [[0, 1], [0, 0]], and parse_map(text) reads text"
    table = [
        _listed(f"rows[{y}]", row, advice) for y, row in enumerate(_listed("rows", rows, advice))
    ]
    for y, row in enumerate(table):
        if len(row) != len(table[0]):
            raise ValueError(f"rows[{y}] has {len(row)} cells, but rows[0] has {len(table[0])}")
    return table
