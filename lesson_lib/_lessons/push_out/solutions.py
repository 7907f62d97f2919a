"""The plainest right answers to lesson 09's exercises."""

import math

from lesson_lib import Circle, Rect, Vec2

Way = tuple[tuple[float, float], float]  # the normal and the depth


def circles_contact(a: Circle, b: Circle) -> Way | None:
    dx, dy = b.x - a.x, b.y - a.y
    distance = math.hypot(dx, dy)
    depth = a.radius + b.radius - distance
    if depth <= 0:
        return None
    if distance == 0:  # every direction is as good as another
        return (1, 0), depth
    return (dx / distance, dy / distance), depth


def rects_contact(a: Rect, b: Rect) -> Way | None:
    # Each depth is how far b must travel until its trailing side has cleared a.
    exits = [
        (a.right - b.left, (1, 0)),
        (b.right - a.left, (-1, 0)),
        (a.bottom - b.top, (0, 1)),
        (b.bottom - a.top, (0, -1)),
    ]
    depth, normal = min(exits)
    return (normal, depth) if depth > 0 else None


def bounce(velocity: Vec2, normal: Vec2, bounciness: float) -> Vec2:
    # Keep the part along the surface, and turn back a share of the part that goes into it.
    outward = velocity.dot(normal)
    if outward >= 0:  # it is leaving already
        return velocity
    return velocity - normal * outward * (1 + bounciness)
