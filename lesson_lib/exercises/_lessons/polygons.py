"""The exercises of lesson 11."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence

from lesson_lib._outline import edges, turn
from lesson_lib.exercises import Exercise, Mistake, ShapeExercise
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._lessons import _shared
from lesson_lib.exercises._lessons._geometry import arrows, two_numbers
from lesson_lib.language import _later
from lesson_lib.shapes import Polygon, Rect, Segment
from lesson_lib.vector import Vec2


def _shadow(points: Sequence[Vec2], axis: Vec2) -> tuple[float, float]:
    spots = [point.dot(axis) for point in points]
    return min(spots), max(spots)


def polygons_overlap(a: Polygon, b: Polygon) -> bool:
    for corners in a.corners, b.corners:
        for i in range(len(corners)):
            edge = corners[i] - corners[i - 1]  # corners[-1] closes the outline
            axis = Vec2(edge.y, -edge.x)
            a_low, a_high = _shadow(a.corners, axis)
            b_low, b_high = _shadow(b.corners, axis)
            if a_high <= b_low or b_high <= a_low:
                return False
    return True


def _straddles(a: Segment, b: Segment) -> bool:
    # On the axis at right angles to a, all of a casts one spot. It must be inside b's shadow.
    edge = a.end - a.start
    axis = Vec2(edge.y, -edge.x)
    low, high = _shadow([b.start, b.end], axis)
    return low < a.start.dot(axis) < high


def segments_cross(a: Segment, b: Segment) -> bool:
    return _straddles(a, b) and _straddles(b, a)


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
    (a_low, a_high), (b_low, b_high) = _shadow(a.corners, axis), _shadow(b.corners, axis)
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
        _shadow,
        _shadows,
        read=two_numbers,
        live=lambda function, case: arrows().live_shadow(function, _shadow, case),
        mistakes=[
            Mistake(
                _later("the ends are in the wrong order"),
                _later("Return the smallest spot first, and then the largest."),
                lambda points, axis: _shadow(points, axis)[::-1],
            ),
            Mistake(
                _later("the first and last corners taken for the ends"),
                _later("Any corner can cast an end of the shadow. Look at every one of them."),
                lambda points, axis: (points[0].dot(axis), points[-1].dot(axis)),
                lambda points, axis: _shadow([points[0], points[-1]], axis),
            ),
            Mistake(
                _later("a search that starts from 0"),
                _later("The shadow need not cover 0. Start from the first corner's own spot."),
                lambda points, axis: _shadow([Vec2(0, 0), *points], axis),
            ),
            Mistake(
                _later("x and y swapped"),
                _later("The dot product pairs x with x, and y with y."),
                lambda points, axis: _shadow(points, Vec2(axis.y, axis.x)),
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
            _shared.touching_counts(_on(_every_axis, touching=True)),
            _shared.or_for_and(_on(_every_axis, any)),
            _shared.back_to_front(lambda a, b: not polygons_overlap(a, b)),
            Mistake(
                _later("the edges of one polygon only"),
                _later("The gap may run along an edge of either polygon. Try the axes of both."),
                _on(lambda a, b: _square(_sides(a))),
                _on(lambda a, b: _square(_sides(b))),
            ),
            Mistake(
                _later("the closing edge left out"),
                _later("The edge from the last corner back to the first has an axis too."),
                _on(lambda a, b: _square(_sides(a)[:-1] + _sides(b)[:-1])),
            ),
            Mistake(
                _later("the axis is not at right angles to the edge"),
                _later("To turn the edge (x, y) by 90°, swap its numbers and negate one: (y, −x)."),
                _on(_sides),
                _on(lambda a, b: [Vec2(side.y, side.x) for side in _sides(a, b)]),
            ),
            Mistake(
                _later("only the x and y axes"),
                _later("That tests the upright boxes round the polygons. A gap can be slanted."),
                _on(lambda a, b: [Vec2(1, 0), Vec2(0, 1)]),
            ),
            Mistake(
                _later("an answer after the first axis"),
                _later("One gap proves a miss, but only the last axis can prove a hit."),
                _on(lambda a, b: _every_axis(a, b)[:1]),
                _on(lambda a, b: _square(_sides(a))[-1:]),
            ),
            Mistake(
                _later("testing corners only"),
                _later("Two polygons can overlap like a cross, with no corner inside the other."),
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
            _shared.touching_counts(lambda a, b: _reaches(a, b) and _reaches(b, a)),
            _shared.or_for_and(lambda a, b: _straddles(a, b) or _straddles(b, a)),
            Mistake(
                _later("a segment taken for an endless line"),
                _later(
                    "One segment has an end on each side of the other's line, but they may meet "
                    "that line beyond its ends. Ask the same question the other way round too."
                ),
                _straddles,
                lambda a, b: _straddles(b, a),
            ),
        ],
    ),
]
