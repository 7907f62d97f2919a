"""Lesson 02: two circles, the triangle between their centres, and two bars to compare."""

from typing import Any

from ipywidgets import Checkbox

from lesson_lib._lessons.shared import drawing
from lesson_lib._lessons.shared.drawing import CIRCLE, HEIGHT, WIDTH, Movable, band
from lesson_lib.collision import circles_overlap
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure, Pen, add_stage, colors, num, sheet, verdict
from lesson_lib.shapes import Circle

_A, _B = Movable("a", colors.FIRST, Circle, CIRCLE), Movable("b", colors.SECOND, Circle, CIRCLE)


def distance() -> LiveFigure:
    """Two circles to drag, with the distance as a bar beside the two radii end to end."""
    fig = sheet(height=410)
    screen = add_stage(fig, (102, 24, 540, 315), (0, WIDTH), (0, HEIGHT), grid=20)
    ruler = add_stage(fig, (102, 344, 540, 63), (0, WIDTH), (0, 14), numbers=False)
    ruler.set_axis_off()
    pen, bars, names = Pen(screen), Pen(ruler), Pen(ruler, clip=False)
    names.label((0, 4), tr("distance"), colors.MEASURE, align="right", offset=(-6, 0), bold=True)
    names.label((0, 10), "r₁ + r₂", align="right", offset=(-6, 0), bold=True)

    def draw(boxes: bool, **values: int) -> list[Any]:
        a, b = _A.at(values), _B.at(values)
        offset, reach, hit = b.center - a.center, a.radius + b.radius, circles_overlap(a, b)
        if boxes:
            drawing.draw_square_round(pen, a, _A.color)
            drawing.draw_square_round(pen, b, _B.color)
        pen.shape(b, _B.color, width=3)
        pen.shape(a, _A.color, width=3)
        pen.line([a.center, b.center], colors.MEASURE, width=3.5)
        drawing.draw_legs(pen, a.center, b.center, f"dx = {num(offset.x)}", f"dy = {num(offset.y)}")
        _draw_bars(bars, a, b, hit)
        sums = {"distance": num(offset.length, 2), "sign": "<" if hit else "≥", "reach": reach}
        return [
            [verdict(hit), tr("distance {distance} {sign} {reach} = r₁ + r₂", **sums)],
            tr("With no root: {formula}", formula=drawing.squares_compared(offset, reach, hit)),
        ]

    controls = _A.controls("a", 32, 22, 14) | _B.controls("b", 72, 46, 20)
    controls["boxes"] = Checkbox(description=tr("Boxes round them"), indent=False)
    return LiveFigure(
        fig,
        draw,
        controls,
        handles=[_A.handle(), _B.handle()],
        presets={
            tr("Overlapping"): _A.values(48, 30, 14),
            tr("Touching"): _A.values(42, 30, 14),
            tr("Boxes would hit"): _A.values(45, 19, 14) | {"boxes": True},
            tr("One inside"): _A.values(52, 25, 8) | _B.values(68, 37, 30),
            tr("Same centre"): _A.values(72, 46, 14),
        },
        description=tr(
            "Two circles, with a right triangle between their centres. Below, one bar shows the "
            "distance and another the two radii end to end. The circles overlap when the distance "
            "is the shorter."
        ),
    )


def _draw_bars(pen: Pen, a: Circle, b: Circle, hit: bool) -> None:
    apart, reach = (b.center - a.center).length, a.radius + b.radius
    color, y = (colors.HIT, 4) if hit else (colors.CLEAR, 10)
    pen.polygon(band(0, apart, 2, 6), colors.MEASURE, fill=1, width=0)
    pen.polygon(band(0, a.radius, 8, 12), _A.color, fill=1, width=0)
    pen.polygon(band(a.radius, reach, 8, 12), _B.color, fill=1, width=0)
    pen.polygon(band(apart, reach, y - 2, y + 2), color, fill=0.25, width=0)
    pen.line([(reach, 0.5), (reach, 13.5)], colors.INK, width=1.5)
    size = num(abs(apart - reach), 2)
    words = tr("overlap {size}", size=size) if hit else tr("gap {size}", size=size)
    end = (min(max(apart, reach), WIDTH), y)
    pen.label(end, words, color, align="left", offset=(7, 0), bold=True, halo=False)
