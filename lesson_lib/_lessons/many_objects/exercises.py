"""The exercises of lesson 13."""

import itertools
import math
import random
from collections.abc import Iterable, Iterator
from operator import index, le, lt
from typing import Any

import numpy as np

from lesson_lib._lessons.many_objects.solutions import Pairs, Points, colliding_pairs, nearby_pairs
from lesson_lib._lessons.shared import mistakes as common
from lesson_lib.crowds import colliding_pairs as library_pairs
from lesson_lib.exercises import Exercise, Mistake
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import dragging, still
from lesson_lib.exercises.placing import HAIR, TINY
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors

# The pairs that a student lists, over the right ones. A case ends in a cell size or in radii.


def _draw_pairs(pen: Pen, case: Case, got: Pairs | None, expected: Pairs) -> None:
    centers, sizes = case
    if isinstance(sizes, list):
        pen.circles(centers, sizes, colors.GHOST, fill=0.12, width=1.5)
    else:
        cells = [(x // sizes, y // sizes) for x, y in centers]
        pen.cells(cells or [(0, 0)], colors.GRID, size=sizes)
    known = [pair for pair in set(got or ()) if all(0 <= i < len(centers) for i in pair)]
    pen.lines([(centers[i], centers[j]) for i, j in expected], colors.CLEAR, width=8, alpha=0.5)
    pen.lines([(centers[i], centers[j]) for i, j in known], colors.HIT, width=2.5, dashed=True)
    pen.dots([centers[i] for i, j in known if i == j], colors.HIT, size=20)
    pen.dots(centers, colors.INK)
    for number, center in enumerate(centers):
        pen.label(center, str(number), size=13, bold=True, offset=(-12, -12))


def _drag_a_ball(student: Any, case: Case) -> object:
    centers, radii = case
    if not centers or np.ptp(centers, axis=0).max() > 50 * max(radii):
        return None
    cell = 2 * max(radii)
    cells = np.array(centers) // cell
    view = (np.column_stack([cells.min(axis=0) - 1, cells.max(axis=0) + 2]) * cell).tolist()
    return dragging(
        student, _draw_pairs, lambda x, y: ([(x, y), *centers[1:]], radii), centers[0], view, cell
    )


_NINE = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
_FAR_APART = [(1, 1), (5, 1), (4001, -3), (-3, 4001), (-4001, 2), (-4004, 3), (1, 4001), (1, 401)]
_SIZES = 1, 2**-10, 2**-15, 2**12


def _in_cells(steps: Pairs, to_cell: Function = math.floor) -> Function:
    """A broad phase that looks only at the cells `steps` away, or the opposite way."""

    def pairs(centers: Points, size: float) -> Pairs:
        cells = enumerate((to_cell(x / size), to_cell(y / size)) for x, y in centers)
        return [
            (i, j)
            for (i, (ax, ay)), (j, (bx, by)) in itertools.combinations(cells, 2)
            if (bx - ax, by - ay) in steps or (ax - bx, ay - by) in steps
        ]

    return pairs


def _hits_in_cells(steps: Pairs, radii_a_cell: int = 2, less: Function = lt) -> Function:
    def pairs(centers: Points, radii: list[float]) -> Pairs:
        near = _in_cells(steps)(centers, radii_a_cell * max(radii, default=1))
        gaps = {(i, j): math.dist(centers[i], centers[j]) - (radii[i] + radii[j]) for i, j in near}
        return [pair for pair, gap in gaps.items() if less(gap, 0)]

    return pairs


def _every_pair(centers: Points, _: object = None) -> Pairs:
    return list(itertools.combinations(range(len(centers)), 2))


def _scatter(rng: random.Random) -> Points:
    """Quarters at the finest, which floating point holds exactly."""
    reach, parts = rng.choice([6, 12, 25]), rng.choice([1, 1, 4])
    places = range(-reach * parts, reach * parts)
    points = [(rng.choice(places), rng.choice(places)) for _ in range(rng.randint(3, 10))]
    return [(x / parts, y / parts) if parts > 1 else (x, y) for x, y in points]


def _crowd(rng: random.Random) -> Points:
    """Many balls, of which a good few share one cell."""
    return [(rng.randint(0, far), rng.randint(0, far)) for far in [60] * 110 + [3] * 12]


def _nearby_cases(rng: random.Random) -> Iterator[Case]:
    for x, y in [(17, 17), *((15 + 8 * dx, 15 + 8 * dy) for dx, dy in _NINE if dx or dy)]:
        yield [(14, 14), (x, y)], 10
    yield from [([(5, 5), (25, 5)], 10), ([(9, 5), (20, 5)], 10), ([(-5, 5), (15, 5)], 10)]
    yield from [([(5, 5)], 10), ([], 10), ([(5, 5), (5, 5), (6, 12)], 10)]
    for _ in range(200):
        yield _scatter(rng), rng.choice([2, 4, 5, 10, 0.5])
    yield _crowd(rng), 5
    for near in HAIR, -HAIR:  # just beside a grid line
        yield [(near, near), (1.5, 0.5), (0.5, 1.5), (-1.5, -0.5), (-0.5, -1.5)], 1
    for size in _SIZES:
        yield [(x * size, y * size) for x, y in _FAR_APART], 4 * size


def _colliding_cases(rng: random.Random) -> Iterator[Case]:
    for dx, dy in _NINE:
        yield [(15 + 4 * dx, 15 + 4 * dy), (16 + 6 * dx, 16 + 7 * dy)], [5, 5]
    yield from [([(2, 2), (8, 2)], [3, 3]), ([(2, 2), (7, 2)], [3, 3]), ([(5, 5)], [1]), ([], [])]
    yield [(5, 5), (5, 5), (7, 6)], [2, 2, 1]
    for _ in range(200):
        centers = _scatter(rng)
        radii = [rng.choice([1, 2, 3, 4, 0.5]) for _ in centers]
        gaps = (
            (centers[j][0] - centers[i][0], centers[j][1] - centers[i][1], radii[i] + radii[j])
            for i, j in _every_pair(centers)
        )
        # A root may round either way when circles touch on a slant.
        if not any(dx and dy and dx * dx + dy * dy == reach * reach for dx, dy, reach in gaps):
            yield centers, radii
    yield (crowd := _crowd(rng)), [rng.choice([0.625, 2.125]) for _ in crowd]
    yield [(0, 0), (39, 5), (-60, 1), (41, 5)], [40, 0.5, 0.5, 2]
    yield from (([(gap, 2), (-6, 2)], [3, 3]) for gap in (HAIR, -HAIR))
    yield [(-TINY, 2), (6 - 2 * TINY, 2)], [3, 3]  # two cells apart, if those are any too narrow
    for size in _SIZES:
        yield [(x * size, y * size) for x, y in _FAR_APART], [2.5 * size] * len(_FAR_APART)


def _read(pairs: Iterable[Any]) -> Pairs:
    return sorted((index(i), index(j)) for i, j in pairs)


def _judge(_case: Case, got: Pairs, expected: Pairs) -> bool | str:
    if extra := sorted(set(got) - set(expected)):
        return tr("The pair {pair} should not be there.", pair=extra[0])
    if missing := sorted(set(expected) - set(got)):
        return tr("The pair {pair} is missing.", pair=missing[0])
    return got == expected or tr("A pair is listed more than once.")


def _shared_mistakes(solution: Function, looking_at: Function) -> list[Mistake]:
    def both_ways(*case: Any) -> Pairs:
        return [pair for i, j in solution(*case) for pair in [(i, j), (j, i)]]

    def own(centers: Points, _: object) -> Pairs:
        return [(i, i) for i in range(len(centers))]

    return [
        Mistake(
            "each pair twice",
            "Ball i finds ball j, and then j finds i. Only one of the two may list it.",
            both_ways,
            lambda *case: 2 * list(solution(*case)),
        ),
        Mistake(
            "a ball paired with itself",
            "A ball is in its own cell, so it finds itself. Keep a pair only when i < j.",
            lambda *case: [*solution(*case), *own(*case)],
            lambda *case: both_ways(*case) + own(*case),
        ),
        Mistake(
            "the larger index first",
            "The pairs are right, but each should be (i, j) with i < j.",
            lambda *case: [(j, i) for i, j in solution(*case)],
        ),
        Mistake(
            "only the ball's own cell",
            "Two balls can be close together with a grid line between them. Search the "
            "neighbouring cells too.",
            looking_at([(0, 0)]),
        ),
        Mistake(
            "no diagonal cells",
            "Cells that share only a corner are neighbours too.",
            looking_at([(0, 0), (1, 0), (0, 1)]),
        ),
    ]


EXERCISES = [
    Exercise(
        "nearby_pairs",
        nearby_pairs,
        _nearby_cases,
        read=_read,
        judge=_judge,
        picture=still(_draw_pairs, grid=lambda case: case[1]),
        mistakes=[
            *_shared_mistakes(nearby_pairs, _in_cells),
            Mistake(
                "cell numbers rounded the wrong way",
                "A cell number is rounded down, even below zero. Use // for that.",
                _in_cells(_NINE, int),
                _in_cells(_NINE, round),
            ),
            Mistake(
                "every pair returned",
                "Balls whose cells are not neighbours cannot touch. Leave those pairs out.",
                _every_pair,
            ),
        ],
    ),
    Exercise(
        "colliding_pairs",
        colliding_pairs,
        _colliding_cases,
        read=_read,
        judge=_judge,
        live=_drag_a_ball,
        ready_made=[library_pairs],
        mistakes=[
            *_shared_mistakes(colliding_pairs, _hits_in_cells),
            Mistake(
                "one diagonal forgotten",
                "A cell has neighbours along two diagonals, and only one is searched.",
                _hits_in_cells([(0, 0), (1, 0), (0, 1), (1, 1)]),
                _hits_in_cells([(0, 0), (1, 0), (0, 1), (-1, 1)]),
                planted=True,
            ),
            Mistake(
                "cells one radius wide",
                "The centres of two overlapping balls can be almost two radii apart. With "
                "cells this small, that can be two cells apart.",
                _hits_in_cells(_NINE, radii_a_cell=1),
            ),
            common.touching_counts(_hits_in_cells(_NINE, less=le)),
        ],
    ),
]
