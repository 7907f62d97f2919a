import copy

from lesson_lib.live import Held
from tests.driver import drag, tick
from tests.lessons.toys import lesson


def test_a_frog_that_sits_on_the_road_is_hit():
    _, live = lesson("01", "A frog")
    for _ in range(2):
        drag(live, (5, 5))
        tick(live)
    tick(live, 30, seconds=0.1)
    assert live.ending == "Splat!"


def test_a_frog_that_waits_for_gaps_reaches_the_pond_at_five_hops_a_second():
    names, _ = lesson("01", "A frog")
    games = [names["new_game"]()]
    for _ in range(40):
        furthest = {}
        for before in games:
            for keys in [], ["ArrowUp"]:
                game = copy.copy(before)
                game.cars = [copy.copy(car) for car in game.cars]
                steps = [Held(pressed=keys)] + [Held()] * 3
                if not any(names["update"](game, held, 1 / 20) for held in steps):
                    furthest[round(game.frog.y), game.score] = game
        games = list(furthest.values())
    assert max(game.score for game in games) >= 1
