"""The games of lessons 18 and 19, on the worked answers."""

import math

import pytest

from lesson_lib import Vec2, reach
from lesson_lib.live import Held, play
from lesson_lib.skin import attach, knee
from tests.tools.animal_pictures import run_for, worked_game


@pytest.fixture(scope="module", params=["18", "19"])
def lesson(request):
    return worked_game(request.param)


def test_every_animal_eats_grows_and_keeps_out_of_the_rocks(lesson):
    names, game = lesson
    for kind in range(len(names["ZOO"]) + 1):
        game.set(kind=kind, count=1)
        (animal,) = (state := names["new_game"](kind, 1)).animals
        for _ in range(1200):
            names["update"](state, Held(), 1 / 60)
            for center, radius in names["ROCKS"]:
                assert min(math.dist(joint, center) for joint in animal.joints) > radius
        assert state.eaten >= 3 and animal.size > 1.1
        run_for(game, 0.1)


def test_it_follows_a_mouse_that_is_not_pressed(lesson):
    names, _ = lesson
    state, nearest = names["new_game"](0, 10), math.inf
    for _ in range(600):
        names["update"](state, Held(mouse=Vec2(5, 14)), 1 / 60)
        nearest = min(nearest, math.dist(state.animals[0].joints[0], (5, 14)))
    assert nearest < 1 and len(state.animals) == 10


@pytest.mark.parametrize("count", [2, 3, 5, 30])
def test_any_number_of_widths_makes_an_animal(lesson, count, monkeypatch):
    names, game = lesson
    monkeypatch.setitem(names["MY_ANIMAL"], "widths", [1.5] * count)
    game.reset()
    run_for(game, 1)
    assert len(game.game.animals[0].joints) == count


def test_a_drawing_that_needs_an_unwritten_function_says_which():
    names, _ = worked_game("18")
    exec("def my_attach(points, joint, heading):\n    return ____", names)
    game = play(names["new_game"], names["update"], names["draw"], **names["CONTROLS"])
    assert not game.error and game.caption.startswith("Write my_attach")
    names["my_attach"] = attach
    run_for(game, 0.1)
    assert game.caption == "Meals: 0"


def test_reach_flips_its_knee_when_the_foot_passes_through_the_hip():
    arm = [(11, 6), (14, 10), (17, 6)]
    for x in range(33, 10, -1):
        arm = reach(arm, (x / 2, 6), [5, 5]).tolist()
    assert knee((11, 6), (5.5, 6), 5, 5, 1)[1] < 6 < arm[1][1]
