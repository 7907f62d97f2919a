"""The whole picture: ground, fruit, creature, and over them the X-ray and the overview map."""

import math

from markupsafe import Markup

from lesson_lib._lessons.dragon import scenery, skins
from lesson_lib._lessons.dragon.paint import Paint, Part, canvas, scaled
from lesson_lib._lessons.dragon.pose import Pose
from lesson_lib._lessons.shared.tiles import palette
from lesson_lib.any_shape import overlaps
from lesson_lib.creature import World
from lesson_lib.language import tr
from lesson_lib.live import colors
from lesson_lib.live.caption import PILL
from lesson_lib.live.pen import figure_of, last_camera
from lesson_lib.shapes import Rect
from lesson_lib.skin import attach
from lesson_lib.tilemap import grid_of
from lesson_lib.vector import Vec2

WIDTH, HEIGHT = 665, 385  # pixels
_LARGEST_TILE, _SMALLEST_TILE, _SCROLLING_TILE = 56, 19, 30
_OVERVIEW, _MARGIN = 128 / _SCROLLING_TILE, 8 / _SCROLLING_TILE  # its longer side, and its gap
_SKINS = {"dragon": skins.draw_dragon, "snake": skins.draw_snake}
_TICK = Part([(0.16, 0), (0.36, 0)], "", colors.MEASURE, 0.06)


class Picture:
    """The axes count tiles. A small map is shown whole, and a large one scrolls."""

    def __init__(self, world: World) -> None:
        self._ax = canvas(WIDTH, HEIGHT, scenery.OUTSIDE)
        self._ground, self._paint = Paint(self._ax, backdrop=True), Paint(self._ax)
        self.figure = figure_of(self._paint)
        self.show(world)

    def show(self, world: World) -> None:
        """Change the level. A live figure must then redraw its background."""
        self._world, size = world, Vec2(world.tilemap.width, world.tilemap.height)
        fit = min(WIDTH / size.x, HEIGHT / size.y, _LARGEST_TILE)
        self._scrolls = fit < _SMALLEST_TILE
        self._tile = _SCROLLING_TILE if self._scrolls else fit
        view = Vec2(WIDTH, HEIGHT) / self._tile
        (left, top), (right, bottom) = (size - view) / 2, (size + view) / 2
        self._ax.set(xlim=(left, right), ylim=(bottom, top))
        self._ground.start(self._tile)
        if self._scrolls:
            self._shrink, grid = _OVERVIEW / max(size), grid_of(world.tilemap)
            stride = max(round(max(size) / 256), 1)
            kinds = (grid.walls + 2 * grid.muddy)[::stride, ::stride]
            self._thumbnail = palette(scenery.LAWN, colors.WALL, colors.MUD)[kinds]
            width, height = size * self._shrink
            self._overview = Rect(right - _MARGIN - width, top + _MARGIN, width, height)
        else:
            scenery.draw_ground(self._ground, world)

    def draw(self, pose: Pose, skin: str, *, x_ray: bool = False, marker: bool = True) -> None:
        paint = self._paint
        paint.start(self._tile)
        if self._scrolls:
            paint.camera(pose.camera, within=self._world.tilemap)
            scenery.draw_ground(paint, self._world)
        scenery.draw_fruit(paint, pose)
        if marker and math.dist(pose.target, pose.joints[0]) > 0.8:
            paint.discs([pose.target], 0.25, "#ffffff80", colors.MEASURE, 0.06)
            paint.stamp(_TICK, [pose.target], [1, 1j, -1, -1j])
        _SKINS[skin](paint, pose)
        scenery.draw_sparkle(paint, pose)
        if x_ray:
            _draw_x_ray(paint, pose, self._world)
        if self._scrolls:
            self._draw_overview(pose)

    def place_at(self, point: Vec2) -> Vec2:
        """The point of the map under a point of the axes, which may be on the overview."""
        if self._scrolls and overlaps(point, self._overview):
            return (point - self._overview.corners[0]) / self._shrink
        return point + last_camera(self._paint)

    def _draw_overview(self, pose: Pose) -> None:
        paint, box = self._paint, self._overview
        paint.camera()
        paint.shape(box, colors.PAPER, fill=1, width=4.3)
        paint.image(self._thumbnail, (box.x, box.y, box.width, box.height))
        route = [pose.joints[0], *pose.route[::-1][:: len(pose.route) // 100 + 1][::-1]]
        route = attach(scaled(route, self._shrink, self._shrink), (box.x, box.y), 0)
        paint.line(route, colors.MEASURE, width=1.8)
        paint.dots(route[:1], colors.FIRST, size=5.8)


# What the program sees, in four layers, each from its own lesson.

_ARROW = Part([(0, 0), (0.75, 0), (0.55, 0.14), (0.75, 0), (0.55, -0.14)], "", colors.HIT, 0.07)
_MOST_POINTS = 80  # of a route: the rest is out of sight


def _draw_x_ray(paint: Paint, pose: Pose, world: World) -> None:
    grid, line = grid_of(world.tilemap), 0.07 * paint.unit
    paint.shape(Rect(0, 0, *grid.walls.shape[::-1]), colors.PAPER, fill=0.72, width=0)
    paint.cells(paint.in_view(grid.muddy), colors.MUD, fill=0.75)
    paint.cells(paint.in_view(grid.walls), colors.SECOND, fill=0.125, width=0.7 * line)
    for solid in world.obstacles:
        paint.shape(solid, colors.SECOND, fill=0.125, width=line)
    paint.discs(pose.food, scenery.FRUIT_RADIUS, colors.SECOND + "20", colors.SECOND, 0.07)
    paint.discs(pose.joints, pose.radii, "", colors.SECOND, 0.035)
    route = [pose.joints[0], *pose.route[:_MOST_POINTS]]
    paint.line(route, colors.MEASURE, width=1.3 * line)
    paint.discs(route[1:], 0.12, colors.MEASURE, colors.PAPER, 0.04)
    paint.line(pose.joints, colors.FIRST, width=0.85 * line)
    paint.discs(pose.joints, 0.075, colors.FIRST, colors.PAPER, 0.025)
    touches = [touch.point for touch in pose.touches]
    paint.stamp(_ARROW, touches, [complex(*touch.normal) for touch in pose.touches])
    paint.discs(touches, 0.09, colors.HIT)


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
