"""Tidy the text, and recognise its format by its content."""

import re

from lesson_lib._support import checks
from lesson_lib._support.catalogues import later
from lesson_lib.language import tr
from lesson_lib.maps import _art, _grid
from lesson_lib.maps._arrays import read_array
from lesson_lib.maps._grid import Line, problem
from lesson_lib.maps._tables import NUMBERS_ONLY, read_table
from lesson_lib.tilemap import TileMap

FROM_TILED = later(
    "this is Tiled's own format; in Tiled, export CSV with File > Export As, and read that"
)

# What Chinese keyboards, word processors and web pages put in place of plain characters.
_PLAIN = {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_PLAIN |= dict(zip("、。【】“”‘’−–〜", ",.[]\"\"''--~", strict=True)) | {"…": "..."}
_PLAIN |= dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
_PLAIN |= dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\x1a", "")
_PLAIN |= dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
_DRAWN = re.compile(r"(?![^0-9]*+[0-9])(?:[.]|.*?(?:[#~]|[.][.]))")  # no digit, and a sign of art


def parse_map(text: str) -> TileMap:
    """The map in `text`: a nested array, rows of numbers, text art, Tiled CSV or Moving AI.

    The rows hold 0 for floor and 1 for wall. Text that is ragged, empty, ambiguous, unknown or
    too large raises a ValueError that names the line and the cause.
    """
    checks.kind("text", text, str)
    check_size(len(text))
    text = _plain(text)
    _refuse_tiled_documents(text)
    array = read_array(text)
    return _read_lines(text) if array is None else array


def check_size(size: int) -> None:
    if size > _grid.MAX_BYTES:
        most = _grid.MAX_BYTES // 2**20
        raise ValueError(tr("the map is larger than {n} MB, which is the limit", n=most))


def _plain(text: str) -> str:
    text = text.replace("\r\n", "\n")
    for fancy, plain in _PLAIN.items():  # much faster than str.translate on a large text
        text = text.replace(fancy, plain)
    return text


def _refuse_tiled_documents(text: str) -> None:
    start = text.lstrip()
    is_tmx = re.match(r"<\?xml|<map\s", start) and "<map" in start
    is_tmj = start.startswith("{") and '"layers"' in start and '"tile' in start
    if is_tmx or is_tmj or '"tiledversion"' in start:
        raise problem(1, tr(FROM_TILED))


def _read_lines(text: str) -> TileMap:
    lines = [line for line in _grid.filled_lines(text) if not line.text.startswith("```")]
    if not any(line.text.strip() for line in lines):
        raise problem(1, tr("the map is empty"))
    for place, line in enumerate(lines):
        if re.fullmatch(r"\s*+type\s++octile\s*+", line.text, re.IGNORECASE):
            return _art.read_moving_ai(lines[place:])
    legend = _legend(lines)
    return read_table(lines) if legend is None else _art.read_characters(lines, legend)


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
