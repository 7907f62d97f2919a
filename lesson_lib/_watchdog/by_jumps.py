"""With no threads: look at the clock at each jump and call in the student's code.

It needs Python 3.12. Library code reports once, and is then left alone to run at full speed.
"""

import contextlib
import functools
import math
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

_TOOL = 4  # 0, 1, 2 and 5 belong to debuggers, coverage, profilers and optimizers
_is_library = functools.cache(re.compile("/lib/python|<(?!ipython-input)").match)  # as <string> is
_monitoring: Any = vars(sys)["monitoring"]


class TooSlow(BaseException):
    """The time ran out."""

    earlier: FrameType | None = None  # what was running a moment before


@dataclass
class _Limit:
    deadline: float
    words: str = ""
    struck: bool = False
    seconds: float = math.inf  # for a deadline that is set later


_running: list[_Limit] = []
_otherwise = _Limit(math.inf)


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[_Limit]:
    _running.append(limit := _Limit(time.monotonic() + seconds))
    try:
        yield limit
    except Exception:
        if not limit.struck:
            raise
    finally:
        _running.pop()
    if limit.struck:  # the body swallowed or replaced it
        raise TooSlow


def limit_other_code(seconds: float, words: str) -> None:
    """A limit for the code that runs under no other, from its first loop or call onward.

    So a cell of imports is never stopped, however slow the machine is.
    """
    _otherwise.deadline, _otherwise.seconds, _otherwise.words = math.inf, seconds, words


def _look(code: CodeType, *places: int) -> object:
    __tracebackhide__ = True
    if _is_library(code.co_filename):
        return _monitoring.DISABLE
    if not _running and code.co_name == "<module>" and len(places) == 1:
        return None  # the cell's next statement, as a jump has two places
    if not _running and _otherwise.deadline == math.inf:
        _otherwise.deadline = time.monotonic() + _otherwise.seconds
    for limit in _running or [_otherwise]:
        if (left := limit.deadline - time.monotonic()) < 0:
            limit.struck = True
            raise TooSlow(limit.words)
        if 0.25 < left < 0.75:
            TooSlow.earlier = sys._getframe(1)
    return None


_monitoring.use_tool_id(_TOOL, "lesson watchdog")
for _event in _monitoring.events.JUMP, _monitoring.events.PY_START:
    _monitoring.register_callback(_TOOL, _event, _look)
_monitoring.set_events(_TOOL, _monitoring.events.JUMP | _monitoring.events.PY_START)
