import inspect
import random

import pytest

from lesson_lib import _checks
from lesson_lib.collision import (
    circle_rect_overlap,
    circle_rotated_rect_overlap,
    circles_overlap,
    rects_overlap,
)
from lesson_lib.shapes import Circle, Rect, RotatedRect
from tests.library.shapely_peer import peer_overlaps, random_shape

RULES = [
    (rects_overlap, "rect", "rect"),
    (circles_overlap, "circle", "circle"),
    (circle_rect_overlap, "circle", "rect"),
    (circle_rotated_rect_overlap, "circle", "rotated"),
]


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize(("rule", "first", "second"), RULES)
def test_against_shapely(rule, first, second, whole):
    rng = random.Random(2)
    for _ in range(400):
        a, b = random_shape(first, rng, whole=whole), random_shape(second, rng, whole=whole)
        assert rule(a, b) is bool(peer_overlaps(a, b)), (a, b)


@pytest.mark.parametrize("other", [(4, 0, 2, 3), (-2, 0, 2, 3), (0, 3, 4, 1), (0, -1, 4, 1)])
def test_touching_rects_do_not_overlap(other):
    assert not rects_overlap(Rect(0, 0, 4, 3), Rect(*other))


def test_a_cross_and_a_sliver_overlap():
    assert rects_overlap(Rect(0, 4, 10, 2), Rect(4, 0, 2, 10))
    assert rects_overlap(Rect(0.75, 0, 2, 2), Rect(2.5, 0, 2, 2))


@pytest.mark.parametrize("k", [1, 10**20])
def test_whole_numbers_are_exact_at_any_size(k):
    for extra in (0, 1):
        ball = Circle(-3 * k, -4 * k, 5 * k + extra)
        assert circle_rect_overlap(ball, Rect(0, 0, 2, 2)) == bool(extra)
        assert circles_overlap(ball, Circle(3 * k, 4 * k, 5 * k)) == bool(extra)


def test_one_inside_the_other():
    assert circle_rect_overlap(Circle(2, 3, 1), Rect(0, 0, 10, 8))
    assert circles_overlap(Circle(4, 4, 2), Circle(4, 4, 3))


def test_the_turn_is_clockwise_and_in_degrees():
    bar = Rect(-5, -1, 10, 2)
    assert circle_rotated_rect_overlap(Circle(3, 3, 0.5), RotatedRect(bar, 45))
    assert not circle_rotated_rect_overlap(Circle(3, -3, 0.5), RotatedRect(bar, 45))
    assert circle_rotated_rect_overlap(Circle(0, 4.5, 0.25), RotatedRect(bar, 90))


@pytest.mark.parametrize("rule", [rule for rule, _, _ in RULES])
def test_the_wrong_kind_of_thing_is_refused(rule):
    with pytest.raises(TypeError, match="must be a"):
        rule(Rect(0, 0, 1, 1), Circle(0, 0, 1))


@pytest.mark.parametrize(("rule", "first", "second"), RULES)
def test_both_arguments_are_checked_by_place_and_by_name(rule, first, second):
    rng = random.Random(1)
    a, b = (random_shape(kind, rng, whole=True) for kind in (first, second))
    one, other = inspect.signature(rule).parameters
    assert rule(**{one: a, other: b}) is rule(a, b)
    with pytest.raises(TypeError, match=f"^{other} must be a {type(b).__name__}, got 7"):
        rule(a, 7)
    with pytest.raises(TypeError, match=f"^{other} must be a {type(b).__name__}, got 7"):
        rule(a, **{other: 7})
    with pytest.raises(TypeError, match=f"^{one} must be a {type(a).__name__}, got 7"):
        rule(**{one: 7, other: b})


def test_a_checked_rule_keeps_its_name_and_source():
    assert "def rects_overlap" in inspect.getsource(rects_overlap)


def test_only_the_first_arguments_need_a_kind():
    @_checks.takes(Circle)
    def grown(circle, by):
        return circle.radius + by

    assert grown(Circle(0, 0, 1), 2) == 3
