"""The hungry snake, on the worked `my_follow`."""

import itertools
import math

import pytest

from lesson_lib.live import Held
from tests.lessons import toys


@pytest.fixture(scope="module")
def lesson():
    return toys.lesson("07", "A green snake")[0]


def test_the_snake_slithers_to_the_apple_and_grows(lesson):
    game = lesson["new_game"]()
    tail, held = game.joints[-1], Held(mouse=game.apple)
    for _ in range(45):
        lesson["update"](game, held, 1 / 60)
    assert len(game.joints) >= 66
    assert math.dist(game.joints[59], tail) > 1
    assert max(itertools.starmap(math.dist, itertools.pairwise(game.joints[:60]))) < 0.3 + 1e-9


def test_the_keys_lead_the_head_no_further_than_the_edge(lesson):
    game = lesson["new_game"]()
    for _ in range(120):
        lesson["update"](game, Held(["ArrowUp"]), 1 / 60)
    assert game.joints[0][1] == 0
