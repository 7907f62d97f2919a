"""Fast movers: test the whole of a move, so that nothing can jump over a thin wall.

First comes the slab method for boxes, then circles, then sliding on a tile map.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from lesson_lib import _checks
from lesson_lib._checks import Pair
from lesson_lib.any_shape import overlaps
from lesson_lib.collision import clamp
from lesson_lib.separation import contact, nudged
from lesson_lib.shapes import Circle, Rect, Unpacks, shifted
from lesson_lib.tilemap import TileMap, tiles_between
from lesson_lib.vector import Vec2

__all__ = ["move_and_slide", "slide", "sweep"]

Number = float | Fraction  # a fraction where rounding could turn a touch into a hit
_Solid = Rect | Circle


@dataclass(frozen=True)
class Hit(Unpacks):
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

    def is_inside(time: float) -> bool:
        return time > 0 and overlaps(shifted(shape, motion * time), obstacle)

    # Stop a little early if rounding would leave the shape inside, so that the next move is free.
    return hit and Hit(max(0.0, nudged(hit.time, -math.ulp(hit.time), is_inside)), hit.normal)


def _first_hit(shape: _Solid, motion: Vec2, obstacle: _Solid) -> Hit | None:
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
    time = abs(float(opens))  # never -0.0
    if x_opens > y_opens or (x_opens == y_opens and abs(motion.x) < abs(motion.y)):
        return Hit(time, Vec2(-1 if motion.x > 0 else 1, 0))
    return Hit(time, Vec2(0, -1 if motion.y > 0 else 1))


# Circles


def _sweep_to_reach(start: Vec2, motion: Vec2, target: Vec2, reach: float) -> Hit | None:
    """When a moving point comes within `reach` of the target. The normal points from the target.

    Multiplied out, (x + dx t)² + (y + dy t)² = r² is the quadratic a t² + b t + c = 0.
    """
    start_x, start_y, target_x, target_y, dx, dy, r = _exact(*start, *target, *motion, reach)
    x, y = start_x - target_x, start_y - target_y
    a = dx * dx + dy * dy
    b = 2 * (x * dx + y * dy)
    c = x * x + y * y - r * r
    if b >= 0 or b * b <= 4 * a * c:  # it is not coming closer, or its line passes by
        return None
    if b * b * 2**52 <= a * r * r:  # it sets off along the rim, too finely for a float to show
        return None
    time = max((-b - _sqrt(b * b - 4 * a * c)) / (2 * a), Fraction(0))
    if time >= 1:
        return None
    return Hit(float(time), Vec2(float(x + dx * time), float(y + dy * time)).unit())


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
        corner_x = wall.left if side.x < 0 else wall.right
        corner_y = wall.top if side.y < 0 else wall.bottom
        return _sweep_to_reach(ball.center, motion, Vec2(corner_x, corner_y), ball.radius)
    return Hit(float(time), side) if motion.dot(side) < 0 else None


def _side(value: Number, low: Number, high: Number) -> int:
    """-1 below the stretch from low to high, 0 on it, and 1 above it."""
    return (value > high) - (value < low)


# Sliding on a tile map


@dataclass(frozen=True)
class Move(Unpacks):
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
    return slide_with_stops(rect, motion, tilemap)[0]


def slide_with_stops(rect: Rect, motion: Vec2, tilemap: TileMap) -> tuple[Move, list[Rect]]:
    """The move, and the box at each wall that it meets.

    Take the grid lines in the order that the box comes to them, the faster axis first at a tie.
    Look only at the tiles that it is about to enter, so no seam in the floor can catch it.
    """
    across = _Shadow(rect.x, rect.width, motion.x, tilemap.tile_size, tilemap.width)
    down = _Shadow(rect.y, rect.height, motion.y, tilemap.tile_size, tilemap.height)
    stops = []
    while (time := min(across.next_time, down.next_time)) < math.inf:
        if time < down.next_time or (time == across.next_time and abs(motion.x) >= abs(motion.y)):
            shadow, cells = across, ((across.front + across.way, y) for y in down.tiles_at(time))
        else:
            shadow, cells = down, ((x, down.front + down.way) for x in across.tiles_at(time))
        if any(tilemap.is_blocked(cell) for cell in cells):
            shadow.stop()
            stops.append(Rect(across.place_at(time), down.place_at(time), rect.width, rect.height))
        else:
            shadow.enter(shadow.front + shadow.way)
    end = Rect(across.end, down.end, rect.width, rect.height)
    return Move(end, across.struck < 0, across.struck > 0, down.struck < 0, down.struck > 0), stops


class _Shadow:
    """The box on one axis: `size` long, it moves from `start` by `step`, unless it is stopped.

    Its leading edge is in tile `front`, and comes to the tile after that at `next_time`.
    """

    def __init__(self, start: float, size: float, step: float, tile_size: float, count: int):
        self.start, self.size, self.step, self.tile_size = start, size, step, tile_size
        self.way = 1 if step > 0 else -1
        self.struck = 0  # the way that it was going when a wall stopped it
        # Beyond the map's `count` tiles all is wall, so one tile of that is enough.
        self.end = clamp(start + step, -tile_size, (count + 1) * tile_size)
        self.enter(self._front_at(start))

    def enter(self, tile: int) -> None:
        """Go on into a tile, and work out when the next one comes, if it does."""
        self.front = tile
        self.next_time: Number = math.inf
        if self._is_past_front(self.end):
            flush, start, step = _exact(self._flush(), self.start, self.step)
            self.next_time = (flush - start) / step

    def stop(self) -> None:
        """End the move against the next tile."""
        self.end, self.struck, self.next_time = self._flush(), self.way, math.inf

    def place_at(self, time: Number) -> float:
        start, step, end = _exact(self.start, self.step, self.end)
        return float(min(start + step * time, end) if step > 0 else max(start + step * time, end))

    def tiles_at(self, time: Number) -> range:
        """The tiles covered at that time, counting one that has only this instant been entered."""
        tiles = self._tiles(self.place_at(time))
        return range(min(tiles.start, self.front), max(tiles.stop, self.front + 1))

    def _tiles(self, place: float) -> range:
        return tiles_between(place, place + self.size, self.tile_size)

    def _front_at(self, place: float) -> int:
        tiles = self._tiles(place)
        return tiles.stop - 1 if self.way > 0 else tiles.start

    def _is_past_front(self, place: float) -> bool:
        return (self._front_at(place) - self.front) * self.way > 0

    def _flush(self) -> float:
        """The place at which it touches the next tile, and is not inside it even by rounding."""
        line = (self.front + 1 if self.way > 0 else self.front) * self.tile_size
        place = line - self.size if self.way > 0 else line
        place = nudged(place, -self.way * math.ulp(max(line, self.tile_size)), self._is_past_front)
        return clamp(place, min(self.start, self.end), max(self.start, self.end))


# Rounding. With floats, a graze can round into a hit.


def _exact(*numbers: float) -> list[Fraction]:
    """The same numbers as fractions, whose sums and products neither round nor overflow."""
    return [Fraction(number) for number in numbers]


def _sqrt(number: Number) -> Fraction:
    """The square root to 60 digits or more. A perfect square's is exact."""
    top, bottom = number.as_integer_ratio()
    return Fraction(math.isqrt(top * bottom * 4**200), bottom * 2**200)
