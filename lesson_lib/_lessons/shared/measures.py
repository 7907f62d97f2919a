"""The measuring marks that lessons 00 to 04 share."""

from lesson_lib.live import Pen, colors, num
from lesson_lib.live._caption import nums_for
from lesson_lib.shapes import Circle, Rect
from lesson_lib.vector import Vec2


def draw_legs(pen: Pen, start: Vec2, end: Vec2, across: str, down: str) -> None:
    """The right triangle under a line, with each leg's label on the outside."""
    corner = Vec2(end.x, start.y)
    pen.polygon([start, corner, end], colors.MEASURE, fill=0.08, width=0)
    pen.line([start, corner, end], colors.INK, width=1.8, dashed=True)
    if end.x != start.x:
        pen.label((start + corner) / 2, across, offset=(0, -13 if end.y >= start.y else 13))
    if down and end.y != start.y:
        right = end.x >= start.x
        side = (8 if right else -8, 0)
        pen.label((corner + end) / 2, down, offset=side, align="left" if right else "right")


def draw_reach(pen: Pen, circle: Circle, closest: Vec2, hit: bool) -> None:
    """A circle, and the line from its centre to the closest point of something."""
    pen.shape(circle, colors.FIRST, width=3)
    pen.line([circle.center, closest], colors.MEASURE, width=3)
    pen.dots([closest], colors.HIT if hit else colors.MEASURE, size=13, marker="X" if hit else "o")


def draw_square_round(pen: Pen, circle: Circle, color: str) -> None:
    """The upright square that a cruder test would put in the circle's place."""
    side = 2 * circle.radius
    square = Rect(circle.x - circle.radius, circle.y - circle.radius, side, side)
    pen.shape(square, color, fill=0.12, width=2, dashed=True)


def squares_compared(offset: Vec2, reach: float, hit: bool) -> str:
    """Such as "3² + 4² = 25 < 36 = 6²". The sum is that of the legs as they are shown."""
    limit = reach * reach
    dx, dy = nums_for(lambda x, y: x * x + y * y < limit, abs(offset.x), abs(offset.y))
    total = float(dx) * float(dx) + float(dy) * float(dy)
    (squared,) = nums_for(lambda shown: shown < limit, total)
    equals = "=" if abs(float(squared) - total) < 1e-9 else "≈"
    return f"{dx}² + {dy}² {equals} {squared} {'<' if hit else '≥'} {num(limit)} = {num(reach)}²"
