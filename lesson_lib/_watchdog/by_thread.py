"""With threads: a watcher asks CPython to raise `TooSlow` in the thread that is late.

That needs no signals, works in any thread, and does not slow the guarded code.
"""

import ctypes
import functools
import sys
import threading
import weakref
from collections.abc import Callable
from time import process_time, sleep
from types import FrameType
from typing import Any

_LOOK_EVERY = 0.1  # seconds. Code that carries on after TooSlow gets another at each look
WAITING_COUNTS = 0.2  # as this much work, so that a loop which only sleeps is stopped too
_raise_in = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)(
    ("PyThreadState_SetAsyncExc", ctypes.pythonapi)
)


class TooSlow(BaseException):
    """The time ran out."""

    earlier: FrameType | None = None  # what was running a moment before

    def __init__(self) -> None:
        super().__init__()
        # Made in the late thread. A second strike means the first was caught and kept.
        _raise_on_next_line(sys._getframe().f_back, strikes=2)

    def __del__(self) -> None:
        # Dropped while its limit is still overdue: a bare `except:` has swallowed it.
        if _running:
            _raise_on_next_line(sys._getframe().f_back, strikes=1)


class _Ticket(weakref.ref[Callable[..., None]]):
    """One running `with` statement. It refers weakly to that statement's `__exit__`."""

    thread: int
    frame: FrameType | None
    deadline: float
    strikes = 0


_running: set[_Ticket] = set()
_watcher: threading.Thread | None = None
_waited = 0.0


def work_clock() -> float:
    """Seconds of this process's own work. A busy machine adds little, and a pause nothing."""
    return process_time() + _waited


class time_limit:
    """Use it only in a `with` statement, and only once.

    Guard a call, not a bare loop: Python 3.13 leaves a loop's last jump outside its `try`.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    @property
    def __exit__(self) -> Callable[..., None]:
        # TooSlow can land on the first instruction of `_leave`, and skip its clean-up. But only
        # the `with` statement holds this callable, so its death cancels the ticket regardless.
        leave = functools.partial(self._leave)
        self._ticket = _Ticket(leave, _running.discard)
        return leave

    def __enter__(self) -> _Ticket:
        _start_watcher()
        self._tracer = sys.gettrace()
        ticket = self._ticket
        ticket.thread, ticket.frame = threading.get_ident(), sys._getframe(1)
        ticket.deadline = work_clock() + self._seconds
        _running.add(ticket)
        return ticket

    def _leave(self, kind: type[BaseException] | None, *_: object) -> None:
        _running.discard(self._ticket)
        self._ticket.frame = None
        if self._ticket.strikes:
            if sys.gettrace() is not self._tracer:
                sys.settrace(self._tracer)
            if kind is None or issubclass(kind, Exception):  # the body swallowed or replaced it
                raise TooSlow


def _start_watcher() -> None:
    global _watcher
    if _watcher is None or not _watcher.is_alive():
        _watcher = threading.Thread(target=_watch, name="lesson watchdog", daemon=True)
        _watcher.start()


def _watch() -> None:
    global _waited
    while True:
        before = process_time()
        sleep(_LOOK_EVERY)
        _waited += max(0, _LOOK_EVERY * WAITING_COUNTS - (process_time() - before))
        _strike_the_late()


def _strike_the_late() -> None:
    for ticket in _running.copy():
        # Threads switch only at calls and loops, so the `with` cannot end between test and raise.
        if work_clock() >= ticket.deadline and ticket in _running:
            ticket.strikes += 1
            _raise_in(ticket.thread, TooSlow)
        elif 0.25 < ticket.deadline - work_clock() < 0.75:
            TooSlow.earlier = sys._current_frames().get(ticket.thread)


def _raise_on_next_line(frame: FrameType | None, strikes: int) -> None:
    """Trace the overdue code, to raise again just after its `except:` and outside its `try:`."""
    thread = threading.get_ident()
    late = {t.frame: t for t in _running.copy() if t.strikes >= strikes and t.thread == thread}
    inside = []
    while frame is not None and frame not in late:
        if frame.f_globals is globals():
            return
        inside.append(frame)
        frame = frame.f_back
    if frame is None:
        return
    ticket = late[frame]

    def trace(_frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line" and ticket in _running:
            raise TooSlow
        return trace

    for each in inside:
        each.f_trace = trace
    sys.settrace(lambda *_: None)  # turns tracing on, for the marked frames only
