"""What the figures use of other libraries beyond their documentation. js/internals.js has the rest.

Each use says what its loss costs, and none raises. tests/live/test_internals.py notices a loss.
"""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.text import Text

# A saved widget outlives its kernel, and JupyterLab then writes "model not found" under the still.
# No script of ours runs in that page, so this is saved with the still. If lost: those words show.
HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(.cf-still) + .jp-OutputArea-child"
    " > .lm-Panel.jp-OutputArea-output:not(:has(.cf-live)) {display:none}</style>"
)


def held_back(widget: Any) -> set[str]:
    """The traits that `hold_sync` is yet to send. If lost: one more message for each slider."""
    return getattr(widget, "_states_to_send", set())


def forget_renderer(figure: Figure) -> None:
    """Each text holds on to the pixels that it was drawn on. If lost: megabytes a figure."""
    for text in figure.findobj(Text):
        vars(text)["_renderer"] = None
