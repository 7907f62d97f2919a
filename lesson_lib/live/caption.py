"""The changing words under a picture. Plain strings are escaped, so users' text stays text."""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup

from lesson_lib._watchdog import TooSlow, time_limit
from lesson_lib.language import tr
from lesson_lib.live import colors
from lesson_lib.live.errors import SECONDS_A_FRAME

Caption = str | Sequence[str | Sequence[str]] | None
PILL = "display:inline-block;padding:0 0.55em;border-radius:0.8em;white-space:nowrap;margin:1px 0;"
_BADGE = PILL + "font-weight:bold;color:#fff;min-width:4.2em;text-align:center;background-color:"
STYLES = {
    "cf-hit": _BADGE + colors.HIT,
    "cf-clear": _BADGE + colors.CLEAR,
    "cf-on": PILL + f"color:{colors.INK};background-color:#ffe27a",
    "cf-off": PILL + "color:#4d5663;background-color:#e4e8ee",
    "cf-words": "font-size:1.25em;line-height:1.5;font-variant-numeric:tabular-nums",
}
SURVIVED = Exception, KeyboardInterrupt, SystemExit, TooSlow


def verdict(hit: bool, word: str | None = None) -> Markup:
    """A badge for a hit or a miss. `word` replaces the usual one: red for a hit, else green."""
    word = word or (tr("Hit") if hit else tr("No hit"))
    return Markup('<span class="cf-{}">{}</span>').format("hit" if hit else "clear", word)


def lamp(lit: bool, text: str) -> Markup:
    """A condition that lights up, with a tick, while it is true."""
    state, sign = ("on", "✓") if lit else ("off", "✗")
    return Markup('<span class="cf-{}">{} {}</span>').format(state, sign, text)


def num(value: float, places: int = 1) -> str:
    """A number as a teacher writes it: 3 and not 3.0, with a real minus sign."""
    text = f"{value:z.{places}f}"
    return (text.rstrip("0").rstrip(".") if places else text).replace("-", "−")


def nums_for(claim: Callable[..., object], *numbers: float, places: int = 1) -> list[str]:
    """`num` of each, with as many more places as a reader needs to work out the same `claim`."""
    truth = claim(*numbers)
    while places < 17 and claim(*(round(number, places) for number in numbers)) != truth:
        places += 1
    return [num(number, places) for number in numbers]


def to_lines(caption: Caption) -> list[str]:
    """One string is one line. In a list, each item is a line, or a list of a line's parts."""
    lines = [] if caption is None else caption if isinstance(caption, list | tuple) else [caption]
    parts: list[Any] = [line if isinstance(line, list | tuple) else [line] for line in lines]
    return [str(Markup(" ").join(line)) for line in parts]


def plain(lines: list[str]) -> str:
    return "\n".join(Markup(line).striptags() for line in lines)


def standalone(lines: list[str]) -> str:
    """HTML that needs no style sheet, for a notebook read with no kernel."""
    rows = "".join(f"<div>{line}</div>" for line in lines)
    html = f'<div class="cf-words">{rows}</div>'
    return re.sub(r'class="(cf-\w+)"', lambda m: f'style="{STYLES.get(m[1], "")}"', html)


def time_limited(callback: Any) -> Any:
    """One that was written in a notebook is stopped if it runs too long."""

    @functools.wraps(callback)
    def limited(*args: Any, **values: Any) -> Any:
        with time_limit(SECONDS_A_FRAME):
            return callback(*args, **values)

    return limited if getattr(callback, "__module__", "") == "__main__" else callback
