"""What the keyboard alone can do in the lessons' figures."""

import math

import pytest

from lesson_lib.figures import a_star, circle_rotated_rect, dragon, tile_map
from lesson_lib.live.handles import ARROWS, Grip
from tests.driver import LESSONS, drag, figures_in, key, map_on_show, move, press, send


def tab_to(live, index):
    send(live, {"type": "stop", "index": index})


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_the_arrows_move_every_grip_by_a_small_step_that_shows(lesson):
    for _, live in figures_in(lesson):
        stops = {i: stop for i, stop in enumerate(live._keyboard.stops) if isinstance(stop, Grip)}
        assert {grip.job for grip in live._dragging.grips} == {stop.job for stop in stops.values()}
        for index, grip in stops.items():
            moves = []
            for arrow in ARROWS:
                press(live, "Reset")
                tab_to(live, index)
                before = grip.pixel(live.values)
                key(live, arrow)
                moves.append(math.dist(before, grip.pixel(live.values)))
            assert any(moves) and all(2.4 <= far < 70 for far in moves if far), live.description
        live.close()


def test_one_press_is_one_pixel_of_lesson_05_and_one_cell_of_lesson_06():
    box, search = tile_map.pixels(), a_star.playground()
    key(box, "ArrowRight")
    key(search, "ArrowRight")
    assert (box.values["x"], search.values["start_x"]) == (38, 4)


def test_the_arrows_follow_the_mouse_to_the_grip_that_it_took():
    live = circle_rotated_rect.two_frames()
    drag(live, (50, 46))
    key(live, "ArrowUp")
    assert (live.values["box_y"], live.values["ball_y"]) == (44, 80)


@pytest.mark.parametrize(
    ("make", "control", "cells"),
    [
        (tile_map.walk, "brush", {(4, 2), (5, 2), (6, 2)}),
        (a_star.playground, "brush", {(13, 7), (14, 7), (15, 7)}),
        (dragon.playground, "pointer", {(9, 5), (10, 5), (11, 5)}),
    ],
)
def test_space_and_the_arrows_paint(make, control, cells):
    live = make()
    before = map_on_show(live)
    move(live, **{control: "mud"})
    right = {"type": "key", "key": "ArrowRight"}
    send(live, {"type": "press"}, right, right, {"type": "release"}, right)
    assert map_on_show(live).mud ^ before.mud == cells
