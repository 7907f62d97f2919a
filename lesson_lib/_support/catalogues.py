"""Each translation is one gettext catalogue, `locale/<code>.po`, keyed by the English text."""

import functools
import json
from pathlib import Path
from types import SimpleNamespace

LOCALE = Path(__file__).parent.parent / "locale"
chosen = SimpleNamespace(code="en")


def later(english: str) -> str:
    """Mark a constant for the catalogue. Pass it through `tr` where it is shown."""
    return english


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
