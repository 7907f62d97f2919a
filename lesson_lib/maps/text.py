"""Maps with a line for each row: drawings, tables and Moving AI's files.

One rule finds the rows. A line of writing (a word, a date or a comment) is a caption, and so are
numbers that give the map's size. Every other line is a row. The rows stand together, with captions
only above and below them. A line that could be either is refused.
"""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile
from typing import NamedTuple

from lesson_lib.language import tr
from lesson_lib.maps import core
from lesson_lib.maps.core import ART, NUMBERS, Legend, Line, Reading, Row, problem, shown
from lesson_lib.maps.symbols import BLANK, is_number
from lesson_lib.tilemap import TileMap

_BITS = Legend("1", "0")
_MOVING_AI = Legend("@ O T W", ". G S")
_MOST_LINES = 2 * (core.MAX_SIDE + core.SPARE)  # a blank line may follow each row
_SAMPLE = 100  # so many lines show how all are written
_WRITING = re.compile(
    r"""(?i)([a-z])(?!\1)([a-z])\2?(?!\1|\2)[a-z]           # three different letters together
    | ([^\W\x00-\x7f])(?!\3)\w | [a-z\d][^\W\x00-\x7f]      # a word in another script
    | \d{4}[-/.]\d\d?[-/.]\d | \d[-/.]\d\d?[-/.]\d{4}       # a date
    | ^\W*+\d++\ ?[x×]\ ?\d++\W*+$ | ^[a-z]{1,2}\W*+\d\d?$  # 9x5, or L1
    | ^(?-i:[A-Za-z][aeiouy])(?:\ [a-z]|$)                  # a word of two letters
    | ^\s*+(?:;[^;]*+$|//|::)                               # a comment""",
    re.X,
)
# Writing that tiles do not spell by chance, such as Cave, MAP 2 and 第2关.
_NAME = re.compile(r"(?<![A-Za-z])[A-Z][a-z]{2,}+(?![A-Z])|[A-Za-z]{3} \d|(?i:level)|第.{1,3}关")
_UNDERLINE = re.compile(r"\s*+(?:[-=_*;]{3,}+|#)[\s,;]*+")
_ONLY_NUMBERS = re.compile(r"""[-+.eE,;"'\s]*+(?:[0-9][-+0-9.eE,;"'\s]*+)?""")
_FEW_NUMBERS = re.compile(r"(?:[#(]|[A-Za-z]{1,2})?[ :=]{0,2}+(?:[0-9]++[\s,;:()]*+){1,8}+")
_TWO_NUMBERS = re.compile(r"\s*+[0-9]++[\s,;]++[0-9]++[\s,;]*+")
_QUOTED = re.compile(r"""\s*+(?:"([^"]*+)"|'([^']*+)')([,;\t]*+)\s*+""")
_CODE = re.compile(r"""[=(,+]\s*+(["']).+\1|(["']).+\2\s*+[,+;)]""")
_REPEATS = re.compile(r"(?=.*[2-9]#|.*[1-9][0-9]#)[-_#0-9]++")
_IN_DOUBT = tr("{text} may or may not be a row; delete it, or write it like the other rows")
_TWO_MAPS = tr("{text} is not a row, but more rows follow; keep only one map")
_NO_MAP = tr(
    "{text} begins no map that is known; write rows of 0 and 1, or of # for wall and . for floor"
)


def read_lines(text: str, reading: Reading) -> TileMap:
    """The map in a text that may have captions."""
    lines = _numbered(text)
    for place, line in enumerate(lines):
        if re.fullmatch(r"(?i)\s*+type\s++octile\s*+", line.text):
            return _read_moving_ai(lines[place:], reading)
    writing = _writing(lines)
    lines = _unquoted(lines, writing)
    layout = _layout(lines, writing)
    lines = _without_size(_without_captions(lines, writing, layout, reading), layout, reading)
    if layout.separator:
        spaces = " " if layout.separator == "\t" else None  # tabs alone make a row of blank cells
        rows = [line for line in lines if line.text.strip(spaces)]
        return core.read_table(list(map(layout.row, rows)), reading)
    lines = _without_spacing(lines, layout, reading)
    if reading.knows_walls:  # all else is floor, so nothing below would refuse these
        filled = _stripped(lines)
        _refuse_numbering(filled, reading)
        _refuse_shorthand(filled, reading)
    return _read_drawing(lines, reading)


