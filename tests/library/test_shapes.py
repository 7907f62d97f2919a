import dataclasses
import itertools
import math
import random

import numpy as np
import pytest
import shapely

from lesson_lib.shapes import Circle, Polygon, Rect, RotatedRect, Segment
from lesson_lib.vector import Vec2

SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]


def test_a_rect_knows_its_sides():
    rect = Rect(1, 2, 4, 7)
    assert (rect.left, rect.top, rect.right, rect.bottom) == (1, 2, 5, 9)
    assert rect.center == (3, 5.5)
    assert rect.corners == ((1, 2), (5, 2), (5, 9), (1, 9))


@pytest.mark.parametrize(
    "shape",
    [
        Rect(1, 2, 3, 4),
        Circle(1, 2, 3),
        RotatedRect(Rect(1, 2, 3, 4), 30),
        Segment((2, 1), (0, 0)),
        Polygon(SQUARE),
        Polygon(SQUARE[::-1]),
        Polygon([(2, 0), *SQUARE[1:], (0, 0), (2, 0)]),  # it starts along a side, and is closed
    ],
)
def test_a_shape_moved_by_nothing_or_there_and_back_is_itself(shape):
    for same in shape.moved(0, 0), shape.moved(3, -0.5).moved(-3, 0.5):
        assert (same, hash(same)) == (shape, hash(shape))


def test_a_point_along_a_side_never_stops_a_polygon_from_moving():
    polygon = Polygon([(0, 0), (0.1, 0.3), (0.3, 0.9), (1, 0)])
    for far in 1e8, 1e10, 1e12, -1e12:
        back = polygon.moved(far, far).moved(-far, -far)
        assert (len(back.points), len(back.corners)) == (4, 3)


def test_a_rotated_rect_turns_clockwise_about_its_centre():
    rotated = RotatedRect(Rect(1, 2, 6, 2), 90)
    assert rotated.center == Circle(4, 3, 1).center == (4, 3)
    assert rotated.corners == ((5, 0), (5, 6), (3, 6), (3, 0))


@pytest.mark.parametrize(
    ("kind", "arguments", "error", "words"),
    [
        (Rect, (6, 6, -4, -4), ValueError, "width.*-4"),
        (Rect, (0, 0, 1, 0), ValueError, "height.*0"),
        (Rect, (math.nan, 0, 1, 1), ValueError, "x.*nan"),
        (Rect, (0, "0", 1, 1), TypeError, "y"),
        (Circle, (0, 0, 0), ValueError, "radius.*0"),
        (Circle, (0, math.inf, 1), ValueError, "y.*inf"),
        (Circle, (True, 0, 1), TypeError, "x"),
        (RotatedRect, ((0, 0, 1, 1), 0), TypeError, "rect must be a Rect"),
        (RotatedRect, (Rect(0, 0, 1, 1), math.inf), ValueError, "degrees.*inf"),
        (Segment, ((1, 2), (1, 2)), ValueError, r"length.*\(1, 2\)"),
        (Segment, ((1, 2), 3), TypeError, "end"),
        (Segment, ((math.nan, 2), (1, 2)), ValueError, "start x.*nan"),
        (Polygon, (7,), TypeError, "points"),
        (Polygon, ([(0, 0), (1, 0), 5],), TypeError, r"points\[2\]"),
        (Polygon, ([(0, 0), (1, math.inf), (0, 1)],), ValueError, r"points\[1\] y.*inf"),
    ],
)
def test_bad_input_is_named(kind, arguments, error, words):
    with pytest.raises(error, match=words):
        kind(*arguments)


@pytest.mark.parametrize(
    "shape",
    [
        Rect(0, 0, 1, 1),
        Circle(0, 0, 1),
        RotatedRect(Rect(0, 0, 1, 1), 5),
        Polygon(SQUARE),
        Segment((0, 0), [1, 1]),
    ],
)
def test_shapes_are_immutable_values(shape):
    assert len({shape, dataclasses.replace(shape)}) == 1
    with pytest.raises(AttributeError):
        setattr(shape, dataclasses.fields(shape)[0].name, 1)


def test_a_polygon_keeps_its_own_copy_of_the_points():
    points = np.array(SQUARE)
    polygon = Polygon(points)
    points[0] = 9
    assert polygon.points == tuple(SQUARE)


