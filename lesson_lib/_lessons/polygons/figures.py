"""Lesson 11: shadows on an axis that turns, every pair of shapes, and why a dent is refused."""

import functools
from typing import Any

from lesson_lib._lessons.shared import drawing
from lesson_lib._lessons.shared.drawing import HEIGHT, WIDTH, Movable, draw_shape, pair
from lesson_lib.any_shape import closest_point, overlaps
from lesson_lib.language import in_english, tr
from lesson_lib.live import Handle, LiveFigure, Pen, add_plot, colors, lamp, num, slider, verdict
from lesson_lib.live.caption import nums_for
from lesson_lib.polygons import axes, polygons_overlap, shadow
from lesson_lib.separation import contact
from lesson_lib.shapes import Circle, Polygon, Rect, RotatedRect, Segment, Shape, shifted
from lesson_lib.vector import Vec2

# Two polygons, their shadows on one axis, and a graph of the gap at every angle.

_MIDDLE, _RING = Vec2(50, 50), 38  # the axis is drawn touching a ring round the shapes
_COLORS = {"a": colors.SECOND, "b": colors.FIRST}
_SAMPLE_AXES = [(angle, Vec2(1, 0).rotated(angle)) for angle in range(0, 181, 4)]
_OUTLINES = {
    in_english(tr("triangle")): [(-12, -12), (20, -12), (-12, 20)],
    in_english(tr("square")): [(-11, -11), (11, -11), (11, 11), (-11, 11)],
    in_english(tr("pentagon")): [(0, -21), (20, -6), (12, 17), (-12, 17), (-20, -6)],
    in_english(tr("pebble")): [(-6, -5), (7, -3), (0, 7)],
}


