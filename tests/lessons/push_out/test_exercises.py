import pytest

from lesson_lib import Vec2
from lesson_lib._lessons.push_out.solutions import bounce


@pytest.mark.parametrize(
    ("velocity", "bounciness", "after"),
    [
        ((3, 4), 0, (3, 0)),
        ((3, 0.5), 0.5, (3, -0.25)),
        ((3, 4), 1, (3, -4)),
        ((3, -0.5), 1, (3, -0.5)),
    ],
)
def test_a_bounce_turns_back_only_what_goes_into_the_floor(velocity, bounciness, after):
    assert bounce(Vec2(*velocity), Vec2(0, -1), bounciness) == after
