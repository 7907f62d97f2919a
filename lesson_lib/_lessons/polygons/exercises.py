"""The exercises of lesson 11."""

import random
from collections.abc import Callable, Iterable, Iterator

from lesson_lib._lessons.polygons import pictures
from lesson_lib._lessons.polygons.solutions import (
    polygons_overlap,
    segments_cross,
    shadow,
    straddles,
)
from lesson_lib._lessons.shared import mistakes as common
from lesson_lib._lessons.shared.exact import two_numbers
from lesson_lib._support.catalogues import later
from lesson_lib._support.outline import edges, turn
from lesson_lib.exercises import Exercise, Mistake, ShapeExercise
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.shapes import Polygon, Rect, Segment
from lesson_lib.vector import Vec2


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


def _sides(*polygons: Polygon) -> list[Vec2]:
    return [end - start for each in polygons for start, end in edges(each.corners)]


def _square(sides: Iterable[Vec2]) -> list[Vec2]:
    return [Vec2(side.y, -side.x) for side in sides]


def _meet(a: Polygon, b: Polygon, axis: Vec2, touching: bool) -> bool:
    (a_low, a_high), (b_low, b_high) = shadow(a.corners, axis), shadow(b.corners, axis)
    shared = min(a_high - b_low, b_high - a_low)
    return shared > 0 or (touching and shared == 0)


def _on(
    axes: Callable[[Polygon, Polygon], list[Vec2]], join: Function = all, touching: bool = False
) -> Function:
    """The test, run on the given axes."""
    return lambda a, b: join(_meet(a, b, axis, touching) for axis in axes(a, b))


def _every_axis(a: Polygon, b: Polygon) -> list[Vec2]:
    return _square(_sides(a, b))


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
        live=lambda function, case: pictures.live_shadow(function, shadow, case),
        mistakes=[
            Mistake(
                later("the ends are in the wrong order"),
                later("Return the smallest spot first, and then the largest."),
                lambda points, axis: shadow(points, axis)[::-1],
            ),
            Mistake(
                later("the first and last corners taken for the ends"),
                later("Any corner can cast an end of the shadow. Look at every one of them."),
                lambda points, axis: (points[0].dot(axis), points[-1].dot(axis)),
                lambda points, axis: shadow([points[0], points[-1]], axis),
            ),
            Mistake(
                later("a search that starts from 0"),
                later("The shadow need not cover 0. Start from the first corner's own spot."),
                lambda points, axis: shadow([Vec2(0, 0), *points], axis),
            ),
            Mistake(
                later("x and y swapped"),
                later("The dot product pairs x with x, and y with y."),
                lambda points, axis: shadow(points, Vec2(axis.y, axis.x)),
            ),
        ],
    ),
    ShapeExercise(
        "polygons_overlap",
        polygons_overlap,
        [
            (Polygon([(0, 0), (6, 0), (0, 6)]), Polygon([(4, 4), (8, 5), (5, 8)])),
            (Polygon(Rect(0, 3, 7, 1).corners), Polygon(Rect(3, 0, 2, 6).corners)),
            (Polygon([(4, 3), (6, 4), (3, 5)]), Polygon([(4, 0), (9, 3), (7, 8), (1, 7), (0, 2)])),
        ],
        mistakes=[
            common.touching_counts(_on(_every_axis, touching=True)),
            common.or_for_and(_on(_every_axis, any)),
            common.back_to_front(lambda a, b: not polygons_overlap(a, b)),
            Mistake(
                later("the edges of one polygon only"),
                later("The gap may run along an edge of either polygon. Try the axes of both."),
                _on(lambda a, b: _square(_sides(a))),
                _on(lambda a, b: _square(_sides(b))),
            ),
            Mistake(
                later("the closing edge left out"),
                later("The edge from the last corner back to the first has an axis too."),
                _on(lambda a, b: _square(_sides(a)[:-1] + _sides(b)[:-1])),
            ),
            Mistake(
                later("the axis is not at right angles to the edge"),
                later("To turn the edge (x, y) by 90°, swap its numbers and negate one: (y, −x)."),
                _on(_sides),
                _on(lambda a, b: [Vec2(side.y, side.x) for side in _sides(a, b)]),
            ),
            Mistake(
                later("only the x and y axes"),
                later("That tests the upright boxes round the polygons. A gap can be slanted."),
                _on(lambda a, b: [Vec2(1, 0), Vec2(0, 1)]),
            ),
            Mistake(
                later("an answer after the first axis"),
                later("One gap proves a miss, but only the last axis can prove a hit."),
                _on(lambda a, b: _every_axis(a, b)[:1]),
                _on(lambda a, b: _square(_sides(a))[-1:]),
            ),
            Mistake(
                later("testing corners only"),
                later("Two polygons can overlap like a cross, with no corner inside the other."),
                lambda a, b: _holds_a_corner(a, b) or _holds_a_corner(b, a),
            ),
        ],
    ),
    ShapeExercise(
        "segments_cross",
        segments_cross,
        [
            (Segment((1, 1), (4, 3)), Segment((3, 7), (8, 2))),
            (Segment((1, 4), (6, 4)), Segment((4, 1), (4, 7))),
            (Segment((1, 4), (5, 4)), Segment((3, 4), (8, 4))),
        ],
        mistakes=[
            common.touching_counts(lambda a, b: _reaches(a, b) and _reaches(b, a)),
            common.or_for_and(lambda a, b: straddles(a, b) or straddles(b, a)),
            Mistake(
                later("a segment taken for an endless line"),
                later(
                    "One segment has an end on each side of the other's line, but they may meet "
                    "that line beyond its ends. Ask the same question the other way round too."
                ),
                straddles,
                lambda a, b: straddles(b, a),
            ),
        ],
    ),
]