def read_rows(lines: list[Line], reading: Reading) -> TileMap:
    """The map in lines that are known to be its rows, such as the strings in a list."""
    if (layout := _layout(lines, set())).separator:
        return core.read_table(list(map(layout.row, lines)), reading)
    return _read_drawing(lines, reading)


def _numbered(text: str) -> list[Line]:
    texts = text.rstrip("\n").split("\n", _MOST_LINES)
    core.check_side(len(texts), len(texts) - _MOST_LINES + core.MAX_SIDE)
    return [Line(n, text) for n, text in enumerate(texts, 1) if not text.startswith("```")]


def _stripped(lines: list[Line]) -> list[Line]:
    """The lines that are not blank, without the spaces at their ends."""
    return [Line(number, row) for number, text in lines if (row := text.strip())]


def _unquoted(lines: list[Line], writing: set[int]) -> list[Line]:
    """A spreadsheet puts quotes round a whole row that it holds in one cell."""
    quoted = {
        n: "".join(found.groups("")) for n, text in lines if (found := _QUOTED.fullmatch(text))
    }
    are_all = all(n in quoted or n in writing or not text.strip() for n, text in lines)
    return [Line(n, quoted.get(n, text)) for n, text in lines] if are_all else lines


def _read_moving_ai(lines: list[Line], reading: Reading) -> TileMap:
    """`lines` begins with the `type` line."""
    lines = _stripped(lines)
    header = " ".join(line.text[:40].lower() for line in lines[1:4])
    sizes = {side: int(n) for side, n in re.findall(r"(height|width)\s+([0-9]+)\s", header)}
    if len(sizes) < 2 or not header.endswith(" map"):
        raise problem(lines[0].number, tr("the next lines must be 'height N', 'width N' and 'map'"))
    for number, row in lines[4:]:
        if (n := len(row)) != sizes["width"]:
            cause = tr("this row has length {n}, but the width is {width}", n=n, **sizes)
            raise problem(number, cause)
    if (n := len(lines[4:])) != sizes["height"]:
        cause = tr("found {n} rows, but the height is {height}", n=n, **sizes)
        raise problem(lines[-1].number, cause)
    return reading.tilemap([Row(*line) for line in lines[4:]], _MOVING_AI)


# How the rows are written


class _Layout(NamedTuple):
    """What the lines without writing look like, to compare a doubtful line with."""

    separator: str  # empty in a drawing, where each character is a cell
    width: int = 0
    symbols: frozenset[str] = frozenset()

    def row(self, line: Line) -> Row:
        if not self.separator:
            return Row(line.number, line.text.rstrip(",; \t")[: core.MAX_SIDE + 1])
        text = line.text.rstrip().removesuffix(";") if self.separator == "," else line.text
        return core.split_row(Line(line.number, text), self.separator.strip(" ") or None)

    def known(self, line: Line) -> list[bool]:
        """For each cell that is not blank, whether the map has such cells."""
        cells = filter(str.strip, self.row(line).cells)
        is_numeric = self.separator != "" and any(map(is_number, self.symbols or "0"))
        return [cell in self.symbols or (is_numeric and is_number(cell)) for cell in cells]

    def lengths(self, line: Line) -> set[int]:
        """In a drawing, the spaces at the end of a line may be cells or not."""
        return {len(self.row(line).cells)} | (set() if self.separator else {len(line.text)})

    def fits(self, line: Line) -> bool:
        return self.width in self.lengths(line)

    def resembles(self, line: Line) -> bool:
        """Whether the map's symbols make up most of the line, or stand at both its ends."""
        known = self.known(line) or [False]
        return 2 * sum(known) + known[0] > len(known) or (known[0] and known[-1])

    def is_stray(self, line: Line) -> bool:
        """Whether a line has numbers, or other foreign symbols, that make no row."""
        text, is_foreign = line.text, not any(self.known(line))
        if text.isdigit() and self.fits(line):
            return False
        if _FEW_NUMBERS.fullmatch(text) or _TWO_NUMBERS.fullmatch(text):
            return not (self.fits(line) and self.resembles(line))
        if not text[:1].strip() or self.resembles(line):
            return False
        if re.search("[0-9]", text):
            return is_foreign or not self.fits(line)
        return is_foreign and max(self.lengths(line)) < self.width


