"""Fast movers: test the whole of a move, so that nothing can jump over a thin wall.

First comes the slab method for boxes, then circles, then sliding on a tile map. The last section
holds the care for exactness, which a first reading can skip.
"""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from lesson_lib import _checks
from lesson_lib._checks import Pair
from lesson_lib.any_shape import overlaps
from lesson_lib.separation import contact
from lesson_lib.shapes import Circle, Rect, shifted
from lesson_lib.tilemap import TileMap, tiles_between
from lesson_lib.vector import Vec2

__all__ = ["move_and_slide", "slide", "sweep"]

Number = float | Fraction


@dataclass(frozen=True)
class Hit:
    """The share of the move done at impact, and the unit normal of the obstacle's surface."""

    time: float
    normal: Vec2


def sweep(shape: Rect | Circle, motion: Pair, obstacle: Rect | Circle) -> Hit | None:
    """When and where `shape`, moving by `motion`, first hits a still obstacle. None on a miss.

    Shapes that start overlapping hit at time 0, with the normal that `contact` gives. So do
    touching ones that move inward. Grazing, leaving, and touching only at the end are misses.
    A corner that meets a corner exactly gets the normal of the axis on which it moves slower,
    and at equal speeds that of the y axis: it lands on the top, or bumps the underside.
    """
    _checks.kind("shape", shape, Rect, Circle)
    _checks.kind("obstacle", obstacle, Rect, Circle)
    motion = Vec2(*_checks.pair("motion", motion))
    if already := contact(obstacle, shape):
        return Hit(0.0, already.normal)
    hit = _first_hit(shape, motion, obstacle)
    return hit and _short_of_rounding(shape, motion, obstacle, hit)


def _first_hit(shape: Rect | Circle, motion: Vec2, obstacle: Rect | Circle) -> Hit | None:
    """Pick the rule for two shapes that start apart."""
    if isinstance(shape, Circle):
        if isinstance(obstacle, Rect):
            return _sweep_circle_rect(shape, motion, obstacle)
        reach = shape.radius + obstacle.radius
        return _sweep_to_reach(shape.center, motion, obstacle.center, reach)
    if isinstance(obstacle, Rect):
        return _sweep_rects(shape, motion, obstacle)
    hit = _sweep_circle_rect(obstacle, -motion, shape)  # as seen from the moving box
    return hit and Hit(hit.time, -hit.normal)


# Boxes: the slab method


def window(near: Number, far: Number, step: Number) -> tuple[Number, Number]:
    """On one axis, the times between which step × time lies from near to far."""
    if step == 0:
        return (-math.inf, math.inf) if near < 0 < far else (math.inf, -math.inf)
    return min(near / step, far / step), max(near / step, far / step)


def windows(box: Rect, motion: Vec2, wall: Rect) -> list[tuple[Number, Number]]:
    """When the shadows overlap across, and when they overlap down."""
    across = window(wall.left - box.right, wall.right - box.left, motion.x)
    down = window(wall.top - box.bottom, wall.bottom - box.top, motion.y)
    return [across, down]


def _sweep_rects(box: Rect, motion: Vec2, wall: Rect) -> Hit | None:
    """The hit comes when the later window opens, if neither has closed by then."""
    (x_opens, x_closes), (y_opens, y_closes) = windows(box, motion, wall)
    opens, closes = max(x_opens, y_opens, 0), min(x_closes, y_closes, 1)
    if opens >= closes:
        return None
    if (x_opens, abs(motion.y)) > (y_opens, abs(motion.x)):
        return Hit(abs(float(opens)), Vec2(-1 if motion.x > 0 else 1, 0))
    return Hit(abs(float(opens)), Vec2(0, -1 if motion.y > 0 else 1))


# Circles


def _sweep_to_reach(start: Vec2, motion: Vec2, target: Vec2, reach: float) -> Hit | None:
    """When a moving point first comes within `reach` of a target: a quadratic in the time."""
    start_x, start_y, target_x, target_y, dx, dy, r = _exact(*start, *target, *motion, reach)
    x, y = start_x - target_x, start_y - target_y
    # distance² - reach² = a t² - 2 b t + c
    a, b, c = dx * dx + dy * dy, -(x * dx + y * dy), x * x + y * y - r * r
    moves_away, passes_by = b <= 0, b * b <= a * max(c, _GRAZE * r * r)
    stops_short = b >= a and a - 2 * b + c >= 0
    if moves_away or passes_by or stops_short:
        return None
    time = _first_root(a, b, c)
    return Hit(
        time, _normal_at_entry(x, y, motion, r) if c > 0 else Vec2(float(x), float(y)).unit()
    )


