"""Lesson 18: a fish whose widths can be dragged, and a point as a joint sees it."""

import math
from typing import Any

from ipywidgets import Checkbox

from lesson_lib._lessons.shared.animals import draw_eyes, led
from lesson_lib._lessons.shared.chains import leader_sliders, posed, read_chain
from lesson_lib._lessons.shared.drawing import pen_on_stage
from lesson_lib.chain import wrap
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, colors, num, slider
from lesson_lib.skin import attach, body_outline, headings_of, toward

_LINK, _SKIN, _FINS, _EDGE = 1, "#ff9d5c", "#ffd166", "#8a3410"
_FIN = [(0.3, 0), (0.1, 0.8), (-0.9, 1.5), (-1.2, 1.1), (-0.6, 0)]
_TAIL = [(0.3, 0), (-0.6, 0.8), (-1.9, 1.2), (-1.2, 0), (-1.9, -1.2), (-0.6, -0.8)]
_NAMES = [f"width_{i}" for i in range(8)]
_SHAPES = {
    tr("Fish"): [1.8, 2.5, 2.7, 2.5, 2, 1.4, 0.8, 0.4],
    tr("Tadpole"): [2.4, 2.8, 1.6, 0.7, 0.5, 0.4, 0.3, 0.2],
    tr("Eel"): [1, 1.2, 1, 1, 1, 0.9, 0.7, 0.4],
}


def body() -> LiveFigure:
    """A fish to lead. Under its skin are the circles, whose side points can be dragged."""
    fig, pen = pen_on_stage(14, 8, grid=1)
    start = read_chain(posed((11.3, 4.2), [192, 194, 190, 180, 168, 160, 158], _LINK))
    joints = start.copy()

    def draw(x: float, y: float, x_ray: bool, **values: float) -> list[Any]:
        joints[:] = [joints, *led(joints, (x, y), _LINK)][-1]
        widths, headings = [round(values[name], 1) for name in _NAMES], headings_of(joints)
        style: dict[str, Any] = {"closed": True, "fill": 0.5 if x_ray else 1, "outline": _EDGE}
        for side in 1, -1:
            root = toward(joints[2], headings[2] + 90 * side, 0.35 * widths[2])
            flare = headings[2] + 0.6 * wrap(headings[3] - headings[0])
            pen.curve(attach([(a, side * r) for a, r in _FIN], root, flare), _FINS, **style)
        pen.curve(attach(_TAIL, joints[-1], headings[-1]), _FINS, **style)
        pen.curve(outline := body_outline(joints, widths, headings), _SKIN, width=3, **style)
        draw_eyes(pen, joints[0], widths[0], headings[0])
        if x_ray:
            pen.circles(joints, [width / 2 for width in widths], colors.INK, fill=0, width=1)
            pen.line(joints, colors.INK, width=2)
            pen.dots(joints, colors.INK, size=7)
            pen.dots(outline, colors.MEASURE, size=9)
        return [tr("The widths, from the head to the tail:"), str(widths)]

    def grip(i: int) -> Handle:
        def on_the_right(**now: float) -> tuple[float, float]:
            x, y = toward(joints[i], headings_of(joints)[i] + 90, now[_NAMES[i]] / 2)
            return min(max(x, 0), 14), min(max(y, 0), 8)

        return Handle(
            at=on_the_right,
            move=lambda point: {_NAMES[i]: 2 * math.dist(point, joints[i])},
            color=colors.MEASURE,
        )

    shapes = {tr(name): dict(zip(_NAMES, each, strict=True)) for name, each in _SHAPES.items()}
    widths = {name: slider("", at, 0.2, 4, step=0.1) for name, at in shapes[tr("Fish")].items()}
    for control in widths.values():
        control.layout.display = "none"  # eight sliders would crowd out the picture
    x_ray = Checkbox(True, description=tr("X-ray"))
    return LiveFigure(
        fig,
        draw,
        leader_sliders(*start[0], 14, 8, 0.05) | {"x_ray": x_ray} | widths,
        handles=[Handle("x", "y"), *map(grip, range(len(start)))],
        on_reset=lambda _: joints.__setitem__(slice(None), start),
        presets=shapes,
        description=tr("A fish whose skin passes through the side points of a chain of circles."),
    )


def frame() -> LiveFigure:
    """An eye that is fixed to a joint, with the two walks that lead to it."""
    fig, pen = pen_on_stage(14, 8, grid=1)
    joint = 7.0, 4.0

    def draw(heading: int, ahead: float, right: float) -> list[Any]:
        corner, (x, y) = attach([(ahead, 0), (ahead, right)], joint, heading)
        pen.ellipse(joint, 7, 4.4, _SKIN, angle=heading, fill=0.4, outline=_EDGE)
        pen.line([joint, toward(joint, heading, 3.5)], colors.FIRST, dashed=True, width=1.5)
        pen.circles([(x, y)], 0.5, "white", fill=1, width=1.5, outline=colors.INK)
        pen.circles([(x, y)], 0.28, colors.INK, fill=1, width=0)
        pen.arrow(joint, corner, colors.FIRST, width=4)
        pen.arrow(corner, (x, y), colors.MEASURE, width=4)
        pen.dots([joint], colors.INK, size=11)
        a, r = num(ahead), num(right)
        cos, sin = (num(each, 2) for each in toward((0, 0), heading, 1))
        return [
            f"x = 7 + {a} × ({cos}) − {r} × ({sin}) = {num(x)}",
            f"y = 4 + {a} × ({sin}) + {r} × ({cos}) = {num(y)}",
        ]

    nose = Handle(
        at=lambda heading: toward(joint, heading, 3.5),
        move=lambda point: {"heading": (point - joint).heading},
    )
    controls = {
        "heading": slider(tr("heading"), 0, -180, 180),
        "ahead": slider(tr("ahead"), 2, -3, 3, step=0.5),
        "right": slider(tr("to the right"), 1, -2, 2, step=0.5, color=colors.MEASURE),
    }
    words = tr("A head with one eye. Two arrows lead from the joint to the eye: ahead, then right.")
    return LiveFigure(fig, draw, controls, handles=[nose], description=words)
