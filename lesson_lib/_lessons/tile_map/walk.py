"""Lesson 05's player, who looks a cell up before stepping into it."""

import math
from functools import partial
from typing import Any

from ipywidgets import Dropdown

from lesson_lib._lessons.shared import levels
from lesson_lib._lessons.shared.board import Board, brushes, floor_near, middles
from lesson_lib._lessons.shared.drawing import pair
from lesson_lib._lessons.shared.tiles import draw_tiles
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure, Pen, Pointer, add_stage, colors, sheet, slider, verdict
from lesson_lib.live.handles import ARROWS
from lesson_lib.shapes import Rect
from lesson_lib.tilemap import Cell, TileMap

_SIGNS = {"ArrowLeft": "←", "ArrowUp": "↑", "ArrowDown": "↓", "ArrowRight": "→"}


class Walk:
    """The sliders hold the cell that the player is asked to go to. A wall may refuse."""

    def __init__(self, tilemap: TileMap | None) -> None:
        self._fig = sheet()
        ax = add_stage(self._fig, (38, 26, 604, 354), (0, 1), (0, 1))
        ax.spines[:].set_visible(False)
        self.board = Board([ax], levels.ARTICLE, tilemap, margin=0.2)
        self.board.pieces = self
        self._pen = Pen(ax, clip=False)
        self._player = self._first_cell()
        self._refused: Cell | None = None
        x = slider(tr("go to x"), 0, -1, 1, color=colors.FIRST)
        y = slider(tr("go to y"), 0, -1, 1, color=colors.FIRST)
        self.board.pairs.append((x, y))
        self.board.load(self.board.home)
        x.value, y.value = self._player
        tools = [(tr("leads the player"), "walk"), *brushes()]
        pointer = Dropdown(options=tools, description=tr("pointer"))
        self._controls = {"x": x, "y": y, "brush": pointer}

    def figure(self) -> LiveFigure:
        cases = {
            tr("Into a wall"): (levels.ARTICLE, (3, 2), (4, 2)),
            tr("Row, then column"): (levels.ARTICLE, (1, 2), (1, 2)),
            tr("Off the left edge"): (levels.TUNNEL, (0, 2), (-1, 2)),
            tr("A diagonal gap"): (levels.ARTICLE, (7, 1), (8, 0)),
        }
        presets = {label: partial(self._place, *case) for label, case in cases.items()}
        live: LiveFigure = LiveFigure(
            self._fig,
            self._draw,
            self._controls,
            buttons={
                **{sign: partial(self._step, key=key) for key, sign in _SIGNS.items()},
                **self.board.history.buttons("walk"),
            },
            presets={} if self.board.home_is_own else presets,
            below=[self.board.panel(lambda: live)],
            on_pointer=self._point,
            on_key=self._step,
            on_change=lambda live, _: self._walk_to(live.values["x"], live.values["y"]),
            on_reset=self._start_again,
            description=tr(
                "A tile map with each cell's number, and a player. "
                "The player can step onto a 0, and is refused by a 1."
            ),
        )
        return live

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self._player,)

    def put(self, live: LiveFigure, tilemap: TileMap, cells: tuple[Cell, ...]) -> None:
        self._place(tilemap, cells[0], cells[0], live)

    def _point(self, live: LiveFigure, pointer: Pointer) -> None:
        if (tile := live.values["brush"]) != "walk":
            self.board.paint(pointer, tile)
            self._aim(live, *self._player)
        else:
            self._aim(live, math.floor(pointer.point.x), math.floor(pointer.point.y))

    def _first_cell(self) -> Cell:
        return floor_near(self.board.home, 0.25, 0.5) if self.board.home_is_own else (2, 2)

    def _start_again(self, live: LiveFigure) -> None:
        self.board.put_painting_away()
        self.put(live, self.board.home, (self._first_cell(),))

    def _place(self, tilemap: TileMap, player: Cell, aim: Cell, live: LiveFigure) -> None:
        self.board.load(tilemap)
        self._player = player
        self._aim(live, *aim)

    def _step(self, live: LiveFigure, key: str) -> None:
        (x, y), (dx, dy) = self._player, ARROWS.get(key, (0, 0))
        self._aim(live, x + dx, y + dy)

    def _aim(self, live: LiveFigure, x: int, y: int) -> None:
        live.set(x=x, y=y)
        self._walk_to(live.values["x"], live.values["y"])

    def _walk_to(self, aim_x: int, aim_y: int) -> None:
        """Step toward the aim, along the longer way first, until there or refused."""
        while True:
            x, y = self._player
            dx, dy = aim_x - x, aim_y - y
            steps = [(x + (dx > 0) - (dx < 0), y), (x, y + (dy > 0) - (dy < 0))]
            wanted = [c for c in steps[:: 1 if abs(dx) >= abs(dy) else -1] if c != self._player]
            free = [cell for cell in wanted if not self.board.tilemap.is_blocked(cell)]
            if not free:
                self._refused = wanted[0] if wanted else None
                return
            self._player = free[0]

    def _draw(self) -> list[Any]:
        pen, tilemap = self._pen, self.board.tilemap
        x, y = asked = self._refused or self._player
        draw_tiles(pen, tilemap, size=1)
        on_map = 0 <= x < tilemap.width and 0 <= y < tilemap.height
        if on_map:
            pen.cells([asked], colors.HIT, fill=0.9 if self._refused else 0)
            for line in Rect(0, y, tilemap.width, 1), Rect(x, 0, 1, tilemap.height):
                pen.shape(line, colors.MEASURE, fill=0.1, width=2)
        if self.board.cell_pixels >= 24:
            self._draw_numbers()
        self._draw_player()
        if not on_map:
            return self._off_the_map(x, y)
        value = tilemap.rows[y][x]
        lookup = tr("Row {y}, then column {x}: rows[{y}][{x}] is {value}.", x=x, y=y, value=value)
        if self._refused:
            words = tr("{cell} is a wall, so the player stays.", cell=pair(asked))
            return [[verdict(True, tr("Refused")), words], lookup]
        words = tr("The player is at {cell}.", cell=pair(asked))
        return [[verdict(bool(value), tr("Wall") if value else tr("Floor")), words], lookup]

    def _draw_numbers(self) -> None:
        size = min(16, self.board.cell_pixels * 0.45)
        for y, row in enumerate(self.board.tilemap.rows):
            for x, value in enumerate(row):
                on_floor = colors.INK if (x, y) in self.board.tilemap.mud else colors.GHOST
                ink, text = colors.GRID if value else on_floor, f"{value!s:.3}"
                self._pen.label((x + 0.5, y + 0.5), text, ink, size=size, halo=False)

    def _draw_player(self) -> None:
        """A face that looks at whatever refused it."""
        pen, (x, y) = self._pen, middles([self._player])[0]
        radius = max(0.38, 6 / self.board.cell_pixels)
        toward_x, toward_y = middles([self._refused or self._player])[0]
        dx, dy = toward_x - x, toward_y - y
        x, y = x + 0.1 * dx, y + 0.1 * dy
        pen.circles([(x, y)], radius, colors.FIRST, fill=1, width=0)
        eyes = [(x + side + 0.07 * dx, y - 0.06 + 0.07 * dy) for side in (-0.13, 0.13)]
        pen.circles(eyes, 0.1, colors.PAPER, fill=1, width=0)
        pupils = [(across + 0.04 * dx, down + 0.04 * dy) for across, down in eyes]
        pen.circles(pupils, 0.05, colors.INK, fill=1, width=0)
        if self._refused:
            pen.dots([(x + 0.45 * dx, y + 0.45 * dy)], colors.HIT, marker="X", size=18, rim=1.5)

    def _off_the_map(self, x: int, y: int) -> list[Any]:
        tilemap = self.board.tilemap
        words = tr("{cell} is off the map, so the player stays.", cell=pair((x, y)))
        if min(x, y) >= 0:
            trap = tr("Unchecked, rows[{y}][{x}] would raise IndexError.", x=x, y=y)
        else:
            far = x % tilemap.width, y % tilemap.height
            self._pen.shape(Rect(*far, 1, 1), colors.HIT, fill=0.25, width=3, dashed=True)
            cells = {"x": x, "y": y, "far": pair(far)}
            trap = tr("Unchecked, rows[{y}][{x}] would read {far}, on the far side.", **cells)
        return [[verdict(True, tr("Refused")), words], trap]
