import pytest

from lesson_lib._lessons.fast_movers import figures
from lesson_lib.collision import rects_overlap
from lesson_lib.figures import fast_movers
from lesson_lib.shapes import Rect
from tests.driver import drag, move, press


@pytest.mark.parametrize(
    ("preset", "tested", "swept"),
    [
        ("Slow", "Hit", "0.6 of the way from frame 13"),
        ("Just too fast", "No hit", "0 of the way from frame 11"),
        ("Fast but lucky", "Hit", "0.89 of the way from frame 1"),
        ("Thick wall", "No hit", "0.55 of the way from frame 1"),
    ],
)
def test_only_the_tested_bullet_tunnels(preset, tested, swept):
    live = fast_movers.bullet()
    press(live, preset)
    upper, lower = live.caption.splitlines()
    assert upper.startswith(tested)
    assert f"Hit Swept: {swept}" in lower


def test_the_strip_marks_the_speeds_at_which_no_frame_hits():
    for wall in Rect(74, 0, 2, 99), Rect(72, 0, 2, 99), Rect(50.5, 0, 14, 99):
        for speed in (half / 2 for half in range(4, 121)):
            frames = (Rect(2 + frame * speed, 14, 4, 4) for frame in range(60))
            jumps = not any(rects_overlap(frame, wall) for frame in frames)
            assert figures._jumps(speed, wall) == jumps
            assert speed >= 4 + wall.width or not jumps


def test_the_speed_and_the_wall_can_be_dragged():
    live = fast_movers.bullet()
    drag(live, (40, 63), (59, 60))
    drag(live, (75, 40), (85, 40))
    assert (live.values["speed"], live.values["wall_x"]) == (30, 84)


@pytest.mark.parametrize(
    ("preset", "windows", "verdict"),
    [
        ("Near miss", "x window: 0.83 to 1.39. y window: −0.94 to 0.72", "No hit"),
        ("Straight across", "y window: always", "Hit time 0.5, normal (−1, 0)"),
        ("Grazing", "y window: never", "No hit"),
        ("Just arriving", "x window: 1 to", "No hit"),
        ("Leaving", "x window: −0.67 to 0.", "No hit"),
        ("Starts inside", "x window: −0.1 to", "Hit time 0, normal (−1, 0)"),
    ],
)
def test_each_preset_shows_what_the_lesson_says(preset, windows, verdict):
    live = fast_movers.windows()
    press(live, preset)
    first, second = live.caption.splitlines()
    assert windows in first
    assert second.startswith(verdict)


def test_the_box_can_be_aimed_at_the_top_of_the_wall():
    live = fast_movers.windows()
    drag(live, (95, 38), (95, 12))
    assert "normal (0, −1)" in live.caption


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("Seams", "asks for (9, 0.75), and moves (9, 0)"),
        ("Into a corner", "Walls met: 2"),
        ("Very fast", "moves (4.75, 0)"),
        ("In a wall", "Refused"),
    ],
)
def test_sliding_presets(preset, words):
    live = fast_movers.sliding()
    press(live, preset)
    assert words in live.caption


def test_each_move_starts_where_the_last_ended():
    live = fast_movers.sliding()
    for expected in (8.5, 6.25), (12.25, 6.25), (12.25, 6.25):
        press(live, "Take the move")
        assert (live.values["x"], live.values["y"]) == expected


def test_an_aim_beyond_the_picture_can_still_be_grabbed():
    live = fast_movers.sliding()
    move(live, dx=40, dy=0)
    drag(live, (13.75, 4.625), (5.875, 4.625))
    assert live.values["dx"] == 4
