"""Slips of Python itself, which look the same in every exercise."""

import dis
import inspect
import re
from collections.abc import Iterator
from types import CodeType

from lesson_lib._support.catalogues import later
from lesson_lib.exercises._calling import Function, Outcome
from lesson_lib.exercises._exercise import Mistake

_BY_ERROR = {
    r"for \^|bitwise_xor": Mistake(
        later("^ written for a power"),
        later(
            "In Python, ^ is no power. It mixes the bits of whole numbers, and refuses fractions. "
            "Write dx ** 2 or dx * dx."
        ),
        lambda x: x ^ 2,
    ),
    r"cannot assign to field|has no setter|'(Vec2|tuple)' object does not support item": Mistake(
        later("assigning to part of a point or a shape"),
        later(
            "Points and shapes cannot be changed, so point.x = … is an error. "
            "Keep the new numbers in variables of your own, and make a new point from them."
        ),
        lambda point: setattr(point, "x", 0),
    ),
}
_HALVED = Mistake(
    later("** 1/2 written for a root"),
    later(
        "A power comes before a division, so d ** 1/2 is half of d. Write d ** 0.5 or math.sqrt(d)."
    ),
    lambda d: d**1 / 2,
)


def slip_behind(outcome: Outcome) -> Mistake | None:
    """The slip that an error gives away."""
    found = (slip for words, slip in _BY_ERROR.items() if re.search(words, outcome.complaint))
    return next(found, None)


def slip_in(function: Function) -> Mistake | None:
    """A halved number raises no error, and differs with each exercise, so look for its steps."""
    for code in _own_code(function):
        steps = " ".join(step.argrepr or str(step.argval) for step in dis.get_instructions(code))
        if re.search(r" 1 \*\* 2(\.0)? / ", steps):
            return _HALVED
    return None


def _own_code(function: Function) -> Iterator[CodeType]:
    """The code of the function, and of the helpers beside it that it names."""
    if not inspect.isfunction(function):
        return
    home, found = function.__globals__, [function.__code__]
    for code in found:
        yield code
        helpers = filter(inspect.isfunction, map(home.get, code.co_names))
        more = [*code.co_consts, *(each.__code__ for each in helpers if each.__globals__ is home)]
        found += [each for each in more if isinstance(each, CodeType) and each not in found]


def does_nothing(function: Function) -> bool:
    """Whether the body is only a docstring, `...` or `pass`."""
    if not inspect.isfunction(function):
        return False
    return _steps(function) in (_steps(lambda: None), _steps(lambda: ...))


def _steps(function: Function) -> list[tuple[str, object]]:
    """Compared with a known function's, because each Python has its own instructions."""
    steps = dis.get_instructions(function)
    return [(step.opname, step.argval) for step in steps if step.opname != "NOP"]
