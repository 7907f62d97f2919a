"""A figure's widget: how it talks to the browser, how it is shown, and when it is closed."""

import base64
import contextlib
import json
import math
import sys
import weakref
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Widget
from matplotlib.transforms import IdentityTransform
from PIL import Image

from lesson_lib.live import fonts
from lesson_lib.live.caption import STYLES, standalone
from lesson_lib.live.internals import HIDE_DEAD_WIDGET
from lesson_lib.live.recorder import encode_path
from lesson_lib.live.scene import Scene, png

_HERE = Path(__file__).parent
# anywidget takes one module, so the scripts are joined, and share their top-level names.
_SCRIPT = "\n".join(path.read_text("utf-8") for path in sorted(_HERE.glob("js/*.js")))
_CSS = "".join(f".{name} {{{style}}}\n" for name, style in STYLES.items())
# Bytes. Below this, or where Python is in the page, zipping costs more time than it saves.
_WORTH_ZIPPING = math.inf if sys.platform == "emscripten" else 3000
_MOST_SPRITES = 300  # out of use; a picture that changes in every frame must not fill the browser
STILL_SCALE = 2
_widgets: defaultdict[str, weakref.WeakSet[Any]] = defaultdict(weakref.WeakSet)
_figures: defaultdict[str, weakref.WeakSet[Any]] = defaultdict(weakref.WeakSet)


class PageWidget(anywidget.AnyWidget):  # type: ignore[misc]
    """Its script reads `settings`, and listens with `model.get("layout").on("msg:custom", ...)`.

    anywidget drops every message to a widget whose script took over two seconds to load. A
    widget's layout is a plain ipywidgets model with no such rule, so the messages go by that.
    """

    settings = traitlets.Dict().tag(sync=True)

    def send(self, content: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        self.layout.send(content, buffers)


# The widget that carries events from the browser, and frames to it. js/ is its other end.
#
# The browser sends {"from": its id, "events": [...]}, and every such message gets one answer.
#
#     {"type": "hello", "width": device pixels}            send everything, at this sharpness
#     {"type": "down" | "drag" | "up" | "hover", "x", "y"} shares of the picture, from its top left
#     {"type": "key", "key"}   {"type": "press" | "release"}   an arrow; Space or Enter
#     {"type": "key_down" | "key_up", "key"}               any key, in a game
#     {"type": "stop", "index"}                            Tab has chosen what the arrows move
#     {"type": "tick", "seconds"}   {"type": "bye"}
#
# An answer is {"n": its number, "to": that id, ...}, with only what has changed. Its first buffer
# is the frame, a JSON list in which a number repeats that item of the frame before. The items are
# the recorder's operations, and the caption's lines as strings. A second buffer is a background.
# Its "states" update sliders and Play. Its "mark" is the keyboard's stop: [index, x, y], in shares.
# Its "sprites" are PNGs by name, to keep until "forget". A game adds "sounds",
# "printed" and "ending".


class Canvas(PageWidget):
    _esm = traitlets.Unicode(_SCRIPT).tag(sync=True)
    _css = traitlets.Unicode((_HERE / "canvas.css").read_text("utf-8") + _CSS).tag(sync=True)

    def __init__(self, **settings: Any) -> None:
        super().__init__(settings=settings)
        self._count = 0
        self.start_over(1)
        self._scale = 0.0  # until a browser says hello, nobody is looking

    def start_over(self, scale: float) -> None:
        """A browser has arrived, or has lost track: the next frame assumes nothing."""
        self._scale = min(max(scale, 0.5), 4)
        self._background: tuple[int, float] | None = None
        self._glyphs: set[tuple[str, bool]] = set()
        self._sprites: set[str] = set()
        self._previous: dict[str, int] | None = None
        self._mark: list[float] = []

    def frame(self, scene: Scene, lines: list[str]) -> tuple[dict[str, Any], list[bytes]]:
        """The part of an answer that brings the browser's picture up to date."""
        if not self._scale:
            return {}, []
        content: dict[str, Any] = {"whole": True} if self._previous is None else {}
        buffers = []
        if self._background != (scene.version, self._scale):
            buffers.append(png(scene.image(self._scale, moving=False), compress_level=2))
            scene.rest()
        recorded = scene.record()
        if unsent := recorded.glyphs - self._glyphs:
            content["glyphs"] = json.dumps([_glyph(*each) for each in unsent])
        if len(self._sprites) > _MOST_SPRITES + len(recorded.sprites):
            self._sprites, content["forget"] = set(), True
        if new := recorded.sprites.keys() - self._sprites:
            content["sprites"] = {name: recorded.sprites[name].png for name in new}
        items = recorded.operations + [json.dumps(line, ensure_ascii=False) for line in lines]
        previous = self._previous or {}
        frame = f"[{','.join(str(previous.get(item, item)) for item in items)}]".encode()
        if len(frame) > _WORTH_ZIPPING:
            frame, content["zipped"] = zlib.compress(frame, 1), True
        self._background = scene.version, self._scale
        self._glyphs |= unsent
        self._sprites |= new
        self._previous = {item: index for index, item in enumerate(items)}
        return content, [frame, *buffers]

    def mark(self, mark: list[float]) -> dict[str, Any]:
        """The part of an answer that moves the keyboard's ring."""
        if not self._scale or mark == self._mark:
            return {}
        self._mark = mark
        return {"mark": mark}

    def answer(self, content: dict[str, Any], buffers: list[bytes]) -> None:
        if self._scale or "to" in content:
            self._count += 1
            self.send({"n": self._count, **content}, buffers)


def _glyph(char: str, bold: bool) -> list[Any]:
    outline, advance = fonts.glyph(char, bold)
    return [f"{bold:d}{char}", advance, *encode_path(outline, IdentityTransform())]


# A figure's outputs: its widget, and a still picture for readers with no kernel.


def small_png(still: Image.Image) -> bytes:
    return png(still.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE))


