"""The game that runs on `my_steer`."""

import pytest

from lesson_lib import Vec2
from lesson_lib.live import Held
from lesson_tools.edition import find_lesson
from tests.driver import figures_in


@pytest.fixture(scope="module")
def lesson():
    names = {}
    figures_in(find_lesson("10"), namespace=names)
    return names


def ending(lesson, held_at, bees=2):
    game, words = lesson["new_chase"](), None
    del game.bees[bees:]
    while not words:
        words = lesson["update_chase"](game, held_at(game.time), 1 / 60)
    return words


def test_the_bees_catch_a_pot_that_never_moves(lesson):
    assert ending(lesson, lambda time: Held()) == "The bees have your honey!"


def test_after_a_late_step_aside_a_bee_circles_a_pot_that_stands_still(lesson):
    def step_aside(time):
        return Held(pointer=Vec2(16, 9) if time > 2.1 else None)

    assert ending(lesson, step_aside, bees=1) == "The honey is safe!"


def test_running_in_laps_escapes_both(lesson):
    def lap(time):
        return Held(pointer=Vec2(16, 9) + Vec2(0, 8).rotated(-75 * time))

    assert ending(lesson, lap) == "The honey is safe!"
