"""Maps on disk: any common encoding comes in, and no file is ever replaced."""

import json
import os
from pathlib import Path

from lesson_lib._support.catalogues import later
from lesson_lib._support.saved_files import require_saved_files
from lesson_lib.language import tr
from lesson_lib.maps import _grid
from lesson_lib.maps._art import format_map
from lesson_lib.maps._formats import check_size, parse_map
from lesson_lib.maps._reading import Walls
from lesson_lib.tilemap import TileMap

_FROM_SPREADSHEET = later("this is a workbook or an archive; export CSV from it, and read that")
_WORKBOOKS = ".xlsx", ".ods"
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_map(
    path: str | os.PathLike[str], *, walls: Walls = None, layer: str | None = None
) -> TileMap:
    """The map in a file, in any format that `parse_map` reads, with the same options."""
    require_saved_files()
    with Path(path).expanduser().open("rb") as file:
        text = map_text(file.read(_grid.MAX_BYTES + 1), Path(path).name)
    return parse_map(text, walls=walls, layer=layer)


def write_map(tilemap: TileMap, path: str | os.PathLike[str]) -> None:
    """Save the map as text art in a new file. An existing file raises FileExistsError."""
    art = format_map(tilemap)
    if max(tilemap.width, tilemap.height) > _grid.MAX_SIDE:
        raise ValueError(f"a map of more than {_grid.MAX_SIDE:,} cells a side would not read back")
    target = Path(path).expanduser()
    if target.suffix.lower() in (*_WORKBOOKS, ".tmx", ".tmj"):
        raise ValueError(
            tr(
                "a map is saved as text, so end its name in .txt, not {suffix}",
                suffix=target.suffix,
            )
        )
    require_saved_files()
    file = target.open("x", encoding="utf-8", newline="\n")
    try:
        with file:
            file.write(art)
    except OSError:
        target.unlink()  # the first rows alone would read back as a smaller map
        raise


def map_text(data: bytes, name: str) -> str:
    """The text in the contents of a file called `name`."""
    if Path(name).suffix.lower() in _WORKBOOKS or data.startswith(_WORKBOOK_STARTS):
        raise ValueError(tr(_FROM_SPREADSHEET))
    check_size(len(data))
    text = text_of(data)
    if "\0" in text:
        raise _grid.problem(
            text.count("\n", 0, text.index("\0")) + 1, tr("this is not a text file")
        )
    return text


def text_of(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    likely = json.detect_encoding(data)
    if likely == "utf-8" and b"\0" in data:  # UTF-16 with no mark, and a Chinese first character
        likely = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return UnicodeDammit(data, user_encodings=[likely, "gb18030", "cp1252"]).unicode_markup or ""
