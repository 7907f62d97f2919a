import copy
import dataclasses
import math
import pickle

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from lesson_lib.shapes import Rect
from lesson_lib.tilemap import TileMap, grid_of

ROWS = [[0, 0, 2], [-1, 0, 0]]


def test_cells_are_x_then_y_and_any_number_but_zero_is_a_wall():
    tilemap = TileMap(ROWS)
    assert (tilemap.width, tilemap.height, tilemap.tile_size) == (3, 2, 1)
    assert tilemap.rows == ((0, 0, 2), (-1, 0, 0))
    floor = {(x, y) for x in range(-3, 5) for y in range(-3, 5) if not tilemap.is_blocked((x, y))}
    assert floor == {(0, 0), (1, 0), (1, 1), (2, 1)}


@pytest.mark.parametrize(
    "rows",
    [
        np.array([[0, 1]]),
        np.array([[False, True]]),
        [[False, True]],
        [[0.0, 1.0]],
        [np.array([0, 1])],
        (range(2) for _ in range(1)),
    ],
)
def test_rows_may_be_any_kind_of_table(rows):
    tilemap = TileMap(rows)
    assert tilemap == TileMap([[0, 1]])
    assert tilemap.is_blocked(np.array([1.0, 0.0])) is True
    assert type(tilemap.rows[0][1]) in (int, float)


def test_true_and_false_become_one_and_zero():
    assert repr(TileMap([[False, True]]).rows) == "((0, 1),)"


def test_numbers_too_large_for_numpy_are_kept():
    assert TileMap([[0, 10**30]]).rows == ((0, 10**30),)
    assert TileMap([[0.5, 10**30 + 1]]).rows == ((0.5, 10**30 + 1),)


def test_mud_is_floor_that_costs_more():
    for mud in ([(1, 0)], np.array([[1, 0]]), {(1.0, 0.0)}):
        tilemap = TileMap(ROWS, mud=mud)
        assert tilemap.mud == frozenset({(1, 0)})
        assert [tilemap.cost((x, 0)) for x in range(-1, 3)] == [math.inf, 1, 5, math.inf]
        assert not tilemap.is_blocked((1, 0))


def test_maps_are_values():
    tilemap = TileMap(ROWS, mud=[(0, 0)])
    twins = [TileMap(np.array(ROWS, float), mud=[(0, 0)]), copy.deepcopy(tilemap)]
    assert {tilemap, *twins, pickle.loads(pickle.dumps(tilemap))} == {tilemap}
    assert tilemap != TileMap(ROWS)
    assert tilemap != TileMap(ROWS, mud=[(0, 0)], tile_size=2)
    assert tilemap != TileMap([[0, 0, 1], [1, 0, 0]], mud=[(0, 0)])
    assert tilemap != ROWS
    assert repr(tilemap) == "<TileMap 3×2, tile_size=1, walls: 2, mud: 1>"


def test_a_map_cannot_be_changed_and_does_not_share_its_input():
    rows = np.zeros((1, 2))
    tilemap = TileMap(rows)
    rows[0, 0] = 1
    assert tilemap.rows == ((0, 0),)
    for name in ("rows", "width", "mud", "tile_size"):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(tilemap, name, 1)
    with pytest.raises(ValueError, match="read-only"):
        grid_of(tilemap).walls[0, 0] = True


@pytest.mark.parametrize(
    ("point", "cell"),
    [((0, 15.9), (0, 0)), ((16, 32), (1, 2)), ((-0.5, -16), (-1, -1)), ((-16.5, 47), (-2, 2))],
)
def test_cell_at_rounds_down(point, cell):
    found = TileMap(ROWS, tile_size=16).cell_at(point)
    assert found == cell
    assert all(type(part) is int for part in found)


def test_left_of_the_map_is_not_its_last_column():
    tilemap = TileMap([[0, 0]], tile_size=16)
    assert tilemap.is_blocked(tilemap.cell_at((-0.5, 0)))
    assert tilemap.cells_under(Rect(-0.5, 0, 1, 1)) == frozenset({(-1, 0), (0, 0)})


