"""The lawn, its walls and mud, the boulders and logs, and the fruit."""

import math

import numpy as np
from numpy.typing import NDArray

from lesson_lib._lessons.dragon.paint import Paint
from lesson_lib._lessons.dragon.pose import Curve, Pose, oval, rounded, smooth
from lesson_lib._lessons.dragon.skins import SHADOW
from lesson_lib.creature import World
from lesson_lib.live import colors
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.tilemap import grid_of

OUTSIDE, LAWN = "#394350", "#e6f2d3"
FRUIT_RADIUS = 0.3
SPARKLE = 0.5  # seconds
_SQUARE = np.array([0, 1, 1 + 1j, 1j])
_STONE = np.array([0.14, 0.86, 0.94 + 0.08j, 0.94 + 0.7j, 0.86 + 0.78j, 0.14 + 0.78j, 0.06 + 0.7j,
                   0.06 + 0.08j]) + 0.06j  # fmt: skip
_TUFT = np.array([-0.12 - 0.13j, -0.04, -0.2j, 0.04, 0.13 - 0.12j])
_PETALS = 0.075 * np.exp(1j * np.linspace(0, math.tau, 5, endpoint=False))
_PUDDLE = oval(0, 0.17, 0.08, 10)
_FALL = 0.1 + 0.15j  # where shadows fall


def draw_ground(paint: Paint, world: World, columns: range, rows: range) -> None:
    """The cells in view, and the obstacles."""
    window = np.s_[rows.start : rows.stop, columns.start : columns.stop]
    walls, mud = grid_of(world.tilemap).walls[window], grid_of(world.tilemap).muddy[window]
    x, y = np.meshgrid(columns, rows)
    cells, luck = x + 1j * y, (x * x * 31 + y * y * 17 + x * y * 7 + x * 11 + y * 3) % 97

    def on(chosen: NDArray[np.bool_], shape: Curve, *, scatter: float = 0) -> Curve:
        aside = scatter * np.exp(2.4j * luck[chosen])
        return (cells[chosen] + aside)[:, None] + shape  # type: ignore[no-any-return]

    grass, middle = ~walls & ~mud, 0.5 + 0.5j
    paint.fill(cells[0, 0] + _SQUARE.real * len(columns) + _SQUARE.imag * len(rows) * 1j, LAWN)
    paint.fill(on(grass & ((x + y) % 2 == 0), _SQUARE), "#deedc8")
    paint.stroke(on(grass & (luck % 8 == 1), middle + _TUFT, scatter=0.25), "#b2d28f", 0.04)
    flowers = on(grass & (luck % 16 == 4), middle + _PETALS, scatter=0.25)
    paint.discs(flowers, 0.055, colors.PAPER)
    paint.discs(flowers.mean(axis=1), 0.045, "#f5c542")
    paint.fill(on(mud, _SQUARE), colors.MUD)
    paint.fill(on(mud, middle + _PUDDLE, scatter=0.25), "#9c7c50")
    paint.fill(on(walls, _SQUARE + _FALL), SHADOW)
    paint.fill(on(walls, _SQUARE), colors.WALL, colors.WALL, 0.03)
    paint.fill(on(walls & (luck % 3 > 0), _STONE), "#748194")
    paint.fill(on(walls & (luck % 3 == 0), _STONE), "#808da0")
    paint.stroke(on(walls, np.array([0.16 + 0.62j, 0.16 + 0.17j, 0.6 + 0.17j])), "#9ba7b8", 0.05)
    for obstacle in world.obstacles:
        if isinstance(obstacle, Circle):
            _draw_bush(paint, obstacle)
        else:
            _draw_log(paint, obstacle)


