"""The separating-axis test: two convex shapes are apart when some axis parts their shadows.

Programs reach it through `overlaps`, `closest_point` and `contact`.
"""

from collections.abc import Sequence

from lesson_lib.outline import edges, outermost, turn
from lesson_lib.shapes import Circle
from lesson_lib.vector import Vec2

_Corners = Sequence[Vec2]


def shadow(corners: _Corners, axis: Vec2, origin: Vec2) -> tuple[float, float]:
    """Where the corners' shadow starts and ends along an axis, counting from `origin`."""
    (from_x, from_y), (along_x, along_y) = origin, axis
    spots = [(x - from_x) * along_x + (y - from_y) * along_y for x, y in outermost(corners, axis)]
    return min(spots), max(spots)


def axes(corners: _Corners) -> list[tuple[Vec2, Vec2]]:
    """For each edge, an axis at right angles to it, and the corner where the edge starts."""
    return [(Vec2(end.y - start.y, start.x - end.x), start) for start, end in edges(corners)]


def polygons_overlap(a: _Corners, b: _Corners) -> bool:
    """Convex polygons overlap when their shadows overlap on the axis of every edge."""
    for axis, origin in axes(a) + axes(b):
        a_low, a_high = shadow(a, axis, origin)
        b_low, b_high = shadow(b, axis, origin)
        if not (a_low < b_high and b_low < a_high):
            return False  # one gap is proof enough
    return True


def _covers(corners: _Corners, point: Vec2) -> bool:
    """Is the point inside a clockwise polygon, or on its outline?"""
    return len(corners) > 2 and all(turn(start, end, point) >= 0 for start, end in edges(corners))


def _closest_on_edge(start: Vec2, end: Vec2, point: Vec2) -> Vec2:
    """Drop the point on to the edge's line, but no further than the edge's ends."""
    edge = end - start
    along, whole = (point - start).dot(edge), edge.dot(edge)
    if along <= 0:
        return start
    if along >= whole:
        return end
    return point if turn(start, end, point) == 0 else start + edge * along / whole


def closest_in_polygon(corners: _Corners, point: Vec2) -> Vec2:
    """The point itself when it is inside, or else the best that any edge can offer."""
    if _covers(corners, point):
        return point
    offers = [_closest_on_edge(start, end, point) for start, end in edges(corners)]
    return min(offers or corners, key=lambda offer: (offer - point).length)


def circle_polygon_overlap(circle: Circle, corners: _Corners) -> bool:
    """The circle covers a corner, cuts an edge, or sits inside. No division, so no rounding."""
    center, reach = circle.center, circle.radius * circle.radius
    if any((corner - center).dot(corner - center) < reach for corner in corners):
        return True
    for start, end in edges(corners):
        edge, area = end - start, turn(start, end, center)  # area = edge's length × distance
        beside = 0 < (center - start).dot(edge) < edge.dot(edge)
        if beside and area * area < reach * edge.dot(edge):
            return True
    return _covers(corners, center)
