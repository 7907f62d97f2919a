"""Lesson 19: a lizard that leaves footprints, and a knee where two circles meet."""

import math
from collections import deque
from typing import Any

from ipywidgets import Dropdown

from lesson_lib._checks import Point
from lesson_lib._lessons.shared.animals import draw_eyes, led
from lesson_lib._lessons.shared.chains import leader_sliders, posed, read_chain
from lesson_lib._lessons.shared.drawing import pen_on_stage, place_sliders
from lesson_lib.chain import heading_to, within
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, colors, num, slider, verdict
from lesson_lib.skin import attach, body_outline, headings_of, knee, toward, walk

_LINK, _BONE, _SKIN, _EDGE = 0.6, 1.05, "#4fd6b8", "#0b3d3a"
_WIDTHS = [0.95, 1.3, 0.85, 1.2, 1.5, 1.55, 1.4, 1.05, 0.7, 0.5, 0.38, 0.25, 0.12]
_LEGS = [(3, 1, 1), (3, -1, -1), (7, 1, -1), (7, -1, 1)]  # the joint, its side, and the knee's
_PAIRS = [colors.SECOND, colors.MEASURE, colors.MEASURE, colors.SECOND]  # diagonal legs are alike


class _Lizard:
    def __init__(self) -> None:
        self.restart()

    def restart(self, *_: object) -> None:
        """It has walked a little already, so that there are footprints."""
        self.joints = read_chain(posed((4, 3), [180] * (len(_WIDTHS) - 1), _LINK))
        homes = zip(self.homes(), [0.4, -0.4, -0.4, 0.4], strict=True)
        self.feet = [(foot := toward(*home, ahead), foot) for home, ahead in homes]
        self.prints: deque[Point] = deque(maxlen=40)
        self.steps = 0
        for target in (8, 2.6), (11, 3), (13, 4.5):
            self.go_to(target, 0.8)
        self.steps = 0

    def homes(self) -> list[tuple[Point, float]]:
        ways = headings_of(self.joints)
        return [
            (attach([(0.3, 1.8 * s)], self.joints[i], ways[i])[0], ways[i]) for i, s, _ in _LEGS
        ]

    def go_to(self, target: Point, length: float) -> None:
        """A drag has no clock, so a foot in the air moves four times as far as the head."""
        for joints in led(self.joints, target, _LINK):
            swing, self.joints = 4 * math.dist(joints[0], self.joints[0]), joints
            before, self.feet = self.feet, walk(self.feet, self.homes(), length, swing)
            lifted = [
                old for (_, old), (_, new) in zip(before, self.feet, strict=True) if old != new
            ]
            self.prints += lifted
            self.steps += len(lifted)


