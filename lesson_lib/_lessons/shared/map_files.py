"""The maps beside the notebook: those that a student names, and paintings, which keep themselves.

Whether a file exists is read from the folder's listing. On a site, anything else may be out of
date, because another tab can add or delete a file.
"""

import contextlib
import itertools
import os
import re
import unicodedata
from collections.abc import Iterable

from lesson_lib.language import tr
from lesson_lib.maps import format_map, write_map
from lesson_lib.maps.saved_files import require_saved_files
from lesson_lib.tilemap import TileMap

_ENDINGS = ".txt", ".csv", ".tsv", ".map", ".tmx", ".tmj"
_LONGEST_NAME = 60  # of up to 4 bytes each, and a disk allows 255 bytes
_SIGNS = '/\\:*?"<>|%'  # Windows forbids all but the last, which has a meaning in web addresses
_DEVICES = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *")


def names_here() -> list[str]:
    require_saved_files()
    return os.listdir()


def saved_maps() -> list[str]:
    names = (name for name in names_here() if name.lower().endswith(_ENDINGS))
    return sorted((name for name in names if not name.startswith(".")), key=str.casefold)


def file_name(typed: str) -> str:
    """A name that works on every system, since work moves between them. Or else a ValueError."""
    name = unicodedata.normalize("NFC", " ".join(typed.split())).rstrip(". ")
    stem = re.sub(r"(?i)\.txt$", "", name)
    first = stem.partition(".")[0]
    if not stem or not stem.isprintable():
        cause = tr("give the file a plain name, such as my_map.txt")
    elif sign := next((each for each in stem if each in _SIGNS), None):
        cause = tr("a file's name cannot have {sign} in it", sign=sign)
    elif stem.startswith("."):
        cause = tr("a name that starts with a dot would hide the file")
    elif len(stem) > _LONGEST_NAME:
        cause = tr("a name can have {most} characters at most", most=_LONGEST_NAME)
    elif _DEVICES.fullmatch(first):
        cause = tr("Windows does not allow a file called {name}", name=first)
    elif ending := re.search(r"(?i)\.(?!txt$)[a-z]+$", name):
        cause = tr(
            "a map is saved as text, so end its name in .txt, not {suffix}", suffix=ending[0]
        )
    else:
        return f"{stem}.txt"
    raise ValueError(cause)


def same_name(name: str, others: Iterable[str]) -> str | None:
    """The one of `others` that Windows or macOS would take for the same file."""

    def folded(text: str) -> str:
        return unicodedata.normalize("NFC", text).casefold()

    alike = [other for other in others if folded(other) == folded(name)]
    return name if name in alike else next(iter(alike), None)


def last_painting(prefix: str) -> str | None:
    """The name of the file that a figure wrote last."""
    names = [name for name in names_here() if re.fullmatch(rf"{prefix}_\d+\.txt", name)]
    return max(names, key=lambda name: (os.path.getmtime(name), len(name), name), default=None)


class PaintingFile:
    """The file of one painting, made on the map `unpainted`. It exists while there is paint.

    If anything else has changed the file, such as another tab, the painting moves to a new one.
    """

    def __init__(self, prefix: str, unpainted: TileMap) -> None:
        self._prefix, self._unpainted = prefix, unpainted
        self.name, self._content = "", b""

    def carry_on(self, name: str, tilemap: TileMap) -> None:
        self.name, self._content = name, format_map(tilemap).encode()

    def keep(self, tilemap: TileMap) -> None:
        content = b"" if tilemap == self._unpainted else format_map(tilemap).encode()
        if content == self._content:
            return
        names = names_here()
        if not (self.name in names and self._change(content)):
            self.name = self._create(tilemap, names) if content else ""
        self._content = content

    def _change(self, content: bytes) -> bool:
        # Paint never changes a map's size. So the file need not be emptied first, which would
        # lose the painting if the page were closed at that moment.
        with open(self.name, "r+b") as file:
            if file.read() != self._content:
                return False
            file.seek(0)
            file.write(content)
        if not content:
            os.remove(self.name)
            self.name = ""
        return True

    def _create(self, tilemap: TileMap, names: list[str]) -> str:
        for number in itertools.count(1):
            if (name := f"{self._prefix}_{number}.txt") not in names:
                with contextlib.suppress(FileExistsError):
                    write_map(tilemap, name)
                    break
        return name
