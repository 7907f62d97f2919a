"""What a figure shows besides its widget: a still picture, and the words for an error."""

import base64
import traceback
from pathlib import Path
from typing import Any

from IPython.display import display
from PIL import Image

from lesson_lib.language import tr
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


def describe_error(error: BaseException) -> str:
    """The error, and the line nearest to it that is not inside an installed library."""
    text = "".join(traceback.format_exception_only(error)).strip()[:1000]
    frames = traceback.extract_tb(error.__traceback__)
    libraries = {"site-packages", "dist-packages", "lesson_lib"}
    own = [frame for frame in frames if not libraries & set(Path(frame.filename).parts)]
    for frame in own[-1:]:
        where = tr("In {name}, line {line}:", name=frame.name, line=frame.lineno)
        text += f"\n{where}  {frame.line}"
    return text
