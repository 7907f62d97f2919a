import tracemalloc

import numpy as np
import pytest

from lesson_lib._lessons.a_star.replay import Replay
from lesson_lib._lessons.shared.levels import CUP, level
from lesson_lib.figures import a_star
from lesson_lib.pathfinding import search_steps
from lesson_lib.tilemap import TileMap
from tests.driver import drag, healthy, move, panel_of, picture, press, tick


def divided(side):
    """A map whose halves do not meet, so a search must visit all of the left one."""
    walls = np.zeros((side, side), bool)
    walls[:, side // 2] = True
    return TileMap(walls)


def replay_of(*request):
    replay = Replay(search_steps(*request))
    replay.advance(10**6)
    return replay


@pytest.mark.parametrize(
    ("figure", "preset", "words"),
    [
        (a_star.steps, "Mud", "Found Cost 10."),
        (a_star.steps, "Walled off", "No path The frontier ran out. Cells visited: 25."),
        (a_star.steps, "Already there", "Cost 0. Cells visited: 1."),
        (a_star.steps, "Lesson 05's map", "Cost 8."),
        (a_star.race, "Reset", "✗ Breadth-first ✓ Dijkstra ✗ Greedy ✓ A*"),
        (a_star.race, "Open floor", "✓ Breadth-first ✓ Dijkstra ✓ Greedy ✓ A*"),
        (a_star.race, "A trap for greedy", "✓ Breadth-first ✓ Dijkstra ✗ Greedy ✓ A*"),
        (a_star.race, "No way through", "There is no path."),
        (a_star.playground, "Diagonals", "No path is cheaper."),
        (a_star.playground, "Corner cutting", "Cost 7.24."),
        (a_star.playground, "Overestimate", "Not the best"),
        (
            a_star.playground,
            "Three sealed cells",
            "No path The frontier ran out. Cells visited: 14.",
        ),
    ],
)
def test_each_preset_shows_what_the_lesson_says(figure, preset, words):
    live = figure()
    press(live, preset)
    assert words in live.caption


def test_a_search_steps_rewinds_and_plays_to_its_end():
    live = a_star.steps()
    first = picture(live)
    press(live, "Step")
    assert "(2, 2), with f = g + h = 1 + 5 = 6" in live.caption
    assert picture(live) != first
    press(live, "Back")
    assert picture(live) == first
    move(live, step=0)
    press(live, "Back")
    assert "only the start" in live.caption
    press(live, "Play")
    tick(live, 10, seconds=0.1)
    assert live.values["step"] == 2
    tick(live, 70, seconds=0.1)
    assert live.caption.startswith("Found Cost 10. Cells visited: 17.")
    assert not live.playing
    press(live, "Reset")
    assert picture(live) == first


def test_the_playground_follows_drags_paint_and_rules():
    live = a_star.playground()
    drag(live, (23.5, 5.5), (6.4, 5.6))
    assert "Cost 3." in live.caption
    move(live, brush="mud")
    drag(live, (4.9, 0.5), (4.9, 9.5))
    assert "Cost 7." in live.caption
    move(live, goal_x=19)
    assert "The goal is in a wall." in live.caption
    press(live, "Three sealed cells")
    move(live, cut_corners=True)
    assert live.caption.startswith("Found")


def test_a_long_search_shows_its_progress_and_can_then_be_scrubbed():
    live = a_star.steps()
    panel = panel_of(live)
    panel.paste(("." * 60 + "#" + "." * 59 + "\n") * 120)
    assert healthy(live).playing
    assert "Searched 2400 of 14280 floor cells." in live.caption
    tick(live)
    assert "Searched 4800 " in live.caption
    tick(live, 2)
    assert not live.playing
    assert "Cells visited: 7200." in live.caption
    whole = picture(live)
    move(live, step=3000)
    assert "so far: 3000." in live.caption
    assert picture(live) != whole
    move(live, step=7200)
    assert picture(live) == whole


def test_a_large_map_given_in_a_cell_waits_for_play():
    live = a_star.race(divided(64))
    assert not live.playing
    assert "Press Play." in live.caption
    press(live, "Play")
    tick(live, 4)
    assert live.caption.startswith("There is no path.")


def test_a_long_race_needs_few_pictures():
    live = a_star.race(divided(256))
    press(live, "Play")
    tick(live, 35)
    assert live.caption.startswith("There is no path.")


def test_a_recording_keeps_a_few_bytes_for_each_cell_visited():
    def bytes_kept(side):
        tilemap = divided(side)
        next(search_steps(tilemap, (0, 0), (0, 0)))  # the map's own table is not the recording's
        tracemalloc.start()
        replay = replay_of(tilemap, (0, 0), (side - 1, 0))
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return np.array([kept, len(replay)])

    more_bytes, more_cells = bytes_kept(160) - bytes_kept(60)
    assert more_bytes / more_cells < 64


def test_a_recording_agrees_with_the_search_at_every_step():
    steps = list(search_steps(CUP, (1, 2), (7, 2)))
    replay = replay_of(CUP, (1, 2), (7, 2))
    for count in range(len(steps) + 1):
        assert replay.visited(count).tolist() == [list(step.cell) for step in steps[:count]]
        reached = {(1, 2)} | {score.cell for step in steps[:count] for score in step.opened}
        assert set(map(tuple, replay.reached(count).tolist())) == reached
        assert {score.cell for score in replay.scores(count)} == reached


@pytest.mark.parametrize("figure", [a_star.steps, a_star.race, a_star.playground])
@pytest.mark.parametrize(("art", "words"), [(".", ("Found", "Which")), ("#", "No search")])
def test_the_figures_take_the_smallest_maps(figure, art, words):
    live = healthy(figure(level(art)))
    press(live, "Play")
    tick(live, 8, seconds=0.1)
    assert live.caption.startswith(words)
    assert not live.playing
