"""`check`: run a function on an exercise's cases, and put what happened into words."""

import inspect
import itertools
import time
from collections.abc import Iterator
from typing import Any

from lesson_lib._support.watchdog import TooSlow, time_limit, work_clock
from lesson_lib.exercises import _calling, _registry
from lesson_lib.exercises._calling import Case, Function, does_nothing
from lesson_lib.exercises._exercise import Exercise
from lesson_lib.exercises._naming import Trial, name_mistake
from lesson_lib.exercises._pictures import Evidence
from lesson_lib.exercises._result import Result
from lesson_lib.exercises._values import as_text
from lesson_lib.language import tr

_SECONDS_A_CHECK = 15.0  # generous, because a whole class may share one machine
_SECONDS_IN_ORDER = 1.5  # of this thread's own work, so a busy machine changes no verdict
_FEWEST_SAMPLED = 40
_ENOUGH_TO_NAME = 300


def check(name: str | Exercise, function: Function) -> Result:
    """Test `function` against the exercise called `name`, or against an `Exercise` of your own.

    The result has `.passed` and `.message`. As the last line of a cell it shows itself, with a
    picture of the mistake and a live figure driven by `function`.
    """
    if not isinstance(name, str | Exercise):
        raise TypeError(tr('Give the exercise\'s name first, in quotes: check("name", function).'))
    exercise = _registry.find(name) if isinstance(name, str) else name
    if does_nothing(function):
        return _not_attempted()
    if trouble := _cannot_be_called(exercise, function):
        return Result("wrong", tr("Not yet."), trouble)

    trials: list[Trial] = []
    give_up = time.monotonic() + _SECONDS_A_CHECK
    tried = 0
    for case, expected in _paced(exercise._answer_key):
        tried += 1
        outcome = exercise._call(function, case)
        if not trials and (outcome.error is NotImplementedError or outcome.value is Ellipsis):
            return _not_attempted()
        trial = Trial(case, expected, outcome, exercise._fault(case, outcome, expected))
        if outcome.error is TooSlow:  # never called again: each call would cost as long
            return Result("wrong", tr("Not yet."), outcome.trouble, _facts(exercise, trial))
        if trial.fault is None or exercise._is_fair(exercise.solution, case):
            trials.append(trial)
        if time.monotonic() > give_up:
            if any(trial.fault is not None for trial in trials):
                return _report(exercise, function, trials, sure=False)
            reason = tr("Your function is right so far, but too slow to try on every case.")
            return Result("wrong", tr("Not yet."), reason)

    total = len(exercise._answer_key)
    if any(trial.fault is not None for trial in trials):
        return _report(exercise, function, trials, sure=tried >= min(total, _ENOUGH_TO_NAME))
    reason = tr("Your function is right on all {count} cases.", count=total)
    if tried < total:
        reason = tr("Your function is right on the {count} cases there was time for.", count=tried)
    return Result("right", tr("Correct!"), reason)


def _paced(key: list[tuple[Case, Any]]) -> Iterator[tuple[Case, Any]]:
    """Every case. A slow function gets the first ones, and then an even sample of the rest."""
    hurry = work_clock() + _SECONDS_IN_ORDER
    for done, entry in enumerate(key, start=1):
        yield entry
        if work_clock() > hurry:
            yield from key[done :: max(1, (len(key) - done) // max(done, _FEWEST_SAMPLED))]
            return


def _not_attempted() -> Result:
    reason = tr("Write your code in place of the three dots, then run this cell again.")
    return Result("waiting", tr("Exercise not attempted yet."), reason)


def _cannot_be_called(exercise: Exercise, function: Function) -> str:
    if not callable(function):
        return tr(
            "check needs the function itself, but got {value}. "
            "Write the function's name with no brackets after it.",
            value=as_text(function),
        )
    case = exercise._answer_key[0][0]
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # some built-ins keep theirs a secret
        return ""
    try:
        signature.bind(*case)
    except TypeError:
        return tr(
            "Your function has the wrong number of arguments. It should take ({wanted}), "
            "but it takes ({found}).",
            wanted=", ".join(exercise._parameters[: len(case)]),
            found=", ".join(signature.parameters),
        )
    return ""


def _report(exercise: Exercise, function: Function, trials: list[Trial], sure: bool) -> Result:
    shown = _clearest(exercise, function, [trial for trial in trials if trial.fault is not None])
    reason = shown.fault or tr("Your function gives the wrong answer in this case.")
    forgot_return = _forgot_return(trials, shown)
    if forgot_return:
        reason = tr(
            "Your function gave back None, so a return is missing. "
            "Every way through the function must end in return; print is not enough."
        )
    mistake = name_mistake(exercise, trials, shown) if sure else None
    evidence = Evidence(exercise, function, shown)
    answered = any(not t.outcome.trouble and t.outcome.answer is not None for t in trials)
    return Result(
        "wrong",
        tr("Not yet."),
        reason,
        _facts(exercise, shown),
        mistake,
        evidence if answered else None,  # with no answer anywhere, there is nothing to draw
    )


def _clearest(exercise: Exercise, function: Function, wrong: list[Trial]) -> Trial:
    """The first case that is plainly wrong. One that hangs on exact touching teaches less."""
    plain = (trial for trial in wrong if not exercise._on_edge(exercise.solution, trial.case))
    few = list(itertools.islice(plain, 20))
    steady = (trial for trial in few if not exercise._on_edge(function, trial.case))
    return next(steady, (few or wrong)[0])


def _forgot_return(trials: list[Trial], shown: Trial) -> bool:
    """None can be a real answer, such as "no path". Then only None everywhere is suspect."""
    if shown.outcome.trouble or shown.outcome.value is not None:
        return False
    never_right = all(trial.expected is not None for trial in trials)
    return never_right or all(trial.outcome.value is None for trial in trials)


def _facts(exercise: Exercise, trial: Trial) -> list[tuple[str, str]]:
    """The counter-example, as labelled rows."""
    outcome = trial.outcome
    rows = list(zip(exercise._parameters, map(as_text, trial.case), strict=False))
    rows.append((tr("Expected"), as_text(trial.expected)))
    if outcome.error is None:
        try:
            with time_limit(_calling.SECONDS_A_CALL):  # its __repr__ is the student's code too
                text = as_text(outcome.value)
        except TooSlow:
            text = f"<{type(outcome.value).__name__}>"
        rows.append((tr("You returned"), text))
    if outcome.line:
        rows.append((tr("Stopped at"), outcome.line))
    if outcome.printed:
        rows.append((tr("You printed"), outcome.printed))
    return rows
