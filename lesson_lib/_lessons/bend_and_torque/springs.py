"""Lesson 08's torque figures: one hinge, a sprung chain to drag, and a race of three chains."""

import cmath
import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from ipywidgets import Dropdown

from lesson_lib._checks import Joints
from lesson_lib._lessons.shared.chains import draw_chain, leader_sliders, posed
from lesson_lib._lessons.shared.drawing import pen_on_sheet, pen_on_stage, playhead, views
from lesson_lib.chain import bends, follow, heading_to
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_plot, colors, num, slider
from lesson_lib.torque import SPRING_STEP, SpringChain
from lesson_lib.vector import Vec2

_SECONDS, _SAMPLES_A_SECOND = 4, 64
_TIMES = np.arange(_SECONDS * _SAMPLES_A_SECOND + 1) / _SAMPLES_A_SECOND
_CURLED = posed((116, 24), [130, 100, 130, 180, 230, 220, 170, 120], 12)
_LAG = 0.06  # seconds that the head trails the pointer by
_AT_REST = 1e-3  # energy


def _draw_torque(
    pen: Pen, joint: Any, link: float, share: float, radius: float, bite: float = 36
) -> None:
    """An arrow that curls off the link the way it is twisted.

    It levels off as `share` grows. The last `bite` degrees are its head.
    """
    sweep = 200 * math.tanh(share)
    if abs(sweep) > 4:
        head = math.copysign(min(abs(sweep), bite), sweep)
        neck, tip = (Vec2(radius, 0).rotated(link + turn) + joint for turn in (sweep - head, sweep))
        pen.arc(joint, radius, link, link + sweep - head, colors.MEASURE, width=2.5)
        pen.arrow(neck, tip, colors.MEASURE)


def _oscillator(stiffness: float, damping: float, t: float) -> float:
    """The textbook's damped oscillator, let go from rest at 1."""
    decay, rate = damping / 2, cmath.sqrt(stiffness - damping**2 / 4)
    sine = cmath.sin(rate * t) / rate if rate else t
    return (math.exp(-decay * t) * (cmath.cos(rate * t) + decay * sine)).real


class _Swing:
    """One release of the hinge, simulated only as far as it has been looked at."""

    def __init__(self, bend: float, stiffness: float, damping: float) -> None:
        start = posed((0, 0), [bend], 10)
        self._chain = SpringChain(start, stiffness=stiffness, damping=damping, heading=0)
        self._rows: list[tuple[float, float]] = []  # the bend and the torque before each step
        times = np.linspace(0, _SECONDS, 129).tolist()
        self.formula = [(t, bend * _oscillator(stiffness, damping, t)) for t in times]

    def until(self, time: float) -> Any:
        """Rows of (time, bend, torque). A sample may fall between two steps."""
        while len(self._rows) <= time / SPRING_STEP + 1:
            self._rows.append((heading_to(*self._chain.joints), self._chain.torques[0]))
            self._chain.advance(SPRING_STEP)
        times, steps = _TIMES[time >= _TIMES], np.arange(len(self._rows)) * SPRING_STEP
        columns = (np.interp(times, steps, column) for column in np.transpose(self._rows))
        return np.column_stack([times, *columns])


def _time_slider(value: float) -> Any:
    time = slider(tr("time"), value, 0, _SECONDS, step=1 / _SAMPLES_A_SECOND)
    time.readout_format = ".2f"
    return time


