"""Tidy the text, and recognise its format by its content."""

import contextlib
import re
from collections import Counter

from lesson_lib._support import checks
from lesson_lib.language import tr
from lesson_lib.maps import _arrays, _art, _grid, _tiled
from lesson_lib.maps._grid import Line, problem
from lesson_lib.maps._reading import NeedsWalls, Reading, Walls, needs_walls
from lesson_lib.maps._tables import NUMBERS_ONLY, read_table
from lesson_lib.tilemap import TileMap

_DRAWN = re.compile(r"(?![^0-9]*+[0-9])(?:[.]|.*?(?:[#~]|[.][.]))")  # no digit, and a sign of art


def parse_map(text: str, *, walls: Walls = None, layer: str | None = None) -> TileMap:
    """The map in `text`: an array, rows of numbers, text art, Tiled's own file or Moving AI's.

    `walls` are the characters or tile numbers that are walls; all else is then floor. `layer`
    names one of several layers. The rows hold 0 for floor and 1 for wall. Text that is ragged,
    empty, ambiguous, unknown or too large raises a ValueError that names the line and the cause.
    """
    checks.kind("text", text, str)
    return read_text(text, Reading(walls, layer))


def read_text(text: str, reading: Reading) -> TileMap:
    check_size(len(text))
    try:
        tilemap = _read(text, reading)
    except NeedsWalls as error:
        found = survey(text, reading.layer)
        raise ValueError(f"{error}{found.advice() if found else ''}") from None
    if reading.layer is not None and not reading.layers:
        raise problem(1, tr("this map has no layers, so leave out layer="))
    return tilemap


def survey(text: str, layer: str | None) -> Reading | None:
    """The symbols of the map, if it can be read at all once someone says which are walls."""
    with contextlib.suppress(ValueError):
        _read(text, reading := Reading((), layer))
        return reading
    return None


def check_size(size: int) -> None:
    if size > _grid.MAX_BYTES:
        most = _grid.MAX_BYTES // 2**20
        raise ValueError(tr("the map is larger than {n} MB, which is the limit", n=most))


def _read(text: str, reading: Reading) -> TileMap:
    if tiled := _tiled.read(text, reading):
        return tiled
    text = _grid.plain(text)
    found = _arrays.read(text, reading)
    if isinstance(found, TileMap):
        return found
    if found:  # the rows are strings in a program
        if reading.is_told and not _is_table(found):
            return _art.read_letters(found, reading)
        return _by_lines(found, reading, titled=False)
    lines = [line for line in _grid.filled_lines(text) if not line.text.startswith("```")]
    if not any(line.text.strip() for line in lines):
        raise problem(1, tr("the map is empty"))
    for place, line in enumerate(lines):
        if re.fullmatch(r"\s*+type\s++octile\s*+", line.text, re.IGNORECASE):
            return _art.read_moving_ai(lines[place:], reading)
    if reading.is_told and not _is_table(lines):
        return _art.read_letters(_art.drawn_rows(text, reading), reading)
    return _by_lines(lines, reading)


def _by_lines(lines: list[Line], reading: Reading, *, titled: bool = True) -> TileMap:
    legend = None if reading.is_told else _legend(lines)
    tilemap = _art.read_characters(lines, legend, reading) if legend else read_table(lines, reading)
    if not titled and reading.notes:  # a list of strings has no title to leave out
        raise needs_walls(lines[0].number, tr("the first row is not like the others"))
    return tilemap


def _is_table(lines: list[Line]) -> bool:
    """Whether something parts the cells. Spaces do so only between numbers: they may be floor."""
    rows = [row for line in lines if (row := _art.bare(line.text[: 20 * _grid.MAX_SIDE]))]
    marks = Counter(len(re.findall(r"[,;\t]", line.text.strip(" "))) for line in lines)
    usual, count = marks.most_common(1)[0]
    numbers = [row for row in rows if NUMBERS_ONLY.fullmatch(row) and re.search("[0-9]", row)]
    is_spaced = (
        all(" " in row for row in numbers) and len({len(row.split()) for row in numbers}) <= 2
    )
    is_parted = (
        any(re.search(r"[,;\t]", row) for row in rows) and usual > 0 and 2 * count >= len(lines)
    )
    has_commas = any("," in row for row in numbers)
    return is_parted or (
        2 * len(numbers) >= len(rows) > 0 and (is_spaced or has_commas or "-1" in rows)
    )


def _legend(lines: list[Line]) -> dict[str, int] | None:
    """What each character means, or None for a table. Titles and slips are outvoted."""
    rows = [row for line in lines if (row := _art.bare(line.text[: 2 * _grid.MAX_SIDE]))]
    numbers = [row for row in rows if NUMBERS_ONLY.fullmatch(row) and re.search("[0-9]", row)]
    drawn = [row for row in rows if _DRAWN.match(row)]
    if len(drawn) > len(numbers) or (drawn and not rows[-1].strip("#.~")):
        return _art.ART
    bits = sum(len(row) > 1 and not row.strip("01") for row in numbers)
    parted = any(re.search(r"[,;\s]", row) for row in numbers[-1:])
    return _art.BITS if 2 * bits >= len(numbers) > 0 and not parted and "-1" not in rows else None
