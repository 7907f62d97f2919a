"""Reading, judging and drawing a student's chain, for lessons 07 and 14."""

from __future__ import annotations

import contextlib
import math
import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._pictures import NoAnswer
from lesson_lib.language import tr

if TYPE_CHECKING:
    from lesson_lib.live import LiveFigure, Pen

Chain = list[tuple[float, float]]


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


def _window(*chains: Any, margin: float) -> tuple[float, float, float, float]:
    """Left, right, top and bottom of a 12 by 7 view that holds the chains."""
    points = np.concatenate([np.reshape(chain, (-1, 2)) for chain in chains])
    tame = max(500, 10 * np.abs(chains[0]).max())
    points = points[(abs(points) < tame).all(axis=1)]  # a wild answer must not shrink the rest
    low, high = points.min(axis=0), points.max(axis=0)
    unit = max(*((high - low) * margin / (12, 7)), 1)
    x, y = ((low + high) / 2).round()
    half_width, half_height = math.ceil(6 * unit), math.ceil(3.5 * unit)
    return x - half_width, x + half_width, y - half_height, y + half_height


def _draw(pen: Pen, before: Any, got: Any, expected: Any) -> None:
    from lesson_lib._lessons.shared.chain_parts import draw_ghost
    from lesson_lib.live import colors

    draw_ghost(pen, np.array(before, float))
    pen.line(expected, colors.CLEAR, width=7, alpha=0.6)
    pen.dots(expected, colors.CLEAR, size=19)
    yours = np.reshape(got or [], (-1, 2))
    yours = yours[(abs(yours) < 1e6).all(axis=1)]
    pen.line(yours, colors.HIT, dashed=True)
    pen.dots(yours, colors.HIT, size=11, marker="X")


def _add_key(ax: Any) -> None:
    from lesson_lib.live import colors

    for name, color, style in (
        (tr("before"), colors.GHOST, "o-"),
        (tr("where to go"), colors.FIRST, "o"),
        (tr("right answer"), colors.CLEAR, "o-"),
        (tr("your answer"), colors.HIT, "X--"),
    ):
        ax.plot([], [], style, color=color, markersize=9, label=name)
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4, frameon=False, fontsize=11)


def live(
    solution: Function, judge: Callable[[Case, Any, Any], object]
) -> Callable[[Function, Case], LiveFigure]:
    """A figure whose point can be dragged, with both answers worked out afresh each time."""

    def make(function: Function, case: Case) -> LiveFigure:
        from lesson_lib.live import (
            Handle,
            LiveFigure,
            Pen,
            add_stage,
            colors,
            sheet,
            slider,
            verdict,
        )

        joints, (x, y), *rest = case
        shown = [joints, (x, y), solution(*case)]
        with contextlib.suppress(NoAnswer):
            shown.append(function(*case) or [])
        left, right, top, bottom = _window(*shown, margin=1.5)
        fig = sheet(height=420)
        ax = add_stage(fig, (38, 26, 604, 352), (left, right), (top, bottom))
        _add_key(ax)
        pen = Pen(ax)

        def draw(x: float, y: float) -> list[Any]:
            now = joints, (x, y), *rest
            expected = read_chain(solution(*now))
            try:
                got, why = function(*now), tr("Red crosses are your joints; green is right.")
            except NoAnswer as error:
                got, why = None, str(error)
            _draw(pen, joints, got, expected)
            agrees = got is not None and judge(now, got, expected) is True
            return [[verdict(not agrees, tr("Right") if agrees else tr("Wrong")), why]]

        controls = {
            "x": slider("x", x, left, right, step=0.25, color=colors.FIRST),
            "y": slider("y", y, top, bottom, step=0.25, color=colors.FIRST),
        }
        words = tr("Your chain, in red crosses, over the right one in green.")
        return LiveFigure(fig, draw, controls, handles=[Handle("x", "y")], description=words)

    return make
