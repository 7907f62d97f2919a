"""The six rules that a creature lives by. A figure swaps in a student's own."""

import math
from collections.abc import Iterable

from lesson_lib import _checks
from lesson_lib._checks import Point
from lesson_lib.chain import within, wrap
from lesson_lib.collision import circles_overlap, clamp
from lesson_lib.pathfinding import find_path
from lesson_lib.separation import Contact, contact
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.tilemap import Cell, TileMap

Solid = Circle | Rect | RotatedRect


class Rules:
    def steer(self, heading: float, wanted: float, max_turn: float) -> float:
        return steer(heading, wanted, max_turn)

    def follow(self, ahead: Point, joint: Point, length: float) -> Point:
        """One link of rope."""
        return within(ahead, joint, length)

    def limit_heading(self, ahead: float, wanted: float, max_bend: float) -> float:
        return ahead + clamp(wrap(wanted - ahead), -max_bend, max_bend)

    def overlap(self, mouth: Circle, morsel: Circle) -> bool:
        return circles_overlap(mouth, morsel)

    def contact(self, solid: Solid, circle: Circle) -> Contact | None:
        return contact(solid, circle)

    def path(self, roads: TileMap, start: Cell, goal: Cell) -> Iterable[Cell] | None:
        return find_path(roads, start, goal, diagonal=True)


LIBRARY = Rules()


# A head that can turn only so fast.


def steer(heading: float, wanted: float, max_turn: float) -> float:
    """The heading after turning toward `wanted`, the short way round, by `max_turn` at most.

    All are degrees, and the result is from -180 up to 180. An exact about-turn goes anticlockwise.
    """
    _checks.number("heading", heading)
    _checks.number("wanted", wanted)
    _checks.not_negative("max_turn", max_turn)
    turn = clamp(wrap(wanted - heading), -max_turn, max_turn)
    return wrap(heading + turn)


def cornering_speed(distance: float, off_course: float, turn_rate: float) -> float:
    """The top speed at which the tightest turn still passes through a target. Faster, it orbits.

    The target is `off_course` degrees to one side, and `turn_rate` is in degrees a second.
    """
    sideways = math.sin(math.radians(min(abs(off_course), 90)))
    radius = distance / (2 * sideways) if sideways else math.inf
    return radius * math.radians(turn_rate)
