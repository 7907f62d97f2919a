"""The widget that carries events from the browser, and frames to it. js/ is its other end.

The browser sends {"from": its id, "events": [...]}, and every such message gets one answer.

    {"type": "hello", "width": device pixels}            send everything, at this sharpness
    {"type": "down" | "drag" | "up" | "hover", "x", "y"} shares of the picture, from its top left
    {"type": "key", "key"}   {"type": "press" | "release"}   an arrow; Space or Enter
    {"type": "key_down" | "key_up", "key"}               any key, in a game
    {"type": "stop", "index"}                            Tab has chosen what the arrows move
    {"type": "tick", "seconds"}   {"type": "bye"}

An answer is {"n": its number, "to": that id, ...}, with only what has changed. Its first buffer
is the frame, a JSON list in which a number repeats that item of the frame before. The items are
the recorder's operations, and the caption's lines as strings. A second buffer is a background.
Its "states" update sliders and Play. Its "mark" is the keyboard's stop: [index, x, y], in shares.
"""

import json
import zlib
from pathlib import Path
from typing import Any

import traitlets
from matplotlib.transforms import IdentityTransform

from lesson_lib.live import _caption, _fonts
from lesson_lib.live._page_widget import PageWidget
from lesson_lib.live._recorder import encode_path
from lesson_lib.live._scene import Scene, png

_HERE = Path(__file__).parent
# anywidget takes one module, so the scripts are joined, and share their top-level names.
_SCRIPT = "\n".join(path.read_text("utf-8") for path in sorted(_HERE.glob("js/*.js")))
_CSS = "".join(f".{name} {{{style}}}\n" for name, style in _caption.STYLES.items())
_WORTH_ZIPPING = 3000  # bytes; below this, unzipping costs more time than it saves


class Canvas(PageWidget):
    _esm = traitlets.Unicode(_SCRIPT).tag(sync=True)
    _css = traitlets.Unicode((_HERE / "canvas.css").read_text("utf-8") + _CSS).tag(sync=True)

    def __init__(self, **settings: Any) -> None:
        super().__init__(settings=settings)
        self._count = 0
        self._scale = 0.0  # until a browser says hello, nobody is looking
        self._background: tuple[int, float] | None = None
        self._glyphs: set[tuple[str, bool]] = set()
        self._previous: dict[str, int] | None = None
        self._mark: list[float] = []

    def start_over(self, scale: float) -> None:
        """A browser has arrived, or has lost track: the next frame assumes nothing."""
        self._scale = min(max(scale, 0.5), 4)
        self._background, self._glyphs, self._previous, self._mark = None, set(), None, []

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
        items = recorded.operations + [json.dumps(line, ensure_ascii=False) for line in lines]
        previous = self._previous or {}
        frame = f"[{','.join(str(previous.get(item, item)) for item in items)}]".encode()
        if len(frame) > _WORTH_ZIPPING:
            frame, content["zipped"] = zlib.compress(frame, 1), True
        self._background = scene.version, self._scale
        self._glyphs |= unsent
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
    outline, advance = _fonts.glyph(char, bold)
    return [f"{bold:d}{char}", advance, *encode_path(outline, IdentityTransform())]
