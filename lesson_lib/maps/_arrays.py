"""An array or list of strings in JavaScript, Python or JSON. It is scanned, and never evaluated."""

import re
import textwrap

from lesson_lib.language import tr
from lesson_lib.maps import _grid
from lesson_lib.maps._grid import Cell, Line, Row, problem, shown
from lesson_lib.maps._reading import Reading, needs_walls, with_floor
from lesson_lib.tilemap import TileMap

# Code is matched in long runs, strings and all, so that a # or // in a string begins no comment.
_CODE = r"""(?:[^"'/#]++|"[^"\n]*+"|'[^'\n]*+'|["']|/(?![/*])){1,1000}"""
_CODE_OR_COMMENT = re.compile(rf"({_CODE})|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)", re.S)
_MOST_PIECES = 200_000  # far more than a comment on every row needs
# Two opening brackets. The ( of a call such as array([[...]]) is not one of them.
_NESTED = re.compile(
    r"\[\s*+\[|(?:\[|\((?<![\w)\]]\())\s*+[\[(](?=\s*+(?:[-\d.]++\s*+[,\]]|[\[(]))"
)
_LOOSE_ROW = re.compile(r"^[ \t]*+(?=\[[-\d.,\s]++\][\s,]*+\[[-\d\s])", re.M)
_ROW = re.compile(r"\[([^\[\]()]*+)\]|\(([^\[\]()]*+)\)")
_PART_OF_A_ROW = re.compile(r"\[\s*+[-\d]|,\s*+[-\d.]++\s*+\]")
_GAP = re.compile(r"\s*+,?\s*+")
_CARRIES_ON = re.compile(r"\s*+(?:,?\s*+\[[-\d\s]|\])|[ \t]*+(?:[*+]|for\b)")
_STRING = re.compile(r""""((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)'""")
_STRINGS = re.compile(rf"[\[(]\s*+(?:(?:{_STRING.pattern})\s*+,?\s*+){{2,}}+[\])]")
_QUOTED_ROW = re.compile(rf"\[\s*+(?:{_STRING.pattern})\s*+,|(?:{_STRING.pattern}),\s*+\]")
_LONG_STRING = re.compile(r"""=\s*+r?("{3}|'{3})\\?(.*?)\1""", re.S)
_FLAT = re.compile(r"\[((?:\s*+[-\d.]++\s*+,){3,}+[-\d.\s]*+)\]")
_SIDE = r"""(?i)\b(?:map_?)?(?:{})["']?\s*+[:=]\s*+(\d{{1,9}})\b"""
_Texts = list[tuple[int, str]]  # each row's line, and what is between its brackets


def read(text: str, reading: Reading) -> TileMap | list[Line] | None:
    """The one array of rows in `text`, or its rows as strings, or None when there is neither."""
    if len(blocks := list(_LONG_STRING.finditer(text))) == 1:
        lines = textwrap.dedent(blocks[0][2]).split("\n", _grid.MAX_SIDE + _grid.SPARE)
        numbered = list(map(Line._make, enumerate(lines, _line(text, blocks[0].start(2)))))
        return [line for line in numbered if line.text or line not in (numbered[0], numbered[-1])]
    if "[" not in text and "(" not in text:
        return None
    code = _without_comments(text)
    if nested := _NESTED.search(code):
        rows, end = _rows(code, nested.start() + 1)
        closer = "]" if nested[0][0] == "[" else ")"
        if not code.startswith(closer, end):
            raise _unclosed(code, end, closer)
        end += 1
    elif loose := _LOOSE_ROW.search(code):  # the rows were copied without the outer brackets
        rows, end = _rows(code, loose.end())
        if stray := _PART_OF_A_ROW.search(code, 0, loose.start()) or _PART_OF_A_ROW.search(
            code, end
        ):
            raise problem(
                _line(code, stray.start()), tr("this is not a row of numbers in brackets")
            )
    elif strings := _strings(code):
        return strings
    elif flat := _FLAT.search(code):
        if second := _FLAT.search(code, flat.end()):
            raise _second_array(code, second.start())
        rows = [(_line(code, flat.start()), flat[1])]
        return _as_map(_unfolded(rows, code, reading, is_flat=True), reading)
    elif broken := _QUOTED_ROW.search(code):
        cause = tr("this list of strings is broken; check its quotes, commas and brackets")
        raise problem(_line(code, broken.end()), cause)
    else:
        return None
    if extra := _CARRIES_ON.match(code, end):
        cause = tr(
            "the array has ended, but more follows; check the brackets, and write out every row"
        )
        raise problem(_line(code, extra.end() - 1), cause)
    if second := _NESTED.search(code, end):
        raise _second_array(code, second.start())
    name = code[max(nested.start() - 40, 0) : nested.start()] if nested else ""
    rows = _unfolded(rows, code, reading, is_flat=bool(re.search(r"(?i)layers\W*$", name)))
    pairs = {tuple(_split(inside)) for _, inside in rows if inside.count(",") == 1}
    if len(pairs) == len(rows) > 1 and not reading.is_told:
        is_likely = len(rows) > 2 or code[end - 2 :].lstrip()[:1] == ")"
        if is_likely and any(Cell.OTHER_NUMBER in _grid.classify_all(pair) for pair in pairs):
            cause = tr("this may be a list of coordinates, which is not a map, or a map 2 wide")
            raise needs_walls(rows[0][0], cause + tr("; draw coordinates as rows of # and ."))
    return _as_map(rows, reading)