def _sweep_circle_rect(ball: Circle, motion: Vec2, wall: Rect) -> Hit | None:
    """Sweep the centre against the wall grown by the radius, whose corners are round."""
    x, y, radius, dx, dy = _exact(*ball, *motion)
    left, top, right, bottom = _exact(wall.left, wall.top, wall.right, wall.bottom)
    x_opens, x_closes = window(left - radius - x, right + radius - x, dx)
    y_opens, y_closes = window(top - radius - y, bottom + radius - y, dy)
    time = max(x_opens, y_opens, 0)
    if time >= min(x_closes, y_closes, 1):
        return None
    side = Vec2(_side(x + dx * time, left, right), _side(y + dy * time, top, bottom))
    if side.x and side.y:  # it arrives at a corner, where the rounded part may yet be missed
        corner = Vec2(
            wall.left if side.x < 0 else wall.right, wall.top if side.y < 0 else wall.bottom
        )
        return _sweep_to_reach(ball.center, motion, corner, ball.radius)
    return Hit(float(time), side) if motion.dot(side) < 0 else None


def _side(value: Number, low: Number, high: Number) -> int:
    return (value > high) - (value < low)


# Sliding on a tile map


@dataclass(frozen=True)
class Move:
    """Where a box ended, and which of its own sides struck a wall on the way."""

    rect: Rect
    hit_left: bool
    hit_right: bool
    hit_top: bool
    hit_bottom: bool


def slide(rect: Rect, motion: Pair, tilemap: TileMap) -> Rect:
    """Where `rect` ends up after moving by `motion` and sliding along the walls it meets.

    A wall ends the part of the move that points into it, and the other part carries on. A corner
    that meets a corner exactly keeps its faster part. The result is never in a wall.
    """
    return move_and_slide(rect, motion, tilemap).rect


def move_and_slide(rect: Rect, motion: Pair, tilemap: TileMap) -> Move:
    """Like `slide`, but it also tells which sides struck: `.hit_bottom` means a landing.

    A side strikes when a wall stops it. Only touching a wall, without pushing, does not count.
    """
    _checks.kind("rect", rect, Rect)
    _checks.kind("tilemap", tilemap, TileMap)
    motion = Vec2(*_checks.pair("motion", motion))
    if tilemap.collides(rect):
        raise ValueError(f"rect must start on the floor, but {rect} is in a wall or off the map")
    path, across, down = _slide(rect, motion, tilemap)
    return Move(path[-1], across.struck < 0, across.struck > 0, down.struck < 0, down.struck > 0)


def slide_path(rect: Rect, motion: Vec2, tilemap: TileMap) -> list[Rect]:
    """The box at each wall that it meets, and last where it ends."""
    return _slide(rect, motion, tilemap)[0]


def _slide(rect: Rect, motion: Vec2, tilemap: TileMap) -> tuple[list[Rect], "Track", "Track"]:
    """Take the grid lines in the order that the box comes to them.

    Look only at the tiles that it is about to enter. It never enters the floor that it slides
    on, so no seam can catch it.
    """
    across = Track(rect.x, rect.width, motion.x, tilemap.tile_size, tilemap.width)
    down = Track(rect.y, rect.height, motion.y, tilemap.tile_size, tilemap.height)
    columns = ((time, -abs(motion.x), 0, x) for time, x in across.crossings())
    rows = ((time, -abs(motion.y), 1, y) for time, y in down.crossings())
    path = []
    for time, _, is_row, tile in heapq.merge(columns, rows):
        track, other = (down, across) if is_row else (across, down)
        cells = ((each, tile) if is_row else (tile, each) for each in other.tiles_at(time))
        if any(tilemap.is_blocked(cell) for cell in cells):
            track.stop()
            path.append(Rect(across.place_at(time), down.place_at(time), rect.width, rect.height))
        else:
            track.enter()
    return [*path, Rect(across.end, down.end, rect.width, rect.height)], across, down


