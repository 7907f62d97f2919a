"""The dragon and the snake, seen from above. Each part is drawn facing +x, in tiles."""

import functools
import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from lesson_lib._lessons.dragon.paint import Ghost, Paint
from lesson_lib._lessons.dragon.pose import (
    Curve,
    Pose,
    Spine,
    mirrored,
    oval,
    pair,
    rounded,
    smooth,
)

SHADOW = "#1c3a2e2b"
_NAVY, _BLUE, _SKY, _CREAM = "#12304f", "#1479c2", "#56b6ee", "#ffeec2"
_RUST, _ORANGE, _AMBER, _GOLD = "#8a3410", "#f2762a", "#ffa53a", "#ffd147"
_FOREST, _GREEN, _LIME, _PINK = "#14402c", "#22935a", "#d6ec7c", "#e0344f"
_EDGE = 0.045


def draw_dragon(paint: Paint, pose: Pose, missing: frozenset[str] = frozenset()) -> None:
    """The `missing` parts are pale outlines."""

    def pen(part: str) -> Paint:
        return Ghost(paint) if part in missing else paint

    spine = Spine(pose)
    beat, effort = round(pose.beat * 120) % 60 / 120, round(pose.effort, 2)
    spread = round(pose.wings[0], 2), round(pose.wings[1], 2)
    wings, panels, fingers, arms = (
        spine.at(_SHOULDER, each) for each in _wings(beat, effort, spread)
    )
    _draw_shadow(paint, spine)
    pen("wings").fill(wings + (0.1 + 0.16j) * (1 + 1.4 * pose.effort * min(pose.wings)), SHADOW)
    tip = spine.along[-1]
    pen("tail").fill(spine.at(tip, _TAIL_FIN), _ORANGE, _RUST)
    pen("tail").fill(spine.at(tip, _TAIL_FIN * 0.58), _GOLD)
    _draw_legs(pen("legs"), spine, pose)
    _draw_body(paint, spine, (_NAVY, _CREAM, _BLUE), None if "scales" in missing else _dragon_back)
    pen("wings").fill(wings, _ORANGE, _RUST)
    pen("wings").fill(panels, _AMBER)
    pen("wings").stroke(fingers, _RUST, 0.04)
    pen("wings").stroke(arms, _NAVY, 0.15)
    pen("wings").stroke(arms, _BLUE, 0.075)
    _draw_dragon_head(pen, pose)


def draw_snake(paint: Paint, pose: Pose) -> None:
    spine = Spine(pose)
    _draw_shadow(paint, spine)
    _draw_body(paint, spine, (_FOREST, _LIME, _GREEN), _snake_back)
    place = _on_head(pose)
    flick = 1 - pose.effort * (0.5 - 0.5 * math.cos(2 * math.tau * pose.beat))
    paint.stroke(place(_TONGUE - 0.42 * (1 - flick)), _PINK, 0.06)
    paint.fill(place(_SNAKE_HEAD), _GREEN, _FOREST)
    paint.fill(place(_SNAKE_CROWN), _GOLD, _FOREST, 0.035)
    paint.discs(place(np.array([0.38 + 0.08j, 0.38 - 0.08j])), 0.026, _FOREST)
    _draw_eyes(paint, pose, 0.11 + 0.21j, _FOREST)


# ---- The body ----

_SCALES = pair(np.array([smooth(np.array([0.2 + 0.24j, -0.3 + 0.46j, 0.2 + 0.68j]), 1)]))
_SPIKE = np.array([0.55, 0.25 + 0.3j, -0.85, 0.25 - 0.3j])
_DIAMOND = np.array([0.95, 0.62j, -0.95, -0.62j])
_FLECKS = pair(np.array([0.3 + 0.74j, 0.4j, -0.3 + 0.74j]))
_TAIL_FIN = rounded(
    *mirrored(0.3, 0.05 + 0.3j, -0.5 + 0.42j, -0.5 + 0.42j, -0.27 + 0.14j, -0.55 + 0.16j, -0.9)
)
_LEG = np.array([0, 0.13 + 0.34j, -0.1 + 0.5j])
_CLAWS = _LEG[-1] + np.array([(0, 0.21 * np.exp(1j * angle)) for angle in (1.5, 2.3, 3.1)])


def _draw_shadow(paint: Paint, spine: Spine) -> None:
    paint.fill(spine.ribbon(slice(None), 1, _EDGE) + 0.07 + 0.12j, SHADOW)


