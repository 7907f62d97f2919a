"""Rays: walk a tile map from one grid line to the next, and stop at the first wall.

First comes the walk. The last section holds the rare cases, which a first reading can skip.
"""

import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple

from lesson_lib import _checks
from lesson_lib._checks import Pair, Point
from lesson_lib.tilemap import Cell, TileMap, grid_of, in_tiles
from lesson_lib.vector import Vec2

__all__ = ["raycast"]


@dataclass(frozen=True)
class RayHit:
    """The share of the move done at impact, the unit normal of the wall, and the wall's cell."""

    time: float
    normal: Vec2
    cell: Cell


def raycast(start: Pair, motion: Pair, tilemap: TileMap) -> RayHit | None:
    """When and where a point, moving from `start` by `motion`, first hits a wall. None on a miss.

    As in `sweep`, a ray that starts in a wall hits at time 0, and so does one that starts on a
    wall's side and moves inward. Grazing, leaving, and touching only at the end are misses.
    Outside the map is blocked. No ray passes along the seam of two walls, or between two that
    meet at a corner: it stops a hair before that corner, even if it was to end there.
    """
    x, y = start = _checks.pair("start", start)
    dx, dy = motion = _checks.pair("motion", motion)
    if type(tilemap) is not TileMap:
        _checks.kind("tilemap", tilemap, TileMap)
    size, width, height = tilemap.tile_size, tilemap.width, tilemap.height
    way_x, column, last_column, ends_on_x_line = _span(x, dx, size, width)
    way_y, row, last_row, ends_on_y_line = _span(y, dy, size, height)
    ray = start, motion, (way_x, way_y), tilemap  # all that the rare cases need to know
    if ends_on_x_line and ends_on_y_line and _is_pinch(Ray(*ray), (last_column, last_row)):
        last_column, last_row = last_column + way_x, last_row + way_y  # so it meets that corner
    if (ends_on_x_line and not way_x) or (ends_on_y_line and not way_y):
        beside = -(ends_on_x_line and not way_x), -(ends_on_y_line and not way_y)
        return _along_a_line(Ray(*ray), (column, row), (last_column, last_row), beside)
    walls = grid_of(tilemap).wall_bytes
    if not (0 <= column < width and 0 <= row < height) or walls[row * width + column]:
        return _hit_at_the_start(Ray(*ray), (column, row))

    # The times of the next line between two columns, and of the next between two rows.
    far_x, far_y = (1 if way_x > 0 else 0), (1 if way_y > 0 else 0)
    x_time = ((column + far_x) * size - x) / dx if column != last_column else math.inf
    y_time = ((row + far_y) * size - y) / dy if row != last_row else math.inf
    # Two crossings that are closer than a float can show are one, through a corner.
    hair = 1e-15 * (size + x + y) / (dx * way_x + dy * way_y + 1e-15 * size)
    while column != last_column or row != last_row:
        if x_time + hair < y_time:
            column += way_x
            if not 0 <= column < width or walls[row * width + column]:
                return _hit(Ray(*ray), x_time, (column - way_x, row), (column, row), True)
            x_time = ((column + far_x) * size - x) / dx if column != last_column else math.inf
        elif y_time + hair < x_time:
            row += way_y
            if not 0 <= row < height or walls[row * width + column]:
                return _hit(Ray(*ray), y_time, (column, row - way_y), (column, row), False)
            y_time = ((row + far_y) * size - y) / dy if row != last_row else math.inf
        else:
            if hit := _through_a_corner(Ray(*ray), min(x_time, y_time), (column, row)):
                return hit
            column, row = column + way_x, row + way_y
            x_time = ((column + far_x) * size - x) / dx if column != last_column else math.inf
            y_time = ((row + far_y) * size - y) / dy if row != last_row else math.inf
    return None


def _span(place: float, step: float, size: float, count: int) -> tuple[int, int, int, bool]:
    """On one axis: the way it goes, its first and last tiles, and if it ends on a grid line."""
    start, end = place / size, (place + step) / size
    if size % 1 and math.isfinite(end):  # a size like 0.1 needs the map's own rule for rounding
        start, end = in_tiles(place, size), float(in_tiles(place + step, size))
    # Beyond the map all is wall, so even the longest move ends within a tile of it.
    if not 0 <= end <= count:
        end = float(max(min(start, 0) - 1, min(end, max(start, count) + 1)))
    if end > start:
        return 1, math.floor(start), math.ceil(end) - 1, end.is_integer()
    if end < start:
        return -1, math.ceil(start) - 1, math.floor(end), end.is_integer()
    return 0, math.floor(start), math.floor(start), end.is_integer()


# The rare cases: corners, grid lines, a start in a wall, and rounding

_NORMALS = {way: Vec2(*way) for way in [(1, 0), (-1, 0), (0, 1), (0, -1)]}


