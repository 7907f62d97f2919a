"""Maps with a line for each row: drawings, tables and Moving AI's files.

Every line is a row. In a table a separator parts the cells, and in a drawing each character is a
cell. No line is taken for a title, so none can be lost.
"""

import re
from collections.abc import Callable

from lesson_lib.language import tr
from lesson_lib.maps import core
from lesson_lib.maps.core import ART, FLOORS, NUMBERS, Legend, Line, Reading, Row, problem, shown
from lesson_lib.maps.symbols import is_number, spelling
from lesson_lib.tilemap import TileMap

_BITS = Legend("1", "0")
_MOVING_AI = Legend("@ O T W", ". G S")
_SAMPLE = 100  # so many lines show how all are written
_LONGEST_STRIP = 8  # a longer list of numbers could be a map of 3 by 3 that has lost its rows
_FENCED = re.compile(r"(?s)\s*+```\w*+(\n.*\n)```\s*+")
_ONLY_NUMBERS = re.compile(r"""[-+.eE,;"'\s]*+(?:[0-9][-+0-9.eE,;"'\s]*+)?""")
_QUOTED = re.compile(r"""\s*+(?:"([^"]*+)"|'([^']*+)')[,;\s]*+""")
_CODE = re.compile(r"""[=(,+]\s*+(["']).+\1|(["']).+\2\s*+[,+;)]""")


def read_lines(text: str, reading: Reading, *, quoted_on: int = 0) -> TileMap:
    """`quoted_on` is the line on which a program's long string opens, if `text` is one."""
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    is_long_string = quoted_on > 0 or text.startswith("\n")
    text = text if is_long_string else text.rstrip("\n")
    texts = text.split("\n", core.MAX_SIDE + core.SPARE)
    core.check_side(len(texts), len(texts) - core.SPARE)
    lines = [Line(*each) for each in enumerate(texts, quoted_on or 1)]
    filled = _filled(lines)
    if re.fullmatch(r"(?i)\s*+type\s++octile\s*+", filled[0].text):
        return _read_moving_ai(filled, reading)
    if all(_QUOTED.fullmatch(line.text) for line in filled):  # a list, less its brackets
        return read_strings([Line(n, _QUOTED.sub(r"\1\2", row)) for n, row in filled], reading)
    if separator := _separator(filled, reading):
        return _read_table(lines, separator, reading, is_long_string=is_long_string)
    _refuse_doubtful_drawing(filled)
    if is_long_string:
        lines = _without_quotes_and_indent(lines, is_in_program=quoted_on > 0)
    return _read_drawing(_without_margin(lines, reading), reading)


def read_strings(lines: list[Line], reading: Reading) -> TileMap:
    """Each string is a row, from its first character to its last."""
    if separator := _separator(_filled(lines), reading):
        return core.read_table([_cells(line, separator) for line in lines], reading)
    return _read_drawing(lines, reading)


def _filled(lines: list[Line]) -> list[Line]:
    if not any(line.text.strip(",; \t") for line in lines):
        raise problem(1, tr("the map is empty"))
    return [line for line in lines if line.text.strip()]


def _trimmed(lines: list[Line], spaces: str | None = None) -> list[Line]:
    """Without the blank lines above and below the rest."""
    places = [place for place, line in enumerate(lines) if line.text.strip(spaces)]
    return lines[places[0] : places[-1] + 1]


def _read_moving_ai(lines: list[Line], reading: Reading) -> TileMap:
    lines = [Line(number, text.strip()) for number, text in lines]
    header = " ".join(line.text[:40].lower() for line in lines[1:4])
    sizes = {side: int(n) for side, n in re.findall(r"(height|width)\s+([0-9]+)\s", header)}
    if len(sizes) < 2 or not header.endswith(" map"):
        raise problem(lines[0].number, tr("the next lines must be 'height N', 'width N' and 'map'"))
    if (len(lines[4:]), len(lines[-1].text)) != (sizes["height"], sizes["width"]):
        cause = tr("the rows do not fit: the height is {height}, and the width is {width}", **sizes)
        raise problem(lines[-1].number, cause)
    return reading.tilemap([Row(*line) for line in lines[4:]], _MOVING_AI)


# Tables, with a separator between the cells


def _separator(filled: list[Line], reading: Reading) -> str:
    """What parts the cells in most lines. It is empty in a drawing."""
    texts = _sample(filled)
    are_numbers = _most(texts, _ONLY_NUMBERS.fullmatch)
    inner = [re.sub(r",\s++", ",", text.strip(",; \t")) for text in texts]
    marks = [m for m in ";\t," if m not in reading.walls and _parts(m, texts, are_numbers)]
    if between := [mark for mark in marks if any(mark in text for text in inner)]:
        return between[0]
    if _may_be_spaced(inner) and not FLOORS.isdisjoint(map(spelling, " ".join(inner).split())):
        return " "  # the floor is written, so the spaces are not floor
    if are_numbers and "-1" in inner:
        marks.insert(0, ",")  # one column
    return marks[-1] if marks else ""


def _parts(mark: str, texts: list[str], are_numbers: bool) -> bool:
    """Among symbols, a mark is a symbol too, unless most rows have it equally often."""
    if mark == "\t" and all(re.fullmatch(r"\t++[^\t]{2,}+", text) for text in texts):
        return False  # an indent
    usual = core.commonest(text.count(mark) for text in texts)
    return _most(texts, lambda text: mark in text and (are_numbers or text.count(mark) == usual))