def _layout(lines: list[Line], writing: set[int]) -> _Layout:
    if not (filled := [line for line in lines if line.text.strip(",; \t")]):
        raise problem(1, tr("the map is empty"))
    plain = [line for line in filled if line.number not in writing]
    sample = (plain or filled)[:_SAMPLE]
    texts = [line.text.rstrip(" ")[: 30 * core.MAX_SIDE] for line in sample]
    layout = _Layout(_separator(texts, are_words=not plain))
    lengths = sorted((n for line in sample for n in layout.lengths(line)), reverse=True)
    width = core.commonest(lengths)
    if not plain and 2 * lengths.count(width) <= len(sample):
        raise _refusal(filled[0], _NO_MAP)  # words are tiles only if they line up
    full = [line for line in sample if max(layout.lengths(line)) >= width or line.text[0] == " "]
    body = [line for line in full if not re.search("[0-9]", line.text)]
    if len(body) < 2 or 2 * len(body) < len(full):  # the map itself has digits
        body = [line for line in full if not _TWO_NUMBERS.fullmatch(line.text)]
    symbols = core.symbols_in(map(layout.row, body))
    return _Layout(layout.separator, width, frozenset(symbols - {BLANK, "\t"}))


def _separator(texts: list[str], *, are_words: bool) -> str:
    """What parts the cells in most of these lines. It is empty if nothing does."""
    are_numbers = _most(texts, _ONLY_NUMBERS.fullmatch)
    inner = [re.sub(r",\s++", ",", text.strip(",; \t")) for text in texts]
    has_spaces = are_numbers and any(" " in text for text in inner)
    marks = [mark for mark in (";," if has_spaces else ";\t,") if _parts(mark, texts, are_numbers)]
    if between := [mark for mark in marks if any(mark in text for text in inner)]:
        return between[0]
    if marks and (max(map(len, inner)) == 1 or any(text[0] in ",;" for text in texts)):
        return marks[-1]  # nearly every cell is blank
    is_column = are_numbers and any(re.fullmatch(r"-1|0\.0++(e\+00)?", text) for text in inner)
    return " " if is_column or _is_spaced(inner, are_words=are_words) else ""


def _parts(mark: str, texts: list[str], are_numbers: bool) -> bool:
    """Among symbols, a mark is a symbol too, unless most rows have it equally often."""
    usual = core.commonest(text.count(mark) for text in texts)
    return _most(texts, lambda text: mark in text and (are_numbers or text.count(mark) == usual))


def _is_spaced(texts: list[str], *, are_words: bool) -> bool:
    """Spaces part numbers and words. They part other symbols only if those stand in columns."""
    cells = " ".join(texts).split()
    if (are_words and len(set(cells)) > 1) or _most(cells[: core.MAX_SIDE], is_number):
        longest = max(texts, key=lambda text: (len(text), " " not in text))
        counts = {len(text.split()) for text in texts if 2 * len(text) > len(longest)}
        is_drawn = len(counts) > 2 and any("  " in text for text in texts)
        return len(longest.split()) > 1 and not is_drawn
    rows = [text for text in texts if not _FEW_NUMBERS.fullmatch(text)]
    columns = {tuple(cell.start() for cell in re.finditer(r"\S+", row)) for row in rows}
    is_narrow = not any("   " in row for row in rows)
    return len(columns) == 1 and len(min(columns)) > 2 and len(set(cells)) > 1 and is_narrow


def _most(texts: list[str], test: Callable[[str], object]) -> bool:
    """Long texts count for more, as a header is short."""
    return 2 * sum(len(text) for text in texts if test(text)) > sum(map(len, texts))


# Which lines are rows


def _writing(lines: list[Line]) -> set[int]:
    """The numbers of the lines with writing, and of any that underline or overline them."""
    found = {number for number, text in lines if _WRITING.search(text[:200])}
    beside = {number + step for number in found for step in (-1, 1)}
    return found | {n for n, text in lines if n in beside and _UNDERLINE.fullmatch(text)}


