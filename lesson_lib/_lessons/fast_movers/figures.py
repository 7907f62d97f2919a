"""Lesson 12: a bullet that jumps a wall, the moment of impact, and sliding through a map."""

import functools
import math
from typing import Any

from lesson_lib._lessons.shared import drawing
from lesson_lib._lessons.shared.drawing import box_handles, box_sliders, draw_shape, pair
from lesson_lib._lessons.shared.levels import level
from lesson_lib._lessons.shared.tiles import map_stage
from lesson_lib.collision import rects_overlap
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_plot, colors, num, slider, verdict
from lesson_lib.motion import slide, slide_with_stops, sweep
from lesson_lib.motion import windows as windows_of
from lesson_lib.shapes import Rect, shifted
from lesson_lib.vector import Vec2

# One bullet fired twice: tested at each frame, and swept between frames.

_WIDTH, _START, _LENGTH = 120, 2, 4
_SLOWEST, _FASTEST, _STEP = 2, 60, 0.5
_LANES, _SCALE_Y = (16, 41), 63  # where the two bullets fly, and where the speeds are marked


def bullet() -> LiveFigure:
    """A speed slider makes a bullet pass through a thin wall, unless its moves are swept."""
    fig, pen = drawing.pen_on_sheet((8, 6, 644, 378), (0, _WIDTH), (0, 70.4), numbers=False)
    pen.lines([((0, y), (_WIDTH, y)) for y in (26.5, 51.5)], colors.GRID, width=2)
    titles = tr("Test each frame"), tr("Sweep each move"), tr("Speeds that jump the wall")
    for title, y in zip(titles, (4, 30, 55), strict=True):
        pen.label((2, y), title, size=13, bold=True, align="left")
    pen.line([_on_scale(_SLOWEST), _on_scale(_FASTEST)], colors.GHOST, width=1.5)
    for mark in range(10, _FASTEST + 1, 10):
        pen.label(_on_scale(mark), str(mark), colors.WALL, size=11, offset=(0, 18))

    def draw(speed: float, wall_x: float, thickness: float) -> list[Any]:
        wall = Rect(wall_x, 0, thickness, 100)
        for y in _LANES:
            pen.shape(Rect(wall_x, y - 8, thickness, 16), colors.WALL, fill=1, width=0)
        pen.lines(_jumping_bars(wall), colors.HIT, width=3.2)
        return [_draw_tested(pen, speed, wall), _draw_swept(pen, speed, wall)]

    return LiveFigure(
        fig,
        draw,
        {
            "speed": slider(tr("speed"), 20, _SLOWEST, _FASTEST, step=_STEP, color=colors.FIRST),
            "wall_x": slider(tr("wall x"), 74, 50, 105, step=0.5),
            "thickness": slider(tr("thickness"), 2, 0.5, 14, step=0.5),
        },
        handles=[
            Handle("speed", at=_on_scale, move=lambda point: {"speed": (point.x - _START) / 1.9}),
            Handle(
                "wall_x",
                at=lambda wall_x, thickness: (wall_x + thickness / 2, 6),
                shape=lambda wall_x, thickness: Rect(wall_x - 2, 6, thickness + 4, 44),
                color=colors.WALL,
            ),
        ],
        presets={
            tr("Slow"): {"speed": 5},
            tr("Just too fast"): {"speed": 6, "wall_x": 72},
            tr("Fast but lucky"): {"speed": 36},
            tr("Thick wall"): {"speed": 44, "thickness": 14},
        },
        description=tr(
            "A bullet is drawn at every frame of its flight toward a thin wall. Tested only at "
            "each frame, it jumps over the wall. Swept between frames, it stops at the wall."
        ),
    )


def _on_scale(speed: float) -> tuple[float, float]:
    return _START + speed * 1.9, _SCALE_Y


def _at(frame: float, speed: float, lane: int = 0) -> Rect:
    return Rect(_START + frame * speed, _LANES[lane] - 2, _LENGTH, 4)


def _last_clear_frame(speed: float, wall: Rect) -> int:
    return math.floor((wall.left - _START - _LENGTH) / speed)


def _jumps(speed: float, wall: Rect) -> bool:
    return not rects_overlap(_at(_last_clear_frame(speed, wall) + 1, speed), wall)


@functools.lru_cache(maxsize=1)
def _jumping_bars(wall: Rect) -> list[list[tuple[float, float]]]:
    speeds = (_SLOWEST + i * _STEP for i in range(int((_FASTEST - _SLOWEST) / _STEP) + 1))
    spots = (_on_scale(speed) for speed in speeds if _jumps(speed, wall))
    return [[(x, y - 2), (x, y + 2)] for x, y in spots]


def _draw_frames(pen: Pen, count: int, speed: float, lane: int) -> None:
    y = _LANES[lane]
    corners = [(_at(frame, speed).x / _LENGTH, (y - 2) / _LENGTH) for frame in range(count)]
    pen.cells(corners, colors.FIRST, size=_LENGTH, fill=0.3, width=1.5)
    for frame in range(0, count, math.ceil(6 / speed)):
        pen.label(_at(frame, speed, lane).center, str(frame), colors.WALL, size=11, offset=(0, 18))


