"""Rewards for lessons 01 to 04: a scene from a game, in which the student's function decides."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from lesson_lib.exercises.calling import Case, Function
from lesson_lib.language import tr
from lesson_lib.shapes import Circle, Rect, RotatedRect
from lesson_lib.vector import Vec2

if TYPE_CHECKING:
    from lesson_lib.live import LiveFigure, Pen

_WIDTH, _HEIGHT, _START = 32, 12, Vec2(4, 7)
_INK, _WHITE, _GOLD = "#1c2330", "#ffffff", "#ffd147"


def scene(
    mover: Rect | Circle, things: list[Any], ground: str, words: str
) -> Callable[[Function, Case], LiveFigure]:
    """Drag `mover`, whose middle is (0, 0), into `things`. The function says when each bursts."""

    def make(function: Function, _case: Case) -> LiveFigure:
        from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, sheet, slider, verdict

        fig = sheet(height=250)
        ax = add_stage(fig, (10, 5, 640, 240), (0, _WIDTH), (0, _HEIGHT), numbers=False)
        ax.set_facecolor(ground)
        pen, struck = Pen(ax), set()

        def draw(x: float, y: float) -> list[Any]:
            here = mover.moved(x, y)
            hits = [thing for thing in things if function(here, thing)]
            struck.update(hits)
            for thing in things:
                _draw_thing(pen, thing, thing in struck, thing in hits)
            _draw_mover(pen, here, bool(hits))
            score = tr("{n} of {all} so far.", n=len(struck), all=len(things))
            done = tr("All of them, and your code saw every hit.")
            return [[verdict(bool(hits)), done if len(struck) == len(things) else score], tr(words)]

        controls = {
            "x": slider("x", _START.x, 0, _WIDTH, step=0.25),
            "y": slider("y", _START.y, 0, _HEIGHT, step=0.25),
        }
        grip = Handle("x", "y", at=lambda x, y: (x + 1.3, y + 1.3))
        return LiveFigure(
            fig,
            draw,
            controls,
            handles=[grip],
            on_reset=lambda _: struck.clear(),
            description=tr(words),
        )

    return make


def _draw_thing(pen: Pen, thing: Any, was_struck: bool, is_hit: bool) -> None:
    if was_struck:  # it has given up its star
        pen.shape(thing, "#cc3311" if is_hit else "#9aa4b2", fill=0.2 * is_hit, dashed=not is_hit)
        spokes = (Vec2(0, -1.1 if i % 2 else -0.5).rotated(36 * i + 36) for i in range(10))
        star = [thing.center + spoke for spoke in spokes]
        pen.polygon(star, _GOLD, fill=1)
        pen.polygon(star, "#c77700", fill=0, width=1.5)
    elif isinstance(thing, Circle):
        pen.shape(thing, ("#e8363c", "#f2a12a", "#9437a8")[round(thing.x) % 3], fill=1)
        pen.circles([thing.center], thing.radius / 2.2, _WHITE, fill=1, width=0)
        pen.label(thing.center, str(round(thing.x) % 9 + 1), _INK, bold=True, halo=False)
    else:
        a, b, c, d = thing.corners
        is_crate = isinstance(thing, Rect) and thing.width == thing.height
        pen.shape(thing, "#d9a35b" if is_crate else "#d2603f", fill=1)
        seams = [(a, c), (b, d)] if is_crate else [((a + d) / 2, (b + c) / 2)]
        pen.lines(seams, "#7a4a1c", width=2.5 if is_crate else 1)
        pen.shape(thing, "#7a4a1c", fill=0, width=3)


def _draw_mover(pen: Pen, shape: Rect | Circle, is_hit: bool) -> None:
    pen.shape(shape, "#0072b2" if isinstance(shape, Rect) else _WHITE, fill=1)
    pen.shape(shape, _INK, fill=0, width=2)
    eyes = [shape.center + Vec2(side, -0.3) for side in (-0.45, 0.45)]
    pen.circles(eyes, 0.36, _WHITE, fill=1, width=0)
    pen.circles([eye + Vec2(0.1, 0) for eye in eyes], 0.17, _INK, fill=1, width=0)
    if is_hit:
        pen.circles([shape.center + Vec2(0, 0.55)], 0.26, _INK, fill=1, width=0)
    else:
        pen.arc(shape.center + Vec2(0, 0.15), 0.5, 30, 150, _INK)


_BALL = Circle(0, 0, 1.3)
_BRICKS = [Rect(11, 2, 5, 2), Rect(15, 8, 5, 2), Rect(21, 3.5, 5, 2), Rect(25, 8.5, 5, 2)]
HERO_AND_CRATES = scene(
    Rect(-1.1, -1.4, 2.2, 2.8),
    [Rect(11, 6, 4, 4), Rect(18, 1, 3, 3), Rect(25, 6, 4.5, 4.5)],
    "#e6f2d3",
    tr("Drag the hero into each crate. Your function decides when it breaks."),
)
BILLIARDS = scene(
    _BALL,
    [Circle(13, 4, 1.3), Circle(18, 8.5, 1.3), Circle(23, 3, 1.3), Circle(28, 8, 1.3)],
    "#bfe3cd",
    tr("Drag the white ball into each of the others. Your function decides when they meet."),
)
_BREAK = tr("Drag the ball into each brick. Your function decides when it breaks.")
BRICKS = scene(_BALL, _BRICKS, "#e3eefa", _BREAK)
TILTED_BRICKS = scene(
    _BALL,
    [RotatedRect(*each) for each in zip(_BRICKS, (20, -35, 65, -10), strict=True)],
    "#e3eefa",
    _BREAK,
)