def _draw_body(
    paint: Paint,
    spine: Spine,
    shades: tuple[str, str, str],
    pattern: Callable[[Paint, Spine, slice], None] | None,
) -> None:
    """Stretch by stretch from the tail, so that the front lies on top where it crosses itself."""
    edge, belly, back = shades
    folds = np.flatnonzero(spine.turns() > 0.5)
    for part in spine.stretches():
        sharp = folds[(folds >= part.start) & (folds < part.stop)]  # a ribbon has no round corners
        knees = spine.points[sharp], spine.width[sharp]
        overlapping = slice(part.start, part.stop + 1)
        paint.fill(spine.ribbon(part, 1, _EDGE), edge)
        paint.discs(knees[0], knees[1] + _EDGE, edge)
        paint.fill(spine.ribbon(overlapping, 1), belly)
        paint.discs(*knees, belly)
        paint.discs(knees[0], knees[1] * 0.76, back)
        paint.fill(spine.ribbon(slice(part.start, part.stop + 2), 0.76), back)
        if pattern:
            pattern(paint, spine, slice(part.start, part.stop + 4))


def _dragon_back(paint: Paint, spine: Spine, part: slice) -> None:
    paint.stroke(spine.stamps(part, 2, _SCALES), _SKY, 0.03)
    paint.fill(spine.stamps(part, 3, _SPIKE, first=2), _GOLD, _NAVY, 0.025)


def _snake_back(paint: Paint, spine: Spine, part: slice) -> None:
    paint.fill(spine.stamps(part, 5, _FLECKS, first=3), _LIME)
    paint.fill(spine.stamps(part, 5, _DIAMOND, first=5), _FOREST)
    paint.fill(spine.stamps(part, 5, _DIAMOND * 0.55, first=5), _GOLD)


def _draw_legs(paint: Paint, spine: Spine, pose: Pose) -> None:
    """The hind legs paddle in turn, and tuck in with the wings."""
    hips = max(spine.along[-1] - 3.6, spine.along[-1] / 2)
    paddle = 0.45 * pose.effort * math.sin(2 * math.tau * pose.beat)
    right, left = ((0.75 + spread / 4) * np.exp(0.8j * (1 - spread)) for spread in pose.wings)
    swing = np.exp(1j * paddle)

    def both(shape: Curve) -> Curve:
        return spine.at(hips, np.vstack([shape * right, (shape * left).conj()]) * swing)

    claws, legs = both(_CLAWS), both(_LEG)
    paint.stroke(claws, _NAVY, 0.11)
    paint.stroke(claws, _CREAM, 0.05)
    paint.stroke(legs, _NAVY, 0.23)
    paint.stroke(legs, _BLUE, 0.14)


# ---- The wings ----

_SHOULDER = 1.35
# Shoulder, elbow, wrist, the bow of the first finger, three finger tips, and the flank.
_OPEN = np.array([
    0.18j, -0.05 + 0.62j, 0.55 + 1.0j, 0.45 + 1.75j,
    -0.3 + 2.25j, -0.85 + 1.65j, -1.08 + 0.95j, -0.85 + 0.2j,
])  # fmt: skip
_FOLDED = np.array([
    0.18j, -0.05 + 0.3j, 0.22 + 0.42j, -0.3 + 0.56j,
    -1.15 + 0.52j, -1.1 + 0.4j, -0.95 + 0.29j, -0.6 + 0.2j,
])  # fmt: skip
_LAG = np.array([0, 0.1, 0.3, 0.55, 0.8, 0.9, 0.9, 0])  # the tips trail behind the beat


@functools.lru_cache(maxsize=256)
def _wings(beat: float, effort: float, spreads: tuple[float, float]) -> tuple[Curve, ...]:
    """The skin, its panels, the fingers and the arms. A beat repeats, so they are remembered.

    From above, a beat looks like reaching out and drawing in.
    """
    phase = 2 * math.tau * beat - _LAG
    reach = 1 - effort * 0.24 * (1 - np.cos(phase))
    sweep = effort * 0.16 * np.sin(phase) * _OPEN.imag
    beating = _OPEN.real - sweep + 1j * (0.18 + (_OPEN.imag - 0.18) * reach)
    right, left = (_FOLDED + (beating - _FOLDED) * spread for spread in spreads)
    bones = np.array([right, left.conj()])
    fingers = np.column_stack([np.repeat(bones[:, 2], 3), bones[:, 4:7].ravel()])
    arms = np.array([smooth(side[[0, 1, 2, 2, 3, 4]]) for side in bones])
    return _membranes(bones), _panels(bones), fingers, arms


