"""Name a mistake by how the function behaves, and only when there is no doubt."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lesson_lib.exercises._calling import Case, Function, Outcome
from lesson_lib.exercises._exercise import Exercise, Mistake
from lesson_lib.exercises._values import same


class Trial(NamedTuple):
    """The student's function on one case."""

    case: Case
    expected: Any
    outcome: Outcome
    fault: str | None  # None when right


def is_as_given(exercise: Exercise, trials: list[Trial]) -> bool:
    """Whether it does what a bug hunt's given code does. That is the first planted function."""
    planted = [mistake.functions[0] for mistake in exercise.mistakes if mistake.planted]
    return bool(planted) and all(
        _alike(exercise, planted[0], trial) or not exercise._is_fair(planted[0], trial.case)
        for trial in trials
    )


def name_mistake(exercise: Exercise, trials: list[Trial], shown: Trial) -> Mistake | None:
    """The one known mistake that explains every trial, if there is just one."""
    wrong = [trial for trial in trials if trial.fault is not None]
    trials = wrong + [trial for trial in trials if trial.fault is None]  # to rule out early

    def imitates(mistake: Mistake, excused: Callable[[Function, Case], bool]) -> bool:
        return any(
            _alike(exercise, function, shown)
            and all(_alike(exercise, function, t) or excused(function, t.case) for t in trials)
            for function in mistake.functions
        )

    tests: list[Callable[[Mistake], bool]] = [
        lambda mistake: imitates(mistake, lambda *call: not exercise._is_fair(*call)),
        lambda mistake: imitates(mistake, exercise._on_edge),  # the same, but for < and <=
        lambda mistake: all(_has_symptom(mistake, trial) for trial in wrong),
    ]
    for test in tests:
        if suspects := [mistake for mistake in exercise.mistakes if test(mistake)]:
            return suspects[0] if len({mistake.name for mistake in suspects}) == 1 else None
    return None


def _alike(exercise: Exercise, function: Function, trial: Trial) -> bool:
    """Whether `function` does what the student's did."""
    if hasattr(function, "could_give"):  # it stands for many, which break ties in other ways
        return not trial.outcome.trouble and function.could_give(trial.case, trial.outcome.answer)
    theirs, ours = trial.outcome, exercise._call(function, trial.case)
    if theirs.trouble or ours.trouble:
        if theirs.error or ours.error:
            return theirs.error is ours.error or (_divided_by_0(theirs) and _divided_by_0(ours))
        return theirs.trouble == ours.trouble
    try:
        if same(theirs.answer, ours.answer, exercise.tolerance):
            return True
    except Exception:
        return False
    # Two right answers may differ, as two shortest paths do.
    return trial.fault is None and exercise._fault(trial.case, ours, trial.expected) is None


def _divided_by_0(outcome: Outcome) -> bool:
    """Plain Python raises where numpy returns NaN."""
    if outcome.error:
        return outcome.error is ZeroDivisionError
    try:
        return outcome.value is not None and bool(np.isnan(np.array(outcome.value, float)).any())
    except (TypeError, ValueError, OverflowError):
        return False


def _has_symptom(mistake: Mistake, trial: Trial) -> bool:
    if mistake.symptom is None or trial.outcome.trouble:
        return False
    try:
        return bool(mistake.symptom(trial.case, trial.outcome.answer, trial.expected))
    except Exception:
        return False
