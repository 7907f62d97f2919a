"""Lesson 15's starter, in the notebook and in pygame."""

import os
import re
import subprocess
import sys

import pygame
import pygame.geometry
import pytest

import lesson_lib
from lesson_lib import Circle, Polygon, Rect, RotatedRect, Segment, Vec2
from lesson_lib.exercises.notebook import code_cells
from lesson_tools.edition import ROOT, find_lesson, read
from tests.driver import figures_in, send, shares, tick


@pytest.fixture
def games():
    return [live for _, live in figures_in(find_lesson("15"))]


def hold(live, *keys):
    """One frame with only these keys down."""
    ups = [{"type": "key_up", "key": key} for key in live.held - {*keys}]
    send(live, *ups, *({"type": "key_down", "key": key} for key in keys))
    tick(live, seconds=0.05)


@pytest.mark.parametrize(("chasing", "ending"), [(True, "You win!"), (False, "You missed one")])
def test_every_coin_of_the_first_game_can_be_caught(games, chasing, ending):
    live = games[0]
    while not live.ending:
        hold(live, "ArrowRight" if chasing and live.game.coin.x > live.game.hero.x else "ArrowLeft")
    assert live.ending == ending


def test_a_key_starts_it_the_first_apple_is_ahead_and_a_key_or_a_finger_turns(games):
    live = games[1]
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
    live, game = games[1], games[1].game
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
