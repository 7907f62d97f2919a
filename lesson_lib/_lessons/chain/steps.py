"""Lesson 07's slow-motion figures: one pull, the pull passed on, and ever smaller steps."""

import functools
import math
from typing import Any

import numpy as np

from lesson_lib._checks import Joints
from lesson_lib._lessons.shared.chains import (
    draw_ghost,
    draw_rope,
    leader_sliders,
    posed,
    rope_or_rod,
)
from lesson_lib._lessons.shared.drawing import pair, pen_on_stage
from lesson_lib.chain import follow
from lesson_lib.language import tr
from lesson_lib.live import (
    Handle,
    LiveFigure,
    Pen,
    add_plot,
    add_stage,
    colors,
    lamp,
    num,
    sheet,
    slider,
)
from lesson_lib.live.caption import nums_for
from lesson_lib.vector import Vec2

_LEASH = 10
_MOST_STEPS = 100


def one_link() -> LiveFigure:
    """A leader moves, and its follower lands on the circle round it."""
    fig, pen = pen_on_stage(120, 70, grid=10)

    def draw(x: int, y: int, old_x: int, old_y: int, length: int, rigid: bool) -> list[Any]:
        leader, old = Vec2(x, y), Vec2(old_x, old_y)
        before = np.array([old + Vec2(length, 0), old], float)
        joints = follow(before, leader, length, rigid=rigid)
        new, distance = Vec2(*joints[1]), (old - leader).length
        pen.circles([leader], length, colors.MEASURE, fill=0.06, width=2, dashed=True)
        draw_ghost(pen, before, size=13)
        beyond = (old - leader).unit() * (140 if distance else 0)  # or the arrow would hide it
        pen.line([leader - beyond, old + beyond], colors.MEASURE, width=1.5, dashed=True)
        draw_rope(pen, joints, length, size=26)  # wider than the grip that may lie on it
        if (new - old).length > 7:
            clear = (new - old).unit() * 3
            pen.arrow(old + clear, new - clear, colors.MEASURE)
        if math.dist(before[0], leader) > 22 and math.dist(before[0], new) > 12:
            pen.label(before[0], tr("old leader"), colors.WALL, offset=(0, 17))
        _name_the_joints(pen, leader, old, new)
        way = old - leader
        (d,) = nums_for(lambda d: (d > length, d and pair(leader + way * (length / d))), distance)
        if not rigid and distance <= length:
            why, rule = tr("The rope does not pull."), tr("The follower stays where it was.")
        elif distance == 0:
            why, rule = tr("There is no line to land on."), tr("The library chooses +x.")
        else:
            why = tr("The link pulls.") if distance > length else tr("The rod keeps its length.")
            rule = f"{pair(leader)} + {length}/{d} × {pair(way)} = {pair(new)}"
        return [[lamp(distance > length, f"d {d} > L {length}"), why], rule]

    return LiveFigure(
        fig,
        draw,
        leader_sliders(80, 25, 120, 70)
        | {
            "old_x": slider(tr("old x"), 40, 0, 120),
            "old_y": slider(tr("old y"), 55, 0, 70),
            "length": slider(tr("length L"), 20, 5, 40, color=colors.MEASURE),
            "rigid": rope_or_rod(),
        },
        handles=[Handle("x", "y"), Handle("old_x", "old_y", color=colors.GHOST)],
        presets={
            tr("Slack"): {"x": 48, "y": 49},
            tr("Just taut"): {"x": 52, "y": 39},
            tr("A rod pushes"): {"x": 48, "y": 49, "rigid": True},
            tr("On top of it"): {"x": 40, "y": 55, "rigid": True},
        },
        description=tr(
            "A leader with a circle of radius L round it. The follower lands where the circle "
            "meets the line from the leader to the follower's old place."
        ),
    )


def _name_the_joints(pen: Pen, leader: Vec2, old: Vec2, new: Vec2) -> None:
    """Labels stand beside the line, on alternate sides, so that they never meet."""
    side = (new - leader).unit().rotated(90)
    side = -side if side.y > 0 else side
    names = [
        (leader, tr("leader"), colors.FIRST, side),
        (new, tr("follower"), colors.SECOND, -side),
    ]
    if (new - old).length > 3 and (leader - old).length > 12:
        names.append((old, tr("old place"), colors.WALL, side))
    for point, name, color, way in names:
        pen.label(point, name, color, size=13, bold=True, offset=(way.x * 48, way.y * 26))


