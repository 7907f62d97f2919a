"""Call a student's function once, and survive whatever it does."""

import dataclasses
import dis
import inspect
import itertools
import linecache
import traceback
from collections.abc import Callable, Iterator
from typing import Any

from lesson_lib._support.watchdog import TooSlow, time_limit
from lesson_lib.exercises._quiet import quietly
from lesson_lib.exercises._values import as_text, fresh, same, shorten
from lesson_lib.language import tr

Case = tuple[Any, ...]
Function = Callable[..., Any]

SECONDS_A_CALL = 2.0
_MOST_YIELDED = 100_000


@dataclasses.dataclass
class Outcome:
    """What one call did."""

    value: Any = None  # as it came back
    answer: Any = None  # after the exercise has read it
    error: type[BaseException] | None = None
    trouble: str = ""  # why there is no answer to judge, as a sentence
    line: str = ""  # the student's line that raised or was stuck
    printed: str = ""


def call(function: Function, case: Case, read: Function | None = None) -> Outcome:
    """Run `function` on a copy of `case`, against the clock, with its prints captured."""
    outcome = Outcome()
    with quietly() as printout:
        try:
            with time_limit(SECONDS_A_CALL):
                _run(function, case, read, outcome)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # sys.exit() and TooSlow as well
            outcome.error, outcome.answer = type(error), None
            outcome.trouble, outcome.line = _explain(error), _students_line(error, function)
    outcome.printed = printout.start()
    return outcome


def _run(function: Function, case: Case, read: Function | None, outcome: Outcome) -> None:
    arguments = fresh(case)
    value = function(*arguments)
    if isinstance(value, Iterator):  # reversed(path), zip(xs, ys), a generator
        value = list(itertools.islice(value, _MOST_YIELDED))
    outcome.value = outcome.answer = _snapshot(value)
    if not same(arguments, case, tolerance=0):
        outcome.answer, outcome.trouble = None, _changed_input()
    elif read is not None and value is not None:
        try:
            outcome.answer = read(outcome.value)
        except Exception:
            outcome.answer, outcome.trouble = None, wrong_kind()


def _snapshot(value: Any) -> Any:
    """A copy, in case the function hands back one list again and again."""
    try:
        return fresh(value)
    except RecursionError:
        return value


def wrong_kind() -> str:
    return tr("Your function returned the wrong kind of thing. Compare it with what was expected.")


def _changed_input() -> str:
    return tr(
        "Your function changes its input, which the caller still needs. "
        "Leave the arguments as they are, and keep new values in new variables."
    )


def _explain(error: BaseException) -> str:
    if isinstance(error, TooSlow):
        return tr(
            "Your function was still running after {seconds} seconds, so it was stopped. "
            "Look for a loop that never ends.",
            seconds=as_text(SECONDS_A_CALL),
        )
    if isinstance(error, dataclasses.FrozenInstanceError):
        return _changed_input()
    if isinstance(error, RecursionError):
        return tr("Your function calls itself without end, and raised RecursionError.")
    try:
        with time_limit(SECONDS_A_CALL):
            words = shorten(str(error))
    except (Exception, TooSlow):
        words = ""
    name = type(error).__name__
    return tr("Your function raised {error}", error=f"{name}: {words}" if words else name)


def _students_line(error: BaseException, function: Function) -> str:
    """The deepest line of the traceback that is in the student's notebook."""
    frames = [
        at for at in traceback.walk_tb(error.__traceback__) if at[0].f_globals is not globals()
    ]
    if not frames:
        return ""
    home = getattr(inspect.unwrap(function), "__globals__", frames[0][0].f_globals)
    for frame, number in reversed(frames):
        if frame.f_globals is home and number:
            code = shorten(linecache.getline(frame.f_code.co_filename, number).strip())
            if not code:
                return tr("line {number}", number=number)
            return tr("line {number}: {code}", number=number, code=code)
    return ""


def does_nothing(function: Function) -> bool:
    """Whether the body is only a docstring, `...` or `pass`."""
    if not inspect.isfunction(function):
        return False
    return _steps(function) in (_steps(lambda: None), _steps(lambda: ...))


def _steps(function: Function) -> list[tuple[str, object]]:
    """Compared with a known function's, because each Python has its own instructions."""
    steps = dis.get_instructions(function)
    return [(step.opname, step.argval) for step in steps if step.opname != "NOP"]
