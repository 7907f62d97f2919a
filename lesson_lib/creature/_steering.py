"""A head that can turn only so fast."""

import math

from lesson_lib import _chain_checks, _checks
from lesson_lib.chain import _wrap


def steer(heading: float, wanted: float, max_turn: float) -> float:
    """The heading after turning toward `wanted`, the short way round, by `max_turn` at most.

    All are degrees, and the result is from -180 up to 180. An exact about-turn goes anticlockwise.
    """
    _check(heading, wanted, max_turn)
    turn = _wrap(wanted - heading)
    turn = max(-max_turn, min(turn, max_turn))
    return _wrap(heading + turn)


def _check(heading: float, wanted: float, max_turn: float) -> None:
    _checks.number("heading", heading)
    _checks.number("wanted", wanted)
    _chain_checks.not_negative("max_turn", max_turn)


def cornering_speed(distance: float, off_course: float, turn_rate: float) -> float:
    """The top speed at which the tightest turn still passes through a target. Faster, it orbits.

    The target is `off_course` degrees to one side, and `turn_rate` is in degrees a second.
    """
    sideways = math.sin(math.radians(min(abs(off_course), 90)))
    radius = distance / (2 * sideways) if sideways else math.inf
    return radius * math.radians(turn_rate)
