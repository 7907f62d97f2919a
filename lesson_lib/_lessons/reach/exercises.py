"""Lesson 14's exercises: a round of FABRIK, the whole of it, its ring, and an arm on a rail."""

import math
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from lesson_lib import arm as library
from lesson_lib._lessons.reach.solutions import rail_round, reach, reach_ring, reach_round
from lesson_lib._lessons.shared import chains
from lesson_lib._lessons.shared.chains import Chain, random_chain, random_point, spans
from lesson_lib.chain import follow
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import drawable, still
from lesson_lib.exercises.exercise import Exercise, Mistake
from lesson_lib.exercises.placing import TINY
from lesson_lib.exercises.shapes import two_numbers
from lesson_lib.exercises.values import same
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors


def _one_pass(joints: Any, target: Any, lengths: Any, *, rigid: bool = True) -> Any:
    return follow(joints[::-1], target, lengths[::-1], rigid=rigid)[::-1]


def _arms(rng: random.Random, count: int) -> Iterator[Case]:
    yield [(1, 1), (4, 5), (9, 5)], (4, -4), [5, 5]
    yield [(1, 1), (1, 5), (4, 5), (6, 5)], (6, -2), [4, 3, 2]
    yield [(1, 1), (1, 5), (4, 5), (6, 5)], (4, 2), [4, 3, 2]
    yield [(1, 1), (4, 5), (9, 5)], (16, 1), [5, 5]
    for target in (4, 5), (1, 5), (6, 5), (1, 1):  # on each joint
        yield [(1, 1), (1, 5), (4, 5), (6, 5)], target, [4, 3, 2]
    yield [(1, 1), (1, 5), (4, 5), (6, 5)], (-1, 5), [4, 3, 2]  # a joint is pushed onto the next
    for _ in range(count):
        lengths = [rng.choice([2, 3, 4.5, 6]) for _ in range(rng.randint(2, 6))]
        joints = random_chain(rng, lengths)
        dx, dy = random_point(rng, sum(lengths))
        yield joints, (joints[0][0] + dx, joints[0][1] + dy), lengths
    yield [(1, 1), (4, 5)], (-5, 9), [5]
    yield [(2 * i, i % 2 * 1.5) for i in range(60)], (40, -70), [2.5] * 59
    for size in 2**-7, 2**-13, 2**10:
        joints = [(0, 0), (3 * size, 4 * size), (8 * size, 4 * size)]
        yield joints, (size, -5 * size), [5 * size] * 2


def _rounds(rng: random.Random) -> Iterator[Case]:
    yield from _arms(rng, 120)
    yield [(0, 0), (3, 0), (5, 0)], (3, 0), [3, 2]
    yield [(0, 0), (3, 0), (3, 4)], (-4, 0), [3, 4]  # a joint is pulled onto the base
    yield [(-3, -4), (0, 0), (2, 0)], (-TINY, TINY), [5, 2]  # almost on a joint


def _joints_meet(case: Case) -> bool:
    """Whether a joint lands on the next one in the first pass."""
    return chains.lands_on_next(_one_pass(*case)[::-1], case[0][::-1])


def _least_miss(case: Case) -> float:
    joints, target, lengths = case
    (inner, outer), distance = reach_ring(lengths), math.dist(joints[0], target)
    return max(0, inner - distance, distance - outer)


# Rounds gain little on a target just within reach, so these take dozens.
_ALMOST_STRAIGHT = [([(1, 1), (4, 5), (9, 5)], (x, 1), [5, 5]) for x in (10.6, 10.8)]


def _plain_rounds_will_do(rng: random.Random) -> Iterator[Case]:
    """Only targets that plain rounds settle, with room to spare. None is too near."""
    for case in (*_arms(rng, 70), *_ALMOST_STRAIGHT):
        arm, target, lengths = case
        if math.dist(arm[0], target) < reach_ring(lengths)[0]:
            continue
        for _ in range(10 if _least_miss(case) else 90):
            arm = reach_round(arm, target, lengths)
        if math.dist(arm[-1], target) < _least_miss(case) + sum(lengths) / 5000:
            yield case


def _judge_round(case: Case, got: Chain, expected: Chain, *, on_rail: bool) -> bool | str:
    """Once two joints have met, any pose of this arm will do if its base is in place."""
    joints, _, lengths = case
    if len(got) != len(joints) or not _joints_meet(case):
        return same(got, expected)
    if not same(spans(got), lengths):
        return tr("A link has changed its length.")
    return same(got[0], (got[0][0], joints[0][1]) if on_rail else joints[0])


def _judge_reach(case: Case, got: Chain, expected: Chain) -> bool | str:
    """Any pose will do, as long as it is this arm and its tip is there."""
    joints, target, lengths = case
    if len(got) != len(joints) or not same(got[0], joints[0]):
        return tr("Return every joint, the base first, and keep the base on its pin.")
    if not same(spans(got), lengths):
        return tr("A link has changed its length.")
    if not math.dist(got[-1], target) <= _least_miss(case) + sum(lengths) / 1000:
        return tr("The tip could get nearer to the target.")
    return True


