import itertools
import math
import random
from collections import defaultdict
from types import SimpleNamespace

import pytest
import shapely

from lesson_lib import Rect, TileMap, Vec2, parse_map, raycast, sweep

BLOCK = parse_map(".....\n..##.\n..##.\n.....")
PINCH = parse_map("....\n..#.\n.#..\n....")  # the walls meet at (2, 2)


def random_map(rng, size=1):
    rows = [[rng.random() < 0.25 for _ in range(7)] for _ in range(5)]
    return TileMap(rows, tile_size=size)


def solid_and_pinches(tilemap):
    """In tiles: all that is blocked as one shape, and the points where two walls just meet."""
    cells = list(itertools.product(range(-2, tilemap.width + 2), range(-2, tilemap.height + 2)))
    solid = shapely.union_all(
        [shapely.box(x, y, x + 1, y + 1) for x, y in cells if tilemap.is_blocked((x, y))]
    )
    near = [
        (shapely.Point(x, y), shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5)) for x, y in cells
    ]
    return solid, [point for point, box in near if shapely.get_num_geometries(box & solid) == 2]


def by_shapely(start, motion, solid, pinches):
    here, line = shapely.Point(start), shapely.LineString([start, start + motion])
    if not any(motion):
        return 0 if solid.contains(here) else None
    parts = shapely.get_parts(line & solid)
    # A part may brush along a side before it goes in, so take it one short piece at a time.
    pieces = [shapely.LineString(ends) for p in parts for ends in itertools.pairwise(p.coords)]
    met = [p for p in pieces if p.length > 1e-9 and solid.contains(p.centroid)]
    met += [point for point in pinches if point != here and line.distance(point) < 1e-12]
    return min((here.distance(each) / line.length for each in met), default=None)


@pytest.mark.parametrize("size", [1, 16, 3, 2.5, 0.1])
@pytest.mark.parametrize("on_the_grid", [True, False])
def test_against_shapely(size, on_the_grid):
    rng = random.Random(17)

    def pick(low, high):
        return rng.randint(2 * low, 2 * high) / 2 if on_the_grid else rng.uniform(low, high)

    for _ in range(8):
        tilemap = random_map(rng, size)
        solid, pinches = solid_and_pinches(tilemap)
        for _ in range(100):
            start = Vec2(pick(0, 7), pick(0, 5))
            dx, dy = pick(-4, 4), pick(-4, 4)
            motion = Vec2(*rng.choice([(dx, dy), (dx, dy), (dx, dx), (dx, -dx), (dx, 0), (0, dy)]))
            hit = raycast(start * size, motion * size, tilemap)
            expected = by_shapely(start, motion, solid, pinches)
            assert (hit and hit.time) == pytest.approx(expected, abs=1e-9), (start, motion)
            if hit:
                (x, y), there = hit.cell, start + motion * hit.time
                assert tilemap.is_blocked(hit.cell) and hit.normal.length == 1
                assert shapely.box(x, y, x + 1, y + 1).distance(shapely.Point(there)) < 1e-9
            if hit and hit.time > 0:
                assert hit.normal.dot(motion) < 0
                assert not tilemap.is_blocked(hit.normal + hit.cell)


@pytest.mark.parametrize(
    ("start", "motion", "expected"),
    [
        ((0.5, 1.5), (3, 0), (0.5, (-1, 0), (2, 1))),
        ((0.5, 1.5), (1.5, 0), None),  # it ends on the wall's side
        ((2, 1.5), (1, 0), (0, (-1, 0), (2, 1))),
        ((2, 1.5), (-1, 0), None),
        ((2, 1.5), (0, 0), None),
        ((0.5, 1), (4, 0), None),  # along the top
        ((1, 2), (2, -2), None),  # past the corner
        ((1, 2), (4, 0), (0.25, (-1, 0), (2, 2))),  # into the seam
        ((2, 2), (1, 0), (0, (-1, 0), (2, 2))),
        ((1, 1), (2, 2), (0.5, (-1, 0), (2, 2))),  # a flat wall is flat at its seam too
        ((2.5, 1.25), (0, 9), (0, (0, -1), (2, 1))),
        ((0.5, 0.5), (-1, 0), (0.5, (1, 0), (-1, 0))),
        ((-7.9, 0.5), (20, 0), (0, (1, 0), (-8, 0))),
        ((0.5, 0.5), (1e308, 0), (0, (-1, 0), (5, 0))),
    ],
)
def test_the_conventions(start, motion, expected):
    hit = raycast(start, motion, BLOCK)
    assert (hit and (round(hit.time, 12), hit.normal, hit.cell)) == expected


