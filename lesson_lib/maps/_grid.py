"""What every format shares: numbered lines, the size limits, and the meaning of a number."""

import functools
import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lesson_lib.language import tr

MAX_SIDE = 4096
MAX_BYTES = 64 * 2**20
SPARE = 200  # lines or cells that titles, labels and margins may add to a side

_NUMBER = re.compile(r"[-+]?(?=\.?[0-9])([0-9]*+)(?:\.([0-9]*+))?(?:[eE][-+]?[0-9]++)?")

# What Chinese keyboards, word processors and web pages put in place of plain characters.
_PLAIN = {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_PLAIN |= dict(zip("、。【】“”‘’−–〜", ",.[]\"\"''--~", strict=True)) | {"…": "..."}
_PLAIN |= dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
_PLAIN |= dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\x1a", "")
_PLAIN |= dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")


class Line(NamedTuple):
    number: int  # from 1, as an editor counts
    text: str


class Row(NamedTuple):
    line: int
    cells: bytes  # one byte a cell keeps the largest map small


class Cell(IntEnum):
    """All that a reader needs to know about the text of one cell."""

    ZERO = 0
    ONE = 1
    MINUS_ONE = 2
    OTHER_NUMBER = 3
    BLANK = 4
    UNKNOWN = 5


def problem(line: int, cause: str) -> ValueError:
    return ValueError(tr("line {line}: {cause}", line=line, cause=cause))


def too_large(line: int, what: Literal["rows", "columns"]) -> ValueError:
    if what == "rows":
        return problem(line, tr("the map has more than {n:,} rows, which is the limit", n=MAX_SIDE))
    return problem(line, tr("the map has more than {n:,} columns, which is the limit", n=MAX_SIDE))


def shown(text: str) -> str:
    """A piece of the input, short enough for a message."""
    return repr(text if len(text) <= 24 else text[:24] + "...")


def plain(text: str) -> str:
    text = text.replace("\r\n", "\n")
    for fancy, simple in _PLAIN.items():  # much faster than str.translate on a large text
        text = text.replace(fancy, simple)
    return text


def filled_lines(text: str) -> list[Line]:
    """The lines that hold more than spaces. Tabs count: they may part a row of blank cells."""
    lines: list[Line] = []
    number, seen = 1, 0
    for match in re.finditer(r"[^ \n][^\n]*", text):
        number += text.count("\n", seen, match.start())
        seen = match.end()
        lines.append(Line(number, match[0].rstrip(" ")))
        if len(lines) > MAX_SIDE + SPARE:
            raise too_large(number, "rows")
    return lines


def unquoted(text: str) -> str:
    """`text` without the spaces and the one pair of quotes around it."""
    text = text.strip()
    if len(text) > 1 and text[0] in "\"'" and text.find(text[0], 1) == len(text) - 1:
        return text[1:-1].strip()
    return text


def classify(text: str) -> Cell:
    text = unquoted(text)
    if not text:
        return Cell.BLANK
    # Where semicolons or tabs part the cells, a spreadsheet may write 1.0 as 1,0.
    whole, comma, zeros = text.partition(",")
    number = _NUMBER.fullmatch(whole)
    if number is None or (comma and set(zeros) != {"0"}):
        return Cell.UNKNOWN
    if not (number[1] + (number[2] or "")).strip("0"):
        return Cell.ZERO
    return {1.0: Cell.ONE, -1.0: Cell.MINUS_ONE}.get(float(whole), Cell.OTHER_NUMBER)


def classify_all(texts: Sequence[str]) -> bytes:
    return bytes(map(functools.cache(classify), texts))  # a row repeats a few texts many times


def rectangle(rows: Sequence[Row]) -> NDArray[np.uint8]:
    """The cells of rows that are all one length, and within the limits."""
    if len(rows) > MAX_SIDE:
        raise too_large(rows[MAX_SIDE].line, "rows")
    for row in rows:
        if len(row.cells) > MAX_SIDE:
            raise too_large(row.line, "columns")
        if not row.cells:
            raise problem(row.line, tr("this row is empty"))
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    usual = next(row for row in rows if len(row.cells) == width)
    for row in rows:
        if len(row.cells) != width:
            raise problem(
                row.line,
                tr(
                    "the map is ragged: this row has length {length}, "
                    "but the row on line {line} has length {width}",
                    length=len(row.cells),
                    line=usual.line,
                    width=width,
                ),
            )
    return np.frombuffer(b"".join(row.cells for row in rows), np.uint8).reshape(-1, width)
