"""The lawn, its walls and mud, the boulders and logs, and the fruit."""

import math

import numpy as np

from lesson_lib._lessons.dragon.paint import SHADOW, Paint, Part, mirrored, scaled, sharp
from lesson_lib._lessons.dragon.pose import Pose
from lesson_lib.chain import heading_to
from lesson_lib.creature import World
from lesson_lib.live import colors
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.skin import attach, toward
from lesson_lib.tilemap import grid_of

OUTSIDE, LAWN = "#394350", "#e6f2d3"
FRUIT_RADIUS = 0.3
SPARKLE = 0.5  # seconds
_SQUARE = (0, 0), (1, 0), (1, 1), (0, 1)
_STONE = attach(mirrored((0.44, 0.31), (0.36, 0.39), (-0.36, 0.39), (-0.44, 0.31)), (0.5, 0.45), 0)
_GLINT = Part([(0.16, 0.62), (0.16, 0.17), (0.6, 0.17)], "", "#9ba7b8", 0.05)
_TUFT = Part([(-0.12, -0.13), (-0.04, 0), (0, -0.2), (0.04, 0), (0.13, -0.12)], "", "#b2d28f", 0.04)
_PUDDLE = Part(scaled([toward((0, 0), 36 * i, 1) for i in range(10)], 0.17, 0.08), "#9c7c50")
_PETALS = np.array([toward((0, 0), angle, 0.075) for angle in range(0, 360, 72)])
_FALL = np.array([0.1, 0.15])  # where shadows fall


def draw_ground(paint: Paint, world: World) -> None:
    """The cells in view, and the obstacles."""
    grid = grid_of(world.tilemap)
    cells = paint.in_view(np.broadcast_to(True, grid.walls.shape))
    x, y = cells.astype(int).T
    luck = (x * x * 31 + y * y * 17 + x * y * 7 + x * 11 + y * 3) % 97
    spots = cells + 0.5 + 0.25 * np.exp(2.4j * luck[:, None]).view(float)  # a little off the middle
    is_wall, is_mud = grid.walls[y, x], grid.muddy[y, x]
    is_grass, walls = ~is_wall & ~is_mud, cells[is_wall]
    paint.stamp(Part(scaled(_SQUARE, *grid.walls.shape[::-1]), LAWN), [(0, 0)])
    paint.stamp(Part(_SQUARE, "#deedc8"), cells[is_grass & ((x + y) % 2 == 0)])
    paint.stamp(_TUFT, spots[is_grass & (luck % 8 == 1)])
    flowers = spots[is_grass & (luck % 16 == 4)]
    paint.discs(flowers[:, None] + _PETALS, 0.055, colors.PAPER)
    paint.discs(flowers, 0.045, "#f5c542")
    paint.stamp(Part(_SQUARE, colors.MUD), cells[is_mud])
    paint.stamp(_PUDDLE, spots[is_mud])
    paint.stamp(Part(_SQUARE, SHADOW), walls + _FALL)
    paint.stamp(Part(_SQUARE, colors.WALL, colors.WALL, 0.03), walls)
    paint.stamp(Part(_STONE, "#748194"), cells[is_wall & (luck % 3 > 0)])
    paint.stamp(Part(_STONE, "#808da0"), cells[is_wall & (luck % 3 == 0)])
    paint.stamp(_GLINT, walls)
    for obstacle in world.obstacles:
        if isinstance(obstacle, Circle):
            _draw_bush(paint, obstacle)
        else:
            _draw_log(paint, obstacle)


