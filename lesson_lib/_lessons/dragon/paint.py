"""A pen for artwork: many filled outlines in one mark, with an edge of another colour."""

import functools

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from lesson_lib._lessons.dragon.pose import Curve, Numbers
from lesson_lib.live import Pen
from lesson_lib.live.marks import Circles, Ink, Layer, Outline, rgba


@functools.lru_cache(maxsize=256)
def _codes(count: int, length: int, closed: bool) -> NDArray[np.uint8]:
    one = [Path.MOVETO] + [Path.LINETO] * (length - 1) + [Path.CLOSEPOLY] * closed
    return np.array(one * count, np.uint8)


class Paint(Pen):
    """Draws on axes that count pixels. A point z lands on `origin + scale * z`, and widths scale.

    `shapes` is one row of complex points, or a stack of rows.
    """

    def __init__(self, ax: Axes, zorder: float = 2) -> None:
        super().__init__(ax, clip=False, zorder=zorder)
        self.origin, self.scale = 0j, 1.0
        self._points_a_pixel = 72 / ax.figure.dpi

    def fill(self, shapes: ArrayLike, color: str, edge: str = "", width: float = 0.045) -> None:
        rows = np.array(shapes, complex, ndmin=2)
        closed = np.concatenate([rows, rows[:, :1]], axis=1)
        self._add(closed, self._ink(color, edge, width), closed=True)

    def stroke(self, shapes: ArrayLike, color: str, width: float = 0.045) -> None:
        self._add(np.array(shapes, complex, ndmin=2), self._ink("", color, width), closed=False)

    def discs(
        self, centers: ArrayLike, radii: ArrayLike, color: str, edge: str = "", width: float = 0.045
    ) -> None:
        if np.size(centers):
            sizes = np.array(radii, float).ravel() * self.scale
            mark = Circles(self._pixels(centers), sizes, self._ink(color, edge, width))
            self._layer.marks.append(mark)

    def _ink(self, color: str, edge: str, width: float) -> Ink:
        points = width * self.scale * self._points_a_pixel if edge else 0
        return Ink(rgba(edge or color), points, rgba(color) if color else None)

    def _pixels(self, points: ArrayLike) -> Numbers:
        placed: Curve = self.origin + self.scale * np.ascontiguousarray(points, complex)
        return placed.reshape(-1, 1).view(float)

    def _add(self, rows: NDArray[np.generic], ink: Ink, *, closed: bool) -> None:
        if rows.size:
            codes = _codes(len(rows), rows.shape[1] - closed, closed)
            self._layer.marks.append(Outline(Path(self._pixels(rows), codes), ink))


class Ghost(Paint):
    """Draws with another's paint, but only a faint outline of what could be there."""

    def __init__(self, paint: Paint) -> None:
        vars(self).update(vars(paint))

    def _ink(self, color: str, edge: str, width: float) -> Ink:
        return Ink(rgba("#aab4c0"), 1 if edge else 0, None, dashed=True)


class Backdrop(Paint):
    """Its marks belong to a live figure's background, yet can be replaced."""

    def __init__(self, ax: Axes) -> None:
        super().__init__(ax)
        self._layer.remove()
        ax.add_artist(_Wrapped(self._layer))

    def wipe(self) -> None:
        self._layer.marks = []


class _Wrapped(Artist):
    """A layer that the live figure does not know for a pen's."""

    def __init__(self, layer: Layer) -> None:
        super().__init__()
        self._layer = layer

    def draw(self, renderer: RendererBase) -> None:
        self._layer.draw(renderer)
