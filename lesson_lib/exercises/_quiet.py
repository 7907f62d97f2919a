"""Keep a student's function from flooding the page, prompting, or closing the kernel."""

import builtins
import contextlib
import io
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from lesson_lib.exercises._values import shorten

_MOST_CHARACTERS, _MOST_LINES = 600, 8
_one_at_a_time = threading.RLock()  # a figure's callback may run beside a cell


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
