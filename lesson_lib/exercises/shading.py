"""The live figure of a wrong answer about two shapes: drag one over the shaded region."""

import functools
import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from ipywidgets import FloatSlider
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from numpy.typing import NDArray

from lesson_lib._watchdog import TooSlow, work_clock
from lesson_lib.exercises import placing
from lesson_lib.exercises.calling import Case
from lesson_lib.exercises.compare import comparison
from lesson_lib.exercises.placing import Box, anchor, placed
from lesson_lib.exercises.result import SafeFunction
from lesson_lib.exercises.values import is_yes_or_no
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet
from lesson_lib.live.marks import Layer
from lesson_lib.shapes import Rect, RotatedRect
from lesson_lib.vector import Vec2

ShapeExercise = Any  # of shapes.py, which imports this module

_STAGE = (38, 24, 604, 336)  # pixels, with the key underneath
_WILD = 4  # a wrong answer that needs a view this many times larger is left to run off it
_RIGHT, _FALSE_YES, _FALSE_NO, _WRONG, _NO_ANSWER = range(5)
_SHADES = {  # fill, hatching, and words for the key
    _FALSE_YES: (colors.HIT + "59", "", tr("True, but should be False")),
    _FALSE_NO: (colors.HIT + "24", "///", tr("False, but should be True")),
    _WRONG: (colors.HIT + "24", "", tr("wrong answer")),
    _NO_ANSWER: (colors.GHOST + "40", "xx", tr("no answer")),
}
_COLUMNS, _ROWS = 49, 29  # the first, coarse look
_HALVINGS = 3
_OFF_LATTICE = 0.0137  # of a coarse cell: keeps the samples away from exact touching
_SECONDS = 1.5


def shape_figure(exercise: ShapeExercise, student: SafeFunction, case: Case) -> LiveFigure:
    """The case, ready to drag, over every place where the student's function is wrong."""
    mover, other = case[exercise.moving], case[exercise._fixed]
    names = exercise._parameters
    name, start = names[exercise.moving], anchor(mover)
    view = left, top, right, bottom = _view(exercise, student, case)
    fig = sheet()
    ax = add_stage(fig, _STAGE, (left, right), (top, bottom), grid=_round_step((right - left) / 16))
    if not student.passed:
        _shade(ax, exercise, student, case, view)
    pen = Pen(ax)
    _draw_named(pen, other, names[exercise._fixed], colors.SECOND, above=False)

    def paint(pen: Pen, moved: Case, got: Any, expected: Any) -> None:
        _draw_named(pen, moved[exercise.moving], name, colors.FIRST, above=True)
        both = [(expected, colors.CLEAR), (got, colors.HIT)]
        for answer, color in [(got, colors.CLEAR)] if student.passed else both:
            _draw_answer(pen, ax, exercise, moved, answer, color)

    advice = tr("Drag the blue grip. On the marked places, your function fails.")
    words = tr(
        "Your function, live. Drag {name}: the marked places are where its grip can be "
        "for your function to go wrong."
    )
    if student.passed:
        advice = tr("Drag the blue grip, and watch your function work.")
        words = tr("Your function, live. Drag {name}, and it answers.")
    at, sliders = functools.partial(exercise._moved, case), _sliders(start, view)
    grip, words = Handle("x", "y", shape=functools.partial(placed, mover)), tr(words, name=name)
    return comparison(student, pen, paint, at, sliders, grip, advice=advice, description=words)


def _view(exercise: ShapeExercise, student: SafeFunction, case: Case) -> Box:
    """Room for the mover where it starts and all round the other shape, and for both answers."""
    mover, fixed = case[exercise.moving], case[exercise._fixed]
    boxes = [placing.surroundings(mover, fixed), placing.bounds(mover), placing.bounds(fixed)]
    shapes = np.reshape(_fitted(np.reshape(boxes, (-1, 2)), 1.32), (2, 2))
    right = np.vstack([shapes, *_reach_of(exercise, case, exercise._expected(case), colors.CLEAR)])
    both = np.vstack([right, *_reach_of(exercise, case, student.outcome(case).answer, colors.HIT)])
    is_tame = np.ptp(both, axis=0).max() < _WILD * np.ptp(right, axis=0).max()
    return _fitted(both if is_tame else right, 1)


