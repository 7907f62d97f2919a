"""What lesson 17 says of its figures, and its game played with the keys."""

import pytest
from matplotlib.patches import Polygon

from lesson_lib import Vec2, find_path
from lesson_lib.figures import lines_of_sight
from lesson_lib.live import Held
from lesson_tools.edition import find_lesson
from tests.driver import figures_in, move, picture, press

LEAKS = "would let this ray through"


@pytest.fixture(scope="module")
def names():
    found = {}
    figures_in(find_lesson("17"), namespace=found)
    return found


def test_the_walk_takes_the_sooner_line_until_the_wall():
    live, ways = lines_of_sight.walk(), []
    for _ in range(4):
        press(live, "Step back")
    while "Time of" in live.caption:
        ways.append("x" if "next column" in live.caption else "y")
        press(live, "Next crossing")
    assert "".join(ways) == "xyxxxyxx"
    assert "time 0.55, cell (7, 2), normal (−1, 0)" in live.caption


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("Along a seam", LEAKS),
        ("Between two corners", LEAKS),
        ("Grazing", "the view is clear"),
        ("Straight down", "x line: none left"),
        ("Starts inside", "time 0, cell (7, 2)"),
    ],
)
def test_presets_show_what_the_lesson_says(label, words):
    live = lines_of_sight.walk()
    press(live, label)
    assert words in live.caption


def test_the_suggested_shot_hits_the_right_side_of_the_block():
    live = lines_of_sight.bullet()
    move(live, end_x=11.5, end_y=2, bounces=1)
    assert "cell (8, 2), where the normal is (1, 0)" in live.caption


def test_a_guard_sees_only_what_is_near_in_front_and_not_hidden(names):
    guard = names["new_game"]().guards[0]
    guard.eye, guard.facing = Vec2(10.5, 4.5), 540
    points = [(9.5, 4.4), (9.5, 4.6), (6.5, 4.5), (11.5, 4.5)]
    assert [names["sees"](guard, Vec2(*point), 5) for point in points] == [True, True, False, False]
    assert not names["sees"](guard, Vec2(9.4, 4.5), 1)


def test_the_start_is_safe_and_a_thief_who_stands_in_the_corridor_is_seen(names):
    game = names["new_game"](reach=12)
    assert not any(names["update"](game, Held(), 1 / 60) for _ in range(1800))
    game.thief = game.thief.moved(2, 6)
    assert any(names["update"](game, Held(), 1 / 60) == "A guard saw you" for _ in range(1800))


def test_the_thief_walks_to_a_finger_and_stops_there(names):
    game = names["new_game"]()
    for _ in range(60):
        names["update"](game, Held({"Click"}, pointer=Vec2(2.5, 4.5)), 1 / 60)
    assert (game.thief.center - (2.5, 4.5)).length <= 0.1


def test_only_the_students_function_hides_the_thief(names, monkeypatch):
    guard = names["new_game"]().guards[0]
    guard.eye, guard.facing = Vec2(10.5, 4.5), 180
    assert not names["sees"](guard, Vec2(6.5, 4.5), 10)
    monkeypatch.setitem(names, "first_wall", lambda *_: None)
    assert names["sees"](guard, Vec2(6.5, 4.5), 10)


def test_with_four_rays_the_pillar_loses_its_shadow():
    live = figures_in(find_lesson("17"))[2][1]
    for rays, is_lit in (40, False), (4, True):
        move(live, rays=rays)
        (light,) = live.figure.findobj(Polygon)
        assert light.get_path().contains_point((12, 4.5)) == is_lit


def test_the_lamp_leaves_the_game_as_it_was():
    def game(edit):
        live = figures_in(find_lesson("17"), edit=edit)[1][1]
        press(live, "Sharp eyes")
        return picture(live)

    assert game(("spread = 35", "spread = 180")) == game(None)


def test_the_door_opens_only_after_the_last_gem(names):
    game, level = names["new_game"](), names["LEVEL"]
    game.guards, endings = [], []
    keys = {way: key for key, way in names["WAYS"].items()}
    for goal in [*level.find("E"), *level.find("o"), *level.find("E")]:
        here, *cells = find_path(level, level.cell_at(game.thief.center), goal).cells
        for cell in cells:
            held, here = Held({keys[Vec2(*cell) - here]}), cell
            ending = [names["update"](game, held, 1 / 60) for _ in range(12)][-1]
        endings.append(ending)
    assert endings == [None] * 4 + ["You got away!"]
