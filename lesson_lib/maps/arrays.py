"""A map in a program: an array, a list of strings or one long string. Nothing is evaluated."""

import re
import textwrap

from lesson_lib.language import tr
from lesson_lib.maps import core
from lesson_lib.maps.core import ART, NUMBERS, Line, Reading, Row, check_side, line_at, problem
from lesson_lib.maps.symbols import BLANK, is_number
from lesson_lib.maps.text import read_lines, read_rows
from lesson_lib.tilemap import TileMap

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
# Code is matched in long runs, strings and all, so that a # or // in a string begins no comment.
_CODE = r"""(?:[^"'/#]++|"[^"\n]*+"|'[^'\n]*+'|["']|/(?![/*])){1,1000}"""
_CODE_OR_COMMENT = re.compile(rf"({_CODE})|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)", re.S)
_NESTED = re.compile(
    r"""\[\s*+\[(?!\w++;)                                     # but not Rust's type [[u8; 9]; 5]
    | (?:\[|\((?<![\w)\]]\())\s*+[\[(](?=\s*+(?:[-\d.]++\s*+[,\]]|[\[(]))  # tuples, but not f((
    | \{\s*+\{(?=\s*+(?:(?:[-\w.]++|'.'|"[^"\n]*+")\s*+[,}]|\{))          # C, Java and Lua""",
    re.X,
)
_LOOSE_ROWS = re.compile(r"^[ \t]*+(?=[\[{][-\d.,\s]++[\]}][\s,]*+[\[{][-\d\s])", re.M)
_PART_OF_A_ROW = re.compile(r"[\[{]\s*+[-\d]|,\s*+[-\d.]++\s*+[\]}]")
_ROW = re.compile(r"""[\[({]((?:[^\[\](){}'"]++|'.'|"."|['"])*+)[\])}]""")
_GAP = re.compile(r"\s*+,?\s*+")
_CARRIES_ON = re.compile(r"\s*+(?:,?\s*+[\[{][-\d\s]|\])|[ \t]*+(?:[*+]|for\b)")
_STRING = re.compile(r""""((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)'""")
_STRINGS = re.compile(rf"[\[({{]\s*+(?:(?:{_STRING.pattern})\s*+,?\s*+){{2,}}+[\])}}]")
_BROKEN_STRINGS = re.compile(rf"[\[{{]\s*+(?:{_STRING.pattern})\s*+,|(?:{_STRING.pattern}),\s*+\]")
_LONG_STRING = re.compile(r"""[=(]\s*+r?("{3}|'{3}|`(?=\\?\n))\\?(.*?)\1""", re.S)
_FLAT = re.compile(r"[\[{]((?:\s*+[-\d.]++\s*+,){3,}+[-\d.\s]*+)[\]}]")
_SIDE = r"""(?=[A-Za-z])(?i:\b(?:map_?)?(?:{}))["']?\s*+[:=]\s*+(\d{{1,9}})\b"""


def read_array(text: str, reading: Reading) -> TileMap | None:
    """None if the text holds nothing of the kind."""
    if block := _only(_LONG_STRING, text):
        lines_above = "\n" * (line_at(text, block.start(2)) - 1)
        return read_lines(lines_above + textwrap.dedent(block[2]), reading)
    if not any(opener in text for opener in _CLOSERS):
        return None
    code = _without_comments(text)
    if nested := _NESTED.search(code):
        is_layers = re.search(r"(?i)layers\W*$", code[: nested.start()][-40:]) is not None
        return _as_map(_nested_rows(code, nested.start()), code, reading, is_flat=is_layers)
    if loose := _LOOSE_ROWS.search(code):
        return _as_map(_loose_rows(code, loose.end()), code, reading, is_flat=False)
    if strings := _only(_STRINGS, code):
        return read_rows(_strings(code, strings), reading)
    if flat := _only(_FLAT, code):
        return _as_map([Line(line_at(code, flat.start()), flat[1])], code, reading, is_flat=True)
    if broken := _BROKEN_STRINGS.search(code):
        raise _broken(code, broken.end())
    return None


def _without_comments(text: str) -> str:
    """Line ends are kept, so that line numbers stay true."""
    return _CODE_OR_COMMENT.sub(lambda match: match[1] or " " + "\n" * match[0].count("\n"), text)


def _only(pattern: re.Pattern[str], code: str) -> re.Match[str] | None:
    if found := pattern.search(code):
        _refuse_another(pattern, code, found.end())
    return found


def _refuse_another(pattern: re.Pattern[str], code: str, place: int) -> None:
    if second := pattern.search(code, place):
        raise _second_array(code, second.start())


def _second_array(code: str, place: int) -> ValueError:
    cause = tr("a second array makes the map ambiguous; keep only the map's array")
    return problem(line_at(code, place), cause)


