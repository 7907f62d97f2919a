"""A box's two windows of time against a wall, and its slide through a tile map."""

import math
from typing import Any

from lesson_lib._lessons.shared.convex import draw_shape, pair
from lesson_lib._lessons.shared.levels import level
from lesson_lib._lessons.shared.tiles import draw_tiles
from lesson_lib._support import ranges
from lesson_lib._support.any_kind import shifted
from lesson_lib._support.track import slide_path
from lesson_lib.any_shape import closest_point
from lesson_lib.language import tr
from lesson_lib.live import (
    Handle,
    LiveFigure,
    Pen,
    add_plot,
    add_stage,
    colors,
    num,
    sheet,
    slider,
    stage,
    verdict,
)
from lesson_lib.motion import slide, sweep
from lesson_lib.shapes import Rect
from lesson_lib.vector import Vec2

_WALL, _SIDE = Rect(60, 15, 10, 20), 10
_ROOM = level("""
    ##############
    #............#
    #......#..#..#
    #..##..#..#..#
    #......#.....#
    #............#
    #............#
    ##############
""")
_BOX = 0.75


def windows() -> LiveFigure:
    """When a moving box's shadows overlap a wall's, on each axis, along a line of time."""
    fig = sheet()
    ax = add_stage(fig, (38, 24, 604, 252), (0, 120), (0, 50), grid=10)
    timeline = add_plot(fig, (110, 288, 532, 76), (-0.25, 1.25), (2, 0))
    timeline.set_yticks([0.5, 1.5], [tr("x window"), tr("y window")], fontsize=11)
    timeline.set_xticks([0, 0.25, 0.5, 0.75, 1], ["t = 0", "0.25", "0.5", "0.75", "t = 1"])
    timeline.grid(False, axis="y")
    pen, clock = Pen(ax), Pen(timeline)
    for band in Rect(_WALL.x, 0, _WALL.width, 50), Rect(0, _WALL.y, 120, _WALL.height):
        pen.shape(band, colors.SECOND, fill=0.1, width=0)
    draw_shape(pen, _WALL, colors.SECOND)

    def draw(x: int, y: int, dx: int, dy: int, t: float) -> list[Any]:
        box, motion = Rect(x, y, _SIDE, _SIDE), Vec2(dx, dy)
        end, hit = shifted(box, motion), sweep(box, motion, _WALL)
        pen.lines(zip(box.corners, end.corners, strict=True), colors.FIRST, width=1, alpha=0.35)
        pen.shape(box, colors.FIRST, fill=0, width=1.5)
        draw_shape(pen, end, colors.GHOST, ghost=True)
        pen.line([box.center, end.center], colors.GHOST, width=2, dashed=True)
        draw_shape(pen, shifted(box, motion * t), colors.FIRST)
        spans = [(float(low), float(high)) for low, high in ranges.windows(box, motion, _WALL)]
        _draw_timeline(clock, spans, t)
        told = tr("x window: {x}. y window: {y}.", x=_span(*spans[0]), y=_span(*spans[1]))
        if hit is None:
            return [told, [verdict(False), tr("They are never both open during the move.")]]
        there = shifted(box, motion * hit.time)
        pen.shape(there, colors.HIT, fill=0.25)
        pen.arrow(there.center, there.center + hit.normal * 11, colors.MEASURE, width=3.5)
        numbers = {"time": num(hit.time, 2), "normal": pair(hit.normal)}
        return [told, [verdict(True), tr("time {time}, normal {normal}", **numbers)]]

    return LiveFigure(
        fig,
        draw,
        {
            "x": slider(tr("box x"), 10, 0, 110, color=colors.FIRST),
            "y": slider(tr("box y"), 1, 0, 40, color=colors.FIRST),
            "dx": slider(tr("motion x"), 80, -110, 110),
            "dy": slider(tr("motion y"), 32, -40, 40),
            "t": slider(tr("time t"), 0, 0, 1, step=0.01, color=colors.MEASURE),
        },
        handles=[
            *_box_handles(_SIDE, Rect(1, 1, 118, 48)),
            Handle("t", at=lambda t: (t, 1), color=colors.MEASURE, ax=timeline),
        ],
        presets={
            tr("Near miss"): {"x": 20, "y": 22, "dx": 36, "dy": 18},
            tr("Straight across"): {"y": 20, "dy": 0},
            tr("Grazing"): {"y": 5, "dy": 0},
            tr("Just arriving"): {"y": 20, "dx": 40, "dy": 0},
            tr("Leaving"): {"x": 50, "y": 20, "dx": -30, "dy": -10},
            tr("Starts inside"): {"x": 54, "y": 20, "dx": 40, "dy": -10},
        },
        description=tr(
            "A box moves past a wall. Two bars on a line of time show when their shadows overlap "
            "on the x axis and on the y axis. The hit is the first moment that is in both bars."
        ),
    )


