import pytest

from lesson_lib.live import Held
from tests.driver import tick
from tests.lessons.toys import lesson


def test_a_basket_that_stays_still_catches_one_apple_and_misses_the_next():
    _, live = lesson("03", "Apples fall")
    live.play()
    tick(live, 34, seconds=0.1)
    assert live.caption == "Apples caught: 1. Lives: 2"


def test_with_a_function_that_finds_no_hit_every_apple_is_lost():
    names, live = lesson("03", "Apples fall")
    names["my_circle_rect_overlap"] = lambda circle, rect: False
    live.play()
    tick(live, 50, seconds=0.1)
    assert (live.caption, live.ending) == ("Apples caught: 0. Lives: 0", "Game over")


@pytest.mark.parametrize("by_touch", [False, True])
def test_a_player_who_follows_the_lowest_apple_keeps_catching(by_touch):
    names, _ = lesson("03", "Apples fall")
    game = names["new_game"]()
    while game.score < 5:
        apple = max(game.apples, key=lambda apple: apple.y)
        arrow = "ArrowLeft" if apple.x < game.basket.center.x else "ArrowRight"
        names["update"](game, Held(pointer=apple.center) if by_touch else Held([arrow]), 1 / 60)
        assert game.lives == 3


def test_the_clamp_keeps_the_basket_on_the_screen():
    names, _ = lesson("03", "Apples fall", ("Rect(x, 14.5", "Rect(max(0, min(x, 26)), 14.5"))
    game = names["new_game"]()
    names["update"](game, Held(["ArrowRight"]), 1)
    assert game.basket.right == 32
