"""Get a student's answers as they did: run their cells in order, and listen for `check`."""

import ast
import functools
import linecache
import math
import traceback
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from lesson_lib._watchdog import TooSlow, time_limit, work_clock
from lesson_lib.exercises.calling import Function, Prompted, line_of, quietly, words_of
from lesson_lib.exercises.checker import judge, listening, not_attempted
from lesson_lib.exercises.exercise import Exercise
from lesson_lib.exercises.needs import Needs, split, statements_in
from lesson_lib.exercises.notebook import checks_in, is_about
from lesson_lib.exercises.released import digest
from lesson_lib.exercises.result import Result, not_yet
from lesson_lib.exercises.shell import Shell, as_python
from lesson_lib.exercises.solutions import find
from lesson_lib.language import tr

SECONDS_A_CELL = 10  # as on the site
_CHECKS_A_CELL = 20  # later ones use up the cell's time, so that a loop of checks is stopped
WORST_FIRST = "waiting", "wrong", "borrowed", "right"


class Attempt(NamedTuple):
    result: Result
    function: Any = None
    code: str = ""  # the cell that holds it
    cell: int = 0  # the last that had begun to run when it was tried
    steps: Sequence[str] = ()  # the statements that had run, and then the function's name

    @property
    def rank(self) -> int:
        return WORST_FIRST.index(self.result.state)


class _AllPassed(BaseException):
    """Nothing that follows can matter, and it might spoil the functions that have passed."""


class _Unjudged:
    """Stands for the result of a check that is not needed, until the notebook looks at it."""

    def __init__(self, make: Callable[[], Result]) -> None:
        self._result = functools.cache(make)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._result(), name)

    def __bool__(self) -> bool:
        return bool(self._result())


class Run:
    """One run of a notebook. `stubs` names the wanted exercises, and the function of each.

    A cell whose digest is `skippable` is the lesson's own, and runs only if it is needed.
    """

    is_unattended = False  # if so, a KeyboardInterrupt can only be the notebook's own

    def __init__(
        self, sources: list[str], file: str, stubs: Mapping[str, str], skippable: Container[str]
    ) -> None:
        self._sources = sources
        self._file, self._stubs, self._skippable = file, stubs, skippable
        self._shell, self._checks_left = Shell(), 0
        self._limit: Any = None
        self._ran: list[str] = []
        self.cell, self.source = 0, ""  # the one that is running
        self.attempts = {name: Attempt(not_attempted()) for name in stubs}
        self.failures: dict[int, Result] = {}  # of the student's own cells

    @property
    def was_typed_into(self) -> bool:
        return self._shell.prompts > 0

    def run(self) -> dict[str, Attempt]:
        """The best attempt at each exercise: at any of its checks, or after the last cell."""
        for cell, code in _plan(self._sources, self._skippable, self._stubs.values()).items():
            self.cell, self.source, self._checks_left = cell, self._sources[cell], _CHECKS_A_CELL
            self._ran.append(code)
            self.run_cell(f"{self._file}, cell {cell + 1}", code)
            if self._all_passed():
                break
        for name, stub in self._stubs.items():
            if self._is_open(name) and callable(function := self._shell.user_ns.get(stub)):
                self._try(name, function, stub)
        return self.attempts

    def run_cell(self, place: str, code: str) -> None:
        try:
            with quietly(), listening(self.on_check), time_limit(SECONDS_A_CELL) as self._limit:
                self._shell.run(code)
        except _AllPassed:
            pass
        except BaseException as error:  # exit() and TooSlow as well
            if isinstance(error, KeyboardInterrupt) and not self.is_unattended:
                raise
            self.on_failure(_failure(error))

    def on_failure(self, result: Result) -> None:
        if digest(self.source) in self._skippable:  # an untouched stub is not a wrong answer
            return
        self.failures[self.cell] = result
        for name, stub in self._stubs.items():
            if is_about(self.source, name, stub) and self.attempts[name].result.state == "waiting":
                self.attempts[name] = Attempt(result, None, self.source, self.cell)

    def on_check(self, exercise: Exercise | str, function: Function) -> Any:
        name = exercise if isinstance(exercise, str) else exercise.name
        if not self._is_open(name):
            return _Unjudged(lambda: judge(exercise, function))
        self._checks_left -= 1
        left = self._limit.deadline - work_clock()
        if self._checks_left >= 0:
            self._limit.deadline = math.inf
        result = self._try(name, function)
        if self._checks_left >= 0:
            self._limit.deadline = work_clock() + left
        if self._all_passed():
            raise _AllPassed
        return result

    def judge(self, name: str, function: Function, *, explain: bool) -> Result:
        """`explain` says that this verdict may be the one that counts."""
        return judge(find(name), function, explain=False)

    def _try(self, name: str, function: Function, stub: str = "") -> Result:
        """At a check, or else after the last cell, under the name `stub`."""
        best = self.attempts[name]
        is_repeat = bool(stub) and function is best.function
        with listening(None):
            result = self.judge(name, function, explain=not is_repeat)
        code = "" if stub else self.source
        if getattr(function, "__globals__", None) is self._shell.user_ns:
            code = "".join(linecache.getlines(function.__code__.co_filename))
        steps = self._steps_to(name, stub) if result.passed else ()
        attempt = Attempt(result, function, code, self.cell, steps)
        if attempt.rank > best.rank or (attempt.rank == best.rank and not is_repeat):
            self.attempts[name] = attempt
        return result

    def _steps_to(self, name: str, answer: str) -> list[str]:
        """For a shared game, which sends only the statements that an answer needs."""
        *earlier, last = (split(as_python(cell)) for cell in self._ran)
        if not answer:
            stack = traceback.walk_stack(None)
            lines = (n for frame, n in stack if frame.f_locals is self._shell.user_ns)
            line = next(lines, 0)
            last = {first: text for first, text in last.items() if first <= line}
            checks = checks_in([*last.values()][-1]) if last else []
            answer = next((each.answer for each in checks if each.key == name), self._stubs[name])
        return [*(text for cell in (*earlier, last) for text in cell.values()), answer]

    def _is_open(self, name: str) -> bool:
        return name in self.attempts and self.attempts[name].result.state != "right"

    def _all_passed(self) -> bool:
        return bool(self._stubs) and not any(map(self._is_open, self._stubs))


