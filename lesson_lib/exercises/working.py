"""Show a student their own working: their function's variables on one case, and its last line."""

import ast
import contextlib
import dis
import itertools
import linecache
import operator
import re
import traceback
from collections.abc import Iterator
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from lesson_lib._slips import is_users, places_of
from lesson_lib._watchdog import TooSlow, time_limit
from lesson_lib.exercises.calling import Case, Function, Outcome, call, profiled
from lesson_lib.exercises.values import as_text, fresh, shorten
from lesson_lib.language import tr

_MOST_VARIABLES, _MOST_ITEMS, _LONGEST_VALUE, _SHORT = 12, 5, 90, 24
_COMPREHENSIONS = "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"
_GLIMPSE = 0.1  # seconds of a loop that never ends


class _Moment(NamedTuple):
    """A function as it returned or raised."""

    frame: FrameType
    variables: dict[str, Any]
    value: Any = None


def working(function: Function, case: Case, seen: Outcome) -> list[tuple[str, str]]:
    """Labelled rows, from one more call. There are none if that call does something else."""
    rows: list[tuple[str, str]] = []

    def watch() -> None:
        arguments = fresh(case)
        try:
            with time_limit(_GLIMPSE) if seen.error is TooSlow else contextlib.nullcontext():
                value, returns = _noting_returns(function, arguments)
        except BaseException as error:
            blamed = [frame.f_code for frame, _ in places_of(seen.raised or error)]
            own = [at for at, _ in traceback.walk_tb(error.__traceback__) if at.f_code in blamed]
            if type(error) is seen.error and own:
                rows.extend(_variables(_Moment(own[-1], own[-1].f_locals), arguments, "", []))
            return
        if returns and seen.error is None and as_text(value) == as_text(seen.value):
            rows.extend(_rows(returns, value, arguments))

    call(watch, ())
    return rows


def _noting_returns(function: Function, arguments: Case) -> tuple[Any, list[_Moment]]:
    """Its value, and the last return of each of the student's functions, in order."""
    returns: dict[CodeType, _Moment] = {}

    def note(frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if event == "return" and is_users(frame) and code.co_name not in _COMPREHENSIONS:
            returns.pop(code, None)
            returns[code] = _Moment(frame, dict(frame.f_locals), value)

    return profiled(function, note, *arguments), list(returns.values())


def _rows(returns: list[_Moment], value: Any, arguments: Case) -> Iterator[tuple[str, str]]:
    """Where a function only hands on what a helper gave it, the helper's working is shown."""
    *helpers, last = returns
    is_bare = len(last.variables) <= last.frame.f_code.co_argcount
    line = _last_line(last.frame)
    for helper in helpers[-1:] if is_bare else ():
        is_a_call = re.search(rf"(return|:) {helper.frame.f_code.co_name}\([^<>]*\)$", line)
        if is_a_call and helper.value is last.value:
            yield from _rows(helpers, value, arguments)
            return
    yield from _variables(last, arguments, line, helpers)
    if re.search(r"\b(return|lambda|yield)\b", line):
        yield tr("Your last line"), f"{line} → {_brief(value)}"


def _variables(
    moment: _Moment, arguments: Case, line: str, helpers: list[_Moment]
) -> Iterator[tuple[str, str]]:
    """Its own, and what `line` reads, such as a.left or a helper's value. The case is above."""
    code = moment.frame.f_code
    parameters = code.co_varnames[: code.co_argcount]
    shown = {
        name: value
        for name, value in moment.variables.items()
        if not (name in parameters and any(value is each for each in arguments))
    }
    outside = moment.frame.f_globals  # a stray name from another cell is a common fault
    steps = dis.get_instructions(code)
    shown |= {
        s.argval: outside[s.argval]
        for s in steps
        if s.opname == "LOAD_GLOBAL" and s.argval in outside
    }
    for name, path in re.findall(r"(?<![\w.])(\w+)\.([\w.]+)", line):
        with contextlib.suppress(Exception):
            shown[f"{name}.{path}"] = operator.attrgetter(path)(moment.variables[name])
    for helper in helpers:
        if line.count(start := f"{helper.frame.f_code.co_name}(") == 1 and " for " not in line:
            shown[f"{start}…)"] = helper.value
    texts = [
        f"{name} = {_brief(value)}"
        for name, value in shown.items()
        if name[0] not in "_."
        and not callable(value)
        and not isinstance(value, ModuleType | Iterator)
    ]
    texts[_MOST_VARIABLES:] = ["…"] * (len(texts) > _MOST_VARIABLES)
    runs = itertools.groupby(texts, lambda text: len(text) <= _SHORT)
    if lines := [(", " if is_short else "\n").join(run) for is_short, run in runs]:
        yield tr("Your variables"), "\n".join(lines)


def _brief(value: Any) -> str:
    return shorten(as_text(value, most=_MOST_ITEMS), _LONGEST_VALUE)


def _last_line(frame: FrameType) -> str:
    """The statement that it ended on. A bare `return False` comes with the `if` above it."""
    place = next(itertools.islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    lines = linecache.getlines(frame.f_code.co_filename)[: place[1] or frame.f_lineno]
    lines = [re.sub(r"#[^\"']*$", "", line).strip() for line in lines]
    first = (place[0] or frame.f_lineno) - 1
    text = " ".join(lines[first:])
    above = next(filter(None, reversed(lines[:first])), "")
    if re.fullmatch(r"return ?[\w.-]*", text) and re.match(r"(el)?if\b.*:$", above):
        text = f"{above} {text}"
    return shorten(_lambda_in(text) if frame.f_code.co_name == "<lambda>" else text, 200)


def _lambda_in(line: str) -> str:
    """Without the rest of the call that it stands in."""
    text = line[max(line.find("lambda"), 0) :][:400]
    for end in range(len(text), 0, -1):
        with contextlib.suppress(SyntaxError):
            if isinstance(ast.parse(text[:end], mode="eval").body, ast.Lambda):
                return text[:end]
    return text
