"""Printing that survives a console with no Chinese, and a progress bar."""

import sys
from collections.abc import Generator, Iterable
from typing import TextIO, TypeVar

_Item = TypeVar("_Item")


def say(text: str, stream: TextIO | None = None) -> None:
    """Print `text`; its English if the console can't; and failing that, escapes."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = getattr(text, "english", text).encode(encoding, "backslashreplace").decode(encoding)
    print(text, file=stream, flush=True)


def with_progress(items: Iterable[_Item], total: int) -> Generator[_Item, None, None]:
    """Yield the items, and fill a bar on the standard error stream as they are used."""

    def draw(done: int) -> None:
        bar = "#" * (30 * done // total)
        print(f"\r[{bar:<30}] {done}/{total}", end="", file=sys.stderr, flush=True)

    if not total:
        return
    try:
        draw(0)
        for done, item in enumerate(items, 1):
            yield item
            draw(done)
    finally:
        print(file=sys.stderr)
