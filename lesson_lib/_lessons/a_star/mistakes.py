"""The ways A* goes wrong. Ties make paths differ, so each is known by what ties cannot change."""

import heapq
import math
from functools import partial
from itertools import count, pairwise, permutations, product
from typing import Any

from lesson_lib._lessons.shared import grids
from lesson_lib.exercises import Mistake
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.exercise import Imitation
from lesson_lib.tilemap import Cell, TileMap

_EIGHT_WAYS = (*grids.STRAIGHT, (1, 1), (1, -1), (-1, 1), (-1, -1))
_TIES = (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1)  # the signs of h, and then of a cell's age
_PRICES: list[Function] = [lambda cost, h: cost, lambda cost, h: 1]  # with mud, and blind to it
_FACTORS = (1.5, 1.01), (2, 1.2), (4, 1.5), (20, 4)  # the two ends of each range
_WEIGHTED = [[lambda g, dx, dy, k=k: g + k * (dx + dy) for k in ends] for ends in _FACTORS]
_SQUARED: list[Function] = [
    lambda g, dx, dy: g + dx * dx + dy * dy,
    lambda g, dx, dy: g + (dx + dy) ** 2,
]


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
                h = _guess(cell, goal)
                g = cost_so_far[current] + price(_toll(tilemap, cell), h)
                if cell not in cost_so_far or (lowers and g < cost_so_far[cell]):
                    paths[cell], cost_so_far[cell] = [*paths[current], cell], g
                    f = rank(g, abs(cell[0] - goal[0]), abs(cell[1] - goal[1]))
                    heapq.heappush(frontier, (f, tie[0] * h, tie[1] * next(ages), cell))
    return None


def steps_newest_first(*case: Any) -> int | None:
    """A count of steps from a search that takes the cell that has waited least."""
    path = _search(*case, rank=lambda *_: 0, lowers=False)
    return len(path) - 1 if path else None


def _toll(tilemap: TileMap, cell: Cell) -> int:
    """`tilemap.cost`, for a search that may stray into a wall or off the map."""
    return 5 if cell in tilemap.mud else 1


def _guess(cell: Cell, goal: Cell) -> int:
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def _is_walkable(case: Case, path: Any, blocked: Function = grids.blocked) -> bool:
    tilemap, start, goal = case
    steps = all(math.dist(a, b) == 1 and not blocked(tilemap.rows, b) for a, b in pairwise(path))
    return steps and (path[0], path[-1]) == (start, goal)


def cost_of(tilemap: TileMap, path: Any) -> float:
    return sum(map(tilemap.cost, path[1:]))


def _misled(price: Function = _PRICES[0], blocked: Function = grids.blocked) -> Imitation:
    """A sound search with the wrong prices or walls: its path is the cheapest by those."""
    search = partial(_search, price=price, blocked=blocked)

    def could_give(case: Case, got: Any) -> bool:
        (tilemap, _, goal), ours = case, search(*case)
        if not got or not ours or not _is_walkable(case, got, blocked):
            return bool(got == ours)
        prices = (
            sum(price(_toll(tilemap, cell), _guess(cell, goal)) for cell in path[1:])
            for path in (got, ours)
        )
        return len(set(prices)) == 1

    return Imitation(search, could_give)


def _misranked(*ranks: Function, price: Function = _PRICES[0]) -> Imitation:
    """A search that visits cells in the wrong order: by one of `ranks`, or by one between them.

    Only a corridor tells, because on an open map ties could lead almost anywhere.
    """
    searches = [partial(_search, rank=rank, price=price) for rank in ranks]

    def could_give(case: Case, got: Any) -> bool:
        if not got or not _is_walkable(case, got):
            return bool(got == searches[0](*case))
        tilemap = case[0]
        ties = product((grids.STRAIGHT, grids.STRAIGHT[::-1]), _TIES, searches)
        costs = (cost_of(tilemap, search(*case, ways=ways, tie=tie)) for ways, tie, search in ties)
        return not _is_corridor(tilemap) or cost_of(tilemap, got) in costs

    return Imitation(searches[0], could_give)


