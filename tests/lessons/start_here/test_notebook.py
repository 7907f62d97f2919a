import math
import random

import pytest

from lesson_lib import Vec2
from tests.driver import drag, press, send, tick
from tests.lessons.toys import lesson


def test_the_arrow_is_the_end_minus_the_start():
    _, live = lesson("00", "An arrow from point a")
    assert live.caption == "dx = 9 − 5 = 4, dy = 6 − 3 = 3\nlength = √(4² + 3²) = 5"
    press(live, "Swap them")
    assert live.caption == "dx = 5 − 9 = −4, dy = 3 − 6 = −3\nlength = √(4² + 3²) = 5"
    drag(live, (9, 6), (0, 0))
    assert live.caption == "dx = 5 − 0 = 5, dy = 3 − 0 = 3\nlength = √(5² + 3²) ≈ 5.83"


def dig(live, place):
    drag(live, place)
    tick(live)
    return live.game.holes[-1][1]


@pytest.mark.parametrize("seed", range(2))
def test_two_rings_and_their_two_crossings_find_the_treasure(seed):
    random.seed(seed)
    _, live = lesson("00", "An island")
    first, second = dig(live, (4, 9)), dig(live, (28, 9))
    along = (first**2 - second**2 + 24**2) / 48
    for side in 1, -1:
        dig(live, Vec2(4 + along, 9 + side * math.sqrt(first**2 - along**2)))
    assert live.caption.startswith("You found it!")


def test_the_keys_move_the_spade_and_dig():
    _, live = lesson("00", "An island")
    live.play()
    send(live, {"type": "key_down", "key": "ArrowLeft"})
    tick(live, 15)
    send(live, {"type": "key_up", "key": "ArrowLeft"}, {"type": "key_down", "key": " "})
    tick(live, 3)
    ((hole, distance),) = live.game.holes
    assert hole == pytest.approx((14, 10))
    assert distance == pytest.approx(math.dist(hole, live.game.treasure))
