"""A figure's outputs: its widget, and a still picture for readers with no kernel."""

import base64
from typing import Any

from IPython.display import display
from PIL import Image

from lesson_lib.live import _caption
from lesson_lib.live._internals import HIDE_DEAD_WIDGET
from lesson_lib.live._scene import png

STILL_SCALE = 2


def small_png(still: Image.Image) -> bytes:
    return png(still.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE))


def show_figure(widget: Any, still: Image.Image, description: str, lines: list[str]) -> None:
    """The picture and its words, then the widget, which hides both when it has its first frame.

    The widget has no text/plain, so nbval sees no difference when a notebook leaves it out.
    """
    size = {"width": still.width // STILL_SCALE, "alt": description}
    picture = {"image/png": base64.b64encode(small_png(still)).decode(), "text/plain": description}
    display(picture, metadata={"image/png": size}, raw=True)
    words = f'<div class="cf-still">{HIDE_DEAD_WIDGET}{_caption.standalone(lines)}</div>'
    display({"text/html": words}, raw=True)
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
