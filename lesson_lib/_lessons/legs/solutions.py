"""The plainest right answers to lesson 19's exercises."""

import math
from typing import Any

from lesson_lib.skin import attach, toward


def knee(hip: Any, foot: Any, upper: float, lower: float, side: int) -> Any:
    distance = math.dist(hip, foot)
    heading = math.degrees(math.atan2(foot[1] - hip[1], foot[0] - hip[0]))
    if distance == 0:
        return toward(hip, heading + 90 * side, upper)
    along = (distance**2 + upper**2 - lower**2) / (2 * distance)
    along = max(-upper, min(along, upper))
    across = math.sqrt(upper**2 - along**2)
    return attach([(along, side * across)], hip, heading)[0]


def step(foot: Any, home: Any, heading: float, length: float) -> Any:
    if math.dist(foot, home) > length:
        return toward(home, heading, length)
    return foot


def move_foot(foot: Any, goal: Any, speed: float, seconds: float) -> Any:
    distance = math.dist(foot, goal)
    if distance <= speed * seconds:
        return goal
    share = speed * seconds / distance
    return foot[0] + share * (goal[0] - foot[0]), foot[1] + share * (goal[1] - foot[1])