def _plan(sources: list[str], skippable: Container[str], stubs: Iterable[str]) -> dict[int, str]:
    """The cells to run, in order, with the code of each.

    The lesson's own cells mostly draw. One runs only if it imports or checks, or if a running
    cell needs it. Even then, the figure that it ends on is left out.
    """
    spare = {
        number: _without_figure(source)
        for number, source in enumerate(sources)
        if digest(source) in skippable and not checks_in(source)
    }
    cells = [spare.get(number, source) for number, source in enumerate(sources)]
    wanted = [n for n, cell in enumerate(cells) if n not in spare or "import " in cell]
    needs = Needs([*map(as_python, cells), "\n".join(stubs)])  # the stubs are tried at the end
    return {number: cells[number] for number in needs.of([*wanted, len(cells)])[:-1]}


def _without_figure(source: str) -> str:
    match statements_in(source):
        case [*_, ast.Expr() as last] if not last.col_offset:
            return "\n".join(source.split("\n")[: last.lineno - 1])
    return source


def _failure(error: BaseException) -> Result:
    line = line_of(error)
    words = f"{type(error).__name__}: {words_of(error)}".removesuffix(": ")
    kind, reason = tr("an error in the cell"), tr("The cell stops with {error}", error=words)
    if isinstance(error, SyntaxError):
        kind, line = tr("a cell that Python cannot read"), (error.text or "").strip()
        reason = tr("Python cannot read this cell: {why}", why=error.msg)
    elif isinstance(error, TooSlow):
        kind = tr("a loop that never ends")
        reason = tr("Stopped after {seconds} seconds. Is a loop endless?", seconds=SECONDS_A_CELL)
    elif isinstance(error, Prompted):
        kind = tr("waiting for input()")
        reason = tr("The cell waits for someone to type, with input() or breakpoint().")
    return not_yet(kind, reason, [(tr("Stopped at"), line)] if line else [])
