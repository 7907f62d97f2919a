"""Lesson 07: chains that follow a leader."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from ipywidgets import Checkbox, Dropdown

from lesson_lib._checks import Joints
from lesson_lib._lessons.shared import chains
from lesson_lib._lessons.shared.chains import ROUNDING, draw_ghost, draw_rope, leader_sliders, posed
from lesson_lib._lessons.shared.drawing import pair, pen_on_sheet, pen_on_stage, views
from lesson_lib.chain import follow
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, Pointer, add_plot, colors, lamp, num, slider
from lesson_lib.live.caption import nums_for
from lesson_lib.vector import Vec2

# Whole chains to drag

_LENGTHS = np.array([20.0] + [9.0] * 23)
_COLUMN = posed((240, 20), [90] * 24, 10)
_PATHS: dict[str, Callable[[float], tuple[float, float]]] = {
    "eight": lambda t: (240 + 190 * math.sin(t), 140 + 90 * math.sin(2 * t)),
    "circle": lambda t: (240 + 60 * math.cos(3 * t), 140 + 60 * math.sin(3 * t)),
    "slither": lambda t: (240 + 190 * math.sin(t), 140 + 80 * math.cos(t) + 22 * math.sin(9 * t)),
}
_STEP = 1 / 60  # seconds; a step for each frame would give a slow computer another snake
_CATCHING_UP = 500  # units a second at which the leader joins a path


class _Snake:
    """The 25 joints, and the time along the played path."""

    def __init__(self) -> None:
        self.restart()

    def restart(self, _live: object = None) -> None:
        self.joints, self.time, self._spare = _COLUMN, 1.3, 0.0
        for t in np.linspace(-1, self.time, 60):
            self.joints = follow(self.joints, np.round(_PATHS["eight"](t)), _LENGTHS)

    def lead(self, live: LiveFigure, _changed: object) -> None:
        leader, rigid = (live.values["x"], live.values["y"]), live.values["rigid"]
        if leader != tuple(self.joints[0]) or rigid:
            self.joints = follow(self.joints, leader, _LENGTHS, rigid=rigid)

    def walk(self, live: LiveFigure, seconds: float) -> None:
        steps, self._spare = divmod(self._spare + seconds + 1e-9, _STEP)
        for _ in range(int(steps)):
            self.time += _STEP
            head = Vec2(*self.joints[0])
            way = _PATHS[live.values["path"]](self.time) - head
            x, y = map(round, head + way.unit() * min(way.length, _CATCHING_UP * _STEP + 1))
            self.joints = follow(self.joints, (x, y), _LENGTHS, rigid=live.values["rigid"])
            live.set(x=x, y=y)

    def line_up(self, live: LiveFigure, x: int = 240, y: int = 20) -> None:
        self.joints = _COLUMN
        live.set(x=x, y=y)


def snake() -> LiveFigure:
    """The article's 25 joints, led by the sliders, the mouse or a played path."""
    fig, pen = pen_on_stage(480, 280, grid=40)
    chain = _Snake()

    def draw(rigid: bool, path: str, mouse: bool) -> list[Any]:
        joints, span = chain.joints, math.dist(*chain.joints[:2])
        slack = span < _LENGTHS[0] - ROUNDING
        (now,) = nums_for(lambda span: span < _LENGTHS[0] - ROUNDING, span)
        track = [_PATHS[path](t) for t in np.linspace(0, math.tau, 121).tolist()]
        pen.line(track, colors.FIRST, width=1.5, alpha=0.18)
        pen.circles(joints, np.linspace(15, 6, 25), "#f8dfb4", fill=1, width=0)
        pen.circles(joints[:1], _LENGTHS[0], colors.MEASURE, fill=0.06, width=1.5, dashed=True)
        chains.draw_chain(pen, joints, size=7, width=2)
        if rigid:
            why = tr("Rods push as well as pull.")
        else:
            why = tr("Slack: the body waits.") if slack else tr("Taut: the body follows.")
        how = tr("Point to lead the way.") if mouse else tr("Drag the head to lead the way.")
        return [[lamp(not slack, tr("first link {now} of 20", now=now)), why], how]

    def point(live: LiveFigure, pointer: Pointer) -> None:
        if pointer.kind != "hover" or (live.values["mouse"] and not live.playing):
            live.set(x=pointer.point.x, y=pointer.point.y)

    paths = [(tr("figure of eight"), "eight"), (tr("circle"), "circle"), (tr("slither"), "slither")]
    jump = partial(chain.line_up, x=460, y=140)
    x, y = map(int, chain.joints[0])
    return LiveFigure(
        fig,
        draw,
        leader_sliders(x, y, 480, 280)
        | {
            "rigid": chains.rope_or_rod(),
            "path": Dropdown(options=paths, description=tr("path to play")),
            "mouse": Checkbox(True, description=tr("Follow the mouse"), indent=False),
        },
        handles=[Handle("x", "y")],
        hover=True,
        on_pointer=point,
        on_change=chain.lead,
        on_tick=chain.walk,
        on_reset=chain.restart,
        presets={tr("In a column"): chain.line_up, tr("One big jump"): jump},
        description=tr("A chain of 25 joints that trails behind its head like a snake."),
    )


