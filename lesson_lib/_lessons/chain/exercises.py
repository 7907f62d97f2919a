"""Lesson 07's exercises: the rope, the rod, and three of the article's own bugs."""

import math
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from lesson_lib import chain as library
from lesson_lib._lessons.chain.solutions import follow, follow_rods, lost_follower
from lesson_lib._lessons.shared import chains
from lesson_lib._lessons.shared.chains import Chain, random_chain, random_point
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.exercise import Exercise, Mistake
from lesson_lib.exercises.placing import HAIR, TINY
from lesson_lib.exercises.values import same
from lesson_lib.language import tr


def _faulty(joints: Chain, leader: Any, lengths: Any, *, faults: str) -> Chain:
    """A rope with the faults that are named, separated by spaces."""
    has = faults.split()
    links = chains.each_length(joints, lengths)
    chain = [leader, *joints[1:]]
    for i, length in enumerate(links[:1] if "one_link" in has else links):
        (ax, ay), (x, y) = leader if "from_head" in has else chain[i], chain[i + 1]
        length = links[0] if "first_length" in has else length
        is_stale = "stale" in has and (i > 0 or "fresh_head" not in has)
        distance = math.dist(joints[i] if is_stale else (ax, ay), (x, y))
        dx, dy = (ax - x, ay - y) if "backward" in has else (x - ax, y - ay)
        if distance == 0 and "divides" not in has:
            dx, dy = length, 0
        else:
            dx, dy = dx / distance * length, dy / distance * length
        slack = distance < length if "just_taut" in has else distance <= length
        if slack and "rod" not in has:
            if "goes_on" in has or ("skips_zero" in has and distance == 0):
                continue
            break
        chain[i + 1] = (dx, dy) if "not_added" in has else (ax + dx, ay + dy)
    return [joints[0], *chain[1:]] if "head_stays" in has else chain


_WORDS = {
    "not_added": (
        tr("the leader's position not added"),
        tr(
            "Direction times length is only the arrow from the joint ahead to the follower. Add "
            "the position of the joint ahead, or the follower lands near (0, 0)."
        ),
    ),
    "one_link": (
        tr("not going on down the chain"),
        tr("Only the first follower moves. Once it has, it is the leader of the next joint."),
    ),
    "rod": (
        tr("a rod where a rope was asked for"),
        tr("A rope cannot push. When the distance is no more than the length, stop."),
    ),
    "rope": (
        tr("a rope where a rod was asked for"),
        tr("A rod pushes too. Put every joint at its length, however near it was."),
    ),
    "goes_on": (
        tr("going on past a slack link"),
        tr(
            "It moves joints behind a slack link. A slack link pulls nothing, so stop the loop "
            "there."
        ),
    ),
    "just_taut": (
        tr("a link that is only just taut passes the pull on"),
        tr("A link at exactly its length does not pull, so the loop ends there too: use <=."),
    ),
    "divides": chains.DIVIDES,
    "stale": (
        tr("a stale length"),
        tr("The distance was measured before the joint ahead moved. Measure it afterwards."),
    ),
    "backward": (
        tr("the direction reversed"),
        tr("The arrow must run from the joint ahead to the follower: follower minus leader."),
    ),
    "from_head": (
        tr("every joint follows the head"),
        tr("Each joint follows the one just ahead of it, and only the first follows the head."),
    ),
    "first_length": (
        tr("one length for every link"),
        tr("When lengths is a list, each link has its own."),
    ),
    "head_stays": (
        tr("the head not moved"),
        tr("The first joint of the answer is the leader's position itself."),
    ),
}


_FORMS = {"goes_on": ["goes_on", "skips_zero"], "stale": ["stale", "stale fresh_head"]}


def _mistake(name: str, *forms: str, planted: bool = False) -> Mistake:
    functions = [partial(_faulty, faults=form) for form in forms or _FORMS.get(name, [name])]
    return Mistake(*_WORDS[name], *functions, planted=planted)


def _judge_rope(case: Case, got: Chain, expected: Chain) -> bool | str:
    if len(got) != len(expected):
        return tr("Return all {n} joints, the head first.", n=len(expected))
    return same(got, expected)


def _judge_rods(case: Case, got: Chain, expected: Chain) -> bool | str:
    """A rod whose leader lands on its follower may point anywhere."""
    joints, leader, length = case
    if len(got) != len(expected):
        return _judge_rope(case, got, expected)
    for ahead, joint, old in zip(got, got[1:], joints[1:], strict=False):
        free = math.dist(ahead, old) < 1e-9 and same(math.dist(ahead, joint), length)
        if not free and not same(joint, follow_rods([ahead, old], ahead, length)[1]):
            return False
    return same(got[0], leader)


