"""Everything solid, and the way through it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lesson_lib import _checks
from lesson_lib._checks import Point
from lesson_lib.any_shape import overlaps
from lesson_lib.creature.rules import LIBRARY, Rules, Solid
from lesson_lib.pathfinding import legal_moves
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.tilemap import Cell, TileMap, grid_of
from lesson_lib.vector import Vec2

_PUSHES = 4  # a corner takes two; a circle that needs more than this is wedged
_AROUND = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)]


class Touch(NamedTuple):
    """A push on a circle: the point of its rim that touches, and the way out."""

    point: Vec2
    normal: Vec2


class World:
    """A tile map with circles, rectangles and rotated rectangles on it. One unit is one tile."""

    def __init__(self, tilemap: TileMap, obstacles: Iterable[Solid] = ()) -> None:
        _checks.kind("tilemap", tilemap, TileMap)
        if tilemap.tile_size != 1:
            raise ValueError(f"tilemap must have a tile_size of 1, got {tilemap.tile_size}")
        self.tilemap, self.obstacles = tilemap, tuple(obstacles)
        self._standing_on: dict[Cell, list[Solid]] = {}
        self._walls = grid_of(tilemap).walls
        for obstacle in self.obstacles:
            _checks.kind("an obstacle", obstacle, Circle, Rect, RotatedRect)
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
        (x, y), (height, width) = center, self._walls.shape
        solids: list[Solid] = []
        for column, row in cells_in(x - radius, y - radius, x + radius, y + radius):
            if not (0 <= column < width and 0 <= row < height) or self._walls[row, column]:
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
            hits = [way for each in solids if (way := rules.contact(each, Circle(*center, radius)))]
            if not hits:
                return center, touches
            deepest = max(hits, key=lambda hit: hit.depth)
            center = deepest.normal * deepest.depth + center
            touches.append(Touch(center - deepest.normal * radius, deepest.normal))
        return None, touches


def cells_in(left: float, top: float, right: float, bottom: float) -> list[Cell]:
    columns = range(math.floor(left), math.ceil(right))
    return [(x, y) for y in range(math.floor(top), math.ceil(bottom)) for x in columns]


# The way to a target: straight there if nothing is in between, and otherwise by A*.


def middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


class Navigator:
    """Plans routes for a circle. A* knows only cells, so one with an obstacle on it is a wall."""

    def __init__(self, world: World, radius: float) -> None:
        self._world, self._radius = world, radius
        walls = grid_of(world.tilemap).walls.copy()
        for x, y in world._standing_on:
            walls[y, x] = True
        self.roads = TileMap(walls, mud=np.argwhere(grid_of(world.tilemap).muddy & ~walls)[:, ::-1])
        self._region = np.zeros_like(walls)

    def route(self, start: Point, target: Point, rules: Rules = LIBRARY) -> list[Point]:
        """Points to pass through. Where there is no way, they end as near as can be."""
        end, _ = self._world._push_out(target, self._radius)
        if end and self._sees(start, end, over_mud=False):
            return [end]
        first = self.nearest_road(start)
        if first is None:  # a student's rules may have let it into a wall, so let it out again
            return [] if self._world._is_free(start, 0.9 * self._radius) else [target]
        path = rules.path(self.roads, first, self._goal(first, target))
        points = [middle(cell) for cell in path] if path else [start]
        return [*points, end] if end and self._sees(points[-1], end) else points

    def _sees(self, start: Point, end: Point, *, over_mud: bool = True) -> bool:
        """Is the straight line clear? Try a slightly thin circle at short steps along it."""
        (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
        steps = math.ceil(math.hypot(dx, dy) / self._radius)
        for step in range(1, steps + 1):
            point = x + dx * step / steps, y + dy * step / steps
            if not self._world._is_free(point, 0.9 * self._radius):
                return False
            if not over_mud and grid_of(self._world.tilemap).muddy[int(point[1]), int(point[0])]:
                return False
        return True

    def nearest_road(self, point: Point) -> Cell | None:
        """The cell where a search starts: usually the point's own, unless an obstacle shares it."""
        cells = [(int(point[0]) + dx, int(point[1]) + dy) for dx, dy in _AROUND]
        cells.sort(key=lambda cell: math.dist(point, middle(cell)))
        roads = (cell for cell in cells if not self.roads.is_blocked(cell))
        return next((cell for cell in roads if self._sees(point, middle(cell))), None)

    def _goal(self, first: Cell, target: Point) -> Cell:
        """Of the cells that can be reached, the nearest to the target. So no search ever fails."""
        region, (x, y) = self.region(first), self.roads.cell_at(target)
        if not self.roads.is_blocked((x, y)) and region[y, x]:
            return x, y
        rows, columns = np.nonzero(region)
        best = np.hypot(columns + 0.5 - target[0], rows + 0.5 - target[1]).argmin()
        return int(columns[best]), int(rows[best])

    def region(self, cell: Cell) -> NDArray[np.bool_]:
        """Which cells, as [y, x], can be reached from this one. The last answer is kept."""
        if not self._region[cell[1], cell[0]]:
            self._region = flood(self.roads, cell)
        return self._region


def flood(tilemap: TileMap, cell: Cell) -> NDArray[np.bool_]:
    """Spread from a cell by every legal move, and mark as [y, x] where that gets to."""
    moves = legal_moves(tilemap, diagonal=True, cut_corners=False, priced=True)
    waiting, seen = [cell[1] * tilemap.width + cell[0]], bytearray(len(moves))
    seen[waiting[0]] = True
    while waiting:
        current = waiting.pop()
        for jump, _ in moves[current]:
            if not seen[current + jump]:
                seen[current + jump] = True
                waiting.append(current + jump)
    return np.frombuffer(seen, dtype=bool).reshape(tilemap.height, tilemap.width)
