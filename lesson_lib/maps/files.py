"""Text and files come in and go to the reader of their format. Text art goes out."""

import os
from pathlib import Path

import numpy as np

from lesson_lib import _checks
from lesson_lib.language import tr
from lesson_lib.maps.arrays import read_array
from lesson_lib.maps.core import MAX_SIDE, Reading, Walls, line_at, problem
from lesson_lib.maps.saved_files import require_saved_files
from lesson_lib.maps.symbols import plain
from lesson_lib.maps.text import read_lines
from lesson_lib.maps.tiled import read_tiled
from lesson_lib.tilemap import TileMap, grid_of

_MAX_BYTES = 64 * 2**20
_WORKBOOKS = ".xlsx", ".ods"
_WORKBOOK_STARTS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCODINGS = ["utf-8", "gb18030", "cp1252", "latin-1"]  # the last takes any bytes
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe\0"


def parse_map(text: str, *, walls: Walls = None, layer: str | None = None) -> TileMap:
    """The map in `text`: an array, rows of numbers, text art, Tiled's own file or Moving AI's.

    `walls` are the characters or tile numbers that are walls; all else is then floor. `layer`
    names one of several layers. The rows hold 0 for floor and 1 for wall, and `find` knows what
    each cell held. Text that is ragged, empty, ambiguous, unknown or too large raises a
    ValueError that names the line and the cause.
    """
    _checks.kind("text", text, str)
    _check_size(len(text))
    reading = Reading(walls, layer)
    if not (tilemap := read_tiled(text, reading)):
        text = plain(text)
        tilemap = read_array(text, reading) or read_lines(text, reading)
    if layer is not None and not reading.layers:
        raise problem(1, tr("this map has no layers, so leave out layer="))
    return tilemap


def read_map(
    path: str | os.PathLike[str], *, walls: Walls = None, layer: str | None = None
) -> TileMap:
    """The map in a file, in any format that `parse_map` reads, with the same options."""
    return parse_map(file_text(Path(path).expanduser()), walls=walls, layer=layer)


def format_map(tilemap: TileMap) -> str:
    """The map as text art: `#` for wall, `.` for floor, `~` for mud, and one line a row."""
    _checks.kind("tilemap", tilemap, TileMap)
    art = np.select([grid_of(tilemap).walls, grid_of(tilemap).muddy], [b"#", b"~"], b".")
    return "".join(row.tobytes().decode() + "\n" for row in art)


def write_map(tilemap: TileMap, path: str | os.PathLike[str]) -> None:
    """Save the map as text art in a new file. An existing file raises FileExistsError."""
    _checks.kind("tilemap", tilemap, TileMap)
    if max(tilemap.width, tilemap.height) > MAX_SIDE:
        raise ValueError(f"a map of more than {MAX_SIDE:,} cells a side would not read back")
    target = Path(path).expanduser()
    if (suffix := target.suffix).lower() in (*_WORKBOOKS, ".tmx", ".tmj"):
        cause = tr("a map is saved as text, so end its name in .txt, not {suffix}", suffix=suffix)
        raise ValueError(cause)
    require_saved_files()
    store(tilemap, target, "x")


def store(tilemap: TileMap, path: Path, mode: str) -> None:
    file = path.open(mode, encoding="utf-8", newline="\n")
    try:
        with file:
            file.write(format_map(tilemap))
    except OSError:
        path.unlink()  # the first rows alone would read back as a smaller map
        raise


def file_text(path: Path) -> str:
    require_saved_files()
    with path.open("rb") as file:
        return map_text(file.read(_MAX_BYTES + 1), path.name)


def map_text(data: bytes, name: str) -> str:
    """The text in the contents of a file called `name`."""
    if Path(name).suffix.lower() in _WORKBOOKS or data.startswith(_WORKBOOK_STARTS):
        raise ValueError(tr("this is a workbook or an archive; export CSV from it, and read that"))
    _check_size(len(data))
    if not data.strip(_BYTE_ORDER_MARKS):
        raise problem(1, tr("the map is empty"))
    if "\0" in (text := text_of(data)):
        cause = tr("this is not a text file; save the map as text, in UTF-8")
        raise problem(line_at(text, text.index("\0")), cause)
    return text


def text_of(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""


def _check_size(size: int) -> None:
    if size > _MAX_BYTES:
        most = _MAX_BYTES // 2**20
        raise ValueError(tr("the map is larger than {n} MB, which is the limit", n=most))
