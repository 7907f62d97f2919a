import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesson_lib._lessons.shared.levels import ARTICLE, level
from lesson_lib.pathfinding import find_path, search_steps
from lesson_lib.tilemap import TileMap
from tests.grids import graph_of, read_scenario, scenario_files, spread

METHODS = ["breadth_first", "dijkstra", "greedy", "a_star"]
ROOT_2 = math.sqrt(2)


@pytest.mark.parametrize(
    ("tilemap", "start", "goal", "options", "cost"),
    [
        (level(".# .."), (0, 0), (1, 1), {"diagonal": True}, 2),
        (level(".. #."), (0, 0), (1, 1), {"diagonal": True}, 2),
        (level(".# #."), (0, 0), (1, 1), {"diagonal": True}, None),
        (level(".# #."), (0, 0), (1, 1), {"cut_corners": True}, None),
        (level(".# #."), (0, 0), (1, 1), {"diagonal": True, "cut_corners": True}, ROOT_2),
        (level("...#. ....."), (0, 0), (4, 0), {"diagonal": True}, 4 + ROOT_2),
        (level(".#. .#."), (0, 1), (2, 0), {"diagonal": True, "cut_corners": True}, None),
        (level("~. .~"), (0, 0), (1, 0), {}, 1),
        (level(".# #~"), (0, 0), (1, 1), {"diagonal": True, "cut_corners": True}, 5 * ROOT_2),
        (ARTICLE, (2, 2), (7, 1), {}, 8),
        (ARTICLE, (2, 2), (7, 1), {"diagonal": True}, 6 + ROOT_2),
        (ARTICLE, (2, 2), (8, 3), {"diagonal": True}, None),
    ],
)
def test_known_costs(tilemap, start, goal, options, cost):
    path = find_path(tilemap, start, goal, **options)
    assert (path and path.cost) == pytest.approx(cost, abs=1e-13)


def test_results_print_under_plain_names():
    level = TileMap([[0, 0]])
    assert repr(find_path(level, (0, 0), (1, 0))) == "Path(cells=((0, 0), (1, 0)), cost=1.0)"
    assert "_" not in repr(list(search_steps(level, (0, 0), (1, 0)))).replace("came_from", "")


def test_the_start_may_be_the_goal():
    path = find_path(level(".#."), (0, 0), np.zeros(2))
    assert (path.cells, path.cost) == (((0, 0),), 0)


def test_three_of_the_articles_cells_need_a_squeeze():
    floor = set(graph_of(ARTICLE))
    sealed = {cell for cell in floor if not find_path(ARTICLE, (2, 2), cell, diagonal=True)}
    assert (len(floor), sealed) == (17, {(8, 0), (8, 2), (8, 3)})
    assert all(find_path(ARTICLE, (2, 2), cell, diagonal=True, cut_corners=True) for cell in sealed)


