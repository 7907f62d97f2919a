"""Rows of numbers, as spreadsheets, pandas, numpy and Tiled write them."""

import re

from lesson_lib.language import tr
from lesson_lib.maps import _grid
from lesson_lib.maps._grid import Cell, Line, Row, problem, shown
from lesson_lib.maps._labels import without_labels
from lesson_lib.maps._reading import Reading, needs_walls, with_floor
from lesson_lib.maps._titles import is_title, left_out, may_be_tiles
from lesson_lib.tilemap import TileMap

NUMBERS_ONLY = re.compile(r"""[-+0-9.eE,;"'\s]++""")
_BLANK = bytes([Cell.BLANK])


def read_table(lines: list[Line], reading: Reading) -> TileMap:
    separator = _separator(lines)
    lines = [line for line in lines if separator == "\t" or line.text.strip()]
    heading, lines = _split_off_titles(lines, separator, reading)
    rows, firsts = [], []
    for line in lines:
        texts = _split(line, separator)
        rows.append(Row(line.number, _grid.classify_all(texts)))
        firsts.append(texts[0])
    rows, skipped = without_labels(rows, heading, _split(lines[0], separator), firsts, reading)
    cropped, margin = _without_margins(rows)
    if margin or len(cropped) < len(rows):
        reading.notes.append(tr("The blank rows and columns round the map were left out."))
    by_number, start = dict(lines), skipped + margin
    texts_of = (
        (line, _split(Line(line, by_number[line]), separator)[start : start + len(cells)])
        for line, cells in cropped
    )
    if reading.is_told:
        return reading.as_told(texts_of)
    for row in rows:
        if Cell.UNKNOWN in row.cells:
            if all(cell >= Cell.BLANK for each in rows for cell in each.cells):  # not one number
                raise _no_known_map(lines[0])
            line = next(line for line in lines if line.number == row.line)
            raise _not_a_number(line, separator, skipped + row.cells.index(Cell.UNKNOWN))
    grid = _grid.rectangle(cropped)
    is_tiled = (grid == Cell.MINUS_ONE).any()  # there, 0 is a tile like any other
    if grid.shape[1] == 1 and not is_tiled:
        _refuse_run_together_digits(lines)
    floor = Cell.MINUS_ONE if is_tiled else Cell.ZERO
    everything = (text for _, row in texts_of for text in row)
    return with_floor((grid != floor) & (grid != Cell.BLANK), everything)


def _separator(lines: list[Line]) -> str | None:
    """What parts the cells, judged without the titles. None stands for spaces."""
    plain = [line for line in lines if NUMBERS_ONLY.fullmatch(line.text)] or lines[-1:]
    sample = "\n".join(line.text[:200] for line in plain)
    if "," in sample:  # they may yet be decimal commas
        between = re.search(r"""[\d"] *+([;\t])[;\t ]*+[-\d"]""", sample)
        return between[1] if between else ","
    if ";" in sample:
        return ";"
    return "\t" if "\t" in sample and not re.search(r"""[\d"] ++[-\d"]""", sample) else None


def _split(line: Line, separator: str | None) -> list[str]:
    text = line.text.removesuffix(";") if separator == "," else line.text
    if text[:1] in "\"'" and text[-1:] == text[:1]:  # a whole row in one spreadsheet cell
        text = _grid.unquoted(text)
    texts = text.split(separator, _grid.MAX_SIDE + _grid.SPARE)
    if len(texts) > _grid.MAX_SIDE + _grid.SPARE:
        raise _grid.too_large(line.number, "columns")
    return texts or [""]


def _is_number(text: str) -> bool:
    return _grid.classify(text) < Cell.BLANK


def _split_off_titles(
    lines: list[Line], separator: str | None, reading: Reading
) -> tuple[list[str], list[Line]]:
    """The cells of the last title, and the lines below it and below any empty rows after it."""
    width = len(_split(lines[-1], separator))
    heading: list[str] = []
    start, is_tiled = 0, any("-1" in line.text for line in lines[1:])
    for place, line in enumerate(lines):
        texts = _split(line, separator)
        if not any(map(_grid.unquoted, texts)):
            if heading and not all(map(_grid.unquoted, heading[1:])):  # not under column names
                start = place + 1
        elif not is_title(line.text, texts, width, _is_number):
            return heading, lines[start:]
        elif separator and may_be_tiles(texts, width, _is_number, is_tiled):
            if reading.is_told:
                return heading, lines[start:]
            cause = tr(
                "this line is ambiguous: it may name the columns, or be a row of named tiles"
            )
            raise needs_walls(line.number, cause + tr("; delete it if it is no part of the map"))
        else:
            heading, start = texts, place + 1
            reading.notes.append(left_out(line.text))
    if heading and reading.is_told:  # every cell is a word
        reading.notes.clear()
        return [], lines
    if heading:
        raise _no_known_map(lines[0])
    raise problem(lines[0].number, tr("the map is empty: every cell is blank"))


def _without_margins(rows: list[Row]) -> tuple[list[Row], int]:
    """Drop the blank cells round the map. Returns the rows, and the columns gone from the left."""
    filled = [place for place, row in enumerate(rows) if row.cells.strip(_BLANK)]
    inner = rows[filled[0] : filled[-1] + 1] if filled else rows
    left = min(len(row.cells) - len(row.cells.lstrip(_BLANK)) for row in inner)
    right = max(len(row.cells.rstrip(_BLANK)) for row in inner)
    cropped = [Row(line, cells[left:right]) for line, cells in inner]
    floor_is_written = any(Cell.ZERO in cells or Cell.MINUS_ONE in cells for _, cells in cropped)
    if floor_is_written and not any(Cell.BLANK in cells for _, cells in cropped):
        return cropped, left
    # Here blank cells are floor. Only a separator that closes the longest rows is dropped.
    longest = max(len(row.cells) for row in rows)
    return [Row(line, cells[: max(right, longest - 1)]) for line, cells in rows], 0


def _no_known_map(first: Line) -> ValueError:
    return needs_walls(
        first.number,
        tr(
            "{text} begins no map that is known; write rows of 0 and 1, "
            "or of # for wall and . for floor",
            text=shown(first.text),
        ),
    )


def _not_a_number(line: Line, separator: str | None, column: int) -> ValueError:
    text = _split(line, separator)[column].strip()
    return needs_walls(
        line.number,
        tr(
            "{text} in column {n} is not a number; write 0 for floor and 1 for wall, "
            "with the same separator throughout",
            text=shown(text),
            n=column + 1,
        ),
    )


def _refuse_run_together_digits(lines: list[Line]) -> None:
    for number, text in lines:
        if re.fullmatch(r"[0-9]{2,}", digits := _grid.unquoted(text.strip(",; \t"))):
            cause = tr(
                "{text} is ambiguous: one number, or one digit a cell? "
                "Put commas between the cells",
                text=shown(digits),
            )
            raise needs_walls(number, cause)
