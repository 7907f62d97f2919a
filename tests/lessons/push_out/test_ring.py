"""The game that runs on `circles_contact`."""

import pytest

from lesson_lib import Circle
from lesson_lib.live import Held
from lesson_tools.edition import find_lesson
from tests.driver import figures_in


@pytest.fixture(scope="module")
def lesson():
    names = {}
    figures_in(find_lesson("09"), namespace=names)
    return names


def test_the_player_pushes_a_ball_along_by_the_keys(lesson):
    game = lesson["new_game"]()
    game.balls = [Circle(15, game.player.y, 0.9)]
    for _ in range(20):
        lesson["update"](game, Held(["ArrowRight"]), 1 / 60)
    assert game.player.x == pytest.approx(15)
    assert game.balls[0].x == pytest.approx(15 + 1.5 + 0.9)


def test_chasing_the_balls_with_the_pointer_clears_the_ring(lesson):
    game = lesson["new_game"]()
    while not (ending := lesson["update"](game, Held(pointer=game.balls[0].center), 1 / 60)):
        assert game.time < 30
    assert ending.startswith("Cleared")
