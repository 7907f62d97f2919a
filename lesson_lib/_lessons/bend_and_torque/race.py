"""Lesson 08's race: a free, a limited and a sprung chain on one path."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from ipywidgets import Dropdown

from lesson_lib._checks import Joints
from lesson_lib._lessons.bend_and_torque.springs import Playhead, time_slider
from lesson_lib._lessons.shared.chains import draw_chain, posed
from lesson_lib.chain import bends, follow
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure, Pen, add_plot, add_stage, colors, num, sheet, slider
from lesson_lib.torque import SpringChain

_TIMES = np.arange(4 * 64 + 1) / 64
_LINK = 8
_LABEL = 23  # the height of a label, in the graph's degrees
_COLORS = colors.SECOND, colors.MEASURE, colors.CLEAR
_PATHS: dict[str, Callable[[float], tuple[float, float]]] = {
    "u_turn": lambda t: (
        92 - 40 * math.hypot(t - 1, 0.05) * (1 if t < 1 else 0.7),
        44 + 2 * math.tanh(12 * (t - 1)),
    ),
    "zigzag": lambda t: (52 + 11 * t, 44 + 16 * math.asin(math.sin(math.pi * t))),
    "loop": lambda t: (56 + 16 * math.sin(math.pi * t), 46 - 16 * math.cos(math.pi * t)),
}
_Run = tuple[list[Joints], Joints]  # the poses, and rows of (time, sharpest bend)


def _start(path: str) -> Joints:
    return posed(_PATHS[path](0), [180] * 6, _LINK)


def _measured(poses: list[Joints]) -> _Run:
    return poses, np.column_stack([_TIMES, [abs(bends(pose)).max() for pose in poses]])


@functools.lru_cache(maxsize=8)
def _followed(path: str, max_bend: float | None) -> _Run:
    poses = [_start(path)]
    for t in _TIMES[1:]:
        poses.append(follow(poses[-1], _PATHS[path](t), _LINK, rigid=True, max_bend=max_bend))
    return _measured(poses)


@functools.lru_cache(maxsize=8)
def _sprung(path: str, stiffness: float, damping: float) -> _Run:
    chain = SpringChain(_start(path), stiffness=stiffness, damping=damping, drag=5)
    poses = [chain.joints]
    for seconds in np.diff(_TIMES):
        chain.advance(seconds, _PATHS[path])
        poses.append(chain.joints)
    return _measured(poses)


def _spread(heights: list[float]) -> list[float]:
    """The nearest heights, in the same order, at which labels clear each other."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    spread, floor = list(heights), 0.0
    for above, i in zip(reversed(range(len(order))), order, strict=True):
        spread[i] = min(max(heights[i], floor), 190 - above * _LABEL)
        floor = spread[i] + _LABEL
    return spread


def race() -> LiveFigure:
    """Three chains side by side, over a graph of each one's sharpest bend."""
    fig, names = sheet(), (tr("free"), tr("limited"), tr("sprung"))
    pens = [
        Pen(
            add_stage(
                fig, (6 + 218 * i, 26, 212, 152), (-6, 100), (6, 82), numbers=False, title=name
            )
        )
        for i, name in enumerate(names)
    ]
    plot = add_plot(
        fig, (66, 192, 506, 154), (0, 4), (0, 190), xlabel=tr("seconds"), ylabel=tr("sharpest bend")
    )
    plot.set_yticks([0, 90, 180], ["0°", "90°", "180°"])
    graph = Pen(plot, clip=False)

    def draw(path: str, time: float, max_bend: int, stiffness: int, damping: int) -> list[Any]:
        runs = _followed(path, None), _followed(path, max_bend), _sprung(path, stiffness, damping)
        now = round(time * 64)
        track = [_PATHS[path](t) for t in _TIMES[::4]]
        for pen, color, (poses, curve) in zip(pens, _COLORS, runs, strict=True):
            pen.line(track, colors.FIRST, width=1.5, alpha=0.35)
            draw_chain(pen, poses[now], color, size=7, width=4)
            graph.line(curve, color, dashed=color == colors.MEASURE)
            graph.dots([curve[now]], color, size=11)
        heights = _spread([curve[-1, 1] for _, curve in runs])
        for name, color, height, (_, curve) in zip(names, _COLORS, heights, runs, strict=True):
            graph.line([curve[-1], (4.07, height)], color, width=1)
            graph.label((4.09, height), name, color, bold=True, align="left")
        graph.line([(time, 0), (time, 190)], colors.GHOST, width=1.5)
        free, limited, sprung = (num(curve[:, 1].max(), 0) for _, curve in runs)
        return [
            tr(
                "Worst of the run: free {free}°, limited {limited}°, sprung {sprung}°.",
                free=free,
                limited=limited,
                sprung=sprung,
            )
        ]

    paths = [(tr("U-turn"), "u_turn"), (tr("zigzag"), "zigzag"), (tr("loop"), "loop")]
    return LiveFigure(
        fig,
        draw,
        {
            "path": Dropdown(options=paths, description=tr("path")),
            "time": time_slider(2),
            "max_bend": slider(tr("max bend"), 35, 0, 180, color=colors.MEASURE),
            "stiffness": slider(tr("stiffness"), 80, 0, 1000, step=10, color=colors.CLEAR),
            "damping": slider(tr("damping"), 10, 0, 100, color=colors.CLEAR),
        },
        on_tick=Playhead(),
        presets={tr("Weak springs"): {"stiffness": 10, "damping": 1}},
        description=tr(
            "A free, a limited and a sprung chain follow the same path. "
            "A graph shows the sharpest bend in each of them over time."
        ),
    )
