"""Lesson 09: the shortest way out of an overlap, and a ball that slides and bounces."""

import functools
from typing import Any, NamedTuple

from ipywidgets import Checkbox

from lesson_lib._lessons.push_out.solutions import bounce
from lesson_lib._lessons.shared import drawing
from lesson_lib._lessons.shared.drawing import HEIGHT, WIDTH, Movable, draw_shape, pair
from lesson_lib.language import in_english, tr
from lesson_lib.live import Handle, LiveFigure, Pen, colors, num, slider, verdict
from lesson_lib.live.caption import nums_for
from lesson_lib.separation import contact
from lesson_lib.shapes import Circle, Rect, RotatedRect, shifted
from lesson_lib.vector import Vec2

_BALL_RADIUS, _GRAVITY, _FRAMES = 3, Vec2(0, 0.04), 300
_ARROW_FRAMES = 12  # a velocity is drawn as the move of this many frames


def way_out() -> LiveFigure:
    """Two shapes to drag, the shortest move that parts them, and a ghost where it leads."""
    fig, pen = drawing.pen_on_stage(WIDTH, HEIGHT, grid=20)
    kinds = in_english(tr("circle")), in_english(tr("rectangle"))
    parts = {"kind": kinds, "x": (0, WIDTH), "y": (0, HEIGHT), "size": (2, 40), "angle": (-90, 90)}
    first = Movable("a", colors.SECOND, _shape, parts)
    second = Movable("b", colors.FIRST, _shape, parts)

    def draw(**values: Any) -> list[Any]:
        a, b = first.at(values), second.at(values)
        pen.polygon(drawing.hit_zone(a, b, b.center), colors.HIT, fill=0.05, width=1.5, dashed=True)
        draw_shape(pen, a, colors.SECOND)
        draw_shape(pen, b, colors.FIRST)
        pen.label(a.center, "a", colors.SECOND, size=16, bold=True, offset=(-12, 16))
        way = contact(a, b)
        if way is None:
            pen.label(b.center, "b", colors.FIRST, size=16, bold=True, offset=(-17, 0))
            return [
                [verdict(False), "contact(a, b) → None"],
                tr("The centre of b is not inside the red line: nothing to do."),
            ]
        move = way.normal * way.depth
        draw_shape(pen, shifted(b, move), colors.FIRST, ghost=True)
        pen.arrow(b.center, b.center + move, colors.MEASURE, width=4)
        behind, ahead = way.normal * -21, way.normal * 14
        pen.label(b.center, "b", colors.FIRST, size=16, bold=True, offset=behind)
        pen.label(b.center + move, num(way.depth), colors.MEASURE, size=14, bold=True, offset=ahead)
        normal = Vec2(*(round(part, 2) for part in way.normal))
        (depth,) = nums_for(bool, way.depth, places=2)
        numbers = {"normal": pair(normal, 2), "depth": depth, "move": pair(normal * float(depth))}
        return [
            [verdict(True), tr("normal {normal}, depth {depth}", **numbers)],
            tr("Move b by normal × depth = {move}.", **numbers),
        ]

    controls = first.controls("a", "rectangle", 54, 40, 30, 0)
    controls |= second.controls("b", "circle", 72, 24, 10, 0)
    controls["b_angle"].disabled = True
    return LiveFigure(
        fig,
        draw,
        controls,
        handles=[second.handle(), first.handle()],
        presets={
            tr("A corner"): {"b_x": 87, "b_y": 21},
            tr("Centre inside"): {"b_x": 32, "b_y": 42, "b_size": 6},
            tr("Same centre"): {"a_kind": "circle", "a_size": 20, "b_x": 54, "b_y": 40},
            tr("Touching"): {"b_x": 94, "b_y": 40},
            tr("Two boxes"): {"b_kind": "rectangle", "b_size": 14, "b_x": 84, "b_y": 28},
            tr("Tilted"): {"a_angle": -20, "a_y": 37, "b_x": 46, "b_y": 20},
        },
        on_change=drawing.lock_idle_angles,
        description=tr(
            "Shape b overlaps shape a. An arrow shows the shortest move that parts them, and a "
            "dashed ghost shows b after that move."
        ),
    )


