"""Lesson 10's figures do what its prose says."""

import io
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lesson_lib import TileMap, parse_map, read_map
from lesson_lib._lessons.dragon import film, levels
from lesson_lib._lessons.dragon.game import Game
from lesson_lib._lessons.dragon.picture import HEIGHT, WIDTH
from lesson_lib._lessons.dragon.playground import Playground
from lesson_lib.creature import World
from lesson_lib.creature.creature import STEP
from lesson_lib.figures import dragon
from tests.driver import (
    NOTEBOOKS,
    drag,
    figures_in,
    hover,
    key,
    move,
    panel_of,
    picture,
    press,
    tick,
)
from tests.tools import dragon_gif


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Playground(levels.garden, pointer="chase")


def under(live, x, y):
    """The point of the axes at a pixel of the picture."""
    return live.figure.axes[0].transData.inverted().transform((x, HEIGHT - y))


def finish(live, most_seconds=20):
    for _ in range(most_seconds * 10):
        tick(live, seconds=0.1)
        if not live.playing:
            return
    raise AssertionError(f"still playing: {live.caption}")


def test_it_chases_the_pointer_moves_the_sliders_and_then_stops_playing(play):
    live = play.live
    assert not live.playing
    hover(live, (9, 7))
    assert live.playing and (live.values["x"], live.values["y"]) == (9, 7)
    finish(live)
    assert math.dist(play.game.head, (9, 7)) < 0.4 and "At rest" in live.caption
    still = picture(live)
    play.game.advance(1)
    live.redraw()
    assert picture(live) == still


def test_sliders_and_arrow_keys_lead_it_too(play):
    move(play.live, x=9, y=6)
    key(play.live, "ArrowDown")
    finish(play.live)
    assert math.dist(play.game.head, (9, 7)) < 0.4


def test_play_sends_it_hunting_and_the_fruit_grows_back(play):
    press(play.live, "Play")
    tick(play.live, 60, seconds=0.1)
    creature = play.game
    assert creature.eaten >= 3 and len(creature.food) == 3 and play.live.playing


def test_the_hunt_passes_over_an_apple_that_is_walled_in():
    world = World(parse_map("......###.....\n......#.#.....\n......###.....\n" + "." * 14))
    apples = (7.5, 1.5), (12.5, 3.5), (13.5, 0.5)
    level = levels.Level(world, np.array([(5.0, 1.5)] * 8), apples)
    play = Playground(lambda: level, pointer="chase")
    press(play.live, "Play")
    tick(play.live, 60, seconds=0.1)
    creature = play.game
    assert creature.eaten >= 2 and creature.food[0].center == apples[0] and play.live.playing


def test_it_crosses_the_mud_to_the_cells_behind_it_and_goes_round_to_the_far_passage():
    maze = levels.maze()
    navigator, tilemap = Game(maze)._navigator, maze.world.tilemap
    routes = [navigator.route((13.5, 7.5), (x, 7.5)) for x in (18.5, 19.5, 21.5)]
    muddy = [bool(tilemap.mud & set(map(tilemap.cell_at, route))) for route in routes]
    assert muddy == [True, True, False]


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("Dragon", "At rest Apples eaten: 1. Joints: 34."),
        ("Snake", "At rest Apples eaten: 1."),
        ("Maze", "At rest Apples eaten: 1."),
        ("Dead end", "At rest Apples eaten: 2."),  # the only way there passes another
        ("No way in", "As near as it can get"),
        ("Wide turns", "At rest Apples eaten: 0."),
    ],
)
def test_each_preset_ends_as_the_lesson_says(play, preset, words):
    press(play.live, preset)
    finish(play.live)
    assert words in play.live.caption


def test_in_the_maze_it_waits_for_a_click(play):
    press(play.live, "Maze")
    hover(play.live, (3.5, 7.5))
    assert play.game.target == (15.5, 3.5)
    drag(play.live, (3.5, 7.5))
    finish(play.live)
    assert math.dist(play.game.head, (3.5, 7.5)) < 0.4


def test_the_x_ray_shows_four_layers_and_names_their_lessons(play):
    press(play.live, "Dead end")
    tick(play.live, 1)
    while not play.game.pose().touches:
        assert play.live.playing
        tick(play.live)
    inks = {color: f'["s","{color}ff"' for color in ("#0072b2", "#d98200", "#cc3311", "#9437a8")}
    assert all(any(op.startswith(ink) for op in picture(play.live)) for ink in inks.values())
    for words in "Joints: lessons 07", "shapes: lessons 02", "Contacts: lesson 09", "lesson 06":
        assert words in play.live.caption
    move(play.live, x_ray=False)
    assert not any(op.startswith(inks["#cc3311"]) for op in picture(play.live))


def test_a_run_is_saved_with_progress_and_replaces_nothing(play):
    press(play.live, "Save as GIF")
    assert "Nothing to save" in play.live.caption and not list(Path().iterdir())
    Path("dragon.gif").write_text("mine", "utf-8")
    press(play.live, "Dragon")
    tick(play.live, 4, seconds=0.06)
    shares = []
    play._progress.observe(lambda change: shares.append(change.new), "value")
    press(play.live, "Save as GIF")
    assert "dragon_2.gif" in play.live.caption and shares == [0.25, 0.5, 0.75, 1]
    assert Path("dragon.gif").read_text("utf-8") == "mine"
    with Image.open("dragon_2.gif") as saved:
        assert (saved.n_frames, saved.info["loop"]) == (4, 0)
        saved.seek(3)
        difference = np.array(saved.convert("RGB"), int) - np.array(play.live.snapshot())
    assert np.abs(difference).mean() < 3


