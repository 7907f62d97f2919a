"""A game's files as the end of a link. page/link.js reads it.

Links that have been sent must go on working, so a new format needs a new number.

    1.<base64url of zlib of JSON>      [[name, "text" | "base64", content], ...]

The first file is the program. SETTINGS, which early links lack, is JSON: the "title", the number
of "lines" in each cell, which "game" of the last cell it is, its "sliders", the "keys" that it
asks about, and the "sizes" to which shrunk pictures are stretched.
"""

import base64
import json
import zlib
from typing import Any

from lesson_lib.language import tr

Files = dict[str, Any]  # text or bytes, by name

MAIN, SETTINGS, ANSWERS = "game.py", ".link.json", "my answers/{}.py"
MODULES = "my modules"  # the folder for a module of the student's that is called MAIN too
MOST_CHARACTERS = 32_000  # browsers take more, but mail and chat programs cut a link short
MOST_BYTES, MOST_FILES = 2_000_000, 500  # before zipping, as in page/link.js
_SPARE = 1000  # characters, for SETTINGS


class CannotShare(Exception):
    """Its words are for the student. After them may come the id of the cell that they mean."""


def fragment(files: Files) -> str:
    entries = [_entry(name, content) for name, content in files.items()]
    text = _packed(entries)
    if len(text) > MOST_CHARACTERS or len(_json(entries)) > MOST_BYTES or len(files) > MOST_FILES:
        name = max(entries, key=lambda each: (len(_json(each)) > MOST_BYTES, len(_packed(each))))[0]
        words = tr("This game is too large for a link, which holds 24 kB when it is zipped.")
        raise CannotShare(f"{words} {tr('Its largest part is {name}.', name=name)}")
    return text


def room_for(files: Files) -> float:
    """How many times they would fit into a link."""
    entries = [_entry(name, content) for name, content in files.items()]
    return min((MOST_CHARACTERS - _SPARE) / len(_packed(entries)), MOST_BYTES / len(_json(entries)))


def _packed(value: object) -> str:
    return "1." + base64.urlsafe_b64encode(zlib.compress(_json(value), 9)).decode().rstrip("=")


def _entry(name: str, content: str | bytes) -> list[str]:
    """Whatever is text stays text, so that a visitor can read it."""
    try:
        return [name, "text", content if isinstance(content, str) else content.decode()]
    except UnicodeDecodeError as error:
        return [name, "base64", base64.b64encode(error.object).decode()]


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
