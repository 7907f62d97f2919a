"""A nested array in JavaScript, Python or JSON. The text is scanned, and never evaluated."""

import re

from lesson_lib.language import tr
from lesson_lib.maps import _grid
from lesson_lib.maps._grid import Cell, Row, problem, shown
from lesson_lib.tilemap import TileMap

# Code is matched in long runs, strings and all, so that a # or // in a string begins no comment.
_CODE = r"""(?:[^"'/#]++|"[^"\n]*+"|'[^'\n]*+'|["']|/(?![/*])){1,1000}"""
_CODE_OR_COMMENT = re.compile(rf"({_CODE})|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)", re.S)
_MOST_PIECES = 200_000  # far more than a comment on every row needs
# Two opening brackets. The ( of a call such as array([[...]]) is not one of them.
_NESTED = re.compile(
    r"\[\s*+\[|(?:\[|\((?<![\w)\]]\())\s*+[\[(](?=\s*+(?:[-\d.]++\s*+[,\]]|[\[(]))"
)
_LOOSE_ROW = re.compile(r"^[ \t]*+(?=\[[-\d.,\s]++\][\s,]*+\[[-\d\s])", re.M)
_ROW = re.compile(r"\[([^\[\]()]*+)\]|\(([^\[\]()]*+)\)")
_PART_OF_A_ROW = re.compile(r"\[\s*+[-\d]|,\s*+[-\d.]++\s*+\]")
_GAP = re.compile(r"\s*+,?\s*+")
_CARRIES_ON = re.compile(r"\s*+(?:,?\s*+\[[-\d\s]|\])|[ \t]*+(?:[*+]|for\b)")


def read_array(text: str) -> TileMap | None:
    """The one array of rows in `text`, or None when there is none."""
    if "[" not in text and "(" not in text:
        return None
    code = _without_comments(text)
    if nested := _NESTED.search(code):
        rows, end = _rows(code, nested.start() + 1)
        closer = "]" if nested[0][0] == "[" else ")"
        if not code.startswith(closer, end):
            raise _unclosed(code, end, closer)
        end += 1
    elif loose := _LOOSE_ROW.search(code):  # the rows were copied without the outer brackets
        rows, end = _rows(code, loose.end())
        if stray := _PART_OF_A_ROW.search(code, 0, loose.start()) or _PART_OF_A_ROW.search(
            code, end
        ):
            raise problem(
                _line(code, stray.start()), tr("this is not a row of numbers in brackets")
            )
    else:
        return None
    if extra := _CARRIES_ON.match(code, end):
        cause = tr(
            "the array has ended, but more follows; check the brackets, and write out every row"
        )
        raise problem(_line(code, extra.end() - 1), cause)
    if second := _NESTED.search(code, end):
        cause = tr("a second array makes the map ambiguous; keep only the map's array")
        raise problem(_line(code, second.start()), cause)
    return TileMap((_grid.rectangle(rows) != Cell.ZERO).astype("uint8"))


def _without_comments(text: str) -> str:
    """Line ends are kept, so that line numbers stay true."""
    code, pieces = _CODE_OR_COMMENT.subn(
        lambda match: match[1] or " " + "\n" * match[0].count("\n"), text, _MOST_PIECES
    )
    if pieces == _MOST_PIECES:
        raise problem(1, tr("the text has far too many comments to be a map"))
    return code


def _line(code: str, place: int) -> int:
    return code.count("\n", 0, place) + 1


def _unclosed(code: str, place: int, closer: str) -> ValueError:
    wanted = tr("another row or the closing {bracket}", bracket=closer)
    if place == len(code):
        return problem(
            _line(code, len(code.rstrip())), tr("the text ends before {wanted}", wanted=wanted)
        )
    found = shown(code[place : place + 30].partition("\n")[0])
    return problem(
        _line(code, place), tr("expected {wanted}, but found {found}", wanted=wanted, found=found)
    )


def _rows(code: str, place: int) -> tuple[list[Row], int]:
    """The bracketed rows from `place` on, and the place after them."""
    rows: list[Row] = []
    line, counted = 1, 0
    while True:
        gap = _GAP.match(code, place)
        place = gap.end() if gap else place
        if not code.startswith(("[", "("), place):
            return rows, place
        line, counted = line + code.count("\n", counted, place), place
        row = _ROW.match(code, place)
        if row is None:
            raise problem(line, tr("this row is not closed, or is nested deeper than a grid"))
        if len(rows) == _grid.MAX_SIDE:
            raise _grid.too_large(line, "rows")
        rows.append(Row(line, _cells(row[1] or row[2] or "", line)))
        place = row.end()


def _cells(inside: str, line: int) -> bytes:
    """Commas part the numbers, or spaces do where numpy printed them."""
    separator = "," if "," in inside else None
    texts = inside.rstrip().removesuffix(",").split(separator, _grid.MAX_SIDE)
    if len(texts) > _grid.MAX_SIDE:
        raise _grid.too_large(line, "columns")
    cells = _grid.classify_all(texts)
    if Cell.BLANK in cells:
        raise problem(line, tr("cell {n} of this row has no number", n=cells.index(Cell.BLANK) + 1))
    if Cell.UNKNOWN in cells:
        stray = texts[cells.index(Cell.UNKNOWN)].strip()
        line += inside.count("\n", 0, inside.find(stray))
        cause = tr("{text} is not a number; write 0 for floor and 1 for wall", text=shown(stray))
        raise problem(line, cause)
    return cells
