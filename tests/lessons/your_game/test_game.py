"""Lesson 15's three games, and its snake in pygame."""

import os
import re
import subprocess
import sys

import pygame
import pygame.geometry
import pytest

import lesson_lib
from lesson_lib import Circle, Polygon, Rect, RotatedRect, Segment, Vec2
from lesson_lib.exercises.notebook import code_cells, prose_cells
from lesson_lib.live import Held
from lesson_tools.edition import ROOT, find_lesson, read
from tests.driver import drag, figures_in, press, send, shares, tick


@pytest.fixture
def games():
    return [live for _, live in figures_in(find_lesson("15"))]


def hold(live, *keys):
    """One frame with only these keys down."""
    ups = [{"type": "key_up", "key": key} for key in live.held - {*keys}]
    send(live, *ups, *({"type": "key_down", "key": key} for key in keys))
    tick(live, seconds=0.05)


def test_the_cars_go_equally_far_with_few_steps_and_with_many(games):
    live, places = games[0], []
    for label, far in ("Reset", "3 / 60 = 0.05"), ("Few steps", "3 / 3 = 1.00"):
        press(live, label)
        live.play()
        tick(live, 21, seconds=0.1)
        assert far in live.caption
        places.append([car.x for car in live.game.cars])
    assert places[0] == pytest.approx(places[1], abs=0.31)  # what a car does in the last 0.1 s


def test_a_tap_makes_the_frog_hop_that_way_and_the_first_hop_is_safe(games):
    live = games[0]
    for place, cell in (
        ((9, 3), (9, 8)),
        ((1, 7), (8, 8)),
        ((8.5, 9.9), (8, 9)),
        ((8.5, 9.9), (8, 9)),
    ):
        drag(live, place)
        tick(live, 2)
        assert (int(live.game.frog.x), int(live.game.frog.y)) == cell and not live.ending


@pytest.mark.parametrize(("speed", "pause"), [(3, 14), (7, 10)])
def test_a_careful_frog_reaches_the_pond_and_one_that_sits_on_the_road_does_not(
    games, speed, pause
):
    new_game, update, _ = games[0].functions.values()

    def ending(row, wait, hops, rest=0):
        game = new_game(speed, 60, False)
        game.frog = game.frog.moved(0, row - 9)
        hop = [Held(pressed={"ArrowUp"}), *[Held()] * pause]
        steps = [Held()] * wait + hop * hops + [Held()] * rest
        return next(filter(None, (update(game, held, 1 / 60) for held in steps)), "")

    waits = range(0, 480 // speed, 4)  # until the traffic repeats itself
    assert any(ending(8, wait, 4) == "" for wait in waits)
    assert any(ending(4, wait, 4) == "You reached the pond!" for wait in waits)
    assert ending(8, 0, 1, rest=480) == "Watch out for the cars!"


def test_the_answer_for_three_lives_works():
    lesson, names = read(find_lesson("15")), {}
    (text,) = [cell.source for cell in prose_cells(lesson) if cell.id == "game-first-edit"]
    answer = re.sub(r"(?m)^   ", "", re.search(r"(?s)```python\n(.*?)```", text)[1])
    last = '    if game.coin.bottom > 11:\n        return "You missed one"\n'
    figures_in(find_lesson("15"), edit=(last, answer), namespace=names)
    game, lives = names["coins_new_game"](), []
    game.lives, game.robot = 3, game.robot.moved(0, 20)
    while not names["coins_update"](game, Held(), 1 / 60):
        lives.append(game.lives)
    assert [lives.count(each) > 100 for each in (3, 2, 1)] == [True] * 3


@pytest.mark.parametrize(("chasing", "ending"), [(True, "You win!"), (False, "You missed one")])
def test_every_coin_of_the_robots_game_can_be_caught(games, chasing, ending):
    live = games[1]
    while not live.ending:
        hold(
            live, "ArrowRight" if chasing and live.game.coin.x > live.game.robot.x else "ArrowLeft"
        )
    assert live.ending == ending


def test_a_key_starts_it_the_first_apple_is_ahead_and_a_key_or_a_finger_turns(games):
    live = games[2]
    send(live, {"type": "key_down", "key": " "})
    tick(live, 32)
    assert "Apples: 1." in live.caption
    send(live, {"type": "key_up", "key": " "}, {"type": "key_down", "key": "ArrowLeft"})
    tick(live, 15)
    assert live.game.heading == pytest.approx(-70)
    send(live, {"type": "key_up", "key": "ArrowLeft"}, {"type": "down", **shares(live, (31, 15))})
    tick(live, 15)
    assert live.game.heading == pytest.approx(0)


def test_a_player_who_never_dodges_scores_a_few_and_loses(games):
    live, game = games[2], games[2].game
    while not live.ending:
        turn = ((game.apple.center - game.head.center).heading - game.heading) % 360
        hold(live, "ArrowRight" if turn < 180 else "ArrowLeft")
    hold(live, " ")
    assert live.ending == "Game over" and f"Apples: {game.score}." in live.caption
    assert game.lives == 0 and game.score >= 5
    hold(live, "Enter")
    assert (live.game.lives, live.game.score) == (3, 0)


def test_the_same_rules_run_in_pygame_as_the_page_says(tmp_path):
    (rules,) = [c.source for c in code_cells(read(find_lesson("15"))) if c.id == "game-rules"]
    *_, play, _ = re.findall(
        r"(?s)```python\n(.*?)```", (ROOT / "docs/games.md").read_text("utf-8")
    )
    (tmp_path / "rules.py").write_text(rules, "utf-8")
    watch = """import pygame
def flip():
    if game.score:
        print(pygame.display.get_caption()[0].strip(), screen.get_at(game.head.center * TILE)[:3])
        pygame.event.post(pygame.event.Event(pygame.QUIT))
pygame.display.flip = flip
"""
    (tmp_path / "play.py").write_text(watch + play, "utf-8")
    hidden = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    said = subprocess.check_output([sys.executable, "play.py"], cwd=tmp_path, env=hidden, text=True)
    assert "Apples: 1   Lives: 3 (61, 220, 176)" in said


def test_shapes_pass_to_and_from_pygame_and_the_error_says_how():
    rect, circle = Rect(0.5, 1, 5, 2), Circle(1, 2, 3)
    assert Rect(*pygame.FRect(*rect)) == rect
    theirs = pygame.geometry.Circle(*circle)
    assert Circle(*theirs.center, theirs.radius) == circle
    assert Vec2(*pygame.Vector2(circle.center)) == (1, 2)
    for function in lesson_lib.rects_overlap, lesson_lib.overlaps:
        with pytest.raises(TypeError, match=r"pygame's Rect\(0, 0, 5, 5\).*Rect\(\*shape\)"):
            function(pygame.Rect(0, 0, 5, 5), rect)


@pytest.mark.parametrize(
    "shape",
    [
        Rect(1, 2, 3, 4),
        RotatedRect(Rect(1, 2, 3, 4), 90),
        Polygon([(0, 0), (2, 0), (0, 2)]),
        Segment((0, 0), (1, 1)),
    ],
)
def test_a_shape_moves_by_two_numbers_or_by_a_pair(shape):
    assert shape.moved(3, -1) == shape.moved(pygame.Vector2(3, -1))
    assert shape.moved(3, -1).corners == tuple(corner + Vec2(3, -1) for corner in shape.corners)
    assert Circle(1, 1, 2).moved((1, 2)) == Circle(2, 3, 2)
    with pytest.raises(TypeError, match="the move must be a pair"):
        shape.moved(3)
