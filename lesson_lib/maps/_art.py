"""Maps with one character a cell: text art, letters, bare 0s and 1s, and Moving AI's files."""

import re

import numpy as np

from lesson_lib._support import checks
from lesson_lib._support.grid import grid_of
from lesson_lib.language import tr
from lesson_lib.maps import _grid
from lesson_lib.maps._grid import Line, Row, problem, shown
from lesson_lib.maps._reading import Reading, needs_walls
from lesson_lib.maps._titles import is_title, left_out
from lesson_lib.tilemap import TileMap

_FLOOR, _WALL, _MUD = 0, 1, 2
ART = {".": _FLOOR, "#": _WALL, "~": _MUD}
BITS = {"0": _FLOOR, "1": _WALL}
_MOVING_AI = dict.fromkeys(".GS", _FLOOR) | dict.fromkeys("@OTW", _WALL)


def format_map(tilemap: TileMap) -> str:
    """The map as text art: `#` for wall, `.` for floor, `~` for mud, and one line a row."""
    checks.kind("tilemap", tilemap, TileMap)
    art = np.select([grid_of(tilemap).walls, grid_of(tilemap).muddy], [b"#", b"~"], b".")
    return "".join(row.tobytes().decode() + "\n" for row in art)


def bare(text: str) -> str:
    """A row without the quotes and the last separators that a spreadsheet puts round it."""
    return _grid.unquoted(text.rstrip(",; \t"))


def read_characters(lines: list[Line], legend: dict[str, int], reading: Reading) -> TileMap:
    lines = [Line(number, row) for number, text in lines if (row := bare(text))]
    width = len(lines[-1].text)
    while len(lines) > 1 and is_title(lines[0].text, lines[0].text, width, legend.__contains__):
        reading.notes.append(left_out(lines.pop(0).text))
    return _as_map(lines, legend)


def drawn_rows(text: str, reading: Reading) -> list[Line]:
    """The lines of a drawing in which a space is a cell, without titles or trailing spaces."""
    texts = text.split("\n", 2 * (_grid.MAX_SIDE + _grid.SPARE))
    lines = [Line(*each) for each in enumerate(texts, 1) if not each[1].startswith("```")]
    if all(text.startswith('"') for _, text in lines if text.strip()):  # as a spreadsheet saves it
        lines = [Line(number, re.sub(r'^"|"[,;\s]*+$', "", text)) for number, text in lines]
    filled = [place for place, line in enumerate(lines) if line.text.strip()]
    if not filled:
        raise problem(1, tr("the map is empty"))
    width = len(lines[filled[-1]].text.rstrip())
    while len(filled) > 1:
        first, others = lines[filled[0]], set().union(*(lines[i].text for i in filled[1:]))
        if not is_title(first.text.strip(), first.text.strip(), width, others.__contains__):
            break
        if reading.walls & set(first.text) - {" "}:
            cause = tr(
                "this may be a title or a row; delete a title, or write a row's letters as ."
            )
            raise problem(first.number, cause)
        reading.notes.append(left_out(first.text))
        lines[filled.pop(0)] = Line(first.number, "")
    rows = [
        place
        for place, line in enumerate(lines)
        if place in filled[:1] + filled[-1:] or len(line.text) >= width
    ]
    lines = lines[min(rows) : max(rows) + 1]
    if not any(line.text for line in lines[1::2]):  # it is double-spaced
        lines = lines[::2]
    if all(
        len(t) > 4 and not t[1::2].strip() and " " not in t[::2]
        for t in (each.text.rstrip() for each in lines)
    ):
        cause = tr(
            "these spaces may be floor, or only part the cells; "
            "write . for floor, or commas between the cells"
        )
        raise problem(lines[0].number, cause)
    return [Line(number, row.rstrip()) for number, row in lines]


def read_letters(lines: list[Line], reading: Reading) -> TileMap:
    """A row that ends short goes on in spaces."""
    longest = max(lines, key=lambda line: len(line.text.rstrip()))
    width = max(len(longest.text.rstrip()), min(len(line.text) for line in lines))
    if width > _grid.MAX_SIDE or len(lines) > _grid.MAX_SIDE:
        raise _grid.too_large(longest.number, "columns" if width > _grid.MAX_SIDE else "rows")
    if tabbed := next((line for line in lines if "\t" in line.text.rstrip()), None):
        raise problem(tabbed.number, tr("a tab may stand for any number of cells; write spaces"))
    return reading.as_told((number, text.ljust(width)[:width]) for number, text in lines)


def read_moving_ai(lines: list[Line], reading: Reading) -> TileMap:
    """`lines` begins with the `type` line."""
    lines = [Line(number, row) for number, text in lines if (row := text.strip())]
    header, body = lines[1:4], lines[4:]
    words = " ".join(line.text[:40].lower() for line in header)
    sizes = dict(re.findall(r"(height|width)\s+([0-9]+)\s", words))
    if len(sizes) < 2 or header[-1].text.lower() != "map":
        raise problem(lines[0].number, tr("the next lines must be 'height N', 'width N' and 'map'"))
    width, height = int(sizes["width"]), int(sizes["height"])
    if max(width, height) > _grid.MAX_SIDE:
        raise _grid.too_large(header[0].number, "columns" if width > height else "rows")
    for number, row in body:
        if len(row) != width:
            cause = tr("this row has length {n}, but the width is {width}", n=len(row), width=width)
            raise problem(number, cause)
    if not body or len(body) != height:
        cause = tr("found {n} rows, but the height is {height}", n=len(body), height=height)
        raise problem(lines[-1].number, cause)
    return reading.as_told(body) if reading.is_told else _as_map(body, _MOVING_AI)


def _as_map(lines: list[Line], legend: dict[str, int]) -> TileMap:
    unknown = re.compile(f"[^{re.escape(''.join(legend))}]")
    codes = str.maketrans(legend)
    rows = []
    for number, text in lines:
        if stray := unknown.search(text, 0, _grid.MAX_SIDE):
            wall = " ".join(sign for sign in legend if legend[sign] == _WALL)
            floor = " ".join(sign for sign in legend if legend[sign] == _FLOOR)
            cause = tr(
                "unknown character {text} in column {n}; "
                "write {wall} for wall and {floor} for floor",
                text=shown(stray[0]),
                n=stray.start() + 1,
                wall=wall,
                floor=floor,
            )
            raise needs_walls(number, cause + (tr(", or ~ for mud") if legend is ART else ""))
        if len(text) > _grid.MAX_SIDE:
            raise _grid.too_large(number, "columns")
        rows.append(Row(number, text.translate(codes).encode()))
    grid = _grid.rectangle(rows)
    return TileMap((grid == _WALL).astype(np.uint8), mud=np.argwhere(grid.T == _MUD))