def _draw_tested(pen: Pen, speed: float, wall: Rect) -> list[str]:
    frame = _last_clear_frame(speed, wall) + 1
    before, after = _at(frame - 1, speed), _at(frame, speed)
    if not _jumps(speed, wall):
        _draw_frames(pen, frame, speed, 0)
        pen.shape(after, colors.HIT, fill=0.8)
        return [verdict(True), tr("Tested: frame {frame} happens to be in the wall.", frame=frame)]
    _draw_frames(pen, math.ceil((_WIDTH - _START) / speed), speed, 0)
    y = before.top - 2
    pen.arrow((before.center.x, y), (after.center.x, y), colors.FIRST)
    jump = tr("Tested: it jumps the wall between frames {one} and {two}.", one=frame - 1, two=frame)
    return [verdict(False), jump]


def _draw_swept(pen: Pen, speed: float, wall: Rect) -> list[str]:
    frame = 0
    while not (hit := sweep(_at(frame, speed, 1), (speed, 0), wall)):
        frame += 1
    start, stop = _at(frame, speed, 1), _at(frame + hit.time, speed, 1)
    trail = Rect(_START, stop.top, stop.right - _START, stop.height)
    pen.shape(trail, colors.FIRST, fill=0.1, width=0)
    _draw_frames(pen, frame + 1, speed, 1)
    pen.shape(_at(frame + 1, speed, 1), colors.GHOST, fill=0, width=1.5, dashed=True)
    y = start.top - 2
    pen.arrow((start.center.x, y), (stop.center.x, y), colors.MEASURE)
    pen.shape(stop, colors.HIT, fill=0.8)
    numbers = {"time": num(hit.time, 2), "one": frame, "two": frame + 1}
    return [verdict(True), tr("Swept: {time} of the way from frame {one} to {two}.", **numbers)]


# A box's two windows of time against a wall, and its slide through a tile map.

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
    fig, pen = drawing.pen_on_sheet((38, 24, 604, 252), (0, 120), (0, 50), grid=10)
    timeline = add_plot(fig, (110, 288, 532, 76), (-0.25, 1.25), (2, 0))
    timeline.set_yticks([0.5, 1.5], [tr("x window"), tr("y window")], fontsize=11)
    timeline.set_xticks([0, 0.25, 0.5, 0.75, 1], ["t = 0", "0.25", "0.5", "0.75", "t = 1"])
    timeline.grid(False, axis="y")
    clock = Pen(timeline)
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
        spans = [(float(low), float(high)) for low, high in windows_of(box, motion, _WALL)]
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
        box_sliders((10, 1), (110, 40), (80, 32), (110, 40), 1)
        | {"t": slider(tr("time t"), 0, 0, 1, step=0.01, color=colors.MEASURE)},
        handles=[
            *box_handles(_SIDE, Rect(1, 1, 118, 48)),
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


def _span(opens: float, closes: float) -> str:
    if math.isinf(opens):
        return tr("always") if opens < 0 else tr("never")
    return tr("{start} to {end}", start=num(opens, 2), end=num(closes, 2))


def _draw_timeline(pen: Pen, spans: list[tuple[float, float]], now: float) -> None:
    def bar(start: float, end: float, top: float, bottom: float, color: str, fill: float) -> None:
        start, end = max(start, -1), min(end, 2)
        if start < end:
            pen.polygon(drawing.band(start, end, top, bottom), color, fill=fill, width=0)

    for row, (opens, closes) in enumerate(spans):
        bar(opens, closes, row + 0.2, row + 0.8, colors.SECOND, 0.85)
    (x_opens, x_closes), (y_opens, y_closes) = spans
    bar(max(x_opens, y_opens, 0), min(x_closes, y_closes, 1), 0, 2, colors.HIT, 0.5)
    for start, end in (-1, 0), (1, 2):  # before and after the move
        bar(start, end, 0, 2, colors.GRID, 0.7)
    pen.line([(now, 0), (now, 2)], colors.MEASURE)


def sliding() -> LiveFigure:
    """A box asks for a move through a tile map, and `slide` says where it ends up."""
    fig, pen = map_stage(_ROOM)

    def draw(x: float, y: float, dx: float, dy: float) -> list[Any]:
        box, motion = Rect(x, y, _BOX, _BOX), Vec2(dx, dy)
        if _ROOM.collides(box):
            pen.shape(box, colors.HIT, fill=0.6)
            return [
                [verdict(True, tr("Refused")), tr("The box starts in a wall.")],
                tr("slide raises ValueError. Drag the box out of the wall."),
            ]
        move, stops = slide_with_stops(box, motion, _ROOM)
        end = move.rect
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
        box_sliders((1.5, 4.25), (13.25, 7.25), (7, 3), (40, 40), 0.125),
        handles=box_handles(_BOX, Rect(0.25, 0.25, _ROOM.width - 0.5, _ROOM.height - 0.5))[::-1],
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
