"""A game's files as the end of a link. page/link.js reads it.

Links that have been sent must go on working, so a new format needs a new number.

    1.<base64url of zlib of JSON>      [[name, "text" | "base64", content], ...]
"""

import base64
import json
import zlib

from lesson_lib.language import tr

Files = dict[str, str | bytes]

MAIN = "game.py"
MOST_CHARACTERS = 32_000  # browsers take more, but mail and chat programs cut a link short
MOST_BYTES = 2_000_000  # before zipping, as in page/link.js


class CannotShare(Exception):
    """Its words are for the student."""


def too_large(largest: str) -> CannotShare:
    words = tr("This game is too large for a link. Its largest part is {name}: make that smaller.")
    return CannotShare(tr(words, name=largest))


def fragment(files: Files) -> str:
    entries = [_entry(name, content) for name, content in files.items()]
    whole = _json(entries)
    text = "1." + base64.urlsafe_b64encode(zlib.compress(whole, 9)).decode().rstrip("=")
    if len(text) > MOST_CHARACTERS:
        raise too_large(max(entries, key=lambda each: len(zlib.compress(_json(each))))[0])
    if len(whole) > MOST_BYTES:
        raise too_large(max(entries, key=lambda each: len(each[2]))[0])
    return text


def _entry(name: str, content: str | bytes) -> list[str]:
    """Whatever is text stays text, so that a visitor can read it."""
    try:
        return [name, "text", content if isinstance(content, str) else content.decode()]
    except UnicodeDecodeError as error:
        return [name, "base64", base64.b64encode(error.object).decode()]


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