def relay() -> LiveFigure:
    """One move of the leader, passed down five links one at a time."""
    fig, pen = pen_on_stage(120, 70, grid=10)
    length = 16
    before = posed((84, 46), [170, 150, 180, 210, 190], length)

    def draw(x: int, y: int, link: int) -> list[Any]:
        after = follow(before, (x, y), length)
        pulled = int((after != before)[1:].any(axis=1).sum())
        now = min(link, pulled + 1)  # the rope never looks beyond its first slack link
        draw_ghost(pen, before, size=13)
        pen.circles([after[now - 1]], length, colors.MEASURE, fill=0.06, width=2, dashed=True)
        pen.line([after[now - 1], before[now]], colors.MEASURE, width=1.5, dashed=True)
        draw_rope(pen, after[: now + 1], length, size=16)
        pen.arrow(before[now], after[now], colors.MEASURE)
        for i, joint in enumerate([*after[: now + 1], *before[now + 1 :]]):
            pen.label(joint, str(i), size=13, bold=True, offset=(0, -19))
        (d,) = nums_for(lambda d: d > length, math.dist(after[now - 1], before[now]))
        if now > pulled:
            why = tr("Link {n} does not pull, so the move ends here.", n=now)
        else:
            why = tr("Joint {ahead} pulls joint {n}.", ahead=now - 1, n=now)
        moved = tr("Joint {n} moves by {far}.", n=now, far=num(math.dist(before[now], after[now])))
        return [[lamp(now <= pulled, f"d {d} > L {length}"), why], moved]

    def next_link(live: LiveFigure) -> None:
        live.set(link=live.values["link"] % 5 + 1)

    return LiveFigure(
        fig,
        draw,
        leader_sliders(100, 18, 120, 70) | {"link": slider(tr("link"), 2, 1, 5)},
        handles=[Handle("x", "y")],
        buttons={tr("Next link"): next_link},
        presets={
            tr("All the way"): {"link": 5},
            tr("Stops early"): {"x": 46, "y": 38, "link": 5},
        },
        description=tr(
            "Six joints. Each in turn is the leader of the next, and pulls it onto its circle."
        ),
    )


def _towed(walk: float, steps: int) -> Joints:
    """The follower's places while the leader walks down the y axis in equal steps."""
    chains = [np.array([(0.0, 0.0), (-_LEASH, 0.0)])]
    for y in np.linspace(0, walk, steps + 1)[1:]:
        chains.append(follow(chains[-1], (0, y), _LEASH))
    return np.array(chains)[:, 1]


def _exact(walk: Any) -> Joints:
    """The tractrix."""
    t = np.divide(walk, _LEASH)
    return np.array([-_LEASH / np.cosh(t), walk - _LEASH * np.tanh(t)]).T


@functools.lru_cache(maxsize=64)
def _error_curve(walk: float) -> Joints:
    counts = (1, 2, 3, 5, 10, 30, _MOST_STEPS)
    return np.log10([(n, math.dist(_towed(walk, n)[-1], _exact(walk))) for n in counts])


def tractrix() -> LiveFigure:
    """Smaller steps close on the true curve. The error is plotted beside it."""
    fig = sheet()
    ax = add_stage(fig, (38, 26, 256, 352), (-13, 3), (-1, 21), grid=5)
    plot = add_plot(
        fig, (372, 26, 270, 316), (-0.1, 2.1), (-3, 0.5), xlabel=tr("steps"), ylabel=tr("error")
    )
    plot.set_xticks([0, 1, 2], ["1", "10", "100"])
    plot.set_yticks([-3, -2, -1, 0], ["0.001", "0.01", "0.1", "1"])
    pen, graph = Pen(ax), Pen(plot)

    def draw(walk: float, steps: int) -> list[Any]:
        places, true = _towed(walk, steps), _exact(np.linspace(0, walk, 40))
        leaders = np.column_stack([np.zeros(steps + 1), np.linspace(0, walk, steps + 1)])
        error = math.dist(places[-1], true[-1])
        pen.line(leaders[[0, -1]], colors.FIRST, width=2)
        pen.lines(np.stack([leaders, places], axis=1), colors.GHOST, width=1, alpha=0.5)
        pen.line(true, colors.MEASURE, width=3, dashed=True)
        pen.line(places, colors.SECOND, width=2.5)
        pen.line([leaders[-1], places[-1]], colors.SECOND, width=4)
        pen.dots(places if steps <= 15 else places[-1:], colors.SECOND, size=10)
        pen.line([places[-1], true[-1]], colors.HIT, width=3)
        pen.label((-12.5, 19.5), tr("dashed: tractrix"), colors.MEASURE, bold=True, align="left")
        graph.line(_error_curve(walk), colors.GHOST)
        graph.dots([np.log10([steps, error])], colors.HIT, size=14)
        return [
            tr(
                "Ends at {end}; the tractrix at {true}.",
                end=pair(places[-1], 2),
                true=pair(true[-1], 2),
            ),
            tr(
                "Error {error}. Error × steps = {product}.",
                error=num(error, 3),
                product=num(round(error, 3) * steps, 3),
            ),
        ]

    return LiveFigure(
        fig,
        draw,
        {
            "steps": slider(tr("steps"), 3, 1, _MOST_STEPS, color=colors.SECOND),
            "walk": slider(tr("leader y"), 20, 5, 20, step=0.25, color=colors.FIRST),
        },
        handles=[Handle(y="walk", at=lambda walk: (0, walk))],
        presets={
            tr("One step"): {"steps": 1},
            tr("Ten steps"): {"steps": 10},
            tr("A hundred steps"): {"steps": 100},
        },
        description=tr(
            "A follower towed in a few steps, beside the smooth curve of a steady pull. "
            "A graph shows the gap between them shrinking as the steps get more numerous."
        ),
    )
