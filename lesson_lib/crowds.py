"""Find every overlap in a crowd of circles without testing every pair.

Two circles can only overlap when their grid cells touch, if no circle is wider than a cell.
"""

from collections.abc import Iterator
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Floats = NDArray[np.float64]
_Indices = NDArray[np.int64]
_Batches = Iterator[tuple[_Indices, _Indices]]

_BATCH = 4096  # circles handled at once: few enough to stay in the processor's cache
_FAR = 2**30  # cell numbers below this are exact, and two of them fit in one integer


def colliding_pairs(centers: ArrayLike, radii: ArrayLike) -> _Indices:
    """The (k, 2) indices i < j of the circles that overlap. `radii` may be one number."""
    circles = _as_circles(centers, radii)
    found = [np.empty((0, 2), np.int64)]
    with np.errstate(over="ignore", under="ignore"):
        for large, small, cell_size in _size_classes(circles[2]):
            order, neighbours = _grid(circles, large, small, cell_size)
            x, y, radius = circles.take(order, axis=1)
            for a, b in neighbours:
                dx, dy, reach = x[b] - x[a], y[b] - y[a], radius[a] + radius[b]
                hits = np.flatnonzero(dx * dx + dy * dy < reach * reach)
                i, j = order[a[hits]], order[b[hits]]
                found.append(np.column_stack([np.minimum(i, j), np.maximum(i, j)]))
    return np.concatenate(found)


def _size_classes(radii: _Floats) -> Iterator[tuple[_Indices, _Indices, float]]:
    """Largest first: circles of about one size, all the smaller ones, and the cell size to use."""
    left = np.arange(len(radii))
    while len(left) > 1:
        largest = radii.max()
        is_large = radii > largest / 2
        yield left[is_large], left[~is_large], min(2 * largest, np.finfo(float).max)
        left, radii = left[~is_large], radii[~is_large]


def _grid(
    circles: _Floats, large: _Indices, small: _Indices, cell_size: float
) -> tuple[_Indices, _Batches]:
    """Sort the circles by cell. Returns that order, and the pairs of places in it to test."""
    members = np.concatenate([large, small])
    columns, rows = (_lanes(axis[members], cell_size) for axis in circles[:2])
    width = int(columns.max()) + 2  # a spare column keeps the end of a row from the next row
    cells = rows * width + columns  # numbered as a page is read
    count = len(large)
    order = np.concatenate([cells[:count].argsort(), cells[count:].argsort() + count])
    return members[order], _neighbours(cells[order], count, width)


def _neighbours(cells: _Indices, count: int, width: int) -> _Batches:
    """Pair each of the first `count` circles, the large ones, with those in the cells round it."""
    large, small = cells[:count], cells[count:]
    for start in range(0, count, _BATCH):
        a = np.arange(start, min(start + _BATCH, count))
        own = large[a]
        # Large ones look only forward, to the right and below, so each pair comes up once.
        yield _spread(a, a + 1, large.searchsorted(own + 2))
        yield _spread(a, *_three_cells(large, own + width))
        for row in (own - width, own, own + width) if len(small) else ():
            a_again, b = _spread(a, *_three_cells(small, row))
            yield a_again, b + count


def _three_cells(cells: _Indices, middle: _Indices) -> tuple[_Indices, _Indices]:
    """Three cells side by side are one stretch of the sorted list: where it starts and stops."""
    return cells.searchsorted(middle - 1), cells.searchsorted(middle + 2)


def _spread(a: _Indices, starts: _Indices, stops: _Indices) -> tuple[_Indices, _Indices]:
    """Every (a, b) with b in range(start, stop), without a Python loop."""
    owner = np.repeat(np.arange(len(a)), stops - starts)
    return a[owner], np.arange(len(owner)) + (stops - np.cumsum(stops - starts))[owner]


def _lanes(positions: _Floats, cell_size: float) -> _Indices:
    """Along one axis, cell numbers from 0. Positions less than a cell apart differ by 0 or 1."""
    if np.abs(positions).max() / cell_size < _FAR:
        lanes = (positions // cell_size).astype(np.int64)
        return lanes - int(lanes.min())
    # Something is very far away. Shorten every long gap to two cells, counting in whole numbers.
    order = positions.argsort()
    gaps = np.minimum(np.diff(positions[order], prepend=positions.min()) / cell_size, 2)
    lanes = np.empty_like(order)
    lanes[order] = np.cumsum((gaps * _FAR).astype(np.int64)) // _FAR
    return lanes


def _tested_pairs(circles: _Floats, *, cell_size: float | None = None) -> _Indices:
    """For the figures: the pairs i < j that get tested. A `cell_size` forces one grid for all."""
    everyone = np.arange(circles.shape[1])
    one_grid = [(everyone, everyone[:0], cell_size)] if cell_size else []
    tested = [np.empty((0, 2), np.int64)]
    for large, small, size in one_grid or _size_classes(circles[2]):
        order, neighbours = _grid(circles, large, small, size)
        tested += [order[np.column_stack(batch)] for batch in neighbours]
    return np.sort(np.concatenate(tested), axis=1)


def _as_circles(centers: ArrayLike, radii: ArrayLike) -> _Floats:
    """Three checked rows: x, y and radius."""
    points, sizes = _finite("centers", centers), _finite("radii", radii)
    if points.shape == (0,):
        points = points.reshape(0, 2)
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError(f"centers must be a list of pairs (x, y), got shape {points.shape}")
    if sizes.shape not in [(), (len(points),)]:
        wanted = f"one number, or one for each of the {len(points)} centers"
        raise ValueError(f"radii must be {wanted}, got shape {sizes.shape}")
    if (sizes <= 0).any():
        raise ValueError(f"radii must be greater than 0, got {sizes.min():g}")
    return np.array([*points.T, np.broadcast_to(sizes, len(points))])


def _finite(name: str, values: ArrayLike) -> _Floats:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the items of {name} must all have the same length") from None
    if array.dtype.kind == "O" and all(isinstance(item, Real) for item in array.flat):
        array = array.astype(float)  # whole numbers too large for numpy's own
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{name} must hold numbers, got {values!r:.60}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite numbers, got {array[~np.isfinite(array)][0]}")
    return array.astype(float, copy=False)
