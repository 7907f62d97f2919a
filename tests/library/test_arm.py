import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lesson_lib.arm import ROUNDS, _careful_pass, _swing, each_pass, reach, ring
from lesson_lib.chain import follow

STRAIGHT = [(0, 0), (2, 0), (4, 0), (6, 0)]
directions = st.one_of(st.sampled_from([1, -1, 1j]), st.floats(0, 7).map(lambda a: np.exp(1j * a)))


@st.composite
def problems(draw):
    """Mostly the hard ones: straight and folded arms, and targets at the ring's edges."""
    size = st.one_of(st.integers(1, 9), st.floats(0.001, 100))
    lengths = draw(st.lists(size, min_size=1, max_size=8))
    base = draw(st.sampled_from([0j, 300 - 70j]))
    joints = np.cumsum([base, *(length * draw(directions) for length in lengths)])
    outer = sum(lengths)
    inner = max(0, 2 * max(lengths) - outer)
    edges = [0, inner / 2, inner, inner + outer / 500, outer * 0.998, outer, outer * 3]
    distance = draw(st.one_of(st.sampled_from(edges), st.floats(inner, outer)))
    target = base + distance * draw(directions)
    least_miss = max(0, inner - distance, distance - outer)
    return np.c_[joints.real, joints.imag], (target.real, target.imag), lengths, least_miss


@settings(max_examples=400)
@given(problems())
def test_it_gets_as_close_as_it_can_and_stays_still(problem):
    joints, target, lengths, least_miss = problem
    before = joints.copy()
    arm = reach(joints, target, lengths)
    miss = math.dist(arm[-1], target)
    assert miss < sum(lengths) / 1000 or miss == pytest.approx(least_miss)
    assert (arm[0] == joints[0]).all()
    assert_allclose(np.hypot(*np.diff(arm, axis=0).T), lengths, atol=1e-7)
    assert (reach(arm, target, lengths) == arm).all()
    assert (joints == before).all()
    assert not np.shares_memory(arm, joints)


@given(problems())
def test_one_careful_pass_leaves_the_base_on_its_pin(problem):
    joints, target, lengths, least_miss = problem
    arm = _careful_pass(joints, tuple(joints[-1]) if least_miss else target, lengths)
    assert math.dist(arm[0], joints[0]) < 1e-6 * sum(lengths)


def test_the_careful_pass_keeps_an_elbow_on_its_side():
    for side in (1, -1):
        arm = _careful_pass(np.array([(0, 0), (4, 3 * side), (8, 0)]), (6, 0), [5, 5])
        assert_allclose(arm, [(0, 0), (3, 4 * side), (6, 0)], atol=1e-9)


def test_the_careful_pass_works_in_any_direction():
    for turn in 1j, -1, -1j, np.exp(2j):
        start, end = (np.array(arm) * turn for arm in ([0, 4 + 3j, 8], [0, 3 + 4j, 6]))
        arm = _careful_pass(np.c_[start.real, start.imag], (end[2].real, end[2].imag), [5, 5])
        assert_allclose(arm, np.c_[end.real, end.imag], atol=1e-9)


@pytest.mark.parametrize(
    ("base", "distance", "expected"),
    [
        ((1, 0), 1, (0.5, math.sqrt(3) / 2)),  # an equilateral triangle
        ((3, 0), 9, (-1, 0)),  # as far as it can get
        ((3, 0), 1, (1, 0)),  # as near
        ((0, 0), 5, (0, 1)),  # the pivot is the base, so no swing helps
    ],
)
def test_a_joint_swings_to_a_distance_from_the_base(base, distance, expected):
    assert_allclose(_swing((0, 1), (0, 0), base, distance), expected, atol=1e-12)


def test_too_far_means_straight_and_no_jitter():
    arm = reach(STRAIGHT, (0, 20), 2)
    assert_allclose(arm, [(0, 0), (0, 2), (0, 4), (0, 6)], atol=1e-9)
    assert (reach(arm, (0, 20), 2) == arm).all()


def test_too_near_means_folded():
    arm = reach([(0, 0), (5, 0), (6, 0), (7, 0)], (0, 1), [5, 1, 1])
    assert_allclose(arm, [(0, 0), (0, 5), (0, 4), (0, 3)], atol=1e-9)


def test_a_target_on_the_base_folds_the_arm_where_it_points():
    assert_allclose(reach([(0, 0), (0, -5), (0, -6)], (0, 0), [5, 1])[-1], (0, -4), atol=1e-9)


def test_a_straight_arm_is_stuck_until_the_careful_pass():
    poses = list(each_pass(np.array(STRAIGHT, float), (5, 0), [2, 2, 2]))
    assert len(poses) == 1 + 2 * ROUNDS + 2
    assert all((pose[:, 1] == 0).all() for pose in poses[:-2])
    assert_allclose(poses[-1][-1], (5, 0), atol=1e-9)


def test_a_round_is_follow_from_each_end():
    start, back, out, *_ = each_pass(np.array(STRAIGHT, float), (1, 4), [2, 2, 2])
    assert (back == follow(start[::-1], (1, 4), 2, rigid=True)[::-1]).all()
    assert (out == follow(back, (0, 0), 2, rigid=True)).all()


def test_the_pass_from_the_tip_pushes_each_link_to_its_own_length():
    _, back, *_ = each_pass(np.array([(0.0, 0), (5, 0), (7, 0)]), (6, 0), [5, 2])
    assert back.tolist() == [[-1, 0], [4, 0], [6, 0]]


def test_a_pose_that_is_right_but_for_rounding_is_not_touched():
    arm = [[0, 0], [3, 4 + 1e-12], [3, 6]]
    assert reach(arm, (3, 6), [5, 2]).tolist() == arm


def test_a_thousandth_is_the_line_between_resting_and_moving():
    arm = [[0, 0], [500, 0], [500, 500]]
    assert reach(arm, (500.99, 500), 500).tolist() == arm
    assert reach(arm, (501, 500), 500).tolist() != arm


@pytest.mark.parametrize(
    "joints", [[(0, 0)] * 4, [(0, 0), (9, 9), (-4, 1), (3, 2)], [(0, 0), (1, 1), (2, 1), (3, 2)]]
)
def test_a_pose_with_the_wrong_lengths_is_mended(joints):
    arm = reach(joints, (3, 2), 2)
    assert_allclose(np.hypot(*np.diff(arm, axis=0).T), 2)
    assert math.dist(arm[-1], (3, 2)) < 0.006


def test_rings():
    assert [ring(links) for links in ([], [3], [2, 2], [1, 5, 1])] == [
        (0, 0),
        (3, 3),
        (0, 4),
        (3, 7),
    ]
    assert reach([(1, 2)], (5, 5), 1).tolist() == [[1, 2]]


def test_a_bad_target_is_named():
    with pytest.raises(ValueError, match=r"target y.*nan"):
        reach(STRAIGHT, (0, math.nan), 2)
