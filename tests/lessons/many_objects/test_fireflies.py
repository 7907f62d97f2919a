"""The game that runs on `nearby_pairs`."""

import pytest

from lesson_lib import Vec2
from lesson_lib.live import Held
from lesson_tools.edition import find_lesson
from tests.driver import figures_in


@pytest.fixture(scope="module")
def lesson():
    names = {}
    figures_in(find_lesson("13"), namespace=names)
    return names


def test_chasing_the_sleepers_wakes_them_all_with_few_tests(lesson):
    game, ending = lesson["new_game"](), None
    while not ending:
        sleeper = min(set(range(len(game.places))) - game.lit)
        ending = lesson["update"](game, Held(pointer=Vec2(*game.places[sleeper])), 1 / 60)
        assert game.time < 40 and game.tests < 100
    assert ending.startswith("All awake")


def test_600_fireflies_need_about_450_tests(lesson, monkeypatch):
    monkeypatch.setitem(lesson, "COUNT", 600)
    game = lesson["new_game"]()
    lesson["update"](game, Held(), 1 / 60)
    assert game.tests == pytest.approx(450, abs=50)
