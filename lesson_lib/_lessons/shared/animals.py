"""For the lessons on skin and legs: a body to lead, its eyes, and a student's points drawn."""

import math
from collections.abc import Iterator, Sequence

from lesson_lib._checks import Point
from lesson_lib._lessons.shared.chains import read_chain
from lesson_lib.chain import follow, within
from lesson_lib.live import Pen, colors
from lesson_lib.skin import attach


def led(joints: list[Point], target: Point, link: float) -> Iterator[list[Point]]:
    """The poses on the way to the target, in moves so small that a quick drag makes no kink."""
    stride = link / (5 if math.dist(joints[0], target) < 4 * link else 2)  # a leap is never seen
    while math.dist(joints[0], target) > 1e-9:
        head = within(joints[0], target, stride)
        yield (joints := read_chain(follow(joints, head, link, rigid=True, max_bend=35).tolist()))


def draw_eyes(pen: Pen, head: Point, width: float, heading: float) -> None:
    eyes = attach([(0.16 * width, side * 0.27 * width) for side in (1, -1)], head, heading)
    pen.circles(eyes, 0.14 * width, "white", fill=1, width=1, outline=colors.INK)
    pen.circles(eyes, 0.075 * width, colors.INK, fill=1, width=0)


def draw_points(pen: Pen, got: Sequence[Point], right: Sequence[Point]) -> None:
    pen.polygon(right, colors.CLEAR, fill=0.15, width=5)
    pen.dots(right, colors.CLEAR, size=13)
    yours = [point for point in got if math.dist(point, right[0]) < 1e6]
    pen.polygon(yours, colors.HIT, fill=0, width=2, dashed=True)
    pen.dots(yours, colors.HIT, size=9, marker="X")
