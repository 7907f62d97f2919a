"""Everything solid: the walls of a tile map, and the obstacles that stand on its floor."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lesson_lib._support import checks
from lesson_lib._support.grid import Cell, grid_of
from lesson_lib._support.links import Point
from lesson_lib.any_shape import overlaps
from lesson_lib.creature._rules import LIBRARY, Rules, Solid
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.tilemap import TileMap
from lesson_lib.vector import Vec2

_PUSHES = 4  # a corner takes two; a circle that needs more than this is wedged


class Touch(NamedTuple):
    """A push on a circle: the point of its rim that touches, and the way out."""

    point: Vec2
    normal: Vec2


class World:
    """A tile map with circles, rectangles and rotated rectangles on it. One unit is one tile."""

    def __init__(self, tilemap: TileMap, obstacles: Iterable[Solid] = ()) -> None:
        checks.kind("tilemap", tilemap, TileMap)
        if tilemap.tile_size != 1:
            raise ValueError(f"tilemap must have a tile_size of 1, got {tilemap.tile_size}")
        self.tilemap, self.obstacles = tilemap, tuple(obstacles)
        self._standing_on: dict[Cell, list[Solid]] = {}
        self._walls = grid_of(tilemap).walls
        for obstacle in self.obstacles:
            checks.kind("an obstacle", obstacle, Circle, Rect, RotatedRect)
            for cell in self._cells_covered(obstacle):
                self._standing_on.setdefault(cell, []).append(obstacle)

    def _cells_covered(self, obstacle: Solid) -> list[Cell]:
        if isinstance(obstacle, Circle):
            corners = np.add(obstacle.center, [[-obstacle.radius], [obstacle.radius]])
        else:
            corners = np.array(obstacle.corners)
        size = self.tilemap.width, self.tilemap.height
        (left, top), (right, bottom) = np.clip([corners.min(0), corners.max(0)], 0, size).tolist()
        cells = cells_in(left, top, right, bottom)
        return [cell for cell in cells if overlaps(obstacle, Rect(*cell, 1, 1))]

    def _near(self, center: Point, radius: float) -> list[Solid]:
        """Only what is on the few cells under a circle can touch it, however large the map."""
        (x, y), solids = center, list[Solid]()
        for row in range(math.floor(y - radius), math.ceil(y + radius)):
            for column in range(math.floor(x - radius), math.ceil(x + radius)):
                on_map = 0 <= column < self.tilemap.width and 0 <= row < self.tilemap.height
                if not on_map or self._walls[row, column]:
                    solids.append(Rect(column, row, 1, 1))
                solids += self._standing_on.get((column, row), ())
        return list(dict.fromkeys(solids)) if len(solids) > 1 else solids

    def _is_free(self, center: Point, radius: float) -> bool:
        solids = self._near(center, radius)
        return not any(overlaps(solid, Circle(*center, radius)) for solid in solids)

    def _push_out(
        self, center: Point, radius: float, rules: Rules = LIBRARY
    ) -> tuple[Point | None, list[Touch]]:
        """Where a circle is clear of everything, or None when it is wedged; and what pushed it.

        The deepest contact goes first, so the seam between two wall tiles never catches it.
        """
        touches: list[Touch] = []
        for _ in range(_PUSHES):
            solids = self._near(center, radius)
            ways = (rules.contact(solid, Circle(*center, radius)) for solid in solids)
            hits = list(filter(None, ways))
            if not hits:
                return center, touches
            deepest = max(hits, key=lambda hit: hit.depth)
            center = deepest.normal * deepest.depth + center
            touches.append(Touch(center - deepest.normal * radius, deepest.normal))
        return None, touches


def cells_in(left: float, top: float, right: float, bottom: float) -> list[Cell]:
    columns = range(math.floor(left), math.ceil(right))
    return [(x, y) for y in range(math.floor(top), math.ceil(bottom)) for x in columns]