def turning_axis() -> LiveFigure:
    """Turn an axis and watch the shadows part."""
    parts = {"kind": _OUTLINES, "x": (20, 80), "y": (20, 80), "turn": (-180, 180)}
    first, second = (Movable(*each, _placed, parts, step=0.5) for each in _COLORS.items())
    fig, pen = drawing.pen_on_sheet((4, 4, 382, 382), (-7, 107), (-7, 107), numbers=False)
    graph = add_plot(fig, (428, 40, 222, 296), (-9, 189), (-45, 45), xlabel=tr("axis angle"))
    graph.title.set_text(tr("The gap on every axis"))
    graph.set_xticks([0, 45, 90, 135, 180], ["0°", "45°", "90°", "135°", "180°"])
    plotter = Pen(graph)
    pen.circles([_MIDDLE], _RING, colors.GRID, fill=0, width=1.5)
    plotter.polygon([(-9, 0), (189, 0), (189, 99), (-9, 99)], colors.CLEAR, fill=0.1, width=0)
    plotter.line([(-9, 0), (189, 0)], colors.CLEAR, width=1.5)

    def draw(**values: Any) -> list[Any]:
        a, b, angle = first.at(values), second.at(values), values["angle"]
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
            else tr("On this axis the shadows do not overlap. The gap is {size}.", size=num(gap))
        )
        tally = tr("Edges whose axis shows a gap: {gaps} of {edges}.", **counts)
        return [lamp(gap < 0, here), [verdict(hit), tally]]

    def next_edge(live: LiveFigure) -> None:
        corners = [each.at(live.values).corners for each in (first, second)]
        angles = sorted({round(axis.heading) % 180 for each in corners for axis, _ in axes(each)})
        now = live.values["angle"] % 180
        live.set(angle=next((angle for angle in angles if angle > now), angles[0]))

    controls = {"angle": slider(tr("axis angle"), 0, 0, 360, color=colors.MEASURE)}
    controls |= first.controls("a", "triangle", 38, 40, 0)
    controls |= second.controls("b", "square", 64, 62, 0)
    return LiveFigure(
        fig,
        draw,
        controls,
        handles=[
            first.handle(),
            second.handle(),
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


@functools.lru_cache(maxsize=4)
def _placed(kind: str, x: float, y: float, turn: float) -> Polygon:
    return Polygon(Vec2(*point).rotated(turn) + Vec2(x, y) for point in _OUTLINES[kind])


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
    pen.lines(lit, colors.MEASURE, width=5)


def _draw_graph(pen: Pen, a: Polygon, b: Polygon) -> list[float]:
    """The gap against the angle, with a mark for each edge. Returns the edges' gaps."""
    marks = [
        [(axis.heading % 180, _gap(a, b, axis, start)) for axis, start in axes(shape.corners)]
        for shape in (a, b)
    ]
    between = [(angle, _gap(a, b, axis)) for angle, axis in _SAMPLE_AXES]
    pen.line(sorted(between + marks[0] + marks[1]), colors.INK, width=2)
    for places, name, marker, size in (marks[1], "b", "s", 12), (marks[0], "a", "o", 9):
        again = [(180, gap) for angle, gap in places if angle == 0]  # 180° is the same axis as 0°
        pen.dots(places + again, _COLORS[name], marker=marker, size=size)
    return [gap for _, gap in marks[0] + marks[1]]


# Any shape against any other, and an outline with a dent.

_KINDS = [
    *map(in_english, [tr("point"), tr("segment"), tr("circle"), tr("rectangle"), tr("polygon")])
]
_OUTLINE = [(-24, -8), (-4, -22), (22, -12), (24, 10), (-12, 20)]


def any_pair() -> LiveFigure:
    """`overlaps`, `contact` and `closest_point` on two shapes of any kind."""
    fig, pen = drawing.pen_on_stage(WIDTH, HEIGHT, grid=20)
    parts = {"kind": _KINDS, "x": (0, WIDTH), "y": (0, HEIGHT), "angle": (-180, 180)}
    first, second = (Movable(*each, _shape, parts) for each in _COLORS.items())

    def draw(**values: Any) -> list[Any]:
        a, b = first.at(values), second.at(values)
        grip = Vec2(values["b_x"], values["b_y"])
        closest = closest_point(a, grip)
        draw_shape(pen, a, colors.SECOND)
        draw_shape(pen, b, colors.FIRST)
        if way := contact(a, b):
            draw_shape(pen, shifted(b, way.normal * way.depth), colors.FIRST, ghost=True)
            pen.arrow(grip, grip + way.normal * way.depth, colors.MEASURE, width=3.5)
            depth, normal = num(way.depth), pair(way.normal, 2)
            found = tr("normal {normal}, depth {depth}", normal=normal, depth=depth)
        else:
            pen.line([grip, closest], colors.MEASURE, width=1.5, dashed=True)
            pen.dots([closest], colors.MEASURE, marker="D")
            found = "contact(a, b) → None"
        for name, color, side in ("a", colors.SECOND, -1), ("b", colors.FIRST, 1):
            place = values[f"{name}_x"], values[f"{name}_y"]
            pen.label(place, name, color, size=16, bold=True, offset=(15 * side, -14 * side))
        return [
            [verdict(overlaps(a, b)), found],
            tr("The closest point of a to the blue grip is {point}.", point=pair(closest)),
        ]

    on_the_line = {"a_kind": "segment", "b_x": 58, "b_y": 38}
    return LiveFigure(
        fig,
        draw,
        first.controls("a", "polygon", 46, 38, 0) | second.controls("b", "segment", 88, 28, 60),
        handles=[second.handle(), first.handle()],
        presets={
            tr("Segment inside"): {"b_x": 48, "b_y": 31, "b_angle": 0},
            tr("Crossing"): on_the_line | {"b_x": 54, "b_y": 31, "b_angle": 75},
            tr("A T shape"): on_the_line | {"b_y": 20, "b_angle": 90},
            tr("Point on line"): on_the_line | {"b_kind": "point"},
            tr("With a radius"): on_the_line | {"b_kind": "circle"},
        },
        on_change=drawing.lock_idle_angles,
        description=tr(
            "Two shapes, each a point, segment, circle, rectangle or polygon, with the closest "
            "point while they are apart and the shortest way out while they overlap."
        ),
    )


def _shape(kind: str, x: float, y: float, angle: float) -> Shape:
    center, arm = Vec2(x, y), Vec2(18, 0).rotated(angle)
    if kind == "point":
        return center
    if kind == "segment":
        return Segment(center - arm, center + arm)
    if kind == "circle":
        return Circle(x, y, 8)
    if kind == "rectangle":
        return RotatedRect(Rect(x - 16, y - 9, 32, 18), angle)
    return Polygon(center + Vec2(*point).rotated(angle) for point in _OUTLINE)


def dent() -> LiveFigure:
    """An outline with one corner to drag, which `Polygon` accepts only while it is convex."""
    fig, pen = drawing.pen_on_stage(WIDTH, 50, grid=10)
    key, labels = Rect(55, 9, 10, 8), (tr("corner x"), tr("corner y"))

    def draw(x: int, y: int) -> list[Any]:
        points = [Vec2(*point) for point in [(30, 12), (x, y), (90, 12), (84, 42), (36, 42)]]
        draw_shape(pen, key, colors.FIRST)
        try:
            outline = Polygon(points)
        except ValueError as error:
            pen.polygon(points, colors.HIT, fill=0.12, width=3)
            fooled = tr("The shadows overlap on every axis.")
            lost = fooled if polygons_overlap(points, key.corners) else ""
            reason = str(error).partition(", but ")[2].partition(":")[0]
            refused = [verdict(True, tr("Refused")), tr("It is not convex."), lost]
            return [refused, f"ValueError: … {reason}"]
        draw_shape(pen, outline, colors.SECOND)
        return [
            [verdict(False, tr("Convex")), tr("The shadows can be trusted.")],
            f"overlaps(outline, box) → {overlaps(outline, key)}",
        ]

    return LiveFigure(
        fig,
        draw,
        drawing.place_sliders((60, 32), [(0, WIDTH), (0, 50)], 1, labels, colors.SECOND),
        handles=[Handle("x", "y", color=colors.SECOND)],
        presets={tr("Convex"): {"y": 3}, tr("Straight"): {"y": 12}, tr("Crossed"): {"y": 49}},
        description=tr(
            "A five-sided outline with a dent, and a small box that sits in the dent without "
            "touching it. The dented corner can be moved."
        ),
    )
