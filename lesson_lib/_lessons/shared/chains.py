"""For the lessons on chains: poses, the leader's sliders, and a student's chain drawn."""

import itertools
import math
import random
from collections.abc import Iterable
from typing import Any

import numpy as np
from ipywidgets import Dropdown
from numpy.typing import ArrayLike

from lesson_lib._checks import Joints
from lesson_lib._lessons.shared.drawing import place_sliders
from lesson_lib.exercises.calling import Case
from lesson_lib.exercises.compare import comparison, drawable
from lesson_lib.exercises.result import SafeFunction
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet

ROUNDING = 1e-6  # a link this much too short is still taut


def posed(head: Iterable[float], headings: ArrayLike, lengths: ArrayLike) -> Joints:
    """The joints of a chain whose links point along `headings`, from head to tail."""
    angles = np.radians(np.asarray(headings, float))
    links = np.asarray(lengths, float) * np.array([np.cos(angles), np.sin(angles)])
    return np.vstack([tuple(head), links.T.round(12)]).cumsum(axis=0)


def leader_sliders(x: float, y: float, width: int, height: int, step: float = 1) -> dict[str, Any]:
    return place_sliders((x, y), [(0, width), (0, height)], step, (tr("leader x"), tr("leader y")))


def rope_or_rod() -> Any:
    return Dropdown(options=[(tr("rope"), False), (tr("rod"), True)], description=tr("link"))


def draw_chain(
    pen: Pen, joints: Joints, color: str = colors.SECOND, *, size: float = 12, width: float = 4
) -> None:
    """Straight links, with the head in the leader's colour."""
    pen.line(joints, color, width=width)
    pen.dots(joints[1:], color, size=size)
    pen.dots(joints[:1], colors.FIRST, size=size + 3)


def draw_ghost(pen: Pen, joints: Joints, *, size: float = 10) -> None:
    """Where a chain was before."""
    pen.line(joints, colors.GHOST, width=2, alpha=0.6)
    pen.dots(joints, colors.GHOST, size=size)


def draw_rope(pen: Pen, joints: Joints, length: float, *, size: float = 13) -> None:
    """A chain whose slack links lie in a wave."""
    for start, end in itertools.pairwise(joints):
        distance = math.dist(start, end)
        if distance < length - ROUNDING:
            along = (end - start) / distance if distance else np.array([1.0, 0.0])
            t = np.linspace(0, 1, 25)[:, None]
            swing = math.sqrt(length**2 - distance**2) / 4.5
            wave = swing * np.sin(math.tau * t) * (-along[1], along[0])
            pen.line(start + t * (end - start) + wave, colors.SECOND, width=2)
        else:
            pen.line([start, end], colors.SECOND, width=4)
    pen.dots(joints[1:], colors.SECOND, size=size)


# Reading, judging and drawing a student's chain.

Chain = list[tuple[float, float]]
DIVIDES = (  # the name of a known mistake, and its advice
    tr("dividing by zero length"),
    tr(
        "When a joint lands on the next one, their distance is 0. "
        "Deal with that case before you divide by the distance."
    ),
)


def read_chain(value: Any) -> Chain:
    return [(float(x), float(y)) for x, y in value]


def spans(joints: Any) -> list[float]:
    return [math.dist(joints[i], joints[i + 1]) for i in range(len(joints) - 1)]


def lands_on_next(moved: Any, before: Any) -> bool:
    """Whether a pass put a joint just where the next one was. That link may point any way."""
    return any(math.dist(*pair) < 1e-9 for pair in zip(moved, before[1:], strict=False))


def each_length(joints: Any, lengths: Any) -> list[float]:
    return list(np.broadcast_to(lengths, len(joints) - 1).tolist())


def random_point(rng: random.Random, size: float = 20) -> tuple[float, float]:
    return round(rng.uniform(-size, size), 2), round(rng.uniform(-size, size), 2)


def random_chain(rng: random.Random, lengths: list[float], stretch: float = 1) -> Chain:
    """A wandering chain, whose links are up to `stretch` times too long or too short."""
    joints, heading = [random_point(rng)], rng.uniform(0, math.tau)
    for length in lengths:
        heading += rng.uniform(-1.3, 1.3)
        (x, y), span = joints[-1], length * stretch ** rng.uniform(-0.4, 1)
        joints.append((x + span * math.cos(heading), y + span * math.sin(heading)))
    return joints


def _draw(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    draw_ghost(pen, np.array(case[0], float))
    pen.line(expected, colors.CLEAR, width=7, alpha=0.6)
    pen.dots(expected, colors.CLEAR, size=19)
    yours = [joint for joint in got or [] if drawable(*joint)]
    pen.line(yours, colors.HIT, dashed=True)
    pen.dots(yours, colors.HIT, size=11, marker="X")


def live(student: SafeFunction, case: Case) -> LiveFigure:
    """A figure whose point can be dragged, with both answers worked out afresh each time."""
    joints, point, *rest = case
    answers = [*student.exercise.solution(*case), *(student.outcome(case).answer or [])]
    points, tame = np.array([*joints, point, *answers]), max(500, 10 * np.abs(joints).max())
    points = points[(abs(points) < tame).all(axis=1)]  # a wild answer must not shrink the rest
    middle = ((points.min(axis=0) + points.max(axis=0)) / 2).round()
    half = np.ceil(max(*(np.ptp(points, axis=0) * 1.5 / (12, 7)), 1) * np.array([6, 3.5]))
    view = np.column_stack([middle - half, middle + half]).tolist()
    ax = add_stage(sheet(height=420), (38, 26, 604, 352), *view)
    for name, color, style in (
        (tr("before"), colors.GHOST, "o-"),
        (tr("where to go"), colors.FIRST, "o"),
        (tr("right answer"), colors.CLEAR, "o-"),
        (tr("your answer"), colors.HIT, "X--"),
    ):
        ax.plot([], [], style, color=color, markersize=9, label=name)
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4, frameon=False, fontsize=11)
    return comparison(
        student,
        Pen(ax),
        _draw,
        lambda x, y: (joints, (x, y), *rest),
        place_sliders(point, view, 0.25),
        Handle("x", "y"),
        description=tr("Your chain, in red crosses, over the right one in green."),
        spell=False,
        advice=tr("Red crosses are your joints; green is right."),
    )
