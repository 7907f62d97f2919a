"""Rows of symbols go in, whatever their format, and a map or a refusal comes out."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from numbers import Real
from typing import NamedTuple

import numpy as np

from lesson_lib.language import tr
from lesson_lib.maps.symbols import BLANK, SpelledSymbols, is_number, plain, spelling
from lesson_lib.tilemap import Symbols, TileMap, remember_symbols

MAX_SIDE = 4096
SPARE = 200  # lines or cells that labels and margins may add to a side
FLOORS = frozenset({".", "0", "-1"})  # the ways to write floor
_MOST_LISTED = 20
_IF_NO_ROW = tr(". Delete any line that is no row, such as a title")
_FLOOR, _WALL, _MUD, _UNKNOWN = range(4)

Walls = str | float | Iterable[str | float] | None


class Line(NamedTuple):
    number: int  # from 1, as an editor counts
    text: str


class Row(NamedTuple):
    line: int
    cells: Sequence[str]  # symbols; in a drawing, the characters of a string


class Legend(NamedTuple):
    """What a format's symbols mean when the user does not say. Spaces part the symbols."""

    walls: str
    floors: str
    mud: str = ""
    is_numeric: bool = False  # then a blank is floor, and every other number a wall

    def kind(self, name: str) -> int:
        if name in self.floors.split() or (self.is_numeric and name == BLANK):
            return _FLOOR
        if name in self.walls.split() or (self.is_numeric and is_number(name)):
            return _WALL
        return _MUD if name == self.mud else _UNKNOWN

    def knows(self, names: Iterable[str]) -> bool:
        return all(self.kind(name) != _UNKNOWN for name in names)


ART = Legend("#", ".", "~")
NUMBERS = Legend("1", "0", is_numeric=True)
_TILED_EXPORT = Legend("1", "-1", is_numeric=True)  # there, 0 is a tile like any other


class Reading:
    """One reading of a map: what the user chose, and what was found on the way."""

    def __init__(self, walls: Walls = None, layer: str | None = None) -> None:
        if not isinstance(walls, str | Real | Iterable | None):
            raise TypeError(f"walls must be some characters or a list of numbers, got {walls!r}")
        named = walls if isinstance(walls, Iterable) else [] if walls is None else [walls]
        self.walls = {spelling(plain(str(each))) for each in named}
        self._word = walls if isinstance(walls, str) else None  # "wall" or "12" may be one tile
        self._refusals: list[ValueError] = []
        self.knows_walls = walls is not None
        self.layer = None if layer is None else str(layer)
        self.layers: list[str] = []

    def choose_layer(self, names: list[str]) -> int:
        self.layers = [n if n not in names[:i] else f"{n} ({i + 1})" for i, n in enumerate(names)]
        if self.layer is None and len(names) == 1:
            return 0
        if self.layer not in self.layers:
            listed = _listed(map(shown, self.layers))
            cause = tr("the map's layers are {names}; choose one, with layer=", names=listed)
            raise problem(1, cause)
        return self.layers.index(self.layer)

    def refuse_without_walls(self, line: int, cause: str) -> None:
        """Refuse the map in the end, unless the user has vouched for it by naming its walls."""
        self._refusals.append(problem(line, cause))

    def tilemap(self, rows: Sequence[Row], legend: Legend) -> TileMap:
        symbols = _coded(rows)
        kinds = self._as_told(symbols) if self.knows_walls else self._by(legend, symbols, rows)
        grid = np.array(kinds, np.uint8)[symbols.codes]
        tilemap = TileMap(grid == _WALL, mud=np.argwhere(grid.T == _MUD))
        remember_symbols(tilemap, symbols)
        return tilemap

    def _as_told(self, symbols: Symbols) -> list[int]:
        walls = {self._word} if self._word in symbols.names else self.walls
        if walls and len(symbols.names) > 1 and walls.isdisjoint(symbols.names):
            raise problem(1, tr("none of those walls is in the map") + _advice(symbols))
        return [_WALL if name in walls else _FLOOR for name in symbols.names]

    def _by(self, legend: Legend, symbols: Symbols, rows: Sequence[Row]) -> list[int]:
        kinds = [legend.kind(name) for name in symbols.names]
        are_plain_walls = set(symbols.names) <= set(legend.walls.split())
        if _UNKNOWN in kinds:
            y, x = divmod(int(np.equal(kinds, _UNKNOWN)[symbols.codes].argmax()), len(rows[0][1]))
            self.refuse_without_walls(rows[y].line, _unknown(rows[y].cells[x], x + 1, legend))
        elif set(kinds) == {_WALL} and symbols.codes.size > 1 and not are_plain_walls:
            self.refuse_without_walls(
                rows[0].line, tr("no cell is empty, so every one would be a wall")
            )
        if self._refusals:
            raise ValueError(f"{self._refusals[0]}{_advice(symbols)}")
        return kinds


