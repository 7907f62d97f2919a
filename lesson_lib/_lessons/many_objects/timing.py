"""Lesson 13's graph of time against the number of balls, measured as the figure is made."""

import functools
import itertools
import math
import random
import timeit

import numpy as np
from ipywidgets import Dropdown, SelectionSlider
from matplotlib.axes import Axes
from numpy.typing import NDArray

from lesson_lib.collision import circles_overlap
from lesson_lib.crowds import as_circles, colliding_pairs, pairs_to_test
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure, Pen, Pointer, add_plot, colors, sheet
from lesson_lib.shapes import Circle

_COUNTS = [10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000]
_TIMED = 4  # all pairs is run for this many of the counts; the rest would take up to hours
_FRAME = 1 / 60
_Crowd = tuple[NDArray[np.float64], NDArray[np.float64]]


def timing() -> LiveFigure:
    """Both axes hold powers of ten. Times stay out of the caption, as they vary."""
    fig = sheet()
    ax = add_plot(fig, (72, 12, 574, 328), (0.7, 5.3), (-5.6, 4.9), xlabel=tr("number of balls"))
    pen = Pen(ax)
    slow = _time_all_pairs()
    _draw_background(ax, pen, slow)
    measure = functools.cache(_time_the_grid)

    def draw(balls: int, crowd: str) -> list[str]:
        times, tests = measure(crowd)
        place, x = _COUNTS.index(balls), math.log10(balls)
        curve = np.log10(np.column_stack([_COUNTS, times]))
        pen.line([(x, -6), (x, math.log10(slow[place]))], colors.GHOST, width=1.5)
        pen.line(curve, colors.MEASURE, width=3)
        pen.dots(curve, colors.MEASURE, marker="s", size=7)
        for seconds, color in (slow[place], colors.SECOND), (times[place], colors.MEASURE):
            point = x, math.log10(seconds)
            above = seconds == max(slow[place], times[place])
            pen.dots([point], color, size=14)
            inward = {_COUNTS[0]: 12, _COUNTS[-1]: -12}.get(balls, 0)
            offset = inward, -17 if above else 17
            pen.label(point, _duration(seconds), color, size=14, bold=True, offset=offset)
        return [
            tr("Balls: {count}", count=f"{balls:,}"),
            tr("All pairs: {tests} tests.", tests=f"{math.comb(balls, 2):,}"),
            tr("The grid: {tests} tests.", tests=f"{tests[place]:,}"),
        ]

    def choose(live: LiveFigure, pointer: Pointer) -> None:
        live.set(balls=min(_COUNTS, key=lambda count: abs(math.log10(count) - pointer.point.x)))

    balls = SelectionSlider(options=_COUNTS, value=1000, description=tr("balls"), readout=False)
    crowds = [(tr("All alike"), "even"), (tr("One giant"), "giant"), (tr("One far away"), "far")]
    controls = {"balls": balls, "crowd": Dropdown(options=crowds, description=tr("crowd"))}
    description = tr(
        "A graph of time against the number of balls. For large crowds, the line for all "
        "pairs climbs twice as steeply as the line for the grid."
    )
    return LiveFigure(fig, draw, controls, on_pointer=choose, description=description)


def _draw_background(ax: Axes, pen: Pen, slow: list[float]) -> None:
    ax.set_xticks(range(1, 6), [f"{10**power:,}" for power in range(1, 6)])
    ax.set_yticks(range(-4, 5, 2), [_duration(10.0**power) for power in range(-4, 5, 2)])
    frame = math.log10(_FRAME)
    pen.polygon([(0, frame), (6, frame), (6, -6), (0, -6)], colors.CLEAR, fill=0.08, width=0)
    pen.line([(0, frame), (6, frame)], colors.CLEAR, width=1.5)
    pen.label((0.75, frame), tr("one frame"), colors.CLEAR, align="left", offset=(0, -10))
    curve = np.log10(np.column_stack([_COUNTS, slow]))
    pen.line(curve[:_TIMED], colors.SECOND, width=3)
    pen.line(curve[_TIMED - 1 :], colors.SECOND, width=3, dashed=True)
    pen.dots(curve[:_TIMED], colors.SECOND, size=8)
    key = [
        (tr("all pairs, in plain Python"), colors.SECOND, "o"),
        (tr("the grid, in numpy"), colors.MEASURE, "s"),
    ]
    for y, (name, color, marker) in zip((3.9, 3.1), key, strict=True):
        pen.dots([(1.15, y)], color, marker=marker)
        pen.label((1.25, y), name, color, size=13, align="left", bold=True)


def _duration(seconds: float) -> str:
    value, unit = (seconds * 1000, "ms") if seconds < 1 else (seconds, "s")
    return f"{float(f'{value:.2g}'):,g} {unit}"


def _crowd(count: int, kind: str) -> _Crowd:
    """The world grows with the crowd, so each ball has about as many neighbours."""
    rng, side = random.Random(count), 4 * math.sqrt(count)
    centers = side * np.array([rng.random() for _ in range(2 * count)]).reshape(count, 2)
    radii = np.ones(count)
    if kind == "giant":
        radii[0] = side
    if kind == "far":
        centers[0] = 1e15
    return centers, radii


def _time_the_grid(kind: str) -> tuple[list[float], list[int]]:
    times, tests = [], []
    for count in _COUNTS:
        crowd = _crowd(count, kind)
        job = functools.partial(colliding_pairs, *crowd)
        times.append(min(timeit.repeat(job, number=1, repeat=3)))
        tests.append(len(pairs_to_test(as_circles(*crowd))))
    return times, tests


def _time_all_pairs() -> list[float]:
    """Measured for the small crowds, and continued at the same time for each test."""
    times = []
    for count in _COUNTS[:_TIMED]:
        balls = [Circle(x, y, 1) for x, y in _crowd(count, "even")[0].tolist()]
        job = functools.partial(_test_all_pairs, balls)
        times.append(min(timeit.repeat(job, number=1, repeat=2)))
    each = times[-1] / math.comb(_COUNTS[_TIMED - 1], 2)
    return times + [each * math.comb(count, 2) for count in _COUNTS[_TIMED:]]


def _test_all_pairs(balls: list[Circle]) -> int:
    return sum(circles_overlap(a, b) for a, b in itertools.combinations(balls, 2))
