"""A student's answer, drawn over the right one."""

from typing import Any

from lesson_lib._lessons.shared.comparing import draw_moved, drawable
from lesson_lib.exercises._calling import Case
from lesson_lib.exercises._placing import middle
from lesson_lib.live import Pen, colors


def draw_impact(ax: Any, case: Case, time: float, color: str) -> None:
    """The mover's whole move, and where it is at the answer's time."""
    shape, motion, _ = case
    Pen(ax).arrow(middle(shape), middle(shape) + motion, colors.GHOST, width=2)
    if drawable(time):
        draw_moved(ax, shape, motion * time, color)
