"""What the keyboard moves in a figure: its own `on_key`, one of its grips, or a cursor."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes

from lesson_lib.language import tr
from lesson_lib.live._handles import VISIBLE, Grip, Pointer
from lesson_lib.vector import Vec2

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
_FREE_STEP = 16  # pixels, for a cursor on axes whose unit is too small to step by


class Cursor:
    """A pointer for the keyboard. Where it can, it goes from the middle of a cell to the next."""

    def __init__(self, ax: Axes) -> None:
        self.ax, self._pressed = ax, False
        self._pixel = Vec2(*ax.transAxes.transform((0.5, 0.5)))

    @property
    def _unit(self) -> float:
        """The pixels across one unit of the axes, or 0 where a step that small would not show."""
        unit = self.ax.bbox.width / abs(self.ax.viewLim.width)
        return unit if unit >= VISIBLE else 0

    @property
    def point(self) -> Vec2:
        x, y = self.ax.transData.inverted().transform(self._pixel)
        return Vec2(math.floor(x) + 0.5, math.floor(y) + 0.5) if self._unit else Vec2(x, y)

    def move(self, across: int, down: int) -> Pointer | None:
        """Take a step, unless it leads out of the axes. While it is pressed, that is a drag."""
        step = Vec2(across, -down) * (self._unit or _FREE_STEP)
        pixel = Vec2(*self.ax.transData.transform(self.point)) + step
        if self.ax.bbox.contains(*pixel):
            self._pixel = pixel
        return Pointer("drag", self.point, self.ax) if self._pressed else None

    def press(self, down: bool) -> Pointer:
        self._pressed = down
        return Pointer("down" if down else "up", self.point, self.ax)


class HeldKeys:
    """The keys that are down. A tap between two ticks counts for one tick, or it would be lost."""

    def __init__(self) -> None:
        self.down: set[str] = set()
        self.tapped: set[str] = set()

    def change(self, key: str, is_down: bool) -> bool:
        """Whether that is news."""
        was_down = key in self.down
        self.down = self.down | {key} if is_down else self.down - {key}
        self.tapped |= {key} if is_down else set()
        return is_down != was_down


class Keyboard:
    """Tab goes through the `stops`, and the arrows work the one it is at. None is `on_key`."""

    def __init__(self, grips: Sequence[Grip], cursor: Cursor | None, *, has_on_key: bool) -> None:
        self.cursor = cursor
        # The same sliders may have a grip in each of several panels.
        distinct = {grip.job: grip for grip in reversed(grips)}
        self.stops: list[Grip | Cursor | None] = [None] if has_on_key else []
        self.stops += [grip for grip in grips if distinct[grip.job] is grip]
        self.stops += [cursor] if cursor else []
        self.index = 0

    @property
    def stop(self) -> Grip | Cursor | None:
        return self.stops[self.index] if self.stops else None

    def hints(self) -> list[str]:
        """A line for each stop, shown to someone who has come by Tab."""
        hints = {
            Grip: tr("Arrow keys move the ringed grip. Tab goes on."),
            Cursor: tr("Arrow keys move the ring. Space clicks, and drags while held."),
        }
        return [hints[type(s)] if s else tr("Use the arrow keys. Tab goes on.") for s in self.stops]

    def follow_mouse(self, held: Grip | None) -> None:
        """After a press the arrows move the grip that it took, unless the figure has `on_key`."""
        jobs = [stop.job if isinstance(stop, Grip) else None for stop in self.stops]
        if self.stops[:1] == [None]:
            self.index = 0
        elif held:
            self.index = jobs.index(held.job)
