"""The dragon and the snake, seen from above. Each part is drawn facing +x, in tiles."""

import functools
import math
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np

from lesson_lib._checks import Point
from lesson_lib._lessons.dragon.paint import (
    EDGE,
    SHADOW,
    Paint,
    Part,
    between,
    both_sides,
    mirrored,
    scaled,
    sharp,
)
from lesson_lib._lessons.dragon.pose import SPACING, Pose, Spine
from lesson_lib.chain import heading_to
from lesson_lib.skin import attach, toward

_NAVY, _BLUE, _SKY, _CREAM = "#12304f", "#1479c2", "#56b6ee", "#ffeec2"
_RUST, _ORANGE, _AMBER, _GOLD = "#8a3410", "#f2762a", "#ffa53a", "#ffd147"
_FOREST, _GREEN, _LIME, _PINK = "#14402c", "#22935a", "#d6ec7c", "#e0344f"


def draw_dragon(paint: Paint, pose: Pose, missing: Collection[str] = ()) -> None:
    """The `missing` parts are pale outlines."""
    spine = Spine(pose)
    beat, effort = round(pose.beat * 120) % 60 / 120, round(pose.effort, 2)
    right, left = (round(spread, 2) for spread in pose.wings)
    wings = _wing(beat, effort, right, 1), _wing(beat, effort, left, -1)
    shoulder, heading = spine.at(_SHOULDER)
    shade = toward(shoulder, 58, 0.19 * (1 + 1.4 * pose.effort * min(pose.wings)))
    _draw_shadow(paint, spine)
    shadows = [Part(wing[0].points, SHADOW) for wing in wings]
    paint.parts(shadows, shade, heading, ghost="wings" in missing)
    paint.parts(_TAIL, spine.points[-1], spine.headings[-1], ghost="tail" in missing)
    _draw_legs(paint, spine, pose, ghost="legs" in missing)
    _draw_body(paint, spine, (_NAVY, _CREAM, _BLUE), [] if "scales" in missing else _DRAGON_BACK)
    paint.parts(wings[0] + wings[1], shoulder, heading, ghost="wings" in missing)
    head = _head_of(pose)
    paint.parts(_whiskers(pose) + _FRILLS, *head, ghost="frills" in missing)
    paint.parts(_DRAGON_HEAD, *head)
    paint.parts(_HORNS, *head, ghost="horns" in missing)
    _draw_eyes(paint, pose, (0.06, 0.2), _NAVY)


def draw_snake(paint: Paint, pose: Pose) -> None:
    spine = Spine(pose)
    _draw_shadow(paint, spine)
    _draw_body(paint, spine, (_FOREST, _LIME, _GREEN), _SNAKE_BACK)
    fork = 0.74 - 0.21 * pose.effort * (1 - math.cos(2 * math.tau * pose.beat))
    tongue = both_sides(sharp((0, 0), (fork, 0), (fork + 0.16, 0.1)), "", _PINK, 0.06)
    paint.parts(tongue + _SNAKE_HEAD, *_head_of(pose))
    _draw_eyes(paint, pose, (0.11, 0.21), _FOREST)


# ---- The body ----

# A pattern's parts are in half widths. Each starts at a point of the spine, and has a step.
_Pattern = Sequence[tuple[Part, int, int]]
_SCALE = [(0.2, 0.24), (-0.18, 0.4), (-0.18, 0.52), (0.2, 0.68)]
_SPIKE = [(0.55, 0), (0.25, 0.3), (-0.85, 0), (0.25, -0.3)]
_DIAMOND = [(0.95, 0), (0, 0.62), (-0.95, 0), (0, -0.62)]
_DRAGON_BACK = [(Part(_SCALE, "", _SKY, 0.03), 0, 2), (Part(_SPIKE, _GOLD, _NAVY, 0.025), 2, 3)]
_SNAKE_BACK = [
    (Part([(0.3, 0.74), (0, 0.4), (-0.3, 0.74)], _LIME), 3, 5),
    (Part(_DIAMOND, _FOREST), 5, 5),
    (Part(scaled(_DIAMOND, 0.55, 0.55), _GOLD), 5, 5),
]
_FIN = mirrored((0.3, 0), (0, 0.29), *sharp((-0.5, 0.42)), (-0.34, 0.19), (-0.56, 0.13), (-0.9, 0))
_TAIL = [Part(_FIN, _ORANGE, _RUST), Part(scaled(_FIN, 0.58, 0.58), _GOLD)]
_BONES = sharp((0, 0), (0.13, 0.34), (-0.1, 0.5))
_CLAWS = sharp(*(toward(_BONES[-1], angle, far) for angle in (86, 132, 178) for far in (0, 0.21)))
_LEG = [(_CLAWS, _NAVY, 0.11), (_CLAWS, _CREAM, 0.05), (_BONES, _NAVY, 0.23), (_BONES, _BLUE, 0.14)]


