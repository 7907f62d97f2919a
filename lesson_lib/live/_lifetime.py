"""Running a cell again closes the figures that it made last time, and their widgets.

ipywidgets keeps every widget until it is closed, so without this a kernel would only grow.
"""

import contextlib
import weakref
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

from lesson_lib.live._internals import on_each_new_widget

_widgets: defaultdict[str, weakref.WeakSet[Any]] = defaultdict(weakref.WeakSet)
_figures: defaultdict[str, weakref.WeakSet[Any]] = defaultdict(weakref.WeakSet)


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


def _watch_the_kernel() -> None:
    shell = get_ipython()
    if shell is None:
        return

    def note(widget: Any) -> None:
        if cell := running_cell():
            _widgets[cell].add(widget)

    on_each_new_widget(note)
    shell.events.register("pre_run_cell", _close_last_run)


_watch_the_kernel()
