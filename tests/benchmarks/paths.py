"""`find_path` beside python-pathfinding and networkx: eight-way moves, no corner cutting.

MOVINGAI_MAPS names a folder of Moving AI .map and .scen files. Without it, a seeded map is used.
Preparing a map is not timed for any of the three, nor is python-pathfinding's wipe between runs.
"""

import gc
import math
import time

import networkx as nx
import numpy as np
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

from lesson_lib.pathfinding import find_path
from lesson_lib.tilemap import TileMap
from tests.benchmarks.report import Row, print_table
from tests.grids import graph_of, read_scenario, scenario_files, spread

PROBLEMS = 8


def generated():
    rng = np.random.default_rng(6)
    walls = rng.random((256, 256)) < 0.2
    walls[:2] = walls[-2:] = False
    tilemap = TileMap(walls)
    ends = [((int(a), 0), (int(b), 255)) for a, b in rng.integers(256, size=(PROBLEMS, 2))]
    return "a generated 256×256 map (MOVINGAI_MAPS is not set)", tilemap, ends


def published(path):
    tilemap, problems = read_scenario(path)
    return path.stem, tilemap, [(start, goal) for start, goal, _ in spread(problems, PROBLEMS)]


def octile(a, b):
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return dx + dy - (2 - math.sqrt(2)) * (dx if dx < dy else dy)


def timed(function, *args, before=lambda: None, **kwargs):
    """The function's result, and the least CPU time of three runs."""
    seconds = []
    for _ in range(3):
        before()
        began = time.process_time()
        result = function(*args, **kwargs)
        seconds.append(time.process_time() - began)
    return result, min(seconds)


def wipe(grid):
    grid.cleanup()
    grid.dirty = False


def compare(name, tilemap, ends):
    graph = graph_of(tilemap, diagonal=True)
    grid = Grid(matrix=(np.array(tilemap.rows) == 0).astype(int).tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    find_path(tilemap, ends[0][0], ends[0][0], diagonal=True)
    gc.freeze()  # or the collector walks the peers' millions of objects on everyone's time
    seconds = np.zeros(3)
    for start, goal in ends:
        path, ours = timed(find_path, tilemap, start, goal, diagonal=True)
        cells, by_networkx = timed(nx.astar_path, graph, start, goal, octile)
        request = grid.node(*start), grid.node(*goal), grid
        (nodes, _), by_finder = timed(finder.find_path, *request, before=lambda: wipe(grid))
        for theirs in (cells, [(node.x, node.y) for node in nodes]):
            assert math.isclose(nx.path_weight(graph, theirs, "weight"), path.cost)
        seconds += ours, by_networkx, by_finder
    gc.unfreeze()
    ours, by_networkx, by_finder = 1000 * seconds / len(ends)
    work = f"`find_path` on {name}"
    return [
        Row(work, "python-pathfinding", ours, by_finder, "ms", goal=2),
        Row(work, "networkx, graph already built", ours, by_networkx, "ms", goal=1),
    ]


def run() -> list[Row]:
    cases = [published(path) for path in scenario_files()] or [generated()]
    return [row for case in cases for row in compare(*case)]


if __name__ == "__main__":
    print_table(run())
