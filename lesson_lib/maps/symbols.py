"""One spelling for each symbol, so that a map's text, `walls=` and `find` all agree."""

import re

from lesson_lib.tilemap import Symbols

BLANK = " "  # the symbol of an empty cell
_NUMBER = re.compile(r"([-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?)(?:,0++)?")
_FLIPS = 2**28  # Tiled adds multiples of this to a tile that is turned or mirrored
# What Chinese keyboards, word processors and web pages put in place of plain characters.
_PLAIN = {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_PLAIN |= dict(zip("、。【】“”‘’−–〜", ",.[]\"\"''--~", strict=True)) | {"…": "..."}
_PLAIN |= dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
_PLAIN |= dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\ufe0f\x1a", "")
_PLAIN |= dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")


class SpelledSymbols(Symbols):
    """With these, `find` takes a symbol in any spelling."""

    def name_of(self, symbol: str | float) -> str:
        return spelling(plain(str(symbol)))


def plain(text: str) -> str:
    """`text` with plain characters in place of their look-alikes, and \\n for every line end."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")  # csv on Windows writes the first
    for fancy, simple in _PLAIN.items():  # much faster than str.translate on a large text
        text = text.replace(fancy, simple)
    return text


def spelling(cell: str) -> str:
    """1.0, "1" and a spreadsheet's 1,0 are all 1, and a mirrored tile is that tile."""
    text = cell.strip()
    if len(text) > 1 and text[0] in "\"'" and text.find(text[0], 1) == len(text) - 1:
        text = text[1:-1].strip()
    if not (written := _NUMBER.fullmatch(text)):
        return text or BLANK
    number = float(written[1])
    if number % 1 or abs(number) >= 2**32:
        return str(number)
    return str(int(number) % _FLIPS if abs(number) >= _FLIPS else int(number))


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None