@st.composite
def problems(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    tiles = rng.choice(list(".#~"), rng.integers(1, 11, size=2), p=[0.55, 0.25, 0.2])
    start, goal = (tuple(rng.integers(tiles.shape[::-1]).tolist()) for _ in range(2))
    tiles[start[::-1]], tiles[goal[::-1]] = rng.choice(list(".~"), 2)
    rules = draw(st.fixed_dictionaries({"diagonal": st.booleans(), "cut_corners": st.booleans()}))
    return level(" ".join(map("".join, tiles))), start, goal, rules


@given(problems())
def test_every_method_keeps_its_promise_against_networkx(problem):
    tilemap, start, goal, rules = problem
    graph = graph_of(tilemap, **rules)
    paths = {method: find_path(tilemap, start, goal, method=method, **rules) for method in METHODS}
    paths["hasty"] = find_path(tilemap, start, goal, heuristic_weight=2, **rules)
    if not nx.has_path(graph, start, goal):
        assert set(paths.values()) == {None}
        return
    for path in paths.values():
        assert (path.cells[0], path.cells[-1]) == (start, goal)
        assert path.cost == pytest.approx(nx.path_weight(graph, path.cells, "weight"))
    least = nx.dijkstra_path_length(graph, start, goal)
    assert [paths["a_star"].cost, paths["dijkstra"].cost] == pytest.approx([least, least])
    assert len(paths["breadth_first"].cells) == len(nx.shortest_path(graph, start, goal))
    assert paths["hasty"].cost <= 2 * least + 1e-9


@given(problems(), st.sampled_from(METHODS))
def test_the_steps_replay_the_search(problem, method):
    tilemap, start, goal, rules = problem
    steps = list(search_steps(tilemap, start, goal, method=method, **rules))
    assert (steps[0].cell, steps[0].came_from, steps[0].g) == (start, None, 0)
    frontier, visited = {start: steps[0]}, set()
    for step in steps:
        assert (step.f, step.h) == min((score.f, score.h) for score in frontier.values())
        known = frontier.pop(step.cell)
        assert (step.came_from, step.g, step.h) == (known.came_from, known.g, known.h)
        assert step.f == (step.h if method == "greedy" else step.g + step.h)
        visited.add(step.cell)
        for score in step.opened:
            assert score.came_from == step.cell
            assert score.cell not in visited
            assert score.cell not in frontier or score.g < frontier[score.cell].g
            frontier[score.cell] = score
    path = find_path(tilemap, start, goal, method=method, **rules)
    assert [step.path for step in steps] == [None] * (len(steps) - 1) + [path]
    if path is None:
        assert visited == {start} | nx.descendants(graph_of(tilemap, **rules), start)


@pytest.mark.parametrize(
    ("options", "h"),
    [
        ({}, 7),
        ({"diagonal": True}, 3 + 2 * ROOT_2),
        ({"heuristic_weight": 2.5}, 17.5),
        ({"heuristic_weight": 0}, 0),
        ({"method": "greedy"}, 7),
        ({"method": "dijkstra"}, 0),
        ({"method": "breadth_first"}, 0),
    ],
)
def test_the_guess_is_the_cost_over_open_floor(options, h):
    tilemap = TileMap(np.zeros((8, 9)))
    for start, goal in [((1, 3), (6, 1)), ((4, 1), (2, 6))]:
        assert next(search_steps(tilemap, start, goal, **options)).h == pytest.approx(h)


def test_the_first_step_opens_all_eight_neighbours_and_the_last_none():
    first, last = search_steps(level("... ... ..."), (1, 1), (0, 2), diagonal=True)
    around = {(x, y): math.dist((x, y), (1, 1)) for x in range(3) for y in range(3)}
    del around[1, 1]
    assert {score.cell: score.g for score in first.opened} == pytest.approx(around)
    assert (last.cell, last.came_from, last.opened) == ((0, 2), (1, 1), ())


def test_the_steps_cut_corners_only_when_asked():
    problem = level(".# #."), (0, 0), (1, 1)
    assert len(list(search_steps(*problem, diagonal=True))) == 1
    assert len(list(search_steps(*problem, diagonal=True, cut_corners=True))) == 2


def test_only_an_overestimate_hurries_through_the_mud():
    problem = level("....~. ......"), (0, 0), (5, 0)
    assert find_path(*problem).cost == 7
    assert find_path(*problem, heuristic_weight=9).cost == 9


def test_a_path_is_immutable():
    with pytest.raises(AttributeError):
        find_path(level(".."), (0, 0), (1, 0)).cost = 0


def test_breadth_first_counts_moves_whatever_they_cost():
    *_, last = search_steps(level(".~~. ...."), (0, 0), (3, 0), method="breadth_first")
    assert (last.g, last.path.cost) == (3, 11)


@pytest.mark.parametrize("diagonal", [False, True])
def test_over_open_floor_a_star_visits_only_its_path(diagonal):
    steps = list(search_steps(TileMap(np.zeros((40, 90))), (0, 0), (89, 39), diagonal=diagonal))
    assert tuple(step.cell for step in steps) == steps[-1].path.cells


def test_one_map_serves_different_rules_in_turn():
    tilemap = level("..# ...")
    options = [{}, {"diagonal": True}, {"diagonal": True, "cut_corners": True}, {}]
    costs = [find_path(tilemap, (1, 0), (2, 1), **each).cost for each in options]
    assert costs == [2, 2, ROOT_2, 2]


@pytest.mark.parametrize("search", [find_path, search_steps])
@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"goal": (0, 4)}, ValueError, r"goal \(0, 4\) is off the 5×2 map"),
        ({"goal": (0, 2)}, ValueError, "off the"),
        ({"goal": (5, 0)}, ValueError, "off the"),
        ({"start": (-1, 0)}, ValueError, r"start \(-1, 0\) is off"),
        ({"start": (0, -1)}, ValueError, "off the"),
        ({"start": (3, 0)}, ValueError, r"start \(3, 0\) is in a wall"),
        ({"goal": (0.5, 0)}, ValueError, "goal must be two whole numbers"),
        ({"goal": 3}, TypeError, "goal must be a pair"),
        ({"tilemap": [[0]]}, TypeError, "tilemap must be a TileMap"),
        ({"method": "best"}, ValueError, "a_star, got 'best'"),
        ({"method": None}, TypeError, "method"),
        ({"heuristic_weight": -0.5}, ValueError, "heuristic_weight must be 0 or more"),
        ({"heuristic_weight": math.nan}, ValueError, "heuristic_weight"),
    ],
)
def test_a_bad_request_is_refused_at_the_call(search, change, error, words):
    with pytest.raises(error, match=words):
        search(**{"tilemap": level("...#. ....."), "start": (0, 0), "goal": (4, 0), **change})


@pytest.mark.parametrize("file", scenario_files() or [None], ids=lambda file: file and file.name)
def test_published_optimal_lengths(file):
    if file is None:
        pytest.skip("set MOVINGAI_MAPS to a folder of Moving AI .map and .scen files")
    tilemap, published = read_scenario(file)
    for start, goal, length in spread(published, 12):
        path = find_path(tilemap, start, goal, diagonal=True)
        assert path.cost == pytest.approx(length, abs=0.006)
