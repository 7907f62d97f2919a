"""Lesson 04: the world and the rectangle's own frame, side by side under one angle."""

import math
from typing import Any

from lesson_lib._lessons.shared.drawing import CIRCLE, Movable, draw_reach, pair, squares_compared
from lesson_lib.any_shape import closest_point
from lesson_lib.collision import circle_rotated_rect_overlap
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, num, sheet, slider, verdict
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.vector import Vec2

_SIDE, _MARGIN = 100, 10
_BALL = Movable("ball", colors.FIRST, Circle, CIRCLE | {"x": (0, _SIDE), "y": (0, _SIDE)})
_HALF = _SIDE // 2 + _MARGIN  # from the middle of either picture to its edge
_LEVER = 9  # how far the grip that turns the box sticks out from it


def two_frames() -> LiveFigure:
    """A circle and a turned rectangle, and the same pair as the rectangle sees them."""
    fig = sheet(684, 352)
    whole, centred = (-_MARGIN, _SIDE + _MARGIN), (-_HALF, _HALF)
    world_ax = add_stage(fig, (40, 50, 288, 288), whole, whole, grid=20, title=tr("The world"))
    own_ax = add_stage(
        fig, (380, 50, 288, 288), centred, centred, grid=20, title=tr("The box's own frame")
    )
    world, own = Pen(world_ax), Pen(own_ax)

    def draw(**values: int) -> list[Any]:
        ball, box = _BALL.at(values), _box(**values)
        hit = circle_rotated_rect_overlap(ball, box)
        closest, offset = closest_point(box, ball.center), ball.center - box.center
        turned, seen = _in_frame(box, ball.center), _in_frame(box, closest)
        _draw_box(world, box, angle=True)
        _draw_box(own, _box(0, 0, values["width"], values["height"], 0), angle=False)
        draw_reach(world, ball, closest, hit)
        _draw_turning_back(own, Circle(offset.x, offset.y, ball.radius), box.degrees)
        draw_reach(own, Circle(turned.x, turned.y, ball.radius), seen, hit)
        numbers = {"offset": pair(offset), "angle": num(-box.degrees), "turned": pair(turned)}
        turn = tr("{offset} from the pivot, turned by {angle}°, is {turned}", **numbers)
        level = ball.center.rotated(-box.degrees, about=box.center)  # as the library rounds it
        legs = level - closest_point(box.rect, level)
        return [[verdict(hit), squares_compared(legs, ball.radius, hit)], turn]

    def ball_in_frame(**values: int) -> Vec2:
        return _in_frame(_box(**values), _BALL.at(values).center)

    def move_ball_in_frame(point: Vec2, angle: int, box_x: int, box_y: int) -> dict[str, float]:
        x, y = Vec2(box_x, box_y) + point.rotated(angle)
        return {"ball_x": x, "ball_y": y}

    controls = {
        "angle": slider(tr("angle"), 35, -180, 180, color=colors.MEASURE),
        **_BALL.controls(tr("ball"), 48, 80, 12),
        "box_x": slider(tr("pivot x"), 50, 30, 70, color=colors.SECOND),
        "box_y": slider(tr("pivot y"), 46, 30, 70, color=colors.SECOND),
        "width": slider(tr("box width"), 52, 4, 70, color=colors.SECOND),
        "height": slider(tr("box height"), 16, 4, 70, color=colors.SECOND),
    }
    return LiveFigure(
        fig,
        draw,
        controls,
        handles=[
            _BALL.handle(),
            Handle("box_x", "box_y", shape=_box, color=colors.SECOND),
            Handle(
                at=lambda **values: _lever_end(_box(**values)),
                move=lambda point, box_x, box_y: {"angle": (point - (box_x, box_y)).heading},
                color=colors.MEASURE,
            ),
            Handle(at=ball_in_frame, move=move_ball_in_frame, ax=own_ax),
        ],
        on_change=_keep_in_view,
        presets={
            tr("Clockwise"): {"angle": 45, **_BALL.values(54, 74, 12)},
            tr("Anticlockwise"): {"angle": -45, **_BALL.values(54, 74, 12)},
            tr("Swung clear"): {"angle": 60, **_BALL.values(22, 54, 12)},
            tr("Touching at 90°"): {"angle": 90, **_BALL.values(30, 60, 12)},
        },
        description=tr(
            "On the left, a circle and a turned rectangle. On the right, both are turned back "
            "until the rectangle is upright. The distance between them is the same in both."
        ),
    )


def _box(box_x: int, box_y: int, width: int, height: int, angle: int, **_: int) -> RotatedRect:
    return RotatedRect(Rect(box_x - width / 2, box_y - height / 2, width, height), angle)


def _keep_in_view(live: LiveFigure, _changed: object) -> None:
    """Hold the box and the ball where both pictures show the whole of them, at any angle."""

    def within(point: Vec2, reach: float) -> Vec2:
        low, high = math.ceil(reach) - _MARGIN, _SIDE + _MARGIN - math.ceil(reach)
        return Vec2(*(min(max(part, low), high) for part in point))

    ball, box = _BALL.at(live.values), _box(**live.values)
    width, height = box.rect.width, box.rect.height
    pivot = within(box.center, max(math.hypot(width, height) / 2, width / 2 + _LEVER))
    offset = within(ball.center, ball.radius) - pivot
    if offset.length > _HALF - ball.radius:
        offset = Vec2(*map(math.trunc, offset.unit() * (_HALF - ball.radius)))
    live.set(box_x=pivot.x, box_y=pivot.y, ball_x=pivot.x + offset.x, ball_y=pivot.y + offset.y)


def _in_frame(box: RotatedRect, point: Vec2) -> Vec2:
    return (point - box.center).rotated(-box.degrees)


def _lever_end(box: RotatedRect) -> Vec2:
    return box.center + Vec2(box.rect.width / 2 + _LEVER, 0).rotated(box.degrees)


def _draw_box(pen: Pen, box: RotatedRect, *, angle: bool) -> None:
    """The box, with a line from its pivot along its width that shows which way it faces."""
    pivot, reach = box.center, box.rect.width / 2 + _LEVER
    pen.shape(box, colors.SECOND, fill=0.3, width=3)
    pen.line([pivot, _lever_end(box)], colors.GHOST, width=1.5)
    if angle:
        pen.line([pivot, pivot + Vec2(reach, 0)], colors.GHOST, width=1.5, dashed=True)
        pen.arc(pivot, reach, 0, box.degrees, colors.MEASURE)
        beside_arc = box.degrees / 2 if abs(box.degrees) > 30 else -14 if box.degrees > 0 else 14
        place = pivot + Vec2(reach + 9, 0).rotated(beside_arc)
        pen.label(place, f"{num(box.degrees)}°", colors.MEASURE, size=13, bold=True)
    else:
        pen.dots([pivot], colors.SECOND)


def _draw_turning_back(pen: Pen, unturned: Circle, degrees: float) -> None:
    """Where the ball would be with no turn, and the arc that carries it back."""
    radius, heading = unturned.center.length, unturned.center.heading
    pen.shape(unturned, colors.GHOST, fill=0, width=1.5, dashed=True)
    pen.arc((0, 0), radius, heading, heading - degrees, colors.GHOST, width=2)
    pen.dots([unturned.center], colors.GHOST, size=7)
    if abs(degrees) * radius > 600:  # the arc is long enough to carry a label
        outside = unturned.center + Vec2(0, math.copysign(unturned.radius + 5, unturned.y))
        pen.label(outside, f"{num(-degrees)}°", colors.MEASURE, size=13, bold=True)
