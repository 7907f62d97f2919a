"""The geometry of one link, for chains, arms and the creature."""

import math

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Joints = NDArray[np.float64]


SPRING_STEP = 1 / 240  # seconds
_NO_DISTANCE = 1e-300  # floats run out of digits below this, so it counts as 0


def pull(leader: Point, follower: Point, length: float) -> Point:
    """The point `length` from the leader, on the line toward the follower."""
    x, y = leader
    dx, dy = follower[0] - x, follower[1] - y
    distance = math.hypot(dx, dy)
    if distance < _NO_DISTANCE:  # there is no line, so choose one: along +x
        return x + length, y
    return x + dx / distance * length, y + dy / distance * length


def wrap(degrees: float) -> float:
    """The same turn the short way round: from -180 up to, but not including, 180."""
    return (degrees + 180) % 360 - 180


def heading_to(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