def hinge() -> LiveFigure:
    """One link on one spring, and its bend over time."""
    fig, pen = pen_on_sheet((6, 14, 212, 328), (-4, 11.5), (-12, 12), numbers=False)
    plot = add_plot(fig, (290, 14, 356, 328), (0, _SECONDS), (100, -100))  # down, as the link goes
    plot.set(xlabel=tr("seconds"), ylabel=tr("bend (degrees)"))
    graph = Pen(plot)
    pen.line([(-4, 0), (0, 0)], colors.WALL, width=7)
    pen.line([(0, 0), (11.5, 0)], colors.GHOST, width=1.5, dashed=True)
    release = lru_cache(maxsize=1)(_Swing)

    def draw(bend: int, stiffness: int, damping: float, time: float) -> list[Any]:
        swing = release(bend, stiffness, damping)
        samples = swing.until(time)
        _, now, torque = samples[-1]
        pen.line(posed((0, 0), [bend], 10), colors.GHOST, width=2, alpha=0.6)
        joints = posed((0, 0), [now], 10)
        pen.line(joints, colors.SECOND, width=6)
        pen.dots(joints[1:], colors.SECOND, size=24)
        pen.dots(joints[:1], colors.WALL, size=14)
        _draw_torque(pen, (0, 0), now, torque / 6000, 5, bite=14)
        graph.line(samples[:, :2], colors.SECOND, width=5)
        graph.line(swing.formula, colors.WALL, width=1.5, dashed=True)
        graph.dots(samples[-1:, :2], colors.SECOND, size=14)
        spring, damper = -stiffness * round(now, 1), round(torque + stiffness * now, 1)
        k, total = num(-stiffness), num(spring + damper)
        return [
            tr("Spring: {k} × ({bend}) = {torque}.", k=k, bend=num(now), torque=num(spring)),
            tr("Damper: {damper}. Torque in all: {torque}.", damper=num(damper), torque=total),
        ]

    return LiveFigure(
        fig,
        draw,
        {
            "bend": slider(tr("first bend"), 70, -90, 90),
            "stiffness": slider(tr("stiffness"), 36, 0, 100, color=colors.MEASURE),
            "damping": slider(tr("damping"), 2, 0, 40, step=0.5, color=colors.MEASURE),
            "time": _time_slider(0),
        },
        handles=[
            Handle(
                y="bend",
                at=lambda bend: Vec2(10, 0).rotated(bend),
                move=lambda point: {"bend": point.heading, "time": 0},
                color=colors.GHOST,
            )
        ],
        on_tick=playhead("time", 1, lambda: _SECONDS),
        presets={
            tr("No damping"): {"damping": 0, "time": _SECONDS},
            tr("Just enough"): {"damping": 12, "time": _SECONDS},
            tr("Too much"): {"damping": 40, "time": _SECONDS},
        },
        description=tr(
            "A link on a sprung hinge, with a curved arrow for the torque. "
            "A graph shows its bend swinging and dying away, on top of the textbook's curve."
        ),
    )


def springs() -> LiveFigure:
    """A sprung chain to drag, with an arrow for each torque. It plays while anything moves."""
    fig, pen = pen_on_stage(160, 92, grid=20)
    curled = partial(SpringChain, _CURLED, stiffness=600, damping=30, drag=3)
    chain, time = curled(), 0.0

    def restart(_live: LiveFigure) -> None:
        nonlocal chain, time
        chain, time = curled(), 0.0

    def change(live: LiveFigure, _changed: object) -> None:
        values = live.values
        for name in "stiffness", "damping", "drag":
            setattr(chain, name, values[name])
        if (values["x"], values["y"]) != tuple(chain.joints[0]):
            live.play()

    def tick(live: LiveFigure, seconds: float) -> None:
        nonlocal time
        head, leader = chain.joints[0], np.array([live.values["x"], live.values["y"]])
        # The pointer jumps once a frame, but a hand glides.
        chain.advance(seconds, lambda t: leader + (head - leader) * math.exp((time - t) / _LAG))
        time += seconds
        if chain.energy < _AT_REST and math.dist(chain.joints[0], leader) < 0.01:
            live.pause()

    def draw(stiffness: int, damping: int, drag: float) -> list[Any]:
        joints, torques = chain.joints, chain.torques
        draw_chain(pen, joints)
        for joint, behind, torque in zip(joints[1:-1], joints[2:], torques[1:], strict=True):
            _draw_torque(pen, joint, heading_to(joint, behind), torque / 30_000, 5)
        settings = {"k": num(-stiffness), "c": damping, "drag": num(drag)}
        bend, energy = num(abs(bends(joints)).max(), 0), num(chain.energy, 0)
        return [
            tr("torque = {k} × bend − {c} × rate. Ground drag {drag}.", **settings),
            tr("Sharpest bend {bend}°. Energy {energy}.", bend=bend, energy=energy),
        ]

    def let_go(live: LiveFigure, **settings: float) -> None:
        live.set(**settings)
        live.play()

    return LiveFigure(
        fig,
        draw,
        leader_sliders(116, 24, 160, 92, step=0.5)
        | {
            "stiffness": slider(tr("stiffness"), 600, 0, 3000, step=25, color=colors.MEASURE),
            "damping": slider(tr("damping"), 30, 0, 200, color=colors.MEASURE),
            "drag": slider(tr("ground drag"), 3, 0, 20, step=0.5),
        },
        handles=[Handle("x", "y")],
        on_change=change,
        on_tick=tick,
        on_reset=restart,
        presets={
            tr("Wet string"): partial(let_go, stiffness=0, damping=0, drag=20, x=120, y=66),
            tr("Fishing rod"): partial(let_go, stiffness=3000, damping=5, drag=1),
            tr("In honey"): partial(let_go, stiffness=200, damping=200),
            tr("A violent yank"): partial(let_go, stiffness=3000, damping=0, x=140, y=84),
        },
        description=tr(
            "A chain with a spring in every hinge. Curved arrows show each torque "
            "turning its link back toward straight."
        ),
    )