def _scallop(start: Curve, end: Curve, toward: Curve) -> Curve:
    """For each wing, a curve from one tip to the next that sags toward a point."""
    t = np.arange(7) / 6
    start, end, toward = start[:, None], end[:, None], toward[:, None]
    control = (start + end) * 0.32 + toward * 0.36
    return (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end


def _membranes(bones: Curve) -> Curve:
    leading = np.array([smooth(side[[0, 1, 2, 2, 3, 4]], 1) for side in bones])
    trailing = [_scallop(a, b, bones[:, 2]) for a, b in pairwise(bones[:, 4:].T)]
    return np.hstack([leading, *trailing])


def _panels(bones: Curve) -> Curve:
    """The light shines through the skin between the fingers."""
    wrist = bones[:, 2:3]
    edges = [_scallop(a, b, bones[:, 2]) for a, b in pairwise(bones[:, 4:].T)]
    return np.vstack([np.hstack([wrist, wrist + (edge - wrist) * 0.8]) for edge in edges])


# ---- The heads ----

_DRAGON_HEAD = rounded(*mirrored(
    0.66 + 0.1j, 0.6 + 0.27j, 0.34 + 0.22j, 0.14 + 0.34j, -0.16 + 0.46j, -0.42 + 0.3j, -0.5 + 0.08j
))  # fmt: skip
_MUZZLE = rounded(*mirrored(0.6 + 0.07j, 0.55 + 0.2j, 0.34 + 0.15j, 0.1 + 0.04j, -0.2 + 0.03j))
_FRILLS = pair(np.array([
    0.08 + 0.3j, -0.2 + 0.64j, -0.24 + 0.47j, -0.52 + 0.62j,
    -0.44 + 0.4j, -0.68 + 0.38j, -0.4 + 0.2j
]))  # fmt: skip
_HORNS = pair(rounded(
    -0.14 + 0.12j, -0.16 + 0.3j, -0.55 + 0.34j, -0.98 + 0.4j, -0.98 + 0.4j, -0.58 + 0.17j
))  # fmt: skip
_WHISKER = np.array([0.52 + 0.2j, 0.6 + 0.45j, 0.42 + 0.66j, 0.2 + 0.68j, 0.05 + 0.86j])
_NOSTRILS = pair(oval(0.5 + 0.11j, 0.045, 0.03, 8))
_SNAKE_HEAD = rounded(*mirrored(0.52 + 0.12j, 0.3 + 0.29j, -0.14 + 0.44j, -0.42 + 0.2j))
_SNAKE_CROWN = np.array([0.02, -0.18 + 0.13j, -0.38, -0.18 - 0.13j])
_TONGUE = pair(np.array([0.5, 0.74, 0.9 + 0.1j]))


def _on_head(pose: Pose) -> Callable[[Curve], Curve]:
    """Carries a shape to the head, which swells for a moment when it swallows."""
    gulp = 1 + 0.22 * math.sin(math.pi * min(pose.since_bite / 0.3, 1))
    facing = gulp * np.exp(1j * math.radians(pose.heading))
    return lambda shape: pose.joints[0] + facing * shape


def _draw_dragon_head(pen: Callable[[str], Paint], pose: Pose) -> None:
    paint, place = pen("head"), _on_head(pose)
    ripple = np.sin(2 * math.tau * pose.beat - 1.3 * np.arange(5)) * 0.07 - 0.08
    whisker = smooth(_WHISKER + pose.effort * ripple * np.arange(5) / 2)
    pen("frills").stroke(place(pair(whisker)), _RUST, 0.035)
    pen("frills").fill(place(_FRILLS), _ORANGE, _RUST, 0.035)
    paint.fill(place(_DRAGON_HEAD), _BLUE, _NAVY)
    paint.fill(place(_MUZZLE), _SKY)
    pen("horns").fill(place(_HORNS), _CREAM, _NAVY, 0.035)
    paint.fill(place(_NOSTRILS), _NAVY)
    _draw_eyes(paint, pose, 0.06 + 0.2j, _NAVY)


def _draw_eyes(paint: Paint, pose: Pose, right_eye: complex, dark: str) -> None:
    """The pupils look at the target."""
    eyes = _on_head(pose)(np.array([right_eye, right_eye.conjugate()]))
    pupils = eyes + 0.05 * np.exp(1j * np.angle(pose.target - eyes))
    paint.discs(eyes, 0.145, "#ffffff", dark, 0.035)
    paint.discs(pupils, 0.085, dark)
    paint.discs(pupils - 0.025 - 0.03j, 0.028, "#ffffff")
