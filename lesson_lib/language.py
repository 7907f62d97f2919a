"""The language of controls, captions and messages."""

from lesson_lib._support.catalogues import chosen, languages, translations

__all__ = ["set_language", "tr"]


class _Translated(str):
    """A translation that remembers its English, for pictures on a machine without the font."""

    english: str

    def __str__(self) -> str:
        return self  # matplotlib calls str() on every label


def set_language(code: str) -> None:
    """Choose the language of everything made from now on: "en", or a catalogue's name."""
    if code not in languages():
        raise ValueError(f"no language {code!r}; choose from {', '.join(languages())}")
    chosen.code = code


def tr(english: str, /, **fields: object) -> str:
    """`english` in the current language, with its {fields} filled in.

    Text that the catalogue lacks, such as a teacher's own label, comes back as it is.
    """
    translation = translations(chosen.code).get(english)
    if translation is None:
        return english.format(**fields) if fields else english
    text = _Translated(translation.format(**fields) if fields else translation)
    originals = {name: getattr(value, "english", value) for name, value in fields.items()}
    text.english = english.format(**originals) if fields else english
    return text
