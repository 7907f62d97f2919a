"""One bullet fired twice: tested at each frame, and swept between frames."""

import functools
import math
from typing import Any

from lesson_lib.collision import rects_overlap
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, num, sheet, slider, verdict
from lesson_lib.motion import sweep
from lesson_lib.shapes import Rect

_WIDTH, _START, _LENGTH = 120, 2, 4
_SLOWEST, _FASTEST, _STEP = 2, 60, 0.5
_LANES, _SCALE_Y = (16, 41), 63  # where the two bullets fly, and where the speeds are marked


def bullet() -> LiveFigure:
    """A speed slider makes a bullet pass through a thin wall, unless its moves are swept."""
    fig = sheet()
    ax = add_stage(fig, (8, 6, 644, 378), (0, _WIDTH), (0, 70.4), numbers=False)
    pen = Pen(ax)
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
        if bars := _jumping_bars(wall):
            pen.lines(bars, colors.HIT, width=3.2)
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
            Handle(
                "speed",
                at=_on_scale,
                move=lambda point: {"speed": (point.x - _on_scale(0)[0]) / 1.9},
            ),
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
    return 2 + speed * 1.9, _SCALE_Y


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
