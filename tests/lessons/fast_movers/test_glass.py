"""The game that runs on `box_hit_time`."""

import pytest

from lesson_lib.live import Held
from lesson_tools.edition import find_lesson
from tests.driver import figures_in


@pytest.mark.parametrize("is_swept", [True, False])
def test_one_aimed_shot_for_each_pane_is_enough_only_with_a_sweep(is_swept):
    lesson, edit = {}, None if is_swept else ("bullet, game.motion", "bullet, Vec2(0, 0)")
    figures_in(find_lesson("12"), edit=edit, namespace=lesson)
    game = lesson["new_game"]()
    while game.panes and game.shots < 6:
        aim = lesson["pane_at"](game.panes[0], game.time).center
        for held in Held(pressed=["Click"], pointer=aim), *[Held()] * 9:
            lesson["update"](game, held, 1 / 60)
    assert game.panes == [] if is_swept else len(game.panes) >= 3
