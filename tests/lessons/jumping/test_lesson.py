"""What lesson 16 says of its figures, and its game played with the keys."""

import copy

import pytest

from lesson_lib import Rect, Vec2, parse_map
from lesson_lib.figures import jumping
from lesson_lib.live import Held
from lesson_tools.edition import find_lesson
from tests.driver import figures_in, move, press

RIGHT, JUMP = Held({"ArrowRight"}), Held({"ArrowRight"}, {" "})


@pytest.fixture(scope="module")
def names():
    found = {}
    figures_in(find_lesson("16"), namespace=found)
    return found


def run(names, game, held, steps):
    for _ in range(steps):
        if ending := names["update"](game, held, 1 / 60):
            return ending
    return None


@pytest.mark.parametrize(
    ("make", "label", "values", "words"),
    [
        (jumping.arc, "Reset", {}, ["Safe", "= 3.2", "= 6.4"]),
        (jumping.arc, "Half the speed", {}, ["Falls in", "= 0.8", "= 3.2"]),
        (jumping.arc, "Reset", {"gravity": 60}, ["Falls in"]),
        (jumping.arc, "Reset", {"gravity": 60, "run": 11}, ["Safe"]),
        (jumping.arc, "Reset", {"gravity": 60, "run": 9, "speed": 20}, ["Safe"]),
        (jumping.arc, "Just too late", {}, ["Falls in", "No jump"]),
        (jumping.arc, "Late but forgiven", {}, ["Safe"]),
        (jumping.corner, "Reset", {}, ["Across: the new place is free", "landed"]),
        (jumping.corner, "Reset", {"order": "down"}, ["down: the new place", "right side"]),
        (jumping.corner, "Feet too low", {}, ["right side"]),
        (jumping.corner, "Through the floor", {}, ["down: the new place is free"]),
        (jumping.corner, "On a seam", {}, ["right side"]),
        (jumping.corner, "On a seam", {"order": "across"}, ["Across: the new place is free"]),
    ],
)
def test_the_figures_show_what_the_lesson_says(make, label, values, words):
    live = make()
    press(live, label)
    move(live, **values)
    assert [each for each in words if each not in live.caption] == []


@pytest.mark.parametrize("size", [(0.75, 1), (1.5, 2), (0.4, 0.6), (0.7, 0.9), (1, 1.3)])
def test_a_ledge_lets_a_hero_of_any_size_up_and_then_holds(names, size):
    game = names["new_game"]()
    game.hero = Rect(9, 10 - size[1], *size)
    run(names, game, Held(pressed={" "}), 1)
    run(names, game, Held(), 120)
    assert (game.hero.bottom, game.air_time, game.score) == (7, 0, 1)
    run(names, game, Held({"ArrowLeft"}), 50)  # off the ledge, and on along the ground
    assert (game.hero.width, game.hero.height, game.hero.bottom) == (*size, 10)
    assert game.hero.x == pytest.approx(9 - 8 * 50 / 60)


def test_a_ceiling_ends_a_jump_and_is_not_the_ground(names):
    game, room = names["new_game"](), parse_map("###\n...\n...\n###")
    game.hero, game.dy = Rect(1, 1.1, 0.75, 1), -17
    names["move_hero"](game, 0, room, 1 / 60)
    assert (game.hero.y, game.dy) == (1, 0) and game.air_time > 0


def test_a_finger_alone_takes_the_hero_over_the_first_wall(names):
    game = names["new_game"]()
    run(names, game, Held({"Click"}, pointer=Vec2(14, 9.5)), 120)
    assert (game.hero.right, game.hero.bottom) == (13, 10)
    run(names, game, Held({"Click"}, pointer=Vec2(14, 7)), 120)
    assert game.hero.bottom == 8


@pytest.mark.parametrize(("wall", "pit", "passes"), [(3, 0, True), (4, 0, False), (0, 6, True)])
def test_the_walls_and_pits_that_a_level_may_have(names, monkeypatch, wall, pit, passes):
    rows = ["." * 20] * (6 - wall) + ["." * 8 + "#" * 12] * wall
    rows += ["P" + "." * 19, "#" * 4 + "." * pit + "#" * (16 - pit)]
    rows = rows if pit else [*rows[:-2], "#" * 20]
    monkeypatch.setitem(names, "LEVEL", parse_map("\n".join(["P" + "." * 19, *rows]), walls="#"))
    game = names["new_game"](grace=0)
    game.hero = Rect(3.5, names["LEVEL"].height - 2, 0.75, 1)
    run(names, game, JUMP, 1)
    assert run(names, game, RIGHT, 90) is None
    assert (game.hero.x > 10) == passes


@pytest.mark.parametrize(("grace", "jumps"), [(0, False), (0.1, True)])
def test_a_late_jump_needs_the_grace_time_and_there_is_no_second_one(names, grace, jumps):
    game = names["new_game"](grace=grace)
    game.hero = Rect(15.9, 9, 0.75, 1)
    run(names, game, RIGHT, 3)
    run(names, game, JUMP, 1)
    assert (game.dy < 0) == jumps
    speed = game.dy
    run(names, game, JUMP, 1)
    assert game.dy > speed
    assert (run(names, game, RIGHT, 60) == "You fell into a pit") != jumps


def test_heavy_boots_cannot_climb_the_first_wall(names):
    game = names["new_game"](gravity=80)
    run(names, game, JUMP, 300)
    assert game.hero.right == 13


@pytest.mark.slow
def test_the_flag_and_every_coin_can_be_reached(names):
    """From each place to stand, try a walk and a few jumps each way."""
    waiting, seen, coins, endings = [names["new_game"]()], set(), set(), set()
    while waiting:
        start = waiting.pop()
        for way in "ArrowLeft", "ArrowRight":
            for jump, steps in ((), 8), ({" "}, 8), ({" "}, 30), ({" "}, 80):
                game = copy.deepcopy(start)
                ending = run(names, game, Held({way}, jump), 1)
                while not ending and (game.air_time or (steps > 0 and not jump)):
                    ending, steps = run(names, game, Held({way} if steps > 0 else ()), 1), steps - 1
                endings.add(ending)
                place = round(game.hero.x), game.hero.y
                if ending != "You fell into a pit":
                    coins |= set(start.coins) - set(game.coins)
                if not ending and place not in seen:
                    seen.add(place)
                    waiting.append(game)
    assert "You reached the flag!" in endings
    assert coins == set(names["LEVEL"].find("o"))
