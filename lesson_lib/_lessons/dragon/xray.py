"""What the program sees, in four layers, each from its own lesson."""

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from lesson_lib._lessons.dragon.paint import Paint
from lesson_lib._lessons.dragon.pose import Pose
from lesson_lib._lessons.dragon.scenery import FRUIT_RADIUS
from lesson_lib._support.grid import grid_of
from lesson_lib.creature import World
from lesson_lib.language import tr
from lesson_lib.live import colors
from lesson_lib.live._caption import PILL
from lesson_lib.shapes import Circle

_SQUARE = np.array([0, 1, 1 + 1j, 1j])
_ARROW = np.array([0, 0.75, 0.55 + 0.14j, 0.75, 0.55 - 0.14j])
_MOST_POINTS = 80  # of a route: the rest is out of sight


def draw(paint: Paint, pose: Pose, world: World, columns: range, rows: range) -> None:
    corner = complex(columns.start, rows.start)
    veil = corner + _SQUARE.real * len(columns) + _SQUARE.imag * len(rows) * 1j
    paint.fill(veil, colors.PAPER + "b8")
    paint.fill(_squares(grid_of(world.tilemap).muddy, columns, rows), colors.MUD + "c0")
    _draw_hit_shapes(paint, pose, world, columns, rows)
    route = np.append(pose.joints[0], pose.route[:_MOST_POINTS])
    paint.stroke(route, colors.MEASURE, 0.09)
    paint.discs(route[1:], 0.12, colors.MEASURE, colors.PAPER, 0.04)
    paint.stroke(pose.joints, colors.FIRST, 0.06)
    paint.discs(pose.joints, 0.075, colors.FIRST, colors.PAPER, 0.025)
    arrows = [complex(*point) + complex(*normal) * _ARROW for point, normal in pose.touches]
    paint.stroke(arrows, colors.HIT, 0.07)
    paint.discs([arrow[0] for arrow in arrows], 0.09, colors.HIT)


def _squares(cells: NDArray[np.bool_], columns: range, rows: range) -> NDArray[np.complex128]:
    y, x = np.nonzero(cells[rows.start : rows.stop, columns.start : columns.stop])
    return np.asarray((columns.start + x + 1j * (rows.start + y))[:, None] + _SQUARE)


def _draw_hit_shapes(paint: Paint, pose: Pose, world: World, columns: range, rows: range) -> None:
    ink = colors.SECOND + "20", colors.SECOND
    paint.fill(_squares(grid_of(world.tilemap).walls, columns, rows), *ink, 0.05)
    for solid in world.obstacles:
        if isinstance(solid, Circle):
            paint.discs(complex(*solid.center), solid.radius, *ink, 0.07)
        else:
            paint.fill([complex(*corner) for corner in solid.corners], *ink, 0.07)
    paint.discs(pose.food, FRUIT_RADIUS, *ink, 0.07)
    paint.discs(pose.joints, pose.radii, "#ffffff00", colors.SECOND, 0.035)


def legend() -> list[list[Markup]]:
    """Two lines of a caption."""
    return [
        [
            _key(colors.FIRST, tr("● Joints: lessons 07, 08")),
            _key(colors.SECOND, tr("○ Hit shapes: lessons 02–05")),
        ],
        [
            _key(colors.HIT, tr("→ Contacts: lesson 09")),
            _key(colors.MEASURE, tr("━ Route: lesson 06")),
        ],
    ]


def _key(color: str, text: str) -> Markup:
    words = colors.INK if color == colors.SECOND else colors.PAPER
    style = f"{PILL}color:{words};background-color:{color}"
    return Markup('<span style="{}">{}</span>').format(style, text)
