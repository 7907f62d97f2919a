"""The one figure for "yours against the right one". An exercise brings its controls and painter."""

from collections.abc import Callable, Mapping
from typing import Any

from lesson_lib.exercises.calling import Case
from lesson_lib.exercises.placing import middle
from lesson_lib.exercises.result import SafeFunction
from lesson_lib.exercises.values import as_text, same, shorten
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet, verdict
from lesson_lib.live.pen import figure_of
from lesson_lib.shapes import shifted
from lesson_lib.vector import Vec2

Painter = Callable[[Pen, Case, Any, Any], None]  # after the case: their answer, and the right one
Speller = Callable[[Case, Any], str]
_FAR = 1e6  # an answer beyond this is off every picture


def briefly(_case: Case, answer: Any) -> str:
    return shorten(as_text(answer), 60)


def as_given(**values: Any) -> Case:
    """The controls' values are the case, in their order."""
    return tuple(values.values())


def comparison(
    student: SafeFunction,
    pen: Pen,
    paint: Painter | None,
    case_of: Callable[..., Case | None],
    controls: Mapping[str, Any],
    *handles: Handle,
    description: str = "",
    spell: Speller | None = briefly,
    advice: str = "",
) -> LiveFigure:
    """`case_of` turns the controls' values into a case, or None where there is none to judge.

    The caption has the checker's own verdict, both answers as `spell` puts them, and `advice`.
    With no `description`, that and the advice say what the two colours mean.
    """
    exercise = student.exercise
    if not description:
        description = advice = tr("The right answer is green. Yours is drawn over it in red.")

    def draw(**values: Any) -> list[Any]:
        if (case := case_of(**values)) is None:
            return [tr("Choose a floor cell.")]
        outcome, expected = student.outcome(case), exercise._expected(case)
        if paint:
            paint(pen, case, None if outcome.trouble else outcome.answer, expected)
        if exercise._fault(case, outcome, expected) is None:
            badge = verdict(False, tr("Right"))
        elif outcome.trouble or not exercise._is_a_close_call(case):
            badge = verdict(True, tr("Wrong"))
        else:
            badge = verdict(False, tr("Too close to call"))
        if spell is None and outcome.answer is None and not outcome.trouble:
            return [[badge, tr("Your function returns None here.")]]
        if outcome.trouble or spell is None:
            return [[badge, outcome.trouble or advice], *filter(None, [outcome.line])]
        answers = tr(
            "Your function says {got}. The right answer is {expected}.",
            got=spell(case, outcome.answer),
            expected=spell(case, expected),
        )
        return [[badge, answers], *filter(None, [advice])]

    return LiveFigure(figure_of(pen), draw, controls, handles=handles, description=description)


def round_the_origin(
    student: SafeFunction,
    paint: Painter,
    case_of: Callable[..., Case],
    controls: Mapping[str, Any],
    handle: Handle,
) -> LiveFigure:
    """A comparison on a plain grid, where red is kept for an answer that is wrong."""

    def paint_faults(pen: Pen, case: Case, got: Any, expected: Any) -> None:
        paint(pen, case, None if same(got, expected) else got, expected)

    pen = Pen(add_stage(sheet(), (38, 26, 604, 352), (-12, 12), (-7, 7), grid=2))
    words = tr("Your function, live: its answer in red, over the right one in green.")
    return comparison(student, pen, paint_faults, case_of, controls, handle, description=words)


def drawable(*numbers: float) -> bool:
    return all(abs(number) < _FAR for number in numbers)


def draw_moved(ax: Any, shape: Any, move: Vec2, color: str) -> None:
    pen, right = Pen(ax), color == colors.CLEAR
    pen.shape(shifted(shape, move), color, fill=0, width=4 if right else 2, dashed=not right)
    pen.arrow(middle(shape), middle(shape) + move, color, width=4 if right else 2)
