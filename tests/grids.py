"""Independent answers for tile maps: a networkx graph, and Moving AI's published problems."""

import math
import os
from pathlib import Path

import networkx as nx

from lesson_lib.tilemap import TileMap


def graph_of(tilemap, *, diagonal=False, cut_corners=False):
    floor = {(x, y) for y, row in enumerate(tilemap.rows) for x, n in enumerate(row) if n == 0}
    steps = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    graph = nx.DiGraph()
    graph.add_nodes_from(sorted(floor))
    for x, y in list(graph):
        for dx, dy in steps:
            to = x + dx, y + dy
            clear = cut_corners or ((x + dx, y) in floor and (x, y + dy) in floor)
            if to in floor and clear and (diagonal or not (dx and dy)):
                price = math.hypot(dx, dy) * (5 if to in tilemap.mud else 1)
                graph.add_edge((x, y), to, weight=price)
    return graph


def scenario_files():
    folder = os.environ.get("MOVINGAI_MAPS")
    if not folder:
        return []
    files = sorted(Path(folder).glob("*.scen"))
    assert files, f"MOVINGAI_MAPS is {folder}, which holds no .scen file"
    return files


def read_scenario(path):
    """The map beside a .scen file, and its problems as (start, goal, optimal length)."""
    lines = [line.split() for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    lines = [fields for fields in lines if fields]
    problems = [((int(a), int(b)), (int(c), int(d)), float(n)) for *_, a, b, c, d, n in lines]
    rows = (path.parent / Path(lines[0][1]).name).read_text(encoding="utf-8").split()[7:]
    return TileMap([[int(tile not in ".GS") for tile in row] for row in rows]), problems


def spread(problems, count):
    """`count` problems, evenly from the shortest to the longest."""
    ordered = sorted(problems, key=lambda problem: problem[2])
    return [ordered[place * (len(ordered) - 1) // (count - 1)] for place in range(count)]
