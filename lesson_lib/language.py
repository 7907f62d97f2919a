"""The language of controls, captions and messages."""

import functools
import json
from pathlib import Path
from types import SimpleNamespace
from typing import TypeVar

__all__ = ["set_language", "tr"]
_T = TypeVar("_T")
LOCALE = Path(__file__).with_name("locale")
chosen = SimpleNamespace(code="en")


class _Translated(str):
    """A translation that remembers its English, for pictures on a machine without the font."""

    english: str

    def __str__(self) -> str:
        return self  # matplotlib calls str() on every label


def in_english(text: _T) -> _T:
    """What `tr` was given. Any other value comes back as it is."""
    return getattr(text, "english", text)


def original_of(text: str) -> str:
    """The English of a translation, also of one that stands in a notebook's code."""
    sources = (old for old, new in translations(chosen.code).items() if new == text)
    return getattr(text, "english", None) or next(sources, text)


def set_language(code: str) -> None:
    """Choose the language of everything made from now on: "en", or a catalogue's name."""
    if code not in languages():
        raise ValueError(f"no language {code!r}; choose from {', '.join(languages())}")
    chosen.code = code


def tr(english: str, /, **fields: object) -> str:
    """`english` in the current language, with its {fields} filled in.

    Text that the catalogue lacks, such as a teacher's own label, comes back as it is.
    A constant is marked with `tr` where it is written, and passed through `tr` again where it is
    shown, because the language may have changed since.
    """
    given, english = english, in_english(english)
    translation = translations(chosen.code).get(english)
    if translation is None:
        text = english if chosen.code == "en" else given
        return text.format(**fields) if fields else text
    made = _Translated(translation.format(**fields) if fields else translation)
    originals = {name: in_english(value) for name, value in fields.items()}
    made.english = english.format(**originals) if fields else english
    return made


# Each translation is one gettext catalogue, `locale/<code>.po`, keyed by the English text.


def languages() -> list[str]:
    return [
        "en",
        *sorted(path.stem for path in LOCALE.glob("*.*") if path.suffix in (".po", ".json")),
    ]


@functools.cache
def translations(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    if (ready := LOCALE / f"{code}.json").exists():  # on the web site, which has no Babel
        return dict(json.loads(ready.read_bytes()))
    from babel.messages.pofile import read_po  # English never pays for this import

    with (LOCALE / f"{code}.po").open("rb") as file:
        messages = read_po(file)
    return {str(m.id): str(m.string) for m in messages if m.id and m.string and not m.fuzzy}
