"""Lesson 08's torque figures: one hinge against its formula, and a sprung chain to drag."""

import cmath
import math
from functools import lru_cache, partial
from typing import Any

import numpy as np

from lesson_lib._lessons.shared.chains import draw_chain, leader_sliders, posed
from lesson_lib._lessons.shared.drawing import pen_on_stage
from lesson_lib.chain import bends, heading_to
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_plot, add_stage, colors, num, sheet, slider
from lesson_lib.torque import SPRING_STEP, SpringChain
from lesson_lib.vector import Vec2

_SECONDS, _SAMPLES_A_SECOND = 4, 64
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
        self._steps = 0.0
        self._samples = [(0.0, float(bend), float(self._chain.torques[0]))]
        times = np.linspace(0, _SECONDS, 129).tolist()
        self.formula = [(t, bend * _oscillator(stiffness, damping, t)) for t in times]

    def until(self, time: float) -> list[tuple[float, float, float]]:
        """Rows of (time, bend, torque)."""
        count = round(time * _SAMPLES_A_SECOND) + 1
        while len(self._samples) < count:
            now = len(self._samples) / _SAMPLES_A_SECOND
            step, share = divmod(now / SPRING_STEP, 1)  # a sample falls between two steps
            bend, torque = (1 - share) * self._after(step) + share * self._after(step + 1)
            self._samples.append((now, bend, torque))
        return self._samples[:count]

    def _after(self, steps: float) -> Any:
        """Go on to that many steps, and give the bend and the torque there."""
        self._chain.advance((steps - self._steps) * SPRING_STEP)
        self._steps = steps
        return np.array([heading_to(*self._chain.joints), self._chain.torques[0]])


class Playhead:
    """Plays a slider named "time" at true speed, however coarse its steps, and stops at its end."""

    def __init__(self) -> None:
        self._owed = 0.0

    def __call__(self, live: LiveFigure, seconds: float) -> None:
        time = live.controls["time"]
        wanted = (0 if time.value >= time.max else time.value + self._owed) + seconds
        live.set(time=wanted)
        self._owed = wanted - time.value
        if time.value >= time.max:
            self._owed = 0
            live.pause()


def time_slider(value: float) -> Any:
    time = slider(tr("time"), value, 0, _SECONDS, step=1 / _SAMPLES_A_SECOND)
    time.readout_format = ".2f"
    return time


def hinge() -> LiveFigure:
    """One link on one spring, and its bend over time."""
    fig = sheet()
    ax = add_stage(fig, (6, 14, 212, 328), (-4, 11.5), (-12, 12), numbers=False)
    plot = add_plot(
        fig,
        (290, 14, 356, 328),
        (0, _SECONDS),
        (-100, 100),
        xlabel=tr("seconds"),
        ylabel=tr("bend (degrees)"),
    )
    plot.invert_yaxis()  # so that the curve goes down when the link does
    pen, graph = Pen(ax), Pen(plot)
    pen.line([(-4, 0), (0, 0)], colors.WALL, width=7)
    pen.line([(0, 0), (11.5, 0)], colors.GHOST, width=1.5, dashed=True)
    release = lru_cache(maxsize=1)(_Swing)

    def draw(bend: int, stiffness: int, damping: float, time: float) -> list[Any]:
        swing = release(bend, stiffness, damping)
        samples = np.array(swing.until(time))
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
        return [
            tr(
                "Spring: {k} × ({bend}) = {torque}.",
                k=num(-stiffness),
                bend=num(now),
                torque=num(spring),
            ),
            tr(
                "Damper: {damper}. Torque in all: {torque}.",
                damper=num(damper),
                torque=num(spring + damper),
            ),
        ]

    return LiveFigure(
        fig,
        draw,
        {
            "bend": slider(tr("first bend"), 70, -90, 90),
            "stiffness": slider(tr("stiffness"), 36, 0, 100, color=colors.MEASURE),
            "damping": slider(tr("damping"), 2, 0, 40, step=0.5, color=colors.MEASURE),
            "time": time_slider(0),
        },
        handles=[
            Handle(
                y="bend",
                at=lambda bend: Vec2(10, 0).rotated(bend),
                move=lambda point: {"bend": point.heading, "time": 0},
                color=colors.GHOST,
            )
        ],
        on_tick=Playhead(),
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


class _Sprung:
    """The simulation behind `springs`. It plays while anything moves, and then stops."""

    def __init__(self) -> None:
        self.restart()

    def restart(self, _live: object = None) -> None:
        self.chain, self.time = SpringChain(_CURLED, stiffness=600, damping=30, drag=3), 0.0

    def change(self, live: LiveFigure, _changed: object) -> None:
        values = live.values
        for name in "stiffness", "damping", "drag":
            setattr(self.chain, name, values[name])
        if (values["x"], values["y"]) != tuple(self.chain.joints[0]):
            live.play()

    def tick(self, live: LiveFigure, seconds: float) -> None:
        head, leader = self.chain.joints[0], np.array([live.values["x"], live.values["y"]])

        def glide(t: float) -> Any:  # the pointer jumps once a frame; a hand does not
            return leader + (head - leader) * math.exp((self.time - t) / _LAG)

        self.chain.advance(seconds, glide)
        self.time += seconds
        if self.chain.energy < _AT_REST and math.dist(self.chain.joints[0], leader) < 0.01:
            live.pause()


def springs() -> LiveFigure:
    """A sprung chain to drag, with an arrow for the torque at each hinge."""
    fig, pen = pen_on_stage(160, 92, grid=20)
    sprung = _Sprung()

    def draw(stiffness: int, damping: int, drag: float) -> list[Any]:
        joints, torques = sprung.chain.joints, sprung.chain.torques
        draw_chain(pen, joints)
        for joint, behind, torque in zip(joints[1:-1], joints[2:], torques[1:], strict=True):
            _draw_torque(pen, joint, heading_to(joint, behind), torque / 30_000, 5)
        return [
            tr(
                "torque = {k} × bend − {c} × rate. Ground drag {drag}.",
                k=num(-stiffness),
                c=damping,
                drag=num(drag),
            ),
            tr(
                "Sharpest bend {bend}°. Energy {energy}.",
                bend=num(abs(bends(joints)).max(), 0),
                energy=num(sprung.chain.energy, 0),
            ),
        ]

    def let_go(live: LiveFigure, **settings: float) -> None:
        live.set(**settings)
        sprung.change(live, None)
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
        on_change=sprung.change,
        on_tick=sprung.tick,
        on_reset=sprung.restart,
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
