"""Each claim that lesson 13 makes about its figures."""

import re

import pytest

from lesson_lib.figures import many_objects
from tests.driver import drag, move, press


def numbers(live):
    return [int(text.replace(",", "")) for text in re.findall(r"\d[\d,]*", live.caption)]


@pytest.fixture
def crowd():
    return many_objects.all_against_grid()


def test_the_grid_finds_every_hit_with_a_tenth_of_the_tests(crowd):
    for preset, pairs in [("Reset", 435), ("Twice the balls", 1770)]:
        press(crowd, preset)
        every, grid, _, _, hits, found = numbers(crowd)
        assert every == pairs > 10 * grid
        assert found == hits > 0


def test_the_blue_ball_is_dragged_on_either_side(crowd):
    left, right = crowd.figure.axes
    drag(crowd, (27, 33), (10, 12), ax=left)
    assert (crowd.values["x"], crowd.values["y"]) == (10, 12)
    drag(crowd, (10, 12), (45, 45), ax=right)
    assert (crowd.values["x"], crowd.values["y"]) == (45, 45)
    assert "Agreed" in crowd.caption


def test_a_hit_across_a_corner_is_lost_with_smaller_cells(crowd):
    press(crowd, "Across a corner")
    assert numbers(crowd) == [1] * 6
    move(crowd, cell=2)
    assert numbers(crowd) == [1, 0, 1, 0, 1, 0]


def test_small_cells_miss_hits(crowd):
    press(crowd, "Cells too small")
    *_, hits, found = numbers(crowd)
    assert found < hits
    assert "Missed" in crowd.caption


@pytest.mark.parametrize("preset", ["Cells too large", "All in a heap"])
def test_when_the_grid_saves_nothing(crowd, preset):
    press(crowd, preset)
    every, grid, _, _, hits, found = numbers(crowd)
    assert (grid, found) == (every, hits)


def test_a_giant_spoils_only_the_single_grid():
    live = many_objects.one_giant()
    press(live, "No giant")
    single, layered, own = numbers(live)
    assert single == layered
    press(live, "A huge giant")
    assert numbers(live) == [61 * 60 // 2, layered - own + 60, 60]


@pytest.mark.parametrize("kind", ["even", "giant", "far"])
def test_ten_times_the_balls_cost_the_grid_about_ten_times_the_tests(kind):
    live = many_objects.timing()
    move(live, crowd=kind)
    _, every, grid = numbers(live)
    drag(live, (4, 0))  # a click above 10,000
    _, more_every, more_grid = numbers(live)
    assert (every, more_every) == (499_500, 49_995_000)
    assert 9 < more_grid / grid < 11
