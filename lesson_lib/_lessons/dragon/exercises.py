"""Lesson 10's exercises: a limited turn, the circles it cannot enter, and a head that shivers."""

import random
from collections.abc import Iterator
from typing import Any

from lesson_lib import creature
from lesson_lib._lessons.dragon.comparisons import live_approach, live_trails
from lesson_lib._lessons.dragon.solutions import steer, step_toward
from lesson_lib._lessons.shared import dial
from lesson_lib.chain import wrap
from lesson_lib.exercises.calling import Case
from lesson_lib.exercises.exercise import Exercise, Mistake
from lesson_lib.exercises.placing import HAIR, TINY
from lesson_lib.exercises.shapes import ShapeExercise
from lesson_lib.live import Pen, colors
from lesson_lib.vector import Vec2


def _steer_cases(rng: random.Random) -> Iterator[Case]:
    yield from ((0, 90, 30), (0, -90, 30), (20, 30, 30), (170, -120, 30), (170, -170, 30))
    yield from ((-150, 120, 45), (60, 60, 10), (40, 90, 0), (-90, 45, 180))
    yield from dial.turns(rng)
    yield from ((185, -170, 30), (350, 10, 15), (725, -20, 10), (-700, 10, 30), (10, 1070, 45))


def _too_tight(head: Vec2, target: Vec2, heading: float, radius: float) -> bool:
    """|way ± side|² < radius², multiplied out, so that the head is on both rims exactly."""
    way, side = target - head, Vec2(radius, 0).rotated(heading + 90)
    return way.dot(way) < 2 * abs(way.dot(side))


class _TurningCircles(ShapeExercise):
    def _is_exact(self, case: Case, quarters: bool) -> bool:
        """A sine and a cosine place the rims, so only on or beside a level head is exact."""
        head, target, heading, radius = case
        beside = heading == 0 and head.x == target.x
        return beside and radius % 1 == 0 and super()._is_exact(case, quarters)


def _circle_cases(rng: random.Random) -> Iterator[Case]:
    yield from ((Vec2(1, 2), Vec2(1, y), 0, 3) for y in (8, -4))  # on a rim
    for heading, radius in (400, 3), (-450.5, 3), (20, 0.02), (-110, 900):
        for turn in range(5, 360, 30):
            x, y = Vec2(1.3 * radius, 0).rotated(turn)
            yield Vec2(0, 0), Vec2(round(x, 3), round(y, 3)), heading, radius
    for y in HAIR, -HAIR:  # just off a rim
        yield Vec2(0, -6), Vec2(0, y), 0, 3
    yield from ((Vec2(0, 0), Vec2(0, y * TINY), 0, 2 * TINY) for y in (1, -3, 5))
    for _ in range(300):
        head, radius = Vec2(rng.randint(-9, 9), rng.randint(-9, 9)), rng.randint(2, 16) / 2
        away = Vec2(rng.uniform(0.1, 2.3) * radius, 0).rotated(rng.uniform(0, 360))
        target = Vec2(*(round(part, 2) for part in head + away))
        yield head, target, rng.randint(-180, 180), radius


def _inside_circles(*turns: float, own_heading: int = 1, extra: float = 0) -> Any:
    """A `too_tight` whose circles lie these many degrees from the heading."""

    def inside(head: Vec2, target: Vec2, heading: float, radius: float) -> bool:
        centers = (head + Vec2(radius, 0).rotated(own_heading * heading + turn) for turn in turns)
        return any((center - target).length < radius + extra for center in centers)

    return inside


def _draw_turning_circles(ax: Any, case: Case, _answer: bool, color: str) -> None:
    if color == colors.CLEAR:  # once, with the right answer
        head, _, heading, radius = case
        centers = [head + Vec2(radius, 0).rotated(heading + turn) for turn in (-90, 90)]
        pen = Pen(ax)
        pen.circles(centers, radius, color, fill=0, width=2, dashed=True)
        pen.arrow(head, head + Vec2(radius / 2, 0).rotated(heading), colors.SECOND, width=3)


def _stride_cases(rng: random.Random) -> Iterator[Case]:
    yield Vec2(0, 0), Vec2(1, 0), 3
    yield Vec2(1, 2), Vec2(7, 10), 5
    yield Vec2(1, 2), Vec2(4, 6), 5
    yield Vec2(4, 4), Vec2(4, 4), 2
    yield Vec2(-1.5, 2.5), Vec2(4.5, -5.5), 5
    for size in [1] * 200 + [0.0625, 8] * 50 + [2**-12, 2**12] * 10:
        head = Vec2(rng.randint(-9, 9), rng.randint(-9, 9))
        target = head + Vec2(rng.randint(-8, 8), rng.randint(-8, 8)) * size / 4
        yield head, target, rng.randint(1, 12) * size / 4
    for far, stride in (TINY, 3), (3 + TINY, 3), (3 - TINY, 3), (3, TINY), (TINY, TINY / 2):
        yield Vec2(0, 0), Vec2(0, far), stride


