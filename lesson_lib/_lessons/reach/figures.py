"""Lesson 14: an arm that reaches for a target."""

import math
from typing import Any

import numpy as np
from ipywidgets import Dropdown

from lesson_lib._checks import Joints, Point
from lesson_lib._lessons.shared.chains import draw_ghost, posed
from lesson_lib._lessons.shared.drawing import pen_on_sheet, pen_on_stage, place_sliders
from lesson_lib.arm import CLOSE_ENOUGH, ROUNDS, each_pass, reach, ring
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_plot, colors, lamp, num, slider, verdict

_BASE, _ARM = (100, 58), 54
_LAST_PASS = 2 * ROUNDS + 2
_LOWEST = -2.0  # the foot of the error graph, as a power of ten


def _draw_arm(pen: Pen, joints: Joints, base: Point) -> None:
    pen.dots([base], colors.WALL, size=22, marker="s")
    pen.line(joints, colors.SECOND, width=7)
    pen.dots(joints, colors.SECOND, size=14, rim=2)
    pen.dots(joints[-1:], colors.MEASURE, size=12, marker="D")


def arm() -> LiveFigure:
    """An arm that follows a dragged target, over the ring of places that it can reach."""
    fig, pen = pen_on_stage(200, 116, grid=20)
    poses: list[Joints] = []  # the one that the next reach starts from, once there is one

    def draw(x: int, y: int, links: int, first: int) -> list[Any]:
        lengths = [first] + [(_ARM - first) / (links - 1)] * (links - 1)  # the rest share alike
        if not poses or len(poses[0]) != links + 1:
            poses[:] = [posed(_BASE, np.linspace(-110, 30, links), lengths)]
        joints = poses[0] = reach(poses[0], (x, y), lengths)
        inner, outer = (round(radius, 9) for radius in ring(lengths))
        distance, miss = math.dist(_BASE, (x, y)), math.dist(joints[-1], (x, y))
        pen.circles([_BASE], outer, colors.CLEAR, fill=0.12, width=2)
        if inner:
            pen.circles([_BASE], inner, colors.PAPER, fill=1, width=0)
        _draw_arm(pen, joints, _BASE)
        if inner:  # over the base's square, which would hide a hole that has only just opened
            pen.circles([_BASE], inner, colors.PAPER, fill=float(inner <= 6), width=0)
            pen.circles([_BASE], inner, colors.CLEAR, fill=0, width=2)
        pen.line([joints[-1], (x, y)], colors.HIT, dashed=True)
        if miss < CLOSE_ENOUGH * _ARM:
            badge = verdict(False, tr("Reached"))
        else:
            badge = verdict(True, tr("Too far") if distance > outer else tr("Too near"))
        near = tr("not too near: {inner} ≤ {d}", inner=num(inner), d=num(distance, 2))
        far = tr("not too far: {d} ≤ {outer}", outer=num(outer), d=num(distance, 2))
        return [
            [badge, tr("The tip is {miss} from the target.", miss=num(miss, 2))],
            [lamp(inner <= distance, near), lamp(distance <= outer, far)],
        ]

    return LiveFigure(
        fig,
        draw,
        place_sliders((136, 46), [(0, 200), (0, 116)], 1, (tr("target x"), tr("target y")))
        | {
            "links": slider(tr("links"), 4, 2, 10, color=colors.SECOND),
            "first": slider(tr("first link"), 15, 5, 45, color=colors.SECOND),
        },
        handles=[Handle("x", "y")],
        on_reset=lambda _: poses.clear(),
        presets={
            tr("Too far"): {"x": 180, "y": 20},
            tr("On the edge"): {"x": 154, "y": 58},
            tr("Too near"): {"x": 108, "y": 52, "links": 3, "first": 40},
            tr("On the base"): {"x": 100, "y": 58},
        },
        description=tr(
            "An arm pinned at its base, with its tip on a target. "
            "A shaded ring holds every place that the tip can reach."
        ),
    )


