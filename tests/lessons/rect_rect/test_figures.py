import re

import pytest

from lesson_lib.figures import rect_rect
from tests.driver import drag, press


def test_a_rectangle_is_dragged_from_anywhere_inside_it():
    live = rect_rect.shadows()
    drag(live, (85, 55), (75, 35))
    assert (live.values["b_x"], live.values["b_y"], live.values["a_x"]) == (40, 20, 20)
    assert live.caption.startswith("Hit")


@pytest.mark.parametrize(
    ("x", "y", "dark"),
    [(0, 40, "b.left"), (95, 40, "a.left"), (50, 10, "b.top"), (50, 62, "a.top")],
)
def test_a_can_go_all_the_way_round_b(x, y, dark):
    live = rect_rect.shadows()
    live.set(a_x=x, a_y=y)
    assert live.caption.count("✗") == 1 and f"✗ {dark}" in live.caption


def test_each_lamp_has_a_slot_whose_width_no_value_changes():
    live = rect_rect.shadows()
    for label in live.presets:
        press(live, label)
        assert len(re.findall(r'width:15em"><span class="cf-o', "".join(live._lines))) == 4
