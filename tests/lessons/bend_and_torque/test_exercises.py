import numpy as np

from lesson_lib import Vec2
from lesson_lib.exercises import check


def test_a_heading_may_be_a_whole_turn_further_round():
    assert check("heading_of", lambda dx, dy: Vec2(dx, dy).heading % 360).passed


def test_a_limit_that_ignores_the_seam_is_explained():
    result = check("limit_heading", lambda a, b, most: np.clip(b, a - most, a + most))
    assert not result.passed and "not wrapped" in result.message
