"""The whole picture: ground, fruit, creature, and over them the X-ray and the overview map."""

import numpy as np

from lesson_lib._lessons.dragon import scenery, skins, xray
from lesson_lib._lessons.dragon.paint import Backdrop, Paint
from lesson_lib._lessons.dragon.pose import Pose
from lesson_lib._lessons.dragon.view import HEIGHT, WIDTH, View
from lesson_lib._lessons.shared.tiles import palette
from lesson_lib._support.grid import grid_of
from lesson_lib.creature import World
from lesson_lib.live import colors, sheet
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
            xray.draw(paint, pose, self.world, *cells)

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
