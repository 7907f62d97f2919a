"""The plainest right answers to lesson 13's exercises."""

import math

Points = list[tuple[float, float]]
Pairs = list[tuple[int, int]]


def nearby_pairs(centers: Points, cell_size: float) -> Pairs:
    grid: dict[tuple[float, float], list[int]] = {}  # the balls in each cell
    for i, (x, y) in enumerate(centers):
        cell = x // cell_size, y // cell_size
        grid.setdefault(cell, []).append(i)
    pairs = []
    for i, (x, y) in enumerate(centers):
        column, row = x // cell_size, y // cell_size
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                for j in grid.get((column + dx, row + dy), []):
                    if i < j:  # not the ball itself, and each pair once
                        pairs.append((i, j))
    return pairs


def colliding_pairs(centers: Points, radii: list[float]) -> set[tuple[int, int]]:
    cell_size = 2 * max(radii, default=1)
    grid: dict[tuple[float, float], list[int]] = {}
    for i, (x, y) in enumerate(centers):
        grid.setdefault((x // cell_size, y // cell_size), []).append(i)
    pairs = set()
    for (column, row), members in grid.items():
        # Of each two opposite neighbours, one is needed. That includes both diagonals.
        for dx, dy in [(0, 0), (1, 0), (0, 1), (1, 1), (-1, 1)]:
            for i in members:
                for j in grid.get((column + dx, row + dy), []):
                    if i != j and math.dist(centers[i], centers[j]) < radii[i] + radii[j]:
                        pairs.add((min(i, j), max(i, j)))
    return pairs
