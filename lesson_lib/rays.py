"""Rays: walk a tile map from one grid line to the next, and stop at the first wall."""

import math
from dataclasses import dataclass

from lesson_lib import _checks
from lesson_lib._checks import Pair
from lesson_lib.collision import clamp
from lesson_lib.separation import nudged
from lesson_lib.shapes import Unpacks
from lesson_lib.tilemap import Cell, TileMap, grid_of, in_tiles
from lesson_lib.vector import Vec2

__all__ = ["raycast"]


@dataclass(frozen=True)
class RayHit(Unpacks):
    """The share of the move done at impact, the unit normal of the wall, and the wall's cell."""

    time: float
    normal: Vec2
    cell: Cell


def raycast(start: Pair, motion: Pair, tilemap: TileMap) -> RayHit | None:
    """When and where a point, moving from `start` by `motion`, first hits a wall. None on a miss.

    As in `sweep`, a ray that starts in a wall hits at time 0, and so does one that starts on a
    wall's side and moves inward. Grazing, leaving, and touching only at the end are misses.
    Outside the map is blocked. No ray passes along the seam of two walls, or between two that
    meet at a corner: it stops just before that corner, even if it was to end there.
    """
    (x, y), (dx, dy) = _checks.pair("start", start), _checks.pair("motion", motion)
    _checks.kind("tilemap", tilemap, TileMap)
    across = _Axis(x, dx, tilemap.tile_size, tilemap.width)
    down = _Axis(y, dy, tilemap.tile_size, tilemap.height)
    if across.ends_on_a_line or down.ends_on_a_line:
        return _ending_on_a_line(across, down, tilemap)
    return _walk(across, down, tilemap)


def _walk(across: "_Axis", down: "_Axis", level: TileMap) -> RayHit | None:
    """Cross whichever grid line comes next, until the ray hits a wall or ends."""
    walls, width, height = grid_of(level).wall_bytes, level.width, level.height
    before = x, y = across.first, down.first
    x_time, y_time = across.leaves(x), down.leaves(y)
    while True:
        if x < 0 or x >= width or y < 0 or y >= height or walls[y * width + x]:
            hit = _meet_wall(across, down, level, before, (x, y))
            if hit:
                return hit
        before = x, y
        if x_time < y_time:
            x += across.way
            x_time = across.leaves(x)
        elif y != down.last:
            y += down.way
            y_time = down.leaves(y)
        else:  # it is in its last cell
            return None


class _Axis:
    """A ray on one axis of the map. It runs from tile `first` to `last`: `way` is -1, 0 or 1."""

    def __init__(self, place: float, step: float, size: float, count: int) -> None:
        self.place, self.step, self.size = place, step, size
        start, end = place / size, (place + step) / size
        if size % 1 and math.isfinite(end):  # a size like 0.1 needs the map's rule for rounding
            start, end = in_tiles(place, size), in_tiles(place + step, size)
        if end < 0 or end > count:  # beyond the map all is wall, so one tile of that is enough
            end = clamp(end, min(start, 0) - 1, max(start, count) + 1)
        self.way = 1 if end > start else -1 if end < start else 0
        self.first = math.ceil(start) - 1 if end < start else math.floor(start)
        self.last = math.ceil(end) - 1 if end > start else math.floor(end)
        self.far_side = 1 if end > start else 0  # it leaves a tile by grid line tile + far_side
        self.ends_on_a_line = end % 1 == 0

    def leaves(self, tile: int) -> float:
        """The time at which it leaves a tile. It never leaves the last."""
        if tile == self.last:
            return math.inf
        return ((tile + self.far_side) * self.size - self.place) / self.step


def _meet_wall(across: _Axis, down: _Axis, level: TileMap, here: Cell, wall: Cell) -> RayHit | None:
    """The hit on a wall that the walk has come to. None if the ray only brushes its corner."""
    if here == wall:
        return _hit_at_the_start(across, down, level)
    # The walk crosses a corner in two steps, and this may be the first or the second.
    for cell in here, (wall[0] - across.way, wall[1] - down.way):
        if _leaves_by_a_corner(across, down, *cell):
            return _through_a_corner(across, down, level, cell)
    return _hit(across, down, here, wall, sideways=wall[0] != here[0])


def _hit(
    across: _Axis, down: _Axis, here: Cell, wall: Cell, sideways: bool, pinch: bool = False
) -> RayHit:
    """Stop on leaving `here`, or a little sooner if rounding would put the point beyond it."""
    x, y = here[0] + across.far_side, here[1] + down.far_side
    # A ray from the very corner could not tell which side it came from, so stay short of a pinch.
    margin = 8 * math.ulp(across.size * (x + y)) if pinch else 0

    def is_beyond(time: float) -> bool:
        for axis, line in (across, x), (down, y):
            if axis.way and (axis.place + axis.step * time - line * axis.size) * axis.way > -margin:
                return time > 0
        return False

    time = min(across.leaves(here[0]), down.leaves(here[1]), 1.0)
    normal = Vec2(-across.way, 0) if sideways else Vec2(0, -down.way)
    return RayHit(max(0.0, nudged(time, -math.ulp(time), is_beyond)), normal, wall)


