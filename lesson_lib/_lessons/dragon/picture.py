"""The whole picture: ground, fruit, creature, and over them the X-ray and the overview map."""

import math

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from lesson_lib._lessons.dragon import scenery, skins
from lesson_lib._lessons.dragon.paint import Backdrop, Paint
from lesson_lib._lessons.dragon.pose import Pose
from lesson_lib._lessons.dragon.scenery import FRUIT_RADIUS
from lesson_lib._lessons.shared.tiles import palette
from lesson_lib.creature import World
from lesson_lib.language import tr
from lesson_lib.live import colors, sheet
from lesson_lib.live.caption import PILL
from lesson_lib.shapes import Circle
from lesson_lib.tilemap import TileMap, grid_of
from lesson_lib.vector import Vec2

_SKINS = {"dragon": skins.draw_dragon, "snake": skins.draw_snake}
_OVERVIEW = 128  # pixels along the longer side of a large map's overview
_MARGIN = 8
_TICKS = np.array([(0.16, 0.36)]) * np.array([[1], [1j], [-1], [-1j]])


class Picture:
    """The axes count pixels. Each `Paint` maps tiles onto them, so the camera costs nothing."""

    def __init__(self, world: World) -> None:
        self.figure = sheet(WIDTH, HEIGHT)
        self.figure.set_facecolor(scenery.OUTSIDE)
        ax = self.figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
        ax.set_axis_off()
        self._ground = Backdrop(ax)
        self._paint, self._overlay = Paint(ax), Paint(ax, zorder=3)
        self.show(world)

    def show(self, world: World) -> None:
        """Change the level. A live figure must then redraw its background."""
        self.world, self._view = world, View(world.tilemap)
        self._ground.wipe()
        tilemap = world.tilemap
        if self._view.scrolls:
            self._shrink = _OVERVIEW / max(tilemap.width, tilemap.height)
            stride = max(round(0.5 / self._shrink), 1)
            kinds = (grid_of(tilemap).walls + 2 * grid_of(tilemap).muddy)[::stride, ::stride]
            self._thumbnail = palette(scenery.LAWN, colors.WALL, colors.MUD)[kinds]
            self._corner = complex(WIDTH - _MARGIN - tilemap.width * self._shrink, _MARGIN)
        else:
            camera = self._view.centered_on(0)
            self._aim(self._ground, camera)
            scenery.draw_ground(self._ground, world, *self._view.cells(camera))

    def draw(self, pose: Pose, skin: str, *, x_ray: bool = False, marker: bool = True) -> None:
        paint, cells = self._paint, self._view.cells(pose.camera)
        self._aim(paint, pose.camera)
        if self._view.scrolls:
            scenery.draw_ground(paint, self.world, *cells)
            self._draw_overview(pose)
        scenery.draw_fruit(paint, pose)
        if marker and abs(pose.target - pose.joints[0]) > 0.8:
            paint.discs(pose.target, 0.25, "#ffffff80", colors.MEASURE, 0.06)
            paint.stroke(pose.target + _TICKS, colors.MEASURE, 0.06)
        _SKINS[skin](paint, pose)
        scenery.draw_sparkle(paint, pose)
        if x_ray:
            draw(paint, pose, self.world, *cells)

    def place_at(self, pixel: Vec2, camera: complex) -> Vec2:
        """The point of the map under a pixel of the picture, or of the overview."""
        point = camera + (complex(*pixel) - complex(WIDTH, HEIGHT) / 2) / self._view.tile
        if self._view.scrolls:
            far, tilemap = (complex(*pixel) - self._corner) / self._shrink, self.world.tilemap
            if 0 <= far.real < tilemap.width and 0 <= far.imag < tilemap.height:
                point = far
        return Vec2(point.real, point.imag)

    def _aim(self, paint: Paint, camera: complex) -> None:
        paint.scale = self._view.tile
        paint.origin = complex(WIDTH, HEIGHT) / 2 - camera * paint.scale

    def _draw_overview(self, pose: Pose) -> None:
        paint, tilemap = self._overlay, self.world.tilemap
        size = complex(tilemap.width, tilemap.height) * self._shrink
        paint.origin = self._corner
        paint.fill(np.array([0, size.real, size, size.imag * 1j]), colors.PAPER, colors.PAPER, 6)
        paint.image(self._thumbnail, (self._corner.real, self._corner.imag, size.real, size.imag))
        route = np.append(pose.joints[0], pose.route[::-1][:: len(pose.route) // 100 + 1][::-1])
        paint.stroke(route * self._shrink, colors.MEASURE, 2.5)
        paint.discs(pose.joints[0] * self._shrink, 4, colors.FIRST, colors.PAPER, 1.5)


# Which part of the map is in the picture. A small map is shown whole, and a large one scrolls.

WIDTH, HEIGHT = 665, 385  # pixels
_LARGEST_TILE, _SMALLEST_TILE, _SCROLLING_TILE = 56, 19, 30
_ROAM = 0.18  # the share of the view that the head may stray from its middle


class View:
    """`tile` is a tile's size in pixels, and `size` the view's in tiles."""

    def __init__(self, tilemap: TileMap) -> None:
        self._map = complex(tilemap.width, tilemap.height)
        fit = min(WIDTH / tilemap.width, HEIGHT / tilemap.height, _LARGEST_TILE)
        self.scrolls = fit < _SMALLEST_TILE
        self.tile = _SCROLLING_TILE if self.scrolls else fit
        self.size = complex(WIDTH, HEIGHT) / self.tile

    def centered_on(self, point: complex) -> complex:
        """The camera nearest to a point that shows as little as possible beyond the map."""
        x = _within(point.real, self.size.real, self._map.real)
        return complex(x, _within(point.imag, self.size.imag, self._map.imag))

    def keeping_in_sight(self, point: complex, camera: complex) -> complex:
        across, down = _ROAM * self.size.real, _ROAM * self.size.imag
        x = min(max(camera.real, point.real - across), point.real + across)
        y = min(max(camera.imag, point.imag - down), point.imag + down)
        return self.centered_on(complex(x, y))

    def cells(self, camera: complex) -> tuple[range, range]:
        """The columns and rows of the map that can be seen."""
        low, high = camera - self.size / 2, camera + self.size / 2
        return (
            range(max(math.floor(low.real), 0), math.ceil(min(high.real, self._map.real))),
            range(max(math.floor(low.imag), 0), math.ceil(min(high.imag, self._map.imag))),
        )


def _within(middle: float, seen: float, whole: float) -> float:
    return whole / 2 if seen >= whole else min(max(middle, seen / 2), whole - seen / 2)


# What the program sees, in four layers, each from its own lesson.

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
