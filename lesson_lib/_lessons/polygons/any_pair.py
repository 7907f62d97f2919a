"""Any shape against any other, and an outline with a dent."""

from collections.abc import Mapping
from typing import Any

from ipywidgets import Dropdown

from lesson_lib._lessons.shared.convex import draw_shape, pair
from lesson_lib._lessons.shared.movable import HEIGHT, WIDTH
from lesson_lib._support.any_kind import Shape, shifted
from lesson_lib._support.catalogues import later
from lesson_lib.any_shape import closest_point, overlaps
from lesson_lib.language import tr
from lesson_lib.live import Handle, LiveFigure, Pen, colors, num, slider, stage, verdict
from lesson_lib.polygons import polygons_overlap
from lesson_lib.separation import contact
from lesson_lib.shapes import Circle, Polygon, Rect, RotatedRect, Segment
from lesson_lib.vector import Vec2

_KINDS = [later("point"), later("segment"), later("circle")]
_KINDS += [later("rectangle"), later("polygon")]
_OUTLINE = [(-24, -8), (-4, -22), (22, -12), (24, 10), (-12, 20)]


def any_pair() -> LiveFigure:
    """`overlaps`, `contact` and `closest_point` on two shapes of any kind."""
    fig, ax = stage(WIDTH, HEIGHT, grid=20)
    pen = Pen(ax)

    def draw(**values: Any) -> list[Any]:
        a, b = _shape("a", values), _shape("b", values)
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

    kinds = [(tr(kind), kind) for kind in _KINDS]
    controls: dict[str, Any] = {}
    for name, color, kind, x, y, angle in (
        ("a", colors.SECOND, "polygon", 46, 38, 0),
        ("b", colors.FIRST, "segment", 88, 28, 60),
    ):
        controls |= {
            f"{name}_kind": Dropdown(options=kinds, value=kind, description=name),
            f"{name}_x": slider(f"{name} x", x, 0, WIDTH, color=color),
            f"{name}_y": slider(f"{name} y", y, 0, HEIGHT, color=color),
            f"{name}_angle": slider(tr("{name} angle", name=name), angle, -180, 180, color=color),
        }

    def on_change(live: LiveFigure, _: object) -> None:
        for name in "ab":
            controls[f"{name}_angle"].disabled = live.values[f"{name}_kind"] in ("point", "circle")

    on_the_line = {"a_kind": "segment", "b_x": 58, "b_y": 38}
    return LiveFigure(
        fig,
        draw,
        controls,
        handles=[_handle("b", colors.FIRST), _handle("a", colors.SECOND)],
        presets={
            tr("Segment inside"): {"b_x": 48, "b_y": 31, "b_angle": 0},
            tr("Crossing"): on_the_line | {"b_x": 54, "b_y": 31, "b_angle": 75},
            tr("A T shape"): on_the_line | {"b_y": 20, "b_angle": 90},
            tr("Point on line"): on_the_line | {"b_kind": "point"},
            tr("With a radius"): on_the_line | {"b_kind": "circle"},
        },
        on_change=on_change,
        description=tr(
            "Two shapes, each a point, segment, circle, rectangle or polygon, with the closest "
            "point while they are apart and the shortest way out while they overlap."
        ),
    )


def _shape(name: str, values: Mapping[str, Any]) -> Shape:
    kind, x, y, angle = (values[f"{name}_{part}"] for part in ("kind", "x", "y", "angle"))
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


def _handle(name: str, color: str) -> Handle:
    return Handle(f"{name}_x", f"{name}_y", shape=lambda **now: _shape(name, now), color=color)


def dent() -> LiveFigure:
    """An outline with one corner to drag, which `Polygon` accepts only while it is convex."""
    fig, ax = stage(WIDTH, 50, grid=10)
    pen = Pen(ax)
    key = Rect(55, 9, 10, 8)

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
        {
            "x": slider(tr("corner x"), 60, 0, WIDTH, color=colors.SECOND),
            "y": slider(tr("corner y"), 32, 0, 50, color=colors.SECOND),
        },
        handles=[Handle("x", "y", color=colors.SECOND)],
        presets={tr("Convex"): {"y": 3}, tr("Straight"): {"y": 12}, tr("Crossed"): {"y": 49}},
        description=tr(
            "A five-sided outline with a dent, and a small box that sits in the dent without "
            "touching it. The dented corner can be moved."
        ),
    )
