"""The few kinds of mark that a Pen leaves, and how each reaches a matplotlib renderer."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import is_color_like, to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, Transform
from numpy.typing import NDArray
from PIL import Image

from lesson_lib.language import tr
from lesson_lib.live import fonts
from lesson_lib.live.errors import Advice
from lesson_lib.live.recorder import Recorder
from lesson_lib.live.sprites import Sprite, from_emoji

Rgba = tuple[float, float, float, float]
CAPITAL_HEIGHT, LINE_HEIGHT = 0.73, 1.25  # as shares of the type size


@functools.lru_cache(maxsize=512)
def rgba(color: Any, alpha: float | None = None) -> Rgba:
    if not is_color_like(color):
        words = tr(
            '{value} is not a colour. Use a name such as "red", or a code such as "#ff8800".'
        )
        raise Advice(words, value=f"{color!r:.40}")
    return to_rgba(color, alpha)


class Ink(NamedTuple):
    edge: Rgba
    width: float
    face: Rgba | None = None
    dashed: bool = False

    def load(self, gc: GraphicsContextBase) -> None:
        gc.set_foreground(self.edge, isRGBA=True)
        gc.set_linewidth(self.width)
        gc.set_dashes(0, [2 * self.width, 2.4 * self.width] if self.dashed and self.width else None)


@dataclass
class Surface:
    """Where marks land: a renderer, its drawing state, and the way from data to pixels."""

    renderer: RendererBase
    gc: GraphicsContextBase
    ax: Axes
    to_pixels: Transform
    per_point: float
    bounds: list[float]  # left, bottom, right and top of what can be seen
    box: tuple[float, ...] | None  # the same, if marks are cut off there

    def dip(self, ink: Ink) -> None:
        """Get ready to draw in this ink."""
        if isinstance(self.renderer, Recorder):
            self.renderer.held_style = self.style(ink)
        else:
            ink.load(self.gc)

    def style(self, ink: Ink) -> str:
        return _style(ink, self.box, 72 * self.per_point)


def _new_gc(renderer: RendererBase, box: tuple[float, ...] | None) -> GraphicsContextBase:
    gc = renderer.new_gc()
    gc.set_capstyle("round")
    gc.set_joinstyle("round")
    gc.set_snap(False)
    gc.set_clip_rectangle(Bbox.from_extents(*box) if box else None)
    return gc


@functools.lru_cache(maxsize=1024)
def _style(ink: Ink, box: tuple[float, ...] | None, dpi: float) -> str:
    """A figure uses the same few inks in every frame, and each is slow to put into words."""
    recorder = Recorder(0, 0, dpi)
    ink.load(gc := _new_gc(recorder, box))
    return recorder.style_of(gc, ink.face)


@dataclass
class Outline:
    path: Path
    ink: Ink

    def draw(self, on: Surface) -> None:
        on.dip(self.ink)
        on.renderer.draw_path(on.gc, self.path, on.to_pixels, self.ink.face)


@dataclass
class Curves:
    """Smooth lines that were drawn one after another. An animal has many, so they share numpy."""

    points: list[complex]  # each line's, with a neighbour before its first and after its last
    runs: list[tuple[int, int, Ink]]  # the first and last point of each line

    def draw(self, on: Surface) -> None:
        """Bézier arcs that pass each point in the direction from the one before it to the next."""
        z = np.array([0j, *self.points, 0j])
        z[~np.isfinite(z)] = 0
        onward, z = np.exp(1j * np.angle(z[2:] - z[:-2])), z[1:-1]
        handle = np.abs(z[1:] - z[:-1]) / 3
        arcs = np.array([z[:-1], z[:-1] + onward[:-1] * handle, z[1:] - onward[1:] * handle]).T
        pixels = on.to_pixels.transform(arcs.reshape(-1, 1).view(float))
        if isinstance(on.renderer, Recorder):
            runs = [(3 * first, 3 * last, on.style(ink)) for first, last, ink in self.runs]
            on.renderer.draw_arcs(pixels, runs)
            return
        for first, last, ink in self.runs:
            on.dip(ink)
            path = Path(pixels[3 * first : 3 * last + 1], [1] + [4, 4, 4] * (last - first))
            on.renderer.draw_path(on.gc, path, Affine2D(), ink.face)


@dataclass
class Stamps:
    """One symbol, sized in points, at many places."""

    symbol: Path
    size: float
    places: NDArray[np.float64]
    ink: Ink

    def draw(self, on: Surface) -> None:
        on.dip(self.ink)
        if self.symbol is Path.unit_circle() and isinstance(on.renderer, Recorder):
            radius = np.array([self.size * on.per_point / 2])
            centers = on.to_pixels.transform(self.places)
            on.renderer.draw_circles(on.gc, centers, radius, self.ink.face)
        else:
            scale = Affine2D().scale(self.size * on.per_point / 2)
            places = Path(self.places)
            on.renderer.draw_markers(on.gc, self.symbol, scale, places, on.to_pixels, self.ink.face)


@dataclass
class Circles:
    centers: NDArray[np.float64]
    radii: NDArray[np.float64]  # one for all, or one each
    ink: Ink

    def draw(self, on: Surface) -> None:
        on.dip(self.ink)
        across, down = np.abs(on.to_pixels.get_matrix().diagonal()[:2])
        if isinstance(on.renderer, Recorder) and abs(across - down) < across / 100:
            centers = on.to_pixels.transform(self.centers)
            on.renderer.draw_circles(on.gc, centers, self.radii * across, self.ink.face)
            return
        radii = np.broadcast_to(self.radii, len(self.centers))
        for center, radius in zip(self.centers, radii, strict=True):
            on.renderer.draw_path(on.gc, Path.circle(center, radius), on.to_pixels, self.ink.face)


@dataclass
class Words:
    text: str
    place: tuple[float, float]
    offset: tuple[float, float]  # points, right and down
    align: float  # 0 starts the text at its place, 1 ends it there
    size: float
    bold: bool
    ink: Ink  # the face is the letters, the edge their halo

    def draw(self, on: Surface) -> None:
        on.dip(self.ink)
        size, lines = self.size * on.per_point, self.text.split("\n")
        widths = [fonts.advance(line, self.bold) * size / fonts.EM for line in lines]
        x, y = on.to_pixels.transform(self.place).tolist()
        left, bottom, right, top = on.bounds
        inside = left <= x <= right and bottom <= y <= top
        x += self.offset[0] * on.per_point
        y += size * ((len(lines) - 1) * LINE_HEIGHT - CAPITAL_HEIGHT) / 2
        y -= self.offset[1] * on.per_point
        if inside:  # a label of something in view is moved in from the edge, not cut off
            wide, below = max(widths), size * ((len(lines) - 1) * LINE_HEIGHT + 0.25)
            x = max(left + self.align * wide, min(x, right - (1 - self.align) * wide))
            y = min(top - 0.85 * size, max(y, bottom + below))
        for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
            self._draw_line(on, line, x - self.align * width, y - row * LINE_HEIGHT * size)

    def _draw_line(self, on: Surface, line: str, x: float, y: float) -> None:
        size = self.size * on.per_point
        for place, part in enumerate(fonts.EMOJI.split(line)):  # letters and emoji, by turns
            width = fonts.advance(part, self.bold) * size / fonts.EM
            if place % 2:
                center = complex(x + width / 2, y + size * CAPITAL_HEIGHT / 2)
                _stamp(on, from_emoji(part), 0.92 * width, -0.92j * width, [center])
            elif part:
                self._draw_letters(on, part, (x, y))
            x += width

    def _draw_letters(self, on: Surface, line: str, start: tuple[float, float]) -> None:
        if isinstance(on.renderer, Recorder):
            on.renderer.draw_words(on.gc, self.ink.face, line, self.bold, start, self.size)
            return
        path = fonts.outline(line, self.bold)
        place = Affine2D().scale(self.size * on.per_point / fonts.EM).translate(*start)
        on.renderer.draw_path(on.gc, path, place)
        on.gc.set_linewidth(0)
        on.renderer.draw_path(on.gc, path, place, self.ink.face)
        on.gc.set_linewidth(self.ink.width)


@dataclass
class Sprites:
    """One picture at many places. A point (x, y) is held as x + yj, which is quick to turn."""

    sprite: Sprite
    across: complex  # from its left edge to its right
    down: complex
    centers: list[complex]

    def draw(self, on: Surface) -> None:
        (a, c, e), (b, d, f), _ = on.to_pixels.get_affine().get_matrix().tolist()
        right, below, origin = complex(a, b), complex(c, d), complex(e, f)
        across, down, *places = (
            z.real * right + z.imag * below for z in (self.across, self.down, *self.centers)
        )
        on.dip(_NO_INK)
        _stamp(on, self.sprite, across, down, [z + origin for z in places])


def _stamp(
    on: Surface, sprite: Sprite, across: complex, down: complex, centers: list[complex]
) -> None:
    """In pixels. For a still picture, Pillow turns the sprite and matplotlib lays it on."""
    reach, (x0, y0, x1, y1) = (abs(across) + abs(down)) / 2, on.bounds
    seen = [
        z for z in centers if x0 - reach < z.real < x1 + reach and y0 - reach < z.imag < y1 + reach
    ]
    if not seen or abs(across) * abs(down) < 0.01:
        return
    if isinstance(on.renderer, Recorder):
        on.renderer.draw_sprites(on.gc, sprite, across, down, seen)
        return
    for z in seen:
        left, bottom = int(max(z.real - reach, x0)), int(max(z.imag - reach, y0))
        size = int(min(z.real + reach, x1)) + 1 - left, int(min(z.imag + reach, y1)) + 1 - bottom
        corner = z - (across + down) / 2 - complex(left, bottom)
        columns = across / sprite.image.width, down / sprite.image.height, corner
        matrix = np.linalg.inv(np.array([np.real(columns), np.imag(columns), (0, 0, 1)]))
        turned = sprite.image.transform(size, Image.Transform.AFFINE, matrix[:2].ravel().tolist())
        on.renderer.draw_image(on.gc, left, bottom, np.array(turned))


@dataclass
class Camera:
    """The marks after this one are seen with `corner` where (0, 0) was."""

    corner: tuple[float, float]

    def draw(self, on: Surface) -> None:
        shift = Affine2D().translate(-self.corner[0], -self.corner[1])
        on.to_pixels = Affine2D(on.ax.transData.get_affine().get_matrix() @ shift.get_matrix())


_NO_INK = Ink((0, 0, 0, 0), 0)
Mark = Outline | Curves | Stamps | Circles | Words | Sprites | Camera


class Layer(Artist):
    """Many marks as one matplotlib artist: far cheaper to make than an artist for each."""

    def __init__(self, ax: Axes, zorder: float, clip: bool) -> None:
        super().__init__()
        self.marks: list[Mark] = []
        self.ax = ax
        ax.add_artist(self)
        self.set_zorder(zorder)
        self.set_clip_on(clip)
        self.set_in_layout(False)

    def points(self) -> Iterator[NDArray[Any]]:
        """Rows of (x, y) that a view must hold, to show its lines, dots and circles whole."""
        for mark in self.marks:
            match mark:
                case Outline(path):
                    yield np.asarray(path.vertices)
                case Curves(points):
                    yield np.array(points).reshape(-1, 1).view(float)
                case Stamps(places=places):
                    yield places
                case Circles(centers, radii):
                    yield from (centers - radii[:, None], centers + radii[:, None])

    def draw(self, renderer: Any) -> None:
        if not (self.marks and self.get_visible()):
            return
        to_pixels = self.ax.transData
        if to_pixels.is_affine:
            to_pixels = Affine2D(to_pixels.get_matrix())
        bounds = [*map(float, (self.ax if self.get_clip_on() else self.ax.figure).bbox.extents)]
        box, per_point = tuple(bounds) if self.get_clip_on() else None, renderer.points_to_pixels(1)
        gc = _new_gc(renderer, box)
        surface = Surface(renderer, gc, self.ax, to_pixels, per_point, bounds, box)
        for mark in self.marks:
            mark.draw(surface)
        if isinstance(renderer, Recorder):
            renderer.held_style = ""
        gc.restore()