def test_touching_a_wall_or_the_edge_is_no_collision():
    tilemap = TileMap(ROWS, tile_size=16)
    assert tilemap.collides(Rect(0, 0, 32, 16)) is False
    assert tilemap.collides(Rect(0, 0, 32.01, 16)) is True
    assert tilemap.collides(Rect(0, 0, 1e15, 1e15)) is True


def test_rounding_noise_is_forgiven_only_when_the_tile_size_is_a_fraction():
    tenths = TileMap(ROWS, tile_size=0.1)
    for n in range(-30, 30):
        assert tenths.cell_at((n / 10, n * 0.1)) == (n, n)
        assert tenths.cells_under(Rect(n / 10, n * 0.1, 0.1, 0.1)) == {(n, n)}
    assert tenths.cell_at((0.3 - 1e-14, 0)) == (2, 0)
    for size in 1, 16:
        assert TileMap(ROWS, tile_size=size).cell_at((math.nextafter(size, 0), 0)) == (0, 0)


places = st.integers(-40, 80).map(lambda n: n / 4)
sizes = st.integers(1, 40).map(lambda n: n / 4)


@given(st.builds(Rect, places, places, sizes, sizes), st.sampled_from([2.5, 4, 8]))
def test_cells_under_agrees_with_shapely(rect, size):
    tilemap = TileMap(ROWS, tile_size=size)
    xs, ys = np.mgrid[-5:14, -5:14].reshape(2, -1)
    tiles = shapely.box(xs * size, ys * size, (xs + 1) * size, (ys + 1) * size)
    box = shapely.box(rect.left, rect.top, rect.right, rect.bottom)
    shared = shapely.intersects(tiles, box) & ~shapely.touches(tiles, box)
    expected = set(zip(xs[shared], ys[shared], strict=True))
    assert tilemap.cells_under(rect) == expected
    assert tilemap.collides(rect) == bool(expected - {(0, 0), (1, 0), (1, 1), (2, 1)})


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: TileMap([]), ValueError, "at least one cell"),
        (lambda: TileMap([[]]), ValueError, "at least one cell"),
        (lambda: TileMap([[0, 0], [0]]), ValueError, r"rows\[1\] has 1 cells, but rows\[0\] has 2"),
        (lambda: TileMap([[0, math.nan]]), ValueError, r"rows\[0\]\[1\].*nan"),
        (lambda: TileMap([[0, "1"]]), TypeError, r"rows\[0\]\[1\] must be a number"),
        (lambda: TileMap([[0, [1]]]), TypeError, r"rows\[0\]\[1\] must be a number"),
        (lambda: TileMap([[[1]]]), TypeError, r"rows\[0\]\[0\] must be a number"),
        (lambda: TileMap([0, 1]), TypeError, r"rows\[0\] must be a list"),
        (lambda: TileMap("#.#"), TypeError, "parse_map"),
        (lambda: TileMap(ROWS, tile_size=0), ValueError, "tile_size.*0"),
        (lambda: TileMap(ROWS, mud=[(0, 0), (2, 0)]), ValueError, r"\(2, 0\) is in a wall"),
        (lambda: TileMap(ROWS, mud=[(0, 0), (-1, 1)]), ValueError, r"\(-1, 1\) is off the 3×2"),
        (lambda: TileMap(ROWS, mud=[(0, 2)]), ValueError, r"\(0, 2\) is off"),
        (lambda: TileMap(ROWS, mud=[(3, 0)]), ValueError, r"\(3, 0\) is off"),
        (lambda: TileMap(ROWS, mud=np.array([[0.5, 0]])), ValueError, "whole numbers"),
        (lambda: TileMap(ROWS, mud=np.zeros((2, 3), int)), TypeError, "must be a pair"),
        (lambda: TileMap(np.zeros(3)), TypeError, r"rows\[0\] must be a list"),
        (lambda: TileMap(ROWS, mud=(0, 0)), TypeError, "mud cell must be a pair"),
        (lambda: TileMap(ROWS).is_blocked((0.5, 0)), ValueError, "whole numbers"),
        (lambda: TileMap(ROWS).cost((0, 0.5)), ValueError, "whole numbers"),
        (lambda: TileMap(ROWS).cell_at((math.inf, 0)), ValueError, "point x"),
        (lambda: TileMap(ROWS).collides((0, 0, 1, 1)), TypeError, "rect must be a Rect"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
