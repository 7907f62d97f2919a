"""Call a student's function once, and survive whatever it does."""

import builtins
import contextlib
import dataclasses
import io
import itertools
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any, NoReturn

from lesson_lib._slips import places_of, source_at
from lesson_lib._watchdog import TooSlow, time_limit
from lesson_lib.exercises.values import as_text, fresh, same, shorten
from lesson_lib.language import tr

Case = tuple[Any, ...]
Function = Callable[..., Any]
SECONDS_A_CALL = 2.0
_MOST_YIELDED = 100_000
_MOST_CHARACTERS, _MOST_LINES = 600, 8
_one_at_a_time = threading.RLock()  # a figure's callback may run beside a cell


@dataclasses.dataclass
class Outcome:
    """What one call did."""

    value: Any = None  # as it came back
    answer: Any = None  # after the exercise has read it
    error: type[BaseException] | None = None
    trouble: str = ""  # why there is no answer to judge, as a sentence
    line: str = ""  # the student's line that raised or was stuck
    printed: str = ""
    drew: bool = False  # it opened a matplotlib figure
    raised: BaseException | None = None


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
            outcome = failure(error)
    if printout.prompted:  # even if the function swallowed that
        outcome.error, outcome.answer, outcome.trouble = Prompted, None, _explain(Prompted, "")
    outcome.printed, outcome.drew = printout.start(), printout.drew
    return outcome


def failure(error: BaseException) -> Outcome:
    """What to say of an error that came out of a student's function."""
    trouble = _explain(type(error), words_of(error))
    kept = None if isinstance(error, RecursionError | MemoryError) else error  # with its frames
    return Outcome(None, None, type(error), trouble, line_of(error), raised=kept)


def profiled(function: Function, note: Callable[[FrameType, str, Any], object], *case: Any) -> Any:
    """Call `function`, and tell `note` of each call and return inside it. That is slower."""
    if sys.getprofile() is not None:  # a profiler is running, and is left alone
        return listed(function(*case))
    sys.setprofile(note)
    try:
        return listed(function(*case))
    finally:
        sys.setprofile(None)


def listed(value: Any) -> Any:
    """A list in place of reversed(path), zip(xs, ys) or a generator."""
    return list(itertools.islice(value, _MOST_YIELDED)) if isinstance(value, Iterator) else value


def _run(function: Function, case: Case, read: Function | None, outcome: Outcome) -> None:
    arguments = fresh(case)
    value = listed(function(*arguments))
    with contextlib.suppress(RecursionError):
        value = fresh(value)  # in case the function hands back one list again and again
    outcome.value = outcome.answer = value
    if not same(arguments, case, tolerance=0):
        outcome.answer, outcome.trouble = None, changed_input()
    elif read is not None and value is not None:
        try:
            outcome.answer = read(outcome.value)
        except Exception:
            outcome.answer, outcome.trouble = None, wrong_kind()


def wrong_kind() -> str:
    return tr("Your function returned the wrong kind of thing. Compare it with what was expected.")


def changed_input() -> str:
    return tr(
        "Your function changes its input, which the caller still needs. "
        "Leave the arguments as they are, and keep new values in new variables."
    )


def words_of(error: BaseException) -> str:
    try:
        with time_limit(SECONDS_A_CALL):
            return shorten(str(error))
    except (Exception, TooSlow):
        return ""


def _explain(error: type[BaseException], words: str) -> str:
    if issubclass(error, TooSlow):
        return tr(
            "Your function was still running after {seconds} seconds, so it was stopped. "
            "Look for a loop that never ends.",
            seconds=as_text(SECONDS_A_CALL),
        )
    if error is Prompted:
        return tr(
            "Your function waits for someone to type, with input() or breakpoint(). The checker "
            "gives it the numbers as arguments, hundreds of times, so take that line out."
        )
    if issubclass(error, dataclasses.FrozenInstanceError):
        return changed_input()
    if issubclass(error, RecursionError):
        return tr("Your function calls itself without end, and raised RecursionError.")
    name = error.__name__
    return tr("Your function raised {error}", error=f"{name}: {words}" if words else name)


def line_of(error: BaseException) -> str:
    """The student's line that raised it, or that began the endless loop."""
    lines = (
        tr("line {number}: {code}", number=place[1], code=shorten(source_at(place)))
        if source_at(place)
        else tr("line {number}", number=place[1])
        for place in places_of(error)
    )
    return "\n".join(lines)


# Keep a student's function from flooding the page, prompting, or closing the kernel.


class Prompted(BaseException):
    """The function waited for the keyboard."""


class Printout(io.TextIOBase):
    """Keeps the start of what this thread prints. Other threads print as usual."""

    def __init__(self) -> None:
        self._text, self._thread, self._page = "", threading.get_ident(), sys.stdout
        self.prompted = self.drew = False

    def write(self, text: str) -> int:
        if threading.get_ident() != self._thread:
            return self._page.write(text)
        if len(self._text) <= _MOST_CHARACTERS:
            self._text += text[: _MOST_CHARACTERS + 1]
        return len(text)

    def publish(self, data: dict[str, str], *_: object, **__: object) -> None:
        """Stands in for the notebook's `display`."""
        self.drew |= "image/png" in data
        self.write(data.get("text/plain", "") + "\n")

    def prompt(self, *_: object, **__: object) -> NoReturn:
        """Stands in for `input` and `breakpoint`."""
        self.prompted = True
        raise Prompted

    def start(self) -> str:
        lines = shorten(self._text, _MOST_CHARACTERS).splitlines() if self._text else []
        return "\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES))


@contextlib.contextmanager
def quietly() -> Iterator[Printout]:
    """Capture `print`, `display` and figures, refuse `input`, and make `exit()` a SystemExit."""
    with _one_at_a_time:
        printout, figures = Printout(), _open_figures()
        swaps: list[tuple[Any, str, Any]] = [(sys, "stdout", printout), (sys, "stderr", printout)]
        swaps += [(builtins, "input", printout.prompt), (sys, "breakpointhook", printout.prompt)]
        ipython = sys.modules.get("IPython")
        if shell := ipython and ipython.get_ipython():
            swaps += [(shell.display_pub, "publish", printout.publish)]
            swaps += [(shell.display_pub, "clear_output", lambda *_, **__: None)]
            swaps += [(shell, "ask_exit", sys.exit)] if hasattr(shell, "ask_exit") else []
        try:
            with swapped(swaps):
                yield printout
        finally:
            for number in _open_figures() - figures:  # or the notebook would show each one
                sys.modules["matplotlib.pyplot"].close(number)
                printout.drew = True


class swapped:
    """`with swapped([(owner, name, value), ...])` sets those attributes for a while."""

    def __init__(self, swaps: Sequence[tuple[Any, str, Any]]) -> None:
        self._swaps = swaps
        self._originals = [(owner, name, getattr(owner, name)) for owner, name, _ in swaps]

    def __enter__(self) -> None:
        for swap in self._swaps:
            setattr(*swap)

    def __exit__(self, *_: object) -> None:
        for original in self._originals:
            setattr(*original)


def _open_figures() -> set[int]:
    numbers = getattr(sys.modules.get("matplotlib.pyplot"), "get_fignums", None)
    return set(numbers()) if numbers else set()