def _fitted(points: Any, margin: float) -> Box:
    """The smallest view of the stage's shape that holds the points, made `margin` times larger."""
    low, high, sides = points.min(axis=0), points.max(axis=0), np.array(_STAGE[2:])
    half = sides * (max((high - low) / sides) or 0.01) * margin / 2
    return (*((low + high) / 2 - half).tolist(), *((low + high) / 2 + half).tolist())


def _reach_of(exercise: ShapeExercise, case: Case, answer: Any, color: str) -> list[Any]:
    """Two corners round an answer's arrows and ghosts, found by drawing them on scratch axes."""
    ax = Figure().add_subplot()
    _draw_answer(Pen(ax), ax, exercise, case, answer, color)
    drawn = [rows for layer in ax.findobj(Layer) for rows in layer.points()]
    points = np.vstack([ax.dataLim.get_points(), *drawn])
    points = points[np.isfinite(points).all(axis=1)]
    if not len(points):
        return []
    room = np.ptp(points, axis=0).max() / 16
    return [points.min(axis=0) - room, points.max(axis=0) + room]


def _round_step(at_least: float) -> float:
    power: float = 10 ** math.floor(math.log10(at_least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= at_least)


def _sliders(start: Vec2, view: Box) -> dict[str, Any]:
    """Their step is fine enough to drag smoothly, and to hold the counter-example exactly."""
    steps = [1, 0.25, *(10.0**-places for places in range(1, 9))]
    fitting = (s for s in steps if all(abs(n / s - round(n / s)) < 1e-6 for n in start))
    step = next((s for s in fitting if s <= (view[2] - view[0]) / 45), steps[-1])
    digits = 0 if step == 1 else max(2, round(-math.log10(step)))
    look = {"readout_format": f".{digits}f", "style": {"handle_color": colors.FIRST}, "step": step}
    lows, highs = np.ceil(np.divide(view[:2], step)), np.floor(np.divide(view[2:], step))
    return {
        name: FloatSlider(value, description=name, min=low * step, max=high * step, **look)
        for name, value, low, high in zip("xy", start, lows.tolist(), highs.tolist(), strict=True)
    }


def _shade(ax: Axes, exercise: ShapeExercise, student: SafeFunction, case: Case, view: Box) -> None:
    """Shade the wrong region, dot the wrong places that have no area, and add the key."""
    stuck = False

    def kind_at(x: float, y: float) -> int | None:
        nonlocal stuck
        moved = exercise._moved(case, x, y)
        outcome, expected = student.outcome(moved), exercise._expected(moved)
        if stuck := outcome.error is TooSlow:
            return None
        if exercise._fault(moved, outcome, expected) is None:
            return _RIGHT
        if isinstance(expected, bool) and is_yes_or_no(outcome.answer) and not outcome.trouble:
            return _FALSE_NO if expected else _FALSE_YES
        return _NO_ANSWER if outcome.trouble or isinstance(expected, bool) else _WRONG

    left, top, right, bottom = view
    kinds = survey(kind_at, view)
    xs, ys = np.linspace(left, right, kinds.shape[1]), np.linspace(top, bottom, kinds.shape[0])
    key: list[Any] = []
    for kind, (fill, hatch, words) in _SHADES.items():
        if (here := kinds == kind).any():
            look: Any = {"facecolor": fill, "edgecolor": fill[:7] + "b0", "linewidth": 1.2}
            outline = ax.contourf(xs, ys, _softened(here), [0.5, 2])
            ax.add_artist(PathPatch(outline.get_paths()[0], hatch=hatch, zorder=1, **look))
            outline.remove()
            key.append(Patch(label=tr(words), hatch=hatch, **look))

    def is_lone(x: float, y: float) -> bool:
        column, row = np.searchsorted(xs, x), np.searchsorted(ys, y)
        if stuck or kinds[max(row - 2, 0) : row + 2, max(column - 2, 0) : column + 2].any():
            return False
        is_wrong = kind_at(x, y) not in (None, _RIGHT)
        return is_wrong and exercise._is_fair(exercise.solution, exercise._moved(case, x, y))

    step = math.ceil((right - left) / 50)
    across = range(math.ceil(left), math.ceil(right), step)
    lattice = itertools.product(across, range(math.ceil(top), math.ceil(bottom), step))
    if lone := [place for place in (anchor(case[exercise.moving]), *lattice) if is_lone(*place)]:
        dot: dict[str, Any] = {"marker": "X", "markersize": 9, "color": colors.HIT, "ls": ""}
        ax.plot(*zip(*lone, strict=True), zorder=3, markeredgewidth=0, **dot)
        key.append(Line2D([], [], label=tr("wrong at exactly this place"), **dot))
    if key:
        where: Any = {"loc": "lower center", "ncols": 3, "borderaxespad": 0, "columnspacing": 1}
        ax.figure.legend(handles=key, frameon=False, fontsize=12 if len(key) < 3 else 9, **where)


def _softened(mask: Any) -> Any:
    """Blurred a little, so that the outline shows no stair steps."""
    padded, (rows, columns) = np.pad(mask, 1, mode="edge").astype(float), mask.shape
    return sum(padded[i : i + rows, j : j + columns] for i in range(3) for j in range(3)) / 9


def _draw_named(pen: Pen, shape: Any, name: str, color: str, *, above: bool) -> None:
    if isinstance(shape, Vec2):
        pen.dots([shape], color, size=11)
    else:
        pen.shape(shape, color, fill=0.14, width=3)
    left, top, right, bottom = placing.bounds(shape)
    point = ((left + right) / 2, top if above else bottom)
    if isinstance(shape, Rect) and above:  # off its corner, clear of an arrow from its centre
        pen.label((right, top), name, color, size=14, bold=True, offset=(4, -9), align="left")
        return
    if not isinstance(shape, Rect) and hasattr(shape, "corners"):
        point = (min if above else max)(shape.corners, key=lambda corner: corner.y)
    away = 18 if isinstance(shape, Vec2 | RotatedRect) else 11
    pen.label(point, name, color, size=14, bold=True, offset=(0, -away if above else away))


def _draw_answer(
    pen: Pen, ax: Axes, exercise: ShapeExercise, case: Case, answer: Any, color: str
) -> None:
    if answer is None:
        return
    if exercise.draw_answer:
        exercise.draw_answer(ax, case, answer, color)
    elif isinstance(answer, Vec2):
        right = color == colors.CLEAR
        pen.line([anchor(case[exercise.moving]), answer], color, width=2, dashed=not right)
        pen.dots([answer], color, size=17 if right else 12, marker="o" if right else "X")
        words, below = (tr("right"), -9) if right else (tr("yours"), 9)
        pen.label(answer, words, color, size=13, bold=True, offset=(13, below), align="left")


# Map where on the screen a function is wrong, with as few calls as will do.


def survey(kind_at: Callable[[float, float], int | None], view: Box) -> NDArray[np.int8]:
    """`kind_at` on a fine grid over `view`, as [row, column]. Only borders get a close look.

    When `kind_at` gives None, the survey ends with what is known so far.
    """
    left, top, right, bottom = view
    work_ends = work_clock() + _SECONDS
    kinds = np.zeros((_ROWS, _COLUMNS), np.int8)
    unknown = np.ones_like(kinds, bool)
    for halving in range(_HALVINGS + 1):
        if halving:
            kinds, unknown = _doubled(kinds)
        xs = np.linspace(left, right, kinds.shape[1]) + _OFF_LATTICE * (right - left) / _COLUMNS
        ys = np.linspace(top, bottom, kinds.shape[0]) + _OFF_LATTICE * (bottom - top) / _ROWS / 3
        for row, column in np.argwhere(unknown).tolist():
            x, y = float(xs[column]), float(ys[row])
            if work_clock() > work_ends or (kind := kind_at(x, y)) is None:
                return kinds
            kinds[row, column] = kind
    return kinds


def _doubled(kinds: NDArray[np.int8]) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """Twice as fine, and which new samples lie between old ones that disagree."""
    big = kinds.repeat(2, axis=0).repeat(2, axis=1)
    fine = big[:-1, :-1].copy()
    return fine, (fine != big[1:, :-1]) | (fine != big[:-1, 1:]) | (fine != big[1:, 1:])
