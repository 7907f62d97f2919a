"""The exercises of lesson 06."""

import math
import random
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from lesson_lib import pathfinding
from lesson_lib._lessons.a_star.mistakes import cost_of, mistakes, steps_newest_first
from lesson_lib._lessons.a_star.solutions import count_steps, eight_neighbors, find_path
from lesson_lib._lessons.shared import grids
from lesson_lib._lessons.shared.board import middles
from lesson_lib._lessons.shared.drawing import pair
from lesson_lib._lessons.shared.grids import draw_routes, draw_sets, on_map
from lesson_lib._lessons.shared.levels import level
from lesson_lib.exercises import Exercise, Mistake
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.shapes import one_number
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors
from lesson_lib.tilemap import Cell, TileMap


def _draw_path(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    draw_routes(pen, case[1], got, expected)
    pen.cells([case[2]], colors.SECOND, fill=0, width=3.5)


def _draw_neighbors(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    draw_sets(pen, got, expected)
    pen.cells([case[1]], colors.FIRST, fill=0.3, width=3.5)


def _draw_steps(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    """One shortest way with its steps numbered, and both counts on the goal."""
    tilemap, start, goal = case
    path = pathfinding.find_path(tilemap, start, goal, method="breadth_first")
    cells = list(path or [])
    _draw_path(pen, case, None, cells)
    for count, middle in enumerate(middles(cells[:-1] if tilemap.width < 20 else [])):
        pen.label(middle, str(count), size=12, halo=False)
    grids.write_answers(pen, goal, got, expected)


def _random_map(rng: random.Random, largest: int) -> tuple[TileMap, list[Cell]]:
    """A map with its floor cells, of which there is at least one."""
    width, height = rng.randint(2, largest), rng.randint(2, largest * 2 // 3)
    shares = 10, rng.choice([1, 3, 5]), rng.choice([0, 3, 6])
    tiles = [rng.choices(".#~", shares, k=width) for _ in range(height)]
    tiles[rng.randrange(height)][rng.randrange(width)] = "."
    floor = [(x, y) for y in range(height) for x in range(width) if tiles[y][x] != "#"]
    return level(" ".join(map("".join, tiles))), floor


def _ring_road(rng: random.Random) -> tuple[TileMap, list[Cell]]:
    """Two ways round, often close in cost: where a guess that is too high picks the wrong one."""
    left, top = rng.choice([(0, 0), (6, 0), (0, 5)])
    right, bottom = left + rng.randint(2, 6), top + rng.randint(2, 5)
    block = [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
    ring = [(x, y) for x, y in block if x in (left, right) or y in (top, bottom)]
    rows = [[int((x, y) not in ring) for x in range(right + 1)] for y in range(bottom + 1)]
    return TileMap(rows, mud=rng.sample(ring, rng.randint(1, 5))), ring


def _every_way_round(art: str, start: Cell, goal: Cell) -> Iterator[Case]:
    """A journey turned and mirrored in all eight ways, so that each tie falls on both sides."""
    rows = art.split()
    for _ in range(4):
        for _ in range(2):
            yield level(" ".join(rows)), start, goal
            rows = ["".join(column) for column in zip(*rows, strict=True)]
            start, goal = start[::-1], goal[::-1]
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        start, goal = ((len(rows[0]) - 1 - y, x) for x, y in (start, goal))


def _ring(width: int, height: int) -> list[str]:
    return ["." * width, *["." + "#" * (width - 2) + "."] * (height - 2), "." * width]


def _step_back_first(width: int, height: int) -> tuple[str, Cell, Cell]:
    """The best way begins with a step back, and saves 2. A guess that is too high never takes it.

    The longer the ring, the slighter the excess that it shows: 24 cells show a factor of 1.1.
    """
    return " ".join(_ring(width, height)), (1, 0), (width - 3, height - 1)


def _tempting_ways() -> Iterator[Case]:
    """Maps that tell the hasty searches apart, so that each can be given its own name."""
    spiral = ".......... .########. ......###. #####.###. #.....###. " + "#.#######. " * 3
    for last_row in "#.........", "#~~~~~~~~~":  # only a greedy search goes all the way round
        yield level(spiral + last_row), (1, 0), (5, 4)
    # Far from the goal a squared guess winds on, where a guess with a factor turns back.
    rows = _ring(50, 7)
    rows[2:5] = ".#" + "." * 48, ".#." + "#" * 47, ".#" + "." * 48
    yield level(" ".join(rows)), (1, 0), (49, 6)


def _maze(width: int, height: int) -> TileMap:
    """Walls from the top and the bottom in turn, which make a long way and a wide search."""
    ends = {5: height - 1, 11: 0}
    return TileMap([[int(ends.get(x % 12, y) != y) for x in range(width)] for y in range(height)])


def _journeys(rng: random.Random) -> Iterator[Case]:
    yield level("...#. ....."), (0, 0), (4, 0)
    yield level("..... .#... .#..."), (0, 2), (2, 2)
    yield level(".~~. ...."), (0, 0), (3, 0)
    yield level(".~. .#. .#. ..."), (0, 0), (2, 0)
    yield level(".#. .#."), (0, 0), (2, 1)
    yield level(".#. #.."), (0, 0), (1, 1)
    yield level(".#."), (0, 0), (0, 0)
    yield level("..~~.. .####. ......"), (0, 0), (5, 0)
    yield level("~~~ .#~ .#. ..."), (0, 1), (2, 1)  # greedy wades, and a squared guess does not
    # A search that adds h into g takes the way with more steps here. One blind to mud does not.
    yield level(".......## .#####.## .#####.## .#####... .#######. ........."), (1, 0), (6, 5)
    # On each of these, a cell joins the frontier by a dearer way first, if a tie falls badly.
    yield from _every_way_round("#.... ...#. .....", (0, 2), (4, 1))
    yield from _every_way_round("#.#.. ...~~ ~~~..", (4, 1), (0, 2))
    yield from _every_way_round("#.... #.##. ..~#. .#.## ...##", (2, 4), (4, 2))
    yield from _every_way_round("##.... ##.##. #...#. #.#~## #...## ######", (3, 4), (5, 2))
    for width, height in (14, 3), (28, 3), (16, 16):
        yield from islice(_every_way_round(*_step_back_first(width, height)), 0, 8, 3)
    # Five cells of mud cost 20 extra, and the way round costs 18 or 22: any other price shows.
    for height in 10, 12:
        yield level(" ".join([".~~~~~.", *_ring(7, height)[1:]])), (0, 0), (6, 0)
    yield from _tempting_ways()
    for count in range(480):
        tilemap, floor = _random_map(rng, 5 + count // 20) if count < 160 else _ring_road(rng)
        yield tilemap, rng.choice(floor), rng.choice(floor)
    for art, start, goal in _step_back_first(60, 3), _step_back_first(240, 3):
        yield level(art), start, goal
    yield _maze(46, 30), (0, 0), (45, 29)
    yield level("~" * 250), (249, 0), (0, 0)
    yield level(". " * 150), (0, 0), (0, 149)


def _standpoints(rng: random.Random) -> Iterator[Case]:
    yield level(".... .... ...."), (1, 1)
    yield level("..#. .... ...."), (2, 1)
    yield level(".#.. ..#. ...."), (1, 1)
    yield level(".... .... ...."), (0, 0)
    yield from ((level("."), (0, 0)), (TileMap([[0, 2, 0], [0, 0, -1], [0, 0, 0]]), (1, 1)))
    for _ in range(200):
        tilemap, floor = _random_map(rng, 6)
        yield tilemap, rng.choice(floor)
    yield _maze(46, 30), (40, 28)


def _as_path(value: Any) -> list[Cell] | None:
    """An empty list is one more way to say that there is no path."""
    return [grids.as_cell(cell) for cell in getattr(value, "cells", value)] or None


def _judge_path(case: Case, got: Any, expected: Any) -> bool | str:
    """Any cheapest path is right."""
    tilemap, start, goal = case
    if got is None:
        return expected is None or tr("There is a path, but your function found none.")
    if (got[0], got[-1]) != (start, goal):
        return tr("A path must begin with the start and end with the goal.")
    for before, cell in pairwise(got):
        if tilemap.is_blocked(cell):
            return tr("Your path enters {cell}, which is blocked.", cell=pair(cell))
        if math.dist(before, cell) != 1:
            ends = {"a": pair(before), "b": pair(cell)}
            return tr("From {a} to {b} is not one step up, down, left or right.", **ends)
    cost, least = cost_of(tilemap, got), cost_of(tilemap, expected)
    words = tr("Your path costs {cost}, but the cheapest costs {least}.", cost=cost, least=least)
    return bool(cost == least) or words


class _SearchExercise(Exercise):
    def _remarks(self, function: Function) -> list[str]:
        """A useless guess still finds a cheapest path, so count the cells that it asks about."""
        counts, plain = [], 85  # a search with no guess looks at every cell within 6 steps

        class Watched(TileMap):
            def is_blocked(self, cell: Any) -> bool:
                seen.add(cell := tuple(cell))
                return super().is_blocked(cell)

        for dx, dy in grids.STRAIGHT:
            seen: set[Cell] = {(15, 15)}
            self._call(function, (Watched([[0] * 31] * 31), (15, 15), (15 + 6 * dx, 15 + 6 * dy)))
            counts.append(len(seen))
        if max(counts) < plain or min(counts) >= 31 * 31:  # the second only copies the map
            return []
        found = tr(
            "But your guess is not helping. To reach a goal 6 steps away on an empty map, your "
            "search looked at {count} cells. A search with no guess looks at about 100.",
            count=max(counts),
        )
        signed = tr("A guess without abs can be negative, and then leads away from the goal.")
        unused = tr("Check that h measures from the neighbour to the goal, and is added to g.")
        return [found, signed if min(counts) < plain else unused]


def _is_a_detour(case: Case, got: Any, fewest: Any) -> bool:
    """Any other way is longer by an even number, and has fewer steps than there are free cells."""
    free = sum(tile == 0 for row in case[0].rows for tile in row)
    return bool(0 < fewest < got < free and (got - fewest) % 2 == 0)


def _neighbors_by(lookup: Function, sides_needed: int = 2) -> Function:
    """`eight_neighbors` with its own test for a cell, and fewer clear cells beside a diagonal."""

    def neighbors(tilemap: TileMap, cell: Cell) -> set[Cell]:
        x, y = cell
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        free = {each for each in around if not lookup(tilemap.rows, each)} | {cell}
        sides = {(a, b): ((a, y) in free) + ((x, b) in free) for a, b in free - {cell}}
        return {each for each, clear in sides.items() if clear >= sides_needed}

    return neighbors


EXERCISES = [
    Exercise(
        "count_steps",
        count_steps,
        _journeys,
        read=one_number,
        mistakes=[
            Mistake(
                "cells counted for steps",
                "The count is one too high. The start itself is 0 steps away.",
                lambda *case: None if (steps := count_steps(*case)) is None else steps + 1,
            ),
            Mistake(
                "a longer way counted",
                "It finds a way, but not the shortest. Check that it takes the cell that has "
                "waited longest, and that a cell keeps the first number that it is given.",
                steps_newest_first,
                symptom=_is_a_detour,
            ),
            Mistake(
                "the walls ignored",
                "It counts the columns and rows to go, as if nothing were in the way.",
                lambda _, a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]),
            ),
        ],
        picture=on_map(_draw_steps),
        ready_made=[pathfinding.find_path, pathfinding.search_steps],
    ),
    *(
        _SearchExercise(
            name,
            find_path,
            _journeys,
            read=_as_path,
            judge=_judge_path,
            mistakes=mistakes(find_path, hunt=name == "mend_a_star"),
            picture=on_map(_draw_path),
            ready_made=[pathfinding.find_path, pathfinding.search_steps],
        )
        for name in ("find_path", "mend_a_star")
    ),
    Exercise(
        "eight_neighbors",
        eight_neighbors,
        _standpoints,
        read=grids.as_cell_set,
        mistakes=[
            Mistake(
                "corner cutting",
                "A diagonal move passes between two cells. If either is a wall, the move hits "
                "its corner, so both must be floor.",
                _neighbors_by(grids.blocked, 0),
                _neighbors_by(grids.blocked, 1),
            ),
            Mistake(
                "a cell taken as its own neighbour",
                "Standing still is not a move. Leave out dx = 0, dy = 0.",
                lambda tilemap, cell: eight_neighbors(tilemap, cell) | {cell},
            ),
            grids.swapped(*map(_neighbors_by, grids.SWAPPED_LOOKUPS)),
            grids.wraps(*map(_neighbors_by, grids.WRAPPING_LOOKUPS)),
        ],
        picture=on_map(_draw_neighbors),
    ),
]
