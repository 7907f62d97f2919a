"""What a figure's callbacks may do wrong, and the words that then appear under it."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lesson_lib._support.watchdog import TooSlow, time_limit
from lesson_lib.language import tr

PATIENCE = 3  # seconds that a callback written in a notebook may take for one frame
SURVIVED = Exception, KeyboardInterrupt, SystemExit, TooSlow


def patient(original: Callable[..., Any], call: Callable[..., Any]) -> Callable[..., Any]:
    """Stop `call` if it runs too long, when `original` was written in a notebook."""
    if getattr(original, "__module__", "") != "__main__":
        return call

    def limited(*args: Any) -> Any:
        with time_limit(PATIENCE):
            return call(*args)

    return limited


def describe(error: BaseException) -> str:
    """The error, and the line nearest to it that is not inside an installed library."""
    text = "".join(traceback.format_exception_only(error)).strip()[:1000]
    if isinstance(error, TooSlow):
        text = tr("Stopped after {seconds} seconds. Is a loop endless?", seconds=PATIENCE)
    frames = traceback.extract_tb(error.__traceback__)
    libraries = {"site-packages", "dist-packages", "lesson_lib"}
    own = [frame for frame in frames if not libraries & set(Path(frame.filename).parts)]
    for frame in own[-1:]:
        where = tr("In {name}, line {line}:", name=frame.name, line=frame.lineno)
        text += f"\n{where}  {frame.line}"
    return text
