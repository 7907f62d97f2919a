"""Answers to lesson 03, written from its text alone."""

import math

import numpy as np

from tests.exercises.outside import right, wrong


def sides(rect, x, y):
    """The nearest point on each of the four sides."""
    x, y = min(max(x, rect.left), rect.right), min(max(y, rect.top), rect.bottom)
    return [(rect.left, y), (rect.right, y), (x, rect.top), (x, rect.bottom)]


def covers(rect, x, y):
    return rect.left <= x <= rect.right and rect.top <= y <= rect.bottom


@right("closest_point_on_rect")
def by_the_median(rect, point):
    return sorted([rect.left, point.x, rect.right])[1], sorted([rect.top, point.y, rect.bottom])[1]


@right("closest_point_on_rect")
def by_numpy_clip(rect, point):
    return np.clip(point, (rect.left, rect.top), (rect.right, rect.bottom))


@right("closest_point_on_rect")
def by_the_best_side(rect, point):
    if covers(rect, point.x, point.y):
        return point
    return min(sides(rect, *point), key=lambda spot: math.dist(spot, point))


@wrong("closest_point_on_rect")
def clamps_one_axis_only(rect, point):
    """Chains all four tests with elif, so a corner region clamps only x."""
    x, y = point
    if x < rect.left:
        x = rect.left
    elif x > rect.right:
        x = rect.right
    elif y < rect.top:
        y = rect.top
    elif y > rect.bottom:
        y = rect.bottom
    return x, y


@wrong("closest_point_on_rect", "a point inside moved to the outline")
def stays_on_the_outline(rect, point):
    """Moves a point that is inside to the nearest side."""
    return min(sides(rect, *point), key=lambda spot: math.dist(spot, point))


@wrong("closest_point_on_rect")
def rounds_to_pixels(rect, point):
    """Rounds the result to whole numbers."""
    return tuple(round(value) for value in by_the_median(rect, point))


@wrong("closest_point_on_rect")
def forgets_the_low_edge(rect, point):
    """A point exactly level with the left or top edge falls through to the far edge."""

    def clamp(value, low, high):
        if value < low:
            return low
        return value if low < value < high else high

    return clamp(point.x, rect.left, rect.right), clamp(point.y, rect.top, rect.bottom)


@right("circle_rect_overlap")
def by_axis_gaps(circle, rect):
    dx = max(rect.left - circle.x, 0, circle.x - rect.right)
    dy = max(rect.top - circle.y, 0, circle.y - rect.bottom)
    return dx * dx + dy * dy < circle.radius**2


@right("circle_rect_overlap")
def by_two_bars_and_four_discs(circle, rect):
    x, y, r = circle.x, circle.y, circle.radius
    if rect.left - r < x < rect.right + r and rect.top <= y <= rect.bottom:
        return True
    if rect.top - r < y < rect.bottom + r and rect.left <= x <= rect.right:
        return True
    return any(math.dist(corner, (x, y)) < r for corner in rect.corners)


@right("circle_rect_overlap")
def by_signed_distance(circle, rect):
    q = np.abs(np.subtract(circle.center, rect.center)) - np.array([rect.width, rect.height]) / 2
    return np.linalg.norm(np.maximum(q, 0)) + min(q.max(), 0) < circle.radius


@wrong("circle_rect_overlap", "the circle taken as a box")
def treats_the_ball_as_a_box(circle, rect):
    """Tests the square round the ball, so hits too soon near a corner."""
    x, y, r = circle.x, circle.y, circle.radius
    return rect.left - r < x < rect.right + r and rect.top - r < y < rect.bottom + r


@wrong("circle_rect_overlap", "a shape wholly inside is missed")
def measures_to_the_sides(circle, rect):
    """Misses a ball that is wholly inside."""
    return any(math.dist(p, circle.center) < circle.radius for p in sides(rect, *circle.center))


@wrong("circle_rect_overlap", "touching counted as a hit")
def counts_touching_a_corner(circle, rect):
    """Is strict along the sides, but uses <= at the corners."""
    at_a_corner = any(math.dist(p, circle.center) <= circle.radius for p in rect.corners)
    return at_a_corner or by_axis_gaps(circle, rect)


@wrong("circle_rect_overlap")
def truncates_the_closest_point(circle, rect):
    """Cuts the closest point to whole numbers."""
    x, y = by_the_median(rect, circle.center)
    return math.hypot(circle.x - int(x), circle.y - int(y)) < circle.radius


@right("circle_inside_rect")
def by_the_least_margin(circle, rect):
    x, y = circle.center
    return min(x - rect.left, rect.right - x, y - rect.top, rect.bottom - y) >= circle.radius


@right("circle_inside_rect")
def by_four_compass_points(circle, rect):
    centre = complex(circle.x, circle.y)
    points = (centre + circle.radius * way for way in (1, -1, 1j, -1j))
    return all(covers(rect, z.real, z.imag) for z in points)


@right("circle_inside_rect")
def by_numpy_half_sizes(circle, rect):
    reach = np.abs(np.subtract(circle.center, rect.center)) + circle.radius
    return np.all(2 * reach <= [rect.width, rect.height])


@wrong("circle_inside_rect", "only the centre tested")
def tests_only_the_centre(circle, rect):
    """Ignores the radius."""
    return covers(rect, circle.x, circle.y)


@wrong("circle_inside_rect", "touching counted as outside")
def refuses_touching(circle, rect):
    """Uses < where <= is meant."""
    x, y, r = circle.x, circle.y, circle.radius
    return rect.left + r < x < rect.right - r and rect.top + r < y < rect.bottom - r


@wrong("circle_inside_rect")
def squares_a_negative_room(circle, rect):
    """Compares squares, so a ball wider than the table can pass."""
    (dx, dy), r = circle.center - rect.center, circle.radius
    return dx**2 <= (rect.width / 2 - r) ** 2 and dy**2 <= (rect.height / 2 - r) ** 2


@wrong("circle_inside_rect", "touching counted as outside")
def refuses_an_exact_fit(circle, rect):
    """Gives up early when the ball is exactly as wide or as high as the table."""
    if 2 * circle.radius >= min(rect.width, rect.height):
        return False
    return by_the_least_margin(circle, rect)
