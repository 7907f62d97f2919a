"""Live figures for exercises on a grid: the student's answer over the right one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lesson_lib._lessons.shared.board import middles
from lesson_lib._lessons.shared.tiles import draw_tiles, fit_axes
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._pictures import NoAnswer
from lesson_lib.exercises._values import as_text, shorten
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_stage, colors, sheet, slider
from lesson_lib.tilemap import TileMap

_Draw = Callable[[Pen, Case, Any, Any], None]


@dataclass(frozen=True)
class MapView:
    """For a case that is a map, then cells. The first `movable` of the cells get sliders."""

    draw_answers: _Draw
    movable: int = 1
    anywhere: bool = False  # whether a cell may be in a wall or off the map
    spell: Callable[[Case, Any], str] = lambda _, answer: shorten(as_text(answer), 60)

    def live(self, function: Function, solution: Function, case: Case) -> LiveFigure:
        fig, tilemap = sheet(height=340), _map_of(case)
        ax = add_stage(fig, (38, 26, 604, 304), (0, 1), (0, 1))
        fit_axes(ax, tilemap, margin=1.2)
        pen = Pen(ax)
        draw_tiles(pen, tilemap)
        beyond, controls, handles = int(self.anywhere), {}, []
        labels = [(tr("start x"), tr("start y")), (tr("goal x"), tr("goal y"))]
        for place in range(self.movable):
            color, names = (colors.FIRST, colors.SECOND)[place], (f"x{place}", f"y{place}")
            words = labels[place] if self.movable > 1 else "xy"
            sides = tilemap.width, tilemap.height
            for name, word, value, side in zip(names, words, case[1 + place], sides, strict=True):
                low, high = min(-beyond, value), max(side - 1 + beyond, value, 1)
                controls[name] = slider(word, value, low, high, color=color)
            handles.append(Handle(*names, at=_in_corner(*names), color=color))

        def draw(**values: int) -> list[str]:
            cells = [(values[f"x{place}"], values[f"y{place}"]) for place in range(self.movable)]
            if not self.anywhere and any(map(tilemap.is_blocked, cells)):
                return [tr("Choose a floor cell."), " "]
            moved = (case[0], *cells, *case[1 + self.movable :])
            return compare(pen, self.draw_answers, self.spell, function, solution, moved)

        return LiveFigure(fig, draw, controls, handles=handles, description=legend())


def _map_of(case: Case) -> TileMap:
    return case[0] if isinstance(case[0], TileMap) else TileMap(case[0])


def _in_corner(x: str, y: str) -> Callable[..., tuple[float, float]]:
    return lambda **values: (values[x], values[y])


def legend() -> str:
    return tr("The right answer is green. Yours is drawn over it in red.")


def compare(
    pen: Pen, draw: _Draw, spell: Function, function: Function, solution: Function, case: Case
) -> list[str]:
    expected = solution(*case)
    try:
        got = function(*case)
        yours = tr("Yours, in red: {answer}", answer=spell(case, got))
    except NoAnswer as trouble:
        got, yours = None, str(trouble)
    draw(pen, case, got, expected)
    return [tr("Right, in green: {answer}", answer=spell(case, expected)), yours]


def count_cells(_case: Case, cells: Any) -> str:
    return "None" if cells is None else _so_many_cells(len(cells))


def _so_many_cells(count: int) -> str:
    return tr("1 cell") if count == 1 else tr("{n} cells", n=count)


def draw_sets(pen: Pen, got: Any, expected: Any, size: float = 1) -> None:
    pen.cells(sorted(expected), colors.CLEAR, size=size, fill=0.3, width=1.5)
    for cells, marker in ((got or set()) & expected, "o"), ((got or set()) - expected, "X"):
        places = [(x * size, y * size) for x, y in middles(sorted(cells)[:500])]
        pen.dots(places, colors.HIT, marker=marker, size=11 if marker == "o" else 20)


def draw_routes(pen: Pen, start: Any, got: Any, expected: Any) -> None:
    pen.line(middles(expected or []), colors.CLEAR, width=13, alpha=0.55)
    pen.line(middles((got or [])[:500]), colors.HIT, width=3)
    pen.dots(middles((got or [])[:500]), colors.HIT)
    pen.cells([start], colors.FIRST, fill=0, width=3.5)
