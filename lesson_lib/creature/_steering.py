"""A head that can turn only so fast."""

import math

from lesson_lib._support import checks
from lesson_lib._support.links import wrap


def steer(heading: float, wanted: float, max_turn: float) -> float:
    """The heading after turning toward `wanted`, the short way round, by `max_turn` at most.

    All are degrees, and the result is from -180 up to 180. An exact about-turn goes anticlockwise.
    """
    _check(heading, wanted, max_turn)
    turn = wrap(wanted - heading)
    turn = max(-max_turn, min(turn, max_turn))
    return wrap(heading + turn)


def _check(heading: float, wanted: float, max_turn: float) -> None:
    checks.number("heading", heading)
    checks.number("wanted", wanted)
    checks.not_negative("max_turn", max_turn)


def cornering_speed(distance: float, off_course: float, turn_rate: float) -> float:
    """The top speed at which the tightest turn still passes through a target. Faster, it orbits.

    The target is `off_course` degrees to one side, and `turn_rate` is in degrees a second.
    """
    sideways = math.sin(math.radians(min(abs(off_course), 90)))
    radius = distance / (2 * sideways) if sideways else math.inf
    return radius * math.radians(turn_rate)
