"""Fit JupyterLite's kernel for a class. It cannot be interrupted, so it must stop by itself."""

import builtins
import contextlib
import gc
import os
import sys
from collections.abc import Callable
from typing import Any

import matplotlib as mpl
from IPython.core.getipython import get_ipython

from lesson_lib._watchdog import by_jumps
from lesson_lib.language import set_language, tr
from lesson_lib.live.widget import close_all
from lesson_tools.share import history

_SECONDS_A_CELL = 10
_MOST_OUTPUTS = 3000  # pieces of output in one cell; a flood would freeze the page
_FILES = "/drive"  # where JupyterLite puts the saved files
_plain_style: Any = dict(mpl.rcParams.copy())


def begin(language: str) -> None:
    """Forget the last lesson: its names, its figures, its style and the student's own modules."""
    shell: Any = get_ipython()
    close_all()
    history.cells.clear()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    dict.update(mpl.rcParams, _plain_style | {"backend": mpl.get_backend(auto_select=False)})
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(f"{_FILES}/"):
            del sys.modules[name]
    sys.path_importer_cache.pop("", None)
    shell.reset()
    set_language(language)
    with contextlib.suppress(OSError):  # over plain http, Python sees no files
        os.chdir(f"{_FILES}/{language}")


def prepare() -> None:
    gc.freeze()  # so that clearing a lesson away looks only at what the lesson made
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
    history.keep(shell, _add_share_button)


def _add_share_button(game: Any) -> None:
    from lesson_tools.share.button import add_to  # no lesson without a game waits for it

    add_to(game)
