"""The algorithms of Collide & Follow. They need only numpy and the standard library."""

from lesson_lib.any_shape import closest_point, overlaps
from lesson_lib.arm import reach
from lesson_lib.chain import bends, follow
from lesson_lib.collision import (
    circle_rect_overlap,
    circle_rotated_rect_overlap,
    circles_overlap,
    rects_overlap,
)
from lesson_lib.crowds import colliding_pairs
from lesson_lib.maps import format_map, parse_map, read_map, write_map
from lesson_lib.motion import move_and_slide, slide, sweep
from lesson_lib.pathfinding import find_path, search_steps
from lesson_lib.rays import raycast
from lesson_lib.separation import contact
from lesson_lib.shapes import Circle, Polygon, Rect, RotatedRect, Segment
from lesson_lib.tilemap import TileMap
from lesson_lib.torque import SpringChain
from lesson_lib.vector import Vec2

__all__ = [
    "Circle",
    "Polygon",
    "Rect",
    "RotatedRect",
    "Segment",
    "SpringChain",
    "TileMap",
    "Vec2",
    "bends",
    "circle_rect_overlap",
    "circle_rotated_rect_overlap",
    "circles_overlap",
    "closest_point",
    "colliding_pairs",
    "contact",
    "find_path",
    "follow",
    "format_map",
    "move_and_slide",
    "overlaps",
    "parse_map",
    "raycast",
    "reach",
    "read_map",
    "rects_overlap",
    "search_steps",
    "slide",
    "sweep",
    "write_map",
]
