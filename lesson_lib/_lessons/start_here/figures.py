"""Lesson 00: the set-up check, and a vector to drag."""

import math
from typing import Any

from lesson_lib._lessons.shared.drawing import draw_legs, place_sliders
from lesson_lib.any_shape import overlaps
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, num, sheet, slider, verdict
from lesson_lib.live.caption import nums_for
from lesson_lib.shapes import Circle
from lesson_lib.vector import Vec2


def setup_check() -> LiveFigure:
    """A ball to drag into a ring. If that works, so does the whole course."""
    fig = sheet(height=130)
    pen = Pen(add_stage(fig, (10, 5, 640, 120), (0, 128), (0, 24), numbers=False))
    ring = Circle(110, 12, 10)
    pen.arrow((32, 12), (94, 12), colors.GRID, width=6)

    def draw(x: int) -> list[Any]:
        ball = Circle(x, 12, 8)
        arrived = overlaps(ball.center, ring)
        pen.shape(ring, colors.CLEAR if arrived else colors.SECOND, width=4, dashed=not arrived)
        pen.shape(ball, colors.FIRST, fill=0.5)
        if arrived:
            return [[verdict(False, tr("It works")), tr("Your computer is ready for the course.")]]
        return [tr("Drag the ball into the ring. If it won't move, read the table below.")]

    return LiveFigure(
        fig,
        draw,
        {"x": slider("x", 18, 10, 110, color=colors.FIRST)},
        handles=[Handle("x", at=lambda x: (x, 12))],
        description=tr("A ball on the left, and a ring on the right to drag it into."),
    )


def vector() -> LiveFigure:
    """A vector with its triangle, and the same direction on a circle of radius 1."""
    fig = sheet()
    ax = add_stage(fig, (34, 44, 336, 336), (-6, 6), (-6, 6), grid=2, title=tr("The vector"))
    lens = add_stage(
        fig, (392, 62, 260, 260), (-1.6, 1.6), (-1.6, 1.6), numbers=False, title=tr("Length 1")
    )
    pen, unit_pen = Pen(ax), Pen(lens)
    for each, reach in (pen, 6), (unit_pen, 1.6):
        each.lines([((-reach, 0), (reach, 0)), ((0, -reach), (0, reach))], colors.GHOST, width=1)
        each.circles([(0, 0)], 1, colors.GHOST, fill=0.06, width=1.5)
    pen.label((5.3, 0), "+x", colors.GHOST, offset=(0, -10))
    pen.label((0, 5.4), "+y", colors.GHOST, offset=(-14, 0))

    def draw(x: float, y: float) -> list[str]:
        arrow = Vec2(x, y)
        heading, (cos, sin) = arrow.heading, arrow.unit()
        (length,) = nums_for(lambda n: n and (num(x / n, 2), num(y / n, 2)), arrow.length, places=2)
        _draw_triangle(pen, arrow)
        pen.arc((0, 0), 1, 0, heading, colors.MEASURE, fill=0.25)
        pen.arrow((0, 0), arrow - arrow.unit() * min(0.35, arrow.length), colors.FIRST, width=4)
        across, down = (f"({num(part)})" if part < 0 else num(part) for part in arrow)
        equals = "=" if math.isclose(float(length), arrow.length) else "≈"
        parts = {"x": across, "y": down, "equals": equals, "length": length}
        first = tr("length = √({x}² + {y}²) {equals} {length}", **parts)
        if not any(arrow):
            unit_pen.label((0, 0), "?", colors.HIT, size=36, bold=True)
            return [first, tr("With no length there is no direction."), tr("0 / 0 has no answer.")]
        unit_pen.arc((0, 0), 0.35, 0, heading, colors.MEASURE, fill=0.25)
        draw_legs(unit_pen, Vec2(0, 0), arrow.unit(), "cos", "sin")
        unit_pen.arrow((0, 0), (cos, sin), colors.FIRST, width=4)
        unit_pen.label((0, 1.35), f"{num(heading, 0)}°", colors.MEASURE, size=16, bold=True)
        return [
            first,
            f"cos = {num(x)} / {length} = {num(cos, 2)}, \u2003"
            f"sin = {num(y)} / {length} = {num(sin, 2)}",
            tr("heading = {degrees}°", degrees=num(heading)),
        ]

    return LiveFigure(
        fig,
        draw,
        place_sliders((4, 3), [(-5, 5)] * 2, 0.1),
        handles=[Handle("x", "y")],
        presets={
            tr("Straight down"): {"x": 0, "y": 4},
            tr("Straight up"): {"x": 0, "y": -4},
            tr("Mirrored"): {"x": -4, "y": 3},
            tr("Almost left"): {"x": -5, "y": 0.1},
            tr("No length"): {"x": 0, "y": 0},
        },
        description=tr(
            "An arrow from the origin, with its x and y as the legs of a right triangle. Beside it "
            "is the same arrow shrunk to length 1, whose legs are the cosine and the sine."
        ),
    )


def _draw_triangle(pen: Pen, arrow: Vec2) -> None:
    """Near the edge, or beside the grip, there is no room for y's label outside its leg."""
    (x, y), down = arrow, f"y = {num(arrow.y)}"
    has_room = abs(x) <= 3 and abs(y) >= 1.2
    draw_legs(pen, Vec2(0, 0), arrow, f"x = {num(x)}", down if has_room else "")
    if has_room or not y:
        return
    fits_inside = abs(y) >= 2.8 and len(down) < 2 * abs(x)
    if fits_inside or abs(y) > 4.5:
        place, inward = (x, math.copysign(0.7, y)), (math.copysign(5, -x), 0)
        pen.label(place, down, align="right" if x > 0 else "left", offset=inward)
    else:
        pen.label((max(-4.5, min(x, 4.5)), y), down, offset=(0, 19 if y > 0 else -19))