# A free, a limited and a sprung chain on one path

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


@lru_cache(maxsize=16)
def _run(path: str, max_bend: int | None = None, **springs: Any) -> tuple[list[Joints], Joints]:
    """The poses of rods, or of a chain with `springs`, and rows of (time, sharpest bend)."""
    lead = _PATHS[path]
    poses = [posed(lead(0), [180] * 6, _LINK)]
    chain = SpringChain(poses[0], drag=5, **springs) if springs else None
    for t in _TIMES[1:]:
        if chain:
            chain.advance(1 / _SAMPLES_A_SECOND, lead)
            poses.append(chain.joints)
        else:
            poses.append(follow(poses[-1], lead(t), _LINK, rigid=True, max_bend=max_bend))
    return poses, np.column_stack([_TIMES, [abs(bends(pose)).max() for pose in poses]])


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
    names = tr("free"), tr("limited"), tr("sprung")
    boxes = {name: (6 + 218 * i, 26, 212, 152) for i, name in enumerate(names)}
    fig, pens, _ = views(boxes, (-6, 100), (6, 82))
    plot = add_plot(fig, (66, 192, 506, 154), (0, 4), (0, 190))
    plot.set(xlabel=tr("seconds"), ylabel=tr("sharpest bend"))
    plot.set_yticks([0, 90, 180], ["0°", "90°", "180°"])
    graph = Pen(plot, clip=False)

    def draw(path: str, time: float, max_bend: int, stiffness: int, damping: int) -> str:
        runs = _run(path), _run(path, max_bend), _run(path, stiffness=stiffness, damping=damping)
        now = round(time * _SAMPLES_A_SECOND)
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
        worst = {"free": free, "limited": limited, "sprung": sprung}
        return tr("Worst of the run: free {free}°, limited {limited}°, sprung {sprung}°.", **worst)

    paths = [(tr("U-turn"), "u_turn"), (tr("zigzag"), "zigzag"), (tr("loop"), "loop")]
    return LiveFigure(
        fig,
        draw,
        {
            "path": Dropdown(options=paths, description=tr("path")),
            "time": _time_slider(2),
            "max_bend": slider(tr("max bend"), 35, 0, 180, color=colors.MEASURE),
            "stiffness": slider(tr("stiffness"), 80, 0, 1000, step=10, color=colors.CLEAR),
            "damping": slider(tr("damping"), 10, 0, 100, color=colors.CLEAR),
        },
        on_tick=playhead("time", 1, lambda: _SECONDS),
        presets={tr("Weak springs"): {"stiffness": 10, "damping": 1}},
        description=tr(
            "A free, a limited and a sprung chain follow the same path. "
            "A graph shows the sharpest bend in each of them over time."
        ),
    )
