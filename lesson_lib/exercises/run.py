"""Get a student's answers as they did: run their cells in order, and listen for `check`."""

import ast
import contextlib
import functools
import linecache
import math
import re
import symtable
import traceback
from collections.abc import Callable, Container, Mapping
from typing import Any, NamedTuple

from lesson_lib._watchdog import TooSlow, time_limit, work_clock
from lesson_lib.exercises.calling import Function, Prompted, line_in, quietly, words_of
from lesson_lib.exercises.checker import judge, listening, not_attempted
from lesson_lib.exercises.exercise import Exercise
from lesson_lib.exercises.notebook import checks_in, is_about
from lesson_lib.exercises.released import digest
from lesson_lib.exercises.result import Result, not_yet
from lesson_lib.exercises.shell import Shell
from lesson_lib.exercises.solutions import find
from lesson_lib.language import tr

SECONDS_A_CELL = 10  # as on the site
_CHECKS_A_CELL = 20  # later ones use up the cell's time, so that a loop of checks is stopped
WORST_FIRST = "waiting", "wrong", "borrowed", "right"


class Attempt(NamedTuple):
    result: Result
    function: Any = None
    code: str = ""  # the cell that holds it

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
        self.cell, self.source = 0, ""  # the one that is running
        self.attempts = {name: Attempt(not_attempted()) for name in stubs}

    def run(self) -> dict[str, Attempt]:
        """The best attempt at each exercise: at any of its checks, or after the last cell."""
        for cell, statements in _plan(self._sources, self._skippable).items():
            self.cell, self.source, self._checks_left = cell, self._sources[cell], _CHECKS_A_CELL
            self.run_cell(f"{self._file}, cell {cell + 1}", statements)
            if self._all_passed():
                break
        for name, stub in self._stubs.items():
            if self._is_open(name) and callable(function := self._shell.names.get(stub)):
                self._try(name, function, is_last=True)
        return self.attempts

    def run_cell(self, place: str, statements: list[ast.stmt] | None) -> None:
        try:
            with quietly(), listening(self.on_check), time_limit(SECONDS_A_CELL) as self._limit:
                self._shell.run_cell(self.source, place, statements)
        except _AllPassed:
            pass
        except BaseException as error:  # exit() and TooSlow as well
            if isinstance(error, KeyboardInterrupt) and not self.is_unattended:
                raise
            self.on_failure(_failure(error, self._shell.names))

    def on_failure(self, result: Result) -> None:
        if digest(self.source) in self._skippable:  # an untouched stub is not a wrong answer
            return
        for name, stub in self._stubs.items():
            if is_about(self.source, name, stub) and self.attempts[name].result.state == "waiting":
                self.attempts[name] = Attempt(result, None, self.source)

    def on_check(self, exercise: Exercise | str, function: Function) -> Any:
        name = exercise if isinstance(exercise, str) else exercise.name
        if not self._is_open(name):
            return _Unjudged(lambda: judge(exercise, function))
        self._checks_left -= 1
        left = self._limit.deadline - work_clock()
        if self._checks_left >= 0:
            self._limit.deadline = math.inf
        result = self._try(name, function, is_last=False)
        if self._checks_left >= 0:
            self._limit.deadline = work_clock() + left
        if self._all_passed():
            raise _AllPassed
        return result

    def judge(self, name: str, function: Function, *, explain: bool) -> Result:
        """`explain` says that this verdict may be the one that counts."""
        return judge(find(name), function, explain=False)

    def _try(self, name: str, function: Function, *, is_last: bool) -> Result:
        best = self.attempts[name]
        is_repeat = is_last and function is best.function
        with listening(None):
            result = self.judge(name, function, explain=not is_repeat)
        file = getattr(getattr(function, "__code__", None), "co_filename", "")
        is_in_a_cell = file.startswith(f"{self._file}, cell")
        code = "".join(linecache.getlines(file)) if is_in_a_cell else "" if is_last else self.source
        attempt = Attempt(result, function, code)
        if attempt.rank > best.rank or (attempt.rank == best.rank and not is_repeat):
            self.attempts[name] = attempt
        return result

    def _is_open(self, name: str) -> bool:
        return name in self.attempts and self.attempts[name].result.state != "right"

    def _all_passed(self) -> bool:
        return bool(self._stubs) and not any(map(self._is_open, self._stubs))


def _plan(sources: list[str], skippable: Container[str]) -> dict[int, list[ast.stmt] | None]:
    """The cells to run, in order, with their statements. None stands for the whole cell.

    The lesson's own cells mostly draw. One runs only if it imports or checks, or if it sets a
    name that a running cell mentions. Even then, the figure that it ends on is left out.
    """
    spare = {
        number: found
        for number, source in enumerate(sources)
        if digest(source) in skippable and not checks_in(source) and (found := _read(source))
    }
    plan: dict[int, list[ast.stmt] | None] = dict.fromkeys(set(range(len(sources))) - set(spare))
    waiting = [sources[number] for number in plan]
    for source in waiting:
        words = {"import", *_names_in(source)}
        for number in [number for number, (_, sets) in spare.items() if sets & words]:
            plan[number] = spare.pop(number)[0]
            waiting.append("\n".join(map(ast.unparse, plan[number] or [])))
    return dict(sorted(plan.items()))


def _names_in(source: str) -> set[str]:
    """The notebook's names that a cell uses. With magics, or by name, it may use any word."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        tables = [symtable.symtable(source, "cell", "exec")]
        for table in tables:
            tables += table.get_children()
        symbols = (each for table in tables for each in table.get_symbols())
        used = {each.get_name() for each in symbols if each.is_global()}
        if used.isdisjoint({"globals", "vars", "locals", "dir", "eval", "exec", "get_ipython"}):
            return used
    return set(re.findall(r"\w+", source))


@functools.cache
def _read(source: str) -> tuple[list[ast.stmt], set[str]] | None:
    """A lesson's cell, less its last call, and the names that it sets. None if it has magics."""
    try:
        symbols = symtable.symtable(source, "cell", "exec").get_symbols()
    except SyntaxError:
        return None
    statements = ast.parse(source).body
    sets = {each.get_name() for each in symbols if each.is_assigned()}
    if any(isinstance(each, ast.Import | ast.ImportFrom) for each in statements):
        sets.add("import")
    ends_on_a_value = statements and isinstance(statements[-1], ast.Expr)
    return statements[:-1] if ends_on_a_value else statements, sets


def _failure(error: BaseException, names: dict[str, Any]) -> Result:
    line = line_in(traceback.walk_tb(error.__traceback__), names)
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
