"""What the chain lessons share: poses, the leader's sliders, and how a chain is drawn."""

import itertools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from ipywidgets import Dropdown
from numpy.typing import ArrayLike

from lesson_lib._support.links import Joints
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors, num, slider

ROUNDING = 1e-6  # a link this much too short is still taut


def posed(head: Iterable[float], headings: ArrayLike, lengths: ArrayLike) -> Joints:
    """The joints of a chain whose links point along `headings`, from head to tail."""
    angles = np.radians(np.asarray(headings, float))
    links = np.asarray(lengths, float) * np.array([np.cos(angles), np.sin(angles)])
    return np.vstack([tuple(head), links.T.round(12)]).cumsum(axis=0)


def pair(point: Iterable[float], places: int = 1) -> str:
    x, y = point
    return f"({num(x, places)}, {num(y, places)})"


def leader_sliders(x: float, y: float, width: int, height: int, step: float = 1) -> dict[str, Any]:
    return {
        "x": slider(tr("leader x"), x, 0, width, step=step, color=colors.FIRST),
        "y": slider(tr("leader y"), y, 0, height, step=step, color=colors.FIRST),
    }


def rope_or_rod() -> Any:
    return Dropdown(options=[(tr("rope"), False), (tr("rod"), True)], description=tr("link"))


def draw_chain(
    pen: Pen, joints: Joints, color: str = colors.SECOND, *, size: float = 12, width: float = 4
) -> None:
    """Straight links, with the head in the leader's colour."""
    pen.line(joints, color, width=width)
    pen.dots(joints[1:], color, size=size)
    pen.dots(joints[:1], colors.FIRST, size=size + 3)


def draw_ghost(pen: Pen, joints: Joints, *, size: float = 10) -> None:
    """Where a chain was before."""
    pen.line(joints, colors.GHOST, width=2, alpha=0.6)
    pen.dots(joints, colors.GHOST, size=size)


def draw_rope(pen: Pen, joints: Joints, length: float, *, size: float = 13) -> None:
    """A chain whose slack links lie in a wave."""
    for start, end in itertools.pairwise(joints):
        distance = math.dist(start, end)
        if distance < length - ROUNDING:
            along = (end - start) / distance if distance else np.array([1.0, 0.0])
            t = np.linspace(0, 1, 25)[:, None]
            swing = math.sqrt(length**2 - distance**2) / 4.5
            wave = swing * np.sin(math.tau * t) * (-along[1], along[0])
            pen.line(start + t * (end - start) + wave, colors.SECOND, width=2)
        else:
            pen.line([start, end], colors.SECOND, width=4)
    pen.dots(joints[1:], colors.SECOND, size=size)