def rope_and_rod() -> LiveFigure:
    """One leader for two chains: a rope above, and rods below."""
    boxes = {tr("Rope"): (10, 28, 640, 160), tr("Rods"): (10, 222, 640, 160)}
    fig, pens, handles = views(boxes, (0, 160), (0, 40), grid=10)
    length = 16
    both: dict[bool, Joints] = {}  # by whether the links are rigid

    def move_to(x: float, y: float) -> None:
        for rigid, joints in both.items():
            both[rigid] = follow(joints, (x, y), length, rigid=rigid)

    def walk_to(x: int, y: int, live: LiveFigure | None) -> None:
        both[False] = both[True] = start = posed((120, 20), [180] * 4, length)
        for place in np.linspace(start[0], (x, y), 30):
            move_to(*place)
        if live:
            live.set(x=x, y=y)

    def draw() -> list[Any]:
        for pen, joints in zip(pens, both.values(), strict=True):
            draw_rope(pen, joints, length)
        rope, rods = (", ".join(map(num, chains.spans(joints))) for joints in both.values())
        return [
            tr("The rope's links span {spans}.", spans=rope),
            tr("The rods span {spans}.", spans=rods),
        ]

    walk_to(100, 27, None)
    return LiveFigure(
        fig,
        draw,
        leader_sliders(100, 27, 160, 40),
        handles=handles,
        on_change=lambda live, _: move_to(**live.values),
        on_reset=partial(walk_to, 100, 27),
        presets={
            tr("Pull"): partial(walk_to, 150, 8),
            tr("Push straight back"): partial(walk_to, 110, 20),
            tr("Push at a slant"): partial(walk_to, 92, 24),
        },
        description=tr(
            "Two chains with the same leader. Pulled, they move alike. "
            "Pushed, the rope goes slack and the rods are shoved along."
        ),
    )


# In slow motion: one pull, the pull passed on, and ever smaller steps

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
            "rigid": chains.rope_or_rod(),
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

    return LiveFigure(
        fig,
        draw,
        leader_sliders(100, 18, 120, 70) | {"link": slider(tr("link"), 2, 1, 5)},
        handles=[Handle("x", "y")],
        buttons={tr("Next link"): lambda live: live.set(link=live.values["link"] % 5 + 1)},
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
    poses = [np.array([(0.0, 0.0), (-_LEASH, 0.0)])]
    for y in np.linspace(0, walk, steps + 1)[1:]:
        poses.append(follow(poses[-1], (0, y), _LEASH))
    return np.array(poses)[:, 1]


def _exact(walk: Any) -> Joints:
    """The tractrix."""
    t = np.divide(walk, _LEASH)
    return np.array([-_LEASH / np.cosh(t), walk - _LEASH * np.tanh(t)]).T


@lru_cache(maxsize=64)
def _error_curve(walk: float) -> Joints:
    counts = (1, 2, 3, 5, 10, 30, _MOST_STEPS)
    return np.log10([(n, math.dist(_towed(walk, n)[-1], _exact(walk))) for n in counts])


def tractrix() -> LiveFigure:
    """Smaller steps close on the true curve. The error is plotted beside it."""
    fig, pen = pen_on_sheet((38, 26, 256, 352), (-13, 3), (-1, 21), grid=5)
    plot = add_plot(fig, (372, 26, 270, 316), (-0.1, 2.1), (-3, 0.5))
    plot.set(xlabel=tr("steps"), ylabel=tr("error"))
    plot.set_xticks([0, 1, 2], ["1", "10", "100"])
    plot.set_yticks([-3, -2, -1, 0], ["0.001", "0.01", "0.1", "1"])
    graph = Pen(plot)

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
        ends = {"end": pair(places[-1], 2), "true": pair(true[-1], 2)}
        errors = {"error": num(error, 3), "product": num(round(error, 3) * steps, 3)}
        return [
            tr("Ends at {end}; the tractrix at {true}.", **ends),
            tr("Error {error}. Error × steps = {product}.", **errors),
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