# The rare cases: corners, grid lines, and a start in a wall.


def _leaves_by_a_corner(across: _Axis, down: _Axis, x: int, y: int) -> bool:
    """Whether it crosses a cell's two lines at times closer than a float can tell apart."""
    if (x - across.first) * across.way < 0 or (y - down.first) * down.way < 0:
        return False  # the cell is behind the start
    speed = abs(across.step) + abs(down.step) + 1e-15 * across.size
    blur = 1e-15 * (across.size + across.place + down.place) / speed
    x_time, y_time = across.leaves(x), down.leaves(y)
    return x_time <= y_time + blur and y_time <= x_time + blur


def _through_a_corner(across: _Axis, down: _Axis, level: TileMap, here: Cell) -> RayHit | None:
    """It may brush past one wall. A wall straight ahead stops it, and so does one on each side."""
    ahead = here[0] + across.way, here[1] + down.way
    in_row, in_column = (ahead[0], here[1]), (here[0], ahead[1])
    x_is_slower = abs(across.step) < abs(down.step)  # sweep's rule for a corner
    if level.is_blocked(in_row) and level.is_blocked(in_column):
        wall = in_row if x_is_slower else in_column
        return _hit(across, down, here, wall, x_is_slower, _is_pinch(across, down, level, here))
    sideways = level.is_blocked(in_row) or (x_is_slower and not level.is_blocked(in_column))
    return _hit(across, down, here, ahead, sideways) if level.is_blocked(ahead) else None


def _is_pinch(across: _Axis, down: _Axis, level: TileMap, cell: Cell) -> bool:
    """Whether two walls meet at the cell's corner ahead, with floor in the other two cells."""
    x, y = cell[0] + across.far_side, cell[1] + down.far_side
    falling = level.is_blocked((x - 1, y - 1)) + level.is_blocked((x, y))
    rising = level.is_blocked((x - 1, y)) + level.is_blocked((x, y - 1))
    return abs(falling - rising) == 2


def _ending_on_a_line(across: _Axis, down: _Axis, level: TileMap) -> RayHit | None:
    """It may end where two walls meet, and it may have run along that line all the way."""
    on_a_corner = across.ends_on_a_line and down.ends_on_a_line
    if on_a_corner and _is_pinch(across, down, level, (across.last, down.last)):
        across.last, down.last = across.last + across.way, down.last + down.way  # so it gets there
    dx, dy = (-1 if axis.ends_on_a_line and not axis.way else 0 for axis in (across, down))
    return _along_a_line(across, down, level, dx, dy) if dx or dy else _walk(across, down, level)


def _along_a_line(across: _Axis, down: _Axis, level: TileMap, dx: int, dy: int) -> RayHit | None:
    """Walls on one side let it pass, but not walls on both. The other side is (dx, dy) away."""
    x, y = across.first, down.first
    if all(level.is_blocked((column, row)) for column in (x, x + dx) for row in (y, y + dy)):
        return _hit_at_the_start(across, down, level)
    while (x, y) != (across.last, down.last):
        here, beside = (x, y), (x + dx, y + dy)
        x, y = x + across.way, y + down.way
        one_side = level.is_blocked(here) or level.is_blocked((x, y))
        other_side = level.is_blocked(beside) or level.is_blocked((x + dx, y + dy))
        if one_side and other_side:
            wall = (x + dx, y + dy) if level.is_blocked(here) else (x, y)
            return _hit(across, down, here, wall, dy != 0, _is_pinch(across, down, level, here))
    return None


def _hit_at_the_start(across: _Axis, down: _Axis, level: TileMap) -> RayHit:
    """The normal is that of the cell's nearest side, or from outside, the way back to the map."""
    cell = column, row = across.first, down.first
    x, y = in_tiles(across.place, level.tile_size), in_tiles(down.place, level.tile_size)
    outside = {(1, 0): -x, (-1, 0): x - level.width, (0, 1): -y, (0, -1): y - level.height}
    if max(outside.values()) > 0:
        return RayHit(0.0, Vec2(*max(outside, key=lambda side: outside[side])), cell)
    depths = {(0, -1): y - row, (0, 1): row + 1 - y, (-1, 0): x - column, (1, 0): column + 1 - x}

    def rank(side: Cell) -> tuple[float, bool, float]:
        speed = abs(across.step if side[0] else down.step)
        return depths[side], level.is_blocked((column + side[0], row + side[1])), speed

    return RayHit(0.0, Vec2(*min(depths, key=rank)), cell)
