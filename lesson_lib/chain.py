"""Follow the leader: the head moves, and each joint pulls the one behind it."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from lesson_lib import _checks
from lesson_lib._checks import Joints, Point
from lesson_lib._joints import as_joints

__all__ = ["bends", "follow"]

_NO_DISTANCE = 1e-300  # floats run out of digits below this, so it counts as 0


def follow(
    joints: ArrayLike,
    leader: Iterable[float],
    lengths: ArrayLike,
    *,
    rigid: bool = False,
    max_bend: float | None = None,
) -> Joints:
    """The joints, as a new (n, 2) array, after the head `joints[0]` moves to `leader`.

    `lengths` is one number, or one for each link. Links are rope: only a taut one pulls, and
    the first slack one ends the move. `rigid` makes them rods, which also push. `max_bend` is
    the most degrees a link may turn from the one ahead. Both options visit every link.
    """
    chain, links = _checks.chain(joints, lengths)
    if max_bend is not None:
        _checks.not_negative("max_bend", max_bend)
    chain[0] = _checks.point("leader", leader)
    for i, length in enumerate(links, start=1):
        if rigid or math.dist(chain[i - 1], chain[i]) > length:
            chain[i] = pull(chain[i - 1], chain[i], length)
        elif max_bend is None:
            break  # a slack link passes no pull on
        if max_bend is not None and i >= 2:
            chain[i] = _limit_bend(chain[i - 2], chain[i - 1], chain[i], max_bend)
    return as_joints(chain)


def _limit_bend(ahead: Point, joint: Point, behind: Point, max_bend: float) -> Point:
    """`behind`, swung round `joint` just far enough to bend by `max_bend` at most."""
    straight_on = heading_to(ahead, joint)
    bend = wrap(heading_to(joint, behind) - straight_on)
    if abs(bend) <= max_bend or ahead == joint:  # a link of no length has no heading
        return behind
    edge = math.radians(straight_on + math.copysign(max_bend, bend))
    distance = math.dist(joint, behind)
    return joint[0] + distance * math.cos(edge), joint[1] + distance * math.sin(edge)


def bends(joints: ArrayLike) -> Joints:
    """The bend at each inner joint, in degrees: 0 is straight and ±180 is folded flat.

    Walking from head to tail, a positive bend turns clockwise on the screen.
    A joint beside a link of no length has no bend, and gives 0.
    """
    dx, dy = np.diff(_checks.points("joints", joints), axis=0).T
    turns = (np.diff(np.degrees(np.arctan2(dy, dx))) + 180) % 360 - 180
    has_length = np.hypot(dx, dy) > 0
    return np.where(has_length[:-1] & has_length[1:], turns, 0.0)


# The geometry of one link, for chains, arms and the creature.


def pull(leader: Point, follower: Point, length: float) -> Point:
    """The point `length` from the leader, on the line toward the follower."""
    x, y = leader
    dx, dy = follower[0] - x, follower[1] - y
    distance = math.hypot(dx, dy)
    if distance < _NO_DISTANCE:  # there is no line, so choose one: along +x
        return x + length, y
    return x + dx / distance * length, y + dy / distance * length


def within(center: Point, point: Point, most: float) -> Point:
    """`point`, pulled toward the centre if it is further than `most` from it."""
    return pull(center, point, most) if math.dist(center, point) > most else point


def wrap(degrees: float) -> float:
    """The same turn the short way round: from -180 up to, but not including, 180."""
    return (degrees + 180) % 360 - 180


def heading_to(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
