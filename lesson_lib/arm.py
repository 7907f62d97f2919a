"""Pin one end of a chain and it is an arm. Follow the leader from both ends, and it reaches.

That is FABRIK: forward and backward reaching inverse kinematics.
"""

import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from lesson_lib import _checks
from lesson_lib._checks import Joints, Point
from lesson_lib._joints import as_joints
from lesson_lib.chain import follow, heading_to, pull, wrap
from lesson_lib.collision import clamp

__all__ = ["reach"]

CLOSE_ENOUGH = 1e-3  # of the arm's length
_ROUNDING = 1e-9  # of the arm's length: an error this small is only rounding
ROUNDS = 10


def reach(joints: ArrayLike, target: Iterable[float], lengths: ArrayLike) -> Joints:
    """A new pose with `joints[0]` pinned and the tip, `joints[-1]`, at the target.

    The tip ends within a thousandth of the arm's length of any target it can reach. Otherwise
    it gets as close as it can. Asked again for the same target, the arm does not move.
    """
    arm, links = _checks.chain(joints, lengths)
    *_, last = each_pass(assembled(arm, links), _checks.point("target", target), links)
    return as_joints(last)


# The passes of `reach`, one at a time, as lesson 14 draws them.


def each_pass(arm: Joints, target: Point, lengths: list[float]) -> Iterator[Joints]:
    """The starting pose, then the pose after each pass. This is FABRIK."""
    base, best = arm[0], _best_tip(arm, target, lengths)
    yield arm
    for round_number in range(ROUNDS + 1):
        if _arrived(arm[-1], target, best, sum(lengths)):
            return
        if round_number < ROUNDS:  # the tip leads, and drags the base off its pin
            arm = follow(arm[::-1], target, lengths[::-1], rigid=True)[::-1]
        else:  # stuck or crawling
            arm = _careful_pass(arm, best, lengths)
        yield arm
        arm = follow(arm, base, lengths, rigid=True)  # the base leads, back to its pin
        yield arm


def _arrived(tip: Point, target: Point, best: Point, arm_length: float) -> bool:
    """Near enough to the target, or exactly as near as the arm can get."""
    near_enough = math.dist(tip, target) < CLOSE_ENOUGH * arm_length
    return near_enough or math.dist(tip, best) <= _ROUNDING * arm_length


def assembled(arm: list[Point], lengths: list[float]) -> Joints:
    """The pose as it is if its links have their lengths, or else pulled into shape."""
    errors = [abs(math.dist(arm[i], arm[i + 1]) - length) for i, length in enumerate(lengths)]
    fits = sum(errors) <= _ROUNDING * sum(lengths)
    return np.array(arm) if fits else follow(arm, arm[0], lengths, rigid=True)


def ring(lengths: list[float]) -> tuple[float, float]:
    """The least and the greatest distance from base to tip: folded back, and stretched out."""
    total, longest = sum(lengths), max(lengths, default=0)
    return max(0, longest - (total - longest)), total


def _best_tip(arm: Joints, target: Point, lengths: list[float]) -> Point:
    """The point of the ring that is nearest to the target."""
    base, tip = tuple(arm[0]), tuple(arm[-1])
    inner, outer = ring(lengths)
    distance = clamp(math.dist(base, target), inner, outer)
    return pull(base, tip if target == base else target, distance)


def _careful_pass(arm: Joints, tip: Point, lengths: list[float]) -> Joints:
    """A pass from the tip that keeps each joint where the links before it can still reach."""
    joints = [(x, y) for x, y in arm.tolist()]
    base, joints[-1] = joints[0], tip
    for i in reversed(range(len(lengths))):
        joints[i] = pull(joints[i + 1], joints[i], lengths[i])
        inner, outer = ring(lengths[:i])
        distance = math.dist(base, joints[i])
        if not inner <= distance <= outer:
            joints[i] = _swing(joints[i], joints[i + 1], base, clamp(distance, inner, outer))
    return np.array(joints)


def _swing(joint: Point, pivot: Point, base: Point, distance: float) -> Point:
    """`joint`, swung the short way round `pivot` until it is `distance` from the base."""
    link, span = math.dist(pivot, joint), math.dist(pivot, base)
    if link * span == 0:  # swinging would change nothing
        return joint
    cosine = (link**2 + span**2 - distance**2) / (2 * link * span)  # the cosine rule
    opening = math.acos(clamp(round(cosine, 14), -1, 1))  # rounded, so straight is straight
    to_base = heading_to(pivot, base)
    side = wrap(heading_to(pivot, joint) - to_base)
    angle = math.radians(to_base) + math.copysign(opening, side)
    return pivot[0] + link * math.cos(angle), pivot[1] + link * math.sin(angle)
