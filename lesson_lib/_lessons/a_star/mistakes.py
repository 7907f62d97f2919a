"""The ways A* goes wrong. Ties make paths differ, so most are known by a symptom too."""

import heapq
import math
from functools import partial
from itertools import pairwise
from typing import Any

from lesson_lib._lessons.shared import grids
from lesson_lib._lessons.shared.grids import Cell
from lesson_lib._support.catalogues import later
from lesson_lib.exercises import Mistake
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.tilemap import TileMap

_EIGHT_WAYS = (*grids.STRAIGHT, (1, 1), (1, -1), (-1, 1), (-1, -1))


def _search(
    tilemap: TileMap,
    start: Cell,
    goal: Cell,
    *,
    blocked: Function = grids.blocked,
    price: Function = lambda cost, h: cost,
    rank: Function = lambda g, h: g + h,
    ways: tuple[Cell, ...] = grids.STRAIGHT,
) -> list[Cell] | None:
    """A*, with each part open to a wrong replacement."""
    frontier, paths, cost_so_far = [(0.0, start)], {start: [start]}, {start: 0.0}
    while frontier:
        _, current = heapq.heappop(frontier)
        if current == goal:
            return paths[goal]
        for dx, dy in ways:
            cell = current[0] + dx, current[1] + dy
            if not blocked(tilemap.rows, cell):
                h = _guess(cell, goal)
                g = cost_so_far[current] + price(5 if cell in tilemap.mud else 1, h)
                if g < cost_so_far.get(cell, math.inf):
                    paths[cell], cost_so_far[cell] = [*paths[current], cell], g
                    heapq.heappush(frontier, (rank(g, h), cell))
    return None


def _guess(cell: Cell, goal: Cell) -> int:
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def _is_walkable(case: Case, path: Any) -> bool:
    tilemap, start, goal = case
    steps = all(math.dist(a, b) == 1 and not tilemap.is_blocked(b) for a, b in pairwise(path))
    return steps and (path[0], path[-1]) == (start, goal)


def _mispriced(name: str, explanation: str, price: Function, *, planted: bool = False) -> Mistake:
    """A sound search with the wrong price for a step: its path is the cheapest at that price."""
    wrong = partial(_search, price=price)

    def symptom(case: Case, got: Any, _expected: Any) -> bool:
        tilemap, _, goal = case
        theirs, ours = (
            sum(price(tilemap.cost(cell), _guess(cell, goal)) for cell in path[1:])
            for path in (got, wrong(*case) or [])
        )
        return _is_walkable(case, got) and theirs == ours

    return Mistake(name, explanation, wrong, symptom=symptom, planted=planted)


def mistakes(right: Function, *, hunt: bool) -> list[Mistake]:
    def altered(change: Function) -> Function:
        return lambda *case: (path := right(*case)) and change(path)

    return [
        _mispriced(
            later("h added into g"),
            later(
                "g is only what has really been paid. If a guess is stored with it, guesses pile "
                "up along the path. Add h only to rank a cell on the frontier."
            ),
            lambda cost, h: cost + h,
            planted=hunt,
        ),
        _mispriced(
            later("mud ignored"),
            later("Every step is counted as 1. Add tilemap.cost(neighbor) to g instead."),
            lambda cost, h: 1,
        ),
        Mistake(
            later("greedy: ranked by h alone"),
            later("The frontier is sorted by the guess only. Rank each cell by g + h."),
            partial(_search, rank=lambda g, h: h),
        ),
        grids.swapped(*(partial(_search, blocked=each) for each in grids.SWAPPED_LOOKUPS)),
        grids.wraps(
            *(partial(_search, blocked=each) for each in grids.WRAPPING_LOOKUPS),
            symptom=lambda case, got, _: min(map(min, got)) < 0,
        ),
        Mistake(
            later("diagonal moves"),
            later("This exercise allows four moves only: up, down, left and right."),
            partial(_search, ways=_EIGHT_WAYS),
            symptom=lambda case, got, _: any(1 < math.dist(*ends) < 2 for ends in pairwise(got)),
        ),
        Mistake(
            later("the path runs backwards"),
            later("Following came_from leads from the goal to the start. Reverse the list."),
            altered(lambda path: path[::-1]),
            symptom=lambda case, got, _: _is_walkable(case, got[::-1]) and got[0] != case[1],
        ),
        Mistake(
            later("the start left out"),
            later("The path includes both of its ends. Add the start before you return it."),
            altered(lambda path: path[1:]),
            symptom=lambda case, got, _: _is_walkable(case, [case[1], *(got or [])]),
        ),
    ]
