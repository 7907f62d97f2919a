"""Find the row and column numbers round a table, so that they are never read as walls."""

import itertools
from collections.abc import Sequence

from lesson_lib.language import tr
from lesson_lib.maps import _grid
from lesson_lib.maps._grid import Cell, Row
from lesson_lib.maps._reading import Reading, needs_walls

_SURE = 5  # so many numbers in a run are no accident of tile numbers


def without_labels(
    rows: list[Row], heading: list[str], top: list[str], left: list[str], reading: Reading
) -> tuple[list[Row], int]:
    """The rows without their labels, and how many columns went from the left.

    `top` and `left` are the texts of the first row and column, `heading` those of a title above.
    """
    top, left = _without_blank_end(top), _without_blank_end(left)
    line, beside, gone = rows[0].line, _from_column(rows, 1), (0, 0)
    if columns := _columns_under_a_corner(rows, top, left):
        gone = 1, columns
    elif _names_columns(heading, rows[0]) and (_counts(left, 0) or _counts(left, 1)):
        gone = 0, 1
    elif _is_lone_label(top, rows[1:], line, tr("the first row"), reading):
        gone = 1, 0
    elif _is_lone_label(left, beside, line, tr("the first column"), reading):
        gone = 0, 1
    if gone[0]:
        reading.notes.append(tr("The first row was left out, as it numbers the columns."))
    if gone[1]:
        reading.notes.append(tr("The first column was left out, as it numbers the rows."))
    return _from_column(rows[gone[0] :], gone[1]), gone[1]


def _without_blank_end(texts: list[str]) -> list[str]:
    return list(itertools.dropwhile(lambda text: not _grid.unquoted(text), texts[::-1]))[::-1]


def _from_column(rows: list[Row], column: int) -> list[Row]:
    return [Row(line, cells[column:]) for line, cells in rows]


def _counts(texts: Sequence[str], start: int) -> bool:
    """Whether the texts are start, start + 1, start + 2 and so on."""
    return bool(texts) and all(
        _grid.classify(text) < Cell.BLANK and float(_grid.unquoted(text).partition(",")[0]) == count
        for count, text in enumerate(texts, start)
    )


def _columns_under_a_corner(rows: list[Row], top: list[str], left: list[str]) -> int:
    """How many columns hold row labels, when the first row numbers the columns after them."""
    if len(rows) < 2:
        return 0
    corner = len(list(itertools.takewhile(lambda cell: cell >= Cell.BLANK, rows[0].cells)))
    if corner and len(top) - corner > 2 and _counts(top[corner:], 0):
        return corner
    blank_corner = rows[0].cells[0] == Cell.BLANK
    for start in (0, 1):
        if not _counts(left[1:], start):
            continue
        printed = len(rows[0].cells) + 1 == len(rows[1].cells)  # print(table) leaves no corner
        if printed and len(top) > 1 and _counts(top, start):
            return 1
        # ",1" above "1,0" is likelier a map with a blank cell, so one number from 1 is too few.
        enough = len(top) > 1 + start if blank_corner else min(len(top), len(left)) > 3
        if enough and _counts(top[1:], start):
            return 1
    any_numbers_on_top = blank_corner and Cell.UNKNOWN not in rows[0].cells
    return int(any_numbers_on_top and len(left) > 3 and _counts(left[1:], 0))


def _names_columns(heading: list[str], row: Row) -> bool:
    """Whether a title names every column but the first, as `,A,B,C` does."""
    names = [text for text in heading if _grid.unquoted(text)]
    return len(names) == len(row.cells) - 1 > 1 and not _grid.unquoted(heading[0])


def _is_lone_label(
    texts: list[str], rest: list[Row], line: int, side: str, reading: Reading
) -> bool:
    """Whether a first row or column that has no corner to give it away is only numbering."""
    from_zero = len(texts) > 2 and _counts(texts, 0)
    if not from_zero and not (len(texts) >= _SURE and _counts(texts, 1)):
        return False
    has_tiles = any(Cell.OTHER_NUMBER in cells or Cell.MINUS_ONE in cells for _, cells in rest)
    if not from_zero and has_tiles:
        return False
    if from_zero and any(row.cells for row in rest) and not has_tiles:
        return True
    if reading.is_told:
        return False
    cause = tr("{side} counts upward, which is ambiguous: it may be numbering or tiles", side=side)
    raise needs_walls(line, cause + tr("; delete it if it is no part of the map"))
