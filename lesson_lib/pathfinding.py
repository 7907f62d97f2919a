"""Routes across a tile map. Breadth-first, Dijkstra, greedy and A* are all one search."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, fsum, inf, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lesson_lib import _checks
from lesson_lib.shapes import Unpacks
from lesson_lib.tilemap import MUD_COST, Cell, TileMap, grid_of

__all__ = ["find_path", "search_steps"]

# Inside the search, cell (x, y) goes by its number, y * width + x: quicker to look up than a pair.
# moves[number] has a (jump, price) for each move out of it. The jump is what it adds to the number.
Moves = list[tuple[tuple[int, float], ...]]
_Guess = Callable[[int], float]
_Search = Iterator[tuple[int, dict[int, int], dict[int, float]]]

# The search visits the cell with the least f = a·g + b·h. Each method is a choice of (a, b).
# Breadth-first is Dijkstra with every move priced at 1.
_METHODS = {"breadth_first": (1, 0), "dijkstra": (1, 0), "greedy": (0, 1), "a_star": (1, 1)}
# √2 to 32 binary places. Sums of it are exact, so two equally long routes really tie.
_DIAGONAL = round(sqrt(2) * 2**32) / 2**32
_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
_SLANTED = ((1, 1), (-1, 1), (-1, -1), (1, -1))


@dataclass(frozen=True)
class Path(Sequence[Cell]):
    """The cells from start to goal, both included, and the cost of walking them."""

    cells: tuple[Cell, ...]
    cost: float

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, index: Any) -> Any:
        return self.cells[index]


@dataclass(frozen=True, slots=True)
class Score(Unpacks):
    """A cell as the search sees it: g is the cost so far, h the guess ahead, f its rank."""

    cell: Cell
    came_from: Cell | None
    g: float
    h: float
    f: float


@dataclass(frozen=True, slots=True)
class Step(Score):
    """A visit. `opened` are the neighbours it found a better way to; the goal's has the `path`."""

    opened: tuple[Score, ...]
    path: Path | None


def find_path(
    tilemap: TileMap,
    start: Iterable[int],
    goal: Iterable[int],
    *,
    diagonal: bool = False,
    cut_corners: bool = False,
    method: str = "a_star",
    heuristic_weight: float = 1,
) -> Path | None:
    """The cheapest path, with `.cells` and `.cost`, or None when there is no way.

    A move costs its length, 1 or √2, times `tilemap.cost` of the cell it enters. A diagonal move
    needs floor on both sides, unless `cut_corners`. The methods "a_star" and "dijkstra" find the
    cheapest path, "breadth_first" the fewest moves and "greedy" some path. A `heuristic_weight`
    above 1 overestimates: A* then hurries, and may pay up to that many times the least cost.
    """
    plan = _Plan(tilemap, start, goal, diagonal, cut_corners, method, heuristic_weight)
    last, came_from, _ = deque(plan.visits, maxlen=1).pop()  # run to the end
    return plan.walk_back(came_from) if last == plan.goal else None


def search_steps(
    tilemap: TileMap,
    start: Iterable[int],
    goal: Iterable[int],
    *,
    diagonal: bool = False,
    cut_corners: bool = False,
    method: str = "a_star",
    heuristic_weight: float = 1,
) -> Iterator[Step]:
    """The search of `find_path`, one visited cell at a time.

    Each step has `.cell`, `.came_from`, `.g`, `.h` and `.f`, and in `.opened` the same five for
    every neighbour that it put on the frontier. `.path` is None until the goal is visited.
    """
    return _Plan(tilemap, start, goal, diagonal, cut_corners, method, heuristic_weight).steps()


# The search. It is lesson 06's loop, on numbered cells and with a table of moves, for speed.


