"""A painting is kept in a file beside the notebook, and comes back in a new kernel."""

import os

import pytest

from lesson_lib import parse_map, read_map
from lesson_lib._lessons.shared import history
from lesson_lib.figures import a_star, dragon, tile_map
from tests.driver import healthy, map_on_show, panel_of, send
from tests.lessons.shared.test_undo import after, paint, pick_up_mud

TOP, BOTTOM, MIDDLE = [(0.6, 0.2), (0.8, 0.2)], [(0.6, 0.8), (0.7, 0.8)], [(0.5, 0.4), (0.5, 0.6)]


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda: [read_map(path) for path in sorted(tmp_path.iterdir())]


@pytest.fixture(params=[tile_map.walk, a_star.playground, dragon.playground])
def visit(request, kept, monkeypatch):
    """Shows the figure in a browser, as the first run of a cell in a new kernel."""

    def visit(*given, cell="a cell"):
        monkeypatch.setattr(history, "running_cell", lambda: cell)
        monkeypatch.setattr(history, "_by_cell", {})
        monkeypatch.setattr(history, "_looked_for", set())
        live = request.param(*given)
        panel, live.notes = panel_of(live), []
        panel.note = lambda words, **_: live.notes.append(words)
        panel._receive(panel, {"action": "on_shown"}, [])
        assert not panel.failed, panel.message
        return pick_up_mud(healthy(live))

    return visit


def test_nothing_is_written_until_a_stroke_ends(visit, kept):
    live = visit()
    after(live, *live.presets, "Undo", "Redo", "Reset")
    pick_up_mud(live)
    send(live, {"type": "down", "x": 0.6, "y": 0.2}, {"type": "drag", "x": 0.8, "y": 0.2})
    assert kept() == []
    send(live, {"type": "up", "x": 0.8, "y": 0.2})
    assert kept() == [map_on_show(live)]


def test_a_painting_comes_back_after_any_buttons_and_goes_on_in_its_file(visit, kept):
    live = visit()
    first = paint(live, *TOP)
    after(live, *live.presets, "Undo", "Redo", "Reset")
    live = visit()
    assert map_on_show(live) == after(live, "Undo") == first
    second = paint(live, *BOTTOM)
    assert kept() == [second]
    assert after(live, *live.presets, "Undo") == second


def test_paint_on_another_map_leaves_the_first_painting(visit, kept, tmp_path):
    live = visit()
    first = paint(live, *TOP)
    os.utime(*tmp_path.iterdir(), (1, 1))
    panel_of(live).paste("............\n" * 7)
    second = paint(pick_up_mud(live), *MIDDLE)
    assert kept() == [first, second]
    assert map_on_show(visit()) == second


def test_the_file_follows_undo_and_redo(visit, kept):
    live = visit()
    one, two = paint(live, *TOP), paint(live, *BOTTOM)
    for label, files in ("Undo", [one]), ("Undo", []), ("Redo", [one]), ("Redo", [two]):
        after(live, label)
        assert kept() == files


def test_two_tabs_keep_a_painting_each(visit, kept):
    paint(visit(), *TOP)
    one, other = visit(), visit()
    paint(one, *BOTTOM)
    others = paint(other, *MIDDLE)
    ones = paint(one, (0.3, 0.15))
    assert kept() == [ones, others]


def test_a_painting_belongs_to_one_cell_and_one_starting_map(visit):
    clean, own = map_on_show(live := visit()), parse_map("....\n.#..")
    paint(live, *TOP)
    assert map_on_show(visit(cell="another")) == clean
    assert map_on_show(visit(own)) == own


def test_outside_a_notebook_no_painting_is_read_or_written(visit, kept):
    clean = map_on_show(live := visit())
    painted = paint(live, *TOP)
    live = visit(cell=None)
    assert map_on_show(live) == clean
    paint(live, *BOTTOM)
    assert kept() == [painted]


def test_a_damaged_file_is_named_and_left_alone(visit, tmp_path):
    clean = map_on_show(live := visit())
    paint(live, *TOP)
    (file,) = tmp_path.iterdir()
    file.write_bytes(b"##\n#")
    live = visit()
    assert map_on_show(live) == clean
    assert f"Cannot open {file.name}" in live.notes[-1]
    paint(live, *TOP)
    assert file.read_bytes() == b"##\n#"


def test_where_files_are_out_of_reach_painting_works_and_says_so(visit, kept, monkeypatch):
    def refuse():
        raise PermissionError(13, "No entry")

    monkeypatch.setattr("lesson_lib.maps.saved_files.require_saved_files", refuse)
    paint(live := visit(), *TOP)
    assert (live.notes, kept()) == (["Your painting is not kept: No entry"], [])


@pytest.mark.parametrize("visit", [dragon.playground], indirect=True)
def test_the_garden_comes_back_with_its_bushes(visit):
    paint(visit(), *TOP)
    live = visit()
    after(live, "Reset")
    assert len(panel_of(live)._use.__self__.game.world.obstacles) == 5