def _draw_shadow(paint: Paint, spine: Spine) -> None:
    paint.parts([Part(spine.outline(0, spine.last, 1, EDGE), SHADOW)], (0.07, 0.12))


def _draw_body(paint: Paint, spine: Spine, shades: Sequence[str], pattern: _Pattern) -> None:
    """Stretch by stretch from the tail, so that the front lies on top where it crosses itself.

    Each coat reaches further back than the one under it, and so hides the join.
    """
    frames = spine.radii * np.exp(1j * np.radians(spine.headings))
    for start, stop in spine.stretches:
        knees = [i for i in spine.folds if start <= i <= stop]  # an outline has no round corners
        for color, share, extra in zip(shades, (1, 1, 0.76), (EDGE, 0, 0), strict=True):
            paint.parts([Part(spine.outline(start, stop, share, extra), color)])
            if knees:
                paint.discs(spine.places[knees], spine.radii[knees] * share + extra, color)
            stop += 2
        for part, first, step in pattern:
            first = max(first, start + (first - start) % step)
            along, is_aside = slice(first, min(stop + 2, spine.last), step), part.points[0][1] > 0
            paint.stamp(part, spine.places[along][::-1], frames[along][::-1], mirror=is_aside)


def _draw_legs(paint: Paint, spine: Spine, pose: Pose, ghost: bool) -> None:
    """The hind legs paddle in turn, and tuck in with the wings."""
    length = spine.last * SPACING
    hips, heading = spine.at(max(length - 3.6, length / 2))
    heading += 26 * pose.effort * math.sin(2 * math.tau * pose.beat)
    for side, spread in zip((1, -1), pose.wings, strict=True):
        size = 0.75 + spread / 4
        leg = [
            Part(scaled(line, size, side * size), "", color, width) for line, color, width in _LEG
        ]
        paint.parts(leg, hips, heading + side * 46 * (1 - spread), ghost=ghost)


# ---- The wings ----

_SHOULDER = 1.35
_WING = [  # each point when open and when folded, and how far it trails behind the beat
    ((0, 0.18), (0, 0.18), 0),  # the shoulder
    ((0.03, 0.61), (-0.01, 0.3), 0.1),  # the elbow
    ((0.55, 1), (0.22, 0.42), 0.3),  # the wrist
    ((0.37, 1.72), (-0.34, 0.54), 0.55),  # the bow of the first finger
    ((-0.3, 2.25), (-1.15, 0.52), 0.8),  # three finger tips
    ((-0.85, 1.65), (-1.1, 0.4), 0.9),
    ((-1.08, 0.95), (-0.95, 0.29), 0.9),
    ((-0.85, 0.2), (-0.6, 0.2), 0),  # the flank
]


