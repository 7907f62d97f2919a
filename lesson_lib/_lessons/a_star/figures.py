"""Lesson 06: one search step by step, four searches side by side, and a playground."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ipywidgets import Checkbox, Dropdown

from lesson_lib._lessons.a_star.replay import Replay, draw_ends, draw_path, draw_scores, draw_search
from lesson_lib._lessons.a_star.searching import Searching
from lesson_lib._lessons.shared import levels
from lesson_lib._lessons.shared.board import brushes, middles
from lesson_lib._lessons.shared.drawing import pair
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure, Pen, Pointer, colors, lamp, num, slider, verdict
from lesson_lib.pathfinding import find_path
from lesson_lib.tilemap import Cell, TileMap

_NAMES = {
    "breadth_first": tr("Breadth-first"),
    "dijkstra": tr("Dijkstra"),
    "greedy": tr("Greedy"),
    "a_star": tr("A*"),
}
_WHOLE_SHEET = 38, 24, 604, 334
_QUICK_TO_SEARCH = 2400  # cells of a map that is searched again, for its cheapest path


def steps(tilemap: TileMap | None = None) -> LiveFigure:
    """A* to play, step and rewind, with g, h and f in the cells when they are large enough."""
    search = Searching([_WHOLE_SHEET], tilemap, levels.CUP, ((1, 2), (7, 2)), "a_star")
    if tilemap is None:
        search.position = 1
    board, pen = search.board, Pen(search.board.axes[0], clip=False)

    def draw() -> list[Any]:
        replay, step = next(iter(search.replays), None), search.step
        draw_search(pen, board, replay, step)
        if replay is None:
            return [search.obstacle(), " "]
        path = replay.path if replay.is_over_at(step) else None
        latest = [(int(x), int(y)) for x, y in replay.visited(step)[-1:]]
        if board.has_room_for_numbers:
            pen.line(middles(path.cells if path else []), colors.MEASURE, width=34, alpha=0.25)
            pen.cells(latest, colors.MEASURE, fill=0, width=3)
            draw_ends(pen, search.cells, width=4)
            draw_scores(pen, replay.scores(step))
        elif path:
            draw_path(pen, path.cells, width=3)
        return [search.obstacle() or _outcome(replay, step), _latest_visit(replay, step, latest)]

    def step_by(count: int, live: LiveFigure) -> None:
        live.pause()
        search.go_to(live, search.step + count)

    presets = {
        tr("Mud"): search.preset(levels.BOG, (1, 2), (7, 2)),
        tr("Walled off"): search.preset(levels.WALLED_IN, (1, 2), (7, 2)),
        tr("Already there"): search.preset(levels.CUP, (1, 2), (1, 2)),
        tr("Lesson 05's map"): search.preset(levels.ARTICLE, (2, 2), (7, 1)),
    }
    return search.figure(
        draw,
        grip=(0.08, 0.92),
        buttons={tr("Back"): partial(step_by, -1), tr("Step"): partial(step_by, 1)},
        presets=presets if tilemap is None else {},
        description=tr(
            "A* on a small map. Each cell that it has reached shows g + h, and their sum f. "
            "Each step visits the frontier cell with the least f."
        ),
    )


def race(tilemap: TileMap | None = None) -> LiveFigure:
    """Breadth-first, Dijkstra, greedy and A* on one map, a step at a time each."""
    boxes = [(left, top, 316, 150) for top in (28, 210) for left in (8, 336)]
    search = Searching(boxes, tilemap, levels.MARSH, ((2, 4), (16, 4)), *_NAMES)
    pens, titles = [Pen(ax) for ax in search.board.axes], search.overlay

    def draw() -> list[Any]:
        replays: Sequence[Replay | None] = search.replays or (None,) * 4
        step = search.step
        for pen, replay, box, name in zip(pens, replays, boxes, _NAMES.values(), strict=True):
            draw_search(pen, search.board, replay, step)
            left, top, width, _ = box
            titles.label((left, top - 13), tr(name), bold=True, align="left", halo=False)
            if replay is not None:
                titles.label((left + width, top - 13), _tally(replay, step), size=11, align="right")
                if replay.is_over_at(step) and replay.path:
                    draw_path(pen, replay.path.cells, width=3)
        if obstacle := search.obstacle():
            return [obstacle, " "]
        costs = [r.path.cost if r.path and r.is_over_at(step) else None for r in search.replays]
        least = min((r.path.cost for r in search.replays if r.path), default=-1)
        names = [tr(name) for name in _NAMES.values()]
        return [
            tr("Which have found a cheapest path?") if least >= 0 else tr("There is no path."),
            [lamp(cost == least, name) for cost, name in zip(costs, names, strict=True)],
        ]

    presets = {
        tr("Open floor"): search.preset(TileMap([[0] * 19] * 9), (2, 4), (16, 4)),
        tr("A trap for greedy"): search.preset(levels.TRAP, (2, 4), (16, 4)),
        tr("No way through"): search.preset(levels.SEALED, (2, 4), (16, 4)),
    }
    return search.figure(
        draw,
        presets=presets if tilemap is None else {},
        description=tr(
            "Four searches of the same map: breadth-first, Dijkstra, greedy and A*. "
            "Each shows the cells it visited, its path, and that path's cost."
        ),
    )


def playground(tilemap: TileMap | None = None) -> LiveFigure:
    """Drag the start and the goal, paint walls and mud, and change the rules."""
    search = Searching([_WHOLE_SHEET], tilemap, levels.MEADOW, ((3, 5), (23, 5)))
    pen = Pen(search.board.axes[0])
    methods = [(tr(name), method) for method, name in _NAMES.items()]
    search.controls |= {
        "brush": Dropdown(options=brushes(), description=tr("pointer")),
        "method": Dropdown(options=methods, value="a_star", description=tr("search")),
        "heuristic_weight": slider(tr("weight of h"), 1, 0, 5, step=0.25, color=colors.MEASURE),
        "diagonal": Checkbox(description=tr("Diagonal moves"), indent=False),
        "cut_corners": Checkbox(description=tr("Diagonals may cut corners"), indent=False),
    }

    def draw() -> list[Any]:
        replay, step = next(iter(search.replays), None), search.step
        draw_search(pen, search.board, replay, step)
        draw_ends(pen, search.cells)
        if replay is not None and replay.path and replay.is_over_at(step):
            draw_path(pen, replay.path.cells)
        outcome = search.obstacle() or _outcome(search.replays[0], step)
        return [outcome, _against_the_best(search)]

    def paint(live: LiveFigure, pointer: Pointer) -> None:
        if pointer.ax is search.board.axes[0]:
            search.board.paint(pointer, live.values["brush"])
            search.refresh(live)

    def new_rules(live: LiveFigure, **values: Any) -> None:
        search.board.keep_painting()
        if search.board.painting:
            search.put(live, *search.board.painting)
        live.set(**values)

    corner = levels.FENCE, (2, 5), (8, 2)
    presets = {
        tr("Diagonals"): partial(new_rules, diagonal=True),
        tr("Corner cutting"): search.preset(*corner, diagonal=True, cut_corners=True),
        tr("Overestimate"): partial(new_rules, heuristic_weight=5),
        tr("Three sealed cells"): search.preset(levels.ARTICLE, (2, 2), (8, 3), diagonal=True),
    }
    return search.figure(
        draw,
        on_pointer=paint,
        buttons=search.board.history.buttons("search"),
        presets=presets if tilemap is None else {},
        description=tr(
            "A map to paint with walls and mud, with a start and a goal to drag. "
            "The visited cells and the path follow every change."
        ),
    )


def _outcome(replay: Replay, step: int) -> list[str]:
    if not replay.is_over_at(step):
        return [tr("Cells visited so far: {n}.", n=step)]
    if replay.path is None:
        words = tr("The frontier ran out. Cells visited: {n}.", n=len(replay))
        return [verdict(True, tr("No path")), words]
    words = tr("Cost {cost}. Cells visited: {n}.", cost=num(replay.path.cost, 2), n=len(replay))
    return [verdict(False, tr("Found")), words]


def _against_the_best(search: Searching) -> str:
    path = search.replays[0].path if search.replays and search.step == search.length else None
    if path is None:
        return " "
    values, tilemap = {name: c.value for name, c in search.controls.items()}, search.board.tilemap
    least, method = path.cost, values["method"]
    if method != "dijkstra" and (method != "a_star" or values["heuristic_weight"] > 1):
        if tilemap.width * tilemap.height > _QUICK_TO_SEARCH:
            return tr("With these settings, a cheaper path may exist.")
        moves = {name: values[name] for name in ("diagonal", "cut_corners")}
        least = (find_path(tilemap, *search.cells, **moves) or path).cost
    if path.cost <= least + 1e-9:
        return tr("No path is cheaper.")
    return tr("Not the best: the cheapest path costs {cost}.", cost=num(least, 2))


def _latest_visit(replay: Replay, step: int, latest: list[Cell]) -> str:
    if not latest:
        return tr("At first the frontier holds only the start.")
    if (score := replay.visit(step)) is None:
        return tr("Latest visit: {cell}", cell=pair(latest[0]))
    words = tr("Latest visit: {cell}, with f = g + h = {g} + {h} = {f}")
    return tr(words, cell=pair(score.cell), g=num(score.g), h=num(score.h), f=num(score.f))


def _tally(replay: Replay, step: int) -> str:
    if replay.is_over_at(step) and replay.path:
        return tr("visited {n}, cost {cost}", n=len(replay), cost=num(replay.path.cost))
    return tr("visited {n}", n=min(step, len(replay)))
