"""Lesson 16: the height and length of a jump, and a move made one axis at a time."""

import math
from typing import Any

from ipywidgets import Dropdown

from lesson_lib._lessons.jumping.solutions import move_down
from lesson_lib._lessons.shared.drawing import box_handles, box_sliders, pen_on_stage
from lesson_lib._lessons.shared.levels import level
from lesson_lib.collision import rects_overlap
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, colors, num, slider, verdict
from lesson_lib.motion import move_and_slide
from lesson_lib.shapes import Rect
from lesson_lib.vector import Vec2

# One jump over a pit, in the same steps as the lesson's game.

_EDGE, _GROUND, _STEP = 4, 11, 1 / 60
_PIT = level(" ".join(["." * 40] * _GROUND + ["####......" + "#" * 30] * 2))
_AT_THE_EDGE = Rect(_EDGE - 0.01, _GROUND - 1, 0.75, 1)
_SPEED, _GRAVITY, _RUN = 16, 40, 8
_HERO = [".rrrr.", ".rrrrr", ".ssks.", ".ssss.", "bbbbbb", "sbbbbs", ".b..b.", ".nn.nn"]
_GRASS = ["gggggg", "gnggng", "nnnnnn", "nnnenn", "nennnn", "nnnnnn"]


def arc() -> LiveFigure:
    """A hero jumps a pit. The jump's speed and gravity set its height and its length."""
    fig, pen = pen_on_stage(22, _PIT.height, grid=2)
    pen.shape(Rect(0, 0, 22, _PIT.height), "#5ab4f0", fill=0.22, width=0)
    for place in (3.5, 2.5), (12, 1.5), (18, 4.5):
        pen.sprite(["...www....", ".wwwwwww..", "wwwwwwwwww"], place, size=3.5)
    pen.cells(_PIT, picture=_GRASS[2:])
    pen.cells([(x, y) for x, y in _PIT.walls if y == _GROUND], picture=_GRASS)
    first_jump = [box.center for box in _path(_SPEED, _GRAVITY, _RUN, 0)]
    pen.line(first_jump, colors.GHOST, width=2, dashed=True)

    def draw(speed: float, gravity: float, run: float, late: float, grace: float) -> list[Any]:
        jumps = late <= grace
        path = _path(speed if jumps else None, gravity, run, late)
        pen.dots([box.center for box in path[::3]], colors.FIRST, size=6, rim=0)
        height, length = speed**2 / (2 * gravity), run * 2 * speed / gravity
        if jumps:
            _draw_measures(pen, _top(speed, gravity, run, late), height, length)
        pen.sprite(_HERO, path[0])
        fell = path[-1].bottom > _GROUND
        pen.shape(path[-1], colors.HIT if fell else colors.FIRST, fill=0.25)
        pen.sprite(_HERO, path[-1])
        badge = verdict(fell, tr("Falls in") if fell else tr("Safe"))
        if not jumps:
            return [[badge, tr("No jump: the key came after the hero had left the ground.")]]
        numbers = {"v": num(speed), "g": num(gravity), "run": num(run)}
        return [
            [badge, tr("height = {v}² / (2 × {g}) = {h}", h=num(height, 2), **numbers)],
            tr("length = {run} × 2 × {v} / {g} = {far}", far=num(length, 2), **numbers),
        ]

    def reshape(point: Vec2, gravity: float, late: float) -> dict[str, float]:
        speed = math.sqrt(2 * gravity * max(_top(0, gravity, 0, late).y - point.y, 0.1))
        seconds = max(speed / gravity + late, 0.05)
        return {"speed": speed, "run": (point.x - _AT_THE_EDGE.center.x) / seconds}

    return LiveFigure(
        fig,
        draw,
        {
            "speed": slider(tr("jump speed"), _SPEED, 6, 20, step=0.5, color=colors.MEASURE),
            "gravity": slider(tr("gravity"), _GRAVITY, 20, 80),
            "run": slider(tr("run speed"), _RUN, 2, 12, step=0.25, color=colors.MEASURE),
            "late": slider(tr("key late by"), 0, -0.2, 0.15, step=0.05),
            "grace": slider(tr("grace time"), 0, 0, 0.15, step=0.05),
        },
        handles=[Handle("speed", "run", at=_top, move=reshape, color=colors.MEASURE)],
        presets={
            tr("Half the speed"): {"speed": 8},
            tr("Half the gravity"): {"gravity": 20},
            tr("Just too late"): {"late": 0.05},
            tr("Late but forgiven"): {"late": 0.05, "grace": 0.1},
        },
        description=tr(
            "A hero runs to the edge of a pit and jumps. Dots show the curve of the jump, and two "
            "purple lines measure its height and its length."
        ),
    )


def _top(speed: float, gravity: float, run: float, late: float) -> Vec2:
    """Where the formulas put the top of the jump."""
    dropped, height = gravity * max(late, 0) ** 2 / 2, speed**2 / (2 * gravity)
    return _AT_THE_EDGE.center + Vec2(run * (late + speed / gravity), dropped - height)


def _path(speed: float | None, gravity: float, run: float, late: float) -> list[Rect]:
    """The hero at each step, until it lands. With no speed, the key does nothing."""
    path, falling = [_AT_THE_EDGE.moved(run * min(late, 0), 0)], 0.0
    while True:
        if speed and len(path) - 1 == round(max(late, 0) / _STEP):
            falling = -speed
        falling += gravity * _STEP
        move = move_and_slide(path[-1], (run * _STEP, falling * _STEP), _PIT)
        path.append(move.rect)
        if move.hit_bottom and len(path) > 3:
            return path


