"""Undo and Redo for a figure whose map can be painted, and the painting's return after a reload.

Paintings are kept in files only for a cell that a person runs in a notebook. The projector,
marking and scripts have no such cell, so they neither read nor write any.
"""

import contextlib
import itertools
import os
import re
import zlib
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from lesson_lib._lessons.shared.map_panel import MapPanel, reason
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure
from lesson_lib.live.widget import running_cell
from lesson_lib.maps import format_map, read_map, write_map
from lesson_lib.maps.saved_files import names_here
from lesson_lib.tilemap import TileMap

_Rest = TypeVar("_Rest")
_Steps = deque[tuple[TileMap, _Rest, "PaintingFile | None"]]
_MOST_STEPS = 200
_by_cell: dict[tuple[str, str], "History[Any]"] = {}
_looked_for: set[str] = set()  # once is enough: running a cell again gives a clean map


def last_painting(prefix: str) -> str | None:
    """The name of the file that a figure wrote last."""
    with contextlib.suppress(OSError):  # the first stroke will say so
        names = [name for name in names_here() if re.fullmatch(rf"{prefix}_\d+\.txt", name)]
        return max(names, key=lambda name: (os.path.getmtime(name), len(name), name), default=None)
    return None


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


class History(Generic[_Rest]):
    """`now()` gives the map on show and whatever goes with it. `restore` brings both back."""

    def __init__(
        self,
        now: Callable[[], tuple[TileMap, _Rest]],
        restore: Callable[[LiveFigure, TileMap, _Rest], None],
    ) -> None:
        self._now, self._restore = now, restore
        self._past: _Steps[_Rest] = deque(maxlen=_MOST_STEPS)
        self._future: _Steps[_Rest] = deque(maxlen=_MOST_STEPS)
        self._work: TileMap | None = None  # the map that the user made last
        self._file: PaintingFile | None = None  # where that is kept, if it is a painting
        self._prefix = ""  # how the names of this figure's files begin, if it keeps any

    def before_paint(self, result: TileMap, *, same_stroke: bool) -> None:
        """Paint on any other map than the last painting gets a new file, so that both are kept."""
        if not same_stroke:
            if self._prefix and not self._file_on_show():
                self._work = self._now()[0]
                self._file = PaintingFile(self._prefix, self._work)
            self._keep(self._past)
        self._future.clear()
        self._work = result

    def write_painting(self) -> None:
        """For the end of a stroke, as a site is too slow to write a file at each move."""
        if file := self._file_on_show():
            try:
                file.keep(self._now()[0])
            except OSError as error:
                words = tr("Your painting is not kept: {reason}", reason=reason(error))
                self._panel.note(words, failed=True)
            else:
                words = tr("Your painting is kept in {name}", name=file.name)
                self._panel.note(words if file.name else "")

    def before_loading(self, result: TileMap) -> None:
        """A map of the user's own is about to replace what is on show."""
        self._keep(self._past)
        self._future.clear()
        self._work, self._file = result, None

    def before_leaving(self) -> None:
        """Reset or a preset is about to show another map. Undo passes over ready-made ones."""
        if self._now()[0] == self._work:
            self._keep(self._past)

    def buttons(self, kind: str) -> dict[str, Callable[[LiveFigure], None]]:
        """Undo and Redo. They reach back to the figure of this `kind` from the cell's last run."""
        if cell := running_cell():
            if earlier := _by_cell.get((cell, kind)):
                earlier.before_leaving()
                self._past.extend(earlier._past)
            _by_cell[cell, kind] = self
            # With the map in it, so that old paint never hides a level that was rewritten.
            code = zlib.crc32((cell + format_map(self._now()[0])).encode())
            self._prefix = f"painting_{kind}_{code % 16**4:04x}"
        return {
            tr("Undo"): lambda live: self._step(live, self._past, self._future),
            tr("Redo"): lambda live: self._step(live, self._future, self._past),
        }

    def panel(self, use: Callable[[TileMap], None], show: Callable[[TileMap], None]) -> MapPanel:
        """`use` takes a map from the panel, and `show` a painting from an earlier visit."""
        self._panel = MapPanel(lambda: self._now()[0], use, lambda: self._bring_back(show))
        return self._panel

    def _bring_back(self, show: Callable[[TileMap], None]) -> None:
        if not self._prefix or self._prefix in _looked_for:
            return
        _looked_for.add(self._prefix)
        if self._work is not None or not (name := last_painting(self._prefix)):
            return
        file = PaintingFile(self._prefix, self._now()[0])
        try:
            show(read_map(name))
        except (OSError, ValueError) as error:
            words = tr("Cannot open {name}: {reason}", name=name, reason=reason(error))
            self._panel.note(words, failed=True)
        else:
            self._work, self._file = self._now()[0], file
            file.carry_on(name, self._work)
            self._panel.note(tr("Your painting is back. For a clean map, run the cell again."))

    def _file_on_show(self) -> PaintingFile | None:
        return self._file if self._now()[0] == self._work else None

    def _keep(self, stack: _Steps[_Rest]) -> None:
        self._drop_present(stack)
        stack.append((*self._now(), self._file_on_show()))

    def _drop_present(self, stack: _Steps[_Rest]) -> None:
        """So that no press of a button goes to the map that is on show already."""
        if stack and stack[-1][0] == self._now()[0]:
            stack.pop()

    def _step(self, live: LiveFigure, source: _Steps[_Rest], other: _Steps[_Rest]) -> None:
        self._drop_present(source)
        if source:
            self._keep(other)
            self._work, rest, self._file = source.pop()
            self._restore(live, self._work, rest)
            self.write_painting()
