"""The places where the dragon lives, and how it starts in each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lesson_lib._checks import Joints, Point
from lesson_lib._lessons.dragon.pose import evenly
from lesson_lib._lessons.shared.levels import level
from lesson_lib._lessons.shared.tiles import cells_of
from lesson_lib.creature import World
from lesson_lib.creature.body import HEAD_RADIUS, LINK
from lesson_lib.creature.world import Navigator, flood, middle
from lesson_lib.language import tr
from lesson_lib.pathfinding import find_path
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.tilemap import TileMap, grid_of

JOINTS = 31
SEALED_ROOM, DEAD_END = (19.5, 3.5), (21.5, 11.5)  # in the maze
_MOST_CELLS = 1024 * 1024  # beyond this, one search would take many seconds
_ROOMS_TRIED = 12


@dataclass(frozen=True)
class Level:
    """`pose` is the first joints, and `fruit` where the first food lies."""

    world: World
    pose: Joints
    fruit: tuple[Point, ...] = ()


def _lying_along(*points: Point) -> Joints:
    """Joints on a smooth curve that starts at the head."""
    line = np.array(points, float)
    for _ in range(4):  # cut every corner
        cuts = line[:-1, None] + np.diff(line, axis=0)[:, None] * [[0.25], [0.75]]
        line = np.vstack([line[0], *cuts, line[-1]])
    curve = evenly(line, LINK * 0.999)[:-1] if len(points) > 1 else line  # the end is uneven
    return curve[np.minimum(np.arange(JOINTS), len(curve) - 1)]  # what is left over lies coiled


def garden() -> Level:
    tilemap = level("""
        ...................
        ...................
        ..............###..
        ................#..
        ................#..
        ...................
        ...................
        ...................
        ..#................
        ..###..............
        ...................
    """)
    obstacles: list[Circle | RotatedRect] = [
        Circle(4.5, 3.5, 1.25),
        Circle(13.5, 7.5, 0.95),
        Circle(17.6, 9.7, 0.6),
        RotatedRect(Rect(7.9, 1.2, 3.2, 0.8), -18),
        RotatedRect(Rect(7.2, 9.2, 2.6, 0.7), 14),
    ]
    pose = _lying_along((11.6, 4.6), (10.4, 4.5), (8.6, 5.3), (7.6, 7.0), (5.9, 7.2), (4.4, 5.8))
    return Level(World(tilemap, obstacles), pose, ((14.5, 4.5), (1.5, 1.5), (11.5, 9.5)))


def maze() -> Level:
    tilemap = level("""
        #######################
        #.........#...........#
        #.........#.###.#####.#
        #.........#.#.....#.#.#
        #.........#.#.###.###.#
        #...........#...#.....#
        ###.#######.###.#####.#
        #...#.....#...~~~~..#.#
        #.###.###.#########.#.#
        #.#...#.....#.....#...#
        #.#.###.###.#.###.#####
        #.....#...#.....#.....#
        #######################
    """)
    pose = _lying_along(
        (8.3, 3.9), (7.2, 3.6), (5.6, 3.0), (4.2, 4.4), (2.5, 4.6), (2, 3), (2.8, 2)
    )
    return Level(World(tilemap), pose, (DEAD_END, (15.5, 3.5), (1.5, 9.5)))


def own(world: World) -> Level:
    """Any map. The creature lies along a path in the middle of its largest room."""
    if world.tilemap.width * world.tilemap.height > _MOST_CELLS:
        raise ValueError(tr("the dragon's map can have {most} cells at most", most="1024 × 1024"))
    roads = Navigator(world, HEAD_RADIUS).roads
    if grid_of(roads).walls.all():
        raise ValueError(tr("the dragon needs at least one cell of floor"))
    room = _largest_room(roads)
    head = room[np.abs(room - (roads.width / 2, roads.height / 2)).sum(axis=1).argmin()]
    tail = room[np.abs(np.abs(room - head).sum(axis=1) - 12).argmin()]
    path = find_path(roads, head.tolist(), tail.tolist())
    assert path is not None  # both ends are in one room
    return Level(world, _lying_along(*map(middle, path[:12])))


def _largest_room(roads: TileMap) -> NDArray[np.intp]:
    """The cells of the largest among a few connected parts of the floor."""
    unseen = ~grid_of(roads).walls
    best = np.zeros_like(unseen)
    for _ in range(_ROOMS_TRIED):
        if unseen.sum() > best.sum():
            cells = cells_of(unseen)
            room = flood(roads, cells[len(cells) // 2].tolist())
            best, unseen = max(best, room, key=np.sum), unseen & ~room
    return cells_of(best)
