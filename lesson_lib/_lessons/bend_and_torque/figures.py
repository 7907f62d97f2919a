"""Lesson 08: a hard limit on each bend. The springs are in springs.py."""

import itertools
from functools import partial
from typing import Any

import numpy as np

from lesson_lib._lessons.shared.chains import draw_chain, draw_ghost, leader_sliders, posed
from lesson_lib._lessons.shared.drawing import dial_handle, pen_on_sheet, pen_on_stage
from lesson_lib.chain import bends, follow, heading_to, wrap
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, colors, lamp, num, slider
from lesson_lib.vector import Vec2

_LINK = 14
_START = posed((120, 26), [140, 105, 125, 160, 195, 215, 200], _LINK)


def _limit_slider(value: int) -> Any:
    return slider(tr("max bend"), value, 0, 180, color=colors.MEASURE)


def wedges() -> LiveFigure:
    """A chain to drag, with the wedge that each link must stay in."""
    fig, pen = pen_on_stage(160, 92, grid=20)
    joints = _START.copy()

    def move_to(x: float, y: float, max_bend: float) -> None:
        joints[:] = follow(joints, (x, y), _LINK, rigid=True, max_bend=max_bend)

    def u_turn(max_bend: int, live: LiveFigure) -> None:
        joints[:] = posed((130, 50), [180] * 7, _LINK)
        aside, back = np.linspace((130, 50), (130, 56), 5), np.linspace((130, 56), (96, 56), 35)
        for x, y in [*aside, *back]:
            move_to(x, y, max_bend)
        live.set(x=96, y=56, max_bend=max_bend)

    def draw(max_bend: int) -> list[Any]:
        sizes = abs(bends(joints))
        held = sizes > max_bend - 1e-6
        for ahead, joint in itertools.pairwise(joints[:-1]):
            on = heading_to(ahead, joint)
            pen.arc(joint, 12, on - max_bend, on + max_bend, colors.MEASURE, fill=0.28, width=0)
        draw_chain(pen, joints)
        pen.dots(joints[1:-1][held], colors.HIT, size=12, marker="s")
        return [
            tr("Bends from head to tail: {bends}", bends=", ".join(f"{b:.0f}°" for b in sizes)),
            tr("Held at the limit (red squares): {n} of 6.", n=int(held.sum())),
        ]

    return LiveFigure(
        fig,
        draw,
        leader_sliders(120, 26, 160, 92, step=0.5) | {"max_bend": _limit_slider(35)},
        handles=[Handle("x", "y")],
        on_change=lambda live, _: move_to(**live.values),
        on_reset=lambda _: np.copyto(joints, _START),
        presets={
            tr("U-turn, no limit"): partial(u_turn, 180),
            tr("U-turn, 35°"): partial(u_turn, 35),
            tr("A stick"): {"max_bend": 0},
        },
        description=tr(
            "A chain with a wedge at each joint. The wedge opens either side of straight on, "
            "and the next link must lie inside it."
        ),
    )


def seam() -> LiveFigure:
    """Two headings on a dial, and the place where 180° meets −180°."""
    fig, pen = pen_on_sheet((10, 6, 640, 378), (-22, 22), (-13, 13), numbers=False)
    center = Vec2(0, 0)
    pen.circles([center], 10, colors.GRID, fill=0, width=3)
    pen.line([center, (-21, 0)], colors.GHOST, width=1.5, dashed=True)
    marks = {0: (12, 0), 90: (0, 11.8), -90: (0, -11.8), 180: (-14, 1), -180: (-14, -1)}
    for heading, point in marks.items():
        pen.label(point, f"{num(heading)}°", colors.WALL, size=14)

    def on_dial(heading: float) -> Vec2:
        return Vec2(10, 0).rotated(heading)

    def draw(ahead: int, wanted: int, max_bend: int) -> list[Any]:
        asked = np.array([-on_dial(ahead), center, on_dial(wanted)], float)
        joints = follow(asked, asked[0], 10, rigid=True, max_bend=max_bend)
        bend, result = wrap(wanted - ahead), heading_to(joints[1], joints[2])
        pen.arc(center, 10, ahead - max_bend, ahead + max_bend, colors.MEASURE, fill=0.2, width=0)
        pen.line([center, on_dial(ahead)], colors.FIRST, width=1.5, dashed=True)
        pen.arc(center, 5, ahead, ahead + bend, colors.MEASURE, width=3)
        draw_ghost(pen, asked[1:])
        pen.arrow(asked[0], center, colors.FIRST, width=4)
        pen.arrow(center, joints[2], colors.SECOND, width=4)
        angles = {"wanted": wanted, "ahead": ahead, "raw": wanted - ahead, "bend": bend}
        shown = {name: num(angle) for name, angle in angles.items()}
        allowed = lamp(abs(bend) <= max_bend, f"{num(abs(bend))}° ≤ {max_bend}°")
        return [
            tr("{wanted}° − ({ahead}°) = {raw}°, which wraps to {bend}°.", **shown),
            [allowed, tr("The next link heads {heading}°.", heading=num(result))],
        ]

    return LiveFigure(
        fig,
        draw,
        {
            "ahead": slider(tr("link ahead"), 175, -180, 180, color=colors.FIRST),
            "wanted": slider(tr("next link"), -120, -180, 180),
            "max_bend": _limit_slider(30),
        },
        handles=[dial_handle("wanted", 10, colors.GHOST), dial_handle("ahead", -10)],
        presets={
            tr("Far from the seam"): {"ahead": 20, "wanted": 80},
            tr("Just across it"): {"wanted": -170},
            tr("Folded flat"): {"ahead": 90, "wanted": -90},
        },
        description=tr(
            "A dial of headings. One link arrives at the centre, and the next leaves it, "
            "held inside a wedge that may lie across the seam at 180 degrees."
        ),
    )