def _draw_bush(paint: Paint, circle: Circle) -> None:
    """Rings of leafy clumps, lighter toward the sun, that just fill the circle."""
    center, radius = circle.center, circle.radius
    paint.discs([1.3 * _FALL + center], radius, SHADOW)
    for size, color in (1, "#2c6b45"), (0.88, "#3f8c54"), (0.64, "#5aa862"), (0.36, "#82c374"):
        middle, clump = toward(center, 232, (1 - size) * radius / 3), radius * 0.12 * (1 + size)
        angles = np.linspace(0, 360, round(6 + 8 * size), endpoint=False) + 172 * size
        paint.discs([toward(middle, each, radius * size - clump) for each in angles], clump, color)
        paint.discs([middle], radius * size - clump, color)
    seeds = range(1, round(12 * radius))
    blossom = [toward(center, 137.5 * i, 0.8 * math.sqrt(i * radius / 12)) for i in seeds]
    paint.discs(blossom, 0.075, "#ffd9e4")
    paint.discs(blossom, 0.03, "#f27ba0")


_GRAIN = (0.06, 0.38, 0.3), (0.5, 0.8, 0.24), (0.16, 0.5, 0.72), (0.66, 0.84, 0.66)
_LOG = [  # in shares of its length and its thickness
    Part(sharp(*_SQUARE), "#96602f", "#553318", 0.06),
    Part(sharp((0.01, 0.12), (0.99, 0.12), (0.99, 0.5), (0.01, 0.5)), "#b57c43"),
    *(Part([(start, y), (end, y)], "", "#6e431f", 0.04) for start, end, y in _GRAIN),
]
_RINGS = [  # a knot and the cut end: the middle and size of each oval, and its colours
    ([(0.58, 0.55), (0.06, 0.24)], "#d9a869", "#6e431f", 0.04),
    ([(0.95, 0.5), (0.14, 1)], "#f0d19c", "#553318", 0.05),
    ([(0.95, 0.5), (0.066, 0.5)], "#f0d19c", "#c0914f", 0.035),
]


def _draw_log(paint: Paint, log: Rect | RotatedRect) -> None:
    corner, along, _, across = log.corners
    size, angle = (math.dist(corner, along), math.dist(corner, across)), heading_to(corner, along)
    paint.stamp(Part(log.corners, SHADOW), [_FALL])
    paint.parts([part._replace(points=scaled(part.points, *size)) for part in _LOG], corner, angle)
    for oval, color, edge, width in _RINGS:
        middle, sides = scaled(oval, *size)
        place, line = attach([middle], corner, angle)[0], width * paint.unit
        paint.ellipse(place, *sides, color, angle=angle, fill=1, line_width=line, outline=edge)


_CHEEK = [(0.16, -0.29), (0.33, -0.11), (0.29, 0.16), (0.13, 0.31)]
_LEAF = [*sharp((0.02, -0.3)), (0.13, -0.46), *sharp((0.33, -0.48)), (0.22, -0.32)]
_APPLE = [
    Part([(-0.24, 0.24), (0.06, 0.11), (0.36, 0.24), (0.06, 0.37)], SHADOW),
    Part([(0, -0.18), (-0.04, -0.42)], "", "#553318", 0.06),
    Part(
        [(0, -0.22), *_CHEEK, (0, 0.29), *scaled(_CHEEK[::-1], -1, 1)], "#e8363c", "#8c1622", 0.04
    ),
    Part(_LEAF, "#58b748", "#24682f", 0.03),
    Part([(-0.2, 0.02), (-0.195, -0.11), (-0.12, -0.17)], "", "#ffd3c9", 0.06),
]
_STAR = [toward((0, 0), 45 * i, 0.11 if i % 2 else 0.26) for i in range(8)]


def draw_fruit(paint: Paint, pose: Pose) -> None:
    for place in pose.food:
        paint.parts(_APPLE, place)


def draw_sparkle(paint: Paint, pose: Pose) -> None:
    if (age := pose.since_bite / SPARKLE) < 1:
        stars = [toward(pose.bite, i * 360 / 7, 0.4 + math.sqrt(age)) for i in range(7)]
        paint.stamp(Part(_STAR, "#ffd147", "#c77700", 0.025), stars, 1 - age)
