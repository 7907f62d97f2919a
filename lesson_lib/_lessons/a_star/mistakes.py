"""The ways A* goes wrong. Ties make paths differ, so each is known by what ties cannot change."""

import heapq
import math
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise, permutations, product
from typing import Any

from lesson_lib._lessons.shared import grids
from lesson_lib._lessons.shared.grids import Cell
from lesson_lib._support.catalogues import later
from lesson_lib.exercises import Mistake
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.tilemap import TileMap

_EIGHT_WAYS = (*grids.STRAIGHT, (1, 1), (1, -1), (-1, 1), (-1, -1))
_TIES = (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1)  # the signs of h, and then of a cell's age


def _search(
    tilemap: TileMap,
    start: Cell,
    goal: Cell,
    *,
    blocked: Function = grids.blocked,
    price: Function = lambda cost, h: cost,
    rank: Function = lambda g, dx, dy: g + dx + dy,
    tie: tuple[int, int] = (0, -1),
    lowers: bool = True,
    ways: tuple[Cell, ...] = grids.STRAIGHT,
) -> list[Cell] | None:
    """A*, with each part open to a wrong replacement."""
    frontier, paths, cost_so_far = [(0.0, 0, 0, start)], {start: [start]}, {start: 0.0}
    ages = count()
    while frontier:
        *_, current = heapq.heappop(frontier)
        if current == goal:
            return paths[goal]
        for dx, dy in ways:
            cell = current[0] + dx, current[1] + dy
            if not blocked(tilemap.rows, cell):
                g = cost_so_far[current] + price(
                    5 if cell in tilemap.mud else 1, _guess(cell, goal)
                )
                if cell not in cost_so_far or (lowers and g < cost_so_far[cell]):
                    paths[cell], cost_so_far[cell] = [*paths[current], cell], g
                    f = rank(g, abs(cell[0] - goal[0]), abs(cell[1] - goal[1]))
                    heapq.heappush(
                        frontier, (f, tie[0] * _guess(cell, goal), tie[1] * next(ages), cell)
                    )
    return None


def _guess(cell: Cell, goal: Cell) -> int:
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def _is_walkable(case: Case, path: Any) -> bool:
    tilemap, start, goal = case
    steps = all(math.dist(a, b) == 1 and not tilemap.is_blocked(b) for a, b in pairwise(path))
    return steps and (path[0], path[-1]) == (start, goal)


def _cost(tilemap: TileMap, path: Any) -> float:
    return sum(map(tilemap.cost, path[1:]))


@dataclass(frozen=True)
class _Mispriced:
    """A sound search with the wrong price for a step: its path is the cheapest at that price."""

    price: Function

    def __call__(self, *case: Any) -> list[Cell] | None:
        return _search(*case, price=self.price)

    def could_give(self, case: Case, got: Any) -> bool:
        (tilemap, _, goal), ours = case, self(*case)
        if not got or not ours or not _is_walkable(case, got):
            return bool(got == ours)
        prices = (
            sum(self.price(tilemap.cost(cell), _guess(cell, goal)) for cell in path[1:])
            for path in (got, ours)
        )
        return len(set(prices)) == 1


@dataclass(frozen=True)
class _Misranked:
    """A search that visits cells in the wrong order. Ties decide little in a corridor."""

    rank: Function

    def __call__(self, *case: Any, **ties: Any) -> list[Cell] | None:
        return _search(*case, rank=self.rank, **ties)

    def could_give(self, case: Case, got: Any) -> bool:
        if not got or not _is_walkable(case, got):
            return bool(got == self(*case))
        tilemap = case[0]
        ties = product((grids.STRAIGHT, grids.STRAIGHT[::-1]), _TIES)
        paths = (self(*case, ways=ways, tie=tie) for ways, tie in ties)
        return not _is_corridor(tilemap) or _cost(tilemap, got) in (
            _cost(tilemap, p) for p in paths
        )


def _is_corridor(tilemap: TileMap) -> bool:
    floor = {(x, y) for y, row in enumerate(tilemap.rows) for x, wall in enumerate(row) if not wall}
    return all(sum((x + dx, y + dy) in floor for dx, dy in grids.STRAIGHT) <= 2 for x, y in floor)


def _kept_a_dearer_way(case: Case, got: Any, expected: Any) -> bool:
    """This is one of the few maps on which some way of breaking ties shows that fault."""
    ties = product(permutations(grids.STRAIGHT), _TIES[:4])
    paths = (_search(*case, lowers=False, ways=ways, tie=tie) for ways, tie in ties)
    costs = (_cost(case[0], path) for path in paths)
    return _is_walkable(case, got) and any(cost > _cost(case[0], expected) for cost in costs)


def mistakes(right: Function, *, hunt: bool) -> list[Mistake]:
    def altered(change: Function) -> Function:
        return lambda *case: (path := right(*case)) and change(path)

    return [
        Mistake(
            later("h added into g"),
            later(
                "g is only what has really been paid. If a guess is stored with it, guesses pile "
                "up along the path. Add h only to rank a cell on the frontier."
            ),
            _Mispriced(lambda cost, h: cost + h),
            planted=hunt,
        ),
        Mistake(
            later("mud ignored"),
            later("It counts steps, though mud is dearer. A step costs tilemap.cost(cell)."),
            _Mispriced(lambda cost, h: 1),
        ),
        Mistake(
            later("greedy: ranked by h alone"),
            later("It heads for the goal, whatever that has cost. Rank each cell by g + h."),
            _Misranked(lambda g, dx, dy: dx + dy),
        ),
        Mistake(
            later("a guess that is too high"),
            later(
                "It hurries toward the goal, and passes over a cheaper way. h must never be more "
                "than the steps that are left: look for a factor on it, or for h counted twice."
            ),
            *(_Misranked(lambda g, dx, dy, k=k: g + k * (dx + dy)) for k in (2, 1.5, 3)),
        ),
        Mistake(
            later("a squared guess"),
            later(
                "Far from the goal its guess is huge, and swamps g. Squares will do for comparing "
                "two distances, but h is added to a cost, so it must be a plain distance."
            ),
            _Misranked(lambda g, dx, dy: g + dx * dx + dy * dy),
            _Misranked(lambda g, dx, dy: g + (dx + dy) ** 2),
        ),
        Mistake(
            later("a cell's cost is never lowered"),
            later(
                "It keeps the first way that it finds to a cell, though a cheaper one can turn up "
                "while the cell waits on the frontier. Then its cost and its arrow must change."
            ),
            partial(_search, lowers=False),
            symptom=_kept_a_dearer_way,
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
