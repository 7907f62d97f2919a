"""Tell a title above the grid from a first row with a slip in it, which must not be dropped."""

import re
from collections.abc import Callable, Sequence

from lesson_lib.language import tr
from lesson_lib.maps._grid import MAX_SIDE, SPARE, shown, unquoted

_WORD = re.compile(r"([a-z])(?!\1)[a-z]|[^\W\x00-\x7f]", re.IGNORECASE)
_DATE_OR_SIZE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d|\d[-/.]\d\d?[-/.]\d{4}|\d ?[x×] ?\d")
_UNDERLINE = re.compile(r"[-=_*]{3,}+[\s,;]*+")
_COLUMN_NAME = re.compile(r"[A-Za-z]{1,3}\d{0,4}")


def is_title(text: str, cells: Sequence[str], width: int, is_cell: Callable[[str], bool]) -> bool:
    """`cells` is the line split as the grid's rows are, and those have `width` cells."""
    if len(cells) > MAX_SIDE + SPARE or _resembles_a_row(cells, width, is_cell):
        return False
    start = text[:200]
    if _WORD.search(start) or _DATE_OR_SIZE.search(start) or _UNDERLINE.fullmatch(text):
        return True
    names = re.findall(r"[^\s,;\"']+", start)  # A, B, C, but not a row of x for wall
    lone_slip = len(names) == 1 and len(cells) == width
    distinct = len(set(names)) == len(names) > 0
    return distinct and not lone_slip and all(map(_COLUMN_NAME.fullmatch, names))


def may_be_tiles(
    cells: Sequence[str], width: int, is_cell: Callable[[str], bool], is_tiled: bool
) -> bool:
    """Tiled writes a named tile as its name. Columns' names don't repeat, or mix with numbers."""
    names = [unquoted(cell) for cell in cells]
    if len(names) != width or width < 2 or not all(re.fullmatch(r"[\w-]+", name) for name in names):
        return False
    is_mixed = width > 2 and any(map(is_cell, names))
    are_words = is_tiled and not all(map(_COLUMN_NAME.fullmatch, names))
    return len(set(names)) < width or is_mixed or are_words


def left_out(title: str) -> str:
    return tr("The title {text} was left out.", text=shown(title.strip()))


def _resembles_a_row(cells: Sequence[str], width: int, is_cell: Callable[[str], bool]) -> bool:
    good = [is_cell(cell) for cell in cells if cell.strip("\"' \t")]
    mostly_good = 2 * sum(good) > len(good)
    if len(cells) == width:
        return mostly_good or good[:1] == [True] == good[-1:]
    return mostly_good and all(good[:2]) and " " not in cells  # but ### Level 1 ### is a title
