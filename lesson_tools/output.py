"""What the commands print, and the pages that they fill in."""

import sys
from collections.abc import Generator, Iterable
from pathlib import Path
from typing import Any, TextIO, TypeVar

import jinja2
from tqdm import tqdm

_Item = TypeVar("_Item")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
)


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


# HTML from the templates. Whatever is filled in is escaped, so users' text stays text.


def render(template: str, **fields: Any) -> str:
    return _TEMPLATES.get_template(template).render(fields)