def _is_corridor(tilemap: TileMap) -> bool:
    floor = {(x, y) for y, row in enumerate(tilemap.rows) for x, wall in enumerate(row) if not wall}
    return all(sum((x + dx, y + dy) in floor for dx, dy in grids.STRAIGHT) <= 2 for x, y in floor)


def _kept_a_dearer_way(case: Case, got: Any, _expected: Any) -> bool:
    """With some way of breaking ties, a search with that fault pays just as much."""
    ties = product(permutations(grids.STRAIGHT), _TIES[:4])
    paths = (_search(*case, lowers=False, ways=ways, tie=tie) for ways, tie in ties)
    costs = (cost_of(case[0], path) for path in paths)
    return _is_walkable(case, got) and cost_of(case[0], got) in costs


def _wraps_round(case: Case, got: Any, _expected: Any) -> bool:
    """It leaves by the left or the top, over cells that Python finds free on the far side."""
    return min(map(min, got)) < 0 and not any(case[0].rows[y][x] for x, y in got)


def _cuts_across(case: Case, got: Any, _expected: Any) -> bool:
    """Its longest step is a diagonal one."""
    return 1 < max(math.dist(*ends) for ends in pairwise(got)) < 2


def mistakes(right: Function, *, hunt: bool) -> list[Mistake]:
    def altered(change: Function, undo: Function) -> Imitation:
        """A search that spoils every path that it finds. `undo(start, got)` gives it back."""

        def search(*case: Any) -> Any:
            return (path := right(*case)) and change(path)

        return Imitation(
            search,
            lambda case, got: _is_walkable(case, undo(case[1], got)) if got else not search(*case),
        )

    return [
        Mistake(
            "h added into g",
            "g must hold only the real cost so far. If h is stored in it, every step adds "
            "another guess to the cost. Add h only to the number that decides which cell is "
            "visited next.",
            _misled(lambda cost, h: cost + h),
            planted=hunt,
        ),
        Mistake(
            "mud ignored",
            "It counts steps, but a step into mud costs more. A step costs tilemap.cost(cell).",
            _misled(lambda cost, h: 1),
        ),
        Mistake(
            "greedy: ranked by h alone",
            "It goes toward the goal, however much that costs. Either g is left out, or h is "
            "so large that g no longer matters. Visit the cell with the least g + h.",
            _misranked(lambda g, dx, dy: dx + dy),
        ),
        Mistake(
            "a guess that is too high",
            "It goes toward the goal too eagerly, and misses a cheaper way. h must never be "
            "more than the steps that are left. Check that h is not multiplied by a number, "
            "or added twice.",
            *(_misranked(*ranks, price=price) for ranks, price in product(_WEIGHTED, _PRICES)),
        ),
        Mistake(
            "a squared guess",
            "Far from the goal, a squared guess is so large that g no longer matters. You may "
            "compare two squared distances, but h is added to a cost, so it must not be "
            "squared.",
            *(_misranked(rank, price=price) for rank, price in product(_SQUARED, _PRICES)),
        ),
        Mistake(
            "a cell's cost is never lowered",
            "It keeps the first way that it finds to a cell. But the search may find a "
            "cheaper way while the cell is still on the frontier. Then store the lower cost, "
            "and the new cell that it came from.",
            partial(_search, lowers=False),
            symptom=_kept_a_dearer_way,
        ),
        grids.swapped(
            _misled(blocked=grids.SWAPPED_LOOKUPS[0]),
            *(partial(_search, blocked=each) for each in grids.SWAPPED_LOOKUPS[1:]),
        ),
        grids.wraps(
            *(partial(_search, blocked=each) for each in grids.WRAPPING_LOOKUPS),
            symptom=_wraps_round,
        ),
        Mistake(
            "diagonal moves",
            "This exercise allows four moves only: up, down, left and right.",
            partial(_search, ways=_EIGHT_WAYS),
            symptom=_cuts_across,
        ),
        Mistake(
            "the path runs backwards",
            "Following came_from leads from the goal to the start. Reverse the list.",
            altered(lambda path: path[::-1], lambda start, got: got[::-1]),
        ),
        Mistake(
            "the start left out",
            "The path includes both of its ends. Add the start before you return it.",
            altered(lambda path: path[1:], lambda start, got: [start, *got]),
        ),
    ]
