"""Measuring marks, shapes that can be dragged, and the controls that many figures have."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from ipywidgets import Dropdown
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lesson_lib.any_shape import closest_point
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, num, sheet, slider, stage
from lesson_lib.live.caption import nums_for
from lesson_lib.live.handles import taking_named
from lesson_lib.polygons import axes
from lesson_lib.shapes import Circle, Rect, Shape, corners_of
from lesson_lib.vector import Vec2

_Span = tuple[float, float]
_Box = tuple[float, float, float, float]


def pen_on_stage(width: float, height: float, *, grid: float) -> tuple[Figure, Pen]:
    fig, ax = stage(width, height, grid=grid)
    return fig, Pen(ax)


def pen_on_sheet(box: _Box, xlim: _Span, ylim: _Span, **look: Any) -> tuple[Figure, Pen]:
    """A stage that takes `box` of the usual sheet. `look` is as for `add_stage`."""
    fig = sheet()
    return fig, Pen(add_stage(fig, box, xlim, ylim, **look))


def views(
    boxes: Mapping[str, _Box], xlim: _Span, ylim: _Span, height: int = 390, **look: Any
) -> tuple[Figure, list[Pen], list[Handle]]:
    """A stage for each title, all of one world. Each has a pen, and a grip for "x" and "y"."""
    fig, look = sheet(height=height), look | {"numbers": False}
    stages = [add_stage(fig, box, xlim, ylim, title=title, **look) for title, box in boxes.items()]
    return fig, [Pen(ax) for ax in stages], [Handle("x", "y", ax=ax) for ax in stages]


def band(left: float, right: float, top: float, bottom: float) -> list[tuple[float, float]]:
    """The corners of a rectangle that may have no width, or be back to front."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def draw_legs(pen: Pen, start: Vec2, end: Vec2, across: str, down: str) -> None:
    """The right triangle under a line, with each leg's label on the outside."""
    corner = Vec2(end.x, start.y)
    pen.polygon([start, corner, end], colors.MEASURE, fill=0.08, width=0)
    pen.line([start, corner, end], colors.INK, width=1.8, dashed=True)
    if end.x != start.x:
        pen.label((start + corner) / 2, across, offset=(0, -13 if end.y >= start.y else 13))
    if down and end.y != start.y:
        right = end.x >= start.x
        side = (8 if right else -8, 0)
        pen.label((corner + end) / 2, down, offset=side, align="left" if right else "right")


def draw_reach(pen: Pen, circle: Circle, closest: Vec2, hit: bool) -> None:
    """A circle, and the line from its centre to the closest point of something."""
    pen.shape(circle, colors.FIRST, width=3)
    pen.line([circle.center, closest], colors.MEASURE, width=3)
    pen.dots([closest], colors.HIT if hit else colors.MEASURE, size=13, marker="X" if hit else "o")


def draw_square_round(pen: Pen, circle: Circle, color: str) -> None:
    """The upright square that a cruder test would put in the circle's place."""
    side = 2 * circle.radius
    square = Rect(circle.x - circle.radius, circle.y - circle.radius, side, side)
    pen.shape(square, color, fill=0.12, width=2, dashed=True)


def squares_compared(offset: Vec2, reach: float, hit: bool) -> str:
    """Such as "3² + 4² = 25 < 36 = 6²". The sum is that of the legs as they are shown."""
    limit = reach * reach
    dx, dy = nums_for(lambda x, y: x * x + y * y < limit, abs(offset.x), abs(offset.y))
    total = float(dx) * float(dx) + float(dy) * float(dy)
    (squared,) = nums_for(lambda shown: shown < limit, total)
    equals = "=" if abs(float(squared) - total) < 1e-9 else "≈"
    return f"{dx}² + {dy}² {equals} {squared} {'<' if hit else '≥'} {num(limit)} = {num(reach)}²"


# Shapes with their sliders and their handles.

WIDTH, HEIGHT = 120, 70  # whole-number sliders on this screen feel smooth, and can touch exactly
RECT = {"x": (0, WIDTH - 5), "y": (0, HEIGHT - 5), "width": (2, 80), "height": (2, 60)}
CIRCLE = {"x": (0, WIDTH), "y": (0, HEIGHT), "radius": (1, 30)}
_LABELS = {
    "width": tr("{name} width"),
    "height": tr("{name} height"),
    "radius": tr("{name} radius"),
    "size": tr("{name} size"),
    "angle": tr("{name} angle"),
    "turn": tr("{name} angle"),
}


def keep_within(live: LiveFigure, right: int, bottom: int, *prefixes: str) -> None:
    """Pull back each rectangle that sticks out. Its controls are `<prefix>x`, `<prefix>width`..."""
    for prefix in prefixes:
        x, y, width, height = (live.values[prefix + part] for part in ("x", "y", "width", "height"))
        live.set(**{f"{prefix}x": min(x, right - width), f"{prefix}y": min(y, bottom - height)})


