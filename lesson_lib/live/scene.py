"""A matplotlib figure split in two: a background drawn once, and the artists that move."""

import contextlib
import io
import sys
from collections.abc import Iterator
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from lesson_lib.live.fonts import make_readable
from lesson_lib.live.internals import forget_renderer
from lesson_lib.live.marks import Layer
from lesson_lib.live.recorder import Recorder


def _artists(figure: Figure) -> Iterator[Artist]:
    """Everything that plotting calls have put on it."""
    for ax in figure.axes:
        yield from (*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.artists, *ax.tables)
        yield from filter(None, [*ax.texts, ax.get_legend(), ax.title])
    yield from figure.texts


def png(image: Image.Image, *, compress_level: int = 6) -> bytes:
    file = io.BytesIO()
    image.save(file, "png", compress_level=compress_level)
    return file.getvalue()


class Scene:
    """What is on the figure at the start is background. What `frame()` adds or changes moves."""

    def __init__(self, figure: Figure) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)  # or the notebook would show it a second time
        self.figure = figure
        self.canvas = FigureCanvasAgg(figure)
        self.version = 0  # goes up whenever the background changes
        self._pens = [a for ax in figure.axes for a in ax.artists if isinstance(a, Layer)]
        for pen in self._pens:
            fixed = Layer(pen.ax, pen.get_zorder(), pen.get_clip_on())
            fixed.marks, pen.marks = pen.marks, []
        self._fixed = [artist for artist in _artists(figure) if artist not in self._pens]
        self._changed: list[Artist] = []  # there from the start, but changed by some frame
        self._new: list[Artist] = []  # made by the latest frame
        self._limits: list[Any] = []
        self._title_heights: dict[Axes, float] = {}
        self._background: tuple[tuple[int, float], Any] | None = None

    @contextlib.contextmanager
    def frame(self) -> Iterator[None]:
        """Wipe the last frame, then collect whatever the body draws as the next."""
        for pen in self._pens:
            pen.marks = []
        for artist in self._new:
            if isinstance(artist.axes, Axes):
                artist.axes.set_prop_cycle(None)  # the same line gets the same colour again
                artist.axes.containers.clear()
            with contextlib.suppress(ValueError, NotImplementedError):  # removed already
                artist.remove()
        for artist in self._fixed:
            artist.stale = False
        try:
            yield
        finally:
            self._sort_artists()

    def _sort_artists(self) -> None:
        known = {*self._fixed, *self._changed, *self._pens}
        self._new = [artist for artist in _artists(self.figure) if artist not in known]
        changed = [artist for artist in self._fixed if artist.stale]
        limits = [ax.viewLim.get_points().tolist() for ax in self.figure.axes]
        if changed or limits != self._limits:
            self._changed += changed
            self._fixed = [artist for artist in self._fixed if artist not in changed]
            self._limits = limits
            self._settle_layout()

    def _settle_layout(self) -> None:
        """Fix the axes' places and limits, so that nothing jumps from frame to frame."""
        if self.figure.get_layout_engine():
            make_readable(self.figure)
            self.figure.draw_without_rendering()
            self.figure.set_layout_engine("none")
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
            ax.apply_aspect()
        self.version += 1

    def axes_at(self, x: float, y: float) -> Axes | None:
        """The axes under a pixel, or just beside it: a grip at the edge sticks out."""
        for margin in 0, 12:
            for ax in reversed(self.figure.axes):
                if ax.bbox.padded(margin).contains(x, y):
                    return ax
        return None

    def moving(self) -> list[Artist]:
        """The moving artists, in the order they are painted."""
        still_there = [artist for artist in self._changed if artist.figure is not None]
        return sorted([*self._pens, *still_there, *self._new], key=Artist.get_zorder)

    def record(self) -> Recorder:
        """The moving artists, as operations for the browser."""
        recorder = Recorder(self.figure.bbox.width, self.figure.bbox.height, self.figure.dpi)
        self._draw_moving(recorder)
        return recorder

    def image(self, scale: float, *, moving: bool) -> Image.Image:
        """The background as Agg draws it, with or without the moving artists on top."""
        dpi = self.figure.dpi
        self.figure.set_dpi(dpi * scale)
        try:
            self._draw_background(scale)
            if moving:
                self._draw_moving(self.canvas.get_renderer())
            size = self.canvas.get_width_height(physical=True)
            drawn = Image.frombytes("RGBA", size, bytes(self.canvas.buffer_rgba()))
            return Image.alpha_composite(Image.new("RGBA", size, "white"), drawn).convert("RGB")
        finally:
            self.figure.set_dpi(dpi)

    def rest(self) -> None:
        """Free the pixel buffers: a lesson has many figures, and a server many students."""
        self._background = None
        self.canvas = FigureCanvasAgg(self.figure)
        forget_renderer(self.figure)

    def _draw_background(self, scale: float) -> None:
        if self._background and self._background[0] == (self.version, scale):
            self.canvas.restore_region(self._background[1])
            return
        hidden = [artist for artist in self.moving() if artist.get_visible()]
        make_readable(self.figure)
        try:
            for artist in hidden:
                artist.set_visible(False)
            self.canvas.draw()
        finally:
            for artist in hidden:
                artist.set_visible(True)
        self._title_heights = {ax: ax.title.get_position()[1] for ax in self.figure.axes}
        self._background = (self.version, scale), self.canvas.copy_from_bbox(self.figure.bbox)

    def _draw_moving(self, renderer: Any) -> None:
        for artist in self._changed + self._new:
            make_readable(artist)
        for ax, height in self._title_heights.items():
            ax.title.set_y(height)  # only a full draw lifts a new title clear of the numbers
        for artist in self.moving():
            artist.draw(renderer)
