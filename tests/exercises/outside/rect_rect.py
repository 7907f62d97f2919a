"""Answers to lesson 01, written from its text alone."""

import numpy as np

from tests.exercises.outside import right, wrong


def covers(rect, x, y):
    return rect.left <= x <= rect.right and rect.top <= y <= rect.bottom


@right("rects_overlap")
def by_ruling_out_gaps(a, b):
    if a.right <= b.left or b.right <= a.left:
        return False
    if a.bottom <= b.top:
        return False
    return a.top < b.bottom


@right("rects_overlap")
def by_numpy_intersection(a, b):
    low = np.maximum([a.left, a.top], [b.left, b.top])
    high = np.minimum([a.right, a.bottom], [b.right, b.bottom])
    return np.all(low < high)


@right("rects_overlap")
def by_sorting_the_shadows(a, b):
    across = sorted((r.left, r.right) for r in (a, b))
    down = sorted((r.top, r.bottom) for r in (a, b))
    return all(second[0] < first[1] for first, second in (across, down))


@wrong("rects_overlap", "touching counted as a hit")
def counts_touching_from_above(a, b):
    """Uses <= in one of the four comparisons."""
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top <= a.bottom


@wrong("rects_overlap", "testing corners only")
def looks_only_at_corners(a, b):
    """Looks for a corner strictly inside, so misses a cross and equal rectangles."""
    return any(
        q.left < x < q.right and q.top < y < q.bottom
        for p, q in ((a, b), (b, a))
        for x, y in p.corners
    )


@wrong("rects_overlap")
def needs_a_whole_pixel(a, b):
    """Treats right - 1 as the last pixel, so misses overlaps thinner than 1."""
    across = a.left <= b.right - 1 and b.left <= a.right - 1
    return across and a.top <= b.bottom - 1 and b.top <= a.bottom - 1


@wrong("rects_overlap")
def halves_with_floor_division(a, b):
    """Halves the sizes with //, which loses half a unit when their sum is odd."""
    dx, dy = a.center - b.center
    return abs(dx) < (a.width + b.width) // 2 and abs(dy) < (a.height + b.height) // 2


@right("rect_inside")
def by_every_corner(inner, outer):
    return all(covers(outer, x, y) for x, y in inner.corners)


@right("rect_inside")
def by_an_unchanged_union(inner, outer):
    union = (
        min(inner.left, outer.left),
        min(inner.top, outer.top),
        max(inner.right, outer.right),
        max(inner.bottom, outer.bottom),
    )
    return union == (outer.left, outer.top, outer.right, outer.bottom)


@right("rect_inside")
def by_numpy_order(inner, outer):
    xs = [outer.left, inner.left, inner.right, outer.right]
    ys = [outer.top, inner.top, inner.bottom, outer.bottom]
    return (np.diff([xs, ys]) >= 0).all()


@wrong("rect_inside", "only the top-left corner tested")
def checks_one_corner(inner, outer):
    """Tests only the top-left corner."""
    return covers(outer, inner.left, inner.top)


@wrong("rect_inside", "touching counted as outside")
def refuses_a_shared_floor(inner, outer):
    """Uses < for the bottom edge alone."""
    return by_every_corner(inner, outer) and inner.bottom < outer.bottom


@wrong("rect_inside", "inner and outer swapped")
def accepts_either_order(inner, outer):
    """Also says yes when outer is inside inner."""
    return by_every_corner(inner, outer) or by_every_corner(outer, inner)


@wrong("rect_inside")
def truncates_the_edges(inner, outer):
    """Cuts the edges to whole pixels, so misses a fraction that sticks out."""
    return all(
        int(outer.left) <= int(x) <= int(outer.right)
        and int(outer.top) <= int(y) <= int(outer.bottom)
        for x, y in inner.corners
    )
