"""The six rules that a creature lives by. A figure swaps in a student's own."""

import math
from collections.abc import Iterable

from lesson_lib._support.grid import Cell
from lesson_lib._support.links import Point, pull, wrap
from lesson_lib._support.ranges import clamp
from lesson_lib._support.results import Contact
from lesson_lib.collision import circles_overlap
from lesson_lib.creature._steering import steer
from lesson_lib.pathfinding import find_path
from lesson_lib.separation import contact
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.tilemap import TileMap

Solid = Circle | Rect | RotatedRect


class Rules:
    def steer(self, heading: float, wanted: float, max_turn: float) -> float:
        return steer(heading, wanted, max_turn)

    def follow(self, ahead: Point, joint: Point, length: float) -> Point:
        """One link of rope."""
        return pull(ahead, joint, length) if math.dist(ahead, joint) > length else joint

    def limit_heading(self, ahead: float, wanted: float, max_bend: float) -> float:
        return ahead + clamp(wrap(wanted - ahead), -max_bend, max_bend)

    def overlap(self, mouth: Circle, morsel: Circle) -> bool:
        return circles_overlap(mouth, morsel)

    def contact(self, solid: Solid, circle: Circle) -> Contact | None:
        return contact(solid, circle)

    def path(self, roads: TileMap, start: Cell, goal: Cell) -> Iterable[Cell] | None:
        return find_path(roads, start, goal, diagonal=True)


LIBRARY = Rules()
