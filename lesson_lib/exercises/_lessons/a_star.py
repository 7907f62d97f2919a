"""The exercises of lesson 06."""

import heapq
import math
import random
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from lesson_lib.exercises import Exercise, Mistake
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._lessons import _grids, _wrong_searches
from lesson_lib.exercises._lessons._grid_views import NEIGHBORS, PATH
from lesson_lib.figures._board import cell_text
from lesson_lib.figures._levels import level
from lesson_lib.language import _later, tr
from lesson_lib.tilemap import TileMap


def a_star(
    tilemap: TileMap, start: tuple[int, int], goal: tuple[int, int]
) -> list[tuple[int, int]] | None:
    frontier = [(0.0, start)]  # (f, cell)
    came_from = {start: start}
    cost_so_far = {start: 0.0}
    while frontier:
        _, current = heapq.heappop(frontier)
        if current == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        x, y = current
        for neighbor in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            g = cost_so_far[current] + tilemap.cost(neighbor)  # infinite when it is blocked
            if g < cost_so_far.get(neighbor, math.inf):
                came_from[neighbor], cost_so_far[neighbor] = current, g
                h = abs(neighbor[0] - goal[0]) + abs(neighbor[1] - goal[1])
                heapq.heappush(frontier, (g + h, neighbor))
    return None


def eight_neighbors(tilemap: TileMap, cell: tuple[int, int]) -> set[tuple[int, int]]:
    x, y = cell
    found = set()
    for to_x in x - 1, x, x + 1:
        for to_y in y - 1, y, y + 1:
            # A diagonal move brushes past two cells. For a straight one, those are its two ends.
            passed = (to_x, to_y), (to_x, y), (x, to_y)
            if (to_x, to_y) != cell and not any(tilemap.is_blocked(each) for each in passed):
                found.add((to_x, to_y))
    return found


def _random_map(rng: random.Random, largest: int) -> tuple[TileMap, list[_grids.Cell]]:
    """A map with its floor cells, of which there is at least one."""
    width, height = rng.randint(2, largest), rng.randint(2, largest * 2 // 3)
    shares = 10, rng.choice([1, 3, 5]), rng.choice([0, 3, 6])
    tiles = [rng.choices(".#~", shares, k=width) for _ in range(height)]
    tiles[rng.randrange(height)][rng.randrange(width)] = "."
    floor = [(x, y) for y in range(height) for x in range(width) if tiles[y][x] != "#"]
    return level(" ".join(map("".join, tiles))), floor


def _ring_road(rng: random.Random) -> tuple[TileMap, list[_grids.Cell]]:
    """Two ways round, often close in cost: where a guess that is too high picks the wrong one."""
    left, top = rng.choice([(0, 0), (6, 0), (0, 5)])
    right, bottom = left + rng.randint(2, 6), top + rng.randint(2, 5)
    block = [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
    ring = [(x, y) for x, y in block if x in (left, right) or y in (top, bottom)]
    rows = [[int((x, y) not in ring) for x in range(right + 1)] for y in range(bottom + 1)]
    return TileMap(rows, mud=rng.sample(ring, rng.randint(1, 5))), ring


def _journeys(rng: random.Random) -> Iterator[Case]:
    yield level("...#. ....."), (0, 0), (4, 0)
    yield level("..... .#... .#..."), (0, 2), (2, 2)
    yield level(".~~. ...."), (0, 0), (3, 0)
    yield level(".~. .#. .#. ..."), (0, 0), (2, 0)
    yield level(".#. .#."), (0, 0), (2, 1)
    yield level(".#. #.."), (0, 0), (1, 1)
    yield level(".#."), (0, 0), (0, 0)
    yield level("..~~.. .####. ......"), (0, 0), (5, 0)
    # A search that adds h into g takes the way with more steps here. One blind to mud does not.
    yield level(".......## .#####.## .#####.## .#####... .#######. ........."), (1, 0), (6, 5)
    for count in range(500):
        tilemap, floor = _random_map(rng, 5 + count // 20) if count < 160 else _ring_road(rng)
        yield tilemap, rng.choice(floor), rng.choice(floor)


def _standpoints(rng: random.Random) -> Iterator[Case]:
    yield level(".... .... ...."), (1, 1)
    yield level("..#. .... ...."), (2, 1)
    yield level(".#.. ..#. ...."), (1, 1)
    yield level(".... .... ...."), (0, 0)
    for _ in range(200):
        tilemap, floor = _random_map(rng, 6)
        yield tilemap, rng.choice(floor)


def _as_path(value: Any) -> list[_grids.Cell] | None:
    """An empty list is one more way to say that there is no path."""
    return [_grids.as_cell(cell) for cell in getattr(value, "cells", value)] or None


def _judge_path(case: Case, got: Any, expected: Any) -> bool | str:
    """Any cheapest path is right."""
    tilemap, start, goal = case
    if got is None:
        return expected is None or tr("There is a path, but your function found none.")
    if (got[0], got[-1]) != (start, goal):
        return tr("A path must begin with the start and end with the goal.")
    for before, cell in pairwise(got):
        if tilemap.is_blocked(cell):
            return tr("Your path enters {cell}, which is blocked.", cell=cell_text(cell))
        if math.dist(before, cell) != 1:
            ends = {"a": cell_text(before), "b": cell_text(cell)}
            return tr("From {a} to {b} is not one step up, down, left or right.", **ends)
    cost, least = (sum(map(tilemap.cost, path[1:])) for path in (got, expected))
    words = tr("Your path costs {cost}, but the cheapest costs {least}.", cost=cost, least=least)
    return bool(cost == least) or words


def _path_exercise(name: str, *, hunt: bool) -> Exercise:
    return Exercise(
        name,
        a_star,
        _journeys,
        read=_as_path,
        judge=_judge_path,
        mistakes=_wrong_searches.mistakes(a_star, hunt=hunt),
        live=lambda function, case: PATH.live(function, a_star, case),
    )


def _neighbors_by(lookup: Function, sides_needed: int = 2) -> Function:
    """`eight_neighbors` with its own test for a cell, and fewer clear cells beside a diagonal."""

    def neighbors(tilemap: TileMap, cell: _grids.Cell) -> set[_grids.Cell]:
        x, y = cell
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        free = {each for each in around if not lookup(tilemap.rows, each)} | {cell}
        sides = {(a, b): ((a, y) in free) + ((x, b) in free) for a, b in free - {cell}}
        return {each for each, clear in sides.items() if clear >= sides_needed}

    return neighbors


EXERCISES = [
    _path_exercise("find_path", hunt=False),
    _path_exercise("mend_a_star", hunt=True),
    Exercise(
        "eight_neighbors",
        eight_neighbors,
        _standpoints,
        read=_grids.as_cell_set,
        mistakes=[
            Mistake(
                _later("corner cutting"),
                _later(
                    "A diagonal move passes between two cells, and it would clip a wall in "
                    "either. Both of them must be floor."
                ),
                _neighbors_by(_grids.blocked, 0),
                _neighbors_by(_grids.blocked, 1),
            ),
            Mistake(
                _later("a cell taken as its own neighbour"),
                _later("Standing still is not a move. Leave out dx = 0, dy = 0."),
                lambda tilemap, cell: eight_neighbors(tilemap, cell) | {cell},
            ),
            _grids.swapped(*map(_neighbors_by, _grids.SWAPPED_LOOKUPS)),
            _grids.wraps(*map(_neighbors_by, _grids.WRAPPING_LOOKUPS)),
        ],
        live=lambda function, case: NEIGHBORS.live(function, eight_neighbors, case),
    ),
]
