import pytest

from lesson_lib._lessons.shared.levels import level
from lesson_lib.figures import tile_map
from lesson_lib.maps import read_map
from tests.driver import drag, healthy, key, move, panel_of, press


@pytest.mark.parametrize(
    ("figure", "preset", "words"),
    [
        (tile_map.walk, "Into a wall", ["Refused", "rows[2][4] is 1"]),
        (tile_map.walk, "Row, then column", ["Floor", "rows[2][1] is 0"]),
        (tile_map.walk, "Off the left edge", ["Refused", "rows[2][-1] would read (8, 2)"]),
        (tile_map.walk, "A diagonal gap", ["Refused (8, 1) is a wall"]),
        (tile_map.objects, "Side by side", ["No hit"]),
        (tile_map.objects, "Corner to corner", ["No hit"]),
        (tile_map.objects, "A cross", ["Hit They share (5, 3)."]),
        (tile_map.pixels, "Touching a wall", ["No hit", "5.75 to 7: columns 5 to 6"]),
        (tile_map.pixels, "One pixel more", ["Hit", "columns 5 to 7"]),
        (tile_map.pixels, "Left of the map", ["Hit", "columns −1 to 0"]),
        (tile_map.pixels, "Corners all clear", ["Hit", "box: 9. Blocked: 1."]),
    ],
)
def test_each_preset_shows_what_the_lesson_says(figure, preset, words):
    live = figure()
    press(live, preset)
    assert live.caption.startswith(words[0])
    assert words[-1] in live.caption


def test_keys_and_buttons_walk_the_player_and_a_wall_refuses():
    live = tile_map.walk()
    key(live, "ArrowRight")
    assert "The player is at (3, 2)" in live.caption
    for _ in range(3):
        key(live, "ArrowRight")
        assert "Refused (4, 2)" in live.caption
    press(live, "↓")
    assert "The player is at (3, 3)" in live.caption
    press(live, "Reset")
    assert "The player is at (2, 2)" in live.caption


def test_sliders_and_the_pointer_cannot_jump_a_wall():
    live = tile_map.walk()
    move(live, x=5)
    assert "Refused (4, 2)" in live.caption
    drag(live, (3.5, 3.5), (5.5, 3.5), (5.5, 2.5))
    assert "The player is at (5, 2)" in live.caption
    assert (live.values["x"], live.values["y"]) == (5, 2)


def test_a_pasted_map_can_be_painted_walked_and_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    live = tile_map.walk()
    panel = panel_of(live)
    panel.paste("#...")
    assert "The player is at (1, 0)" in healthy(live).caption
    move(live, brush="wall")
    drag(live, (2.5, 0.5), (1.5, 0.5))
    move(live, brush="mud")
    drag(live, (3.5, 0.5))
    key(live, "ArrowRight")
    assert "Refused (2, 0)" in live.caption
    panel.paste("##")
    assert panel.failed
    panel.save("mine")
    assert read_map("mine.txt") == level("#.#~")


@pytest.mark.parametrize("art", [".", "#", ". " * 40, "." * 300])
def test_the_figures_take_maps_of_any_shape(art):
    live = tile_map.walk(level(art))
    key(live, "ArrowLeft" if " " in art else "ArrowDown")
    assert "is off the map" in live.caption
    box = tile_map.pixels(level(art))
    move(box, x=0, y=0, width=16, height=16)
    assert box.caption.startswith("Hit" if art == "#" else "No hit")
