"""A figure's outputs: its widget, and a still picture for readers with no kernel."""

import base64
from typing import Any

from IPython.display import display
from PIL import Image

from lesson_lib.live import _caption
from lesson_lib.live._scene import png

STILL_SCALE = 2


def show_figure(widget: Any, still: Image.Image, description: str, lines: list[str]) -> None:
    """The widget, then its picture and words for readers with no kernel.

    canvas.css hides the last two while the widget is alive. The widget has no text/plain, so
    nbval sees no difference when a committed notebook leaves it out.
    """
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
    small = still.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    size = {"width": still.width // STILL_SCALE, "alt": description}
    picture = {"image/png": base64.b64encode(png(small)).decode(), "text/plain": description}
    display(picture, metadata={"image/png": size}, raw=True)
    display({"text/html": _caption.standalone(lines)}, raw=True)
