"""The base of the course's own widgets, whose messages reach even a slow browser."""

from typing import Any

import anywidget
import traitlets


class PageWidget(anywidget.AnyWidget):  # type: ignore[misc]
    """Its script reads `settings`, and listens with `model.get("layout").on("msg:custom", ...)`.

    anywidget drops every message to a widget whose script took over two seconds to load. A
    widget's layout is a plain ipywidgets model with no such rule, so the messages go by that.
    """

    settings = traitlets.Dict().tag(sync=True)

    def send(self, content: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        self.layout.send(content, buffers)
