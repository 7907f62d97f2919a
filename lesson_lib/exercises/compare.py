"""A student's answer against the right one, as a still picture or as a live figure."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.ticker import MultipleLocator

from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.placing import middle
from lesson_lib.exercises.result import SafeFunction
from lesson_lib.exercises.values import as_text, same, shorten
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet, slider, verdict
from lesson_lib.live.marks import Layer
from lesson_lib.live.pen import figure_of
from lesson_lib.shapes import shifted
from lesson_lib.vector import Vec2

# After the case come their answer and the right one. A painter may return a title for a picture.
Painter = Callable[[Pen, Case, Any, Any], str | None]
Picture = Callable[[Any, Case, Any, Any], None]
_FAR = 1e6  # an answer beyond this is off every picture


def comparison(
    student: SafeFunction,
    pen: Pen,
    paint: Painter | None,
    case_of: Callable[..., Case],
    controls: Mapping[str, Any],
    *handles: Handle,
    description: str,
    spell: bool = True,
    advice: str = "",
) -> LiveFigure:
    """`case_of` turns the controls' values into a case.

    The caption has the checker's own verdict, `advice`, and with `spell` both answers.
    """
    exercise = student.exercise

    def draw(**values: Any) -> list[Any]:
        case = case_of(**values)
        outcome, expected = student.outcome(case), exercise._expected(case)
        if paint:
            paint(pen, case, None if outcome.trouble else outcome.answer, expected)
        if exercise._fault(case, outcome, expected) is None:
            badge = verdict(False, tr("Right"))
        elif outcome.trouble or not exercise._is_a_close_call(case):
            badge = verdict(True, tr("Wrong"))
        else:
            badge = verdict(False, tr("Too close to call"))
        if not spell and outcome.answer is None and not outcome.trouble:
            return [[badge, tr("Your function returns None here.")]]
        if outcome.trouble or not spell:
            return [[badge, outcome.trouble or advice], *filter(None, [outcome.line])]
        got, right = (shorten(as_text(each), 60) for each in (outcome.answer, expected))
        words = tr("Your function says {got}. The right answer is {expected}.")
        answers = tr(words, got=got, expected=right)
        return [[badge, answers], *filter(None, [advice])]

    return LiveFigure(figure_of(pen), draw, controls, handles=handles, description=description)


def dragging(
    student: SafeFunction, paint: Painter, case_of: Function, point: Any, view: Any, grid: float
) -> LiveFigure:
    """A comparison with one point to drag. `view` has the two ends of x and of y."""
    pen = Pen(add_stage(sheet(), (38, 26, 604, 352), *view, grid=grid))
    sliders = {name: slider(name, point[i], *view[i], step=0.25) for i, name in enumerate("xy")}
    words = tr("The right answer is green. Yours is drawn over it in red.")
    grip = Handle("x", "y")
    return comparison(student, pen, paint, case_of, sliders, grip, description=words, advice=words)


def paint_both(ax: Any, paint: Painter, case: Case, got: Any, expected: Any) -> None:
    """Red is kept for an answer that differs from the right one."""
    if same(got, expected):
        got, title = None, tr("The right answer is green.")
    else:
        title = tr("The right answer is green. Yours is drawn over it in red.")
    ax.set_title(paint(Pen(ax), case, got, expected) or title, fontsize=11)
    ax.xaxis.tick_top()


def still(paint: Painter, grid: Callable[[Case], float] | None = None) -> Picture:
    """A picture whose view fits what is painted. `grid(case)` is the size of a cell."""

    def picture(ax: Any, case: Case, got: Any, expected: Any) -> None:
        scene, points = (_measure(ax, paint, case, answer, expected) for answer in (None, got))
        size = np.ptp(scene, axis=0).max() or 1
        is_near = (abs(points - scene.mean(axis=0)) <= 3 * size).all(axis=1)
        shown = np.vstack([scene, points[is_near]])  # a wild answer must not shrink the rest
        x, y = (shown.min(axis=0) + shown.max(axis=0)) / 2
        half = 0.68 * (np.ptp(shown, axis=0) / (2, 1)).max() or 1
        ax.set(xlim=(x - 2 * half, x + 2 * half), ylim=(y + half, y - half), aspect="equal")
        paint_both(ax, paint, case, got, expected)
        if grid and size < 100 * (cell := grid(case)):
            for axis in ax.xaxis, ax.yaxis:  # every grid line is drawn, and only some are numbered
                axis.set_major_locator(MultipleLocator(cell * max(1, math.ceil(size / cell / 6))))
                axis.set_minor_locator(MultipleLocator(cell))
            ax.grid(which="both", color=colors.GHOST, alpha=0.4)

    return picture


def _measure(ax: Any, paint: Painter, *arguments: Any) -> Any:
    """The points that a painter draws. The axes are left empty."""
    paint(Pen(ax), *arguments)
    points = np.vstack([rows for layer in ax.findobj(Layer) for rows in layer.points()])
    ax.clear()
    return points


def drawable(*numbers: float) -> bool:
    return all(abs(number) < _FAR for number in numbers)


def draw_moved(ax: Any, shape: Any, move: Vec2, color: str) -> None:
    pen, right = Pen(ax), color == colors.CLEAR
    pen.shape(shifted(shape, move), color, fill=0, width=4 if right else 2, dashed=not right)
    pen.arrow(middle(shape), middle(shape) + move, color, width=4 if right else 2)