class _Plan:
    """A checked request, in the terms of `_search`. `visits` is that search, ready to run."""

    def __init__(
        self,
        tilemap: TileMap,
        start: Iterable[int],
        goal: Iterable[int],
        diagonal: bool,
        cut_corners: bool,
        method: str,
        heuristic_weight: float,
    ) -> None:
        _checks.kind("tilemap", tilemap, TileMap)
        start = _checks.floor_cell("start", start, grid_of(tilemap).walls)
        goal = _checks.floor_cell("goal", goal, grid_of(tilemap).walls)
        _checks.kind("method", method, str)
        if method not in _METHODS:
            raise ValueError(f"method must be one of {', '.join(_METHODS)}, got {method!r}")
        weight = _checks.not_negative("heuristic_weight", heuristic_weight)
        g_weight, h_weight = _METHODS[method]
        priced = method != "breadth_first"
        self.moves = legal_moves(tilemap, diagonal=diagonal, cut_corners=cut_corners, priced=priced)
        self.guess = _guess_to(goal, tilemap.width, diagonal, float(h_weight * weight))
        self.tilemap, self.g_weight = tilemap, float(g_weight)
        self.start, self.goal = (y * tilemap.width + x for x, y in (start, goal))
        self.visits = _search(self.moves, self.start, self.goal, self.guess, self.g_weight)

    def cell(self, number: int) -> Cell:
        return number % self.tilemap.width, number // self.tilemap.width

    def walk_back(self, came_from: dict[int, int]) -> Path:
        """Follow the arrows back from the goal. Only the start came from nowhere."""
        numbers = [self.goal]
        while numbers[-1] in came_from:
            numbers.append(came_from[numbers[-1]])
        cells, price = tuple(map(self.cell, reversed(numbers))), grid_of(self.tilemap).price
        return Path(cells, fsum(dist(a, b) * price(*b) for a, b in pairwise(cells)))

    def steps(self) -> Iterator[Step]:
        """Report only what each visit changed, so keeping every step costs little memory."""

        def scores(number: int, g: float) -> tuple[float, float, float]:
            return g, (h := self.guess(number)), self.g_weight * g + h

        for current, came_from, costs in self.visits:
            cell, path = self.cell(current), None
            parent = self.cell(came_from[current]) if current in came_from else None
            around = [current + jump for jump, _ in self.moves[current]]
            if current == self.goal:
                around, path = [], self.walk_back(came_from)
            better = (number for number in around if came_from.get(number) == current)
            opened = tuple(Score(self.cell(n), cell, *scores(n, costs[n])) for n in better)
            yield Step(cell, parent, *scores(current, costs[current]), opened, path)


def _search(moves: Moves, start: int, goal: int, guess: _Guess, g_weight: float) -> _Search:
    """Visit the most promising cell of the frontier, again and again, pausing after each."""
    frontier = [(guess(start), guess(start), start)]  # a heap of (f, h, cell): least f first
    came_from: dict[int, int] = {}
    cost_so_far = {start: 0.0}
    visited = set()
    while frontier and goal not in visited:
        _, _, current = heappop(frontier)
        if current in visited:
            continue  # an old entry: a cheaper way here was found after it
        visited.add(current)
        cost_here = cost_so_far[current]
        for jump, price in moves[current]:
            neighbor = current + jump
            if neighbor not in visited:
                g = cost_here + price
                if g < cost_so_far.get(neighbor, inf):  # the best way there so far
                    came_from[neighbor], cost_so_far[neighbor] = current, g
                    h = guess(neighbor)
                    heappush(frontier, (g_weight * g + h, h, neighbor))
        yield current, came_from, cost_so_far


def _guess_to(goal: Cell, width: int, diagonal: bool, weight: float) -> _Guess:
    """h: the cost from a cell to the goal if there were no walls or mud, times `weight`."""
    goal_x, goal_y = goal
    saving = 2 - _DIAGONAL if diagonal else 0.0  # one diagonal move replaces two straight ones

    def guess(number: int) -> float:
        across, down = abs(number % width - goal_x), abs(number // width - goal_y)
        return weight * (across + down - saving * (across if across < down else down))

    return guess


# The legal moves of every cell, worked out once per map so that a search only looks them up.


def legal_moves(tilemap: TileMap, *, diagonal: bool, cut_corners: bool, priced: bool) -> Moves:
    """Unless `priced`, every move costs 1, whatever its length and whatever it lands in."""
    grid, rules = grid_of(tilemap), (diagonal, cut_corners, priced)
    if rules in grid.move_tables:
        return grid.move_tables[rules]

    # Give each cell a code for its surroundings. Cells with one code share one list of moves.
    directions = _STRAIGHT + _SLANTED if diagonal else _STRAIGHT
    codes = np.zeros_like(grid.walls, dtype=np.uint16)
    for dx, dy in directions:  # one digit in base 3 for each: 0 blocked, 1 floor, 2 mud
        legal = _beside(~grid.walls, dx, dy)
        if dx and dy and not cut_corners:
            legal &= _beside(~grid.walls, dx, 0) & _beside(~grid.walls, 0, dy)
        codes = codes * 3 + legal + (legal & _beside(grid.muddy, dx, dy))

    shared = np.empty(3 ** len(directions), dtype=object)
    for code in np.unique(codes).tolist():
        digits = np.base_repr(code, 3).zfill(len(directions))
        shared[code] = tuple(
            (dy * tilemap.width + dx, _price(dx, dy, in_mud=digit == "2") if priced else 1.0)
            for (dx, dy), digit in zip(directions, digits, strict=True)
            if digit != "0"
        )
    return grid.move_tables.setdefault(rules, list(shared[codes.ravel()]))


def _beside(mask: NDArray[np.bool_], dx: int, dy: int) -> NDArray[np.bool_]:
    """For every cell, what the mask says of its neighbour at (dx, dy). Off the map, False."""
    height, width = mask.shape
    return np.pad(mask, 1)[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]


def _price(dx: int, dy: int, *, in_mud: bool) -> float:
    return (_DIAGONAL if dx and dy else 1.0) * (MUD_COST if in_mud else 1)
