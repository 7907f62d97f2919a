"""A class list, as a gradebook exports it or a teacher types it, and the names in a path."""

import csv
import io
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lesson_lib.language import languages, tr
from lesson_lib.maps.files import text_of
from lesson_tools import CourseError

_WORDS = re.compile(r"[\u2e80-\u9fff\uac00-\ud7a3]|\d+|[^\W\d_\u2e80-\u9fff\uac00-\ud7a3]+")
_ID_HEADING = re.compile(
    r"(.* )?(id|identifier|number|user ?name|login|e?mail)( .*)?|.*[号箱]|用 户 名"
)
_NAME_HEADING = re.compile(
    r"((student|pupil|full|first|middle|last|given|family|preferred|legal) (s )?)*\w*names?"
    r"|students?|pupils?|(pre)?nom|(学 生 ?)?(姓 ?[名氏]?|名 ?字?)?"
)
_ASIDE = re.compile(r"^\s*\d+[.)、]\s*(?=\D)|\s*\(.*?\)|\.0$")  # as in "1. Robert (Bob) Smith"


def spelt(text: str) -> str:
    """Its words as they are written, but for case and punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def words_in(text: str) -> list[str]:
    """Without case, accents or punctuation. In AnnLee2, each capital and number starts a word."""
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", bare))
    return _WORDS.findall(spaced.casefold())


class Roster:
    """`rows` has one for each student, under `headings`. A list may have no headings."""

    def __init__(self, path: Path) -> None:
        rows = _table(path)
        start = next((i for i, row in enumerate(rows[:5]) if any(map(_kind, row))), None)
        self.rows = rows if start is None else rows[start + 1 :]
        self.headings = [""] * len(rows[0]) if start is None else rows[start]
        if not self.rows:
            raise CourseError(tr("{name} lists no students.", name=path.name))
        if start is None and len(rows) == 1 and sum(" " in cell.strip() for cell in rows[0]) > 1:
            raise CourseError(tr("In {name}, put each student on a line.", name=path.name))
        plain = ([_ASIDE.sub("", cell) for cell in row] for row in self.rows)
        columns = list(zip(*plain, strict=True))
        kinds = list(map(_kind, self.headings)) if start is not None else [*map(_guess, columns)]
        names = [c for c, kind in zip(columns, kinds, strict=True) if kind == "name"]
        ids = [c for c, kind in zip(columns, kinds, strict=True) if kind == "id" and _differ(c)]
        self.names: list[str] = []
        self._keys: dict[str, set[int]] = defaultdict(set)  # the rows that each spelling may mean
        for row in range(len(self.rows)):
            parts, codes = (
                [c[row].strip() for c in each if c[row].strip()] for each in (names, ids)
            )
            self.names.append(" ".join(parts or codes[:1]) or f"#{row + 1}")
            for key in filter(None, _spellings(parts, codes)):
                self._keys[key].add(row)

    def matches(self, text: str) -> set[int]:
        """The rows that it may name: one, none, or those that it cannot choose between.

        Of names that overlap, the longest counts. The 3 of "Week 3", the 101 of "CS101" and "en"
        may be chance. They count only as the whole text, or to tell namesakes apart.
        """
        words = words_in(text)
        spans = {
            (start, end): self._keys[key]
            for start, end in itertools.combinations(range(len(words) + 1), 2)
            if (key := "".join(words[start:end])) in self._keys
        }
        found, weak, taken = list[set[int]](), list[set[int]](), set[int]()
        for start, end in sorted(spans, key=lambda span: -len("".join(words[slice(*span)]))):
            key = "".join(words[start:end])
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                is_glued = key.isdigit() and re.search(rf"[a-zA-Z]{key}", text)
                is_weak = re.fullmatch(r"\d\d?", key) or key in languages() or is_glued
                (weak if is_weak and len(words) > 1 else found).append(spans[start, end])
        agreed = set.intersection(*found) if found else set()
        exact = {row for row in agreed if f" {spelt(self.names[row])} " in f" {spelt(text)} "}
        for rows in [*weak, exact]:
            agreed = agreed & rows or agreed
        return agreed or set().union(*found)


def _table(path: Path) -> list[list[str]]:
    """Its rows that are not blank, all of one length."""
    try:
        text = text_of(path.read_bytes())
    except OSError as error:
        words = tr("Cannot read {name}: {reason}")
        raise CourseError(tr(words, name=path, reason=error.strerror)) from None
    if "\0" in text:
        raise CourseError(tr("{name} is not a text file. Save the list as CSV.", name=path.name))
    text = re.sub(r"\Asep=.\s+", "", text)
    tables = (csv.reader(io.StringIO(text, newline=""), delimiter=sign) for sign in "\t;,")
    rows = max(map(list, tables), key=lambda rows: sum(len(row) > 1 for row in rows))
    rows = [row for row in rows if "".join(row).strip()] or [[]]
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


def _kind(heading: str) -> str:
    words = " ".join(words_in(heading))
    if _ID_HEADING.fullmatch(words):
        return "id"
    return "name" if words and _NAME_HEADING.fullmatch(words) else ""


def _guess(column: tuple[str, ...]) -> str:
    """Of a column with no heading."""
    return "id" if all(re.search(r"[\d@]", cell) for cell in column if cell) else "name"


def _differ(column: tuple[str, ...]) -> bool:
    cells = list(filter(None, column))
    return len(set(cells)) == len(cells)


def _spellings(names: list[str], codes: list[str]) -> Iterator[str]:
    """A name's words in any order, from one column or two. An id, or its number or login."""
    whole = [name for name in names if len(words_in(name)) > 1 or len(names) == 1]
    for name in [*whole, *map(" ".join, itertools.combinations(names, 2)), " ".join(names)]:
        parts = ["".join(words_in(part)) for part in re.split(r"[\s,，、]+", name)]
        yield from map("".join, itertools.islice(itertools.permutations(parts), 720))
    for code in codes:
        for each in code, code.partition("@")[0], re.sub(r"^\D+ (?=\d+$)", "", code):
            yield "".join(words_in(each))
