"""Bring a catalogue up to date with the English: `python -m lesson_lib._course.catalogue zh`."""

import argparse
import difflib
import io
import re
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from lesson_lib._course.messages import extract, faults
from lesson_lib._support import catalogues

_HEADER = r"""# Collide & Follow. docs/translating.md says how to edit this file.
msgid ""
msgstr ""
"Language: {code}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def catalogue_path(code: str) -> Path:
    return catalogues.LOCALE / f"{code}.po"


def load(code: str) -> Catalog:
    path = catalogue_path(code)
    return read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog()


def save(code: str, catalogue: Catalog) -> None:
    """Write with no dates, line numbers or wrapping, so that a diff shows only real changes."""
    body = io.BytesIO()
    write_po(body, catalogue, width=0, omit_header=True)
    path = catalogue_path(code)
    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(".tmp")
    draft.write_bytes(_HEADER.format(code=code).encode() + body.getvalue().rstrip() + b"\n")
    draft.replace(path)  # a kernel that starts meanwhile never reads half a file
    catalogues.translations.cache_clear()


def updated(old: Catalog, messages: dict[str, list[str]]) -> Catalog:
    """A catalogue of exactly `messages`. A reworded one keeps its translation, marked fuzzy."""
    translated = {str(entry.id): entry for entry in old if entry.id and entry.string}
    gone = [english for english in translated if english not in messages]
    new = Catalog()
    for english, places in messages.items():
        entry = new.add(english, "", locations=[(place, 0) for place in places])
        entry.flags.clear()  # Babel takes every % and brace of the prose for a placeholder
        nearest = (
            [english] if english in translated else difflib.get_close_matches(english, gone, 1)
        )
        if nearest:
            before = translated[nearest[0]]
            entry.string, entry.user_comments = before.string, before.user_comments
            if before.fuzzy or nearest[0].split() != english.split():
                entry.flags.add("fuzzy")
    return new


def problems(catalogue: Catalog, messages: dict[str, list[str]]) -> list[str]:
    """One line for each translation that is missing, stale, broken or no longer used."""
    found = []
    for english, places in messages.items():
        entry = catalogue.get(english)
        if entry is None or not entry.string:
            wrong = ["missing"]
        else:
            wrong = ["stale"] if entry.fuzzy else faults(english, str(entry.string))
        found += [f"{places[0]}: {english[:60]!r}: {fault}" for fault in wrong]
    unused = [entry.id for entry in catalogue if entry.id and entry.id not in messages]
    return found + [f"{english[:60]!r}: no longer used" for english in unused]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code", help="the language, such as zh; a new one starts a catalogue")
    code = parser.parse_args().code
    if code == "en" or not re.fullmatch(r"[a-z]{2,3}(_[A-Za-z]+)?", code):
        parser.error("give the code of a language other than English, such as zh or pt_BR")
    messages = extract()
    catalogue = updated(load(code), messages)
    save(code, catalogue)
    to_do = problems(catalogue, messages)
    print(*to_do, f"{code}.po: {len(messages)} messages, {len(to_do)} to mend", sep="\n")


if __name__ == "__main__":
    main()
