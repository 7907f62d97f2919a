"""Printing that survives a console with no Chinese, and a progress bar."""

import sys
from collections.abc import Generator, Iterable
from typing import TextIO, TypeVar

from tqdm import tqdm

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
    """Yield the items under a progress bar, which only a terminal gets."""
    yield from tqdm(items, total=total, disable=None if total else True)
