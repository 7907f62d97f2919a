"""Lesson 18's exercises: a body's outline, a part in a joint's frame, and the widest bend."""

import math
import random
from collections.abc import Iterator
from typing import Any

from lesson_lib import skin
from lesson_lib._lessons.shared.animals import draw_points
from lesson_lib._lessons.shared.chains import Chain, posed, random_chain, random_point, read_chain
from lesson_lib._lessons.skin.solutions import attach, body_outline, widest_bend
from lesson_lib.exercises.calling import Case
from lesson_lib.exercises.compare import still
from lesson_lib.exercises.exercise import Exercise, Mistake
from lesson_lib.exercises.values import same
from lesson_lib.live import Pen, colors
from lesson_lib.vector import Vec2


def _bodies(rng: random.Random) -> Iterator[Case]:
    yield [(8, 4), (5, 4), (2, 4)], [4, 6, 2], [0, 0, 0]
    yield [(7, 1), (7, 5), (3, 5)], [4, 2, 2], [-90, -45, 0]
    for count in [2, 3, 4, 6, 9] * 12 + [60]:
        joints = random_chain(rng, [3] * (count - 1))
        yield joints, [rng.choice([0.3, 1, 2.5, 5]) for _ in joints], skin.headings_of(joints)


def _is_the_same_ring(case: Case, got: Chain, right: Chain) -> bool:
    """An outline may start at any of its points, and go either way round."""
    starts = (way[i:] + way[:i] for way in (got, got[::-1]) for i in range(len(got)))
    return any(same(ring[0], right[0]) and same(ring, right) for ring in starts)


def _draw_body(pen: Pen, case: Case, got: Any, right: Any) -> None:
    joints, widths, _ = case
    pen.circles(joints, [width / 2 for width in widths], colors.GHOST, fill=0.1, width=1.5)
    pen.dots(joints, colors.GHOST)
    draw_points(pen, got or [], right)


def _rearranged(arrange: Any) -> Any:
    """A wrong outline that is made from the four stretches of the right one."""

    def outline(joints: Any, widths: Any, headings: Any) -> Any:
        ring, n = body_outline(joints, widths, headings), len(joints)
        return arrange(ring[:3], ring[3 : n + 3], ring[n + 3 : n + 6], ring[n + 6 :])

    return outline


def _parts(rng: random.Random) -> Iterator[Case]:
    for heading in 0, 90, 180, 30:
        yield [(2, 1), (0, 3), (-1, 1)], (5, 4), heading
    for count in [1, 2, 3, 7] * 25:
        points = [random_point(rng, 4) for _ in range(count)]
        yield points, random_point(rng), rng.uniform(-400, 400)


def _draw_part(pen: Pen, case: Case, got: Any, right: Any) -> None:
    _, joint, heading = case
    arrow = [(0, 0), (2, 0), (1.6, 0.25), (2, 0), (1.6, -0.25)]
    pen.line(skin.attach(arrow, joint, heading), colors.FIRST)
    pen.dots([joint], colors.FIRST, size=14)
    draw_points(pen, got or [], right)


def _with_signs(of_sine: int, of_cosine: int) -> Any:
    """`attach`, with these signs in the arrow to the right."""

    def wrong(points: Any, joint: Any, heading: float) -> Any:
        cos, sin = skin.toward((0, 0), heading, 1)
        ahead, right = Vec2(cos, sin), Vec2(of_sine * sin, of_cosine * cos)
        return [ahead * a + right * r + joint for a, r in points]

    return wrong


def _sizes(rng: random.Random) -> Iterator[Case]:
    yield from ((2, 1), (4, 1), (5, 3), (1, 1), (1, 2), (3000, 2), (0.002, 0.001), (1.00005, 1))
    for _ in range(100):
        yield round(rng.uniform(0.2, 8), 2), round(rng.uniform(0.2, 4), 2)


def _draw_bend(pen: Pen, case: Case, got: Any, right: Any) -> None:
    def sides(bend: float) -> Chain:
        joints = read_chain(posed((0, 0), [bend * i for i in range(4)], case[1]))
        return skin.body_outline(joints, [case[0]] * 5, skin.headings_of(joints))

    draw_points(pen, sides(got) if got and abs(got) < 1e6 else [], sides(right))


EXERCISES = [
    Exercise(
        "body_outline",
        body_outline,
        _bodies,
        mistakes=[
            Mistake(
                "the whole width on each side",
                "A width goes from one side to the other, so each side is half of it away.",
                lambda joints, widths, ways: body_outline(joints, [2 * w for w in widths], ways),
                symptom=lambda case, got, right: same(
                    got[3], skin.toward(case[0][0], case[2][0] + 90, case[1][0])
                ),
            ),
            Mistake(
                "the left side not reversed",
                "After the tail, the outline must come back to the nose. Use left[::-1].",
                _rearranged(lambda nose, right, tail, back: nose + right + tail + back[::-1]),
            ),
            Mistake(
                "left and right swapped",
                "Headings grow clockwise, so the right side is at the heading plus 90°.",
                _rearranged(lambda nose, right, tail, back: nose + back[::-1] + tail + right[::-1]),
            ),
        ],
        read=read_chain,
        judge=_is_the_same_ring,
        picture=still(_draw_body),
        ready_made=[skin.body_outline],
    ),
    Exercise(
        "attach",
        attach,
        _parts,
        mistakes=[
            Mistake(
                "the part does not turn",
                "Ahead is not always +x. Multiply by the cosine and the sine of the heading.",
                lambda points, joint, heading: attach(points, joint, 0),
            ),
            Mistake(
                "the joint not added",
                "The part has the right shape, but it is at (0, 0). Add the joint's x and y.",
                lambda points, joint, heading: attach(points, (0, 0), heading),
            ),
            Mistake(
                "a wrong sign in the arrow to the right",
                "One step to the right is (−sin, cos): only the sine has a minus sign.",
                *(_with_signs(*signs) for signs in [(1, -1), (1, 1), (-1, -1)]),
            ),
        ],
        read=read_chain,
        picture=still(_draw_part),
        ready_made=[skin.attach],
    ),
    Exercise(
        "widest_bend",
        widest_bend,
        _sizes,
        mistakes=[
            Mistake(
                "half of the bend",
                "The triangle's angle is only half of the bend. Double it.",
                lambda width, link: widest_bend(width, link) / 2,
                lambda width, link: widest_bend(width, link) / (2 if width > link else 1),
            ),
            Mistake(
                "an answer in radians",
                "math.asin gives radians. Turn them into degrees with math.degrees.",
                lambda width, link: 2 * math.asin(link / width) if width > link else 180,
            ),
        ],
        read=float,
        picture=still(_draw_bend),
    ),
]
