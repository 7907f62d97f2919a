"""`check`: run a function on an exercise's cases, and put what happened into words."""

import contextlib
import dataclasses
import functools
import inspect
import itertools
import random
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

from lesson_lib._checks import gaps, is_unwritten
from lesson_lib._slips import Slip, slip_behind, slip_in
from lesson_lib._watchdog import TooSlow, time_limit, work_clock
from lesson_lib.exercises.calling import (
    SECONDS_A_CALL,
    Case,
    Function,
    Prompted,
    changed_input,
    profiled,
    wrong_kind,
)
from lesson_lib.exercises.exercise import Exercise, Trial, is_as_given, name_mistake
from lesson_lib.exercises.released import gaps_given
from lesson_lib.exercises.result import Evidence, Result, not_yet
from lesson_lib.exercises.solutions import find, has
from lesson_lib.exercises.values import as_text
from lesson_lib.exercises.working import working
from lesson_lib.language import tr

_SECONDS_A_CHECK = 15.0  # of CPU time, so a busy machine changes no verdict
_SECONDS_IN_ORDER = 1.5
_STRIDE = 25
_FEWEST_TO_PASS = 100
_ENOUGH_TO_NAME = 300
_FINAL = TooSlow, Prompted, MemoryError  # after these it is not called again
_BRIEF = 40  # cases, which tell a bug hunt that is untouched from one that is wrong
_WATCHED = 8  # one call in this many is watched for a library function that does the work
_listener: ContextVar[Callable[..., Result] | None] = ContextVar("listener", default=None)


def check(name: str | Exercise, function: Function) -> Result:
    """Test `function` against the exercise called `name`, or against an `Exercise` of your own.

    The result has `.passed`, `.message`, `.state` and `.mistake`. As the last line of a cell it
    shows itself, with a picture of the mistake and a live figure driven by `function`.
    """
    if not isinstance(name, str | Exercise):
        raise TypeError(tr('Give the exercise\'s name first, in quotes: check("name", function).'))
    if isinstance(name, str) and not has(name):
        find(name)  # raises an error that suggests the nearest names
    return (_listener.get() or judge)(name, function)