@pytest.mark.parametrize("motion", [(2, 2), (2, 1), (1, 2)])
def test_a_corner_has_the_normal_that_sweep_gives(motion):
    start = Vec2(2, 1) - Vec2(*motion) / 2
    swept = sweep(Rect(*start - (1, 1), 1, 1), motion, Rect(2, 1, 2, 2))
    hit = raycast(start, motion, BLOCK)
    assert (hit.time, hit.normal) == (swept.time, swept.normal)


@pytest.mark.parametrize("way", [(1, 1), (-1, -1), (1, 0), (0, -1), (1, 0.5)])
@pytest.mark.parametrize("speed", [0.25, 0.1, 1, 1.5])
def test_a_bullet_that_keeps_pushing_never_gets_between_two_walls(way, speed):
    place, motion = Vec2(2, 2) - way, Vec2(*way) * speed
    for _ in range(25):
        hit = raycast(place, motion, PINCH)
        place += motion * (hit.time if hit else 1)
    assert place == pytest.approx((2, 2))
    assert raycast(place, -Vec2(*way), PINCH) is None


@pytest.mark.parametrize("size", [1, 0.1, 48])
def test_a_bouncing_bullet_is_never_left_in_a_wall(size):
    rng = random.Random(3)
    tilemap = TileMap(PINCH.rows, tile_size=size)
    place, velocity = Vec2(0.3, 0.7) * size, Vec2(9 * size, 0).rotated(rng.uniform(0, 360))
    for _ in range(2000):
        hit = raycast(place, velocity, tilemap)
        assert hit.time > 0
        place += velocity * hit.time
        velocity -= hit.normal * 2 * velocity.dot(hit.normal)


def test_a_corner_just_behind_the_start_is_not_crossed():
    hit = raycast((2 - 2**-52, 1), (1, 2), BLOCK)
    assert (hit.normal, hit.cell) == ((-1, 0), (2, 1))
    assert raycast((2 - 2**-52, 1), (2, 1), BLOCK).normal == (-1, 0)


def test_only_the_cells_crossed_are_looked_at(monkeypatch):
    looked, huge = defaultdict(bool), TileMap([[0] * 1000] * 1000)
    grid = SimpleNamespace(wall_bytes=looked)
    monkeypatch.setattr("lesson_lib.rays.grid_of", lambda _: grid)
    assert raycast((500.5, 500.25), (3, 1), huge) is None
    assert list(looked) == [500_500, 500_501, 500_502, 501_502, 501_503]  # row, and column
    assert "rows" not in vars(huge)


def test_a_ray_too_short_to_measure_still_ends():
    assert raycast((0, 0), (5e-324, 5e-324), BLOCK) is None
    assert raycast((2 - 2e-16, 1.5), (8e-16, 3e-16), BLOCK).cell == (2, 1)
    assert raycast((5e-324, 5e-324), (-1e-323, 1e-323), BLOCK).cell == (-1, 0)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (((0, math.nan), (1, 1), BLOCK), ValueError, "start y"),
        (((0, 0), (math.inf, 1), BLOCK), ValueError, "motion x"),
        (((0, 0), 5, BLOCK), TypeError, "motion must be a pair"),
        (((0, 0), (1, 1), [[0]]), TypeError, "tilemap must be a TileMap"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        raycast(*call)
