"""A painted map is never lost."""

import pytest

from lesson_lib import parse_map
from lesson_lib.figures import a_star, dragon, tile_map
from tests.driver import map_on_show, move, panel_of, press, send


def paint(live, *places):
    """One stroke through places that are shares of the picture. Returns the map after it."""
    before = map_on_show(live)
    kinds = ["down", *["drag"] * (len(places) - 1), "up"]
    for kind, (x, y) in zip(kinds, [*places, places[-1]], strict=True):
        send(live, {"type": kind, "x": x, "y": y})
    assert map_on_show(live) != before
    return map_on_show(live)


def pick_up_mud(live):
    move(live, **{"brush" if "brush" in live.controls else "pointer": "mud"})
    return live


def after(live, *labels):
    for label in labels:
        press(live, label)
    return map_on_show(live)


@pytest.fixture(params=[tile_map.walk, a_star.playground, dragon.playground])
def live(request):
    return pick_up_mud(request.param())


def test_undo_and_redo_go_a_whole_stroke_at_a_time(live):
    clean = map_on_show(live)
    one = paint(live, (0.6, 0.2), (0.7, 0.2), (0.8, 0.2))
    two = paint(live, (0.6, 0.8), (0.7, 0.8))
    assert [after(live, "Undo") for _ in range(3)] == [one, clean, clean]
    assert [after(live, "Redo") for _ in range(3)] == [one, two, two]


def test_one_undo_brings_a_painting_back_after_any_buttons(live):
    painted = paint(live, (0.6, 0.2), (0.8, 0.2))
    assert after(live, *live.presets[::-1], "Reset", *live.presets) != painted
    assert after(live, "Undo") == painted


def test_a_pasted_map_can_be_undone_and_redone(live):
    painted = paint(live, (0.6, 0.2), (0.8, 0.2))
    panel_of(live).paste("....\n.#..")
    assert after(live, "Undo") == painted
    assert after(live, "Redo") == after(live, "Reset") == parse_map("....\n.#..")


def test_new_rules_apply_to_the_painting_until_reset():
    live = a_star.playground()
    meadow, painted = map_on_show(live), paint(live, (0.4, 0.1), (0.4, 0.85))
    assert [after(live, label) == painted for label in live.presets] == [True, False, True, False]
    assert after(live, "Diagonals") == painted and live.values["diagonal"]
    assert after(live, "Reset", "Diagonals") == meadow
    assert "Cost 23.31" in live.caption


def test_a_stroke_on_the_maze_does_not_replace_your_level():
    live = pick_up_mud(dragon.playground())
    yours = paint(live, (0.6, 0.2), (0.8, 0.2))
    press(live, "Maze")
    maze = paint(pick_up_mud(live), (0.3, 0.15))
    assert after(live, "Reset") == yours
    assert after(live, "Undo") == maze
    assert after(live, "Reset") == yours
