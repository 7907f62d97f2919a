"""What a teacher writes: an exercise, and the mistakes to expect in it."""

import functools
import inspect
import random
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np

from lesson_lib.exercises.calling import Case, Function, Outcome, call, wrong_kind
from lesson_lib.exercises.values import as_text, fresh, is_yes_or_no, same
from lesson_lib.language import in_english, tr


class Mistake:
    """A known wrong answer. A student who behaves like one of `functions` is told its name.

    Where one mistake has too many forms to imitate, `symptom(case, got, expected)` recognises
    it instead: it must hold on every case the student gets wrong. A `planted` mistake is the
    one in a bug hunt's given code, and its name is folded away.
    """

    def __init__(
        self,
        name: str,
        explanation: str,
        *functions: Function,
        symptom: Callable[[Case, Any, Any], object] | None = None,
        planted: bool = False,
    ) -> None:
        if not functions or not all(map(callable, functions)):
            raise TypeError(f"the mistake {name!r} needs at least one function that makes it")
        self.name, self.explanation, self.functions = in_english(name), explanation, functions
        self.symptom, self.planted = symptom, planted


@dataclass(eq=False, repr=False)
class Exercise:
    """A function to write, and how to tell a right one.

    `cases(rng)` yields tuples of arguments, the smallest and roundest first, because the first
    that fails is shown. Answers are compared with the solution's, allowing for rounding and for
    the kind of container. All the hooks are optional:

    - `read(value)` tidies any answer but None before it is used, and raises if it cannot.
    - `judge(case, got, expected)` replaces the comparison. It returns True, False, or a sentence
      that says what is wrong.
    - `picture(ax, case, got, expected)` draws the counter-example. `got` is None if there is none.
    - `live(function, case)` returns a live figure. `function` is the student's, made safe: it
      returns a tidied answer, or raises an error that is fit to show.
    - `reward(function, case)` takes the place of `live` when the answer is right.

    `ready_made` lists library functions that would do the whole job. An answer that calls one,
    or the solution, still passes, but gets a remark and no mark.
    """

    name: str
    solution: Function
    cases: Callable[[random.Random], Iterable[Case]]
    _: KW_ONLY
    mistakes: Iterable[Mistake] = ()
    tolerance: float = 1e-6
    read: Function | None = None
    judge: Callable[[Case, Any, Any], object] | None = None
    picture: Callable[[Any, Case, Any, Any], object] | None = None
    live: Callable[[Any, Case], object] | None = None
    reward: Callable[[Any, Case], object] | None = None
    ready_made: Iterable[Function] = ()

    def __post_init__(self) -> None:
        for field, value in ("solution", self.solution), ("cases", self.cases):
            if not callable(value):
                raise TypeError(f"{field} must be a function, got {as_text(value)}")
        self.mistakes, self._is_the_courses = tuple(self.mistakes), False
        self._ready_made = [inspect.unwrap(each) for each in (self.solution, *self.ready_made)]

    def __repr__(self) -> str:
        return f"<exercise {self.name}>"

    @functools.cached_property
    def _answer_key(self) -> list[tuple[Case, Any]]:
        """Every case with its right answer. The name is the seed, so they never change."""
        cases = list(self.cases(random.Random(self.name)))
        if not cases or not all(type(case) is tuple for case in cases):
            raise TypeError(f"the cases of {self.name!r} must be tuples of arguments, such as (3,)")
        return [(case, self._expected(case)) for case in cases]

    @functools.cached_property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def _expected(self, case: Case) -> Any:
        value = self.solution(*fresh(case))
        return value if self.read is None or value is None else self.read(value)

    def _call(self, function: Function, case: Case) -> Outcome:
        return call(function, case, self.read)

    def _fault(self, case: Case, outcome: Outcome, expected: Any) -> str | None:
        """None for a right answer. Otherwise the reason, which may be empty."""
        if outcome.trouble:
            return outcome.trouble
        got = outcome.answer
        if isinstance(expected, bool) and not is_yes_or_no(got):
            return tr("Your function should return True or False.")
        try:
            if self.judge is None:
                return None if same(got, expected, self.tolerance) else ""
            verdict = self.judge(case, got, expected)
        except Exception:
            return "" if got is None or expected is None else wrong_kind()
        if isinstance(verdict, str):
            return verdict
        return None if verdict else ""

    def _remarks(self, function: Function) -> list[str]:
        """What could be better in a right answer."""
        return []

    def _on_edge(self, function: Function, case: Case) -> bool:
        """Whether the smallest nudge to the case changes what `function` says."""
        return False

    def _is_fair(self, function: Function, case: Case) -> bool:
        """False where rounding noise could decide what `function` says."""
        return True

    def _is_a_close_call(self, case: Case) -> bool:
        """Whether a live figure should call neither answer wrong."""
        return not self._is_fair(self.solution, case)

    def _is_noise(self, function: Function, case: Case) -> bool:
        """Whether the function's own rounding made it wrong on a fair case."""
        return False


# Name a mistake by how the function behaves, and only when there is no doubt.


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
    trials = sorted(trials, key=lambda trial: trial.fault is None)  # wrong ones rule out soonest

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