class Ray(NamedTuple):
    start: Point
    motion: Point
    way: tuple[int, int]  # -1, 0 or 1 on each axis
    tilemap: TileMap

    def blocked(self, x: int, y: int) -> bool:
        inside = 0 <= x < self.tilemap.width and 0 <= y < self.tilemap.height
        return not inside or bool(grid_of(self.tilemap).walls[y, x])

    def corner_ahead(self, cell: Cell) -> tuple[int, int]:
        return cell[0] + (self.way[0] > 0), cell[1] + (self.way[1] > 0)


def _is_pinch(ray: Ray, cell: Cell) -> bool:
    """Whether two walls meet at the cell's corner ahead, with floor in the other two cells."""
    x, y = ray.corner_ahead(cell)
    falling = ray.blocked(x - 1, y - 1) + ray.blocked(x, y)
    rising = ray.blocked(x - 1, y) + ray.blocked(x, y - 1)
    return abs(falling - rising) == 2


def _through_a_corner(ray: Ray, time: float, here: Cell) -> RayHit | None:
    """It may brush past one wall. A wall straight ahead stops it, and so does one on each side."""
    ahead = here[0] + ray.way[0], here[1] + ray.way[1]
    across, down = (ahead[0], here[1]), (here[0], ahead[1])
    x_is_slower = abs(ray.motion[0]) < abs(ray.motion[1])  # sweep's rule for a corner
    if ray.blocked(*across) and ray.blocked(*down):
        wall = across if x_is_slower else down
        return _hit(ray, time, here, wall, x_is_slower, _is_pinch(ray, here))
    if not ray.blocked(*ahead):
        return None
    sideways = ray.blocked(*across) or (x_is_slower and not ray.blocked(*down))
    return _hit(ray, time, here, ahead, sideways)


def _along_a_line(ray: Ray, here: Cell, last: Cell, beside: Cell) -> RayHit | None:
    """It may brush along walls on one side, but not pass a point that has walls on both."""
    (x, y), (dx, dy), (way_x, way_y) = here, beside, ray.way
    if all(ray.blocked(*cell) for cell in itertools.product((x, x + dx), (y, y + dy))):
        return _hit_at_the_start(ray, here)
    while (x, y) != last:
        here, (x, y) = (x, y), (x + way_x, y + way_y)
        one_side = ray.blocked(*here) or ray.blocked(x, y)
        other_side = ray.blocked(here[0] + dx, here[1] + dy) or ray.blocked(x + dx, y + dy)
        if one_side and other_side:
            axis = 0 if way_x else 1
            line = ray.corner_ahead(here)[axis] * ray.tilemap.tile_size
            time = (line - ray.start[axis]) / ray.motion[axis]
            wall = (x + dx, y + dy) if ray.blocked(*here) else (x, y)
            return _hit(ray, time, here, wall, way_x != 0, _is_pinch(ray, here))
    return None


def _hit_at_the_start(ray: Ray, cell: Cell) -> RayHit:
    """The normal is that of the cell's nearest side, or from outside, the way back to the map."""
    (column, row), tilemap = cell, ray.tilemap
    x, y = (in_tiles(each, tilemap.tile_size) for each in ray.start)
    outside = {(1, 0): -x, (-1, 0): x - tilemap.width, (0, 1): -y, (0, -1): y - tilemap.height}
    if max(outside.values()) > 0:
        return RayHit(0.0, _NORMALS[max(outside, key=outside.__getitem__)], cell)
    depths = {(0, -1): y - row, (0, 1): row + 1 - y, (-1, 0): x - column, (1, 0): column + 1 - x}

    def rank(side: Cell) -> tuple[float, bool, float]:
        speed = abs(_NORMALS[side].dot(ray.motion))
        return depths[side], ray.blocked(column + side[0], row + side[1]), speed

    return RayHit(0.0, _NORMALS[min(depths, key=rank)], cell)


def _hit(
    ray: Ray, time: float, here: Cell, wall: Cell, sideways: bool, pinch: bool = False
) -> RayHit:
    """Stop a hair early if rounding would put the point inside, so that the next ray is free."""
    (x, y), (dx, dy), (way_x, way_y), tilemap = ray
    (column, row), size = ray.corner_ahead(here), tilemap.tile_size
    # A ray from the very corner could not tell which side it came from, so stay short of it.
    margin = 8 * math.ulp(size * (column + row)) if pinch else 0
    time = min(max(0.0, time), 1.0)
    hair = math.ulp(time)
    while time and (
        (way_x and (x + dx * time - column * size) * way_x > -margin)
        or (way_y and (y + dy * time - row * size) * way_y > -margin)
    ):
        time, hair = max(time - hair, 0.0), hair * 2
    return RayHit(time, _NORMALS[(-way_x, 0) if sideways else (0, -way_y)], wall)