def _full_stride(head: Vec2, target: Vec2, stride: float) -> Vec2:
    return head + (target - head) / (target - head).length * stride


EXERCISES = [
    Exercise(
        "steer",
        steer,
        _steer_cases,
        mistakes=[
            Mistake(
                "an angle not wrapped",
                "From 170° to −170° is 20° clockwise, but your head goes 340° the other way. "
                "Wrap the difference into −180° to 180° before you limit it.",
                dial.turning_by(lambda heading, wanted: wanted - heading),
            ),
            dial.PARTLY_WRAPPED,
            Mistake(
                "wrapped into 0° to 360°",
                "Your function treats a turn of −10° as 350°, as % 360 does. Add 180 before "
                "the %, and subtract 180 after it.",
                dial.turning_by(lambda heading, wanted: (wanted - heading) % 360),
            ),
            Mistake(
                "turning away",
                "The turn is the wanted heading minus the present one, in that order.",
                dial.turning_by(lambda heading, wanted: wrap(heading - wanted)),
            ),
            Mistake(
                "only one side limited",
                "A turn can be negative. It must not go below −max_turn either.",
                lambda heading, wanted, most: heading + min(wrap(wanted - heading), most),
            ),
            Mistake(
                "always a full turn",
                "When less than max_turn is needed, turn only that much. Otherwise the head "
                "shakes from side to side.",
                dial.turning_by(lambda heading, wanted: wrap(wanted - heading) * 1e9),
                dial.turning_by(lambda heading, wanted: wrap(wanted - heading) * 1e9 + 360),
                dial.turning_by(lambda heading, wanted: wrap(wanted - heading) * 1e9 - 360),
            ),
            Mistake(
                "the turn returned for the heading",
                "Add the turn to the heading that it started from.",
                lambda heading, wanted, most: steer(heading, wanted, most) - heading,
            ),
        ],
        read=float,
        judge=dial.same_turn,
        picture=dial.picture,
        live=live_trails,
        ready_made=[creature.steer],
    ),
    _TurningCircles(
        "too_tight",
        _too_tight,
        [
            (Vec2(0, 0), Vec2(1, 4), 0, 3),
            (Vec2(2, 1), Vec2(-2, 2), 90, 3),
            (Vec2(1, 2), Vec2(4, -1), 30, 4),
        ],
        moving=1,
        extra_cases=_circle_cases,
        draw_answer=_draw_turning_circles,
        mistakes=[
            Mistake(
                "only one turning circle",
                "The head can turn left or right, so there is a circle on each side.",
                _inside_circles(90),
                _inside_circles(-90),
            ),
            Mistake(
                "a circle round the head",
                "The head is on the edge of each turning circle, and not at its centre.",
                lambda head, target, heading, radius: (target - head).length < radius,
                lambda head, target, heading, radius: (target - head).length < 2 * radius,
            ),
            Mistake(
                "circles ahead and behind",
                "The centres lie to the sides: a quarter turn from the heading.",
                _inside_circles(0, 180),
            ),
            Mistake(
                "the heading left out",
                "The two circles turn with the head. Measure the quarter turn from it.",
                _inside_circles(90, -90, own_heading=0),
            ),
            Mistake(
                "the rim counted as inside",
                "It says True for a target on the edge of a circle, which the head can just reach.",
                _inside_circles(90, -90, extra=1e-9),
            ),
        ],
    ),
    Exercise(
        "step_toward",
        step_toward,
        _stride_cases,
        read=lambda point: Vec2(*point),
        live=live_approach,
        mistakes=[
            Mistake(
                "overshooting",
                "A full stride carries the head past a near target, and the next one carries "
                "it back. When the target is within one stride, land on it.",
                _full_stride,
                lambda head, target, stride: head + (target - head).unit() * stride,
                lambda head, to, stride: head if head == to else _full_stride(head, to, stride),
                planted=True,
            ),
            Mistake(
                "stopping short",
                "The head no longer shakes, but it never arrives. Take the last, short step.",
                lambda at, to, most: at if (to - at).length < most else _full_stride(at, to, most),
                lambda at, to, most: at if (to - at).length <= most else _full_stride(at, to, most),
            ),
            Mistake(
                "dividing by zero length",
                "When the head is on the target, the distance is 0, and you cannot divide by it.",
                lambda at, to, most: _full_stride(at, to, min(most, (to - at).length)),
            ),
        ],
    ),
]
