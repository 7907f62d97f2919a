"""What the pointer and the keyboard move in a figure."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from lesson_lib.any_shape import closest_point
from lesson_lib.language import tr
from lesson_lib.live import colors
from lesson_lib.live.inputs import key_step, snap
from lesson_lib.live.marks import Ink, Layer, Stamps, rgba
from lesson_lib.vector import Vec2

Values = Mapping[str, Any]
VISIBLE = 2.4  # pixels: the least move that can be seen
_REACH = 22  # pixels from a grip within which a press takes it, whatever lies underneath
_TIP = [(0, 1), (-0.42, 0.45), (0.42, 0.45), (0, 1)]
_FOUR_ARROWS = Path.make_compound_path(
    *(Path([Vec2(*p).rotated(turn) for p in _TIP], closed=True) for turn in (0, 90, 180, 270))
)
ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
_FREE_STEP = 16  # pixels, for a cursor on axes whose unit is too small to step by


def taking_named(function: Callable[..., Any]) -> Callable[[Values], Any]:
    """Call `function` with the values that it names as parameters."""
    parameters = inspect.signature(function).parameters
    if any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        return lambda values: function(**values)
    return lambda values: function(**{name: values[name] for name in parameters if name in values})


@dataclass(frozen=True)
class Pointer:
    """What the mouse or a finger did. `point` is in the units of `ax`."""

    kind: Literal["down", "drag", "up", "hover"]
    point: Vec2
    ax: Axes


@dataclass(frozen=True)
class Handle:
    """A grip that drags the sliders named `x` and `y`. Either may be left out.

    `at`, `shape` and `move` are functions of whichever controls they name as parameters.
    `at` puts the grip somewhere other than (x, y). A press inside `shape` takes this grip.
    `move` also gets the grip's wanted `point`, and returns new values: for an angle or a size.
    """

    x: str | None = None
    y: str | None = None
    _: KW_ONLY
    at: Callable[..., Iterable[float]] | None = None
    shape: Callable[..., Any] | None = None
    move: Callable[..., Values] | None = None
    color: str = colors.FIRST
    ax: Axes | None = None
    grip: bool = True


class Grip:
    """A Handle on a figure."""

    def __init__(self, handle: Handle, ax: Axes, controls: Values) -> None:
        for name in (handle.x, handle.y):
            if name is not None and name not in controls:
                raise ValueError(f"a Handle names {name!r}; the controls are {', '.join(controls)}")
        if handle.at is None and None in (handle.x, handle.y):
            raise ValueError("a Handle needs the names of an x and a y slider, or at=")
        self.handle, self.ax = handle, handle.ax or ax
        self._at, self._shape, self._move = (
            taking_named(function) if function else None
            for function in (handle.at, handle.shape, handle.move)
        )
        self.job = handle.x, handle.y, handle.move  # equal for grips that do the same
        self._layer = Layer(self.ax, zorder=100, clip=False)

    def place(self, values: Values) -> Vec2:
        if self._at:
            return Vec2(*self._at(values))
        return Vec2(values[str(self.handle.x)], values[str(self.handle.y)])

    def pixel(self, values: Values) -> Vec2:
        return Vec2(*self.ax.transData.transform(self.place(values)).tolist())

    def covers(self, point: Vec2, values: Values) -> bool:
        return bool(
            self._shape and (closest_point(self._shape(values), point) - point).length < 1e-9
        )

    def moved_to(self, point: Vec2, values: Values) -> Values:
        """The values that put the grip at `point`."""
        if self._move:
            return self._move({**values, "point": point})  # type: ignore[no-any-return]
        shifts = zip((self.handle.x, self.handle.y), point - self.place(values), strict=True)
        return {name: values[name] + shift for name, shift in shifts if name}

    def nudged(self, across: int, down: int, controls: Values, values: Values) -> Values:
        """The values after an arrow key: the fewest steps that take the grip visibly on."""
        before = self.pixel(values)
        tries = (self._stepped(across, down, count, controls, values) for count in range(1, 200))
        for wanted in tries:
            held = {name: snap(controls[name], value) for name, value in wanted.items()}
            if math.dist(before, self.pixel({**values, **held})) >= VISIBLE:
                return held
        return self._stepped(across, down, 1, controls, values)

    def _stepped(self, across: int, down: int, count: int, controls: Values, now: Values) -> Values:
        signs = {n: sign for n, sign in [(self.handle.x, across), (self.handle.y, down)] if n}
        if not signs:
            pixel = self.pixel(now) + Vec2(across, -down) * count
            wanted = self.moved_to(Vec2(*self.ax.transData.inverted().transform(pixel)), now)
            if len(wanted) != 1 or not all(hasattr(controls[name], "step") for name in wanted):
                return wanted
            signs = dict.fromkeys(wanted, across + down)  # a dial: right and down turn it up
        return {n: now[n] + sign * count * key_step(controls[n]) for n, sign in signs.items()}

    def draw(self, values: Values) -> None:
        place = np.array([self.place(values)], float)
        if self.handle.grip and self.ax.bbox.padded(0.5).contains(*self.pixel(values)):
            white, color = rgba(colors.PAPER), rgba(self.handle.color)
            self._layer.marks += [
                Stamps(Path.unit_circle(), 16, place, Ink(white, 1.5, color)),
                Stamps(_FOUR_ARROWS, 12, place, Ink(white, 0, white)),
            ]


class Dragging:
    """Turns presses and drags into new values for the controls."""

    def __init__(self, grips: Sequence[Grip], *, anywhere: bool) -> None:
        self.grips = grips
        self._anywhere = anywhere  # a press on empty space takes the nearest grip
        self._held: tuple[Grip, Vec2] | None = None

    @property
    def held(self) -> Grip | None:
        return self._held[0] if self._held else None

    def follow(self, pointer: Pointer, values: Values) -> Values | None:
        """The values after this event, or None when no handle has it."""
        if pointer.kind == "down":
            grip = self._pick(pointer, values)
            self._held = (grip, grip.place(values) - pointer.point) if grip else None
        if self._held is None or pointer.kind == "hover":
            return None
        grip, offset = self._held
        if pointer.kind == "up":
            self._held = None
        return grip.moved_to(pointer.point + offset, values) if pointer.kind == "drag" else {}

    def _pick(self, pointer: Pointer, values: Values) -> Grip | None:
        pixel = pointer.ax.transData.transform(pointer.point)
        away = {grip: math.dist(grip.pixel(values), pixel) for grip in self.grips}
        grips = sorted((grip for grip in away if grip.ax is pointer.ax), key=away.__getitem__)
        near = [grip for grip in grips if away[grip] <= _REACH]
        under = [grip for grip in grips if grip.covers(pointer.point, values)]
        return next(iter(near or under or (grips if self._anywhere else [])), None)


# What the keyboard moves in a figure: its own `on_key`, one of its grips, or a cursor.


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