def test_a_read_only_folder_gets_a_plain_message(play, monkeypatch):
    def refuse(*_):  # chmod would not stop root, nor anyone on Windows
        raise PermissionError(13, "Permission denied")

    press(play.live, "Dragon")
    tick(play.live, 3, seconds=0.1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        press(play.live, "Save as GIF")
    assert "Cannot save in this folder: Permission denied." in play.live.caption


def test_a_pillow_that_cannot_write_gifs_gets_a_plain_message(play, monkeypatch):
    press(play.live, "Dragon")
    tick(play.live, 3, seconds=0.1)
    Image.init()
    monkeypatch.delitem(Image.SAVE_ALL, "GIF")
    press(play.live, "Save as GIF")
    assert "The GIF could not be made here" in play.live.caption and not list(Path().iterdir())


def test_an_interrupted_save_leaves_no_file(tmp_path):
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        film.save_new(str(tmp_path / "run"), interrupted)
    assert not list(tmp_path.iterdir())


def test_the_readme_picture_is_small_and_is_a_lap_that_loops():
    poses = dragon_gif.poses()
    assert max(map(math.dist, poses[0].joints, poses[-1].joints)) < 0.8  # one frame's travel
    committed = NOTEBOOKS.parent / "docs" / "dragon.gif"
    assert committed.stat().st_size < 500_000
    fresh = film.gif(levels.garden().world, poses[:1], "dragon")
    with Image.open(committed) as old, Image.open(io.BytesIO(fresh)) as new:
        assert old.n_frames == len(poses)
        difference = np.array(old.convert("RGB"), int) - np.array(new.convert("RGB"))
    assert (np.abs(difference).max(axis=2) > 80).mean() < 0.005


def test_painting_spares_the_body_and_is_saved_and_kept_by_reset(play):
    live, head = play.live, play.game.head
    move(live, pointer="wall")
    drag(live, (head.x, 0.5), (head.x, 10.5))
    move(live, pointer="mud")
    drag(live, (0.5, 0.5))
    panel_of(live).save("level")
    saved = read_map("level.txt")
    assert [y for y in range(11) if not saved.is_blocked((11, y))] == [4]
    assert saved.mud == {(0, 0)}
    press(live, "Maze")
    press(live, "Reset")
    assert play.game.world.tilemap == saved


@pytest.mark.parametrize("art", [".", "~", "..", ".#\n#.", "." * 300, ".\n" * 40, "#.#\n###\n..."])
def test_it_copes_with_odd_maps(art):
    live = dragon.playground(parse_map(art))
    for corner in (1, 1), (WIDTH - 1, HEIGHT - 1):
        drag(live, under(live, *corner))
        finish(live)
    move(live, skin="snake", x_ray=True)
    press(live, "Play")
    tick(live, 3)
    assert live.snapshot().size == (WIDTH, HEIGHT)


def test_a_map_it_cannot_use_is_refused_and_the_level_stays(play):
    panel, before = panel_of(play.live), picture(play.live)
    panel.paste("##\n##")
    assert panel.failed and "floor" in panel.message and picture(play.live) == before
    with pytest.raises(ValueError, match="1024 × 1024"):
        dragon.playground(TileMap(np.zeros((1025, 1024), int)))


def test_a_large_map_scrolls_and_its_overview_takes_clicks(play):
    walls = np.random.default_rng(1).random((512, 512)) < 0.1
    panel_of(play.live).paste("\n".join("".join(row) for row in np.where(walls, "#", ".")))
    assert play.live.controls["x"].max == 512
    drag(play.live, under(play.live, WIDTH - 8 - 16, 8 + 112))
    assert play.game.target == pytest.approx((448, 448))
    start = play.game.head
    tick(play.live, 30, seconds=0.1)
    assert math.dist(play.game.head, start) > 12
    drag(play.live, under(play.live, WIDTH / 2, HEIGHT / 2))
    assert math.dist(play.game.target, play.game.head) < 5  # so the head is still in view


def test_the_notebook_s_head_orbits_until_it_brakes_and_its_worm_eats():
    *_, worm, _, flight, _ = (live for _, live in figures_in(NOTEBOOKS / "10_dragon.ipynb"))
    assert "Still not there" in flight.caption
    move(flight, brake=True)
    assert "There in" in flight.caption
    press(worm, "Play")
    tick(worm, 25, seconds=0.1)
    assert worm.caption == "Joints: 16"


@pytest.mark.parametrize("text", ["." * 9, "." * 12, "......#......."])
def test_new_fruit_is_not_hidden_under_the_body(text):
    rows = [text] * 4 + ["." * len(text)] * 3
    creature = Game(levels.own(World(parse_map("\n".join(rows)))))
    assert len(creature.food) == 3
    for fruit in creature.food:
        assert min(math.dist(fruit.center, joint) for joint in creature.joints) >= 1


def game_on(text):
    return Game(levels.Level(World(parse_map(text)), np.array([(0.5, 0.5)] * 8)))


def test_a_frame_between_steps_is_drawn_between_them_and_one_at_rest_where_it_is():
    game = game_on("......")
    before = game.joints
    game.go_to((5.5, 0.5))
    game.advance(1.25 * STEP)
    assert np.array(game.pose().joints) == pytest.approx(0.75 * before + 0.25 * game.joints)
    game.advance(3)
    assert np.array_equal(game.pose().joints, game.joints)


def test_a_wall_built_across_its_way_changes_its_route():
    game = game_on(".....\n.....")
    game.go_to((4.5, 0.5))
    game.edit(parse_map("..#..\n....."))
    assert (2.5, 1.5) in game.pose().route
    game.advance(3)
    assert game.resting and math.dist(game.head, (4.5, 0.5)) < 0.4
