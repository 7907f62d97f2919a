"""The game that runs on `polygons_overlap`."""

import pytest

from lesson_lib import Vec2
from lesson_lib.live import Held
from lesson_tools.edition import find_lesson
from tests.driver import figures_in


@pytest.fixture(scope="module")
def lesson():
    names = {}
    figures_in(find_lesson("11"), namespace=names)
    return names


def test_flying_straight_ahead_hits_the_first_rock(lesson):
    game = lesson["new_game"]()
    while not (ending := lesson["update"](game, Held(["ArrowRight"]), 1 / 60)):
        assert game.place.x < 10
    assert ending == "You crashed!"


def test_the_gaps_lead_to_the_planet(lesson):
    game, route = lesson["new_game"](), [(4, 14), (10, 14), (15, 14), (15, 9), (21, 8.7), (28, 9)]
    for stop in route:
        for _ in range(60):
            if ending := lesson["update"](game, Held(pointer=Vec2(*stop)), 1 / 60):
                break
        assert ending == ("You landed!" if stop == route[-1] else None)