def _may_be_spaced(texts: list[str]) -> bool:
    """Whether spaces stand between numbers, or between symbols that line up in columns."""
    if _most(texts, lambda text: all(map(is_number, text.split()[: core.MAX_SIDE]))):
        is_uneven = len({len(text.split()) for text in texts}) > 2 and "  " in "".join(texts)
        return " " in max(texts, key=lambda text: (len(text), " " not in text)) and not is_uneven
    columns = {re.sub(r"\S", "x", text) for text in texts}
    return len(columns) == 1 and re.fullmatch("x(?:  ?x){2,}+", min(columns)) is not None


def _read_table(
    lines: list[Line], separator: str, reading: Reading, *, is_long_string: bool
) -> TileMap:
    lines = _trimmed(lines, " " if separator == "\t" else None)  # tabs alone are blank cells
    rows = [_cells(line, separator) for line in lines]
    is_across = len(rows) == 1 and len(rows[0].cells) > _LONGEST_STRIP and not is_long_string
    is_down = all(re.fullmatch(r"[^,]++,\s*+", text) for _, text in lines[:-1])
    if is_across or (is_down and len(rows) > _LONGEST_STRIP):
        raise core.flat_list(lines[0].number)
    return core.read_table(rows, reading)


def _cells(line: Line, separator: str) -> Row:
    text = line.text.rstrip().removesuffix(";") if separator in ", " else line.text
    return core.split_row(Line(line.number, text), separator.strip(" ") or None)


def _sample(filled: list[Line]) -> list[str]:
    return [line.text.rstrip(" ")[: 30 * core.MAX_SIDE] for line in filled[:_SAMPLE]]


def _most(texts: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(1 for text in texts if test(text)) > len(texts)


# Drawings, with one character a cell


def _refuse_doubtful_drawing(filled: list[Line]) -> None:
    """A table or a program would read as a drawing too, so ask for a form that is certain."""
    texts = [text.strip() for text in _sample(filled)]
    if _most([text[:200] for text in texts], _CODE.search) or texts[-1].endswith('";'):
        cause = tr("{text} looks like code; put the map's rows in one list", text=shown(texts[-1]))
        raise problem(filled[len(texts) - 1].number, cause)
    is_even = len({len(text.split()) for text in texts}) == 1
    if is_even and _may_be_spaced(texts):
        cause = tr(
            "these spaces may be floor, or only part the cells; "
            "write . for floor, or commas between the cells"
        )
        raise problem(filled[0].number, cause)


def _without_quotes_and_indent(lines: list[Line], *, is_in_program: bool) -> list[Line]:
    """The indent is that of the closing quotes, and any further steps that all the rows share."""
    closing = "" if lines[-1].text.strip() else lines[-1].text
    lines = lines[not lines[0].text : None if lines[-1].text.strip() else -1]
    is_padded = len({len(line.text) for line in lines}) == 1 and not _is_block(lines)
    if is_padded and not (is_in_program or closing):
        return lines  # its spaces are cells at the ends of the rows, and so at their starts
    shared = min(re.findall(r"^\s*+", line.text)[0] for line in _filled(lines))
    floor = re.sub(r"^(?:    |\t)++", "", shared.removeprefix(closing))
    return [Line(number, text[len(shared) - len(floor) :]) for number, text in lines]


def _without_margin(lines: list[Line], reading: Reading) -> list[Line]:
    """Spaces and blank lines round the rows are a margin, if the floor is written inside."""
    bare = [Line(number, text.strip()) for number, text in _trimmed(lines)]
    symbols = set[str]().union(*(line.text for line in bare))
    if not reading.knows_walls and (ART.knows(symbols) or _BITS.knows(symbols)):
        return bare if _is_flush(lines) else lines
    has_spaces = " " in symbols or not all(line.text for line in bare)
    return bare if symbols & FLOORS and not has_spaces and _is_block(lines) else lines


def _is_flush(lines: list[Line]) -> bool:
    """Whether all the rows begin in one column, and none is a full row of spaces."""
    texts = [line.text.rstrip() for line in _filled(lines)]
    width = max(map(len, texts))
    has_sky = any(text.isspace() and len(text) >= width for _, text in lines)
    return len({len(text) - len(text.lstrip()) for text in texts}) == 1 and not has_sky


def _is_block(lines: list[Line]) -> bool:
    """Whether the rows fill a rectangle, with more than one symbol."""
    rows = [line.text.strip() for line in _filled(lines)]
    return _is_flush(lines) and len(set(map(len, rows))) == 1 and len(set("".join(rows))) > 1


def _read_drawing(lines: list[Line], reading: Reading) -> TileMap:
    """A row that ends short goes on in spaces, if the drawing may have spaces."""
    for number, text in lines:
        core.check_side(number, len(text))
        if "\t" in text:
            raise problem(number, tr("a tab may stand for any number of cells; write spaces"))
    rows = [Row(*line) for line in lines]
    symbols, width = core.symbols_in(rows), max(len(row.cells) for row in rows)
    digits = NUMBERS if width == 1 else _BITS
    legend = max(ART, digits, key=lambda each: sum(each.knows([name]) for name in symbols))
    if reading.knows_walls or not legend.knows(symbols):
        rows = [Row(number, text.ljust(width)) for number, text in lines]
    return reading.tilemap(rows, legend)
