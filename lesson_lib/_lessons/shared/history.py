"""Undo and Redo for the figures whose maps can be painted."""

from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from lesson_lib.language import tr
from lesson_lib.live import LiveFigure
from lesson_lib.live._lifetime import running_cell
from lesson_lib.tilemap import TileMap

_Rest = TypeVar("_Rest")
_MOST_STEPS = 200
_by_cell: dict[tuple[str, str], "History[Any]"] = {}


class History(Generic[_Rest]):
    """`now()` gives the map on show and whatever goes with it. `restore` brings both back."""

    def __init__(
        self,
        now: Callable[[], tuple[TileMap, _Rest]],
        restore: Callable[[LiveFigure, TileMap, _Rest], None],
    ) -> None:
        self._now, self._restore = now, restore
        self._past: deque[tuple[TileMap, _Rest]] = deque(maxlen=_MOST_STEPS)
        self._future: deque[tuple[TileMap, _Rest]] = deque(maxlen=_MOST_STEPS)
        self._work: TileMap | None = None  # the map that the user made last

    def before_edit(self, result: TileMap, *, same_stroke: bool = False) -> None:
        """A stroke, or a map of the user's own, is about to replace what is on show."""
        if not same_stroke:
            self._keep(self._past)
        self._future.clear()
        self._work = result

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
        return {
            tr("Undo"): lambda live: self._step(live, self._past, self._future),
            tr("Redo"): lambda live: self._step(live, self._future, self._past),
        }

    def _keep(self, stack: deque[tuple[TileMap, _Rest]]) -> None:
        self._drop_present(stack)
        stack.append(self._now())

    def _drop_present(self, stack: deque[tuple[TileMap, _Rest]]) -> None:
        """So that no press of a button goes to the map that is on show already."""
        if stack and stack[-1][0] == self._now()[0]:
            stack.pop()

    def _step(
        self,
        live: LiveFigure,
        source: deque[tuple[TileMap, _Rest]],
        other: deque[tuple[TileMap, _Rest]],
    ) -> None:
        self._drop_present(source)
        if source:
            self._keep(other)
            self._work, rest = source.pop()
            self._restore(live, self._work, rest)
