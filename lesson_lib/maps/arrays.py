"""A map in a program: an array, a list of strings or one long string. Nothing is evaluated."""

import re

from lesson_lib.language import tr
from lesson_lib.maps import core
from lesson_lib.maps.core import ART, NUMBERS, Line, Reading, Row, check_side, line_at, problem
from lesson_lib.maps.symbols import BLANK
from lesson_lib.maps.text import read_lines, read_strings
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
_ROW = re.compile(r"""[\[({]((?:[^\[\](){}'"]++|'.'|"."|['"])*+)[\])}]""")
_GAP = re.compile(r"\s*+,?\s*+")
_CARRIES_ON = re.compile(r"\s*+(?:,?\s*+[\[{][-\d\s]|\])|[ \t]*+(?:[*+]|for\b)")
_STRING = re.compile(r""""((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)'""")
_STRINGS = re.compile(rf"[\[({{]\s*+(?:(?:{_STRING.pattern})\s*+,?\s*+){{2,}}+[\])}}]")
_ONE_STRING = re.compile(rf"(?:\A|=)\s*+\[\s*+(?:{_STRING.pattern})\s*+,?\s*+\]")
_BROKEN_STRINGS = re.compile(rf"[\[{{]\s*+(?:{_STRING.pattern})\s*+,|(?:{_STRING.pattern}),\s*+\]")
_LONG_STRING = re.compile(r"""[=(]\s*+r?("{3}|'{3}|`(?=\\?\n))\\?(.*?)\1""", re.S)
_FLAT = re.compile(r"[\[{]((?:\s*+[-\d.]++\s*+,){3,}+[-\d.\s]*+)[\]}]")
_SIDE = r"""(?=[A-Za-z])(?i:\b(?:map_?)?(?:{}))["']?\s*+[:=]\s*+(\d{{1,9}})\b"""


def read_array(text: str, reading: Reading) -> TileMap | None:
    """None if the text holds nothing of the kind."""
    if block := _only(_LONG_STRING, text):
        return read_lines(block[2], reading, quoted_on=line_at(text, block.start(2)))
    if not any(opener in text for opener in _CLOSERS):
        return None
    code = _without_comments(text)
    if nested := _NESTED.search(code):
        is_layers = re.search(r"(?i)layers\W*$", code[: nested.start()][-40:]) is not None
        return _as_map(_nested_rows(code, nested.start()), code, reading, is_flat=is_layers)
    if strings := _only(_STRINGS, code) or _ONE_STRING.search(code):
        return read_strings(_strings(code, strings), reading)
    if flat := _only(_FLAT, code):
        return _as_map([Line(line_at(code, flat.start()), flat[1])], code, reading, is_flat=True)
    if broken := _BROKEN_STRINGS.search(code):
        raise _broken(code, broken.end())
    return None


def _without_comments(text: str) -> str:
    """Line ends are kept, so that line numbers stay true."""
    return _CODE_OR_COMMENT.sub(lambda match: match[1] or " " + "\n" * match[0].count("\n"), text)


def _only(pattern: re.Pattern[str], code: str) -> re.Match[str] | None:
    found = pattern.search(code)
    if found and (second := pattern.search(code, found.end())):
        raise _second_array(code, second.start())
    return found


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
    rows: list[Line] = []
    line, counted, end = 1, 0, start + 1
    while (gap := _GAP.match(code, end)) and code[(end := gap.end()) : end + 1] in _CLOSERS:
        line, counted = line + code.count("\n", counted, end), end
        row = _ROW.match(code, end)
        if row is None or row[0][-1] != _CLOSERS[code[end]]:
            raise problem(line, tr("this row is not closed, or is nested deeper than a grid"))
        rows.append(Line(line, row[1]))
        check_side(line, len(rows))
        end = row.end()
    if not code.startswith(_CLOSERS[code[start]], end):
        raise _broken(code, end)
    if extra := _CARRIES_ON.match(code, end + 1):
        raise _broken(code, extra.end() - 1)
    if second := _NESTED.search(code, end):
        raise _second_array(code, second.start())
    for strings in _STRINGS.finditer(code):  # the map, perhaps, if the array is of colours
        lengths = {len(each[0]) for each in _STRING.finditer(strings[0])}
        if len(lengths) == 1 and min(lengths) > 4 and not start <= strings.start() < end:
            raise _second_array(code, strings.start())
    return rows


def _broken(code: str, place: int) -> ValueError:
    cause = tr("the array is broken here; check its brackets and quotes, and write out every row")
    return problem(line_at(code.rstrip(), place), cause)


def _as_map(lists: list[Line], code: str, reading: Reading, *, is_flat: bool) -> TileMap:
    lists = [Line(number, text.rstrip().removesuffix(",")) for number, text in lists]
    rows = list(map(_cells, _unfolded(lists, code, reading, is_flat=is_flat)))
    return reading.tilemap(rows, ART if "#" in core.symbols_in(rows) else NUMBERS)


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
        raise core.flat_list(lists[0].number)
    return lists


def _cells(line: Line) -> Row:
    """Commas part the cells, or spaces do where numpy printed them."""
    row = core.split_row(line, "," if "," in line.text else None)
    if BLANK in row.cells and not _STRING.search(line.text):
        column = row.cells.index(BLANK) + 1
        raise problem(line.number, tr("cell {n} of this row has no number", n=column))
    return row
