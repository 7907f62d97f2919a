"""Lesson 17: a ray that walks the grid, and a bullet that bounces off its walls."""

import itertools
import math
from typing import Any

from lesson_lib._lessons.shared.drawing import pair
from lesson_lib._lessons.shared.levels import level
from lesson_lib._lessons.shared.tiles import map_stage
from lesson_lib.any_shape import overlaps
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, colors, num, slider, verdict
from lesson_lib.rays import raycast
from lesson_lib.shapes import Rect, Segment
from lesson_lib.vector import Vec2

_YARD = level("""
    ............
    ............
    .......##...
    .......##...
    ..#.........
    ...#......#.
    ..........#.
""")
_MOST_STEPS = 18
_GUARD = [".bbyb.", "bbbbbb", "skssks", "ssssss", "bbbbbb", ".b..b."]
_THIEF = [".oooo.", "oooooo", "kwkkwk", "oooooo", ".oooo.", ".o..o."]


def _ends(*places: float, **more: float) -> dict[str, float]:
    return dict(zip(("x", "y", "end_x", "end_y"), places, strict=True)) | more


def _yard(*places: float) -> tuple[Any, Pen, dict[str, Any], list[Handle]]:
    """The map, with sliders and grips for the two ends of a ray."""
    (fig, pen), (x, y, end_x, end_y) = map_stage(_YARD), places
    controls = {
        "x": slider(tr("start x"), x, 0, _YARD.width, step=0.25, color=colors.FIRST),
        "y": slider(tr("start y"), y, 0, _YARD.height, step=0.25, color=colors.FIRST),
        "end_x": slider(tr("aim x"), end_x, 0, _YARD.width, step=0.25, color=colors.SECOND),
        "end_y": slider(tr("aim y"), end_y, 0, _YARD.height, step=0.25, color=colors.SECOND),
    }
    return fig, pen, controls, [Handle("end_x", "end_y", color=colors.SECOND), Handle("x", "y")]


# The walk, one crossing at a time


def walk() -> LiveFigure:
    """A ray crosses the grid lines in order, and looks only at the cells that it enters."""
    fig, pen, controls, handles = _yard(1.5, 0.5, 11.5, 4.5)

    def draw(x: float, y: float, end_x: float, end_y: float, steps: int) -> list[Any]:
        start, end = Vec2(x, y), Vec2(end_x, end_y)
        motion = end - start
        hit = raycast(start, motion, _YARD)
        stop = round(hit.time, 9) if hit else 1
        across, down = _line_times(x, end_x), _line_times(y, end_y)
        times = [0, *sorted({time for time in across + down if time < stop}), stop]
        middles = [start + motion * ((a + b) / 2) for a, b in itertools.pairwise(times)]
        cells = [_floor_at(middle) for middle in middles[: steps + 1]]
        is_done = steps >= len(middles) - (hit is None) or stop == 0
        now = stop if is_done else times[steps]
        pen.cells(cells, colors.FIRST, fill=0.18)
        for picture, place in (_GUARD, start), (_THIEF, end):  # each beside its grip
            pen.sprite(picture, place + Vec2(0.65 if place.x < 1 else -0.65, 0), size=0.7)
        pen.line([start, end], colors.GHOST, width=2, dashed=True)
        pen.line([start, start + motion * now], colors.FIRST, width=4)
        pen.dots([start + motion * time for time in times[1:-1][:steps]], colors.FIRST)
        if not is_done:
            pen.cells(cells[-1:], colors.FIRST, fill=0.15, width=3)
            return _draw_choice(pen, start, motion, now, across, down)
        if hit is None:
            return [[verdict(False), tr("The ray reaches its end, so the view is clear.")]]
        there = start + motion * hit.time
        pen.cells([hit.cell], colors.HIT, fill=0.7, width=3)
        pen.arrow(there, there + hit.normal * 0.9, colors.MEASURE, width=3.5)
        numbers = {"time": num(hit.time, 3), "cell": pair(hit.cell), "normal": pair(hit.normal)}
        said = [verdict(True), tr("time {time}, cell {cell}, normal {normal}", **numbers)]
        ray = Segment(start, end) if any(motion) else start
        walls = [Rect(*cell, 1, 1) for cell in _YARD.walls]
        if hit.cell in _YARD.walls and not any(overlaps(ray, wall) for wall in walls):
            return [said, tr("A test against each wall on its own would let this ray through.")]
        return [said]

    def step_by(count: int) -> Any:
        return lambda live: live.set(steps=live.values["steps"] + count)

    return LiveFigure(
        fig,
        draw,
        controls | {"steps": slider(tr("crossings"), 3, 0, _MOST_STEPS, color=colors.MEASURE)},
        handles=handles,
        buttons={tr("Step back"): step_by(-1), tr("Next crossing"): step_by(1)},
        presets={
            tr("Along a seam"): _ends(4.5, 3, 11, 3, steps=_MOST_STEPS),
            tr("Between two corners"): _ends(1.5, 6.5, 5.5, 2.5, steps=_MOST_STEPS),
            tr("Grazing"): _ends(4.5, 2, 11, 2, steps=_MOST_STEPS),
            tr("Straight down"): _ends(5.5, 0.5, 5.5, 6.5, steps=2),
            tr("Starts inside"): _ends(7.25, 2.5, 2.5, 1.5, steps=_MOST_STEPS),
        },
        description=tr(
            "A ray crosses a tile map toward a wall. The cells that it has entered are shaded, "
            "and the next vertical and horizontal grid lines are marked with their times."
        ),
    )


