"""Find every overlap in a crowd of circles without testing every pair.

Two circles can only overlap when their grid cells touch, if no circle is wider than a cell.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lesson_lib import _checks

__all__ = ["colliding_pairs"]

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
_Batches = Iterator[tuple[Indices, Indices]]
_BATCH = 4096  # circles handled at once: few enough to stay in the processor's cache
_MOST_PAIRS = 2**17  # in one batch, however crowded the cells are
_FAR = 2**30  # cell numbers below this are exact, and two of them fit in one integer


def colliding_pairs(centers: ArrayLike, radii: ArrayLike) -> Indices:
    """The (k, 2) indices i < j of the circles that overlap. `radii` may be one number."""
    circles = as_circles(centers, radii)
    narrow = np.min_scalar_type(circles.shape[1])  # until the end, to spare memory
    found = [np.empty((0, 2), narrow)]
    with np.errstate(over="ignore", under="ignore"):
        for large, small, cell_size in size_classes(circles[2]):
            order, neighbours = sort_by_cell(circles, large, small, cell_size)
            x, y, radius = circles.take(order, axis=1)
            for a, b in neighbours:  # `circles_overlap`, on a whole batch of pairs at once
                dx, dy, reach = x[b] - x[a], y[b] - y[a], radius[a] + radius[b]
                hits = np.flatnonzero(dx * dx + dy * dy < reach * reach)
                i, j = order[a[hits]], order[b[hits]]
                found.append(np.column_stack([np.minimum(i, j), np.maximum(i, j)]).astype(narrow))
    return np.concatenate(found, dtype=np.int64)


# The grid of `colliding_pairs`, in numpy: which circles are near enough to be worth a test.


def size_classes(radii: Floats) -> Iterator[tuple[Indices, Indices, float]]:
    """Largest first: circles of about one size, all the smaller ones, and the cell size to use."""
    left = np.arange(len(radii))
    while len(left) > 1:
        largest = radii.max()
        is_large = radii > largest / 2
        yield left[is_large], left[~is_large], min(2 * largest, np.finfo(float).max)
        left, radii = left[~is_large], radii[~is_large]


def sort_by_cell(
    circles: Floats, large: Indices, small: Indices, cell_size: float
) -> tuple[Indices, _Batches]:
    """Sort the circles by cell. Returns that order, and the pairs of places in it to test."""
    members = np.concatenate([large, small])
    columns, rows = (_lanes(axis[members], cell_size) for axis in circles[:2])
    width = int(columns.max()) + 2  # a spare column keeps the end of a row from the next row
    cells = rows * width + columns  # numbered as a page is read
    count = len(large)
    order = np.concatenate([cells[:count].argsort(), cells[count:].argsort() + count])
    return members[order], _neighbours(cells[order], count, width)


def _neighbours(cells: Indices, count: int, width: int) -> _Batches:
    """Pair each of the first `count` circles, the large ones, with those in the cells round it."""
    large, small = cells[:count], cells[count:]
    for start in range(0, count, _BATCH):
        a = np.arange(start, min(start + _BATCH, count))
        own = large[a]
        # Large ones look only forward, to the right and below, so each pair comes up once.
        yield from _spread(a, a + 1, large.searchsorted(own + 2))
        yield from _spread(a, *_three_cells(large, own + width))
        for row in (own - width, own, own + width) if len(small) else ():
            starts, stops = _three_cells(small, row)
            yield from _spread(a, starts + count, stops + count)


def _three_cells(cells: Indices, middle: Indices) -> tuple[Indices, Indices]:
    """Three cells side by side are one stretch of the sorted list: where it starts and stops."""
    return cells.searchsorted(middle - 1), cells.searchsorted(middle + 2)


def _spread(a: Indices, starts: Indices, stops: Indices) -> _Batches:
    """Every (a, b) with b in range(start, stop), without a Python loop."""
    ends = np.cumsum(stops - starts)
    if ends[-1] > _MOST_PAIRS and len(a) > 1:
        for half in slice(len(a) // 2), slice(len(a) // 2, None):
            yield from _spread(a[half], starts[half], stops[half])
    else:
        owner = np.repeat(np.arange(len(a)), stops - starts)
        yield a[owner], np.arange(len(owner)) + (stops - ends)[owner]


def _lanes(positions: Floats, cell_size: float) -> Indices:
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


def pairs_to_test(circles: Floats, *, cell_size: float | None = None) -> Indices:
    """For the figures: the pairs i < j that get tested. A `cell_size` forces one grid for all."""
    everyone = np.arange(circles.shape[1])
    one_grid = [(everyone, everyone[:0], cell_size)] if cell_size else []
    tested = [np.empty((0, 2), np.int64)]
    for large, small, size in one_grid or size_classes(circles[2]):
        order, neighbours = sort_by_cell(circles, large, small, size)
        tested += [order[np.column_stack(batch)] for batch in neighbours]
    return np.sort(np.concatenate(tested), axis=1)


def as_circles(centers: ArrayLike, radii: ArrayLike) -> Floats:
    """Three checked rows: x, y and radius."""
    points = _checks.numbers("centers", centers).astype(float, copy=False)
    sizes = _checks.numbers("radii", radii).astype(float, copy=False)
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