@pytest.mark.parametrize(
    "points",
    [
        SQUARE,
        [(0, 0), (0, 4), (4, 4), (4, 0)],
        [*SQUARE, (0, 0)],
        [(0, 0), (1, 0), (3, 0), (4, 0), (4, 0), (4, 4), (0, 4), (0, 2)],
    ],
)
def test_corners_are_the_real_turns_clockwise(points):
    assert Polygon(points).points == tuple(points)
    assert Polygon(points).corners == tuple(SQUARE)


@pytest.mark.parametrize(
    ("points", "reason"),
    [
        ([], "at least 3"),
        ([(0, 0), (1, 1), (0, 0)], "at least 3 different points, got 2"),
        ([(0, 0), (1, 1), (3, 3)], "one line"),
        ([(0.1, 0.3), (0.2, 0.6), (0.3, 0.9)], "one line"),
        ([(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)], r"concave at \(2, 1\)"),
        ([(0, 4), (2, 1), (4, 4), (4, 0), (0, 0)], r"concave at \(2, 1\)"),
        ([(0, 0), (2, 1e-9), (4, 0), (2, 3)], "concave"),
        ([(0, 0), (10**15, 1), (2 * 10**15, 0), (0, 10**15)], "concave"),
        ([(0, 0), (4, 4), (4, 0), (0, 4)], "crosses itself"),
        ([Vec2(5, 0).rotated(144 * i) for i in range(5)], "crosses itself"),
        (SQUARE * 2, "crosses itself"),
        ([(0, 0), (6, 0), (4, 0), (4, 4)], r"doubles back on itself at \(6, 0\)"),
    ],
)
def test_a_bad_outline_is_refused_with_the_reason(points, reason):
    with pytest.raises(ValueError, match=reason):
        Polygon(points)


def test_rounding_does_not_dent_a_straight_side():
    points = [Vec2(*point) for point in [(0, 0), (1, 0), (3, 0), (4, 0), (4, 4), (0, 4)]]
    for degrees in range(0, 360, 7):
        far = Polygon(p.rotated(degrees) + Vec2(1e5, 0.1) for p in points)
        back = Polygon(p - (1e5, 0) for p in far.points)
        assert len(far.corners) == len(back.corners) == 4


def test_a_ring_closed_by_trigonometry_is_accepted():
    angles = np.linspace(0, math.tau, 13)
    assert len(Polygon(np.column_stack([np.cos(angles), np.sin(angles)])).corners) == 12


def test_it_accepts_just_what_shapely_finds_convex():
    rng, grid = random.Random(1), list(itertools.product(range(4), repeat=2))
    for _ in range(1000):
        points = rng.sample(grid, rng.randint(3, 5))
        peer = shapely.Polygon(points)
        if peer.is_valid and peer.area == peer.convex_hull.area:
            assert shapely.Polygon(Polygon(points).corners).equals(peer)
        else:
            with pytest.raises(ValueError, match="points must"):
                Polygon(points)


def test_a_polygon_prints_as_it_was_given():
    triangle = Polygon([(0, 0), (0, 1), (1, 0)])
    assert repr(triangle) == "Polygon(points=(Vec2(0, 0), Vec2(0, 1), Vec2(1, 0)))"


@pytest.mark.parametrize("scale", [1e-9, 0.01, 1, 1e9])
def test_the_verdict_on_an_outline_does_not_depend_on_its_size(scale):
    def placed(*points):
        return [Vec2(*point).rotated(20) * scale for point in points]

    assert Polygon(placed((0, 0), (1, 0), *SQUARE[1:])).corners == tuple(placed(*SQUARE))
    for dent in 1e-6, 3, 4:  # the deepest touches the far side
        with pytest.raises(ValueError, match="concave"):
            Polygon(Vec2(*point) * scale for point in [(0, 0), (2, dent), *SQUARE[1:]])


def test_a_small_polygon_may_be_very_far_away():
    assert len(Polygon(Rect(10**15, 0, 1, 1).corners).corners) == 4
    for degrees in range(1, 90, 7):
        points = [Vec2(*point).rotated(degrees) for point in [(0, 0), (1, 0), *SQUARE[1:]]]
        assert len(Polygon(point + Vec2(1e9, 1e9) for point in points).corners) == 4


def test_a_polygon_turns_clockwise_on_the_spot_or_about_a_point():
    ship = Polygon([(0, 0), (3, 1.5), (6, 3), (0, 6)])
    assert ship.rotated(90).points == ((5, 1), (3.5, 4), (2, 7), (-1, 1))
    assert ship.rotated(180, about=(0, 0)).points[-1] == (0, -6)
    turned = ship
    for _ in range(360):
        turned = turned.rotated(1)
    assert list(turned.points) == [pytest.approx(point, abs=1e-9) for point in ship.points]