def _shape(kind: str, x: int, y: int, size: int, angle: int) -> Circle | Rect | RotatedRect:
    if kind == "circle":
        return Circle(x, y, size)
    rect = Rect(x - size, y - size / 2, 2 * size, size)
    return RotatedRect(rect, angle) if angle else rect


def dot_product() -> LiveFigure:
    """A velocity to drag, split into its part along a wall's normal and its part along the wall."""
    fig, pen = drawing.pen_on_sheet((38, 26, 604, 352), (-9.4, 9.4), (-5.48, 5.48), grid=2)

    def draw(x: float, y: float, tilt: int) -> list[Any]:
        velocity, normal = Vec2(x, y), Vec2(0, -1).rotated(tilt)
        along, foot = normal.rotated(90), normal * velocity.dot(normal)
        face = [along * -20, along * 20]
        pen.polygon([*face, *(end - normal * 20 for end in face[::-1])], colors.WALL, width=0)
        pen.line(face, colors.WALL, width=3)
        pen.line([normal * -20, normal * 20], colors.GHOST, width=1, dashed=True)
        pen.line([foot, velocity], colors.GHOST, dashed=True)
        pen.line([(0, 0), foot], colors.MEASURE, width=10, alpha=0.6)
        pen.arrow((0, 0), normal, colors.SECOND, width=3)
        pen.arrow((0, 0), velocity, colors.FIRST, width=4)
        free_side = along * (-1 if velocity.dot(along) >= 0 else 1)
        pen.label(normal * 0.6, "n", colors.SECOND, size=16, bold=True, offset=free_side * 15)
        pen.label(velocity, "v", colors.FIRST, size=16, bold=True, offset=free_side * -22)
        # The sum uses the rounded normal, so that a reader's own sum comes out the same.
        shown = Vec2(round(normal.x, 2), round(normal.y, 2))
        dot = round(velocity.dot(shown), 3)
        beside = free_side * 62 - normal * (16 if abs(dot) < 1 else 0)  # clear of the wall's face
        pen.label(foot, f"v · n = {num(dot, 3)}", colors.MEASURE, size=14, bold=True, offset=beside)
        vx, vy, nx, ny = (f"({num(n, 2)})" if n < 0 else num(n, 2) for n in (*velocity, *shown))
        if dot < 0:
            meaning = verdict(True, tr("Negative")), tr("The ball moves into the wall.")
        elif dot > 0:
            meaning = verdict(False, tr("Positive")), tr("The ball moves away from the wall.")
        else:
            meaning = verdict(False, tr("Zero")), tr("The ball moves neither in nor out.")
        return [
            f"v = {pair(velocity)}, n = {pair(shown, 2)}",
            f"v · n = {vx} × {nx} + {vy} × {ny} = {num(dot, 3)}",
            meaning,
        ]

    return LiveFigure(
        fig,
        draw,
        {
            "x": slider("v x", 3, -8, 8, step=0.5, color=colors.FIRST),
            "y": slider("v y", 4, -5, 5, step=0.5, color=colors.FIRST),
            "tilt": slider(tr("wall tilt"), 0, -90, 90),
        },
        handles=[Handle("x", "y")],
        presets={
            tr("Along the wall"): {"x": 5, "y": 0},
            tr("Leaving"): {"x": 3, "y": -4},
            tr("Tilted"): {"x": -2, "y": 4, "tilt": 37},
        },
        description=tr(
            "A velocity arrow starts on a wall. A purple bar on the line of the wall's normal "
            "shows how far the arrow goes into the wall or away from it."
        ),
    )


class _Impact(NamedTuple):
    place: Vec2
    normal: Vec2
    before: Vec2
    after: Vec2


class _Flight(NamedTuple):
    places: list[Vec2]
    speeds: list[float]
    first: _Impact | None


def _wall(tilt: float) -> RotatedRect:
    return RotatedRect(Rect(5, 47, 110, 4), tilt)