def _strings(code: str, found: re.Match[str]) -> list[Line]:
    lines: list[Line] = []
    line, counted = 1, 0
    for string in _STRING.finditer(code, *found.span()):
        line, counted = line + code.count("\n", counted, string.start()), string.start()
        text = re.sub(r"\\n$|\\(.)", r"\1", string[1] or string[2] or "")
        lines.append(Line(line, text))
        check_side(line, len(lines))
    return lines


# Rows in brackets. Each is a Line with what stands between its brackets.


def _nested_rows(code: str, start: int) -> list[Line]:
    rows, end = _bracketed(code, start + 1)
    if not code.startswith(_CLOSERS[code[start]], end):
        raise _broken(code, end)
    if extra := _CARRIES_ON.match(code, end + 1):
        raise _broken(code, extra.end() - 1)
    _refuse_another(_NESTED, code, end)
    if all(row.text.count(",") < 4 for row in rows):  # perhaps directions or colours
        for strings in _STRINGS.finditer(code):
            lengths = {len(each[0]) for each in _STRING.finditer(strings[0])}
            if len(lengths) == 1 and min(lengths) > 4 and not start <= strings.start() < end:
                raise _second_array(code, strings.start())
    return rows


def _loose_rows(code: str, start: int) -> list[Line]:
    """Rows that were copied without the brackets round them all."""
    rows, end = _bracketed(code, start)
    stray = _PART_OF_A_ROW.search(code, 0, start) or _PART_OF_A_ROW.search(code, end)
    if stray := stray or _CARRIES_ON.match(code, end):
        raise _broken(code, stray.start())
    return rows


def _bracketed(code: str, place: int) -> tuple[list[Line], int]:
    """The rows from `place` on, and the place after them."""
    rows: list[Line] = []
    line, counted = 1, 0
    while (gap := _GAP.match(code, place)) and code[(place := gap.end()) : place + 1] in _CLOSERS:
        line, counted = line + code.count("\n", counted, place), place
        row = _ROW.match(code, place)
        if row is None or row[0][-1] != _CLOSERS[code[place]]:
            raise problem(line, tr("this row is not closed, or is nested deeper than a grid"))
        rows.append(Line(line, row[1]))
        check_side(line, len(rows))
        place = row.end()
    return rows, place


def _broken(code: str, place: int) -> ValueError:
    cause = tr("the array is broken here; check its brackets and quotes, and write out every row")
    return problem(line_at(code.rstrip(), place), cause)


def _as_map(lists: list[Line], code: str, reading: Reading, *, is_flat: bool) -> TileMap:
    lists = [Line(number, text.rstrip().removesuffix(",")) for number, text in lists]
    rows = list(map(_cells, _unfolded(lists, code, reading, is_flat=is_flat)))
    names = core.symbols_in(rows)
    are_pairs = all(len(row.cells) == 2 for row in rows) and len(rows) > (1 if ")]" in code else 2)
    if are_pairs and any(map(is_number, names - {"0", "1"})):
        cause = tr("this may be a list of coordinates, which is not a map, or a map 2 wide")
        reading.refuse_without_walls(
            rows[0].line, cause + tr("; draw coordinates as rows of # and .")
        )
    return reading.tilemap(rows, ART if "#" in names else NUMBERS)


def _unfolded(lists: list[Line], code: str, reading: Reading, *, is_flat: bool) -> list[Line]:
    """A list may hold a whole layer, row after row. Then the code must say how wide it is."""
    width, height = (
        re.search(_SIDE.format(n), code) for n in ("cols|columns|width", "rows|height")
    )
    count, across = lists[0].text.count(",") + 1, int(width[1]) if width else 0
    fits = 0 < across < count and count % across == 0
    if fits and (count == across * int(height[1]) if height else is_flat):
        line, text = lists[reading.choose_layer([str(n + 1) for n in range(len(lists))])]
        check_side(line, max(across, count // across))
        cells = text.split(",")
        return [Line(line, ",".join(cells[i : i + across])) for i in range(0, len(cells), across)]
    if is_flat and (len(lists) == 1 or "\n" in lists[0].text.strip()):
        cause = tr(
            "this is a flat list, which does not show where a row ends; "
            "put each row in brackets of its own, or add a line such as width = 9"
        )
        raise problem(lists[0].number, cause)
    return lists


def _cells(line: Line) -> Row:
    """Commas part the cells, or spaces do where numpy printed them."""
    row = core.split_row(line, "," if "," in line.text else None)
    if BLANK in row.cells and not _STRING.search(line.text):
        column = row.cells.index(BLANK) + 1
        raise problem(line.number, tr("cell {n} of this row has no number", n=column))
    return row
