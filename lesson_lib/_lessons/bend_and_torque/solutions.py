"""The plainest right answers to lesson 08's exercises."""

import math


def limit_heading(ahead: float, wanted: float, max_bend: float) -> float:
    bend = (wanted - ahead + 180) % 360 - 180  # the short way round
    bend = max(-max_bend, min(bend, max_bend))  # inside the wedge
    return ahead + bend


def heading_of(dx: float, dy: float) -> float:
    return math.degrees(math.atan2(dy, dx))


def hinge_step(
    bend: float, rate: float, stiffness: float, damping: float, seconds: float
) -> tuple[float, float]:
    torque = -stiffness * bend - damping * rate
    rate = rate + torque * seconds
    return bend + rate * seconds, rate
