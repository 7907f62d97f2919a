"""Bring a catalogue up to date with the English: `python -m tests.tools.catalogue zh`."""

import argparse
import ast
import difflib
import io
import re
import string
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from nbformat import NotebookNode

from lesson_lib import language
from lesson_lib.language import translations
from lesson_tools import markup
from lesson_tools.edition import BLANK_GAME, LIBRARY, NOTEBOOKS, TOOLS, lesson_files, read
from tests.tools import code_words, prose

_HEADER = r"""# Collide & Follow. docs/code.md says how to edit this file.
msgid ""
msgstr ""
"Language: {code}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def catalogue_path(code: str) -> Path:
    return language.LOCALE / f"{code}.po"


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
    translations.cache_clear()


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


# Find every piece of English that a student sees, and judge a translation of one.


def extract() -> dict[str, list[str]]:
    """Each message with the files it is in: the lessons in reading order, then the library."""
    found: dict[str, list[str]] = {}
    for place, messages in _by_file():
        for message in dict.fromkeys(messages):
            found.setdefault(message, []).append(place)
    return found


def _by_file() -> Iterator[tuple[str, list[str]]]:
    for path in [*lesson_files(), NOTEBOOKS / BLANK_GAME]:
        yield f"notebooks/{path.name}", in_notebook(read(path))
    for path in sorted([*LIBRARY.rglob("*.py"), *TOOLS.rglob("*.py")], key=Path.as_posix):
        yield path.relative_to(LIBRARY.parent).as_posix(), in_code(path.read_text(encoding="utf-8"))
    for path in sorted(TOOLS.glob("templates/*.html")):
        calls = re.findall(r'\btr\("[^"]*"\)', path.read_text(encoding="utf-8"))
        yield path.relative_to(LIBRARY.parent).as_posix(), in_code("\n".join(calls))


def in_notebook(notebook: NotebookNode) -> list[str]:
    messages = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            messages += prose.paragraphs(cell.source)
        elif cell.cell_type == "code":
            messages += code_words.messages(cell.source)
    return messages


def in_code(source: str) -> list[str]:
    """The literals given to `tr`, and each `Mistake`'s name and advice, from top to bottom."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    given = [each for call in calls for each in _marked(call)]
    given.sort(key=lambda each: (each.lineno, each.col_offset))
    return [message for each in given for message in _literals(each)]


def _marked(call: ast.Call) -> list[ast.expr]:
    callee, *arguments = call.func, *call.args
    if ast.unparse(callee).endswith("partial") and arguments:
        callee, *arguments = arguments
    return arguments[: {"tr": 1, "Mistake": 2}.get(ast.unparse(callee).rpartition(".")[2], 0)]


def _literals(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(str(text)) if text:
            return [text]
        case ast.IfExp(body=one, orelse=other):
            return _literals(one) + _literals(other)
        case ast.JoinedStr():
            raise ValueError(f"{ast.unparse(node)} can't be translated: use tr('{{x}}', x=x)")
    return []  # a variable, marked with tr where it was written


def faults(english: str, translation: str) -> list[str]:
    """What a translation has broken. Words may change; everything else must survive."""
    found = [
        f"{what} differ: {sorted(parts(english))} became {sorted(parts(translation))}"
        for what, parts in _MUST_MATCH.items()
        if sorted(parts(english)) != sorted(parts(translation))
    ]
    if _can_be_filled_in(english) and _fields(english) and not _can_be_filled_in(translation):
        found.append("a brace has no partner")
    if _bold_fails(translation) and not _bold_fails(english):
        found.append("**bold** won't show: move the punctuation outside the stars, or add a space")
    return found


def _fields(text: str) -> set[str]:
    return set(re.findall(r"\{\w+(?:[!:.\[( ][^{}]*)?\}", markup.map_formulas(text, lambda *_: "")))


def _formulas(text: str) -> set[str]:
    wordless = (prose.FORMULA_WORDS.sub(r"\\text{}", latex) for latex in prose.formulas(text))
    return {"".join(latex.split()) for latex in wordless}


def _can_be_filled_in(text: str) -> bool:
    try:
        list(string.Formatter().parse(text))
    except ValueError:
        return False
    return True


def _bold_fails(text: str) -> bool:
    """Markdown ignores stars with punctuation inside them and a letter outside."""
    text = markup.map_formulas(text, lambda *_: "@")  # Jupyter hides formulas behind punctuation
    for match in re.finditer(r"\*\*(\S(?:.*?\S)??)\*\*", re.sub(r"`[^`]*`", "`", text)):
        before = match.string[match.start() - 1 : match.start()]
        after = match.string[match.end() : match.end() + 1]
        edges = (before, match[1][0]), (after, match[1][-1])
        if any(outside.isalnum() and not inside.isalnum() for outside, inside in edges):
            return True
    return False


_MUST_MATCH: dict[str, Callable[[str], Collection[str]]] = {
    "{fields}": _fields,
    "links": markup.links,
    "HTML tags": lambda text: prose.HTML_TAG.findall(markup.mask(text)),
    "formulas": _formulas,
    "heading levels": lambda text: re.findall(r"(?m)^#+(?= )", markup.mask(text)),
}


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
