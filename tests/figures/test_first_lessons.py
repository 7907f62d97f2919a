"""What the figures of lessons 00 to 04 show, held against what their prose says."""

import pytest

from lesson_lib.figures import (
    circle_circle,
    circle_rect,
    circle_rotated_rect,
    rect_rect,
    start_here,
)
from tests.driver import drag, move, picture, press

PRESETS = {
    start_here.vector: {
        "Reset": ["= 5", "cos = 4 / 5 = 0.8", "heading = 36.9°"],
        "Straight down": ["heading = 90°"],
        "Straight up": ["heading = −90°"],
        "Mirrored": ["sin = 3 / 5 = 0.6", "heading = 143.1°"],
        "Almost left": ["heading = 178.9°"],
        "No length": ["no direction"],
    },
    rect_rect.shadows: {
        "Reset": ["No hit", "✗ b.top 40 < a.bottom 30"],
        "Overlapping": ["Hit All four"],
        "Touching": ["No hit", "✗ b.left 50 < a.right 50"],
        "Corner to corner": ["No hit", "✗ a.left 60 < b.right 60", "✗ b.top 30 < a.bottom 30"],
        "A cross": ["Hit All four"],
        "One inside": ["Hit All four"],
    },
    circle_circle.distance: {
        "Overlapping": ["Hit distance 28.84 < 34"],
        "Touching": ["No hit", "30² + 16² = 1156 ≥ 1156 = 34²"],
        "Boxes would hit": ["No hit", "27² + 27²", "34²"],
        "One inside": ["Hit distance 20 < 38"],
        "Same centre": ["Hit distance 0 < 34"],
    },
    circle_rect.nine_regions: {
        "On an edge": ["Hit 0² + 7²"],
        "Near a corner": ["No hit 12² + 12² = 288 ≥ 225", "86 clamped to 34…74 is 74"],
        "Touching": ["No hit 8² + 6² = 100 ≥ 100"],
        "Centre inside": ["Hit 0² + 0²"],
    },
    circle_rotated_rect.two_frames: {
        "Clockwise": ["Hit 0² + 9² = 81", "turned by −45°"],
        "Anticlockwise": ["No hit", "turned by 45°"],
        "Swung clear": ["No hit"],
        "Touching at 90°": ["No hit 0² + 12² = 144 ≥ 144"],
    },
}


@pytest.mark.parametrize("make", PRESETS, ids=lambda make: make.__name__)
def test_presets_show_what_the_lesson_says(make):
    live = make()
    assert set(live.presets) <= PRESETS[make].keys()
    for label, phrases in PRESETS[make].items():
        press(live, label)
        assert [phrase for phrase in phrases if phrase not in live.caption] == [], label


@pytest.mark.parametrize(
    ("make", "label", "switch"),
    [
        (circle_circle.distance, "Boxes would hit", "boxes"),
        (circle_rect.nine_regions, "Near a corner", "square"),
    ],
)
def test_a_preset_about_squares_draws_them(make, label, switch):
    live = make()
    press(live, label)
    with_squares = picture(live)
    move(live, **{switch: False})
    assert len(picture(live)) < len(with_squares)


def test_the_setup_check_passes_only_once_the_ball_is_in_the_ring():
    live = start_here.setup_check()
    assert "It works" not in live.caption
    drag(live, (18, 12), (108, 12))
    assert "It works" in live.caption


def test_a_rectangle_is_dragged_from_anywhere_inside_it():
    live = rect_rect.shadows()
    drag(live, (85, 55), (75, 35))
    assert (live.values["b_x"], live.values["b_y"], live.values["a_x"]) == (40, 20, 20)
    assert live.caption.startswith("Hit")


def test_swung_clear_would_hit_with_no_turn():
    live = circle_rotated_rect.two_frames()
    press(live, "Swung clear")
    move(live, angle=0)
    assert live.caption.startswith("Hit")


def test_the_ball_can_be_dragged_in_the_boxs_frame_and_the_box_turned_by_its_grip():
    live = circle_rotated_rect.two_frames()
    move(live, angle=0, ball_x=50, ball_y=80)
    drag(live, (85, 46), (50, 90))
    assert live.values["angle"] == 90
    drag(live, (34, 0), (10, -20), ax=live.figure.axes[1])
    assert (live.values["ball_x"], live.values["ball_y"]) == (70, 56)


@pytest.mark.parametrize(
    ("x", "y", "dark"),
    [(0, 40, "b.left"), (95, 40, "a.left"), (50, 10, "b.top"), (50, 62, "a.top")],
)
def test_a_can_go_all_the_way_round_b(x, y, dark):
    live = rect_rect.shadows()
    live.set(a_x=x, a_y=y)
    assert live.caption.count("✗") == 1 and f"✗ {dark}" in live.caption
