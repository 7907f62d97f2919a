"""Random shapes, and the same shapes as Shapely sees them."""

import math

import shapely
from shapely import affinity

from lesson_lib.shapes import Circle, Polygon, Rect, RotatedRect, Segment

KINDS = ["point", "segment", "circle", "rect", "rotated", "polygon"]


def random_shape(kind, rng, *, whole):
    """Whole-number shapes are small and crowded, so that they often touch exactly."""
    pick = rng.randint if whole else rng.uniform
    x, y = pick(-3, 3), pick(-3, 3)
    if kind == "point":
        return x, y
    if kind == "segment":
        dx, dy = rng.choice([(pick(1, 6), pick(-6, 6)), (pick(-6, 6), pick(1, 6))])
        return Segment((x, y), (x + dx, y + dy))
    if kind == "circle":
        return Circle(x, y, pick(1, 5))
    if kind == "polygon":
        cloud = [(x + pick(-4, 4), y + pick(-4, 4)) for _ in range(4)]
        hull = shapely.MultiPoint([*cloud, (x, y), (x + 1, y), (x, y + 1)]).convex_hull
        return Polygon(list(hull.exterior.coords)[:: rng.choice([1, -1])])
    rect = Rect(x - 2, y - 2, pick(1, 7), pick(1, 7))
    if kind == "rect":
        return rect
    return RotatedRect(rect, 90 * rng.randint(-4, 4) if whole else rng.uniform(-360, 360))


def core(shape):
    """A Shapely geometry and a radius round it, since Shapely has no true circle."""
    if isinstance(shape, Circle):
        return shapely.Point(shape.x, shape.y), shape.radius
    if isinstance(shape, Rect):
        return shapely.box(shape.x, shape.y, shape.x + shape.width, shape.y + shape.height), 0
    if isinstance(shape, RotatedRect):
        return affinity.rotate(core(shape.rect)[0], shape.degrees), 0
    if isinstance(shape, Polygon):
        return shapely.Polygon(shape.points), 0
    if isinstance(shape, Segment):
        return shapely.LineString([shape.start, shape.end]), 0
    return shapely.Point(shape), 0


def gap(a, b):
    (one, r), (other, s) = core(a), core(b)
    return one.distance(other) - r - s


def peer_overlaps(a, b):
    (one, r), (other, s) = core(a), core(b)
    if r or s:
        return gap(a, b) < -1e-12
    if one.area or other.area:
        return one.relate_pattern(other, "T********")
    return bool(one.length and other.length) and one.crosses(other)


def peer_depth(a, b):
    """The way out of the set of all differences between a point of a and a point of b."""
    (one, r), (other, s) = core(a), core(b)
    mine, theirs = shapely.get_coordinates(one), shapely.get_coordinates(other)
    hull = shapely.MultiPoint([p - q for p in mine for q in theirs]).convex_hull
    origin = shapely.Point(0, 0)
    inside = hull.area and hull.contains(origin)
    return r + s + (hull.exterior.distance(origin) if inside else -hull.distance(origin))


def unit_length(vector):
    return math.isclose(math.hypot(*vector), 1, rel_tol=1e-12)