@functools.lru_cache(maxsize=512)
def _wing(beat: float, effort: float, spread: float, side: int) -> list[Part]:
    """The skin, its lit panels, the fingers and the arm. A beat repeats, so they are remembered.

    From above, a beat looks like reaching out and drawing in.
    """
    bones = []
    for (x, y), folded, lag in _WING:
        phase = 2 * math.tau * beat - lag
        reach, sweep = 1 - effort * 0.24 * (1 - math.cos(phase)), effort * 0.16 * math.sin(phase)
        bones.append(between(folded, (x - sweep * y, 0.18 + (y - 0.18) * reach), spread))
    shoulder, elbow, wrist, bow, *tips = scaled(bones, 1, side)
    arm, hem = [shoulder, elbow, wrist, wrist, bow, tips[0]], [tips[0]]
    for tip, following in pairwise(tips):  # between two tips, the skin sags toward the wrist
        hem += [between(between(tip, following, 0.5), wrist, 0.18), following, following]
    return [
        Part(arm + hem, _ORANGE, _RUST),
        Part([wrist, wrist, *(between(wrist, point, 0.8) for point in [tips[0], *hem])], _AMBER),
        *(Part([wrist, tip], "", _RUST, 0.04) for tip in tips[:3]),
        Part(arm, "", _NAVY, 0.15),
        Part(arm, "", _BLUE, 0.075),
    ]


# ---- The heads ----

_SNOUT = (0.65, 0.1), (0.57, 0.24), (0.35, 0.24), (0.13, 0.34)
_DRAGON_HEAD = [
    Part(mirrored(*_SNOUT, (-0.15, 0.42), (-0.4, 0.29), (-0.49, 0.09)), _BLUE, _NAVY),
    Part(mirrored((0.59, 0.07), (0.53, 0.18), (0.34, 0.14), (0.09, 0.05), (-0.16, 0.02)), _SKY),
    *both_sides([(0.485, 0.11), (0.515, 0.11)], "", _NAVY, 0.06),  # the nostrils
]
_FRILL = (0.08, 0.3), (-0.2, 0.64), (-0.24, 0.47), (-0.52, 0.62), (-0.44, 0.4), (-0.68, 0.38)
_FRILLS = both_sides(sharp(*_FRILL, (-0.4, 0.2)), _ORANGE, _RUST, 0.035)
_HORN = (-0.2, 0.15), (-0.21, 0.28), (-0.56, 0.34), *sharp((-0.98, 0.4)), (-0.57, 0.19)
_HORNS = both_sides(_HORN, _CREAM, _NAVY, 0.035)
_WHISKER = (0.52, 0.2), (0.57, 0.45), (0.42, 0.64), (0.21, 0.7), (0.05, 0.86)
_SNAKE_HEAD = [
    Part(mirrored((0.49, 0.11), (0.27, 0.29), (-0.12, 0.39), (-0.39, 0.18)), _GREEN, _FOREST),
    Part(sharp((0.02, 0), (-0.18, 0.13), (-0.38, 0), (-0.18, -0.13)), _GOLD, _FOREST, 0.035),
    *both_sides([(0.375, 0.08), (0.385, 0.08)], "", _FOREST, 0.05),  # the nostrils
]


def _head_of(pose: Pose) -> tuple[Point, float, float]:
    """Its place, its heading and its size. It swells for a moment when it swallows."""
    gulp = 0.22 * math.sin(math.pi * min(pose.since_bite / 0.3, 1))
    return pose.joints[0], pose.heading, 1 + round(gulp, 3)


def _whiskers(pose: Pose) -> list[Part]:
    ripples = [math.sin(2 * math.tau * pose.beat - 1.3 * i) * 0.07 - 0.08 for i in range(5)]
    line = [(x + pose.effort * ripples[i] * i / 2, y) for i, (x, y) in enumerate(_WHISKER)]
    return both_sides(line, "", _RUST, 0.035)


def _draw_eyes(paint: Paint, pose: Pose, right_eye: Point, dark: str) -> None:
    """The pupils look at the target."""
    place, heading, size = _head_of(pose)
    eyes = attach(scaled(mirrored(right_eye), size, size), place, heading)
    pupils = [toward(eye, heading_to(eye, pose.target), 0.05) for eye in eyes]
    paint.discs(eyes, 0.145, "#ffffff", dark, 0.035)
    paint.discs(pupils, 0.085, dark)
    paint.discs([(x - 0.025, y - 0.03) for x, y in pupils], 0.028, "#ffffff")
