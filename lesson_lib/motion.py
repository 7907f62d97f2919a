"""Fast movers: test the whole of a move, so that nothing can jump over a thin wall."""

import math
from fractions import Fraction

from lesson_lib._support import checks
from lesson_lib._support.any_kind import shifted
from lesson_lib._support.checks import Pair
from lesson_lib._support.ranges import Number, window, windows
from lesson_lib._support.results import Hit
from lesson_lib._support.track import slide_path
from lesson_lib.any_shape import overlaps
from lesson_lib.separation import contact
from lesson_lib.shapes import Circle, Rect
from lesson_lib.tilemap import TileMap
from lesson_lib.vector import Vec2

_HAIR = Fraction(1, 2**54)


def sweep(shape: Rect | Circle, motion: Pair, obstacle: Rect | Circle) -> Hit | None:
    """When and where `shape`, moving by `motion`, first hits a still obstacle. None on a miss.

    Shapes that start overlapping hit at time 0, with the normal that `contact` gives. So do
    touching ones that move inward. Grazing, leaving, and touching only at the end are misses.
    A corner that meets a corner exactly gets the normal of the axis on which it moves slower,
    and at equal speeds that of the y axis: it lands on the top, or bumps the underside.
    """
    checks.kind("shape", shape, Rect, Circle)
    checks.kind("obstacle", obstacle, Rect, Circle)
    motion = Vec2(*checks.pair("motion", motion))
    if already := contact(obstacle, shape):
        return Hit(0.0, already.normal)
    hit = _first_hit(shape, motion, obstacle)
    return hit and _short_of_rounding(shape, motion, obstacle, hit)


def _sweep_rects(box: Rect, motion: Vec2, wall: Rect) -> Hit | None:
    """The hit comes when the later window opens, if neither has closed by then."""
    (x_opens, x_closes), (y_opens, y_closes) = windows(box, motion, wall)
    opens, closes = max(x_opens, y_opens, 0), min(x_closes, y_closes, 1)
    if opens >= closes:
        return None
    if (x_opens, abs(motion.y)) > (y_opens, abs(motion.x)):
        return Hit(abs(float(opens)), Vec2(-1 if motion.x > 0 else 1, 0))
    return Hit(abs(float(opens)), Vec2(0, -1 if motion.y > 0 else 1))


def _sweep_to_reach(start: Vec2, motion: Vec2, target: Vec2, reach: float) -> Hit | None:
    """When a moving point first comes within `reach` of a target: a quadratic in the time."""
    x, y = (Fraction(mine) - Fraction(its) for mine, its in zip(start, target, strict=True))
    dx, dy = map(Fraction, motion)
    # distance² - reach² = a t² - 2 b t + c
    a, b, c = dx * dx + dy * dy, -(x * dx + y * dy), x * x + y * y - Fraction(reach) ** 2
    stops_short = b >= a and a - 2 * b + c >= 0
    # From touching, a move along the tangent goes in by less than a float can show: a graze.
    if b <= 0 or b * b <= a * max(c, _HAIR * Fraction(reach) ** 2) or stops_short:
        return None
    c = max(c, Fraction(0))
    time = min(c / b / Fraction(1 + math.sqrt(1 - a * c / (b * b))), Fraction(1))
    return Hit(float(time), _normal_at_entry(x, y, motion, Fraction(reach), time))


def _normal_at_entry(
    x: Fraction, y: Fraction, motion: Vec2, reach: Fraction, time: Fraction
) -> Vec2:
    """Built from how far off centre the path runs, which stays accurate from any distance."""
    if time == 0:
        return Vec2(float(x), float(y)).unit()
    dx, dy = map(Fraction, motion)
    off = (y * dx - x * dy) / reach
    aside = math.sqrt(off * off / (dx * dx + dy * dy)) * (1 if off > 0 else -1)
    ahead = motion.unit()
    return Vec2(0, 0) + ahead.rotated(90) * aside - ahead * math.sqrt(1 - aside * aside)


def _sweep_circle_rect(ball: Circle, motion: Vec2, wall: Rect) -> Hit | None:
    """Sweep the centre against the wall grown by the radius, whose corners are round."""
    x, y, radius, dx, dy = map(Fraction, (ball.x, ball.y, ball.radius, *motion))
    left, right = Fraction(wall.left) - x, Fraction(wall.right) - x
    top, bottom = Fraction(wall.top) - y, Fraction(wall.bottom) - y
    x_opens, x_closes = window(left - radius, right + radius, dx)
    y_opens, y_closes = window(top - radius, bottom + radius, dy)
    time = max(x_opens, y_opens, 0)
    if time >= min(x_closes, y_closes, 1):
        return None
    side = Vec2(_side(dx * time, left, right), _side(dy * time, top, bottom))
    if side.x and side.y:  # it arrives at a corner, where the rounded part may yet be missed
        corner = Vec2(
            wall.left if side.x < 0 else wall.right, wall.top if side.y < 0 else wall.bottom
        )
        return _sweep_to_reach(ball.center, motion, corner, ball.radius)
    return Hit(float(time), side) if motion.dot(side) < 0 else None


def _side(value: Number, low: Number, high: Number) -> int:
    return (value > high) - (value < low)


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


def _short_of_rounding(
    shape: Rect | Circle, motion: Vec2, obstacle: Rect | Circle, hit: Hit
) -> Hit:
    """Stop a hair early if rounding would leave the shape inside, so the next move is free."""
    time, hair = hit.time, math.ulp(hit.time)
    while overlaps(shifted(shape, motion * time), obstacle):
        time, hair = max(time - hair, 0.0), hair * 2
    return Hit(time, hit.normal)


def slide(rect: Rect, motion: Pair, tilemap: TileMap) -> Rect:
    """Where `rect` ends up after moving by `motion` and sliding along the walls it meets.

    A wall ends the part of the move that points into it, and the other part carries on. A corner
    that meets a corner exactly keeps its faster part. The result is never in a wall.
    """
    checks.kind("rect", rect, Rect)
    checks.kind("tilemap", tilemap, TileMap)
    motion = Vec2(*checks.pair("motion", motion))
    if tilemap.collides(rect):
        raise ValueError(f"rect must start on the floor, but {rect} is in a wall or off the map")
    return slide_path(rect, motion, tilemap)[-1]