def _draw_measures(pen: Pen, top: Vec2, height: float, length: float) -> None:
    foot, half = top + Vec2(0, height), Vec2(length / 2, 0)
    pen.arrow(foot, top, colors.MEASURE)
    pen.line([foot - half, foot + half], colors.MEASURE)
    words = tr("height {h}", h=num(height, 2))
    pen.label(top, words, colors.MEASURE, size=14, bold=True, offset=(0, -20))
    words = tr("length {far}", far=num(length, 2))
    # Beyond a long jump there is no room, so its label goes under the curve.
    x = foot.x + half.x if foot.x + half.x < 16 else min(foot.x, 16)
    place = x, min(foot.y, _GROUND - 0.5)
    pen.label(place, words, colors.MEASURE, size=14, bold=True, offset=(16, -14), align="left")


# One move, split into its two axes in three ways.

_STAIR = level("""
    .........
    .........
    .....###.
    .........
    #########
""")
_WALLS = [Rect(x, y, 1, 1) for x, y in _STAIR.walls]
_SIDE = 0.75


def corner() -> LiveFigure:
    """A box moves along one axis and then the other. At a corner, the order decides."""
    fig, pen = pen_on_stage(_STAIR.width, _STAIR.height, grid=1)
    pen.cells(_STAIR.walls, fill=0.3, width=1.5)

    def draw(x: float, y: float, dx: float, dy: float, order: str) -> list[Any]:
        box = Rect(x, y, _SIDE, _SIDE)
        if any(rects_overlap(box, wall) for wall in _WALLS):
            pen.shape(box, colors.HIT, fill=0.6)
            return [tr("The box starts in a wall.")]
        half_way, end, side, floor = _two_moves(box, dx, dy, order)
        is_stuck = side and order == "both"  # shown where it sticks, still sunk in the floor
        end = half_way if is_stuck else end
        pen.shape(box.moved(dx, dy), colors.GHOST, fill=0, width=2, dashed=True)
        pen.shape(box, colors.FIRST, fill=0.1, width=1.5)
        pen.shape(half_way, colors.MEASURE, fill=0.1, width=1.5)
        pen.shape(end, colors.FIRST, fill=0.5, width=3)
        pen.arrow(box.center, half_way.center, colors.MEASURE, width=3.5)
        pen.arrow(half_way.center, end.center, colors.MEASURE, width=3.5)
        if side:
            struck = end if order == "down" else half_way
            edge = struck.corners[1:3] if dx > 0 else struck.corners[::3]
            pen.line(edge, colors.HIT, width=7)
        if floor and not is_stuck:
            struck = half_way if order == "down" else end
            pen.line(struck.corners[2:] if dy > 0 else struck.corners[:2], colors.HIT, width=7)
        across = tr("Across: its right side hits a wall.") if dx > 0 else ""
        down = tr("Down: its feet hit a wall, so it has landed.") if dy > 0 else ""
        across = across or tr("Across: its left side hits a wall.")
        down = down or tr("Up: its head hits a wall.")
        lines = [
            [verdict(side), across if side else tr("Across: the new place is free.")],
            [verdict(floor), down if floor else tr("Up or down: the new place is free.")],
        ]
        return lines[::-1] if order == "down" else lines

    orders = [(tr("across, then down"), "across"), (tr("down, then across"), "down")]
    orders.append((tr("both, then test"), "both"))
    return LiveFigure(
        fig,
        draw,
        box_sliders((3.5, 0.5), (8.25, 3.25), (1.25, 1.625), (2, 3), 0.125)
        | {"order": Dropdown(options=orders, description=tr("order"))},
        handles=box_handles(_SIDE, Rect(0.2, 0.2, _STAIR.width - 0.4, _STAIR.height - 0.4))[::-1],
        presets={
            tr("Feet too low"): {"y": 1.375, "dy": -0.875},
            tr("Through the floor"): {"x": 6, "dx": 0, "dy": 2.625},
            tr("On a seam"): {"x": 1.375, "y": 3.25, "dx": 2, "dy": 0.5, "order": "both"},
        },
        description=tr(
            "A box moves toward the corner of a platform, first along one axis and then along "
            "the other. A thick red line marks each side of the box that hits a wall."
        ),
    )


def _two_moves(box: Rect, dx: float, dy: float, order: str) -> tuple[Rect, Rect, bool, bool]:
    """The box between its two moves and after them, and whether each axis was stopped."""
    if order == "down":
        half_way = _down(box, dy, _WALLS)
        end = _across(half_way, dx, _WALLS)
    elif order == "across":
        half_way = _across(box, dx, _WALLS)
        end = _down(half_way, dy, _WALLS)
    else:  # it sinks into the floor first, and the next floor tile is then in its way
        sunk = box.moved(0, dy)
        half_way = _across(sunk, dx, [wall for wall in _WALLS if not rects_overlap(sunk, wall)])
        end = _down(half_way.moved(0, -dy), dy, _WALLS)
    return half_way, end, end.x != box.x + dx, end.y != box.y + dy


def _down(box: Rect, dy: float, walls: list[Rect]) -> Rect:
    return Rect(box.x, move_down(box, dy, walls)[0], box.width, box.height)


def _across(box: Rect, dx: float, walls: list[Rect]) -> Rect:
    """The same rule, with x and y changing places."""

    def flip(rect: Rect) -> Rect:
        return Rect(rect.y, rect.x, rect.height, rect.width)

    return flip(_down(flip(box), dx, [flip(wall) for wall in walls]))
