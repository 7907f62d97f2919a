"""The plainest right answers to lesson 14's exercises."""

import math
from typing import Any

from lesson_lib import follow


def reach_round(joints: Any, target: tuple[float, float], lengths: list[float]) -> Any:
    # The tip leads, so joints and lengths run backward. Then the base leads, back to its pin.
    arm = follow(joints[::-1], target, lengths[::-1], rigid=True)[::-1]
    return follow(arm, joints[0], lengths, rigid=True)


def reach(joints: Any, target: tuple[float, float], lengths: list[float]) -> Any:
    for _ in range(100):  # not for ever, because the target may be out of reach
        if math.dist(joints[-1], target) < sum(lengths) / 1000:
            break
        joints = reach_round(joints, target, lengths)
    return joints


def reach_ring(lengths: list[float]) -> tuple[float, float]:
    longest, total = max(lengths), sum(lengths)
    return max(0, longest - (total - longest)), total


def rail_round(joints: Any, target: tuple[float, float], lengths: list[float]) -> Any:
    arm = follow(joints[::-1], target, lengths[::-1], rigid=True)[::-1]
    return follow(arm, (arm[0][0], joints[0][1]), lengths, rigid=True)
