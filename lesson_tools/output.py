"""What the commands print, and the pages that they fill in."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO, TypeVar, cast

import jinja2
from tqdm import tqdm

from lesson_lib.language import in_english, tr

_Item = TypeVar("_Item")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
)


def say(text: str, stream: TextIO | None = None, listing: Iterable[str] = ()) -> None:
    """Print `text`; its English if the console can't; and failing that, escapes."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    for line in text, *(f"  {each}" for each in listing):
        try:
            line.encode(encoding)
        except UnicodeEncodeError:
            line = in_english(line).encode(encoding, "backslashreplace").decode(encoding)
        tqdm.write(line, stream, nolock=True)  # above any progress bar
    stream.flush()


def warn(*lines: str) -> None:
    for line in lines:
        say(line, sys.stderr)


def with_progress(items: Iterable[_Item], total: int | None = None) -> Iterable[_Item]:
    """The items under a progress bar, which only a terminal gets."""
    return cast(Iterable[_Item], tqdm(items, total=total, disable=None if items else True))


def render(template: str, **fields: Any) -> bytes:
    """Whatever is filled in is escaped, so users' text stays text."""
    return _TEMPLATES.get_template(template).render({"tr": tr} | fields).encode(errors="replace")
