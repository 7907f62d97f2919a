import math

import pytest

from lesson_lib.figures import reach
from lesson_tools.edition import find_lesson
from tests.driver import drag, figures_in, move, press, send, tick


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("Too far", "Too far The tip is 34.57 from"),
        ("On the edge", "Reached"),
        ("Too near", "Too near The tip is 16 from"),
        ("On the base", "Reached"),
    ],
)
def test_the_arm(preset, words):
    live = reach.arm()
    press(live, preset)
    assert live.caption.startswith(words)


def test_a_hole_opens_when_the_first_link_is_over_half_the_arm():
    live = reach.arm()
    drag(live, (136, 46), (100, 58))
    move(live, first=27)
    assert live.caption.startswith("Reached")
    move(live, first=28)
    assert live.caption.startswith("Too near The tip is 2 from")


def test_the_ends_take_turns():
    live = reach.passes()
    assert "the tip leads" in live.caption and live.caption.endswith("Tip to target: 0.")
    press(live, "Next pass")
    assert "the base leads" in live.caption and "Base to pin: 0. " in live.caption
    move(live, number=22)
    assert "Finished." in live.caption
    press(live, "Next pass")
    assert live.caption.startswith("Before any pass.")


@pytest.mark.parametrize(("preset", "miss"), [("Stuck", "10"), ("Crawling", "0.92")])
def test_the_careful_pass_finishes_what_rounds_cannot(preset, miss):
    live = reach.passes()
    press(live, preset)
    assert live.caption.endswith(f"Tip to target: {miss}.")
    press(live, "Next pass")
    assert "careful" in live.caption
    assert live.caption.endswith("Base to pin: 0. Tip to target: 0.")


def test_the_crab_walks_to_a_tap_or_by_the_keys_and_its_feet_find_the_sand():
    live = figures_in(find_lesson("14"))[2][1]
    drag(live, live.game.star)
    tick(live, 30, seconds=0.1)
    assert live.game.score >= 1 and math.dist(live.game.body, (24, 11)) < 0.1
    for leg in live.game.legs:
        assert math.dist(leg.joints[0], live.game.body) < 1e-9
        assert math.dist(leg.joints[-1], leg.foot) < 0.6  # a foot may be just out of reach
    send(live, {"type": "key_down", "key": "ArrowLeft"})
    tick(live, 10, seconds=0.1)
    assert live.game.body.x == pytest.approx(16, abs=0.3)
