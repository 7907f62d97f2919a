"""Lesson 01: two rectangles, and their shadows on both axes."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from markupsafe import Markup

from lesson_lib._lessons.shared.drawing import HEIGHT, RECT, WIDTH, Movable, pen_on_sheet
from lesson_lib.collision import rects_overlap
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure, Pen, colors, lamp, verdict
from lesson_lib.shapes import Rect

_A, _B = Movable("a", colors.FIRST, Rect, RECT), Movable("b", colors.SECOND, Rect, RECT)
_MARGIN = 10  # the strip above and left of the screen where the shadows fall
_LANES = (-6.8, -3.2)
_Span = tuple[float, float]
_Place = Callable[[float, float], tuple[float, float]]


def shadows() -> LiveFigure:
    """Two rectangles to drag, their shadows, and the four inequalities as lamps."""
    fig, pen = pen_on_sheet((38, 26, 604, 352), (-_MARGIN, WIDTH), (-_MARGIN, HEIGHT), grid=20)
    for strip in Rect(-_MARGIN, -_MARGIN, 200, _MARGIN), Rect(-_MARGIN, 0, _MARGIN, 200):
        pen.shape(strip, colors.GRID, fill=0.8, width=0)

    def draw(**values: int) -> list[Any]:
        a, b = _A.at(values), _B.at(values)
        _draw_shadows(pen, (a.left, a.right), (b.left, b.right), lambda x, y: (x, y))
        _draw_shadows(pen, (a.top, a.bottom), (b.top, b.bottom), lambda y, x: (x, y))
        for rect, movable in (b, _B), (a, _A):
            pen.shape(rect, movable.color, width=3)
        if hit := rects_overlap(a, b):
            left, top = max(a.left, b.left), max(a.top, b.top)
            right, bottom = min(a.right, b.right), min(a.bottom, b.bottom)
            pen.shape(Rect(left, top, right - left, bottom - top), colors.HIT, fill=0.7, width=0)
        pen.label((a.left, a.bottom), "a", _A.color, size=16, bold=True, offset=(10, -11))
        pen.label((b.right, b.top), "b", _B.color, size=16, bold=True, offset=(-10, 12))
        summary = [verdict(hit), tr("All four are lit.") if hit else tr("Not all four are lit.")]
        return [summary, _lamps(a, b, "left", "right"), _lamps(a, b, "top", "bottom")]

    return LiveFigure(
        fig,
        draw,
        _A.controls("a", 20, 10, 40, 20) | _B.controls("b", 50, 40, 40, 20),
        handles=[_A.handle(), _B.handle()],
        presets={
            tr("Overlapping"): _A.values(20, 30, 40, 20),
            tr("Touching"): _A.values(10, 35, 40, 20),
            tr("Corner to corner"): _A.values(60, 10, 36, 20) | _B.values(20, 30, 40, 20),
            tr("A cross"): _A.values(20, 30, 70, 12) | _B.values(50, 10, 12, 50),
            tr("One inside"): _A.values(50, 30, 16, 12) | _B.values(30, 16, 60, 42),
        },
        description=tr(
            "Two rectangles, a and b. Each casts a shadow on the x axis and on the y axis. "
            "They overlap only when both pairs of shadows do."
        ),
    )


def _lamps(a: Rect, b: Rect, low: str, high: str) -> list[str]:
    """One axis's lamps, each in a slot of one width, so that no number can move them."""
    slot = Markup('<span style="display:inline-block;width:15em">{}</span>')
    (a_low, a_high), (b_low, b_high) = map(attrgetter(low, high), (a, b))
    tests = ("a", a_low, "b", b_high), ("b", b_low, "a", a_high)
    return [slot.format(lamp(x < y, f"{p}.{low} {x} < {q}.{high} {y}")) for p, x, q, y in tests]


def _draw_shadows(pen: Pen, a: _Span, b: _Span, place: _Place) -> None:
    """One axis: `place` turns (along it, away from it) into a point."""

    def band(start: float, end: float, near: float, far: float) -> list[tuple[float, float]]:
        return [place(start, near), place(end, near), place(end, far), place(start, far)]

    for span, lane, color in zip((a, b), _LANES, (_A.color, _B.color), strict=True):
        pen.polygon(band(*span, lane - 1.4, lane + 1.4), color, fill=1, width=0)
    start, end = max(a[0], b[0]), min(a[1], b[1])
    if start < end:
        pen.polygon(band(start, end, 0, WIDTH), colors.HIT, fill=0.1, width=0)
        pen.polygon(band(start, end, -9.2, -0.8), colors.HIT, fill=0, width=2.5)
    else:  # light gets through, even if the slit has no width
        pen.polygon(band(end, start, -_MARGIN, WIDTH), colors.CLEAR, fill=0.13, width=0)
        edges = [(place(edge, -_MARGIN), place(edge, WIDTH)) for edge in (end, start)]
        pen.lines(edges, colors.CLEAR, dashed=True)
        far_side = place((start + end) / 2, HEIGHT - 3 if place(0, 1) == (0, 1) else WIDTH - 9)
        aside = (0, 0) if start - end > 7 else (0, -26) if place(0, 1) == (1, 0) else (44, 0)
        gap = tr("gap {size}", size=start - end)
        pen.label(far_side, gap, colors.CLEAR, size=13, bold=True, offset=aside)
