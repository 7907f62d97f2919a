"""The plainest right answers to lesson 16's exercises."""

import math

from lesson_lib import Rect, rects_overlap


def jump_speed(height: float, gravity: float) -> float:
    # height = speed² / (2 × gravity), solved for the speed
    return math.sqrt(2 * gravity * height)


def move_down(box: Rect, dy: float, walls: list[Rect]) -> tuple[float, bool]:
    moved = box.moved(0, dy)
    y = moved.y
    landed = False
    for wall in walls:
        if rects_overlap(moved, wall):
            if dy > 0:  # falling: put its feet on the wall
                y = min(y, wall.top - box.height)
                landed = True
            else:  # rising: put its head under the wall
                y = max(y, wall.bottom)
    return y, landed


def lands_on_ledge(before: Rect, after: Rect, ledge: Rect) -> bool:
    across = after.left < ledge.right and ledge.left < after.right
    was_above = before.bottom <= ledge.top
    is_below = after.bottom > ledge.top
    return across and was_above and is_below
