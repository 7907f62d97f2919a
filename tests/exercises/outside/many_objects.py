"""Answers to lesson 13, written from its text alone."""

import math
from collections import defaultdict
from itertools import combinations, product

import numpy as np

from tests.exercises.outside import right, wrong

NINE = list(product((-1, 0, 1), repeat=2))
FIVE = [(0, 0), (1, 0), (0, 1), (1, 1), (1, -1)]


def cells_of(centers, size):
    return [(x // size, y // size) for x, y in centers]


def meetings(cells, steps):
    """Each (i, j) where one of the steps leads from the cell of i to the cell of j."""
    grid = defaultdict(list)
    for i, cell in enumerate(cells):
        grid[cell].append(i)
    for i, (column, row) in enumerate(cells):
        for dx, dy in steps:
            yield from ((i, j) for j in grid[column + dx, row + dy])


def hit(centers, radii, i, j):
    return math.dist(centers[i], centers[j]) < radii[i] + radii[j]


def hits(centers, radii, size, steps):
    pairs = meetings(cells_of(centers, size), steps)
    return {(min(i, j), max(i, j)) for i, j in pairs if i != j and hit(centers, radii, i, j)}


@right("nearby_pairs")
def by_looking_before_adding(centers, cell_size):
    grid, pairs = {}, []
    for j, (x, y) in enumerate(centers):
        column, row = math.floor(x / cell_size), math.floor(y / cell_size)
        for dx, dy in NINE:
            pairs += [(i, j) for i in grid.get((column + dx, row + dy), [])]
        grid.setdefault((column, row), []).append(j)
    return pairs


@right("nearby_pairs")
def by_numpy_broadcasting(centers, cell_size):
    cells = np.array(centers, dtype=float).reshape(-1, 2) // cell_size
    return np.argwhere(np.triu((np.abs(cells[:, None] - cells) <= 1).all(axis=2), 1))


@right("nearby_pairs")
def by_shared_corners(centers, cell_size):
    corners = defaultdict(list)
    for i, (column, row) in enumerate(cells_of(centers, cell_size)):
        for corner in product((column, column + 1), (row, row + 1)):
            corners[corner].append(i)
    return {pair for balls in corners.values() for pair in combinations(balls, 2)}


@wrong("nearby_pairs", "no diagonal cells")
def forgets_the_diagonals(centers, cell_size):
    """Looks in five cells."""
    steps = [step for step in NINE if 0 in step]
    return [(i, j) for i, j in meetings(cells_of(centers, cell_size), steps) if i < j]


@wrong("nearby_pairs", "each pair twice")
def lists_pairs_twice(centers, cell_size):
    """Lists each pair once from each end."""
    return [
        (min(i, j), max(i, j)) for i, j in meetings(cells_of(centers, cell_size), NINE) if i != j
    ]


@wrong("nearby_pairs", "cell numbers rounded the wrong way")
def rounds_toward_zero(centers, cell_size):
    """Uses int, which merges the cells on both sides of an axis."""
    cells = [(int(x / cell_size), int(y / cell_size)) for x, y in centers]
    return [(i, j) for i, j in meetings(cells, NINE) if i < j]


@wrong("nearby_pairs")
def numbers_balls_by_their_place(centers, cell_size):
    """Finds a ball's number with index, so confuses balls with equal centres."""
    pairs = by_shared_corners(centers, cell_size)
    return [(centers.index(centers[i]), centers.index(centers[j])) for i, j in pairs]


@right("colliding_pairs")
def by_a_fifth_step(centers, radii):
    return hits(centers, radii, 2 * max(radii, default=1), FIVE)


@right("colliding_pairs")
def by_sweep_and_prune(centers, radii):
    active, pairs = [], []
    for j in sorted(range(len(centers)), key=lambda k: centers[k][0] - radii[k]):
        active = [i for i in active if centers[i][0] + radii[i] >= centers[j][0] - radii[j]]
        pairs += [(min(i, j), max(i, j)) for i in active if hit(centers, radii, i, j)]
        active.append(j)
    return pairs


@right("colliding_pairs")
def by_four_cell_blocks(centers, radii):
    near = by_shared_corners(centers, 2 * max(radii, default=1))
    return sorted(pair for pair in near if hit(centers, radii, *pair))


@wrong("colliding_pairs", "one diagonal forgotten")
def adds_the_wrong_diagonal(centers, radii):
    """Adds (-1, -1), which (1, 1) covers already."""
    return hits(centers, radii, 2 * max(radii, default=1), [*FIVE[:4], (-1, -1)])


@wrong("colliding_pairs")
def keeps_only_rising_pairs(centers, radii):
    """Keeps a pair only when it is met from the lower number."""
    pairs = meetings(cells_of(centers, 2 * max(radii, default=1)), FIVE)
    return {(i, j) for i, j in pairs if i < j and hit(centers, radii, i, j)}


@wrong("colliding_pairs")
def sizes_cells_by_the_average(centers, radii):
    """Makes cells as wide as the average ball, too small for the widest."""
    return hits(centers, radii, 2 * sum(radii) / len(radii) if len(radii) else 2, FIVE)


@wrong("colliding_pairs")
def doubles_the_cells_instead(centers, radii):
    """Makes the cells larger, which only makes the missed diagonal rarer."""
    return hits(centers, radii, 4 * max(radii, default=1), FIVE[:4])
