"""The one widget behind every lesson: sliders and the pointer in, a matplotlib picture out."""

from lesson_lib.live import colors
from lesson_lib.live._caption import lamp, num, verdict
from lesson_lib.live._controls import slider
from lesson_lib.live._figure import LiveFigure
from lesson_lib.live._handles import Handle, Pointer
from lesson_lib.live._pen import Pen
from lesson_lib.live._source import show_source
from lesson_lib.live._stage import add_plot, add_stage, sheet, stage

__all__ = [
    "Handle",
    "LiveFigure",
    "Pen",
    "Pointer",
    "add_plot",
    "add_stage",
    "colors",
    "lamp",
    "num",
    "sheet",
    "show_source",
    "slider",
    "stage",
    "verdict",
]
