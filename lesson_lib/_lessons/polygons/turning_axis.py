"""Two polygons, their shadows on one axis, and a graph of the gap at every angle."""

import functools
from collections.abc import Mapping
from typing import Any

from ipywidgets import Dropdown

from lesson_lib._support.catalogues import later
from lesson_lib.any_shape import overlaps
from lesson_lib.language import tr
from lesson_lib.live import (
    Handle,
    LiveFigure,
    Pen,
    add_plot,
    add_stage,
    colors,
    lamp,
    num,
    sheet,
    slider,
    verdict,
)
from lesson_lib.live._caption import nums_for
from lesson_lib.polygons import axes, shadow
from lesson_lib.shapes import Polygon
from lesson_lib.vector import Vec2

_MIDDLE, _RING = Vec2(50, 50), 38  # the axis is drawn touching a ring round the shapes
_COLORS = {"a": colors.SECOND, "b": colors.FIRST}
_OUTLINES = {
    later("triangle"): [(-12, -12), (20, -12), (-12, 20)],
    later("square"): [(-11, -11), (11, -11), (11, 11), (-11, 11)],
    later("pentagon"): [(0, -21), (20, -6), (12, 17), (-12, 17), (-20, -6)],
    later("pebble"): [(-6, -5), (7, -3), (0, 7)],
}


def turning_axis() -> LiveFigure:
    """Turn an axis and watch the shadows part."""
    fig = sheet()
    ax = add_stage(fig, (4, 4, 382, 382), (-7, 107), (-7, 107), numbers=False)
    graph = add_plot(
        fig,
        (428, 40, 222, 296),
        (-9, 189),
        (-45, 45),
        xlabel=tr("axis angle"),
        title=tr("The gap on every axis"),
    )
    graph.set_xticks([0, 45, 90, 135, 180], ["0°", "45°", "90°", "135°", "180°"])
    pen, plotter = Pen(ax), Pen(graph)
    pen.circles([_MIDDLE], _RING, colors.GRID, fill=0, width=1.5)
    plotter.polygon([(-9, 0), (189, 0), (189, 99), (-9, 99)], colors.CLEAR, fill=0.1, width=0)
    plotter.line([(-9, 0), (189, 0)], colors.CLEAR, width=1.5)

    def draw(**values: Any) -> list[Any]:
        a, b, angle = _polygon("a", values), _polygon("b", values), values["angle"]
        gap = _draw_shadows(pen, a, b, Vec2(1, 0).rotated(angle))
        for name, shape in ("b", b), ("a", a):
            pen.shape(shape, _COLORS[name], width=3)
            place = values[f"{name}_x"], values[f"{name}_y"]
            pen.label(place, name, _COLORS[name], size=15, bold=True, offset=(-15, -9))
        _draw_square_edges(pen, a, b, angle)
        plotter.line([(angle % 180, -99), (angle % 180, 99)], colors.MEASURE, width=2)
        gaps = _draw_graph(plotter, a, b)
        hit = overlaps(a, b)
        counts = {"gaps": sum(gap >= 0 for gap in gaps), "edges": len(gaps)}
        here = (
            tr("On this axis the shadows overlap by {size}.", size=nums_for(bool, -gap)[0])
            if gap < 0
            else tr("On this axis the shadows are parted. The gap is {size}.", size=num(gap))
        )
        tally = tr("Edges whose axis parts the shadows: {gaps} of {edges}.", **counts)
        return [lamp(gap < 0, here), [verdict(hit), tally]]

    def next_edge(live: LiveFigure) -> None:
        corners = [_polygon(name, live.values).corners for name in "ab"]
        angles = sorted({round(axis.heading) % 180 for each in corners for axis, _ in axes(each)})
        now = live.values["angle"] % 180
        live.set(angle=next((angle for angle in angles if angle > now), angles[0]))

    controls = {"angle": slider(tr("axis angle"), 0, 0, 360, color=colors.MEASURE)}
    kinds = [(tr(kind), kind) for kind in _OUTLINES]
    for name, kind, x, y in ("a", "triangle", 38, 40), ("b", "square", 64, 62):
        color = _COLORS[name]
        controls |= {
            f"{name}_kind": Dropdown(options=kinds, value=kind, description=name),
            f"{name}_x": slider(f"{name} x", x, 20, 80, step=0.5, color=color),
            f"{name}_y": slider(f"{name} y", y, 20, 80, step=0.5, color=color),
            f"{name}_turn": slider(tr("{name} angle", name=name), 0, -180, 180, color=color),
        }
    return LiveFigure(
        fig,
        draw,
        controls,
        handles=[
            _handle("a"),
            _handle("b"),
            Handle(
                at=lambda angle: _MIDDLE + Vec2(0, -_RING).rotated(angle),
                move=lambda point: {"angle": ((point - _MIDDLE).heading + 90) % 360},
                color=colors.MEASURE,
            ),
        ],
        buttons={tr("Next edge"): next_edge},
        presets={
            tr("Narrow gap"): {"b_x": 55, "b_y": 55, "angle": 45},
            tr("Only b knows"): {"b_x": 70, "b_y": 34, "b_turn": 25, "angle": 25},
            tr("Touching"): {"b_x": 54, "b_y": 54, "angle": 45},
            tr("One inside"): {"a_kind": "pebble", "a_x": 45, "a_y": 55}
            | {"b_kind": "pentagon", "b_x": 50, "b_y": 46},
        },
        description=tr(
            "Two convex polygons cast shadows on an axis that can be turned. Beside them, a "
            "graph shows the gap between the shadows at every angle, with a mark for each edge."
        ),
    )


