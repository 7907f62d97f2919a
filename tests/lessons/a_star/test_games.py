"""The treasure hunt and the chase, on the worked searches."""

from collections import defaultdict

import pytest

from lesson_lib import Vec2
from lesson_lib.live import Held
from tests.lessons import toys


@pytest.fixture(scope="module")
def lesson():
    return toys.lesson("06", "A rabbit")[0]


def click(cell):
    return Held(pressed=["Click"], pointer=Vec2(cell[0] + 0.5, cell[1] + 0.5))


def test_a_hole_shows_the_walk_to_the_treasure_and_water_cannot_be_dug(lesson):
    game = lesson["new_hunt"]()
    game.treasure = (6, 3)
    for held in click((4, 3)), click((2, 3)), Held(pressed=["ArrowUp", " "]):
        assert lesson["update_hunt"](game, held, 1 / 60) is None
    assert game.holes == {(2, 3): 8, (2, 2): 7}
    assert lesson["update_hunt"](game, click((6, 3)), 1 / 60) == "Found it! Holes: 3"


def test_four_digs_can_find_any_treasure(lesson):
    land, count_steps = lesson["LAND"], lesson["count_steps"]
    suspects = defaultdict(list)
    for cell in land:
        clues = tuple(count_steps(lesson["ISLAND"], hole, cell) for hole in [(0, 2), (15, 2)])
        suspects[clues].append(cell)
    assert all(None not in clues for clues in suspects)
    for cells in suspects.values():  # some third hole tells these apart, and the fourth finds it
        assert any(
            len({count_steps(lesson["ISLAND"], hole, cell) for cell in cells}) == len(cells)
            for hole in [*cells, *land]
        )


def test_the_fox_goes_round_the_mud_to_catch_a_rabbit_that_sits_still(lesson):
    game, trail = lesson["new_chase"](), set()
    while not (ending := lesson["update_chase"](game, Held(), 1 / 60)):
        trail.add(game.fox.cell)
    assert ending == "The fox got you!"
    assert not trail & {*lesson["FARM"].mud, *lesson["FARM"].walls}


def test_a_tap_on_a_key_moves_the_rabbit_one_cell(lesson):
    game = lesson["new_chase"]()
    for frame in range(40):
        lesson["update_chase"](game, Held(["ArrowUp"] * (frame < 7)), 1 / 60)
    assert game.rabbit.place == (0, 3)


def test_the_rabbit_can_win_by_clicks(lesson):
    game = lesson["new_chase"]()
    for carrot in (1, 6), (3, 2), (1, 0), (14, 0), (13, 4), (13, 7):
        while carrot in game.carrots:
            ending = lesson["update_chase"](game, click(carrot), 1 / 60)
            assert ending in (None, "You win!")
    assert ending == "You win!"
