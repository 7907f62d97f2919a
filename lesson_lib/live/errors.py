"""The words under a figure when its code goes wrong: what happened, and on which line."""

import difflib
import itertools
import traceback
from types import FrameType

from lesson_lib._slips import Place, is_users, places_of, slip_behind, source_at
from lesson_lib._watchdog import TooSlow
from lesson_lib.language import tr

SECONDS_A_FRAME = 3  # seconds that a callback written in a notebook may take for one frame
_LONGEST = 300  # characters of an error, which may quote a whole list of bricks
_PEN_CALLS = {
    "shape": 'Circle(4, 3, 1), "red"',
    "polygon": '[(1, 1), (5, 1), (3, 4)], "red"',
    "curve": '[(1, 1), (3, 4), (5, 1)], "red"',
    "ellipse": '(4, 3), 3, 1, "red"',
    "circles": '[(4, 3), (8, 3)], 1, "red"',
    "cells": '[(4, 3), (5, 3)], "red"',
    "camera": "game.hero, level",
    "sprite": '"hero.png", Rect(4, 3, 1, 1)',
    "image": '"hero.png", (4, 3, 1, 1)',
    "line": '[(1, 1), (5, 1)], "red"',
    "lines": '[[(1, 1), (5, 1)], [(1, 2), (5, 2)]], "red"',
    "dots": '[(4, 3), (8, 3)], "red"',
    "arrow": '(1, 1), (5, 1), "red"',
    "arc": '(4, 3), 2, 0, 90, "red"',
    "label": '(4, 3), "Hello", "red"',
}
_PEN_GUESSES = {"text": "label", "write": "label", "blit": "sprite", "circle": "shape"}


class Advice(ValueError):
    """An error in plain words, which is shown as it stands once its `fields` are filled in."""

    def __init__(self, words: str, **fields: object) -> None:
        super().__init__(words.format(**fields) if fields else words)


def describe(error: BaseException) -> str:
    """The error, and the line nearest to it that the user wrote."""
    places = map(_where, places_of(error))
    if isinstance(error, TooSlow):
        text = tr("Stopped after {seconds} seconds. Is a loop endless?", seconds=SECONDS_A_FRAME)
        return "\n".join([text, *places])
    stack = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    called = [
        after for frame, after in itertools.pairwise(stack) if is_users(frame) > is_users(after)
    ]
    is_plain = isinstance(error, Advice) or type(getattr(error, "obj", None)).__name__ == "Pen"
    slip = None if is_plain and "None" not in str(error) else slip_behind(error)
    sentence = _sentence(error, called[-1] if called and not is_users(stack[-1]) else None)
    return "\n".join([sentence, *places, *(slip[:1] if slip else ())])


def _sentence(error: BaseException, called: FrameType | None) -> str:
    if isinstance(error, Advice):
        return str(error)
    if isinstance(error, AttributeError) and type(error.obj).__name__ == "Pen" and error.name:
        near = [*difflib.get_close_matches(error.name, _PEN_CALLS, 1, 0.75), "shape"][0]
        words = tr("There is no {name}. Try this: {example}")
        example = _pen_call(_PEN_GUESSES.get(error.name, near))
        return tr(words, name=f"pen.{error.name}", example=example)
    # A call with too few or too many arguments never starts, so only its error names it.
    callee = called.f_code.co_qualname if called else str(error).partition("()")[0]
    owner, _, name = callee.partition(".")
    if owner == "Pen" and name in _PEN_CALLS and isinstance(error, Exception):
        words = tr("{name} cannot use what it was given. A call looks like this: {example}")
        return tr(words, name=f"pen.{name}", example=_pen_call(name))
    text = "".join(traceback.format_exception_only(error)).strip()
    text = text.removeprefix(f"{type(error).__module__}.")
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _pen_call(name: str) -> str:
    return f"pen.{name}({_PEN_CALLS[name]})"


def _where(place: Place) -> str:
    where = tr("In {name}, line {line}:", name=place[0].f_code.co_name, line=place[1])
    return f"{where}  {source_at(place)}"
