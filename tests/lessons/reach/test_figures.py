import pytest

from lesson_lib.figures import reach
from tests.driver import drag, move, press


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
