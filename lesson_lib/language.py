"""The language of controls, captions and messages.

Each translation is one gettext catalogue, `locale/<code>.po`, keyed by the English text.
"""

import functools
from pathlib import Path

__all__ = ["set_language", "tr"]

_LOCALE = Path(__file__).parent / "locale"
_current = "en"


class _Translated(str):
    """A translation that remembers its English, for pictures on a machine without the font."""

    english: str

    def __str__(self) -> str:
        return self  # matplotlib calls str() on every label


def set_language(code: str) -> None:
    """Choose the language of everything made from now on: "en", or a catalogue's name."""
    global _current
    if code not in _languages():
        raise ValueError(f"no language {code!r}; choose from {', '.join(_languages())}")
    _current = code


def tr(english: str, /, **fields: object) -> str:
    """`english` in the current language, with its {fields} filled in.

    Text that the catalogue lacks, such as a teacher's own label, comes back as it is.
    """
    translation = _catalogue(_current).get(english)
    if translation is None:
        return english.format(**fields) if fields else english
    text = _Translated(translation.format(**fields) if fields else translation)
    originals = {name: getattr(value, "english", value) for name, value in fields.items()}
    text.english = english.format(**originals) if fields else english
    return text


def _later(english: str) -> str:
    """Mark a constant for the catalogue. Pass it through `tr` where it is shown."""
    return english


def _languages() -> list[str]:
    return ["en", *sorted(path.stem for path in _LOCALE.glob("*.po"))]


@functools.cache
def _catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    from babel.messages.pofile import read_po  # English never pays for this import

    with (_LOCALE / f"{code}.po").open("rb") as file:
        messages = read_po(file)
    return {str(m.id): str(m.string) for m in messages if m.id and m.string and not m.fuzzy}