def _as_map(rows: _Texts, reading: Reading) -> TileMap:
    if reading.is_told:
        return reading.as_told((line, _split(inside, line)) for line, inside in rows)
    grid = _grid.rectangle([Row(line, _cells(inside, line)) for line, inside in rows])
    return with_floor(grid != Cell.ZERO, (text for _, inside in rows for text in _split(inside)))


def _unfolded(rows: _Texts, code: str, reading: Reading, *, is_flat: bool) -> _Texts:
    """A list may hold a whole layer, row after row. Then the code must say how wide it is."""
    width, height = (
        re.search(_SIDE.format(n), code) for n in ("cols|columns|width", "rows|height")
    )
    count = rows[0][1].rstrip().removesuffix(",").count(",") + 1 if rows else 0
    across = int(width[1]) if width else 0
    fits = 0 < across < count and count % across == 0
    if fits and (count == across * int(height[1]) if height else is_flat):
        line, inside = rows[reading.choose_layer([str(n + 1) for n in range(len(rows))])]
        if max(across, count // across) > _grid.MAX_SIDE:
            raise _grid.too_large(line, "columns" if across > _grid.MAX_SIDE else "rows")
        texts = inside.rstrip().removesuffix(",").split(",")
        return [(line, ",".join(texts[i : i + across])) for i in range(0, len(texts), across)]
    if is_flat and rows and (len(rows) == 1 or "\n" in rows[0][1].strip()):
        cause = tr(
            "this is a flat list, which does not show where a row ends; "
            "put each row in brackets of its own, or add a line such as width = 9"
        )
        raise problem(rows[0][0], cause)
    return rows


def _strings(code: str) -> list[Line] | None:
    if (found := _STRINGS.search(code)) is None:
        return None
    if second := _STRINGS.search(code, found.end()):
        raise _second_array(code, second.start())
    lines, line, counted = [], _line(code, found.start()), 0
    for string in _STRING.finditer(found[0]):
        line, counted = line + found[0].count("\n", counted, string.start()), string.start()
        lines.append(Line(line, re.sub(r"\\(.)", r"\1", string[1] or string[2] or "")))
        if len(lines) > _grid.MAX_SIDE:
            raise _grid.too_large(line, "rows")
    return lines


def _second_array(code: str, place: int) -> ValueError:
    cause = tr("a second array makes the map ambiguous; keep only the map's array")
    return problem(_line(code, place), cause)


def _without_comments(text: str) -> str:
    """Line ends are kept, so that line numbers stay true."""
    code, pieces = _CODE_OR_COMMENT.subn(
        lambda match: match[1] or " " + "\n" * match[0].count("\n"), text, _MOST_PIECES
    )
    if pieces == _MOST_PIECES:
        raise problem(1, tr("the text has far too many comments to be a map"))
    return code


def _line(code: str, place: int) -> int:
    return code.count("\n", 0, place) + 1


def _unclosed(code: str, place: int, closer: str) -> ValueError:
    wanted = tr("another row or the closing {bracket}", bracket=closer)
    if place == len(code):
        return problem(
            _line(code, len(code.rstrip())), tr("the text ends before {wanted}", wanted=wanted)
        )
    found = shown(code[place : place + 30].partition("\n")[0])
    return problem(
        _line(code, place), tr("expected {wanted}, but found {found}", wanted=wanted, found=found)
    )


def _rows(code: str, place: int) -> tuple[_Texts, int]:
    """The bracketed rows from `place` on, and the place after them."""
    rows: _Texts = []
    line, counted = 1, 0
    while True:
        gap = _GAP.match(code, place)
        place = gap.end() if gap else place
        if not code.startswith(("[", "("), place):
            return rows, place
        line, counted = line + code.count("\n", counted, place), place
        row = _ROW.match(code, place)
        if row is None:
            raise problem(line, tr("this row is not closed, or is nested deeper than a grid"))
        if len(rows) == _grid.MAX_SIDE:
            raise _grid.too_large(line, "rows")
        rows.append((line, row[1] or row[2] or ""))
        place = row.end()


def _split(inside: str, line: int = 1) -> list[str]:
    """Commas part the numbers, or spaces do where numpy printed them."""
    separator = "," if "," in inside else None
    texts = inside.rstrip().removesuffix(",").split(separator, _grid.MAX_SIDE)
    if len(texts) > _grid.MAX_SIDE:
        raise _grid.too_large(line, "columns")
    return texts


def _cells(inside: str, line: int) -> bytes:
    texts = _split(inside, line)
    cells = _grid.classify_all(texts)
    if Cell.BLANK in cells:
        raise problem(line, tr("cell {n} of this row has no number", n=cells.index(Cell.BLANK) + 1))
    if Cell.UNKNOWN in cells:
        stray = texts[cells.index(Cell.UNKNOWN)].strip()
        line += inside.count("\n", 0, inside.find(stray))
        cause = tr("{text} is not a number; write 0 for floor and 1 for wall", text=shown(stray))
        raise needs_walls(line, cause)
    return cells