@contextlib.contextmanager
def listening(listener: Callable[[Exercise | str, Function], Result] | None) -> Iterator[None]:
    """Send each call of `check` to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def judge(name: Exercise | str, function: Function, *, explain: bool = True) -> Result:
    """The one grader. With nothing to `explain`, it stops soon after the first wrong answer."""
    exercise = find(name) if isinstance(name, str) else name
    return dataclasses.replace(_judge(exercise, function, explain), _exercise=exercise.name)


def _judge(exercise: Exercise, function: Function, explain: bool) -> Result:
    if is_unwritten(function):
        return _unwritten(exercise, gaps(function))
    key = exercise._answer_key
    if trouble := _cannot_be_called(exercise, function):
        return not_yet(tr("a function that cannot be called as the task says"), trouble)

    trials: list[Trial] = []
    called: set[int] = set()
    watched = functools.partial(profiled, function, lambda at, *_: called.add(id(at.f_code)))
    tried, is_wrong = 0, False
    hurry, give_up = work_clock() + _SECONDS_IN_ORDER, work_clock() + _SECONDS_A_CHECK
    for case, expected in _paced(key, hurry):
        outcome = exercise._call(function if tried % _WATCHED else watched, case)
        tried += 1
        if not trials and (outcome.error is NotImplementedError or outcome.value is Ellipsis):
            return not_attempted()
        trial = Trial(case, expected, outcome, exercise._fault(case, outcome, expected))
        if outcome.error in _FINAL:
            result = not_yet(_kind_of(trial), outcome.trouble, _facts(exercise, trial))
            rows = working(function, case, outcome) if explain and outcome.error is TooSlow else []
            return dataclasses.replace(result, _working=rows, _slip=_slip_in(exercise, function))
        if trial.fault is None or (
            exercise._is_fair(exercise.solution, case)
            and (is_wrong or not exercise._is_noise(function, case))
        ):
            trials.append(trial)
            is_wrong |= trial.fault is not None
        if work_clock() > give_up or (is_wrong and not explain and tried >= _BRIEF):
            break
        if is_wrong and tried >= _ENOUGH_TO_NAME and work_clock() > hurry + _SECONDS_IN_ORDER:
            break

    total = len(key)
    if is_wrong and not explain:
        return Result("waiting" if is_as_given(exercise, trials) else "wrong", tr("Not yet."), "")
    if is_wrong:
        return _report(exercise, function, trials, sure=tried >= min(total, _ENOUGH_TO_NAME))
    if tried < min(total, _FEWEST_TO_PASS):
        reason = tr("Your function is right so far, but too slow to try on every case.")
        return not_yet(tr("too slow"), reason)
    return _praise(Evidence(exercise, function, trials[0]), trials, tried, called)


def _kind_of(trial: Trial) -> str:
    """What the class's report calls a failure. It holds none of the student's own words."""
    error = trial.outcome.error
    if error is TooSlow:
        return tr("a loop that never ends")
    if error is Prompted:
        return tr("waiting for input()")
    if trial.outcome.trouble == changed_input():
        return tr("the arguments are changed")
    if error:
        return next(each.__name__ for each in error.__mro__ if each.__module__ == "builtins")
    if trial.fault == wrong_kind():
        return tr("the wrong kind of thing is returned")
    return tr("a wrong answer of no known kind")


def _paced(key: list[tuple[Case, Any]], hurry: float) -> Iterator[tuple[Case, Any]]:
    """Every case. Once time is short they come evenly from all the rest, in case it runs out."""
    for done, entry in enumerate(key, start=1):
        yield entry
        if work_clock() > hurry:
            for offset in range(_STRIDE):
                yield from key[done + offset :: _STRIDE]
            return


def _praise(reward: Evidence, trials: list[Trial], tried: int, called: set[int]) -> Result:
    exercise = reward.exercise
    reason = tr("Your function is right on all {count} cases.", count=tried)
    if tried < len(exercise._answer_key):
        reason = tr("Your function is right on the {count} cases there was time for.", count=tried)
    remarks = _drawing_remark(trials)
    for function in exercise._ready_made:
        if id(getattr(function, "__code__", None)) in called:  # a copy of it may well be equal
            remark = tr(
                "But the ready-made {name} does the work here, and that is the function you were "
                "asked to write. This earns no mark: now write it yourself.",
                name=function.__name__,
            )
            return Result("borrowed", tr("Not your own yet."), reason, _remarks=[remark, *remarks])
    remarks += exercise._remarks(reward.function)
    return Result("right", tr("Correct!"), reason, _evidence=reward, _remarks=remarks)


def _drawing_remark(trials: list[Trial]) -> list[str]:
    remark = tr(
        "Your function draws a figure each time that it is called. The checker calls it hundreds "
        "of times, so none is shown. Move the drawing out of the function."
    )
    return [remark] if any(trial.outcome.drew for trial in trials) else []


def _unwritten(exercise: Exercise, lines: list[int]) -> Result:
    """A skeleton is begun once it has fewer gaps than it was handed out with."""
    if not lines:
        return not_attempted()
    if len(lines) < gaps_given(exercise.name):
        reason = tr("Line {line} still has a gap: write your code in place of ____.", line=lines[0])
        return not_yet(tr("a gap not filled in"), reason)
    reason = tr("Write your code in place of each ____, starting on line {line}.", line=lines[0])
    return not_attempted(reason)


def not_attempted(reason: str = "") -> Result:
    reason = reason or tr("Write your code in place of the three dots, then run this cell again.")
    return Result("waiting", tr("Exercise not attempted yet."), reason)


def _cannot_be_called(exercise: Exercise, function: Function) -> str:
    if not callable(function):
        return tr(
            "check needs the function itself, but got {value}. "
            "Write the function's name with no brackets after it.",
            value=as_text(function),
        )
    case = next(iter(exercise.cases(random.Random(exercise.name))), ())
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # some built-ins have no signature to read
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
    wrong = [trial for trial in trials if trial.fault is not None]
    telling = list(itertools.islice(filter(_slip_behind, wrong), 20))
    shown = _clearest(exercise, function, telling or wrong)
    behind, written = _slip_behind(shown), _slip_in(exercise, function)
    has_a_cause = shown.outcome.error is ValueError  # as a negative number under a square root has
    slip = (written or behind) if has_a_cause else (behind or written)
    reason = shown.fault or tr("Your function gives the wrong answer in this case.")
    rows = working(function, shown.case, shown.outcome)
    says_none = any("return None → None" in text for _, text in rows)
    forgot_return = not slip and not says_none and _forgot_return(trials, shown)
    if forgot_return:
        reason = tr(
            "Your function gave back None, so a return is missing. "
            "Every way through the function must end in return; print is not enough."
        )
    is_only_a_slip = telling and not has_a_cause
    mistake = name_mistake(exercise, trials, shown) if sure and not is_only_a_slip else None
    is_untouched = mistake and mistake.planted and is_as_given(exercise, trials)
    if is_untouched:
        reason = f"{tr('It still does just what the given code does.')} {reason}"
    evidence = Evidence(exercise, function, shown)
    answered = any(not t.outcome.trouble and t.outcome.answer is not None for t in trials)
    return Result(
        "waiting" if is_untouched else "wrong",
        tr("Bug hunt not attempted yet.") if is_untouched else tr("Not yet."),
        reason,
        _facts(exercise, shown),
        mistake,
        evidence if answered else None,  # with no answer anywhere, there is nothing to draw
        _drawing_remark(trials),
        tr("a missing return") if forgot_return else _kind_of(shown),
        rows,
        slip,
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
        text = f"<{type(outcome.value).__name__}>"
        with contextlib.suppress(TooSlow), time_limit(SECONDS_A_CALL):
            text = as_text(outcome.value)  # its __repr__ is the student's code too
        rows.append((tr("You returned"), text))
    more = (tr("Stopped at"), outcome.line), (tr("You printed"), outcome.printed)
    return rows + [(label, text) for label, text in more if text]


def _slip_behind(trial: Trial) -> Slip | None:
    return slip_behind(trial.outcome.raised) if trial.outcome.raised else None


def _slip_in(exercise: Exercise, function: Function) -> Slip | None:
    own = getattr(getattr(function, "__code__", None), "co_varnames", ())
    pairs = zip(own, exercise._parameters, strict=False)
    angles = [name for name, ours in pairs if ours in ("heading", "facing")]
    return slip_in(function, in_degrees=angles if exercise._is_the_courses else ())