def _polygon(name: str, values: Mapping[str, Any]) -> Polygon:
    return _placed(*(values[f"{name}_{part}"] for part in ("kind", "x", "y", "turn")))


@functools.lru_cache(maxsize=4)
def _placed(kind: str, x: float, y: float, turn: float) -> Polygon:
    return Polygon(Vec2(*point).rotated(turn) + Vec2(x, y) for point in _OUTLINES[kind])


def _handle(name: str) -> Handle:
    x, y = f"{name}_x", f"{name}_y"
    return Handle(x, y, shape=lambda **values: _polygon(name, values), color=_COLORS[name])


def _gap(a: Polygon, b: Polygon, axis: Vec2, origin: Vec2 = _MIDDLE) -> float:
    """The room between the shadows. Where they overlap it is negative."""
    (a_low, a_high), (b_low, b_high) = (shadow(each.corners, axis, origin) for each in (a, b))
    return max(b_low - a_high, a_low - b_high) / axis.length


def _draw_shadows(pen: Pen, a: Polygon, b: Polygon, axis: Vec2) -> float:
    """The axis, the light falling on it at right angles, and both shadows. Returns their gap."""
    out = axis.rotated(-90)

    def at(along: float, away: float) -> tuple[float, float]:
        return 50 + axis.x * along + out.x * away, 50 + axis.y * along + out.y * away

    def band(low: float, high: float, near: float, far: float) -> list[tuple[float, float]]:
        return [at(low, near), at(high, near), at(high, far), at(low, far)]

    pen.line([at(-90, _RING), at(90, _RING)], colors.MEASURE, width=2)
    spans = [shadow(shape.corners, axis, _MIDDLE) for shape in (a, b)]
    for shape, span, color, lane in zip((a, b), spans, _COLORS.values(), (3.5, 7), strict=True):
        ends = [pick(shape.corners, key=axis.dot) for pick in (min, max)]
        tips = [at(spot, _RING + lane) for spot in span]
        pen.lines(zip(ends, tips, strict=True), color, width=1, alpha=0.6)
        pen.polygon(band(*span, _RING + lane, _RING + lane + 2.8), color, fill=1, width=0)
    start, end = max(spans[0][0], spans[1][0]), min(spans[0][1], spans[1][1])
    gap = round(_gap(a, b, axis), 9)  # a slanting axis is never quite exact
    if gap < 0:
        pen.polygon(band(start, end, _RING + 2.7, _RING + 10.6), colors.HIT, fill=0, width=2.5)
    else:
        pen.polygon(band(end, start, -90, 90), colors.CLEAR, fill=0.16, width=1.5, dashed=True)
    return gap


def _draw_square_edges(pen: Pen, a: Polygon, b: Polygon, angle: float) -> None:
    """Light up the edges whose axis this is."""
    lit = [
        (start, start + axis.rotated(90))
        for axis, start in axes(a.corners) + axes(b.corners)
        if round(axis.heading) % 180 == angle % 180
    ]
    if lit:
        pen.lines(lit, colors.MEASURE, width=5)


def _draw_graph(pen: Pen, a: Polygon, b: Polygon) -> list[float]:
    """The gap against the angle, with a mark for each edge. Returns the edges' gaps."""
    marks = [
        [(axis.heading % 180, _gap(a, b, axis, start)) for axis, start in axes(shape.corners)]
        for shape in (a, b)
    ]
    between = [(angle, _gap(a, b, axis)) for angle, axis in _sample_axes()]
    pen.line(sorted(between + marks[0] + marks[1]), colors.INK, width=2)
    for places, color, marker, size in zip(
        marks[::-1], (_COLORS["b"], _COLORS["a"]), "so", (12, 9), strict=True
    ):
        again = [(180, gap) for angle, gap in places if angle == 0]  # 180° is the same axis as 0°
        pen.dots(places + again, color, marker=marker, size=size)
    return [gap for _, gap in marks[0] + marks[1]]


@functools.cache
def _sample_axes() -> list[tuple[float, Vec2]]:
    return [(angle, Vec2(1, 0).rotated(angle)) for angle in range(0, 181, 4)]