def _without_captions(
    lines: list[Line], writing: set[int], layout: _Layout, reading: Reading
) -> list[Line]:
    filled = [line for line in lines if line.text.strip(f" \t{layout.separator}")]
    captions = {each for each in filled if each.number in writing and not _is_tiles(each, layout)}
    if not (rows := [line.number for line in filled if line not in captions]):
        raise _refusal(filled[0], _NO_MAP)
    for line in sorted(captions):
        is_inside = rows[0] < line.number < rows[-1]
        if is_inside and (_NAME.search(line.text) or not layout.resembles(line)):
            raise _refusal(line, _TWO_MAPS)
        if line.number in (rows[0] - 1, rows[-1] + 1) and _may_be_a_row(line, layout, reading):
            raise _refusal(line, _IN_DOUBT)
    above = [line for line in filled if line.number < rows[0]]
    below = [line for line in filled if line.number > rows[-1]]
    if len(rows) < min(len(below), 3):  # what would be left out is likelier to be the map
        raise _refusal(below[0], _IN_DOUBT)
    reading.leave_out(above + below)
    if layout.separator:  # blank cells beside a caption are only a gap
        start, end = rows[0] - 1 if above else 0, rows[-1] + 1 if below else _MOST_LINES + 1
    else:
        start, end = above[-1][0] if above else 0, below[0][0] if below else _MOST_LINES + 1
    return [line for line in lines if start < line.number < end]


def _is_tiles(line: Line, layout: _Layout) -> bool:
    """Tiles may happen to spell a word. Then the line is as long as a row, and looks like one."""
    known = layout.known(line)
    if layout.separator:  # a full row of words is tiles, or else the columns' names
        is_full = layout.separator != " " and len(known) >= max(2, layout.width - 1)
        return layout.fits(line) and (is_full or layout.resembles(line))
    is_full = len(known) == layout.width and any(known)
    return layout.fits(line) and (is_full or layout.resembles(line)) and not _NAME.search(line.text)


def _may_be_a_row(caption: Line, layout: _Layout, reading: Reading) -> bool:
    """Letters are less likely to be tiles beside numbers, or # . and ~, than beside other signs."""
    is_solid = " " not in caption.text.strip()
    if NUMBERS.knows(layout.symbols) or ART.knows(layout.symbols):
        has_walls = layout.fits(caption) and not reading.walls.isdisjoint(caption.text)
        return is_solid and (has_walls or layout.resembles(caption))
    return (is_solid and layout.fits(caption)) or layout.resembles(caption)


def _without_size(lines: list[Line], layout: _Layout, reading: Reading) -> list[Line]:
    """Drop the numbers at the top, if they give the width and height of the rest, or its height."""
    filled = [line for line in lines if line.text.strip()]
    stray = list(takewhile(layout.is_stray, filled))
    header, rows = stray or filled[:1], filled[len(stray) or 1 :]
    if len(rows) < 2 or not all(_FEW_NUMBERS.fullmatch(text) for _, text in header):
        return lines
    numbers, height = re.findall("[0-9]+", " ".join(text for _, text in header)), str(len(rows))
    widths = layout.width, max(len(layout.row(row).cells) for row in rows[:_SAMPLE])
    is_size = any({*pair} == {str(w), height} for pair in pairwise(numbers) for w in widths)
    if stray and (is_size or numbers == [height]):
        reading.leave_out(stray)
        return [line for line in lines if line.number > stray[-1].number]
    if is_size and len(numbers) == 2:
        raise _refusal(filled[0], _IN_DOUBT)
    return lines


def _refusal(line: Line, cause: str) -> ValueError:
    return problem(line.number, tr(cause, text=shown(line.text.strip())))


# Drawings, with one character a cell


def _without_spacing(lines: list[Line], layout: _Layout, reading: Reading) -> list[Line]:
    """Drop the spaces and blank lines round the rows, unless the drawing has them for floor."""
    filled = [line for line in lines if line.text.strip()]
    if _most([text[:200] for _, text in filled], _CODE.search) or filled[-1].text.endswith('";'):
        raise _refusal(filled[-1], tr("{text} looks like code; put the map's rows in one list"))
    if layout.symbols.isdisjoint(",;"):  # then they only close a row
        lines = [Line(n, _without_closers(text)) for n, text in lines]
    bare = _stripped(lines)
    symbols = set[str]().union(*(text for _, text in bare))
    is_known = ART.knows(symbols) or _BITS.knows(symbols)
    if is_known and not reading.knows_walls:
        return bare
    if stray := next(filter(layout.is_stray, lines), None):
        raise _refusal(stray, _IN_DOUBT)
    kept = [number for number, text in lines if text.strip() or len(text) >= layout.width]
    lines = [line for line in lines if kept[0] <= line.number <= kept[-1]]
    if not any(text for _, text in lines[1::2]):  # it is double-spaced
        lines = lines[::2]
    is_gap = [not text.strip() and len(text) < layout.width for _, text in lines]
    if not is_known:
        _refuse_two_maps(lines, is_gap, layout)
    edges = {(len(text.rstrip()), len(text.strip())) for _, text in lines if text.strip()}
    is_block = len(edges) == 1 and len(symbols) > 1 and len(kept) == len(bare)
    return bare if is_block and (BLANK not in symbols or not any(is_gap)) else lines


