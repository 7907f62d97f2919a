import math

import numpy as np
import pytest

from lesson_lib._lessons.chain.figures import _PATHS
from lesson_lib.figures import chain
from tests.driver import drag, hover, move, picture, press, tick


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("Reset", "(80, 25) + 20/50 × (−40, 30) = (64, 37)"),
        ("Slack", "✗ d 10 > L 20 The rope does not pull."),
        ("Just taut", "✗ d 20 > L 20 The rope does not pull."),
        ("A rod pushes", "= (32, 61)"),
        ("On top of it", "chooses +x"),
    ],
)
def test_one_link(preset, words):
    live = chain.one_link()
    press(live, preset)
    assert words in live.caption


def test_the_pull_is_passed_on_until_a_link_is_slack():
    live = chain.relay()
    press(live, "Next link")
    assert "Joint 2 pulls joint 3." in live.caption
    press(live, "Stops early")
    assert "Link 2 does not pull" in live.caption
    assert "moves by 0." in live.caption


def test_the_snake_follows_the_mouse_only_when_asked_to():
    live = chain.snake()
    hover(live, (100, 60))
    assert (live.values["x"], live.values["y"]) == (100, 60)
    assert "first link 20 of 20" in live.caption
    move(live, mouse=False)
    hover(live, (300, 200))
    assert live.values["x"] == 100
    drag(live, (100, 60), (50, 40))
    assert (live.values["x"], live.values["y"]) == (50, 40)


def test_the_column_waits_as_a_rope_and_moves_as_rods():
    live = chain.snake()
    start = picture(live)
    press(live, "In a column")
    assert "first link 10 of 20 Slack" in live.caption
    move(live, rigid=True)
    assert "first link 20 of 20" in live.caption
    press(live, "Reset")
    assert picture(live) == start


@pytest.mark.parametrize("path", _PATHS)
def test_play_joins_each_path_and_ignores_the_mouse(path):
    live = chain.snake()
    move(live, path=path)
    press(live, "Play")
    tick(live, 40, 0.05)
    hover(live, (5, 5))
    assert math.dist((live.values["x"], live.values["y"]), _PATHS[path](3.3)) < 1


def test_on_the_circle_the_tail_cuts_inside():
    live = chain.snake()
    move(live, path="circle")
    press(live, "Play")
    tick(live, 100, 0.05)
    radii = np.hypot(*(live._on_tick.__self__.joints - (240, 140)).T)
    assert (np.diff(radii) < 0).all()
    assert radii[-1] < 45


def test_ropes_and_rods_differ_only_when_pushed():
    live = chain.rope_and_rod()
    press(live, "Pull")
    assert live.caption.count("16, 16, 16, 16") == 2
    press(live, "Push straight back")
    assert live.caption == "The rope's links span 6, 16, 16, 16.\nThe rods span 16, 16, 16, 16."


def test_the_tractrix_figure_shows_the_known_ends():
    live = chain.tractrix()
    move(live, walk=10, steps=10)
    assert "Ends at (−6.58, 2.47); the tractrix at (−6.48, 2.38)." in live.caption
    move(live, steps=100)
    assert "Error 0.014." in live.caption


@pytest.mark.parametrize("frames", [10, 60, 144])
def test_the_snakes_tail_runs_on_the_guides_circle_at_any_frame_rate(frames):
    live = chain.snake()
    move(live, path="circle")
    press(live, "Play")
    tick(live, 15 * frames, seconds=1 / frames)
    head, *_, tail = live._on_tick.__self__.joints - (240, 140)
    assert [math.hypot(*head), math.hypot(*tail)] == pytest.approx([60, 29], abs=1)
