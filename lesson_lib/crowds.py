"""Find every overlap in a crowd of circles without testing every pair.

Two circles can only overlap when their grid cells touch, if no circle is wider than a cell.
The grid is in `_support/broad_phase.py`, from where lesson 13 draws the pairs that get tested.
"""

import numpy as np
from numpy.typing import ArrayLike

from lesson_lib._support.broad_phase import Indices, as_circles, size_classes, sort_by_cell


def colliding_pairs(centers: ArrayLike, radii: ArrayLike) -> Indices:
    """The (k, 2) indices i < j of the circles that overlap. `radii` may be one number."""
    circles = as_circles(centers, radii)
    narrow = np.min_scalar_type(circles.shape[1])  # until the end, to spare memory
    found = [np.empty((0, 2), narrow)]
    with np.errstate(over="ignore", under="ignore"):
        for large, small, cell_size in size_classes(circles[2]):
            order, neighbours = sort_by_cell(circles, large, small, cell_size)
            x, y, radius = circles.take(order, axis=1)
            for a, b in neighbours:
                dx, dy, reach = x[b] - x[a], y[b] - y[a], radius[a] + radius[b]
                hits = np.flatnonzero(dx * dx + dy * dy < reach * reach)
                i, j = order[a[hits]], order[b[hits]]
                found.append(np.column_stack([np.minimum(i, j), np.maximum(i, j)]).astype(narrow))
    return np.concatenate(found, dtype=np.int64)