def _without_closers(text: str) -> str:
    return text.rstrip(",; \t") if text.rstrip().endswith((",", ";")) else text


def _refuse_two_maps(lines: list[Line], is_gap: list[bool], layout: _Layout) -> None:
    """A blank line, or a ruled one of another length, with three rows on each side."""
    is_rule = (
        len(text) not in (1, layout.width) and _UNDERLINE.fullmatch(text) for _, text in lines
    )
    shape = "".join("-" if any(each) else "#" for each in zip(is_gap, is_rule, strict=True))
    if gap := re.search("(?<=###)-++###", shape):
        cause = tr("this line may part two maps; keep only one, or make it as long as a row")
        raise problem(lines[gap.start()].number, cause)


def _refuse_numbering(rows: list[Line], reading: Reading) -> None:
    """Digits that count along an edge of a drawing may number it, like the marks on a ruler."""
    ends = [re.findall(r"^[0-9]++|(?<![0-9])[0-9]++$", text) or [""] for _, text in rows]
    edges = [(rows[0], [each[side] for each in ends]) for side in (0, -1)]
    edges += [(row, list(row.text[:9])) for row in (rows[0], rows[-1])]
    for line, marks in edges:
        is_counted = core.counts_from(marks, 0) or core.counts_from(marks, 1)
        if is_counted and len(marks) > 2 and reading.walls.isdisjoint(marks):
            cause = tr(
                "the numbers here may count the rows or columns; delete them, "
                "or put the rows in a list if they are tiles"
            )
            raise problem(line.number, cause)


def _refuse_shorthand(rows: list[Line], reading: Reading) -> None:
    """Sokoban files may write five walls as 5#. A | may part their rows, or a table's cells."""
    has_repeats = _REPEATS.fullmatch(rows[0].text) and len({len(text) for _, text in rows}) > 1
    bars = {text.count("|") for _, text in rows}
    if has_repeats or (len(bars) == 1 and min(bars) > 1 and "|" not in reading.walls):
        cause = tr("{text} may not be a plain row; write one row a line, and one symbol a cell")
        raise _refusal(rows[0], cause)


def _read_drawing(lines: list[Line], reading: Reading) -> TileMap:
    """A row that ends short goes on in spaces, if the drawing may have spaces."""
    rows = [Row(number, text.rstrip()) for number, text in lines]
    for number, cells in rows:
        core.check_side(number, len(cells))
        if "\t" in cells:
            raise problem(number, tr("a tab may stand for any number of cells; write spaces"))
    if _may_be_spaced([text.rstrip() for _, text in lines if text.strip()]):
        cause = tr(
            "these spaces may be floor, or only part the cells; "
            "write . for floor, or commas between the cells"
        )
        raise problem(lines[0].number, cause)
    symbols, lengths = core.symbols_in(rows), {len(text) for _, text in lines}
    is_padded = len(lengths) == 1  # only then are the spaces at the ends surely cells
    width = min(*lengths, core.MAX_SIDE) if is_padded else max(len(row.cells) for row in rows)
    digits = NUMBERS if width == 1 else _BITS
    legend = max(ART, digits, key=lambda each: sum(each.knows([name]) for name in symbols))
    if reading.knows_walls or not legend.knows(symbols):
        rows = [Row(number, text.ljust(width)[:width]) for number, text in lines]
    return reading.tilemap(rows, legend)


def _may_be_spaced(texts: list[str]) -> bool:
    """Whether every other column is blank, or single spaces cut each row into as many pieces."""
    alternates = any(all(not text[start::2].strip() for text in texts) for start in (0, 1))
    pieces = {0 if "  " in text else text.count(" ") + 1 for text in texts}
    is_even = len(texts) > 2 and len(pieces) == 1 and min(pieces) > 2
    return max(map(len, texts), default=0) > 4 and (alternates or is_even)
