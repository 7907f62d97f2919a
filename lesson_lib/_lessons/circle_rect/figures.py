"""Lesson 03: the closest point, the nine regions, and the outline of all centres that hit."""

from dataclasses import replace
from typing import Any

from ipywidgets import Checkbox

from lesson_lib._lessons.shared.drawing import (
    CIRCLE,
    HEIGHT,
    RECT,
    WIDTH,
    Movable,
    draw_reach,
    draw_square_round,
    hit_zone,
    keep_within,
    squares_compared,
)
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
        region = _draw_regions(pen, box, ball.center, closest)
        if outline:
            zone = hit_zone(box, ball, ball.center)
            pen.polygon(zone, colors.HIT, fill=0.06, width=2, dashed=True)
        pen.shape(box, _BOX.color, fill=0.3, width=3)
        _name_region(pen, *region)
        if square:
            draw_square_round(pen, ball, _BALL.color)
        draw_reach(pen, ball, closest, hit)
        return [
            [verdict(hit), squares_compared(ball.center - closest, ball.radius, hit)],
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
        on_change=lambda live, _: keep_within(live, WIDTH, HEIGHT, "box_"),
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
    return tr(
        "closest {axis}: {value} clamped to {low}…{high} is {result}",
        axis=axis,
        value=value,
        low=low,
        high=high,
        result=result,
    )


def _draw_regions(pen: Pen, box: Rect, center: Vec2, closest: Vec2) -> tuple[int, int, Vec2]:
    """Tint the region that holds the centre. Gives its column, its row and its outer corner."""
    xs, ys = (0, box.left, box.right, WIDTH), (0, box.top, box.bottom, HEIGHT)
    column, row = (1 + (away > 0) - (away < 0) for away in center - closest)
    (left, right), (top, bottom) = xs[column : column + 2], ys[row : row + 2]
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    pen.polygon(corners, colors.MEASURE, fill=0.09, width=0)
    borders = [((x, 0), (x, HEIGHT)) for x in xs[1:3]] + [((0, y), (WIDTH, y)) for y in ys[1:3]]
    pen.lines(borders, colors.GHOST, width=1)
    return column, row, Vec2(right if column == 2 else left, top if row == 0 else bottom)


def _name_region(pen: Pen, column: int, row: int, corner: Vec2) -> None:
    name = (tr("inside"), tr("edge"), tr("corner"))[(column != 1) + (row != 1)]
    right = column == 2
    offset = -6 if right else 6, 11 if row == 0 else -11
    pen.label(
        corner, name, colors.MEASURE, align="right" if right else "left", offset=offset, bold=True
    )
