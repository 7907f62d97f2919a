import copy
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesson_lib.vector import Vec2

numbers = st.floats(-1e3, 1e3)


def test_it_unpacks_and_equals_a_pair():
    x, y = vector = Vec2(3, -4)
    assert (x, y) == (vector.x, vector.y) == vector == (3, -4)
    assert repr(vector) == "Vec2(3, -4)"
    assert {vector: "found"}[3, -4] == "found"


def test_arithmetic():
    a = Vec2(3, 4)
    results = [a + Vec2(1, 2), a - (1, 3), (10, 20) - a, a * 2, 3 * a, a / 2, -a]
    assert results == [(4, 6), (2, 1), (7, 16), (6, 8), (9, 12), (1.5, 2), (-3, -4)]
    assert all(type(result) is Vec2 for result in results)
    assert a.dot((5, -2)) == 7


@pytest.mark.parametrize("pair", [(1, 2), [1, 2], np.array([1, 2]), np.array([1.0, 2.0])])
def test_any_pair_will_do(pair):
    assert Vec2(3, 5) + pair == (4, 7)
    assert tuple(pair + Vec2(3, 5)) == (4, 7)


def test_length_and_unit():
    assert Vec2(3, -4).length == 5
    assert Vec2(3, -4).unit() == (0.6, -0.8)
    assert Vec2(0, 2).unit() == (0, 1)
    assert Vec2(3e200, 4e200).length == pytest.approx(5e200)


def test_the_zero_vector_has_fallbacks():
    assert Vec2(0, 0).unit() == (1, 0)
    assert Vec2(-0.0, 0).heading == 0


@pytest.mark.parametrize(
    ("vector", "degrees"), [((2, 0), 0), ((0, 2), 90), ((-2, 0), 180), ((-1, -1), -135)]
)
def test_heading(vector, degrees):
    assert Vec2(*vector).heading == degrees


@pytest.mark.parametrize(
    ("degrees", "expected"),
    [(0, (3, 1)), (90, (-1, 3)), (180, (-3, -1)), (270.0, (1, -3)), (-90, (1, -3)), (450, (-1, 3))],
)
def test_quarter_turns_are_exact(degrees, expected):
    assert Vec2(3, 1).rotated(degrees) == expected


@given(numbers, numbers, numbers, numbers, numbers)
def test_rotation_is_complex_multiplication(x, y, px, py, degrees):
    spin = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    z = complex(px, py) + complex(x - px, y - py) * spin
    assert Vec2(x, y).rotated(degrees, about=(px, py)) == pytest.approx((z.real, z.imag), abs=1e-8)


def test_it_is_immutable_and_can_be_copied():
    vector = Vec2(1, 2)
    with pytest.raises(AttributeError):
        vector.x = 5
    assert repr(pickle.loads(pickle.dumps(vector))) == repr(copy.deepcopy(vector)) == "Vec2(1, 2)"


def test_bad_input_is_named():
    with pytest.raises(ValueError, match=r"y .*nan"):
        Vec2(0, math.nan)
    with pytest.raises(TypeError, match="x must be a number"):
        Vec2("1", 0)
    with pytest.raises(TypeError, match="pair"):
        Vec2(1, 2) - (1, 2, 3)
    with pytest.raises(TypeError, match="factor"):
        Vec2(1, 2) * Vec2(1, 2)


def test_numpy_whole_numbers_stay_whole():
    assert repr(Vec2(np.int64(3), np.float32(0.5))) == "Vec2(3, 0.5)"
