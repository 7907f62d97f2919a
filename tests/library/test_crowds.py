import itertools
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import cKDTree

from lesson_lib import Circle, circles_overlap
from lesson_lib.crowds import as_circles, colliding_pairs, pairs_to_test


def found(centers, radii):
    """A sorted list and no set, so that a pair given twice shows."""
    return sorted(map(tuple, colliding_pairs(centers, radii).tolist()))


def brute_force(centers, radii):
    radii = np.broadcast_to(radii, len(centers))
    circles = [Circle(*center, radius) for center, radius in zip(centers, radii, strict=True)]
    pairs = itertools.combinations(range(len(circles)), 2)
    return [(i, j) for i, j in pairs if circles_overlap(circles[i], circles[j])]


def count_tests(centers, radii):
    return len(pairs_to_test(as_circles(centers, radii)))


@given(st.lists(st.tuples(*[st.integers(-9, 9)] * 2), min_size=1, max_size=20), st.integers(1, 6))
def test_only_circles_in_neighbouring_cells_are_tested(centers, size):
    cells = np.array(centers) // size
    pairs = itertools.combinations(range(len(centers)), 2)
    near = [[i, j] for i, j in pairs if abs(cells[i] - cells[j]).max() <= 1]
    assert sorted(pairs_to_test(as_circles(centers, size / 2)).tolist()) == near
    assert sorted(pairs_to_test(as_circles(centers, 1), cell_size=size).tolist()) == near


@pytest.mark.parametrize("centers", [[], np.empty((0, 2)), [(1, 2)], [(0, 0), (3, 4)]])
def test_no_pairs_is_still_a_table_of_indices(centers):
    for radii in 2.5, [2.5] * len(centers):  # the last two circles only touch
        pairs = colliding_pairs(centers, radii)
        assert pairs.shape == (0, 2)
        assert pairs.dtype.kind == "i"


@given(st.lists(st.tuples(*[st.integers(-12, 12)] * 2, st.integers(1, 5)), max_size=20))
def test_whole_numbers_where_many_touch(circles):
    centers, radii = [circle[:2] for circle in circles], [circle[2] for circle in circles]
    assert found(centers, radii) == brute_force(centers, radii)


_ANY = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.filterwarnings("error")
@given(st.lists(st.tuples(_ANY, _ANY, _ANY.filter(bool).map(abs)), max_size=8))
def test_any_floats_at_all(circles):
    centers, radii = [circle[:2] for circle in circles], [circle[2] for circle in circles]
    assert found(centers, radii) == brute_force(centers, radii)


@pytest.mark.parametrize("offset", [0, -7.3, 0.2 * 2**30, 0.2 * 2**40, 1e15, -1e16])
@pytest.mark.parametrize("stray", [[], [(1e300, -1e18)]])
def test_a_lattice_where_rounding_decides(offset, stray):
    centers = [(offset + 0.2 * x, 0.2 * y - offset) for x in range(-4, 5) for y in range(-4, 5)]
    for radius in 0.1, np.nextafter(0.1, 1):
        assert found(centers + stray, radius) == brute_force(centers + stray, radius)


@pytest.mark.parametrize("seed", range(4))
def test_widely_mixed_radii(seed):
    rng = np.random.default_rng(seed)
    centers, radii = rng.uniform(-50, 50, (150, 2)), 10 ** rng.uniform(-4, 1.5, 150)
    assert found(centers, radii) == brute_force(centers, radii) != []


def test_a_large_crowd_agrees_with_scipy():
    centers = np.random.default_rng(0).uniform(0, 200, (20_000, 2))
    assert found(centers, 0.7) == sorted(cKDTree(centers).query_pairs(1.4))


@pytest.mark.parametrize("odd_one", [(0, 0, 1), (50, 50, 1e4), (1e15, 0, 1), (-1e300, 1e300, 1)])
def test_one_odd_circle_does_not_bring_back_all_pairs(odd_one):
    centers = np.vstack([np.random.default_rng(0).uniform(0, 200, (5000, 2)), odd_one[:2]])
    assert count_tests(centers, [1] * 5000 + [odd_one[2]]) < 4 * 5000


def test_crowds_far_from_each_other_are_each_searched_by_grid():
    crowd = np.random.default_rng(0).uniform(0, 100, (1000, 2))
    assert count_tests(np.vstack([crowd - 1e15, crowd, crowd + 1e15]), 1) < 3 * 3000


def test_two_circles_are_a_crowd():
    assert found([(0, 0), (1, 0)], 1) == [(0, 1)]


@pytest.mark.parametrize("far", [1e9, 4e9, 1e12])
def test_pairs_in_the_corners_of_a_vast_world_are_each_found_once(far):
    centers = [(x * far + dx, y * far) for x in (-1, 1) for y in (-1, 1) for dx in (0, 1.5)]
    assert found(centers, 1) == [(0, 1), (2, 3), (4, 5), (6, 7)]


def test_extreme_sizes_raise_no_floating_point_error():
    with np.errstate(all="raise"):
        assert found([(0, 0), (1, 0), (1e-200, 0)], 1e200) == [(0, 1), (0, 2), (1, 2)]


def test_the_pairs_to_test_are_indices_from_every_size_of_circle():
    pairs = pairs_to_test(as_circles([(0, 0), (1, 0), (2, 0)], [9, 1, 1]))
    assert sorted(pairs.tolist()) == [[0, 1], [0, 2], [1, 2]]
    assert pairs.dtype.kind == "i"


def test_memory_does_not_depend_on_the_size_of_the_world():
    tracemalloc.start()
    pairs = found([(0, 0), (1e8, 1e8), (1e8 + 1, 1e8)], 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert pairs == [(1, 2)]
    assert peak < 100_000


def test_input_is_left_alone_and_may_be_of_any_number_type():
    centers, radii = np.array([(200, 0), (0, 0), (201, 0)], np.uint8), np.float32([1, 1, 1])
    centers.flags.writeable = radii.flags.writeable = False
    assert found(centers, radii) == [(0, 2)]
    assert found([(10**30, 0), (0, 0), (1, 0)], 1) == [(1, 2)]


@pytest.mark.parametrize(
    ("centers", "radii", "error", "message"),
    [
        ([(0, 0)], 0, ValueError, "radii .* than 0, got 0"),
        ([(0, 0), (1, 1)], [1, -2], ValueError, "radii .* got -2"),
        ([(0, 0)], np.inf, ValueError, "radii .* got inf"),
        ([(0, np.nan)], 1, ValueError, r"centers\[0\]\[1\] .* got nan"),
        ([(0, 0), (1, 1)], [1], ValueError, "one for each of the 2"),
        ([(0, 0, 0)], 1, ValueError, "pairs"),
        ([0, 0], 1, ValueError, "pairs"),
        ([(0, 0), (1,)], 1, ValueError, "same length"),
        ([("0", "0")], 1, TypeError, r"centers\[0\]\[0\] must be a number"),
        ([(0, 0)], None, TypeError, "radii must be a number, got None"),
    ],
)
def test_bad_input_is_named(centers, radii, error, message):
    with pytest.raises(error, match=message):
        colliding_pairs(centers, radii)


def test_a_heap_of_circles_needs_little_more_memory_than_its_answer():
    centers = np.random.default_rng(0).random((3000, 2))
    tracemalloc.start()
    pairs = colliding_pairs(centers, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(pairs) == 3000 * 2999 // 2
    assert peak < 1.5 * pairs.nbytes