def _one_length(rng: random.Random) -> Iterator[Case]:
    row = [(6, 2), (3, 2), (0, 2)]
    yield row, (8, 2), 3
    yield row, (4, 2), 3
    yield [(9, 5), (4, 5), (3, 2)], (10, -3), 5
    yield [(6, 2), (3, 2), (3, 9)], (4, 2), 3
    yield row, (3, 2), 3
    yield [(6, 2), (2, 2), (4, 2)], (6, 2), 2
    yield [(1, 1)], (4, 5), 3
    yield [(0, 0), (1, 1)], (9, 0), 5  # whole numbers in, fractions out
    yield [(6, 2), (3, 2), (3, 9)], (6, 2), 3  # exactly taut
    yield [(6, 2), (3, 2), (6, 2)], (9, 2), 3  # a joint lands on the next
    yield [(6, 2), (3, 2), (3, 9)], (3, 2), 3
    yield [(6, 2), (6, 2), (0, 2)], (6, 8), 3
    for _ in range(150):
        length = rng.choice([0.25, 1, 2.5, 4, 9])
        joints = random_chain(rng, [length] * rng.choice([1, 2, 3, 5, 8, 24]), stretch=2)
        joints = [(round(x, 2), round(y, 2)) for x, y in joints]
        dx, dy = random_point(rng, length * rng.choice([1, 4]))
        case = joints, (joints[0][0] + dx, joints[0][1] + dy), length
        if _clear_cut(case):
            yield case
    yield [(-2 * i, i % 3) for i in range(300)], (9, 4), 2  # every link pulls
    for size in 2**-10, 2**-15, 2**12:
        yield [(6 * size, size), (3 * size, size), (0, 0)], (9 * size, -size), 3 * size
    for pull in TINY, HAIR, -HAIR:  # only just pulled, and only just slack
        yield [(0, 2), (-3, 2), (-6, 9)], (pull, 2), 3
    yield [(3, 0), (0, 0), (0, 3)], (-TINY, TINY), 3  # almost on the next joint
    yield [(0, 0), (0, 0)], (TINY, 0), TINY / 2
    yield [(2, 2)] * 4, (2, 2), 3  # all in a heap, as when a game starts
    yield [(2, 2)] * 4, (8, 10), 3


def _any_lengths(rng: random.Random) -> Iterator[Case]:
    yield from _one_length(rng)
    yield [(6, 2), (2, 2), (0, 2)], (9, 2), [4, 2]
    yield [(6, 2), (3, 2), (3, 9)], (6, 2), [3, 3]
    for _ in range(100):
        lengths = [rng.choice([0.5, 2, 3, 7]) for _ in range(rng.randint(1, 7))]
        case = random_chain(rng, lengths, stretch=2), random_point(rng), lengths
        if _clear_cut(case):
            yield case


def _clear_cut(case: Case) -> bool:
    """No link is so nearly taut, or so nearly nothing, that rounding could decide."""
    joints, _, lengths = case
    pairs = zip(follow(*case), joints[1:], chains.each_length(joints, lengths), strict=False)
    gaps = [(math.dist(ahead, old), length) for ahead, old, length in pairs]
    return all(gap > 1e-3 and abs(gap - length) > 1e-3 for gap, length in gaps)


class _Rods(Exercise):
    def _on_edge(self, function: Function, case: Case) -> bool:
        return chains.lands_on_next(follow_rods(*case), case[0])


def _exercise(name: str, solution: Function, cases: Any, *mistakes: Mistake) -> Exercise:
    kind, judge = (_Rods, _judge_rods) if solution is follow_rods else (Exercise, _judge_rope)
    return kind(
        name,
        solution,
        cases,
        mistakes=mistakes,
        read=chains.read_chain,
        judge=judge,
        live=chains.live,
        ready_made=[library.follow],
    )


_SLIPS = ("one_link", "stale", "backward", "from_head", "head_stays")

EXERCISES = [
    _exercise(
        "follow",
        follow,
        _any_lengths,
        _mistake("not_added", "not_added", "not_added rod", "not_added goes_on"),
        *map(_mistake, (*_SLIPS, "rod", "goes_on", "just_taut", "divides", "first_length")),
    ),
    _exercise(
        "follow_rods",
        follow_rods,
        _one_length,
        _mistake("rope", "", "goes_on"),
        *(_mistake(name, f"{name} rod") for name in (*_SLIPS, "not_added", "divides")),
    ),
    _exercise(
        "lost_follower",
        lost_follower,
        _one_length,
        _mistake("not_added", "not_added one_link", "not_added", planted=True),
        _mistake("one_link", planted=True),
        *map(_mistake, ("rod", "goes_on", "just_taut", "divides")),
    ),
    _exercise(
        "wrong_ruler",
        lost_follower,
        _one_length,
        _mistake("stale", "stale divides", *_FORMS["stale"], planted=True),
        _mistake("divides", planted=True),
        *map(_mistake, ("rod", "goes_on", "just_taut")),
    ),
]
