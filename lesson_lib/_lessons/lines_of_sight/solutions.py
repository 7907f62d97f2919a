"""The plainest right answers to lesson 17's exercises."""

import math

from lesson_lib import TileMap, Vec2


def leave_time(place: float, step: float) -> float:
    if step == 0:
        return math.inf
    line = math.floor(place) + 1 if step > 0 else math.floor(place)
    return (line - place) / step


def first_wall(start: Vec2, motion: Vec2, level: TileMap) -> tuple[int, int] | None:
    x, y = level.cell_at(start)
    x_time = leave_time(start.x, motion.x)
    y_time = leave_time(start.y, motion.y)
    while not level.is_blocked((x, y)):
        if min(x_time, y_time) >= 1:  # the ray ends in this cell
            return None
        if x_time < y_time:
            x += 1 if motion.x > 0 else -1
            x_time += 1 / abs(motion.x)
        else:
            y += 1 if motion.y > 0 else -1
            y_time += 1 / abs(motion.y)
    return x, y


def in_cone(eye: Vec2, facing: float, thief: Vec2) -> bool:
    arrow = thief - eye
    turn = (arrow.heading - facing + 180) % 360 - 180  # the short way round
    return arrow.length < 6 and abs(turn) < 35
