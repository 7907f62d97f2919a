"""The plainest right answers to lesson 18's exercises."""

import math
from typing import Any

from lesson_lib.skin import toward


def body_outline(joints: Any, widths: list[float], headings: list[float]) -> Any:
    nose = [toward(joints[0], headings[0] + turn, widths[0] / 2) for turn in [-45, 0, 45]]
    tail = [toward(joints[-1], headings[-1] + turn, widths[-1] / 2) for turn in [135, 180, 225]]
    right, left = [], []
    for i in range(len(joints)):
        right.append(toward(joints[i], headings[i] + 90, widths[i] / 2))
        left.append(toward(joints[i], headings[i] - 90, widths[i] / 2))
    return nose + right + tail + left[::-1]


def attach(points: Any, joint: tuple[float, float], heading: float) -> Any:
    x, y = joint
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    placed = []
    for ahead, right in points:
        placed.append((x + ahead * cos - right * sin, y + ahead * sin + right * cos))
    return placed


def widest_bend(width: float, link: float) -> float:
    if width <= link:
        return 180
    return 2 * math.degrees(math.asin(link / width))
