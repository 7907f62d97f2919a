"""A pen for artwork: its colours are solid, and its lines are measured in tiles."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from lesson_lib._checks import Joints, Point
from lesson_lib.live import Pen, sheet
from lesson_lib.live.marks import Ink, Outline, rgba
from lesson_lib.skin import attach

EDGE = 0.045  # tiles
SHADOW = "#1c3a2e2b"


class Part(NamedTuple):
    """A smooth shape, facing +x. With no colour it is a line. A point given twice is a corner."""

    points: Sequence[Point]
    color: str
    edge: str = ""
    width: float = EDGE


def sharp(*points: Point) -> list[Point]:
    return [point for point in points for _ in range(2)]


def scaled(points: Iterable[Point], along: float, across: float) -> list[Point]:
    return [(x * along, y * across) for x, y in points]


def mirrored(*half: Point) -> list[Point]:
    """One side of an outline, and then its reflection in the x axis."""
    return [*half, *scaled(reversed(half), 1, -1)]


def both_sides(points: Sequence[Point], *style: Any) -> list[Part]:
    return [Part(scaled(points, 1, side), *style) for side in (1, -1)]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def canvas(width: int, height: int, color: str) -> Axes:
    """Bare axes that fill a figure of this many pixels."""
    figure = sheet(width, height)
    figure.set_facecolor(color)
    return figure.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[])


@functools.lru_cache(maxsize=256)
def _style(color: str, edge: str, width: float) -> dict[str, Any]:
    fill = rgba(color)[3] if color else 0
    return {"color": color or edge, "fill": fill, "width": width if edge else 0, "outline": edge}


class Paint(Pen):
    """The marks of a `backdrop` belong to a live figure's background, yet can be replaced."""

    def __init__(self, ax: Axes, *, backdrop: bool = False) -> None:
        super().__init__(ax, clip=False)
        if backdrop:  # a live figure looks for pens only on its axes
            self._layer.remove()
            ax.figure.add_artist(self._layer)

    def start(self, tile: float) -> None:
        """Wipe the picture. From now on a tile is this many pixels wide."""
        self._layer.marks = []
        self.unit = tile * 72 / self._ax.figure.dpi  # a tile, in points

    def in_view(self, mask: NDArray[np.bool_]) -> Joints:
        return self._in_view(mask, 1)

    def parts(
        self,
        parts: Iterable[Part],
        joint: Point | None = None,
        heading: float = 0,
        size: float = 1,
        ghost: bool = False,
    ) -> None:
        """Parts where they are, or fixed to a joint. A ghost is a faint outline."""
        for points, color, edge, width in parts:
            points = points if size == 1 else scaled(points, size, size)
            points = attach(points, joint, heading) if joint else points
            if not ghost:
                self.curve(points, closed=bool(color), **_style(color, edge, width * self.unit))
            elif edge:
                self.curve(points, "#aab4c0", closed=bool(color), fill=0, width=1, dashed=True)

    def discs(
        self, centers: Any, radii: Any, color: str, edge: str = "", width: float = EDGE
    ) -> None:
        if len(centers):
            self.circles(centers, radii, **_style(color, edge, width * self.unit))

    def stamp(self, part: Part, places: ArrayLike, turns: Any = 1, mirror: bool = False) -> None:
        """A part with straight sides at many places, in one mark, because there may be hundreds.

        Each copy is multiplied by its turn, a complex number, which turns it and scales it.
        """
        points, color, edge, width = part
        shape = [complex(*point) for point in ([*points, points[0]] if color else points)]
        copies = np.array(places, float, order="C").reshape(-1, 2).view(complex)
        if len(copies):
            shapes = np.array(shape + [z.conjugate() for z in shape if mirror])
            copies = (copies + np.multiply.outer(turns, shapes)).reshape(-1, len(shape))
            codes = np.full(copies.shape, Path.LINETO)
            codes[:, 0] = Path.MOVETO
            path = Path(copies.reshape(-1, 1).view(float), codes.ravel())
            line = width * self.unit if edge else 0
            ink = Ink(rgba(edge or color), line, rgba(color) if color else None)
            self._layer.marks.append(Outline(path, ink))