@dataclass(frozen=True)
class Movable:
    """A shape that `make` builds from `parts`. Each has a control, named `<name>_<part>`.

    A part's value is the two ends of its slider. For "kind", it is the kinds to choose from.
    """

    name: str
    color: str
    make: Callable[..., Any]
    parts: Mapping[str, Any]
    step: float = 1  # of x and y

    def at(self, values: Mapping[str, Any]) -> Any:
        return self.make(*(values[f"{self.name}_{part}"] for part in self.parts))

    def values(self, *values: Any) -> dict[str, Any]:
        return {f"{self.name}_{part}": v for part, v in zip(self.parts, values, strict=True)}

    def controls(self, label: str, *values: Any) -> dict[str, Any]:
        def control(part: str, value: Any) -> Any:
            if part == "kind":
                kinds = [(tr(kind), kind) for kind in self.parts[part]]
                return Dropdown(options=kinds, value=value, description=label)
            if part in ("x", "y"):
                words, step = f"{label} {part}", self.step
            else:
                words, step = tr(_LABELS[part], name=label), 1
            return slider(words, value, *self.parts[part], step=step, color=self.color)

        return self.values(*map(control, self.parts, values))

    def handle(self) -> Handle:
        x, y = f"{self.name}_x", f"{self.name}_y"
        return Handle(x, y, shape=lambda **values: self.at(values), color=self.color)


def lock_idle_angles(live: LiveFigure, _changed: object) -> None:
    """Turning a point or a circle changes nothing."""
    for name in "ab":
        live.controls[f"{name}_angle"].disabled = live.values[f"{name}_kind"] in ("point", "circle")


def place_sliders(
    place: Iterable[float],
    ranges: Iterable[tuple[float, float]],
    step: float = 1,
    labels: Iterable[str] = "xy",
    color: str = colors.FIRST,
) -> dict[str, Any]:
    """The sliders "x" and "y", for a point. `ranges` has the two ends of each."""
    both = zip("xy", labels, place, ranges, strict=True)
    return {name: slider(word, at, *ends, step=step, color=color) for name, word, at, ends in both}


def dial_handle(name: str, radius: float, color: str = colors.FIRST) -> Handle:
    """A grip that goes round the origin and sets the heading `name`. A negative radius trails."""
    return Handle(
        name,
        at=lambda **values: Vec2(radius, 0).rotated(values[name]),
        move=lambda point: {name: (point * radius).heading},
        color=color,
    )


def playhead(name: str, speed: float, end: Callable[..., float]) -> Callable[..., None]:
    """An `on_tick` that runs a slider up to `end`, a function of the controls that it names."""
    owed, end_for = 0.0, taking_named(end)  # `owed` is what the slider's steps could not hold

    def tick(live: LiveFigure, seconds: float) -> None:
        nonlocal owed
        control, last = live.controls[name], end_for(live.values)
        wanted = (0 if control.value >= last else control.value + owed) + speed * seconds
        live.set(**{name: min(wanted, last)})
        owed = wanted - control.value if control.value < last else 0
        if control.value >= last:
            live.pause()

    return tick


def box_sliders(place: _Span, most: _Span, move: _Span, far: _Span, step: float) -> dict[str, Any]:
    """A box's place, from 0 to `most`, and its move, up to `far` either way."""
    controls = place_sliders(place, [(0, end) for end in most], step, (tr("box x"), tr("box y")))
    parts = zip(("dx", "dy"), (tr("motion x"), tr("motion y")), move, far, strict=True)
    return controls | {key: slider(word, at, -end, end, step=step) for key, word, at, end in parts}


def box_handles(side: float, view: Rect) -> list[Handle]:
    """One grip on a square box, and one on the tip of its motion that never leaves the view."""

    def box(x: float, y: float) -> Rect:
        return Rect(x, y, side, side)

    def aim(point: Vec2, x: float, y: float) -> dict[str, float]:
        dx, dy = point - box(x, y).center
        return {"dx": dx, "dy": dy}

    def tip(x: float, y: float, dx: float, dy: float) -> Vec2:
        return closest_point(view, box(x + dx, y + dy).center)

    return [
        Handle("x", "y", at=lambda x, y: box(x, y).center, shape=box),
        Handle("dx", "dy", at=tip, move=aim, color=colors.GHOST),
    ]


# A pair of numbers, and a shape of any kind.


def pair(point: Iterable[float], places: int = 1) -> str:
    x, y = point
    return f"({num(x, places)}, {num(y, places)})"


def draw_shape(pen: Pen, shape: Shape, color: str, *, ghost: bool = False) -> None:
    """Any shape, or a point. A ghost shows where the shape would be."""
    if isinstance(shape, Vec2):
        pen.dots([shape], color, size=9 if ghost else 12)
    else:
        pen.shape(shape, color, fill=0.06 if ghost else 0.2, width=2 if ghost else 3, dashed=ghost)


def hit_zone(obstacle: Shape, mover: Shape, grip: Vec2) -> NDArray[np.float64]:
    """The outline of all places for the mover's grip at which it overlaps the obstacle.

    In each direction, that is the obstacle's furthest point plus the mover's reach the other way.
    """
    (fixed, radius), (moving, more) = _core(obstacle), _core(mover)
    sides = np.array([axis.heading for axis, _ in axes(fixed) + axes(moving)])
    ends_of_sides = [sides + turn + hair for turn in (0, 180) for hair in (-1e-3, 1e-3)]
    rounded = np.arange(0.5, 360 if radius + more else 0, 5)
    angles = np.radians(np.sort(np.concatenate([rounded, *ends_of_sides]) % 360))
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    outline: NDArray[np.float64] = ways * (radius + more)
    for points in np.array(fixed, float), np.subtract(grip, np.array(moving, float)):
        outline = outline + points[(ways @ points.T).argmax(axis=1)]
    return outline


def _core(shape: Shape) -> tuple[tuple[Vec2, ...], float]:
    """A shape as corners, and a radius round them."""
    return ((shape.center,), shape.radius) if isinstance(shape, Circle) else (corners_of(shape), 0)
