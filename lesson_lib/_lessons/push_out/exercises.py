"""The exercises of lesson 09."""

import math
import random
from collections.abc import Callable, Iterator
from functools import partial
from operator import le, lt
from typing import Any

from lesson_lib._lessons.push_out.solutions import Way, bounce, circles_contact, rects_contact
from lesson_lib.exercises import Exercise, Mistake
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import draw_moved, drawable, still
from lesson_lib.exercises.placing import TINY
from lesson_lib.exercises.shapes import ExactExercise, two_numbers
from lesson_lib.exercises.values import as_text, same
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors
from lesson_lib.separation import contact
from lesson_lib.shapes import Circle, Rect
from lesson_lib.vector import Vec2


def draw_contact(ax: Any, case: Case, answer: Any, color: str) -> None:
    """b, moved as the answer says."""
    normal, depth = answer
    if drawable(*normal, depth):
        draw_moved(ax, case[1], Vec2(*normal) * depth, color)


def _paint_bounce(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    velocity, normal, _ = case
    size = velocity.length or 1
    along, depth = normal.rotated(90) * size, normal * size / 4
    pen.polygon([along, -along, -along - depth, along - depth], colors.GRID, fill=0.8)
    pen.line([along, -along], colors.WALL, width=3)
    pen.arrow((0, 0), normal * min(size, 1), colors.MEASURE)
    pen.arrow(-velocity, (0, 0), colors.FIRST, width=3)
    pen.label(-velocity, "velocity", colors.FIRST, bold=True, offset=(0, -18))
    pen.arrow((0, 0), expected, colors.CLEAR, width=5)
    if got is not None and drawable(*got):
        pen.arrow((0, 0), got, colors.HIT)


def _read_way(value: Any) -> Way:
    normal, depth = (value.normal, value.depth) if hasattr(value, "depth") else value
    return two_numbers(normal), float(depth)


def _wrong_length(got: Way) -> str | None:
    length = math.hypot(*got[0])
    words = tr("Your normal's length is {length}. It must be 1, with no digits rounded off.")
    return None if same(length, 1) else tr(words, length=as_text(length))


def _judge_circles(case: Case, got: Any, expected: Any) -> object:
    """Circles with one centre may part in any direction."""
    if got is None or expected is None:
        return got is expected
    is_any_way = case[0].center == case[1].center
    return _wrong_length(got) or (same(got[1], expected[1]) if is_any_way else same(got, expected))


def _exits(a: Rect, b: Rect) -> list[Way]:
    across: list[Way] = [((1, 0), a.right - b.left), ((-1, 0), b.right - a.left)]
    return [*across, ((0, 1), a.bottom - b.top), ((0, -1), b.bottom - a.top)]


def _judge_rects(case: Case, got: Any, expected: Any) -> object:
    """Any of the equally short ways out will do."""
    if got is None or expected is None:
        return got is expected
    if not any(same(got, way) for way in _exits(*case)):
        return _wrong_length(got) or tr("That move does not leave b just touching a.")
    return same(got[1], expected[1]) or tr("That separates them, but there is a shorter way out.")


def _changed(solution: Function, change: Callable[..., Way]) -> Function:
    """The solution, with `change(a, b, normal, depth)` applied whenever it finds a contact."""
    return lambda a, b: (way := solution(a, b)) and change(a, b, Vec2(*way[0]), way[1])


def _from_centers(normal_of: Function) -> Function:
    """`circles_contact`, with `normal_of(the arrow from a to b, the right normal)`."""
    return _changed(circles_contact, lambda a, b, n, d: (normal_of(b.center - a.center, n), d))


def _circles_always(a: Circle, b: Circle) -> Way:
    return (b.center - a.center).unit(), a.radius + b.radius - math.dist(a.center, b.center)


def _by_shared_part(a: Rect, b: Rect, less: Function = lt) -> Way | None:
    across = min(a.right, b.right) - max(a.left, b.left)
    down = min(a.bottom, b.bottom) - max(a.top, b.top)
    if across <= 0 or down <= 0:
        return None
    if less(across, down):
        return (1 if b.center.x > a.center.x else -1, 0), across
    return (0, 1 if b.center.y > a.center.y else -1), down


def _either_shape(solution: Function, always: Function) -> list[Mistake]:
    return [
        Mistake(
            "the normal points the wrong way",
            "That would drive b further in. The normal points from a toward b.",
            _changed(solution, lambda a, b, normal, depth: (-normal, depth)),
        ),
        Mistake(
            "a negative depth",
            "The normal gives the direction. The depth is a length, so it is above 0.",
            _changed(solution, lambda a, b, normal, depth: (normal, -depth)),
        ),
        Mistake(
            "touching taken for a contact",
            "A depth of exactly 0 means that the shapes only touch. Return None for it.",
            lambda a, b: always(a, b) if always(a, b)[1] >= 0 else None,
        ),
        Mistake(
            "shapes that are apart get a push",
            "When the depth comes out as 0 or less there is no overlap. Return None.",
            always,
        ),
    ]


def _bounces(rng: random.Random) -> Iterator[Case]:
    yield Vec2(3, 4), Vec2(0, -1), 0.5
    yield Vec2(3, -2), Vec2(0, -1), 0.5
    for angle in (-90, 180, 0, 90, -45):
        for bounciness in 1, 0, 0.5:
            for velocity in (3, 4), (-4, 2), (2, -3), (0, 0), (0.1, 0.1):
                yield Vec2(*velocity), Vec2(1, 0).rotated(angle), bounciness
    for _ in range(300):
        velocity = rng.randint(-50, 50) / 10, rng.randint(-50, 50) / 10
        yield Vec2(*velocity), Vec2(1, 0).rotated(rng.randint(-179, 180)), rng.randint(0, 20) / 20
    for size in 0.001, TINY, 5000:
        yield Vec2(3 * size, 4 * size), Vec2(0, -1), 0.5
        yield from ((Vec2(3, down), Vec2(0, -1), 0.5) for down in (size, -size))
    yield Vec2(0, TINY), Vec2(0, -1), 0.5
    yield from ((Vec2(3, 4), Vec2(0, -1), share) for share in (TINY, 1 - TINY))


def _less(velocity: Vec2, normal: Vec2, times: float) -> Vec2:
    """The velocity, less this many times its part along the normal."""
    return velocity - normal * velocity.dot(normal) * times


def _either_way(*rules: Function) -> list[Function]:
    """Each rule, both without and with the test for a ball that is leaving."""

    def guarded(rule: Function) -> Function:
        return lambda v, n, e: v if v.dot(n) >= 0 else rule(v, n, e)

    return [*rules, *map(guarded, rules)]


EXERCISES = [
    ExactExercise(
        "circles_contact",
        circles_contact,
        [
            (Circle(4, 4, 4), Circle(8, 7, 3)),
            (Circle(5, 5, 3), Circle(5, 5, 2)),
            (Circle(5, 5, 1), Circle(7, 5, 4)),
        ],
        moving=1,
        read=_read_way,
        judge=_judge_circles,
        draw_answer=draw_contact,
        ready_made=[contact],
        mistakes=[
            *_either_shape(circles_contact, _circles_always),
            Mistake(
                "dividing by zero length",
                "Circles with the same centre have no line between them. "
                "Test for a distance of 0 before you divide, and pick any direction.",
                _from_centers(lambda arrow, normal: arrow / arrow.length),
            ),
            Mistake(
                "the normal is not of length 1",
                "A normal gives only a direction, so its length must be 1. Divide the arrow "
                "by its own length.",
                _from_centers(lambda arrow, normal: arrow),
                _from_centers(lambda arrow, normal: normal * (arrow.length or 1)),
                symptom=lambda _, got, expected: _wrong_length(got) and same(got[1], expected[1]),
            ),
        ],
    ),
    ExactExercise(
        "rects_contact",
        rects_contact,
        [
            (Rect(0, 0, 10, 8), Rect(1, 3, 2, 2)),
            (Rect(2, 2, 6, 4), Rect(6, 3, 4, 5)),
            (Rect(4, 0, 2, 9), Rect(1, 3, 7, 1)),
        ],
        moving=1,
        read=_read_way,
        judge=_judge_rects,
        draw_answer=draw_contact,
        ready_made=[contact],
        mistakes=[
            *_either_shape(rects_contact, lambda a, b: min(_exits(a, b), key=lambda way: way[1])),
            Mistake(
                "the shared part taken for the way out",
                "When one shadow lies inside the other, the width that they share is not "
                "enough. b must move until its last side has come out of a.",
                _by_shared_part,
                partial(_by_shared_part, less=le),
                planted=True,
            ),
        ],
    ),
    Exercise(
        "bounce",
        bounce,
        _bounces,
        read=two_numbers,
        picture=still(_paint_bounce),
        mistakes=[
            Mistake(
                "a ball that is leaving is turned back",
                "When velocity · normal is above 0, the ball is on its way out already. "
                "Bouncing it again sends it back in, and it sticks to the wall.",
                lambda v, n, e: _less(v, n, 1 + e),
            ),
            Mistake(
                "the whole velocity changed",
                "Only the part along the normal bounces. The part along the wall stays.",
                *_either_way(lambda v, n, e: v * -e, lambda v, n, e: _less(v, n, 2) * e),
            ),
            Mistake(
                "the inward part is not taken away first",
                "Subtracting the part that goes into the wall only stops the ball. To "
                "bounce, subtract more: in all, 1 + bounciness times that part.",
                *_either_way(_less, lambda v, n, e: _less(v, n, 2 * e)),
            ),
            Mistake(
                "bounciness left out",
                "Your ball bounces the same at every bounciness. It should come out at "
                "bounciness times the speed at which it went into the wall.",
                *_either_way(lambda v, n, e: _less(v, n, 2), lambda v, n, e: _less(v, n, 1)),
            ),
        ],
    ),
]
