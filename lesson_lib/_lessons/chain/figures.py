"""Lesson 07: chains that follow a leader."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from ipywidgets import Checkbox, Dropdown

from lesson_lib._lessons.chain.steps import one_link, relay, tractrix
from lesson_lib._lessons.shared.chains import (
    ROUNDING,
    draw_chain,
    draw_rope,
    leader_sliders,
    posed,
    rope_or_rod,
)
from lesson_lib._lessons.shared.drawing import pen_on_stage
from lesson_lib.chain import follow
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, Pointer, add_stage, colors, lamp, num, sheet
from lesson_lib.live.caption import nums_for
from lesson_lib.vector import Vec2

__all__ = ["one_link", "relay", "rope_and_rod", "snake", "tractrix"]

_LENGTHS = np.array([20.0] + [9.0] * 23)
_COLUMN = posed((240, 20), [90] * 24, 10)
_PATHS: dict[str, Callable[[float], tuple[float, float]]] = {
    "eight": lambda t: (240 + 190 * math.sin(t), 140 + 90 * math.sin(2 * t)),
    "circle": lambda t: (240 + 60 * math.cos(3 * t), 140 + 60 * math.sin(3 * t)),
    "slither": lambda t: (
        240 + 190 * math.sin(t),
        140 + 80 * math.cos(t) + 22 * math.sin(9 * t),
    ),
}
_STEP = 1 / 60  # seconds; a step for each frame would give a slow computer another snake
_CATCHING_UP = 500  # units a second at which the leader joins a path


class _Snake:
    """The 25 joints, and the time along the played path."""

    def __init__(self) -> None:
        self.restart()

    def restart(self, _live: object = None) -> None:
        self.joints, self.time, self._spare = _COLUMN, 1.3, 0.0
        for t in np.linspace(-1, self.time, 60):
            self.joints = follow(self.joints, np.round(_PATHS["eight"](t)), _LENGTHS)

    def lead(self, live: LiveFigure, _changed: object) -> None:
        leader, rigid = (live.values["x"], live.values["y"]), live.values["rigid"]
        if leader != tuple(self.joints[0]) or rigid:
            self.joints = follow(self.joints, leader, _LENGTHS, rigid=rigid)

    def walk(self, live: LiveFigure, seconds: float) -> None:
        steps, self._spare = divmod(self._spare + seconds + 1e-9, _STEP)
        for _ in range(int(steps)):
            self.time += _STEP
            head = Vec2(*self.joints[0])
            way = _PATHS[live.values["path"]](self.time) - head
            x, y = map(round, head + way.unit() * min(way.length, _CATCHING_UP * _STEP + 1))
            self.joints = follow(self.joints, (x, y), _LENGTHS, rigid=live.values["rigid"])
            live.set(x=x, y=y)

    def line_up(self, live: LiveFigure) -> None:
        self.joints = _COLUMN
        live.set(x=240, y=20)

    def jump(self, live: LiveFigure) -> None:
        self.joints = _COLUMN
        live.set(x=460, y=140)


def snake() -> LiveFigure:
    """The article's 25 joints, led by the sliders, the mouse or a played path."""
    fig, pen = pen_on_stage(480, 280, grid=40)
    chain = _Snake()
    tracks = {
        name: np.array([at(t) for t in np.linspace(0, math.tau, 121)])
        for name, at in _PATHS.items()
    }

    def draw(rigid: bool, path: str, mouse: bool) -> list[Any]:
        joints, span = chain.joints, math.dist(*chain.joints[:2])
        slack = span < _LENGTHS[0] - ROUNDING
        (now,) = nums_for(lambda span: span < _LENGTHS[0] - ROUNDING, span)
        pen.line(tracks[path], colors.FIRST, width=1.5, alpha=0.18)
        pen.circles(joints, np.linspace(15, 6, 25), "#f8dfb4", fill=1, width=0)
        pen.circles(joints[:1], _LENGTHS[0], colors.MEASURE, fill=0.06, width=1.5, dashed=True)
        draw_chain(pen, joints, size=7, width=2)
        if rigid:
            why = tr("Rods push as well as pull.")
        else:
            why = tr("Slack: the body waits.") if slack else tr("Taut: the body follows.")
        how = tr("Point to lead the way.") if mouse else tr("Drag the head to lead the way.")
        return [[lamp(not slack, tr("first link {now} of 20", now=now)), why], how]

    def point(live: LiveFigure, pointer: Pointer) -> None:
        if pointer.kind != "hover" or (live.values["mouse"] and not live.playing):
            live.set(x=pointer.point.x, y=pointer.point.y)

    paths = [(tr("figure of eight"), "eight"), (tr("circle"), "circle"), (tr("slither"), "slither")]
    x, y = map(int, chain.joints[0])
    return LiveFigure(
        fig,
        draw,
        leader_sliders(x, y, 480, 280)
        | {
            "rigid": rope_or_rod(),
            "path": Dropdown(options=paths, description=tr("path to play")),
            "mouse": Checkbox(True, description=tr("Follow the mouse"), indent=False),
        },
        handles=[Handle("x", "y")],
        hover=True,
        on_pointer=point,
        on_change=chain.lead,
        on_tick=chain.walk,
        on_reset=chain.restart,
        presets={tr("In a column"): chain.line_up, tr("One big jump"): chain.jump},
        description=tr("A chain of 25 joints that trails behind its head like a snake."),
    )


def rope_and_rod() -> LiveFigure:
    """One leader for two chains: a rope above, and rods below."""
    fig, length = sheet(), 16
    axes = [
        add_stage(fig, (10, top, 640, 160), (0, 160), (0, 40), grid=10, numbers=False, title=title)
        for top, title in ((28, tr("Rope")), (222, tr("Rods")))
    ]
    pens = [Pen(ax) for ax in axes]
    start = posed((120, 20), [180] * 4, length)
    chains = [start, start]

    def move_to(x: float, y: float) -> None:
        for rigid in False, True:
            chains[rigid] = follow(chains[rigid], (x, y), length, rigid=rigid)

    def walk_from_start(x: int, y: int) -> None:
        chains[:] = start, start
        for place in np.linspace(start[0], (x, y), 30):
            move_to(*place)

    def walk_to(x: int, y: int, live: LiveFigure) -> None:
        walk_from_start(x, y)
        live.set(x=x, y=y)

    def draw() -> list[Any]:
        for pen, joints in zip(pens, chains, strict=True):
            draw_rope(pen, joints, length)
        rope, rods = (
            ", ".join(num(span) for span in np.hypot(*np.diff(joints, axis=0).T))
            for joints in chains
        )
        return [
            tr("The rope's links span {spans}.", spans=rope),
            tr("The rods span {spans}.", spans=rods),
        ]

    walk_from_start(100, 27)
    return LiveFigure(
        fig,
        draw,
        leader_sliders(100, 27, 160, 40),
        handles=[Handle("x", "y", ax=ax) for ax in axes],
        on_change=lambda live, _: move_to(**live.values),
        on_reset=lambda _: walk_from_start(100, 27),
        presets={
            tr("Pull"): partial(walk_to, 150, 8),
            tr("Push straight back"): partial(walk_to, 110, 20),
            tr("Push at a slant"): partial(walk_to, 92, 24),
        },
        description=tr(
            "Two chains with the same leader. Pulled, they move alike. "
            "Pushed, the rope goes slack and the rods are shoved along."
        ),
    )
