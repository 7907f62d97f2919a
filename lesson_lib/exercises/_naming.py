"""Name a mistake by how the function behaves, and only when there is no doubt."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lesson_lib.exercises._calling import Case, Function, Outcome
from lesson_lib.exercises._exercise import Exercise, Mistake
from lesson_lib.exercises._values import same


@dataclass(frozen=True)
class Imitation:
    """A mistake's function that stands for many, which break ties in other ways.

    `could_give(case, got)` says whether one of them gives that answer. It is asked on every case,
    right or wrong, so it tells more than a symptom can.
    """

    function: Function
    could_give: Callable[[Case, Any], object]

    def __call__(self, *case: Any) -> Any:
        return self.function(*case)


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

    may_crash = not _crashed(shown) and 2 * sum(map(_crashed, trials)) < len(trials)

    def imitates(mistake: Mistake, excused: Callable[[Function, Trial], bool]) -> bool:
        return any(
            _alike(exercise, function, shown)
            and all(_alike(exercise, function, t) or excused(function, t) for t in trials)
            for function in mistake.functions
        )

    def is_a_detail(function: Function, trial: Trial) -> bool:
        """Such as < for <=, or a crash in a special case, which is a second fault."""
        on_edge = (exercise._on_edge(each, trial.case) for each in (function, exercise.solution))
        return (may_crash and _crashed(trial)) or any(on_edge)

    tests: list[Callable[[Mistake], bool]] = [
        lambda mistake: imitates(mistake, lambda each, t: not exercise._is_fair(each, t.case)),
        lambda mistake: imitates(mistake, is_a_detail),
        lambda mistake: all(_has_symptom(mistake, trial) for trial in wrong),
    ]
    for test in tests:
        if suspects := [mistake for mistake in exercise.mistakes if test(mistake)]:
            return suspects[0] if len({mistake.name for mistake in suspects}) == 1 else None
    return None


def _alike(exercise: Exercise, function: Function, trial: Trial) -> bool:
    """Whether `function` does what the student's did."""
    if isinstance(function, Imitation):
        outcome = trial.outcome
        return not outcome.trouble and bool(function.could_give(trial.case, outcome.answer))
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


def _crashed(trial: Trial) -> bool:
    outcome = trial.outcome
    return trial.fault is not None and (outcome.error is IndexError or _divided_by_0(outcome))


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
