"""`find` and `walls`: a map remembers what its cells held."""

import copy
import pickle

import numpy as np
import pytest

from lesson_lib import TileMap, parse_map
from lesson_lib.tilemap import Symbols, remember_symbols

LEVEL = parse_map("##o##\n#oP #\n###", walls="#")


def test_cells_come_as_x_and_y_in_reading_order():
    assert LEVEL.find("P") == ((2, 1),)
    assert LEVEL.find("o") == ((2, 0), (1, 1))
    assert LEVEL.find(" ") == ((3, 1), (3, 2), (4, 2))
    assert LEVEL.find("p") == LEVEL.find(1) == ()
    assert LEVEL.walls == ((0, 0), (1, 0), (3, 0), (4, 0), (0, 1), (4, 1), (0, 2), (1, 2), (2, 2))
    assert {type(n) for cell in LEVEL.walls + LEVEL.find("o") for n in cell} == {int}


@pytest.mark.parametrize(
    ("text", "walls", "symbols"),
    [
        ("1,0,7\n7.0,0,1", None, [7, 7.0, "7", np.int64(7)]),
        ("[[1, 0, 7], [7, 0, 1]]", [1], [7, "7"]),
        ("107\n701", "1", [7, "7"]),
        (",0,1,2\n0,-1,-1,0\n1,0,-1,5", None, [0]),
        ("#.~\n~.#", None, ["~"]),
        ("＃。Ｐ\nＰ。＃", "#", ["P", "Ｐ"]),
        ("wall,sand,coin\ncoin,sand,wall", "wall", ["coin"]),
        ("type octile\nheight 2\nwidth 3\nmap\n@.T\nT.@", None, ["T"]),
    ],
)
def test_every_format_remembers_its_symbols(text, walls, symbols):
    for symbol in symbols:
        assert parse_map(text, walls=walls).find(symbol) == ((2, 0), (0, 1))


def test_a_map_made_from_numbers_has_those_and_the_symbols_it_is_saved_in():
    level = TileMap([[7, 0, 0], [0, 1, 7]], mud=[(2, 0)])
    assert level.find(7) == level.find("7") == ((0, 0), (2, 1))
    assert level.find("#") == level.walls == ((0, 0), (1, 1), (2, 1))
    assert (level.find("~"), level.find("."), level.find("P")) == (((2, 0),), ((1, 0), (0, 1)), ())


def test_symbols_do_not_count_for_equality():
    twins = parse_map("WW.WW\nW...W\nWWW..", walls="W"), TileMap(LEVEL.rows)
    assert {LEVEL, *twins} == {LEVEL}


def test_copies_keep_the_symbols():
    for twin in copy.copy(LEVEL), copy.deepcopy(LEVEL), pickle.loads(pickle.dumps(LEVEL)):
        assert twin.find("o") == ((2, 0), (1, 1))


def test_a_map_pickled_by_an_earlier_release_finds_its_symbols():
    level = TileMap([[1, 0]])
    remember_symbols(level, Symbols(("7", "P"), np.array([[0, 1]])))
    level = pickle.loads(pickle.dumps(level))
    assert (level.find(7.0), level.find("7"), level.find("P")) == (((0, 0),), ((0, 0),), ((1, 0),))


def test_find_takes_one_symbol():
    with pytest.raises(TypeError, match="symbol must be one character, name or number"):
        LEVEL.find(["P", "o"])
