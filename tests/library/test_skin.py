"""Skin, knees and steps, against Shapely and closed forms."""

import math
from itertools import pairwise

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from lesson_lib import Vec2
from lesson_lib.skin import attach, body_outline, headings_of, knee, toward, walk

places = st.tuples(st.floats(-50, 50), st.floats(-50, 50))
angles, bones = st.floats(-360, 360), st.floats(0.5, 9)


def arc(start, heading, bend, count):
    joints = [start]
    for i in range(count - 1):
        joints.append(toward(joints[-1], heading + i * bend, 1))
    return joints


@given(places, angles, st.floats(-15, 15), st.floats(0.2, 3))
def test_an_even_body_lies_on_shapelys_buffer_of_its_spine(start, heading, bend, width):
    joints = arc(start, heading, bend, 9)
    outline = body_outline(joints, [width] * 9, headings_of(joints))
    skin, buffer = shapely.Polygon(outline), shapely.LineString(joints).buffer(width / 2, 64)
    assert skin.is_valid and skin.exterior.is_ccw  # which is clockwise, with y down
    assert shapely.distance(shapely.points(outline), buffer.exterior).max() < width / 200
    assert skin.area == pytest.approx(buffer.area, rel=0.04)


def test_a_straight_body_has_the_area_of_its_trapezia_and_two_half_octagons():
    outline = body_outline([(4, 0), (1, 0), (0, 0)], [2, 6, 4], [0, 0, 0])
    assert shapely.Polygon(outline).area == pytest.approx(12 + 5 + math.sqrt(2) * (1 + 4))


@pytest.mark.parametrize("width", [2, 3, 4])
def test_the_inner_side_turns_back_at_the_bend_that_the_lesson_gives(width):
    def advance(bend):
        joints = arc((0, 0), 0, bend, 4)
        left = body_outline(joints, [width] * 4, headings_of(joints))[-3:-1]
        return (Vec2(*left[0]) - left[1]).dot(Vec2(*joints[2]) - joints[1])

    limit = 2 * math.degrees(math.asin(1 / width))
    assert advance(limit - 0.1) > 0 > advance(limit + 0.1)


def test_a_missing_width_and_a_wrong_side_are_named():
    with pytest.raises(ValueError, match="2 joints, 1 widths"):
        body_outline([(0, 0), (1, 0)], [1], [0, 0])
    with pytest.raises(ValueError, match="side must be 1 or -1"):
        knee((0, 0), (1, 0), 1, 1, "left")


@given(places, places, angles)
def test_a_part_is_turned_as_shapely_turns_it(point, joint, heading):
    turned = shapely.affinity.rotate(shapely.Point(point), heading, origin=(0, 0))
    assert attach([point], joint, heading)[0] == pytest.approx(
        np.add(turned.coords[0], joint), abs=1e-9
    )


@given(places, angles, bones, bones, st.floats(0.1, 0.9))
def test_the_two_knees_are_where_shapelys_circles_cross(hip, heading, upper, lower, share):
    foot = toward(hip, heading, abs(upper - lower) + share * 2 * min(upper, lower))
    circles = (shapely.Point(c).buffer(r, 512).exterior for c, r in [(hip, upper), (foot, lower)])
    crossings = shapely.intersection(*circles)
    for side in 1, -1:
        found = knee(hip, foot, upper, lower, side)
        assert crossings.distance(shapely.Point(found)) < 1e-3
        assert shapely.LinearRing([hip, foot, found]).is_ccw == (side == 1)


@pytest.mark.parametrize(
    ("foot", "upper", "lower", "expected"),
    [
        ((20, 0), 5, 5, (5, 0)),
        ((1, 0), 5, 2, (5, 0)),
        ((1, 0), 2, 5, (-2, 0)),
        ((0, 0), 3, 3, (0, 3)),
    ],
)
def test_a_foot_too_far_too_near_or_on_the_hip(foot, upper, lower, expected):
    assert knee((0, 0), foot, upper, lower, 1) == pytest.approx(expected)


@pytest.mark.parametrize("pairs", [2, 6])
@pytest.mark.parametrize("rate", [15, 30, 60, 144, 1000])
def test_a_planted_foot_never_slides_and_neighbours_take_turns(rate, pairs):
    def homes(time):
        spine = [toward((0, 0), 20 * time - 10 * i, 12) for i in range(pairs)]
        ways = [20 * time - 10 * i + 90 for i in range(pairs)]
        return [
            (toward(p, way + turn, 1.5), way)
            for p, way in zip(spine, ways, strict=True)
            for turn in (90, -90)
        ]

    history = [[(home, home) for home, _ in homes(0)]]
    for frame in range(6 * rate):
        history.append(walk(history[-1], now := homes(frame / rate), 0.8, 20 / rate))
        assert all(
            math.dist(foot[0], home[0]) < 2 for foot, home in zip(history[-1], now, strict=True)
        )
    steps = 0
    for before, after in pairwise(history):
        moved = {i for i in range(2 * pairs) if before[i][0] != after[i][0]}
        assert not any(moved & {i ^ 1, i + 2} for i in moved)
        for i in moved:
            if before[i][0] == before[i][1]:  # it was planted, so this must be a whole new step
                assert math.dist(before[i][0], after[i][1]) > 0.8
                steps += 1
    assert 9 <= steps / (2 * pairs) <= 20  # 25 units of ground, at about 1.6 a step


@pytest.mark.parametrize("drift", [0, 0.001, 0.02])
def test_a_foot_does_not_shuffle_while_its_home_drifts_backward(drift):
    feet, goals = [((-1, 0), (-1, 0))], {(-1, 0): None}
    for frame in range(200):
        feet = walk(feet, [((-drift * frame, 0), 0)], 0.8, 0.4)
        goals[feet[0][1]] = None
        assert math.dist(feet[0][0], (-drift * frame, 0)) < 1.3
    assert all(math.dist(*pair) > 0.4 for pair in pairwise(goals))
