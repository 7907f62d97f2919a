"""The one widget behind every lesson: sliders and the pointer in, a matplotlib picture out."""

from lesson_lib._listing import show_source
from lesson_lib.live import colors
from lesson_lib.live.axes import add_plot, add_stage, sheet, stage
from lesson_lib.live.caption import lamp, num, verdict
from lesson_lib.live.figure import LiveFigure
from lesson_lib.live.game import Held, play, sound
from lesson_lib.live.handles import Handle, Pointer
from lesson_lib.live.inputs import slider
from lesson_lib.live.pen import Pen

__all__ = [
    "Handle",
    "Held",
    "LiveFigure",
    "Pen",
    "Pointer",
    "add_plot",
    "add_stage",
    "colors",
    "lamp",
    "num",
    "play",
    "sheet",
    "show_source",
    "slider",
    "sound",
    "stage",
    "verdict",
]
