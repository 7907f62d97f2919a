"""Lesson 03: the closest point, the nine regions, and the outline of all centres that hit."""

from dataclasses import replace
from typing import Any

from ipywidgets import Checkbox

from lesson_lib._lessons.shared import drawing
from lesson_lib._lessons.shared.drawing import CIRCLE, HEIGHT, RECT, WIDTH, Movable, band
from lesson_lib.any_shape import closest_point
from lesson_lib.collision import circle_rect_overlap
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure, Pen, colors, stage, verdict
from lesson_lib.shapes import Circle, Rect
from lesson_lib.vector import Vec2

_BALL = Movable("ball", colors.FIRST, Circle, CIRCLE)
_BOX = Movable("box", colors.SECOND, Rect, RECT)


def nine_regions() -> LiveFigure:
    """A circle to drag round a rectangle, with the closest point sliding after it."""
    fig, ax = stage(WIDTH, HEIGHT, grid=20)
    ax.grid(False)
    pen = Pen(ax)

    def draw(outline: bool, square: bool, **values: int) -> list[Any]:
        ball, box = _BALL.at(values), _BOX.at(values)
        closest, hit = closest_point(box, ball.center), circle_rect_overlap(ball, box)
        if outline:
            zone = drawing.hit_zone(box, ball, ball.center)
            pen.polygon(zone, colors.HIT, fill=0.06, width=2, dashed=True)
        _draw_box(pen, box, ball.center - closest)
        if square:
            drawing.draw_square_round(pen, ball, _BALL.color)
        drawing.draw_reach(pen, ball, closest, hit)
        return [
            [verdict(hit), drawing.squares_compared(ball.center - closest, ball.radius, hit)],
            _clamped("x", ball.x, box.left, box.right, closest.x),
            _clamped("y", ball.y, box.top, box.bottom, closest.y),
        ]

    controls = _BALL.controls(tr("ball"), 26, 12, 10) | _BOX.controls(tr("box"), 44, 26, 40, 22)
    controls["outline"] = Checkbox(True, description=tr("Outline of hits"), indent=False)
    controls["square"] = Checkbox(description=tr("Square round the ball"), indent=False)
    return LiveFigure(
        fig,
        draw,
        controls,
        # The box's grip is at its centre, where it cannot hide a closest corner.
        handles=[_BALL.handle(), replace(_BOX.handle(), at=lambda **v: _BOX.at(v).center)],
        on_change=lambda live, _: drawing.keep_within(live, WIDTH, HEIGHT, "box_"),
        presets={
            tr("On an edge"): _BALL.values(66, 19, 10),
            tr("Near a corner"): _BALL.values(86, 20, 15)
            | {"box_x": 34, "box_y": 32, "square": True},
            tr("Touching"): _BALL.values(92, 54, 10),
            tr("Centre inside"): _BALL.values(75, 37, 7),
        },
        description=tr(
            "A circle near a rectangle, whose sides divide the screen into nine regions. A line "
            "joins the circle's centre to the rectangle's closest point. A rounded outline "
            "surrounds every centre that would hit."
        ),
    )


def _clamped(axis: str, value: float, low: float, high: float, result: float) -> str:
    numbers = {"value": value, "low": low, "high": high, "result": result}
    return tr("closest {axis}: {value} clamped to {low}…{high} is {result}", axis=axis, **numbers)


def _draw_box(pen: Pen, box: Rect, away: Vec2) -> None:
    """The box among its nine regions. The one that lies `away` from it is tinted and named."""
    xs, ys = (0, box.left, box.right, WIDTH), (0, box.top, box.bottom, HEIGHT)
    column, row = (1 + (part > 0) - (part < 0) for part in away)
    (left, right), (top, bottom) = xs[column : column + 2], ys[row : row + 2]
    pen.polygon(band(left, right, top, bottom), colors.MEASURE, fill=0.09, width=0)
    borders = [((x, 0), (x, HEIGHT)) for x in xs[1:3]] + [((0, y), (WIDTH, y)) for y in ys[1:3]]
    pen.lines(borders, colors.GHOST, width=1)
    pen.shape(box, _BOX.color, fill=0.3, width=3)
    name = (tr("inside"), tr("edge"), tr("corner"))[(column != 1) + (row != 1)]
    x, dx = (right, -6) if column == 2 else (left, 6)
    y, dy = (bottom, -11) if row else (top, 11)
    side: Any = "right" if column == 2 else "left"
    pen.label((x, y), name, colors.MEASURE, align=side, offset=(dx, dy), bold=True)
