"""Answers to lesson 11, written from its text alone."""

import math
from fractions import Fraction

import numpy as np

from lesson_lib import Vec2
from tests.exercises.outside import right, wrong


def edges(corners):
    return [(corners[i - 1], corners[i]) for i in range(len(corners))]


def normals(corners):
    return [Vec2(q.y - p.y, p.x - q.x) for p, q in edges(corners)]


def cross(u, v):
    return u[0] * v[1] - u[1] * v[0]


def side(p, q, point):
    return cross(q - p, point - p)


def shared(a, b, axis):
    """How much of the axis both shadows cover."""
    (a_low, a_high), (b_low, b_high) = by_sorting(a.corners, axis), by_sorting(b.corners, axis)
    return min(a_high, b_high) - max(a_low, b_low)


@right("shadow")
def by_sorting(points, axis):
    spots = sorted(point.dot(axis) for point in points)
    return spots[0], spots[-1]


@right("shadow")
def by_a_matrix_product(points, axis):
    spots = np.array(points) @ np.array(axis)
    return spots.min(), spots.max()


@right("shadow")
def by_running_ends(points, axis):
    low, high = math.inf, -math.inf
    for point in points:
        spot = point.x * axis.x + point.y * axis.y
        if spot < low:
            low = spot
        if spot > high:
            high = spot
    return [low, high]


@wrong("shadow", "a search that starts from 0")
def starts_its_high_end_at_zero(points, axis):
    """Starts the high end at 0, which is wrong when every spot is negative."""
    low, high = by_sorting(points, axis)
    return low, max(high, 0)


@wrong("shadow")
def updates_one_end_at_a_time(points, axis):
    """Uses elif, so the first point can never be the high end."""
    low, high = math.inf, -math.inf
    for point in points:
        if point.dot(axis) < low:
            low = point.dot(axis)
        elif point.dot(axis) > high:
            high = point.dot(axis)
    return low, high


@wrong("shadow")
def takes_9999_for_infinity(points, axis):
    """Starts the ends at 9999 and -9999, which is wrong far from the origin."""
    low, high = by_sorting(points, axis)
    return min(low, 9999), max(high, -9999)


@wrong("shadow")
def projects_the_extreme_tuples(points, axis):
    """Takes min and max of the points, not of their spots."""
    return tuple(sorted([min(points).dot(axis), max(points).dot(axis)]))


@right("polygons_overlap")
def by_every_edges_axis(a, b):
    return all(shared(a, b, axis) > 0 for axis in normals(a.corners) + normals(b.corners))


@right("polygons_overlap")
def by_clipping(a, b):
    kept, fence = ([(Fraction(x), Fraction(y)) for x, y in shape.corners] for shape in (a, b))
    winding = sum(cross(p, q) for p, q in edges(fence))
    for (x0, y0), (x1, y1) in edges(fence):
        before, kept = kept, []
        for p, q in edges(before):
            s, t = (winding * cross((x1 - x0, y1 - y0), (x - x0, y - y0)) for x, y in (p, q))
            if s * t < 0:
                kept.append([u + (v - u) * s / (s - t) for u, v in zip(p, q, strict=True)])
            if t >= 0:
                kept.append(q)
    return sum(cross(p, q) for p, q in edges(kept)) != 0


@right("polygons_overlap")
def by_numpy_differences(a, b):
    p, q = np.array(a.corners), np.array(b.corners)
    sides = np.vstack([p - np.roll(p, 1, axis=0), q - np.roll(q, 1, axis=0)])
    spots = (p[:, None] - q).reshape(-1, 2) @ (sides[:, ::-1] * [1, -1]).T
    return np.all((spots.min(axis=0) < 0) & (spots.max(axis=0) > 0))


@wrong("polygons_overlap", "the edges of one polygon only")
def asks_only_the_first(a, b):
    """Tries only the edges of a."""
    return all(shared(a, b, axis) > 0 for axis in normals(a.corners))


@wrong("polygons_overlap", "touching counted as a hit")
def counts_touching(a, b):
    """Counts shadows that only touch."""
    return all(shared(a, b, axis) >= 0 for axis in normals(a.corners) + normals(b.corners))


@wrong("polygons_overlap", "the closing edge left out")
def skips_the_closing_edge(a, b):
    """Leaves out the edge from the last corner to the first."""
    return all(shared(a, b, axis) > 0 for axis in normals(a.corners)[1:] + normals(b.corners)[1:])


@wrong("polygons_overlap")
def knows_only_four_edges(a, b):
    """Tries at most four edges of each polygon."""
    return all(shared(a, b, axis) > 0 for axis in normals(a.corners)[:4] + normals(b.corners)[:4])


@right("segments_cross")
def by_opposite_sides(a, b):
    return all(
        side(p.start, p.end, q.start) * side(p.start, p.end, q.end) < 0 for p, q in ((a, b), (b, a))
    )


@right("segments_cross")
def by_solving_for_both_times(a, b):
    u, v, w = a.end - a.start, b.end - b.start, b.start - a.start
    if cross(u, v) == 0:
        return False
    return 0 < cross(w, v) / cross(u, v) < 1 and 0 < cross(w, u) / cross(u, v) < 1


@right("segments_cross")
def by_a_convex_quadrilateral(a, b):
    z = [complex(*point) for point in (a.start, b.start, a.end, b.end)]
    turns = [((z[i - 1] - z[i - 2]).conjugate() * (z[i] - z[i - 1])).imag for i in range(4)]
    return min(turns) > 0 or max(turns) < 0


@wrong("segments_cross", "a segment taken for an endless line")
def treats_the_laser_as_endless(a, b):
    """Tests only that b straddles the line through a."""
    return side(a.start, a.end, b.start) * side(a.start, a.end, b.end) < 0


@wrong("segments_cross", "touching counted as a hit")
def uses_the_ccw_trick(a, b):
    """Lumps 'on the line' in with one side, so some T shapes cross."""
    return all(
        (side(p.start, p.end, q.start) > 0) != (side(p.start, p.end, q.end) > 0)
        for p, q in ((a, b), (b, a))
    )


@wrong("segments_cross")
def takes_short_for_parallel(a, b):
    """Calls segments parallel when their cross product is under 0.001, as it is for short ones."""
    return abs(cross(a.end - a.start, b.end - b.start)) >= 0.001 and by_opposite_sides(a, b)


@wrong("segments_cross")
def gives_up_on_upright_segments(a, b):
    """Says no when either segment has no slope to divide by."""
    return a.start.x != a.end.x and b.start.x != b.end.x and by_opposite_sides(a, b)
