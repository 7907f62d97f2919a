import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from shapely import LineString, Point

from lesson_lib.chain import bends, follow, wrap

coordinates = st.integers(-2000, 2000).map(lambda n: n / 100)
points = st.tuples(coordinates, coordinates)
chains = st.lists(points, min_size=2, max_size=8)
sizes = st.floats(0.5, 12)


def link_lengths(joints):
    return np.hypot(*np.diff(joints, axis=0).T)


def heading_off(*headings):
    steps = [(math.cos(math.radians(h)), math.sin(math.radians(h))) for h in headings]
    return np.cumsum([(0, 0), *steps], axis=0)


@given(points, points, sizes)
def test_a_rope_end_lands_where_shapely_walks_to(leader, follower, length):
    line = LineString([leader, follower])
    expected = line.interpolate(length) if line.length else Point(follower)
    assert_allclose(follow([(0, 0), follower], leader, length)[1], expected.coords[0], atol=1e-9)


@given(chains, points, sizes, st.sampled_from([None, 0, 25, 180]))
def test_rods_keep_their_length(joints, leader, length, max_bend):
    moved = follow(joints, leader, length, rigid=True, max_bend=max_bend)
    assert tuple(moved[0]) == leader
    assert_allclose(link_lengths(moved), length)


@given(chains, points, sizes, st.floats(0, 180), st.booleans())
def test_no_bend_exceeds_the_limit(joints, leader, length, max_bend, rigid):
    moved = follow(joints, leader, length, rigid=rigid, max_bend=max_bend)
    assert (link_lengths(moved) <= length + 1e-9).all()
    assert (abs(bends(moved)) <= max_bend + 1e-6).all()


def test_each_link_has_its_own_length():
    moved = follow([(0, 0), (0, 10), (0, 20), (0, 30)], (0, -15), [20, 9, 9])
    assert moved.tolist() == [[0, -15], [0, 5], [0, 14], [0, 23]]


@pytest.mark.parametrize("leader", [(1, 0), (0, 0)], ids=["slack", "just taut"])
def test_a_rope_stops_at_the_first_link_that_does_not_pull(leader):
    joints = [(9, 9), (3, 0), (20, 0)]
    assert follow(joints, leader, 3)[1:].tolist() == [[3, 0], [20, 0]]
    assert follow(joints, leader, 3, max_bend=180)[1:].tolist() == [[3, 0], [6, 0]]


def test_a_rod_pushes():
    assert follow([(0, 0), (3, 0), (6, 0)], (1, 0), 3, rigid=True)[:, 0].tolist() == [1, 4, 7]


def test_a_leader_on_its_follower_sends_it_along_x():
    moved = follow([(0, 0), (3, 0), (6, 0)], (3, 0), 3, rigid=True)
    assert moved.tolist() == [[3, 0], [6, 0], [9, 0]]
    assert follow([(0, 0), (5e-324, 5e-324)], (0, 0), 2, rigid=True)[1].tolist() == [2, 0]
    assert follow([(0, 0), (0, 1e-300)], (0, 0), 2, rigid=True)[1].tolist() == [0, 2]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (175, -170, -170),
        (175, -120, -155),
        (-175, 120, 155),
        (10, -50, -20),
        (10, 40.5, 40),
        (40, 50, 50),
    ],
)
@pytest.mark.parametrize("rigid", [False, True])
def test_the_limit_goes_the_short_way_round(first, second, expected, rigid):
    moved = follow(heading_off(first, second), (0, 0), 1, rigid=rigid, max_bend=30)
    assert_allclose(moved, heading_off(first, expected), atol=1e-12)


def test_a_bend_exactly_at_the_limit_is_left_alone():
    corner = [[0, 0], [1, 0], [1, 1]]
    assert follow([(0, 0), (0, -1), (1, -1)], (0, 0), 1, max_bend=90)[2].tolist() == [1, -1]
    assert follow(corner, (0, 0), 1, max_bend=90).tolist() == corner


def test_a_slack_link_is_swung_but_not_stretched():
    assert_allclose(follow([(0, 0), (1, 0), (1, 2)], (0, 0), 5, max_bend=0)[2], (3, 0))


def test_a_link_of_no_length_limits_nothing():
    assert follow([(0, 0), (1, 1), (1, 3)], (1, 1), 5, max_bend=10)[2].tolist() == [1, 3]
    assert bends([(1, 1), (1, 1), (1, 3), (1, 3)]).tolist() == [0, 0]
    assert bends([(0, 0), (1, 0), (1, 0), (1, 1), (0, 1)]).tolist() == [0, 0, 90]


