"""Stop an endless loop: `with time_limit(2):` raises `TooSlow` if its body works for longer.

Limits may be nested. Catch `TooSlow` outside the `with`; it is no `Exception`, so that
`except Exception:` lets it through. One long call into C is stopped only when it returns.
"""

import sys

if sys.platform == "emscripten":  # in a browser there is one thread, and no clock of its work
    from time import monotonic as work_clock

    from lesson_lib._watchdog.by_jumps import TooSlow, time_limit
else:
    from lesson_lib._watchdog.by_thread import TooSlow, time_limit, work_clock

__all__ = ["TooSlow", "time_limit", "work_clock"]