# Care for exactness
#
# With floats, a graze can round into a hit, and a hit can leave a shape a hair inside a wall.

_GRAZE = Fraction(1, 2**54)  # a path that goes in by less than a float can show is a graze


def _exact(*numbers: float) -> list[Fraction]:
    """As fractions, whose sums and products neither round nor overflow."""
    return [Fraction(number) for number in numbers]


def _first_root(a: Fraction, b: Fraction, c: Fraction) -> float:
    """(b - √(b² - ac)) / a, rewritten so that it does not subtract two close numbers."""
    c = max(c, Fraction(0))
    return float(min(c / b / Fraction(1 + math.sqrt(1 - a * c / (b * b))), Fraction(1)))


def _normal_at_entry(x: Fraction, y: Fraction, motion: Vec2, reach: Fraction) -> Vec2:
    """Built from how far off centre the path runs, which stays accurate from any distance."""
    dx, dy = _exact(*motion)
    off = (y * dx - x * dy) / reach
    aside = math.sqrt(off * off / (dx * dx + dy * dy)) * (1 if off > 0 else -1)
    ahead = motion.unit()
    return Vec2(0, 0) + ahead.rotated(90) * aside - ahead * math.sqrt(1 - aside * aside)


def _short_of_rounding(
    shape: Rect | Circle, motion: Vec2, obstacle: Rect | Circle, hit: Hit
) -> Hit:
    """Stop a hair early if rounding would leave the shape inside, so the next move is free."""
    time, hair = hit.time, math.ulp(hit.time)
    while overlaps(shifted(shape, motion * time), obstacle):
        time, hair = max(time - hair, 0.0), hair * 2
    return Hit(time, hit.normal)


class Track:
    """A stretch `size` long that starts at `start` and moves by `step`, unless it is stopped.

    Tiles are counted by the tile map's own rule, so the two never disagree over rounding.
    Times are exact fractions, so that two things which happen together are seen to.
    """

    def __init__(self, start: float, size: float, step: float, tile_size: float, count: int):
        self._start, self._size, self._step, self._tile_size = start, size, step, tile_size
        self._way = 1 if step > 0 else -1
        # Beyond the map all is wall, so even the longest move ends within a tile of it.
        self.end = max(-tile_size, min(start + step, (count + 1) * tile_size))
        self.front = self._front_at(start)
        self.struck = 0  # the way that it was going when a wall stopped it: -1 or 1

    def crossings(self) -> Iterator[tuple[Fraction, int]]:
        """Each tile that the leading edge comes to, with the time, until the track is stopped."""
        while (self._front_at(self.end) - self.front) * self._way > 0:
            travelled = Fraction(self._last_place()) - Fraction(self._start)
            yield travelled / Fraction(self._step), self.front + self._way

    def enter(self) -> None:
        """Go on into the next tile."""
        self.front += self._way

    def stop(self) -> None:
        """Stay flush against the next tile."""
        self.end, self.struck = self._last_place(), self._way

    def place_at(self, time: Fraction) -> float:
        unstopped, end = Fraction(self._start) + Fraction(self._step) * time, Fraction(self.end)
        return float(min(unstopped, end) if self._way > 0 else max(unstopped, end))

    def tiles_at(self, time: Fraction) -> range:
        """The tiles covered at that time, counting one that has only this instant been entered."""
        tiles = self._tiles(self.place_at(time))
        return range(min(tiles.start, self.front), max(tiles.stop, self.front + 1))

    def _tiles(self, place: float) -> range:
        return tiles_between(place, place + self._size, self._tile_size)

    def _front_at(self, place: float) -> int:
        tiles = self._tiles(place)
        return tiles.stop - 1 if self._way > 0 else tiles.start

    def _last_place(self) -> float:
        """As far as it can go without entering the next tile, and never backwards."""
        line = (self.front + (self._way > 0)) * self._tile_size
        place = line - self._size if self._way > 0 else line
        hair = math.ulp(max(line, self._tile_size))
        while (self._front_at(place) - self.front) * self._way > 0:  # rounding put it inside
            place, hair = place - hair * self._way, hair * 2
        low, high = sorted([self._start, self.end])
        return max(low, min(place, high))
