"""Lesson 13: which pairs of a crowd get tested, and what that costs."""

import functools
import math
import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lesson_lib._lessons.shared.drawing import place_sliders, views
from lesson_lib.crowds import as_circles, colliding_pairs, pairs_to_test
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, colors, slider, verdict

_SIDE = 60
_Array = NDArray[Any]


def all_against_grid() -> LiveFigure:
    """One crowd twice, with a line for every pair that each method tests."""
    fig, (plain, gridded), handles = _two_views(tr("All pairs"), tr("A grid"))

    def draw(x: float, y: float, balls: int, radius: float, cell: float, spread: int) -> list[Any]:
        others = _SIDE / 2 + (_scatter(13)[: balls - 1] - _SIDE / 2) * spread / 100
        centers = np.vstack([(x, y), others])
        every = np.column_stack(np.triu_indices(balls, 1))
        tested = pairs_to_test(as_circles(centers, radius), cell_size=cell)
        hits = colliding_pairs(centers, radius)
        seen = set(map(tuple, tested.tolist()))
        is_found = np.array([tuple(pair) in seen for pair in hits.tolist()], bool)

        _draw_crowd(plain, centers, radius, every, hits)
        _draw_grid(gridded, cell, (x, y))
        _draw_crowd(gridded, centers, radius, tested, hits[is_found])
        # Between the two balls, unless the blue one's grip would hide it there.
        missed = [centers[[i or j, j]].mean(axis=0) for i, j in hits[~is_found]]
        gridded.dots(missed, colors.INK, marker="X", size=13)
        tests = {"all": len(every), "grid": len(tested)}
        own = {"all": balls - 1, "grid": np.count_nonzero(tested[:, 0] == 0)}
        badge = verdict(bool(missed), tr("Missed") if missed else tr("Agreed"))
        return [
            tr("Tests: {all} for all pairs, {grid} with the grid.", **tests),
            tr(
                "Tests of the blue ball: {all} on the left, {grid} in the nine yellow cells.", **own
            ),
            [badge, tr("Hits: {all}. The grid finds {grid}.", all=len(hits), grid=is_found.sum())],
        ]

    return LiveFigure(
        fig,
        draw,
        {
            **place_sliders((27, 33), [(0, _SIDE)] * 2, 0.25),
            "balls": slider(tr("balls"), 30, 2, 60),
            "radius": slider(tr("radius"), 2.5, 1, 5, step=0.5),
            "cell": slider(tr("cell size"), 5, 2, 30, color=colors.MEASURE),
            "spread": slider(tr("spread %"), 100, 5, 100, step=5),
        },
        handles=handles,
        presets={
            tr("Twice the balls"): {"balls": 60},
            tr("Across a corner"): {"balls": 2, "spread": 5, "x": 28, "y": 27.75},
            tr("Cells too small"): {"cell": 2},
            tr("Cells too large"): {"cell": 30},
            tr("All in a heap"): {"spread": 10},
        },
        description=tr(
            "The same crowd of balls twice. On the left a line joins every pair. On the right a "
            "grid lies under them, and lines join only balls in neighbouring cells."
        ),
    )


def one_giant() -> LiveFigure:
    """One ball much larger than the rest: a single grid, and a grid for each size."""
    fig, (single, layered), handles = _two_views(tr("One grid for all"), tr("A grid for each size"))
    small = 1.5

    def draw(x: float, y: float, radius: float) -> list[str]:
        centers = np.vstack([(x, y), _scatter(4)])
        radii = np.array([radius] + [small] * (len(centers) - 1))
        circles, hits = as_circles(centers, radii), colliding_pairs(centers, radii)
        coarse, fine = pairs_to_test(circles, cell_size=2 * radius), pairs_to_test(circles)
        if radius >= 2 * small:
            layered.lines(_grid_lines(2 * small), colors.GRID, width=1)
        for pen, tested in (single, coarse), (layered, fine):
            _draw_grid(pen, 2 * radius, (x, y))
            _draw_crowd(pen, centers, radii, tested, hits)
        counts = {"tests": len(fine), "own": np.count_nonzero(fine[:, 0] == 0)}
        return [
            tr("One grid for all: {tests} tests.", tests=len(coarse)),
            tr("A grid for each size: {tests}, of which the blue ball has {own}.", **counts),
        ]

    return LiveFigure(
        fig,
        draw,
        {
            **place_sliders((18, 22), [(0, _SIDE)] * 2, 0.25),
            "radius": slider(tr("radius"), 7, small, 20, step=0.5, color=colors.FIRST),
        },
        handles=handles,
        presets={tr("No giant"): {"radius": small}, tr("A huge giant"): {"radius": 20}},
        description=tr(
            "Sixty small balls and one giant. With cells as wide as the giant, many pairs are "
            "tested. With a second, finer grid for the small balls, few are."
        ),
    )


def _two_views(left: str, right: str) -> tuple[Any, list[Pen], list[Handle]]:
    return views({left: (6, 30, 318, 318), right: (336, 30, 318, 318)}, (0, _SIDE), (0, _SIDE), 354)


@functools.cache
def _scatter(seed: int) -> _Array:
    """Sixty places. The first is a little below and right of the middle, for a preset."""
    rng, places = random.Random(seed), [(45.0, 47.0)]
    while len(places) < 60:
        place = 3 + 54 * rng.random(), 3 + 54 * rng.random()
        if all(math.dist(place, other) > 3.8 for other in places):  # or one would hide another
            places.append(place)
    return np.array(places)


def _grid_lines(cell: float) -> list[Any]:
    places = np.arange(cell, _SIDE, cell)
    return [((p, 0), (p, _SIDE)) for p in places] + [((0, p), (_SIDE, p)) for p in places]


def _draw_grid(pen: Pen, cell: float, blue: tuple[float, float]) -> None:
    column, row = blue[0] // cell, blue[1] // cell
    nine = [(column + dx, row + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    pen.cells(nine, "#ffe27a", size=cell, fill=0.5)
    pen.lines(_grid_lines(cell), colors.GHOST, width=0.5, alpha=0.85)


def _draw_crowd(pen: Pen, centers: _Array, radii: Any, pairs: _Array, hits: _Array) -> None:
    """The pairs that are tested, and the balls over them."""
    is_blue = pairs[:, 0] == 0  # these lines are a mark of their own, so a drag sends only them
    crowded = len(pairs) - is_blue.sum() > 250
    # A browser paints lines under a pixel wide much faster.
    width, alpha = (0.5, 0.45) if crowded else (1.5, 0.9)
    pen.lines(centers[pairs[~is_blue]], colors.MEASURE, width=width, alpha=alpha)
    pen.lines(centers[pairs[is_blue]], colors.FIRST, width=1.6)
    radii = np.broadcast_to(radii, len(centers))
    is_hit = np.isin(np.arange(len(centers)), hits)
    rest, sizes, struck = centers[1:], radii[1:], is_hit[1:]
    pen.circles(rest[~struck], sizes[~struck], colors.WALL, fill=0.08, width=1.2)
    pen.circles(rest[struck], sizes[struck], colors.HIT, fill=0.35, width=2.2)
    pen.circles(centers[:1], radii[0], colors.FIRST, fill=0.22, width=3)