def _draw_bush(paint: Paint, circle: Circle) -> None:
    """Rings of leafy clumps, lighter toward the sun, that just fill the circle."""
    center, radius = complex(*circle.center), circle.radius
    paint.discs(center + 1.3 * _FALL, radius, SHADOW)
    paint.discs(center, radius * 0.9, "#2c6b45")
    for size, color in (1, "#2c6b45"), (0.88, "#3f8c54"), (0.64, "#5aa862"), (0.36, "#82c374"):
        ring = np.exp(
            1j * np.linspace(0, math.tau, round(6 + 8 * size), endpoint=False) + 3j * size
        )
        middle, clump = center - (1 - size) * radius * (0.2 + 0.26j), radius * (0.12 + 0.12 * size)
        paint.discs(middle + ring * (radius * size - clump), clump, color)
        paint.discs(middle, radius * size - clump, color)
    seeds = np.arange(1, round(12 * radius))
    blossom = center + 0.8 * radius * np.sqrt(seeds / (12 * radius)) * np.exp(2.4j * seeds)
    paint.discs(blossom, 0.075, "#ffd9e4")
    paint.discs(blossom, 0.03, "#f27ba0")


def _draw_log(paint: Paint, log: Rect | RotatedRect) -> None:
    corner, along, _, across = (complex(*point) for point in log.corners)

    def place(shape: Curve) -> Curve:
        return corner + shape.real * (along - corner) + shape.imag * (across - corner)  # type: ignore[no-any-return]

    paint.fill(place(_SQUARE) + _FALL, SHADOW)
    paint.fill(place(_SQUARE), "#96602f", "#553318", 0.06)
    paint.fill(place(np.array([0.01 + 0.12j, 0.99 + 0.12j, 0.99 + 0.5j, 0.01 + 0.5j])), "#b57c43")
    grain = [(0.06, 0.38, 0.3), (0.5, 0.8, 0.24), (0.16, 0.5, 0.72), (0.66, 0.84, 0.66)]
    lines = np.array([(a + y * 1j, b + y * 1j) for a, b, y in grain])
    paint.stroke(place(lines), "#6e431f", 0.04)
    paint.fill(place(oval(0.58 + 0.55j, 0.03, 0.12)), "#d9a869", "#6e431f", 0.04)
    paint.fill(place(oval(0.95 + 0.5j, 0.07, 0.5, 20)), "#f0d19c", "#553318", 0.05)
    paint.fill(place(oval(0.95 + 0.5j, 0.033, 0.25)), "#f0d19c", "#c0914f", 0.035)


_APPLE = FRUIT_RADIUS * rounded(
    -0.62j, 0.5 - 1.1j, 1.2 - 0.5j, 1 + 0.6j, 0.4 + 1.12j, 0.9j,
    -0.4 + 1.12j, -1 + 0.6j, -1.2 - 0.5j, -0.5 - 1.1j,
)  # fmt: skip
_LEAF = rounded(0.02 - 0.3j, 0.02 - 0.3j, 0.1 - 0.5j, 0.33 - 0.48j, 0.33 - 0.48j, 0.24 - 0.28j)
_SHINE = smooth(np.array([-0.2 + 0.02j, -0.21 - 0.12j, -0.12 - 0.17j]), 1)
_APPLE_SHADOW = oval(0.06 + 0.24j, 0.3, 0.13)
_STAR = np.array([1, 0.3 + 0.3j, 1j, -0.3 + 0.3j, -1, -0.3 - 0.3j, -1j, 0.3 - 0.3j])


def draw_fruit(paint: Paint, pose: Pose) -> None:
    places = pose.food[:, None]
    paint.fill(places + _APPLE_SHADOW, SHADOW)
    paint.stroke(places + np.array([-0.18j, -0.04 - 0.42j]), "#553318", 0.06)
    paint.fill(places + _APPLE, "#e8363c", "#8c1622", 0.04)
    paint.fill(places + _LEAF, "#58b748", "#24682f", 0.03)
    paint.stroke(places + _SHINE, "#ffd3c9", 0.06)


def draw_sparkle(paint: Paint, pose: Pose) -> None:
    if (age := pose.since_bite / SPARKLE) < 1:
        spokes = np.exp(1j * np.linspace(0, math.tau, 7, endpoint=False))[:, None]
        stars = pose.bite + spokes * (0.4 + math.sqrt(age)) + _STAR * 0.26 * (1 - age)
        paint.fill(stars, "#ffd147", "#c77700", 0.025)
