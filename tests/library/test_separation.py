import itertools
import random

import pytest

from lesson_lib.any_shape import overlaps
from lesson_lib.separation import contact
from lesson_lib.shapes import Circle, Polygon, Rect, RotatedRect, shifted
from lesson_lib.vector import Vec2
from tests.library.shapely_peer import KINDS, peer_depth, random_shape, unit_length


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("kinds", list(itertools.product(KINDS, repeat=2)), ids="-".join)
def test_the_move_parts_every_pair_and_none_is_shorter(kinds, whole):
    rng = random.Random(6)
    for _ in range(40):
        a, b = (random_shape(kind, rng, whole=whole) for kind in kinds)
        way = contact(a, b)
        assert (way is not None) == overlaps(a, b)
        if way:
            assert unit_length(way.normal)
            assert way.depth == pytest.approx(peer_depth(a, b), abs=1e-9), (a, b)
            assert contact(a, shifted(b, way.normal * way.depth)) is None


@pytest.mark.parametrize(
    ("a", "b", "normal", "depth"),
    [
        (Rect(0.75, 0, 2, 2), Rect(2.5, 0, 2, 2), (1, 0), 0.25),
        (Rect(0, 0, 10, 8), Circle(2, 3, 1), (-1, 0), 3),
        (Circle(2, 3, 1), Rect(0, 0, 10, 8), (1, 0), 3),
        (Rect(0, 0, 10, 8), Circle(4, 8, 1), (0, 1), 1),
        (RotatedRect(Rect(-5, -1, 10, 2), 90), Circle(0, 6, 2), (0, 1), 1),
        (Circle(4, 4, 2), Circle(4, 4, 3), (1, 0), 5),
        (Circle(0, 0, 4), Circle(3, 4, 6), (0.6, 0.8), 5),
        (Polygon(Rect(0, 0, 10, 10).corners), Polygon(Rect(1, 4, 2, 2).corners), (-1, 0), 3),
    ],
)
def test_known_answers_are_exact(a, b, normal, depth):
    way = contact(a, b)
    assert (way.normal, way.depth) == (normal, depth)


def test_touching_is_no_contact():
    assert contact(Rect(0, 0, 4, 3), Rect(4, 0, 2, 3)) is None
    assert contact(Rect(0, 0, 4, 3), Circle(7, 7, 5)) is None


def test_a_centre_on_a_tilted_side_leaves_straight_out():
    for degrees in range(1, 360, 11):
        wall = RotatedRect(Rect(-5, -1, 10, 2), degrees)
        ball = Circle(*Vec2(2, 1).rotated(degrees), 1)
        for shape in wall, Polygon(wall.corners):
            way = contact(shape, ball)
            assert way.normal * way.depth == pytest.approx(Vec2(0, 1).rotated(degrees))


@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_faintest_overlap_has_a_depth_that_works(offset):
    rng, found = random.Random(7), 0
    for kinds in itertools.product(KINDS[2:], repeat=2):
        for _ in range(10):
            a, b = (shifted(random_shape(k, rng, whole=False), Vec2(offset, 0)) for k in kinds)
            if way := contact(a, b):
                b = shifted(b, way.normal * way.depth * (1 - 2e-16))
                if again := contact(a, b):
                    found += 1
                    assert 0 < again.depth < 1e-5
                    assert not overlaps(a, shifted(b, again.normal * again.depth))
    assert found or offset


def test_the_result_is_immutable_and_prints_plainly():
    way = contact(Rect(0, 0, 4, 4), Rect(3, 0, 4, 4))
    assert repr(way) == "Contact(normal=Vec2(1, 0), depth=1)"
    with pytest.raises(AttributeError):
        way.depth = 0


def test_the_wrong_kind_of_thing_is_refused():
    with pytest.raises(TypeError, match="a must be a Rect"):
        contact("wall", Circle(0, 0, 1))


def test_the_allowance_for_rounding_shrinks_with_the_shapes():
    tiny = 1e-20
    for degrees in range(0, 90, 3):
        way = contact(Circle(0, 0, 2 * tiny), Circle(*Vec2(tiny, 0).rotated(degrees), tiny))
        assert way.depth / tiny == pytest.approx(2)