def _what_happened(number: int) -> str:
    if number == 0:
        return tr("Before any pass.")
    if number == _LAST_PASS - 1:
        return tr("Pass {n}: the careful pass, from the tip.", n=number)
    if number % 2:
        return tr("Pass {n}: the tip leads, to the target.", n=number)
    return tr("Pass {n}: the base leads, back to its pin.", n=number)


def passes() -> LiveFigure:
    """The passes of one call of `reach`, one at a time, with the error after each."""
    base, lengths = (20.0, 50.0), [20.0] * 3
    fig, pen = pen_on_sheet((38, 26, 346, 346), (0, 100), (0, 100), grid=20)
    plot = add_plot(fig, (446, 26, 204, 316), (-1, _LAST_PASS + 1), (_LOWEST - 0.15, 2.1))
    plot.set(xlabel=tr("pass"), ylabel=tr("error"))
    plot.set_yticks([-2, -1, 0, 1, 2], ["≤0.01", "0.1", "1", "10", "100"])
    plot.yaxis.set_label_coords(-0.2, 0.5)
    graph = Pen(plot)
    pen.circles([base], sum(lengths), colors.CLEAR, fill=0.08, width=1.5)
    enough = math.log10(CLOSE_ENOUGH * sum(lengths))
    graph.line([(-1, enough), (_LAST_PASS + 1, enough)], colors.CLEAR, width=2, dashed=True)
    words = tr("close\nenough")  # narrow, to stay left of where the curve comes down
    graph.label((-0.5, enough), words, colors.CLEAR, size=11, offset=(0, 17), align="left")
    starts = {"bent": posed(base, [-70, -20, 20], 20), "straight": posed(base, [0, 0, 0], 20)}

    def poses_for(x: float, y: float, start: str, **_: object) -> list[Joints]:
        return list(each_pass(starts[start], (x, y), lengths))

    def draw(x: float, y: float, start: str, number: int) -> list[Any]:
        poses = poses_for(x, y, start)
        number = min(number, len(poses) - 1)
        gaps = [(math.dist(pose[0], base), math.dist(pose[-1], (x, y))) for pose in poses]
        errors = np.log10(np.maximum(np.sum(gaps, axis=1), 10**_LOWEST))
        curve = np.column_stack([range(len(poses)), errors])
        before, joints = poses[max(0, number - 1)], poses[number]
        draw_ghost(pen, before)
        _draw_arm(pen, joints, base)
        for old, new in zip(before, joints, strict=True):
            if math.dist(old, new) > 2:
                pen.arrow(old, new, colors.MEASURE, width=2)
        pen.lines([(joints[0], base), (joints[-1], (x, y))], colors.HIT, width=3, dashed=True)
        graph.line(curve, colors.GHOST, width=2)
        graph.dots(curve, colors.GHOST, size=6, rim=0)
        graph.dots([curve[number]], colors.HIT, size=14)
        off_pin, miss = (num(gap, 2) for gap in gaps[number])
        return [
            [_what_happened(number), tr("Finished.") if number == len(poses) - 1 else ""],
            tr("Base to pin: {base}. Tip to target: {tip}.", base=off_pin, tip=miss),
        ]

    def next_pass(live: LiveFigure) -> None:
        number = live.values["number"] + 1
        live.set(number=number if number < len(poses_for(**live.values)) else 0)

    poses = [(tr("bent"), "bent"), (tr("straight"), "straight")]
    return LiveFigure(
        fig,
        draw,
        place_sliders((70, 66), [(0, 100)] * 2, 0.5, (tr("target x"), tr("target y")))
        | {
            "start": Dropdown(options=poses, description=tr("first pose")),
            "number": slider(tr("pass"), 1, 0, _LAST_PASS, color=colors.HIT),
        },
        handles=[Handle("x", "y")],
        buttons={tr("Next pass"): next_pass},
        presets={
            tr("Stuck"): {"x": 50, "y": 50, "start": "straight", "number": 20},
            tr("Crawling"): {"x": 80, "y": 50, "number": 20},
            tr("Out of reach"): {"x": 90, "y": 80, "number": 2},
        },
        description=tr(
            "An arm after one pass, over its pose before that pass. "
            "A graph shows the error falling from pass to pass."
        ),
    )
