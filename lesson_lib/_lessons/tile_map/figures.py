"""Lesson 05: a player on a tile map, objects that share cells, and from pixels to cells."""

from typing import Any

from lesson_lib import _checks
from lesson_lib._lessons.shared import levels
from lesson_lib._lessons.shared.board import Board, middles
from lesson_lib._lessons.shared.drawing import Movable, keep_within, pair
from lesson_lib._lessons.shared.tiles import draw_tiles
from lesson_lib._lessons.tile_map.walk import Walk
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, num, sheet, slider, verdict
from lesson_lib.shapes import Rect
from lesson_lib.tilemap import TileMap, grid_of

_TILE = 16  # pixels
_WINDOW = 11, 6  # the most tiles that the pixel figure shows


def walk(tilemap: TileMap | None = None) -> LiveFigure:
    """A player to walk round a small dungeon, or round your own."""
    return Walk(tilemap).figure()


def objects() -> LiveFigure:
    """Two objects of several tiles each. They collide when they share a cell."""
    fig = sheet()
    ax = add_stage(fig, (38, 26, 604, 352), (0, 1), (0, 1))
    ax.spines[:].set_visible(False)
    floor = Board([ax], TileMap([[0] * 10] * 6), margin=0.25).tilemap
    pen = Pen(ax)
    draw_tiles(pen, floor)
    parts = {"x": (0, 9), "y": (0, 5), "width": (1, 5), "height": (1, 4)}
    first = Movable("a", colors.FIRST, Rect, parts)
    second = Movable("b", colors.SECOND, Rect, parts)

    def draw(**values: int) -> list[Any]:
        a, b = (floor.cells_under(each.at(values)) for each in (first, second))
        shared = sorted(a & b)
        pen.cells(sorted(a - b), colors.FIRST, fill=0.22)
        pen.cells(sorted(b - a), colors.SECOND, fill=0.25)
        pen.cells(shared, colors.HIT, fill=0.9)
        for each, corner, inward in (first, 0, 19), (second, 1, -10):
            pen.shape(each.at(values), each.color, fill=0, width=3.5)
            place = each.at(values).corners[corner]
            pen.label(place, each.name, each.color, size=15, bold=True, offset=(inward, 10))
        for x, y in sorted(a | b):
            both = (x, y) in shared
            ink = colors.PAPER if both else colors.INK
            pen.label((x + 0.5, y + 0.66), f"{x}, {y}", ink, size=13, bold=both, halo=False)
        return [
            [verdict(bool(shared)), _sharing(shared)],
            tr("Cells of a: {a}. Cells of b: {b}.", a=len(a), b=len(b)),
        ]

    return LiveFigure(
        fig,
        draw,
        first.controls("a", 2, 1, 3, 2) | second.controls("b", 4, 2, 3, 3),
        handles=[first.handle(), second.handle()],
        on_change=lambda live, _: keep_within(live, floor.width, floor.height, "a_", "b_"),
        presets={
            tr("Side by side"): {"a_x": 1, "a_y": 2},
            tr("Corner to corner"): {"a_x": 1, "a_y": 0},
            tr("A cross"): {"a_x": 3, "a_y": 3, "a_width": 5, "a_height": 1}
            | {"b_x": 5, "b_width": 1},
        },
        description=tr(
            "Two objects on a grid, each with its cells lit and numbered. Shared cells are red."
        ),
    )


def _sharing(cells: list[tuple[int, int]]) -> str:
    if len(cells) > 3:
        return tr("They share {n} cells.", n=len(cells))
    listed = ", ".join(map(pair, cells))
    return tr("They share {cells}.", cells=listed) if cells else tr("They share no cell.")


