"""Make a chain into an animal: skin round its joints, parts fixed to them, and legs that walk."""

import math
from collections.abc import Callable, Iterable, Sequence

from lesson_lib import _checks
from lesson_lib._checks import Point
from lesson_lib.chain import heading_to, within

__all__ = ["attach", "body_outline", "headings_of", "knee", "step", "toward", "walk"]

Foot = tuple[Point, Point]  # where it is, and where it is going. They are equal when it is planted


def toward(point: Point, heading: float, distance: float) -> Point:
    """The point that you reach by walking `distance` from `point`, along `heading`."""
    (x, y), angle = point, math.radians(heading)
    return x + distance * math.cos(angle), y + distance * math.sin(angle)


def headings_of(joints: Sequence[Point]) -> list[float]:
    """The way that each joint faces: from the joint behind it to the joint ahead of it."""
    ahead, behind = [joints[0], *joints[:-1]], [*joints[1:], joints[-1]]
    return list(map(heading_to, behind, ahead))


def body_outline(
    joints: Sequence[Point], widths: Sequence[float], headings: Sequence[float]
) -> list[Point]:
    """Points round the body: the nose, the right side, the tail, and back up the left side."""
    if not len(joints) == len(widths) == len(headings) > 0:
        counts = f"{len(joints)} joints, {len(widths)} widths and {len(headings)} headings"
        raise ValueError(f"each joint needs one width and one heading, got {counts}")

    def on_circle(i: int, turn: float) -> Point:
        return toward(joints[i], headings[i] + turn, widths[i] / 2)

    nose = [on_circle(0, turn) for turn in (-45, 0, 45)]
    right = [on_circle(i, 90) for i in range(len(joints))]
    tail = [on_circle(-1, turn) for turn in (135, 180, 225)]
    left = [on_circle(i, -90) for i in range(len(joints))]
    return nose + right + tail + left[::-1]


def attach(points: Iterable[Point], joint: Point, heading: float) -> list[Point]:
    """Where a part is on the screen. Its points are (ahead, right), as the joint sees them."""
    (x, y), (cos, sin) = joint, toward((0, 0), heading, 1)
    return [
        (x + ahead * cos - right * sin, y + ahead * sin + right * cos) for ahead, right in points
    ]


def knee(hip: Point, foot: Point, upper: float, lower: float, side: int) -> Point:
    """The point `upper` from the hip and `lower` from the foot, or as near to that as can be.

    Looking from the hip to the foot, it is on the right if `side` is 1, and on the left if -1.
    """
    upper, lower = _checks.size("upper", upper), _checks.size("lower", lower)
    if side not in (1, -1):
        raise ValueError(f"side must be 1 or -1, got {side!r:.40}")
    distance = math.dist(hip, foot)
    along = (distance**2 + upper**2 - lower**2) / (2 * distance) if distance else 0
    along = max(-upper, min(along, upper))  # the foot may be too far, or too near
    across = math.sqrt(upper**2 - along**2)
    return attach([(along, side * across)], hip, heading_to(hip, foot))[0]


def step(foot: Point, home: Point, heading: float, length: float) -> Point:
    """Where a foot should stand: where it is, until that is more than `length` from its home."""
    return toward(home, heading, length) if math.dist(foot, home) > length else foot


def walk(
    feet: Sequence[Foot],
    homes: Sequence[tuple[Point, float]],
    length: float,
    swing: float,
    step: Callable[[Point, Point, float, float], Point] = step,
) -> list[Foot]:
    """The feet one frame later. A foot in the air moves by `swing`, and a planted one never moves.

    Feet come in pairs, from front to back, and each has a home and a heading. A foot may lift only
    while its neighbours are planted, so diagonal legs take turns. It skips a very short step, or
    it would shuffle on the inside of a turn, where its home drifts backward.
    """
    feet = list(feet)
    in_air = {i for i, (place, goal) in enumerate(feet) if place != goal}
    for i, ((place, goal), (home, heading)) in enumerate(zip(feet, homes, strict=True)):
        beside = i - 1 if i % 2 else i + 1
        if in_air.isdisjoint([i, beside, i - 2, i + 2]):
            x, y = step(place, home, heading, length)
            if math.dist(place, (x, y)) > length / 2:
                goal = x, y
                in_air.add(i)
        feet[i] = within(place, goal, swing), goal
    return feet