def _ring_cases(rng: random.Random) -> Iterator[Case]:
    yield from (([5, 2],), ([3, 3],), ([2, 7, 1],), ([4, 3, 3],), ([4],))
    for _ in range(200):
        yield ([rng.choice([0.5, 1, 2, 3, 8, 20]) for _ in range(rng.randint(1, 6))],)
    yield from (([2, 5, 3],), ([0.001, 0.004],), ([3, 90_000, 5],), ([1] * 200 + [250],))
    yield from (([1, 1 + TINY],), ([TINY, 2 * TINY],), ([3, TINY],))


def _draw_ring(pen: Pen, _case: Case, got: Any, expected: Any) -> None:
    pen.circles([(0, 0)] * 2, expected, colors.CLEAR, fill=0, width=6)
    radii = [abs(radius) for radius in got or [] if drawable(radius)]
    pen.circles([(0, 0)] * len(radii), radii, colors.HIT, fill=0, dashed=True)
    pen.dots([(0, 0)], colors.WALL, size=12, marker="s")


_BASE_ADRIFT = Mistake(
    "the base left adrift",
    "The first pass drags the base off its pin. A second pass must lead it back.",
    _one_pass,
)


def _divides(solution: Function) -> Mistake:
    return Mistake(*chains.DIVIDES, lambda *case: 1 / 0 if _joints_meet(case) else solution(*case))


class _Arm(Exercise):
    def _on_edge(self, function: Function, case: Case) -> bool:
        return _joints_meet(case)


_arm_exercise = partial(_Arm, read=chains.read_chain, live=chains.live)


def _round_exercise(solution: Function, *more: Mistake, on_rail: bool) -> Exercise:
    def finished(first_pass: Function, *, rigid: bool = True) -> Function:
        def whole_round(joints: Any, target: Any, lengths: Any) -> Any:
            arm = first_pass(joints, target, lengths)
            base = (arm[0][0], joints[0][1]) if on_rail else joints[0]
            return follow(arm, base, lengths, rigid=rigid)

        return whole_round

    mistakes = [
        _BASE_ADRIFT,
        Mistake(
            "the lengths not reversed",
            "When the joints run from tip to base, so must the lengths.",
            finished(lambda joints, target, lengths: _one_pass(joints, target, lengths[::-1])),
        ),
        Mistake(
            "a rope where a rod was asked for",
            "An arm's links push as well as pull. Give follow rigid=True.",
            finished(partial(_one_pass, rigid=False), rigid=False),
            finished(partial(_one_pass, rigid=False)),
            finished(_one_pass, rigid=False),
        ),
        Mistake(
            "the arm not turned back",
            "After the first pass the tip comes first. Reverse the joints again.",
            finished(lambda *case: _one_pass(*case)[::-1]),
        ),
        _divides(solution),
        *more,
    ]
    judge = partial(_judge_round, on_rail=on_rail)
    return _arm_exercise(solution.__name__, solution, _rounds, mistakes=mistakes, judge=judge)


EXERCISES = [
    _round_exercise(reach_round, on_rail=False),
    _arm_exercise(
        "reach",
        reach,
        _plain_rounds_will_do,
        mistakes=[
            _BASE_ADRIFT,
            Mistake(
                "only one round",
                "One round only brings the tip nearer. Repeat it, and start each round from "
                "the pose that the last one left.",
                reach_round,
            ),
            _divides(reach),
        ],
        judge=_judge_reach,
        ready_made=[library.reach],
    ),
    _round_exercise(
        rail_round,
        Mistake(
            "the base still pinned",
            "Lead the base to the nearest point of the rail, not to where it began.",
            reach_round,
        ),
        on_rail=True,
    ),
    Exercise(
        "reach_ring",
        reach_ring,
        _ring_cases,
        mistakes=[
            Mistake(
                "no hole in the ring",
                "If one link is longer than all the others together, they cannot fold back "
                "as far as the base.",
                lambda lengths: (0, sum(lengths)),
            ),
            Mistake(
                "the first link taken for the longest",
                "The long link makes the same hole wherever it is in the arm.",
                lambda lengths: (max(0, 2 * lengths[0] - sum(lengths)), sum(lengths)),
            ),
            Mistake(
                "a hole where there is none",
                "When the other links are long enough to reach back to the base, the least "
                "distance is 0.",
                lambda lengths: (2 * max(lengths) - sum(lengths), sum(lengths)),
                lambda lengths: (abs(2 * max(lengths) - sum(lengths)), sum(lengths)),
            ),
        ],
        read=two_numbers,
        picture=still(_draw_ring),
    ),
]