@functools.lru_cache(maxsize=1)
def _flight(x: float, y: float, tilt: float, bounciness: float, mend: bool) -> _Flight:
    """The ball's whole run, frame by frame, until it leaves the screen."""
    wall, ball, velocity = _wall(tilt), Circle(x, y, _BALL_RADIUS), Vec2(0, 0)
    places, speeds, first = [ball.center], [0.0], None
    while len(places) <= _FRAMES and -5 < ball.x < WIDTH + 5 and ball.y < HEIGHT + 5:
        velocity = velocity + _GRAVITY
        ball = shifted(ball, velocity)
        if way := contact(wall, ball):
            ball = shifted(ball, way.normal * way.depth)
            after = bounce(velocity, way.normal, bounciness) if mend else velocity
            first = first or _Impact(ball.center, way.normal, velocity, after)
            velocity = after
        places.append(ball.center)
        speeds.append(velocity.length)
    return _Flight(places, speeds, first)


def ramp() -> LiveFigure:
    """A ball dropped on a tilted wall, with its velocity split at the first impact."""
    fig, pen = drawing.pen_on_stage(WIDTH, HEIGHT, grid=20)

    def draw(x: int, y: int, tilt: int, bounciness: float, mend: bool, frame: int) -> list[Any]:
        places, speeds, first = _flight(x, y, tilt, bounciness, mend)
        frame = min(frame, len(places) - 1)
        pen.shape(_wall(tilt), colors.WALL, fill=0.85, width=0)
        pen.line(places, colors.GHOST, width=1, alpha=0.5)
        pen.dots(places[::4], colors.GHOST, size=4, rim=0)
        if first:
            _draw_split(pen, first)
        pen.circles([places[frame]], _BALL_RADIUS, colors.FIRST, fill=0.45)
        now = tr("Frame {frame}: speed {speed}", frame=frame, speed=num(speeds[frame], 2))
        if first is None:
            return [now, tr("The ball misses the wall."), tr("Drag it above the wall.")]
        along = first.normal.rotated(90)
        return [
            now,
            tr("First hit, along the wall: {before} → {after}", **_parts(first, along)),
            tr("First hit, along the normal: {before} → {after}", **_parts(first, first.normal)),
        ]

    def last_frame(x: int, y: int, tilt: int, bounciness: float, mend: bool) -> int:
        return len(_flight(x, y, tilt, bounciness, mend).places) - 1

    return LiveFigure(
        fig,
        draw,
        {
            "x": slider(tr("drop x"), 30, 0, WIDTH, color=colors.FIRST),
            "y": slider(tr("drop y"), 5, 0, HEIGHT, color=colors.FIRST),
            "tilt": slider(tr("wall tilt"), 18, -40, 40),
            "bounciness": slider(tr("bounciness"), 0.75, 0, 1, step=0.125),
            "mend": Checkbox(True, description=tr("correct the velocity"), indent=False),
            "frame": slider(tr("frame"), 0, 0, _FRAMES),
        },
        handles=[Handle("x", "y")],
        presets={
            tr("Slide"): {"bounciness": 0},
            tr("Perfect bounce"): {"bounciness": 1},
            tr("Push only"): {"tilt": 0, "mend": False},
        },
        on_tick=drawing.playhead("frame", 60, last_frame),
        description=tr(
            "A ball falls on to a tilted wall. Arrows show its velocity before and after the "
            "first hit, and dots show its whole path."
        ),
    )


def _parts(impact: _Impact, direction: Vec2) -> dict[str, str]:
    before, after = impact.before.dot(direction), impact.after.dot(direction)
    return {"before": num(before, 2), "after": num(after, 2)}


def _draw_split(pen: Pen, impact: _Impact) -> None:
    """Both velocities, each with its part along the wall and its part along the normal."""
    place, normal = impact.place, impact.normal
    start, end = place - impact.before * _ARROW_FRAMES, place + impact.after * _ARROW_FRAMES
    feet = [tip - normal * (tip - place).dot(normal) for tip in (start, end)]
    pen.line([start, *feet, end], colors.MEASURE, width=2, dashed=True)
    pen.arrow(start, place, colors.HIT, width=3)
    pen.arrow(place, end, colors.CLEAR, width=3)
    side = 1 if normal.x >= 0 else -1
    pen.label(start, tr("before"), colors.HIT, bold=True, offset=(-30 * side, 4))
    pen.label(end, tr("after"), colors.CLEAR, bold=True, offset=(24 * side, -11))