def show_figure(widget: Any, still: Image.Image, description: str, lines: list[str]) -> None:
    """The picture and its words, then the widget, which hides both when it has its first frame.

    The widget has no text/plain, so nbval sees no difference when a notebook leaves it out.
    """
    size = {"width": still.width // STILL_SCALE, "alt": description}
    picture = {"image/png": base64.b64encode(small_png(still)).decode(), "text/plain": description}
    display(picture, metadata={"image/png": size}, raw=True)
    words = f'<div class="cf-still">{HIDE_DEAD_WIDGET}{standalone(lines)}</div>'
    display({"text/html": words}, raw=True)
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({"application/vnd.jupyter.widget-view+json": view}, raw=True)


# Running a cell again closes the figures that it made last time, and their widgets.
#
# ipywidgets keeps every widget until it is closed, so without this a kernel would only grow.


def adopt(figure: Any) -> None:
    """Tie a figure to the cell that is running."""
    if cell := running_cell():
        _figures[cell].add(figure)


def family(widget: Any) -> Iterator[Any]:
    """A widget and all that it is made of."""
    yield widget
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*parts, *getattr(widget, "children", ())):
        if isinstance(part, Widget):
            yield from family(part)


def running_cell() -> str | None:
    with contextlib.suppress(AttributeError, LookupError):
        return str(get_ipython().kernel.get_parent()["metadata"]["cellId"])  # type: ignore[union-attr]
    return None


def _close_last_run(_info: object) -> None:
    cell = running_cell() or ""
    figures, widgets = list(_figures.pop(cell, ())), list(_widgets.pop(cell, ()))
    if figures:
        for figure in figures:
            figure.close()
        others = [figure for made in _figures.values() for figure in made]
        in_use = {part for figure in others for part in family(figure.widget)}
        for widget in set(widgets) - in_use:
            widget.close()


def close_all() -> None:
    """For the site, whose one kernel goes on to another lesson."""
    for figure in [figure for made in _figures.values() for figure in made]:
        figure.close()
    Widget.close_all()
    _figures.clear()
    _widgets.clear()


def _note(widget: Any) -> None:
    if cell := running_cell():
        _widgets[cell].add(widget)


if _shell := get_ipython():
    Widget.on_widget_constructed(_note)
    _shell.events.register("pre_run_cell", _close_last_run)
