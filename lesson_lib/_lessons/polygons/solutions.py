"""The plainest right answers to lesson 11's exercises."""

from collections.abc import Sequence

from lesson_lib import Polygon, Segment, Vec2


def shadow(points: Sequence[Vec2], axis: Vec2) -> tuple[float, float]:
    spots = [point.dot(axis) for point in points]
    return min(spots), max(spots)


def polygons_overlap(a: Polygon, b: Polygon) -> bool:
    for corners in a.corners, b.corners:
        for i in range(len(corners)):
            edge = corners[i] - corners[i - 1]  # corners[-1] closes the outline
            axis = Vec2(edge.y, -edge.x)
            a_low, a_high = shadow(a.corners, axis)
            b_low, b_high = shadow(b.corners, axis)
            if a_high <= b_low or b_high <= a_low:
                return False  # one gap is proof enough
    return True


def straddles(a: Segment, b: Segment) -> bool:
    # On the axis at right angles to a, all of a casts one spot. It must be inside b's shadow.
    edge = a.end - a.start
    axis = Vec2(edge.y, -edge.x)
    low, high = shadow([b.start, b.end], axis)
    return low < a.start.dot(axis) < high


def segments_cross(a: Segment, b: Segment) -> bool:
    return straddles(a, b) and straddles(b, a)
