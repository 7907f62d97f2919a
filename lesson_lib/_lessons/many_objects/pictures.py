"""The pairs that a student lists, over the right ones. A case ends in a cell size or in radii."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._pictures import NoAnswer
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, colors, sheet, slider, verdict

_Pairs = list[tuple[int, int]]


def live(function: Function, case: Case, solution: Function) -> LiveFigure | None:
    """Ball 0 can be dragged among the others."""
    centers, sizes = case
    if not centers or np.ptp(centers, axis=0).max() > 150 * np.max(sizes):
        return None
    fig = sheet()
    ax = fig.add_axes((0.07, 0.1, 0.9, 0.82))
    (left, top), (right, bottom) = _draw_grid(ax, case)
    pen = Pen(ax)

    def draw(x: float, y: float) -> list[Any]:
        moved = [(x, y), *centers[1:]], sizes
        expected = sorted((int(i), int(j)) for i, j in solution(*moved))
        try:
            got = function(*moved)
        except NoAnswer as trouble:
            _draw_pairs(pen, moved, [], expected)
            return [[verdict(True, tr("Wrong")), str(trouble)]]
        _draw_pairs(pen, moved, got, expected)
        return [
            [
                verdict(got != expected, tr("Wrong") if got != expected else tr("Right")),
                tr("Your pairs: {pairs}", pairs=str(got)[:80]),
            ],
            tr("The right pairs: {pairs}", pairs=str(expected)[:80]),
        ]

    x, y = centers[0]
    controls = {
        "x": slider("x", x, left, right, step=0.25, color=colors.FIRST),
        "y": slider("y", y, top, bottom, step=0.25, color=colors.FIRST),
    }
    description = tr("Numbered balls on a grid. Lines join your pairs and the right pairs.")
    return LiveFigure(fig, draw, controls, handles=[Handle("x", "y")], description=description)


def _draw_grid(ax: Axes, case: Case) -> tuple[list[float], list[float]]:
    """Returns the top-left and bottom-right corners of the view."""
    centers, sizes = case
    cell = 2 * max(sizes, default=1) if isinstance(sizes, list) else sizes
    cells = np.array(centers or [(0, 0)]) // cell
    low, high = (cells.min(axis=0) - 1) * cell, (cells.max(axis=0) + 2) * cell
    ax.set(xlim=(low[0], high[0]), ylim=(high[1], low[1]), aspect="equal")
    for axis, start, end in zip((ax.xaxis, ax.yaxis), low, high, strict=True):
        lines = np.arange(start, end + cell / 2, cell)
        axis.set_ticks(lines[:: 1 + len(lines) // 10])
        axis.set_ticks(lines, minor=True)
    ax.grid(which="both", color=colors.GHOST, alpha=0.4)
    ax.set_axisbelow(True)
    ax.xaxis.tick_top()
    ax.set_xlabel(tr("Wide green: the right pairs. Dashed red: yours."), fontsize=12, labelpad=12)
    ax.apply_aspect()
    return low.tolist(), high.tolist()


def _draw_pairs(pen: Pen, case: Case, got: _Pairs, expected: _Pairs) -> None:
    centers, sizes = case
    if isinstance(sizes, list):
        pen.circles(centers, sizes, colors.GHOST, fill=0.12, width=1.5)
    known = [pair for pair in set(got) if all(0 <= i < len(centers) for i in pair)]
    pen.lines([(centers[i], centers[j]) for i, j in expected], colors.CLEAR, width=8, alpha=0.5)
    pen.lines([(centers[i], centers[j]) for i, j in known], colors.HIT, width=2.5, dashed=True)
    pen.dots([centers[i] for i, j in known if i == j], colors.HIT, size=20)
    pen.dots(centers, colors.INK)
    for index, center in enumerate(centers):
        pen.label(center, str(index), size=13, bold=True, offset=(-12, -12))