def walker() -> LiveFigure:
    """A lizard to lead. A dashed circle round each foot's home shows when it must step."""
    fig, pen = pen_on_stage(18, 11, grid=1)
    lizard = _Lizard()

    def draw(x: float, y: float, length: float) -> str:
        lizard.go_to((x, y), length)
        joints, headings = lizard.joints, headings_of(lizard.joints)
        pen.dots(lizard.prints, colors.GHOST, size=7, rim=0)
        legs = zip(_LEGS, lizard.feet, lizard.homes(), _PAIRS, strict=True)
        for (i, side, bend), (foot, goal), (home, _), color in legs:
            hip = toward(joints[i], headings[i] + 90 * side, 0.3 * _WIDTHS[i])
            leg = [hip, knee(hip, foot, _BONE, _BONE, bend), foot]
            pen.circles([home], length, color, fill=0.1, width=1.5, dashed=True)
            pen.line(leg, _EDGE, width=12)
            pen.line(leg, _SKIN, width=8)
            pen.circles([foot], 0.27, color if foot == goal else "white", fill=1, outline=color)
        outline = body_outline(joints, _WIDTHS, headings)
        pen.curve(outline, _SKIN, closed=True, fill=1, width=2, outline=_EDGE)
        pen.circles(joints[3:10], [0.13 * w for w in _WIDTHS[3:10]], "#ffe66d", fill=1, width=0)
        draw_eyes(pen, joints[1], 1.15 * _WIDTHS[1], headings[0])
        words = tr("Steps taken: {count}. A foot turns white while it is in the air.")
        return tr(words, count=lizard.steps)

    def stroll(live: LiveFigure, seconds: float) -> None:
        """Clockwise, round an oval."""
        head = live.values["x"], live.values["y"]
        bearing = heading_to((0, 0), ((head[0] - 9) / 5.2, (head[1] - 5.5) / 3.7))
        across, down = toward((0, 0), bearing + 30, 1)
        x, y = within(head, (9 + 5.2 * across, 5.5 + 3.7 * down), 3.5 * seconds)
        live.set(x=x, y=y)

    length = slider(tr("step length"), 0.8, 0.2, 1.8, step=0.1, color=colors.MEASURE)
    return LiveFigure(
        fig,
        draw,
        leader_sliders(13, 4.5, 18, 11, 0.01) | {"length": length},
        handles=[Handle("x", "y")],
        on_tick=stroll,
        on_reset=lizard.restart,
        presets={tr("Tiptoe"): {"length": 0.3}, tr("Giant steps"): {"length": 1.8}},
        description=tr("A lizard with four bent legs, and the footprints that it has left."),
    )


def knees() -> LiveFigure:
    """A leg whose foot can be dragged, with the circle that each of its bones can reach."""
    fig, pen = pen_on_stage(22, 12, grid=2)
    hip = 7.0, 6.0

    def draw(x: float, y: float, upper: int, lower: int, side: int) -> list[Any]:
        foot, distance = (x, y), math.dist(hip, (x, y))
        chosen, other = (knee(hip, foot, upper, lower, way) for way in (side, -side))
        heading = heading_to(hip, foot)
        along, across = attach([(chosen[0] - hip[0], chosen[1] - hip[1])], (0, 0), -heading)[0]
        corner, tip = toward(hip, heading, along), toward(chosen, heading_to(chosen, foot), lower)
        pen.circles([hip], upper, colors.SECOND, fill=0.08, width=1.5)
        pen.circles([foot], lower, colors.FIRST, fill=0.08, width=1.5)
        pen.lines([(hip, foot), (corner, chosen)], colors.MEASURE, width=2, dashed=True)
        pen.line([hip, other, foot], colors.GHOST, width=2, alpha=0.6)
        pen.line([hip, chosen], colors.SECOND, width=9)
        pen.line([chosen, tip], colors.FIRST, width=7)
        pen.dots([hip, chosen], colors.INK, size=14)
        for place, name in (hip, tr("hip")), (chosen, tr("knee")), (foot, tr("foot")):
            pen.label(place, name, offset=(0, 20 if place[1] > hip[1] else -20), size=14)
        if abs(upper - lower) <= distance <= upper + lower:
            badge = verdict(False, tr("Reached"))
        else:
            badge = verdict(True, tr("Too far") if distance > upper + lower else tr("Too near"))
        sizes = {"d": num(distance), "along": num(along), "across": num(abs(across))}
        return [[badge, tr("distance = {d},  along = {along},  across = {across}", **sizes)]]

    controls = place_sliders((15, 6), [(0, 22), (0, 12)], 0.25, (tr("foot x"), tr("foot y"))) | {
        "upper": slider(tr("upper bone"), 5, 2, 6, color=colors.SECOND),
        "lower": slider(tr("lower bone"), 5, 2, 6),
        "side": Dropdown(options=[1, -1], description=tr("side")),
    }
    return LiveFigure(
        fig,
        draw,
        controls,
        handles=[Handle("x", "y")],
        presets={
            tr("Too far"): {"x": 19},
            tr("Too near"): {"x": 8.5, "lower": 2},
            tr("On the hip"): {"x": 7},
        },
        description=tr("Two circles, round a hip and a foot. The knee is where they cross."),
    )
