"""What the figures of lessons 00 to 04 show, held against what their prose says."""

import pytest

from lesson_lib.figures import (
    circle_circle,
    circle_rect,
    circle_rotated_rect,
    rect_rect,
    start_here,
)
from tests.driver import move, picture, press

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