def _unknown(name: str, column: int, legend: Legend) -> str:
    words = tr("unknown symbol {text} in column {n}; write {wall} for wall and {floor} for floor")
    cause = tr(words, text=shown(name), n=column, wall=legend.walls, floor=legend.floors)
    return cause + (tr(", or ~ for mud") if legend.mud else "") + tr(_IF_NO_ROW)


def _advice(symbols: Symbols) -> str:
    counts = Counter(dict(zip(symbols.names, np.bincount(symbols.codes.ravel()), strict=True)))
    listed = _listed(f"{shown(name)} ({count})" for name, count in counts.most_common())
    return tr(
        ". The symbols are {symbols}. Say which of them are walls, with walls=", symbols=listed
    )


def _coded(rows: Sequence[Row]) -> Symbols:
    _check_rectangle(rows)
    names = tuple(sorted(symbols_in(rows)))
    if code := next((name for name in names if name[1:] and re.search(r'[][{}()"]', name)), None):
        cause = tr("{text} is not a cell; check its brackets and quotes", text=shown(code))
        raise problem(next(row.line for row in rows if code in row.cells), cause)
    codes = np.empty((len(rows), len(rows[0].cells)), np.min_scalar_type(len(names)))
    code_of = {name: code for code, name in enumerate(names)}
    for y, row in enumerate(rows):
        codes[y] = np.fromiter(map(code_of.__getitem__, row.cells), codes.dtype, len(row.cells))
    return SpelledSymbols(names, codes)


def _check_rectangle(rows: Sequence[Row]) -> None:
    width = commonest(len(row.cells) for row in rows)
    usual = next(row for row in rows if len(row.cells) == width)
    for height, (line, cells) in enumerate(rows, 1):
        check_side(line, max(height, len(cells)))
        if not cells:
            raise problem(line, tr("this row is empty; delete it, or keep only one map"))
        if len(cells) != width:
            cause = tr(
                "the map is ragged: this row has length {length}, "
                "but the row on line {line} has length {width}",
                length=len(cells),
                line=usual.line,
                width=width,
            )
            raise problem(line, cause + tr(_IF_NO_ROW))


def split_row(line: Line, separator: str | None) -> Row:
    """The symbols between the separators. None stands for any white space."""
    cells = line.text.split(separator, MAX_SIDE + SPARE) if line.text.strip(" ") else []
    check_side(line.number, len(cells) - SPARE)
    return Row(line.number, list(map(functools.cache(spelling), cells)))  # few, and often repeated


def symbols_in(rows: Iterable[Row]) -> set[str]:
    return set[str]().union(*(row.cells for row in rows))


def check_side(line: int, cells: int) -> None:
    if cells > MAX_SIDE:
        cause = tr("the map has more than {n:,} cells a side, which is the limit", n=MAX_SIDE)
        raise problem(line, cause)


def commonest(lengths: Iterable[int]) -> int:
    """Of two that are as common, the first."""
    return Counter(lengths).most_common(1)[0][0]


