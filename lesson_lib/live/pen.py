"""The course's drawing style, as one call for each thing that a lesson draws."""

import cmath
import functools
import math
from collections.abc import Iterable, Mapping
from itertools import starmap
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from numpy.typing import NDArray

from lesson_lib import _checks
from lesson_lib.language import tr
from lesson_lib.live import colors, fonts
from lesson_lib.live.errors import Advice
from lesson_lib.live.marks import (
    Camera,
    Circles,
    Curves,
    Ink,
    Layer,
    Outline,
    Sprites,
    Stamps,
    Words,
    rgba,
)
from lesson_lib.live.sprites import Sprite, fleeting, to_sprite
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.tilemap import TileMap, grid_of

Point = Iterable[float]
Points = Iterable[Point]


def _array(points: Any) -> NDArray[np.float64]:
    array = np.array(points if isinstance(points, np.ndarray) else list(points), float)
    return array.reshape(-1, 2)


@functools.lru_cache(maxsize=1024)
def _ink(color: str, width: float, fill: float, dashed: bool = False, outline: str = "") -> Ink:
    face = rgba(color, float(fill)) if fill else None
    return Ink(rgba(outline or color, 1), float(width), face, bool(dashed))


def _runs(points: NDArray[np.float64], length: int, closed: bool) -> Path:
    """One path of many separate runs, each `length` points long."""
    codes = np.full((len(points) // length, length), Path.LINETO)
    codes[:, 0] = Path.MOVETO
    if closed:
        codes[:, -1] = Path.CLOSEPOLY
    return Path(points, codes.ravel())


@functools.cache
def _symbol(marker: str) -> Path:
    if marker == "o":
        return Path.unit_circle()
    style = MarkerStyle(marker)
    return style.get_path().transformed(style.get_transform().frozen().scale(2))  # type: ignore[attr-defined]


class Pen:
    """Draws on matplotlib axes, later marks over earlier ones.

    Places are in the axes' own units; widths and sizes are in points. `fill` is the opacity of
    the inside, from 0 to 1, and `outline` gives the edge a colour of its own. What a pen draws
    before the LiveFigure is made stays as background.
    """

    def __init__(self, ax: Axes, *, clip: bool = True, zorder: float = 2) -> None:
        self._ax = ax
        self._layer = Layer(ax, zorder, clip)
        self._files: dict[str, Sprite] = {}

    def shape(
        self,
        shape: Any,
        color: str,
        *,
        fill: float = 0.2,
        width: float = 2.5,
        dashed: bool = False,
        outline: str = "",
    ) -> None:
        """Any shape of the library."""
        style: dict[str, Any] = {"fill": fill, "width": width, "dashed": dashed, "outline": outline}
        if isinstance(shape, Circle):
            self.circles([shape.center], shape.radius, color, **style)
        elif hasattr(shape, "start"):
            self.line([shape.start, shape.end], color, width=width, dashed=dashed)
        else:
            self.polygon(shape.corners, color, **style)

    def polygon(
        self,
        points: Points,
        color: str,
        *,
        fill: float = 0.2,
        width: float = 2.5,
        dashed: bool = False,
        outline: str = "",
    ) -> None:
        """A closed outline, convex or not."""
        corners = _array(points)
        if len(corners):
            path = _runs(np.concatenate([corners, corners[:1]]), len(corners) + 1, closed=True)
            self._layer.marks.append(Outline(path, _ink(color, width, fill, dashed, outline)))

    def curve(
        self,
        points: Points,
        color: str,
        *,
        closed: bool = False,
        fill: float = 0.2,
        width: float = 2.5,
        dashed: bool = False,
        outline: str = "",
    ) -> None:
        """A smooth line through the points. A `closed` one returns to its start, and is filled."""
        ink = _ink(color, width, fill if closed else 0, dashed, outline)
        z = list(starmap(complex, points.tolist() if isinstance(points, np.ndarray) else points))
        if len(z) > 1:
            marks = self._layer.marks
            if not (marks and isinstance(curves := marks[-1], Curves)):
                marks.append(curves := Curves([], []))
            start = len(curves.points)
            curves.points += [z[-1], *z, *z[:2]] if closed else [z[0], *z, z[-1]]
            curves.runs.append((start + 1, len(curves.points) - 2, ink))

    def ellipse(
        self,
        center: Point,
        width: float,
        height: float,
        color: str,
        *,
        angle: float = 0,
        fill: float = 0.2,
        line_width: float = 2.5,
        outline: str = "",
    ) -> None:
        """An oval of this whole width and height, turned clockwise by `angle` degrees."""
        turn, circle = cmath.rect(0.5, math.radians(angle)), Path.unit_circle()
        sides = turn * _checks.number("width", width), turn * _checks.number("height", height) * 1j
        z = np.dot(circle.vertices, sides) + complex(*_checks.pair("center", center))
        path = Path(z.view(float).reshape(-1, 2), circle.codes)
        self._layer.marks.append(Outline(path, _ink(color, line_width, fill, outline=outline)))

    def circles(
        self,
        centers: Points,
        radii: float | Iterable[float],
        color: str,
        *,
        fill: float = 0.2,
        width: float = 2.5,
        dashed: bool = False,
        outline: str = "",
    ) -> None:
        """Many circles at once, with one radius for all or one each."""
        ink = _ink(color, width, fill, dashed, outline)
        places, sizes = _array(centers), np.array(radii, float).ravel()
        if len(sizes) not in (1, len(places)):
            raise Advice(tr("pen.circles needs one radius, or one for each centre."))
        self._layer.marks.append(Circles(places, sizes, ink))

    def cells(
        self,
        cells: Points | TileMap,
        color: str = colors.WALL,
        *,
        size: float = 1,
        fill: float = 0.35,
        width: float = 0,
        picture: Any = None,
        palette: Mapping[str, str] | None = None,
    ) -> None:
        """The squares of a grid, given as (column, row), or a map's solid walls and its mud.

        With `picture`, each square shows that sprite.
        """
        if isinstance(cells, TileMap):
            grid, size, fill = grid_of(cells), cells.tile_size, 1
            if len(mud := self._in_view(grid.muddy, size)):
                self.cells(mud, colors.MUD, size=size, fill=0.6)
            cells = self._in_view(grid.walls, size)
        if picture is not None:
            centers = [complex(x, y) for x, y in ((_array(cells) + 0.5) * size).tolist()]
            sprite = to_sprite(picture, palette, self._files)
            self._layer.marks.append(Sprites(sprite, size, size * 1j, centers))
            return
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
        corners = ((_array(cells)[:, None] + square) * size).reshape(-1, 2)
        self._layer.marks.append(Outline(_runs(corners, 5, closed=True), _ink(color, width, fill)))

    def _in_view(self, mask: NDArray[np.bool_], size: float) -> NDArray[Any]:
        """The true cells that can be seen, so that a large map costs no more than a small one."""
        corners = np.sort(self._ax.viewLim.get_points(), axis=0) + self._corner()
        (left, top), (right, bottom) = (corners // size).clip(0, 1e9).astype(int).tolist()
        return np.add(
            np.argwhere(mask[top : bottom + 1, left : right + 1].T), (left, top), dtype=float
        )

    def _corner(self) -> tuple[float, float]:
        cameras = (mark for mark in reversed(self._layer.marks) if isinstance(mark, Camera))
        return next((camera.corner for camera in cameras), (0, 0))

    def camera(self, target: Any = None, within: TileMap | Rect | None = None) -> None:
        """Draw what follows with `target`, a shape or a point, in the middle of the picture.

        The view stays `within` a map or a Rect. With no target, it goes back to the screen.
        """
        if target is None:
            self._layer.marks.append(Camera((0, 0)))
            return
        low, high = np.sort(self._ax.viewLim.get_points(), axis=0)
        view = high - low
        corner = np.array(_checks.pair("target", getattr(target, "center", target))) - view / 2
        if isinstance(within, TileMap):
            within = Rect(0, 0, within.width * within.tile_size, within.height * within.tile_size)
        if within is not None:
            _checks.kind("within", within, TileMap, Rect)
            start, spare = np.array([*within][:2]), np.array([*within][2:]) - view
            corner = np.where(spare < 0, start + spare / 2, corner.clip(start, start + spare))
        x, y = (corner - low).tolist()
        self._layer.marks.append(Camera((x, y)))

    def sprite(
        self,
        picture: Any,
        place: Any,
        *,
        size: float = 1,
        flip: bool = False,
        angle: float = 0,
        palette: Mapping[str, str] | None = None,
    ) -> None:
        """An emoji, a picture file, a Pillow image, an array, or rows of text and their `palette`.

        It fills `place`, a Rect, RotatedRect or Circle. At a point it is centred, and `size` wide.
        `flip` swaps its left and right, and then it turns clockwise by `angle` degrees.
        """
        sprite = to_sprite(picture, palette, self._files)
        angle = _checks.number("angle", angle)
        if isinstance(place, RotatedRect):
            place, angle = place.rect, place.degrees + angle
        if isinstance(place, Rect):
            x, y, width, height = place
            x, y = x + width / 2, y + height / 2
        else:
            if isinstance(place, Circle):
                place, size = (place.x, place.y), 2 * place.radius
            (x, y), width = _checks.pair("place", place), _checks.size("size", size)
            height = width * sprite.image.height / sprite.image.width
        turn = cmath.rect(1, math.radians(angle))
        across = turn * (-width if flip else width)
        self._layer.marks.append(Sprites(sprite, across, turn * height * 1j, [complex(x, y)]))

    def line(
        self,
        points: Points,
        color: str,
        *,
        width: float = 2.5,
        dashed: bool = False,
        alpha: float = 1,
    ) -> None:
        """A line through the points."""
        ink = Ink(rgba(color, alpha), float(width), dashed=bool(dashed))
        self._layer.marks.append(Outline(Path(_array(points)), ink))

    def lines(
        self,
        pairs: Iterable[Points],
        color: str,
        *,
        width: float = 1.5,
        dashed: bool = False,
        alpha: float = 1,
    ) -> None:
        """Many separate lines at once, each given by its two ends."""
        ink = Ink(rgba(color, alpha), float(width), dashed=bool(dashed))
        self._layer.marks.append(Outline(_runs(_array(pairs), 2, closed=False), ink))

    def dots(
        self, points: Points, color: str, *, size: float = 9, marker: str = "o", rim: float = 1.2
    ) -> None:
        """Dots, or any filled matplotlib marker, with a white rim."""
        places = _array(points)
        ink = Ink(rgba(colors.PAPER), float(rim), rgba(color))
        places = places[np.isfinite(places).all(axis=1)]
        self._layer.marks.append(Stamps(_symbol(marker), float(size), places, ink))

    def arrow(self, start: Point, end: Point, color: str, *, width: float = 2.5) -> None:
        """An arrow whose tip is at `end`. One with no length draws nothing."""
        to_pixels = self._ax.transData
        (x0, y0), (x1, y1) = to_pixels.transform(_array([start, end])).tolist()
        tail, tip = complex(x0, y0), complex(x1, y1)
        if not abs(tip - tail) > 0.5:
            return
        head = min(abs(tip - tail), (5 + 2.2 * width) * self._ax.figure.dpi / 72)
        back = (tail - tip) / abs(tail - tip) * head
        corners = [tail, tip + back, tip, tip + back * (1 + 0.45j), tip + back * (1 - 0.45j)]
        points = to_pixels.inverted().transform([(z.real, z.imag) for z in corners])
        self.line(points[:2], color, width=width)
        self.polygon(points[2:], color, fill=1, width=0.5)

    def arc(
        self,
        center: Point,
        radius: float,
        start: float,
        end: float,
        color: str,
        *,
        fill: float = 0,
        width: float = 2,
        dashed: bool = False,
    ) -> None:
        """Part of a circle, from one heading to another in degrees. With `fill` it is a wedge."""
        sweep = min(round(abs(end - start), 6), 720)
        angles = np.radians(np.linspace(start, end, 2 + math.ceil(sweep / 7)))
        middle = _array([center])
        points = middle + radius * np.column_stack([np.cos(angles), np.sin(angles)])
        if fill:
            self.polygon(np.concatenate([middle, points]), color, fill=fill, width=0)
        if width:
            self.line(points, color, width=width, dashed=dashed)

    def label(
        self,
        point: Point,
        text: str,
        color: str = colors.INK,
        *,
        size: float = 12,
        offset: tuple[float, float] = (0, 0),
        align: Literal["left", "center", "right"] = "center",
        bold: bool = False,
        halo: bool = True,
    ) -> None:
        """Plain text, centred on `point` and then moved right and down by `offset` points."""
        (x, y), (right, down), size = map(float, point), map(float, offset), float(size)
        share = {"left": 0, "center": 0.5, "right": 1}[align]
        ink = Ink(rgba(colors.PAPER, 0.9), size / 3 if halo else 0, rgba(color))
        text = fonts.drawable(str(text), emoji=True)
        words = Words(text, (x, y), (right, down), share, size, bool(bold), ink)
        if math.isfinite(x) and math.isfinite(y):
            self._layer.marks.append(words)

    def image(self, pixels: Any, box: tuple[float, float, float, float]) -> None:
        """Rows of RGB or RGBA bytes, stretched over (x, y, width, height), first row at y.

        They may change in every frame. Any other picture is drawn as a sprite.
        """
        is_bytes = isinstance(pixels, np.ndarray) and pixels.dtype.kind in "iu" and pixels.ndim == 3
        sprite = fleeting(pixels) if is_bytes else to_sprite(pixels, None, self._files)
        x, y, width, height = map(float, box)
        center = complex(x + width / 2, y + height / 2)
        self._layer.marks.append(Sprites(sprite, width, height * 1j, [center]))


def figure_of(pen: Pen) -> Any:
    return pen._ax.figure


def last_camera(pen: Pen) -> tuple[float, float]:
    """The top left corner of the world, as the latest frame showed it."""
    corners = [mark.corner for mark in pen._layer.marks if isinstance(mark, Camera)]
    return next((corner for corner in reversed(corners) if any(corner)), (0, 0))
