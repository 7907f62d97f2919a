"""Each brief of lesson 15, built from the code in its hint and played to its end."""

import re
from types import SimpleNamespace

import pytest

from lesson_lib import Circle, Rect, Vec2, follow, overlaps, parse_map, slide
from lesson_lib._lessons.push_out.solutions import bounce
from lesson_lib.live import play
from lesson_tools.edition import find_lesson, read
from tests.driver import figures_in, press, tick

MAZE = """
###########
#.....#...#
#.###.#.#.#
#.#~~...#.#
#.#.#####.#
#.........#
###########
"""
(BRIEFS,) = [cell.source for cell in read(find_lesson("15")).cells if cell.id == "game-briefs"]


@pytest.fixture(scope="module")
def lesson():
    """What the lesson's cells and the three hints define."""
    figures_in(find_lesson("15"), namespace=(names := {}))
    for code in re.findall(r"(?s)```python\n(.*?)```", BRIEFS):
        exec(code, names)
    names["MINE"] = {"bounce": bounce}
    return SimpleNamespace(**names)


def played(game, update, seconds, rate=10):
    live = play(lambda: game, update, lambda game, pen: None)
    press(live, "Play")
    for _ in range(seconds * rate):
        if not live.ending:
            tick(live, seconds=1 / rate)
    return live.ending


def test_each_brief_lists_the_lessons_that_its_hint_names():
    for brief in BRIEFS.split("### ★")[1:]:
        needs = re.search(r"It needs lessons (.*)\.", brief)[1]
        hint = re.search(r"(?s)<details>.*</details>", brief)[0]
        assert all(number in needs for number in re.findall(r"lesson (\d\d)", hint))


def test_breakout_is_won_by_a_bat_that_follows_the_ball(lesson):
    def update(game, held, seconds):
        game.ball, game.velocity = lesson.glide(game.ball, game.velocity, seconds)
        lesson.bounce_off(game, Rect(game.ball.x - 2, 14, 4, 0.5))
        game.bricks = [brick for brick in game.bricks if not lesson.bounce_off(game, brick)]
        return "Lost" if game.ball.y > 15 else "" if game.bricks else "Won"

    bricks = [Rect(x, y, 4, 1) for x in range(0, 32, 4) for y in (2, 3)]
    game = SimpleNamespace(ball=Circle(16, 10, 0.4), velocity=Vec2(7, -11), bricks=bricks)
    assert played(game, update, 200) == "Won"
    assert game.velocity.length == pytest.approx(Vec2(7, 11).length)


def test_the_snake_slides_along_the_walls_of_the_maze_and_its_tail_stays_out_of_them(lesson):
    level = parse_map(MAZE)

    def update(game, held, seconds):
        game.head = lesson.out_of_walls(game.head.moved(game.ways[0] * 4 * seconds), level)
        joints = follow(game.tail, game.head.center, 0.3)
        game.tail = [lesson.out_of_walls(Circle(x, y, 0.2), level).center for x, y in joints]
        assert not any(level.is_blocked(level.cell_at(joint)) for joint in game.tail)
        if level.cell_at(game.head.center) == game.apples[0]:
            del game.apples[0], game.ways[0]
        return not game.apples and "Won"

    game = SimpleNamespace(head=Circle(1.5, 1.5, 0.4), tail=[(1.5, 1.5)] * 12)
    game.apples = [(1, 5), (9, 5), (9, 1)]
    game.ways = [Vec2(-0.3, 1), Vec2(1, 0.3), Vec2(0.3, -1)]  # each leans on a wall
    assert played(game, update, 10) == "Won"


@pytest.mark.parametrize("start", [(9, 1), (3, 3), (9, 5), (5, 1)])
def test_the_hunter_catches_the_hero_at_the_same_time_at_any_frame_rate(lesson, start):
    level = parse_map(MAZE)

    def update(game, held, seconds):
        game.time += seconds
        game.hero = slide(game.hero, (0, 4 * seconds), level)
        speed = 3 / level.cost(level.cell_at(game.hunter.center))
        game.hunter = lesson.hunt(game.hunter, game.hero, level, speed, seconds)
        return overlaps(game.hunter, game.hero) and "Caught"

    hero, hunter = Rect(1.1, 1.1, 0.8, 0.8), Rect(0.1, 0.1, 0.8, 0.8).moved(start)
    slow, fast = (SimpleNamespace(hero=hero, hunter=hunter, time=0) for _ in range(2))
    assert played(slow, update, 15) == played(fast, update, 15, rate=60) == "Caught"
    assert slow.time == fast.time