def problem(line: int, cause: str) -> ValueError:
    return ValueError(tr("line {line}: {cause}", line=line, cause=cause))


def flat_list(line: int) -> ValueError:
    cause = tr(
        "this is a flat list, which does not show where a row ends; put each row in brackets of "
        "its own, or keep the list in brackets and add a line such as width = 9"
    )
    return problem(line, cause)


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def shown(text: str) -> str:
    """A piece of the input, short enough for a message."""
    return repr(text if len(text) <= 24 else text[:24] + "...")


def _listed(texts: Iterable[str]) -> str:
    every = list(texts)
    return ", ".join(every[:_MOST_LISTED] + ["…"] * (len(every) > _MOST_LISTED))


# Tables, as spreadsheets, pandas, numpy and Tiled write them


def read_table(rows: list[Row], reading: Reading) -> TileMap:
    rows = _without_margins(_without_labels(rows, reading))
    symbols = symbols_in(rows)
    if "0" not in symbols and not symbols.isdisjoint("#.~"):
        return reading.tilemap(rows, ART)
    if "-1" not in symbols:
        return reading.tilemap(rows, NUMBERS)
    if sum(row.cells.count("0") - row.cells.count("-1") for row in rows) > 0:
        line = next(row.line for row in rows if "-1" in row.cells)
        reading.refuse_without_walls(line, tr("the floor may be 0, or -1 as Tiled writes it"))
    return reading.tilemap(rows, _TILED_EXPORT)


def _without_labels(rows: list[Row], reading: Reading) -> list[Row]:
    """Numbers that count the rows and the columns from a blank corner are labels."""
    top, left = _trimmed(rows[0].cells), _trimmed([row.cells[0] for row in rows if row.cells])
    for start in 0, 1:
        # ",1" above "1,0" is likelier a map with a blank cell, so one number from 1 is too few.
        has_corner = _blanks(top) > 0 and len(top) > 1 + start
        if has_corner and _counts_from(top[1:], start) and _counts_from(left[1:], start):
            return [Row(line, cells[1:]) for line, cells in rows[1:]]
    for side, edge in (tr("the first row"), top), (tr("the first column"), left):
        if len(numbers := list(filter(is_number, edge))) > 2 and _counts_from(numbers, 0):
            cause = tr("{side} counts upward, so it may be numbering or tiles", side=side)
            cause += tr("; delete it, or write the map as a nested array")
            inside = symbols_in(Row(line, cells[1:]) for line, cells in rows[1:])
            if not any(map(is_number, inside - {"0", "1"})):  # so they are hardly tiles
                raise problem(rows[0].line, cause)
            reading.refuse_without_walls(rows[0].line, cause)
    return rows


def _without_margins(rows: list[Row]) -> list[Row]:
    """Blank cells round the map are a margin if its floor is written. If not, they are floor."""
    filled = [place for place, row in enumerate(rows) if _trimmed(row.cells)]
    inner = rows[filled[0] : filled[-1] + 1] if filled else rows
    left = min(_blanks(row.cells) for row in inner)
    right = max(len(_trimmed(row.cells)) for row in inner)
    cropped = [Row(line, cells[left:right]) for line, cells in inner]
    if (symbols := symbols_in(cropped)) & FLOORS and BLANK not in symbols:
        return cropped
    longest = max(len(row.cells) for row in rows)  # a separator that closes the rows is dropped
    return [Row(line, cells[: max(right, longest - 1)]) for line, cells in rows]


def _blanks(cells: Iterable[str]) -> int:
    """How many blank cells come first."""
    return len(list(takewhile(BLANK.__eq__, cells)))


def _trimmed(cells: Sequence[str]) -> Sequence[str]:
    """Without the blank cells at the end."""
    return cells[: len(cells) - _blanks(reversed(cells))]


def _counts_from(cells: Sequence[str], start: int) -> bool:
    """Whether the cells are start, start + 1, start + 2 and so on."""
    return bool(cells) and all(cell == str(count) for count, cell in enumerate(cells, start))