def _box_handles(side: float, view: Rect) -> list[Handle]:
    """One grip on the box, and one on the tip of its motion that never leaves the view."""

    def aim(point: Vec2, x: float, y: float) -> dict[str, float]:
        dx, dy = point - Rect(x, y, side, side).center
        return {"dx": dx, "dy": dy}

    return [
        Handle(
            "x",
            "y",
            at=lambda x, y: Rect(x, y, side, side).center,
            shape=lambda x, y: Rect(x, y, side, side),
        ),
        Handle(
            "dx",
            "dy",
            at=lambda x, y, dx, dy: closest_point(view, Rect(x + dx, y + dy, side, side).center),
            move=aim,
            color=colors.GHOST,
        ),
    ]


def _span(opens: float, closes: float) -> str:
    if math.isinf(opens):
        return tr("always") if opens < 0 else tr("never")
    return tr("{start} to {end}", start=num(opens, 2), end=num(closes, 2))


def _draw_timeline(pen: Pen, spans: list[tuple[float, float]], now: float) -> None:
    def bar(start: float, end: float, top: float, bottom: float, color: str, fill: float) -> None:
        start, end = max(start, -1), min(end, 2)
        if start < end:
            corners = [(start, top), (end, top), (end, bottom), (start, bottom)]
            pen.polygon(corners, color, fill=fill, width=0)

    for row, (opens, closes) in enumerate(spans):
        bar(opens, closes, row + 0.2, row + 0.8, colors.SECOND, 0.85)
    (x_opens, x_closes), (y_opens, y_closes) = spans
    bar(max(x_opens, y_opens, 0), min(x_closes, y_closes, 1), 0, 2, colors.HIT, 0.5)
    for start, end in (-1, 0), (1, 2):  # before and after the move
        bar(start, end, 0, 2, colors.GRID, 0.7)
    pen.line([(now, 0), (now, 2)], colors.MEASURE)


def sliding() -> LiveFigure:
    """A box asks for a move through a tile map, and `slide` says where it ends up."""
    fig, ax = stage(_ROOM.width, _ROOM.height, grid=1)
    pen = Pen(ax)
    draw_tiles(pen, _ROOM)

    def draw(x: float, y: float, dx: float, dy: float) -> list[Any]:
        box, motion = Rect(x, y, _BOX, _BOX), Vec2(dx, dy)
        if _ROOM.collides(box):
            pen.shape(box, colors.HIT, fill=0.6)
            return [
                [verdict(True, tr("Refused")), tr("The box starts in a wall.")],
                tr("slide raises ValueError. Drag the box out of the wall."),
            ]
        *stops, end = slide_path(box, motion, _ROOM)
        pen.line([box.center, box.center + motion], colors.GHOST, width=2, dashed=True)
        draw_shape(pen, shifted(box, motion), colors.GHOST, ghost=True)
        pen.shape(box, colors.FIRST, fill=0.1, width=1.5)
        pen.shape(end, colors.FIRST, fill=0.5, width=3)
        for stop in stops:  # on top, because the last may be just where the box ends
            pen.shape(stop, colors.HIT, fill=0.15, width=3)
        pen.line([each.center for each in (box, *stops, end)], colors.MEASURE, width=3.5)
        pen.dots([end.center], colors.MEASURE)
        moves = {"wanted": pair(motion, 2), "made": pair(end.center - box.center, 2)}
        return [
            [verdict(bool(stops)), tr("Walls met: {count}", count=len(stops))],
            tr("It asks for {wanted}, and moves {made}.", **moves),
        ]

    def take_the_move(live: LiveFigure) -> None:
        values = live.values
        box = Rect(values["x"], values["y"], _BOX, _BOX)
        if not _ROOM.collides(box):
            end = slide(box, (values["dx"], values["dy"]), _ROOM)
            live.set(x=end.x, y=end.y)

    return LiveFigure(
        fig,
        draw,
        {
            "x": slider(tr("box x"), 1.5, 0, 13.25, step=0.125, color=colors.FIRST),
            "y": slider(tr("box y"), 4.25, 0, 7.25, step=0.125, color=colors.FIRST),
            "dx": slider(tr("motion x"), 7, -40, 40, step=0.125),
            "dy": slider(tr("motion y"), 3, -40, 40, step=0.125),
        },
        handles=_box_handles(_BOX, Rect(0.25, 0.25, _ROOM.width - 0.5, _ROOM.height - 0.5))[::-1],
        buttons={tr("Take the move"): take_the_move},
        presets={
            tr("Seams"): {"y": 6.25, "dx": 9, "dy": 0.75},
            tr("Into a corner"): {"x": 8.5, "y": 5, "dx": 4.75, "dy": 2.25},
            tr("Very fast"): {"y": 2, "dx": 40, "dy": 0},
            tr("In a wall"): {"x": 3.5, "y": 3.5},
        },
        description=tr(
            "A box in a tile map asks for a move that ends inside a wall. Its real path meets "
            "the wall and then slides along it."
        ),
    )
