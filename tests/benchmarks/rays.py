"""`raycast` beside Shapely with a tree of the walls, one ray at a time."""

import math

import numpy as np
import shapely

from lesson_lib import TileMap, raycast
from tests.benchmarks.crowds import best_ms
from tests.benchmarks.report import Row, print_table

SIDE, RAYS = 256, 500


def beside_the_tree(share, length):
    rng = np.random.default_rng(1)
    walls = rng.random((SIDE, SIDE)) < share
    walls[[0, -1]] = walls[:, [0, -1]] = True
    tilemap = TileMap(walls)
    ys, xs = np.nonzero(walls)
    boxes = shapely.box(xs, ys, xs + 1, ys + 1)
    tree = shapely.STRtree(boxes)
    starts = rng.permutation(np.argwhere(~walls.T))[:RAYS] + rng.random((RAYS, 2))
    motions = [(length * math.cos(a), length * math.sin(a)) for a in rng.uniform(0, 7, RAYS)]
    rays = list(zip(starts.tolist(), motions, strict=True))

    def by_shapely(start, motion):
        line = shapely.linestrings([start, (start[0] + motion[0], start[1] + motion[1])])
        met = tree.query(line, predicate="intersects")
        if len(met) == 0:
            return 1
        inside = shapely.intersection(boxes[met], line)
        return shapely.distance(shapely.points(start), inside).min() / length

    def ours():
        return [hit.time if (hit := raycast(*ray, tilemap)) else 1 for ray in rays]

    def theirs():
        return [by_shapely(*ray) for ray in rays]

    assert np.allclose(ours(), theirs())
    work = f"raycast, {SIDE}×{SIDE} map, {share:.0%} walls, rays {length} tiles long"
    times = best_ms(ours, theirs) * 1000 / RAYS
    return Row(work, "Shapely STRtree", *times, "µs", goal=2)


def run() -> list[Row]:
    return [beside_the_tree(*case) for case in [(0.2, 8), (0.2, 64), (0.02, 8), (0.02, 64)]]


if __name__ == "__main__":
    print_table(run())
