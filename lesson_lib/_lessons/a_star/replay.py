"""A search recorded as it runs, so that a figure can show it at any step."""

from array import array
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from lesson_lib._lessons.shared import tiles
from lesson_lib._lessons.shared.board import Board, middles
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors, num
from lesson_lib.pathfinding import Path, Score, Step
from lesson_lib.tilemap import Cell, grid_of

_IN_FULL = 1000  # steps that are kept whole: all of them, on a map with room for numbers


class Replay:
    """Beyond its first steps it keeps a few numbers for each cell reached, and no pictures."""

    def __init__(self, steps: Iterator[Step]) -> None:
        self.path: Path | None = None
        self.finished = False
        self._first = next(steps)
        self._steps: Iterator[Step] = chain([self._first], steps)
        self._early: list[Step] = []
        self._visits = array("i")  # x, y, x, y, ...
        self._openings = array("i", self._first.cell)
        self._openings_by = array("i", [2])  # how long `_openings` was after each step

    def __len__(self) -> int:
        return len(self._visits) // 2

    def advance(self, count: int) -> None:
        """Run the search for `count` more steps, or to its end."""
        wanted = len(self) + count
        for step in islice(self._steps, count):
            self._visits.extend(step.cell)
            for score in step.opened:
                self._openings.extend(score.cell)
            self._openings_by.append(len(self._openings))
            self.path = step.path
            if len(self._early) < _IN_FULL:
                self._early.append(step)
        self.finished = len(self) < wanted or self.path is not None
        if self.finished:
            self._steps = iter(())  # lets go of the search's own tables

    def is_over_at(self, step: int) -> bool:
        return self.finished and step >= len(self)

    def visited(self, step: int) -> NDArray[np.intc]:
        """The cells visited in the first `step` steps, in order."""
        return np.array(self._visits[: 2 * step]).reshape(-1, 2)

    def reached(self, step: int) -> NDArray[np.intc]:
        """The visited cells and the frontier together, some of them more than once."""
        return np.array(self._openings[: self._openings_by[min(step, len(self))]]).reshape(-1, 2)

    def visit(self, step: int) -> Step | None:
        """What happened in a step, counting from 1, if it is early enough to be kept whole."""
        return self._early[step - 1] if 0 < step <= len(self._early) else None

    def scores(self, step: int) -> list[Score]:
        """The latest g, h and f of each cell reached, in the order they were first reached."""
        scores = [self._first, *(score for each in self._early[:step] for score in each.opened)]
        return list({score.cell: score for score in scores}.values())


# How a search looks: visited cells, the frontier, the path, and the numbers in the cells.

_FRONTIER, _FRONTIER_EDGE = "#ffe27a", "#a88400"
_VISITED_FILL = 0.2
_ON_IMAGE = tiles.palette("#d9b3e3", "#a3778f", "#f2b900")  # visited floor, visited mud, frontier


def draw_search(pen: Pen, board: Board, replay: Replay | None, step: int) -> None:
    """The map, with the cells that the search has visited by `step`, and its frontier."""
    tilemap, thin = board.tilemap, tiles.stride(board.tilemap)
    walls, muddy = grid_of(tilemap).walls[::thin, ::thin], grid_of(tilemap).muddy[::thin, ::thin]
    state = np.zeros(walls.shape, np.uint8)
    if replay is not None:
        for code, cells in (1, replay.reached(step)), (2, replay.visited(step)):
            state[cells[:, 1] // thin, cells[:, 0] // thin] = code
    frontier, visited = state == 1, (state == 2) & ~walls
    if tilemap.width * tilemap.height > tiles.FEW_CELLS:
        pixels = tiles.tile_pixels(tilemap)
        pixels[visited], pixels[visited & muddy], pixels[frontier] = _ON_IMAGE
        pen.image(pixels, (0, 0, tilemap.width, tilemap.height))
        return
    tiles.draw_tiles(pen, tilemap, size=1)
    pen.cells(tiles.cells_of(visited), colors.MEASURE, fill=_VISITED_FILL)
    # The frontier's squares are a little smaller than their cells, and let mud show through.
    side = 0.9 if board.has_room_for_numbers else 0.62
    dry, wet = ((tiles.cells_of(frontier & on) + (1 - side) / 2) / side for on in (~muddy, muddy))
    pen.cells(dry, _FRONTIER, size=side, fill=1)
    pen.cells(dry, _FRONTIER_EDGE, size=side, fill=0, width=1)
    pen.cells(wet, _FRONTIER, size=side, fill=0.3, width=2)


def draw_path(pen: Pen, cells: tuple[Cell, ...], *, width: float = 4) -> None:
    pen.line(middles(cells), colors.PAPER, width=width + 2.5)
    pen.line(middles(cells), colors.MEASURE, width=width)


def draw_ends(pen: Pen, ends: tuple[Cell, Cell], *, width: float = 3) -> None:
    for cell, color in zip(ends, (colors.FIRST, colors.SECOND), strict=True):
        pen.cells([cell], color, fill=0, width=width)


def draw_scores(pen: Pen, scores: list[Score]) -> None:
    """In each cell g + h above f, and a small arrow back to the cell that it was reached from."""
    for score in scores:
        x, y = score.cell
        pen.label((x + 0.5, y + 0.29), f"{num(score.g)}+{num(score.h)}", size=11, halo=False)
        pen.label((x + 0.5, y + 0.63), num(score.f), size=16, bold=True, halo=False)
    for (dx, dy), marker in {(1, 0): ">", (-1, 0): "<", (0, 1): "v", (0, -1): "^"}.items():
        cells = [s.cell for s in scores if s.came_from == (s.cell[0] + dx, s.cell[1] + dy)]
        edges = [(x + dx / 2, y + dy / 2) for x, y in middles(cells)]
        pen.dots(edges, colors.MEASURE, marker=marker, size=9, rim=0.8)


def draw_key(pen: Pen, y: float) -> None:
    """What the colours mean, in a row, on axes that count pixels."""
    words = tr("start"), tr("goal"), tr("visited"), tr("frontier"), tr("mud"), tr("path")
    places = 50, 140, 225, 335, 455, 545
    squares = [[(x / 16, (y - 8) / 16)] for x in places]
    pen.cells(squares[0], colors.FIRST, size=16, fill=1)
    pen.cells(squares[1], colors.SECOND, size=16, fill=1)
    pen.cells(squares[2], colors.MEASURE, size=16, fill=_VISITED_FILL)
    pen.cells(squares[3], _FRONTIER, size=16, fill=1)
    pen.cells(squares[3], _FRONTIER_EDGE, size=16, fill=0, width=1)
    pen.cells(squares[4], colors.MUD, size=16, fill=1)
    pen.line([(places[5], y), (places[5] + 16, y)], colors.MEASURE, width=4)
    for x, word in zip(places, words, strict=True):
        pen.label((x + 23, y), word, align="left", halo=False)
