"""Maps on disk: any common encoding comes in, and no file is ever replaced."""

import codecs
import contextlib
import os
from pathlib import Path

from lesson_lib._support.catalogues import later
from lesson_lib._support.saved_files import require_saved_files
from lesson_lib.language import tr
from lesson_lib.maps import _grid
from lesson_lib.maps._art import format_map
from lesson_lib.maps._formats import FROM_TILED, check_size, parse_map
from lesson_lib.tilemap import TileMap

_FROM_SPREADSHEET = later("this is a workbook or an archive; export CSV from it, and read that")
_REFUSED_SUFFIXES = dict.fromkeys([".tmx", ".tmj"], FROM_TILED)
_REFUSED_SUFFIXES |= dict.fromkeys([".xlsx", ".ods"], _FROM_SPREADSHEET)
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_map(path: str | os.PathLike[str]) -> TileMap:
    """The map in a file, in any format that `parse_map` reads."""
    require_saved_files()
    with Path(path).expanduser().open("rb") as file:
        return parse_bytes(file.read(_grid.MAX_BYTES + 1), Path(path).name)


def write_map(tilemap: TileMap, path: str | os.PathLike[str]) -> None:
    """Save the map as text art in a new file. An existing file raises FileExistsError."""
    art = format_map(tilemap)
    if max(tilemap.width, tilemap.height) > _grid.MAX_SIDE:
        raise ValueError(f"a map of more than {_grid.MAX_SIDE:,} cells a side would not read back")
    target = Path(path).expanduser()
    if target.suffix.lower() in _REFUSED_SUFFIXES:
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


def parse_bytes(data: bytes, name: str) -> TileMap:
    """The map in the contents of a file called `name`."""
    if refusal := _REFUSED_SUFFIXES.get(Path(name).suffix.lower()):
        raise ValueError(tr(refusal))
    if data.startswith(_WORKBOOK_STARTS):
        raise ValueError(tr(_FROM_SPREADSHEET))
    check_size(len(data))
    text = _decode(data)
    if "\0" in text:
        raise _grid.problem(
            text.count("\n", 0, text.index("\0")) + 1, tr("this is not a text file")
        )
    return parse_map(text)


def _decode(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return data.decode("cp1252", errors="replace")  # then only a title can be garbled


def _likely_encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in data:  # UTF-16 without its mark: every plain character has one zero byte
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    return ["utf-8", "gb18030"]  # the second includes GBK