def test_bends_are_signed_and_wrapped():
    assert_allclose(bends(heading_off(170, -170, 100, 100) / 2), [20, -90, 0], atol=1e-9)
    assert bends([(0, 0)]).shape == bends([(0, 0), (1, 1)]).shape == (0,)
    assert [wrap(d) for d in (-345, -180, 179, 180, 725)] == [15, -180, 179, -180, 5]


def towed(steps):
    joints = [(0, 0), (-10, 0)]
    for y in np.linspace(0, 10, steps + 1)[1:]:
        joints = follow(joints, (0, y), 10)
    return joints[1]


def test_small_steps_close_on_the_tractrix_at_first_order():
    assert_allclose(towed(1), (-7.071, 2.929), atol=5e-4)
    assert_allclose(towed(10), (-6.580, 2.470), atol=5e-4)
    limit = (-10 / math.cosh(1), 10 - 10 * math.tanh(1))
    assert_allclose(limit, (-6.481, 2.384), atol=5e-4)
    assert math.dist(towed(100), limit) / math.dist(towed(200), limit) == pytest.approx(2, 0.01)


def test_the_result_is_a_new_array_of_floats():
    joints = np.array([(0.0, 0), (3, 0)])
    follow(joints, (-5, 0), 3)
    assert joints.tolist() == [[0, 0], [3, 0]]
    assert follow([(0, 0)], (1, 2), []).tolist() == [[1, 2]]
    assert follow(np.array([(0, 0), (1, 0)]), (0, 0), 3).dtype == float


def test_a_chain_may_be_longer_than_the_recursion_limit():
    joints = [(x, 0) for x in range(5000)]
    assert follow(joints, (-1, 0), 1)[-1].tolist() == [4998, 0]


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"joints": []}, ValueError, "at least one"),
        ({"joints": [(0, 0), (1, math.nan)]}, ValueError, r"joints\[1\].*nan"),
        ({"joints": [(0, 0), (1,)]}, TypeError, "pairs"),
        ({"joints": [(0, 0, 0), (1, 1, 1)]}, TypeError, "pairs"),
        ({"joints": [0, 0]}, TypeError, "pairs"),
        ({"joints": [("0", "0")]}, TypeError, "pairs"),
        ({"joints": None}, TypeError, "pairs"),
        ({"leader": (math.inf, 0)}, ValueError, "leader x.*inf"),
        ({"leader": 3}, TypeError, "leader"),
        ({"lengths": 0}, ValueError, "lengths.*0"),
        ({"lengths": [0]}, ValueError, r"lengths\[0\].*0"),
        ({"lengths": [math.inf]}, ValueError, r"lengths\[0\].*inf"),
        ({"lengths": [1, 2]}, ValueError, "2 joints have 1 links, got 2"),
        ({"lengths": "3"}, TypeError, "lengths"),
        ({"lengths": [[3]]}, TypeError, "lengths"),
        ({"max_bend": -0.5}, ValueError, "max_bend.*-0.5"),
        ({"max_bend": math.nan}, ValueError, "max_bend.*nan"),
    ],
)
def test_bad_input_is_named(change, error, words):
    with pytest.raises(error, match=words):
        follow(**{"joints": [(0, 0), (1, 0)], "leader": (0, 0), "lengths": 1, **change})


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_snake_grows_as_a_list_would(count):
    points = [[5.0 - x, 1.0] for x in range(count)]
    snake = follow(points, points[0], 1)
    assert (snake + [snake[-1]] * 2).tolist() == points + points[-1:] * 2
    assert ([(6, 1)] + snake[:-1] + []).tolist() == [[6, 1], *points[:-1]]  # noqa: RUF005
    snake += [snake[-1]]
    assert follow(snake, snake[0], 1).tolist() == points + points[-1:]
    with pytest.raises(AttributeError, match=r"write: joints \+= \[joints\[-1\]\]"):
        snake.append(snake[-1])


def test_a_joint_has_the_names_of_a_vector_and_the_joints_are_still_an_array():
    joints = follow([(3, 4), (0, 0)], (3, 4), 5)
    assert (joints[0].x, joints[0].y, (joints[0] - joints[1]).length) == (3, 4, 5)
    assert (joints + [1, 2]).tolist() == [[4, 6], [1, 2]]  # noqa: RUF005
    assert (joints + [(1, 0), (0, 1)]).tolist() == [[4, 4], [0, 1]]  # noqa: RUF005
    assert type(joints.max()) is np.float64 and repr(joints).startswith("array(")
    same = joints
    joints += (1, 1)
    assert same[:, 0].tolist() == [4, 1]