def pixels(tilemap: TileMap | None = None) -> LiveFigure:
    """A box that moves by pixels over tiles of 16. Of a large map, it shows the top left."""
    if tilemap is not None:
        _checks.kind("tilemap", tilemap, TileMap)
    corner = grid_of(tilemap or levels.ROOM).walls[: _WINDOW[1], : _WINDOW[0]]
    level = TileMap(corner, tile_size=_TILE)
    right, bottom = level.width * _TILE, level.height * _TILE
    fig = sheet()
    limits = (-_TILE, right + _TILE), (-_TILE, bottom + _TILE)
    ax = add_stage(fig, (42, 26, 604, 354), *limits, grid=_TILE)
    ax.set(xticks=range(0, right + 1, _TILE), yticks=range(0, bottom + 1, _TILE))
    ax.set_facecolor("#f1f3f6")
    pen = Pen(ax)
    pen.shape(Rect(0, 0, right, bottom), colors.PAPER, fill=1, width=0)
    draw_tiles(pen, level)
    pen.shape(Rect(0, 0, right, bottom), colors.WALL, fill=0, width=1.5)

    def draw(x: int, y: int, width: int, height: int) -> list[Any]:
        box = Rect(x, y, width, height)
        under = sorted(level.cells_under(box))
        blocked = [cell for cell in under if level.is_blocked(cell)]
        pen.cells([c for c in under if c not in blocked], colors.MEASURE, size=_TILE, fill=0.16)
        pen.shape(box, colors.FIRST, fill=0.3, width=0)
        pen.cells(blocked, colors.HIT, size=_TILE, fill=0.9)
        pen.cells(under, colors.MEASURE, size=_TILE, fill=0, width=1.2)
        pen.shape(box, colors.FIRST, fill=0, width=3)
        crosses = [(across * _TILE, down * _TILE) for across, down in middles(blocked)]
        pen.dots(crosses, colors.PAPER, marker="X", size=14, rim=0)
        (left, top), (last_column, last_row) = under[0], under[-1]
        _number_tiles(pen, level, range(left, last_column + 1), range(top, last_row + 1))
        counts = tr("Cells under the box: {n}. Blocked: {k}.", n=len(under), k=len(blocked))
        across = _division(box.left, box.right, left, last_column)
        down = _division(box.top, box.bottom, top, last_row)
        return [
            [verdict(level.collides(box)), counts],
            tr("x from {low} to {high}  ÷ 16 →  {first} to {last}: columns {a} to {b}", **across),
            tr("y from {low} to {high}  ÷ 16 →  {first} to {last}: rows {a} to {b}", **down),
        ]

    presets = {
        tr("Touching a wall"): {"x": 92, "y": 30},
        tr("One pixel more"): {"x": 93, "y": 30},
        tr("Left of the map"): {"x": -4, "y": 17},
        tr("Corners all clear"): {"x": 102, "y": 24, "width": 36, "height": 32},
    }
    return LiveFigure(
        fig,
        draw,
        {
            "x": slider("x", min(37, right - 4), -_TILE, right, color=colors.FIRST),
            "y": slider("y", min(24, bottom - 4), -_TILE, bottom, color=colors.FIRST),
            "width": slider(tr("width"), 20, 2, min(56, right + 2 * _TILE), color=colors.FIRST),
            "height": slider(tr("height"), 20, 2, min(56, bottom + 2 * _TILE), color=colors.FIRST),
        },
        handles=[Handle("x", "y")],
        on_change=lambda live, _: keep_within(live, right + _TILE, bottom + _TILE, ""),
        presets=presets if tilemap is None else {},
        description=tr(
            "A box over a map of 16-pixel tiles. The cells under it are lit, "
            "and the blocked ones among them are red, with a cross."
        ),
    )


def _division(low: float, high: float, first: int, last: int) -> dict[str, str]:
    """The numbers of one axis, from pixels to tiles."""
    numbers = {"low": low, "high": high, "first": low / _TILE, "last": high / _TILE}
    return {name: num(value, 2) for name, value in (numbers | {"a": first, "b": last}).items()}


def _number_tiles(pen: Pen, level: TileMap, columns: range, rows: range) -> None:
    """Column and row numbers in the bottom and right margins, lit where the box is."""
    sides = (level.width, level.height, columns, 1), (level.height, level.width, rows, -1)
    for count, margin, lit, order in sides:
        for number in range(-1, count):
            place = ((number + 0.5) * _TILE, (margin + 0.5) * _TILE)[::order]
            color, size = (colors.MEASURE, 17) if number in lit else (colors.GHOST, 12)
            pen.label(place, num(number), color, size=size, bold=number in lit)
