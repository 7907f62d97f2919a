"""Fit JupyterLite's kernel for a class. It cannot be interrupted, so it must stop by itself."""

import builtins
import sys
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

from lesson_lib._watchdog import by_jumps
from lesson_lib.language import tr

_SECONDS_A_CELL = 10
_MOST_OUTPUTS = 3000  # pieces of output in one cell; a flood would freeze the page


def prepare() -> None:
    shell: Any = get_ipython()
    kernel = sys.modules["pyodide_kernel"]
    shell.Completer.use_jedi = False
    sys.path.sort(key=lambda folder: folder == "")  # each look at the student's folder is slow
    outputs, write = 0, kernel.stdout_stream.write

    def start(_info: object) -> None:
        nonlocal outputs
        outputs = 0
        builtins.input = ask  # JupyterLite puts its own back for each cell
        start_clock()

    def start_clock() -> None:
        words = tr("Stopped after {seconds} seconds. Is a loop endless?", seconds=_SECONDS_A_CELL)
        by_jumps.limit_other_code(_SECONDS_A_CELL, words)

    def ask(prompt: object = "", /) -> str:
        """Waiting for the student to type is no endless loop."""
        typed: str = shell.input(prompt)
        start_clock()
        return typed

    def end(_result: object) -> None:
        nonlocal outputs
        outputs = 0
        by_jumps.limit_other_code(float("inf"), "")

    def capped(send: Callable[..., object], weight: int) -> Callable[..., None]:
        def send_some(*args: object, **options: object) -> None:
            nonlocal outputs
            if outputs < _MOST_OUTPUTS:
                outputs += weight
                send(*args, **options)
                if outputs >= _MOST_OUTPUTS:
                    write("\n" + tr("The rest of this output is left out.") + "\n")

        return send_some

    for stream in kernel.stdout_stream, kernel.stderr_stream:
        stream.write = capped(stream.write, 1)
    shell.display_pub.publish = capped(shell.display_pub.publish, 10)
    shell.events.register("pre_run_cell", start)
    shell.events.register("post_run_cell", end)
