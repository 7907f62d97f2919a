"""What the algorithms return behaves alike, and like what a student's own function returns."""

import dataclasses
import pickle

import numpy as np
import pytest

from lesson_lib import (
    Circle,
    Rect,
    TileMap,
    contact,
    find_path,
    move_and_slide,
    raycast,
    search_steps,
    sweep,
)

LEVEL, BOX = TileMap([[0, 0, 0, 1]]), Rect(0, 0, 1, 1)
PATH = find_path(LEVEL, (0, 0), (2, 0))
STEP = next(search_steps(LEVEL, (0, 0), (2, 0)))
UNPACKED = [
    (contact(Circle(0, 0, 1), Circle(1, 0, 1)), [(1, 0), 1]),
    (sweep(BOX, (4, 0), Rect(3, 0, 1, 1)), [0.5, (-1, 0)]),
    (raycast((0.5, 0.5), (5, 0), LEVEL), [0.5, (-1, 0), (3, 0)]),
    (move_and_slide(BOX, (5, 0), LEVEL), [Rect(2, 0, 1, 1), False, True, False, False]),
    (STEP.opened[0], [(1, 0), (0, 0), 1, 1, 2]),
    (STEP, [(0, 0), None, 0, 2, 2, STEP.opened, None]),
]
RESULTS = [PATH, find_path(LEVEL, (0, 0), (0, 0)), *(result for result, _ in UNPACKED)]


@pytest.mark.parametrize(("result", "parts"), UNPACKED)
def test_a_result_unpacks_in_the_order_that_it_prints(result, parts):
    assert [*result] == parts


@pytest.mark.parametrize("result", RESULTS)
def test_a_result_is_true_and_never_changes(result):
    assert result
    assert {result, pickle.loads(pickle.dumps(result))} == {result}
    with pytest.raises(AttributeError):
        setattr(result, dataclasses.fields(result)[0].name, 0)


def test_a_path_reads_like_a_list_of_its_cells():
    cells = [(0, 0), (1, 0), (2, 0)]
    assert (len(PATH), PATH[0], PATH[-1], PATH[1:]) == (3, (0, 0), (2, 0), ((1, 0), (2, 0)))
    assert (list(PATH), list(reversed(PATH))) == (cells, cells[::-1])
    assert (1, 0) in PATH and PATH.index((2, 0)) == 2
    assert np.array_equal(PATH, cells)
    with pytest.raises(IndexError):
        PATH[3]


def test_results_in_an_old_shared_game_still_load():
    hit = b"clesson_lib.motion\nHit\n)\x81(dVtime\nF0.5\nsVnormal\n(I-1\nI0\ntsb."
    path = b"clesson_lib.pathfinding\nPath\n)\x81(dVcells\n((I0\nI0\nttsVcost\nF0\nsb."
    assert [*pickle.loads(hit)] == [0.5, (-1, 0)]
    assert pickle.loads(path) == find_path(LEVEL, (0, 0), (0, 0))
