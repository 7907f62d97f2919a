"""Routes across a tile map. Breadth-first, Dijkstra, greedy and A* are all one search."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

from lesson_lib import _checks, _grid_checks
from lesson_lib._moves import DIAGONAL, Moves, legal_moves
from lesson_lib.tilemap import TileMap, _Cell

# The search visits the cell with the least f = a·g + b·h. Each method is a choice of (a, b).
# Breadth-first is Dijkstra with every move priced at 1.
_METHODS = {"breadth_first": (1, 0), "dijkstra": (1, 0), "greedy": (0, 1), "a_star": (1, 1)}

_Guess = Callable[[_Cell], float]
_CameFrom = dict[_Cell, _Cell | None]
_Search = Iterator[tuple[_Cell, _CameFrom, dict[_Cell, float]]]


@dataclass(frozen=True)
class _Path:
    """The cells from start to goal, both included, and the cost of walking them."""

    cells: tuple[_Cell, ...]
    cost: float


@dataclass(frozen=True, slots=True)
class _Score:
    """A cell as the search sees it: g is the cost so far, h the guess ahead, f its rank."""

    cell: _Cell
    came_from: _Cell | None
    g: float
    h: float
    f: float


@dataclass(frozen=True, slots=True)
class _Step(_Score):
    """A visit. `opened` are the neighbours it found a better way to; the goal's has the `path`."""

    opened: tuple[_Score, ...]
    path: _Path | None


def _search(moves: Moves, start: _Cell, goal: _Cell, guess: _Guess, g_weight: float) -> _Search:
    """Visit the most promising cell of the frontier, again and again, pausing after each."""
    frontier = [(guess(start), guess(start), start)]  # a heap of (f, h, cell): least f first
    came_from: _CameFrom = {start: None}
    cost_so_far = {start: 0.0}
    visited = set()
    while frontier and goal not in visited:
        _, _, current = heappop(frontier)
        if current in visited:
            continue  # an old entry: a cheaper way here was found after it
        visited.add(current)
        x, y = current
        for dx, dy, price in moves[y][x]:
            neighbor = x + dx, y + dy
            if neighbor in visited:
                continue
            g = cost_so_far[current] + price
            if g < cost_so_far.get(neighbor, math.inf):
                came_from[neighbor], cost_so_far[neighbor] = current, g
                h = guess(neighbor)
                heappush(frontier, (g_weight * g + h, h, neighbor))
        yield current, came_from, cost_so_far


def _guess_to(goal: _Cell, diagonal: bool, weight: float) -> _Guess:
    """h: the cost from a cell to the goal if there were no walls or mud, times `weight`."""
    goal_x, goal_y = goal
    saving = 2 - DIAGONAL if diagonal else 0  # one diagonal move replaces two straight ones

    def guess(cell: _Cell) -> float:
        across, down = abs(cell[0] - goal_x), abs(cell[1] - goal_y)
        return weight * (across + down - saving * (across if across < down else down))

    return guess


def _walk_back(tilemap: TileMap, came_from: _CameFrom, goal: _Cell) -> _Path:
    """Follow the arrows from the goal to the start, then turn the list round."""
    cells = [goal]
    while (previous := came_from[cells[-1]]) is not None:
        cells.append(previous)
    cells.reverse()
    cost = math.fsum(math.dist(a, b) * tilemap.cost(b) for a, b in pairwise(cells))
    return _Path(tuple(cells), cost)


def find_path(
    tilemap: TileMap,
    start: Iterable[int],
    goal: Iterable[int],
    *,
    diagonal: bool = False,
    cut_corners: bool = False,
    method: str = "a_star",
    heuristic_weight: float = 1,
) -> _Path | None:
    """The cheapest path, with `.cells` and `.cost`, or None when there is no way.

    A move costs its length, 1 or √2, times `tilemap.cost` of the cell it enters. A diagonal move
    needs floor on both sides, unless `cut_corners`. The methods "a_star" and "dijkstra" find the
    cheapest path, "breadth_first" the fewest moves and "greedy" some path. A `heuristic_weight`
    above 1 overestimates: A* then hurries, and may pay up to that many times the least cost.
    """
    plan = _plan(tilemap, start, goal, diagonal, cut_corners, method, heuristic_weight)
    goal = plan[2]
    last, came_from, _ = deque(_search(*plan), maxlen=1).pop()  # run to the end
    return _walk_back(tilemap, came_from, goal) if last == goal else None


def search_steps(
    tilemap: TileMap,
    start: Iterable[int],
    goal: Iterable[int],
    *,
    diagonal: bool = False,
    cut_corners: bool = False,
    method: str = "a_star",
    heuristic_weight: float = 1,
) -> Iterator[_Step]:
    """The search of `find_path`, one visited cell at a time.

    Each step has `.cell`, `.came_from`, `.g`, `.h` and `.f`, and in `.opened` the same five for
    every neighbour that it put on the frontier. `.path` is None until the goal is visited.
    """
    plan = _plan(tilemap, start, goal, diagonal, cut_corners, method, heuristic_weight)
    return _steps(tilemap, *plan)


def _steps(
    tilemap: TileMap, moves: Moves, start: _Cell, goal: _Cell, guess: _Guess, g_weight: float
) -> Iterator[_Step]:
    """Report only what each visit changed, so keeping every step costs little memory."""

    def score(cell: _Cell) -> tuple[_Cell, _Cell | None, float, float, float]:
        g, h = cost_so_far[cell], guess(cell)
        return cell, came_from[cell], g, h, g_weight * g + h

    for current, came_from, cost_so_far in _search(moves, start, goal, guess, g_weight):  # noqa: B007
        if current == goal:
            yield _Step(*score(goal), (), _walk_back(tilemap, came_from, goal))
        else:
            x, y = current
            around = ((x + dx, y + dy) for dx, dy, _ in moves[y][x])
            opened = tuple(_Score(*score(cell)) for cell in around if came_from[cell] == current)
            yield _Step(*score(current), opened, None)


def _plan(
    tilemap: TileMap,
    start: Iterable[int],
    goal: Iterable[int],
    diagonal: bool,
    cut_corners: bool,
    method: str,
    heuristic_weight: float,
) -> tuple[Moves, _Cell, _Cell, _Guess, float]:
    """Check a request, and turn it into the arguments of `_search`."""
    _checks.kind("tilemap", tilemap, TileMap)
    start = _grid_checks.floor_cell("start", start, tilemap._walls)
    goal = _grid_checks.floor_cell("goal", goal, tilemap._walls)
    _checks.kind("method", method, str)
    if method not in _METHODS:
        raise ValueError(f"method must be one of {', '.join(_METHODS)}, got {method!r}")
    weight = _checks.number("heuristic_weight", heuristic_weight)
    if weight < 0:
        raise ValueError(f"heuristic_weight must be 0 or more, got {weight}")
    g_weight, h_weight = _METHODS[method]
    priced = method != "breadth_first"
    moves = legal_moves(tilemap, diagonal=diagonal, cut_corners=cut_corners, priced=priced)
    return moves, start, goal, _guess_to(goal, diagonal, h_weight * weight), g_weight