def _floor_at(point: Vec2) -> tuple[int, int]:
    """On a grid line, a point has a cell on each side. Prefer the one that is floor."""
    cells = [_YARD.cell_at(point), _YARD.cell_at(point - (1e-9, 1e-9))]
    return min(cells, key=_YARD.is_blocked)


def _line_times(start: float, end: float) -> list[float]:
    """When the ray is on each grid line of one axis, between its two ends."""
    low, high = sorted([start, end])
    lines = range(math.floor(low) + 1, math.ceil(high))
    return sorted(round((line - start) / (end - start), 9) for line in lines)


def _draw_choice(
    pen: Pen, start: Vec2, motion: Vec2, now: float, across: list[float], down: list[float]
) -> list[Any]:
    """The next line of each kind. The sooner one is solid, and the other is dashed."""
    x_time, y_time = (min((t for t in each if t > now), default=1) for each in (across, down))
    for time, name, half in (x_time, "x", Vec2(0, 0.5)), (y_time, "y", Vec2(0.5, 0)):
        if time < 1:
            there, is_next = start + motion * time, time == min(x_time, y_time)
            width = 5 if is_next else 2.5
            pen.line([there - half, there + half], colors.MEASURE, width=width, dashed=not is_next)
            pen.dots([there], colors.MEASURE, size=11)
            # The two labels go on opposite sides of the ray.
            back = math.copysign(1.1 if abs(motion.y) > abs(motion.x) else 0.6, -motion.x)
            side = Vec2(0, -0.8) if name == "x" else Vec2(back, 0.45)
            place = there + Vec2(side.x, side.y * math.copysign(1, motion.y))
            place = Vec2(min(max(place.x, 1), 11), min(max(place.y, 0.25), 6.75))
            pen.label(place, f"t = {num(time, 3)}", colors.MEASURE, size=14, bold=True)
    x, y = (num(time, 3) if time < 1 else tr("none left") for time in (x_time, y_time))
    choice = tr("The x line comes first, so the ray steps into the next column.")
    if y_time < x_time:
        choice = tr("The y line comes first, so the ray steps into the next row.")
    elif y_time == x_time:
        choice = tr("Both lines come together, so the ray goes through a corner.")
    return [tr("Time of the next x line: {x}. Of the next y line: {y}.", x=x, y=y), choice]


# A bullet


def bullet() -> LiveFigure:
    """A bullet flies until its ray hits, and then bounces by the wall's normal."""
    fig, pen, controls, handles = _yard(1.5, 1.5, 4.5, 2.25)

    def draw(x: float, y: float, end_x: float, end_y: float, bounces: int) -> list[Any]:
        place, motion = Vec2(x, y), Vec2(end_x - x, end_y - y).unit() * 20
        for shot in range(bounces + 1):
            hit = raycast(place, motion, _YARD)
            assert hit, "the ray is longer than the map"
            there = place + motion * hit.time
            pen.line([place, there], colors.FIRST, width=4, alpha=1 - 0.08 * shot)
            pen.cells([hit.cell], colors.HIT, fill=0.5)
            away, numbers = hit.normal, {"cell": pair(hit.cell), "normal": pair(hit.normal)}
            pen.arrow(there, there + away * 0.9, colors.MEASURE, width=3.5)
            place, motion = there, motion - away * 2 * motion.dot(away)
        # A little in front of the wall, so that the map's edge does not cut it.
        pen.dots([place + away * 0.2], colors.HIT, size=16, marker="X")
        return [tr("The bullet stops at cell {cell}, where the normal is {normal}.", **numbers)]

    return LiveFigure(
        fig,
        draw,
        controls | {"bounces": slider(tr("bounces"), 2, 0, 8)},
        handles=handles,
        description=tr("A bullet bounces round a tile map. An arrow shows the normal of each hit."),
    )
