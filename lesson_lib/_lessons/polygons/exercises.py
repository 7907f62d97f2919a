"""The exercises of lesson 11."""

import random
from collections.abc import Iterator
from functools import partial
from operator import le, lt
from typing import Any

from lesson_lib import polygons as library
from lesson_lib._lessons.polygons import solutions
from lesson_lib._lessons.polygons.solutions import polygons_overlap, shadow, straddles
from lesson_lib._lessons.shared import mistakes as common
from lesson_lib.exercises import Exercise, Mistake, ShapeExercise
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import drawable, still
from lesson_lib.exercises.placing import HAIR, TINY, bounds
from lesson_lib.exercises.shapes import two_numbers
from lesson_lib.live import Pen, colors
from lesson_lib.outline import edges, turn
from lesson_lib.shapes import Polygon, Rect, Segment
from lesson_lib.vector import Vec2


def _paint_shadow(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    points, axis = case
    reach = 1.25 * max(point.length for point in points)
    pen.arrow(axis * -reach, axis * reach, colors.MEASURE, width=1.5)
    pen.polygon(points, colors.FIRST)
    pen.lines([(point, axis * point.dot(axis)) for point in points], colors.GHOST, dashed=True)
    pen.line([axis * spot for spot in expected], colors.CLEAR, width=9)
    if got is not None and drawable(*got):
        pen.line([axis * spot for spot in got], colors.HIT, width=3)
        pen.dots([axis * spot for spot in got], colors.HIT, marker="X", size=12)


def _shadows(rng: random.Random) -> Iterator[Case]:
    triangle = [Vec2(4, -5), Vec2(7, -2), Vec2(2, -1)]
    for angle in 0, 90, 30, 180:
        yield triangle, Vec2(1, 0).rotated(angle)
    for _ in range(300):
        middle, turns = Vec2(rng.randint(-7, 7), rng.randint(-3, 3)), range(0, 360, 40)
        angles = sorted(rng.sample(turns, rng.randint(3, 6)))
        around = [middle + Vec2(3.5, 0).rotated(angle) for angle in angles]
        points = [Vec2(round(x, 1), round(y, 1)) for x, y in around]
        yield points, Vec2(1, 0).rotated(rng.randint(-179, 180))
    yield from (([Vec2(3, -2)], Vec2(0, 1)), (triangle[:2], Vec2(-1, 0)))
    ring = [Vec2(5, 0).rotated(angle) for angle in range(0, 360, 3)]
    for angle in 30, 210, -15:
        for points in ring, [p * 1e-3 for p in triangle], [p * 1e9 for p in triangle]:
            yield points, Vec2(1, 0).rotated(angle)
    for points in [Vec2(3, -2)] * 3, [Vec2(0, 0), Vec2(TINY, 0), Vec2(0, -TINY)], triangle:
        yield points, Vec2(1, TINY).unit()


_FROM_ZERO: list[Function] = [
    lambda *case: (shadow(*case)[0], max(0, shadow(*case)[1])),
    lambda *case: (min(0, shadow(*case)[0]), shadow(*case)[1]),
    lambda *case: (min(0, shadow(*case)[0]), max(0, shadow(*case)[1])),
]
_starts_from_zero = partial(
    Mistake,
    "a search that starts from 0",
    "Your shadow always reaches as far as 0. If the largest spot starts at 0, it "
    "can never become negative, and the smallest can never become positive. "
    "Start both at the first corner's spot.",
)


class _Polygons(ShapeExercise):
    def _is_exact(self, case: Case, quarters: bool) -> bool:
        """An axis from cos and sin leans by a hair, which tips any touch but corner to corner."""
        (left, top, right, bottom), other = map(bounds, case)
        corner_to_corner = left == other[2] or right == other[0]
        corner_to_corner &= top == other[3] or bottom == other[1]
        return corner_to_corner and super()._is_exact(case, quarters)


def _many_sided(_rng: random.Random) -> Iterator[Case]:
    """A gap that only one edge of eleven can find, as no two of them are parallel."""
    angles = [360 / 11 * i for i in range(11)]
    wheel = [Vec2(*(round(n, 1) for n in Vec2(9, 0).rotated(each + 180 / 11))) for each in angles]
    for angle in angles:
        for tip in 8.5, 8.9:
            dart = [Vec2(*point).rotated(angle) for point in [(tip, 0), (12, -1), (13, 1)]]
            pair = Polygon(wheel), Polygon([(round(x, 1), round(y, 1)) for x, y in dart])
            yield from (pair, pair[::-1])


class _Segments(ShapeExercise):
    _shrunk = 4e-4  # many answers multiply two areas together, and that must stay above 1e-12


def _barely_crossing(_rng: random.Random) -> Iterator[Case]:
    """By a hair at one end, and at the slightest of angles."""
    for side in 1, -1:
        pair = Segment((0, 0), (1, 0)), Segment((0.5, -3 * side), (0.5, HAIR * side))
        yield from (pair, pair[::-1])
    for turned in 0, 90:
        ends = [Vec2(*end).rotated(turned) for end in [(-99, 0), (99, 0), (-99, -TINY), (99, TINY)]]
        yield Segment(*ends[:2]), Segment(*ends[2:])


def _sides(*polygons: Polygon) -> list[Vec2]:
    return [end - start for each in polygons for start, end in edges(each.corners)]


def _axes(*polygons: Polygon) -> list[Vec2]:
    return [axis for each in polygons for axis, _ in library.axes(each.corners)]


def _on(axes: Function, join: Function = all, less: Function = lt, cast: Function = shadow) -> Any:
    """The test, run on the axes that `axes(a, b)` gives."""

    def meet(a: Polygon, b: Polygon, axis: Vec2) -> Any:
        (a_low, a_high), (b_low, b_high) = cast(a.corners, axis), cast(b.corners, axis)
        return less(b_low, a_high) and less(a_low, b_high)

    return lambda a, b: join(meet(a, b, axis) for axis in axes(a, b))


def _holds_a_corner(a: Polygon, b: Polygon) -> bool:
    return any(all(turn(*edge, point) > 0 for edge in edges(a.corners)) for point in b.corners)


def _reaches(a: Segment, b: Segment) -> bool:
    return turn(a.start, a.end, b.start) * turn(a.start, a.end, b.end) <= 0


EXERCISES = [
    Exercise(
        "shadow",
        shadow,
        _shadows,
        read=two_numbers,
        picture=still(_paint_shadow),
        mistakes=[
            Mistake(
                "the ends are in the wrong order",
                "Return the smallest spot first, and then the largest.",
                lambda points, axis: shadow(points, axis)[::-1],
            ),
            Mistake(
                "the first and last corners taken for the ends",
                "Any corner can cast an end of the shadow. Look at every one of them.",
                lambda points, axis: (points[0].dot(axis), points[-1].dot(axis)),
                lambda points, axis: shadow([points[0], points[-1]], axis),
            ),
            _starts_from_zero(*_FROM_ZERO),
            Mistake(
                "x and y swapped",
                "In the dot product, multiply x by x and y by y, and add the results.",
                lambda points, axis: shadow(points, Vec2(axis.y, axis.x)),
            ),
        ],
    ),
    _Polygons(
        "polygons_overlap",
        polygons_overlap,
        [
            (Polygon([(0, 0), (6, 0), (0, 6)]), Polygon([(4, 4), (8, 5), (5, 8)])),
            (Polygon(Rect(0, 3, 7, 1).corners), Polygon(Rect(3, 0, 2, 6).corners)),
            (Polygon([(4, 3), (6, 4), (3, 5)]), Polygon([(4, 0), (9, 3), (7, 8), (1, 7), (0, 2)])),
        ],
        extra_cases=_many_sided,
        ready_made=[library.polygons_overlap],
        mistakes=[
            common.touching_counts(_on(_axes, less=le)),
            _starts_from_zero(*(_on(_axes, cast=cast) for cast in _FROM_ZERO)),
            common.or_for_and(_on(_axes, any)),
            common.back_to_front(lambda a, b: not polygons_overlap(a, b)),
            Mistake(
                "the edges of one polygon only",
                "The gap may run along an edge of either polygon. Try the axes of both.",
                _on(lambda a, b: _axes(a)),
                _on(lambda a, b: _axes(b)),
            ),
            Mistake(
                "the closing edge left out",
                "The edge from the last corner back to the first has an axis too.",
                _on(lambda a, b: _axes(a)[:-1] + _axes(b)[:-1]),
            ),
            Mistake(
                "the axis is not at right angles to the edge",
                "To turn the edge (x, y) by 90°, swap its numbers and change the sign of "
                "one: (y, −x).",
                _on(_sides),
                _on(lambda a, b: [Vec2(side.y, side.x) for side in _sides(a, b)]),
                _on(lambda a, b: [Vec2(-side.x, side.y) for side in _sides(a, b)]),
            ),
            Mistake(
                "only the x and y axes",
                "That tests the upright boxes round the polygons. A gap can be slanted.",
                _on(lambda a, b: [Vec2(1, 0), Vec2(0, 1)]),
            ),
            Mistake(
                "an answer after the first axis",
                "One axis with a gap proves a miss. To prove a hit, you must try every axis.",
                _on(lambda a, b: _axes(a, b)[:1]),
                _on(lambda a, b: _axes(a)[-1:]),
            ),
            Mistake(
                "testing corners only",
                "Two polygons can overlap like a cross, with no corner inside the other.",
                lambda a, b: _holds_a_corner(a, b) or _holds_a_corner(b, a),
            ),
        ],
    ),
    _Segments(
        "segments_cross",
        solutions.segments_cross,
        [
            (Segment((1, 1), (4, 3)), Segment((3, 7), (8, 2))),
            (Segment((1, 4), (6, 4)), Segment((4, 1), (4, 7))),
            (Segment((1, 4), (5, 4)), Segment((3, 4), (8, 4))),
        ],
        extra_cases=_barely_crossing,
        ready_made=[library.polygons_overlap],
        mistakes=[
            Mistake(
                "touching counted as a hit",
                "It says True where an end of one segment lies exactly on the other's line. "
                "That end is on neither side of the line, so they do not cross. Ask what each "
                "comparison gives when its two sides are equal.",
                lambda a, b: _reaches(a, b) and _reaches(b, a),
                symptom=lambda case, got, _: got and _reaches(*case) and _reaches(*case[::-1]),
            ),
            common.or_for_and(lambda a, b: straddles(a, b) or straddles(b, a)),
            Mistake(
                "a segment taken for an endless line",
                "One segment has an end on each side of the other's line, but they may meet "
                "that line beyond its ends. Ask the same question the other way round too.",
                straddles,
                lambda a, b: straddles(b, a),
            ),
        ],
    ),
]
