"""The plainest right answers to lesson 12's exercises."""

import math

from lesson_lib import Circle, Rect, Vec2


def window(near: float, far: float, step: float) -> tuple[float, float]:
    # On one axis, the times at which the shadows start and stop overlapping.
    if step != 0:
        return min(near / step, far / step), max(near / step, far / step)
    if near < 0 < far:  # they overlap already, and nothing moves
        return 0, 1
    return 1, 0  # it closes before it opens


def box_hit_time(box: Rect, motion: Vec2, wall: Rect) -> float | None:
    x_opens, x_closes = window(wall.left - box.right, wall.right - box.left, motion.x)
    y_opens, y_closes = window(wall.top - box.bottom, wall.bottom - box.top, motion.y)
    opens = max(x_opens, y_opens, 0)  # the move itself is a third window, from 0 to 1
    closes = min(x_closes, y_closes, 1)
    return opens if opens < closes else None


def ball_hit_time(ball: Circle, motion: Vec2, other: Circle) -> float | None:
    apart, reach = ball.center - other.center, ball.radius + other.radius
    a, b, c = motion.dot(motion), 2 * apart.dot(motion), apart.dot(apart) - reach**2
    if c < 0:
        return 0
    if b >= 0 or b * b <= 4 * a * c:  # it is not coming closer, or its line passes by
        return None
    time = (-b - math.sqrt(b * b - 4 * a * c)) / (2 * a)
    return time if time < 1 else None
