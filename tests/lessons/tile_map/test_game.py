"""The gem mine, on the worked `is_blocked`."""

import pytest

from lesson_lib import Vec2
from lesson_lib.live import Held
from tests.lessons import toys


@pytest.fixture(scope="module")
def lesson():
    return toys.lesson("05", "A miner")[0]


def lead(lesson, game, *places):
    """Hold the pointer at each place for a second and a half, and give the game's ending."""
    for place in places:
        for _ in range(90):
            if ending := lesson["update"](game, Held(pointer=Vec2(*place)), 1 / 60):
                return ending


@pytest.mark.parametrize(("key", "side", "limit"), [("right", "right", 3), ("up", "top", 0)])
def test_a_wall_and_the_edge_of_the_map_stop_the_miner(lesson, key, side, limit):
    game = lesson["new_game"]()
    for _ in range(90):
        lesson["update"](game, Held([key]), 1 / 60)
    assert getattr(game.hero, side) == pytest.approx(limit, abs=0.09)


@pytest.mark.parametrize(("size", "left"), [(0.7, set()), (1.2, {(10, 0), (5, 6)})])
def test_only_a_small_miner_reaches_every_gem(lesson, monkeypatch, size, left):
    monkeypatch.setitem(lesson, "HERO_SIZE", size)
    game = lesson["new_game"]()
    lead(lesson, game, (2.5, 4), (2.5, 6.5), (5.5, 6.5), (2.5, 6.5), (2.5, 4), (5, 4), (4.7, 0.8))
    lead(lesson, game, (8, 1), (8, 6.3), (8, 4), (11, 4), (11.3, 6.3), (11.5, 4), (11.5, 0.5))
    assert bool(lead(lesson, game, (10.5, 0.5))) == (not left)
    assert game.gems == left
