import itertools
import math
import random

import numpy as np
import pytest

from lesson_lib import Vec2, polygons
from lesson_lib.any_shape import closest_point, overlaps
from lesson_lib.shapes import Circle, Polygon, Rect, RotatedRect, Segment
from tests.library.shapely_peer import KINDS, gap, peer_overlaps, random_shape

SQUARE = Rect(0, 0, 4, 4)
SQUARES = [SQUARE, RotatedRect(SQUARE, 270), Polygon(SQUARE.corners)]


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize(
    "kinds", list(itertools.combinations_with_replacement(KINDS, 2)), ids="-".join
)
def test_every_pair_against_shapely(kinds, whole):
    rng = random.Random(3)
    for _ in range(100):
        a, b = (random_shape(kind, rng, whole=whole) for kind in kinds)
        assert overlaps(a, b) is overlaps(b, a) is bool(peer_overlaps(a, b)), (a, b)


@pytest.mark.parametrize("square", SQUARES)
@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ((2, 2), True),
        ((4, 2), False),
        ((0, 0), False),
        (Segment((1, 1), (2, 3)), True),
        (Segment((0, 0), (4, 4)), True),
        (Segment((-1, 0), (5, 0)), False),
        (Segment((3, 5), (5, 3)), False),
        (Segment((4, 2), (9, 2)), False),
        (Circle(2, 2, 1), True),
        (Circle(2, 2, 50), True),
        (Circle(7, 8, 5), False),
        (Circle(6, 2, 2), False),
        (Rect(4, 0, 2, 3), False),
        (Polygon([(1, 1), (2, 1), (1, 2)]), True),
        (Polygon([(3, 5), (5, 3), (6, 6)]), False),
    ],
)
def test_inside_counts_and_touching_does_not(square, other, expected):
    assert overlaps(square, other) is expected


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (Segment((0, 4), (4, 0)), True),
        (Segment((2, 2), (4, 0)), False),
        (Segment((1, 1), (6, 6)), False),
        ((2, 2), False),
        (Circle(2, 2, 0.001), True),
        (Circle(9, 9, 1), False),
    ],
)
def test_a_segment_is_hit_only_by_crossing_it_or_by_a_radius(other, expected):
    assert overlaps(Segment((0, 0), (4, 4)), other) is expected


def test_a_circle_on_a_slope_is_judged_exactly():
    slope = Segment((0, 0), (28, 21))
    assert not overlaps(slope, Circle(1, 7, 5))
    assert overlaps(slope, Circle(1, 7, 5 + 1e-12))


def test_shared_corners_only_touch_whatever_the_rounding():
    rng = random.Random(4)
    for _ in range(100):
        p, q = (rng.random(), rng.random()), (5 + rng.random(), rng.random())
        assert not overlaps(Polygon([p, q, (3, 9)]), Polygon([p, q, (3, -9)]))
        assert not overlaps(Segment(p, q), Segment(q, p))
        assert not overlaps(p, p)


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_closest_point_against_shapely(kind, whole):
    rng = random.Random(5)
    for _ in range(100):
        shape, point = random_shape(kind, rng, whole=whole), random_shape("point", rng, whole=whole)
        closest = closest_point(shape, point)
        assert gap(shape, closest) < 1e-9
        assert math.dist(closest, point) == pytest.approx(max(gap(shape, point), 0), abs=1e-9)
        assert closest == point or gap(shape, point) > 0


def test_any_pair_of_numbers_is_a_point():
    assert overlaps(np.array([1.0, 1.0]), SQUARE)
    assert closest_point(SQUARE, [9, 1]) == (4, 1)


def test_bad_input_is_named():
    with pytest.raises(TypeError, match="b must be a Rect, Circle"):
        overlaps(SQUARE, (0, 0, 1, 1))
    with pytest.raises(ValueError, match=r"a x.*nan"):
        overlaps((math.nan, 0), SQUARE)
    with pytest.raises(TypeError, match="point must be a pair"):
        closest_point(SQUARE, SQUARE)


def test_a_triangle_has_an_inside_and_its_slope_is_not_part_of_it():
    triangle = Polygon([(0, 0), (8, 0), (0, 8)])
    assert overlaps(triangle, Circle(2, 2, 1))
    assert not overlaps(triangle, (4, 4)) and not overlaps((4, 4), triangle)


def test_a_short_segment_is_met_between_its_ends():
    stick = Segment((0, 0), (1, 0))
    assert overlaps(stick, Circle(0.5, 0.1, 0.2))
    assert closest_point(stick, (0.5, 1)) == (0.5, 0)


def test_a_point_on_a_segment_is_its_own_closest_point_exactly():
    points = [(n / 100, 0) for n in range(10, 70)]
    assert [closest_point(Segment((0.1, 0), (0.7, 0)), point) for point in points] == points


@pytest.mark.parametrize("count", [33, 36, 200])
def test_a_polygon_of_many_corners_casts_the_shadow_of_them_all(count):
    ring = [Vec2(9, 0).rotated(360 * i / count) for i in range(count)]
    arch = [Vec2(x, x * x) for x in range(count)]  # one long edge, and whole numbers
    for corners in Polygon([(x, y / 3) for x, y in ring]).corners, Polygon(arch).corners:
        square = [axis for axis, _ in polygons.axes(corners)]
        for axis in square + [Vec2(1, 0).rotated(angle) for angle in range(0, 360, 5)]:
            spots = [corner.dot(axis) for corner in corners]
            assert polygons.shadow(corners, axis, Vec2(0, 0)) == (min(spots), max(spots))
