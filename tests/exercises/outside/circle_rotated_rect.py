"""Answers to lesson 04, written from its text alone."""

import math

import numpy as np

from lesson_lib import Circle, Vec2, circle_rect_overlap
from tests.exercises.outside import right, wrong


def cos_and_sin(degrees):
    """Exact at quarter turns."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return (round(cos), round(sin)) if degrees % 90 == 0 else (cos, sin)


def turned_back(point, rotated, degrees):
    """The point, measured from the pivot, after a turn of -degrees."""
    cos, sin = cos_and_sin(degrees)
    dx, dy = point[0] - rotated.center.x, point[1] - rotated.center.y
    return dx * cos + dy * sin, dy * cos - dx * sin


def gap(x, y, rect):
    return math.hypot(max(abs(x) - rect.width / 2, 0), max(abs(y) - rect.height / 2, 0))


def within(x, y, rect):
    return abs(x) < rect.width / 2 and abs(y) < rect.height / 2


@right("circle_rotated_rect_overlap")
def by_the_lessons_formula(circle, rotated):
    """Follows the hints. Rounding can tip an exact touch at a quarter turn."""
    angle = math.radians(-rotated.degrees)
    dx, dy = circle.center - rotated.center
    x = rotated.center.x + dx * math.cos(angle) - dy * math.sin(angle)
    y = rotated.center.y + dx * math.sin(angle) + dy * math.cos(angle)
    return circle_rect_overlap(Circle(x, y, circle.radius), rotated.rect)


@right("circle_rotated_rect_overlap")
def by_complex_numbers(circle, rotated):
    z = complex(*(circle.center - rotated.center)) / complex(*cos_and_sin(rotated.degrees))
    return gap(z.real, z.imag, rotated.rect) < circle.radius


@right("circle_rotated_rect_overlap")
def by_clamping_along_its_axes(circle, rotated):
    cos, sin = cos_and_sin(rotated.degrees)
    axes = np.array([[cos, sin], [-sin, cos]])
    half = np.array([rotated.rect.width, rotated.rect.height]) / 2
    way = np.subtract(circle.center, rotated.center)
    nearest = np.clip(axes @ way, -half, half) @ axes
    return np.linalg.norm(way - nearest) < circle.radius


@wrong("circle_rotated_rect_overlap", "turning by +θ")
def turns_the_wrong_way(circle, rotated):
    """Turns the ball by +degrees."""
    return gap(*turned_back(circle.center, rotated, -rotated.degrees), rotated.rect) < circle.radius


@wrong("circle_rotated_rect_overlap", "touching counted as a hit")
def counts_touching(circle, rotated):
    """Uses <= where < is meant."""
    return gap(*turned_back(circle.center, rotated, rotated.degrees), rotated.rect) <= circle.radius


@wrong("circle_rotated_rect_overlap")
def drops_the_angles_sign(circle, rotated):
    """Takes abs of the angle, so is wrong for anticlockwise turns."""
    x, y = turned_back(circle.center, rotated, abs(rotated.degrees))
    return gap(x, y, rotated.rect) < circle.radius


@wrong("circle_rotated_rect_overlap")
def rejects_by_too_small_a_circle(circle, rotated):
    """Its quick rejection uses half the longer side, which cuts off the corners."""
    bound = max(rotated.rect.width, rotated.rect.height) / 2
    if math.dist(circle.center, rotated.center) >= bound + circle.radius:
        return False
    return by_complex_numbers(circle, rotated)


@right("point_in_rotated_rect")
def by_vec2_rotated(point, rotated):
    rect = rotated.rect
    x, y = Vec2(*point).rotated(-rotated.degrees, about=rotated.center)
    return rect.left < x < rect.right and rect.top < y < rect.bottom


@right("point_in_rotated_rect")
def by_cross_products(point, rotated):
    corners = [complex(*corner) - complex(*point) for corner in rotated.corners]
    turns = [(corners[i - 1].conjugate() * corners[i]).imag for i in range(4)]
    return min(turns) > 0 or max(turns) < 0


@right("point_in_rotated_rect")
def by_half_sizes(point, rotated):
    return within(*turned_back(point, rotated, rotated.degrees), rotated.rect)


@wrong("point_in_rotated_rect", "the upright box round the rectangle")
def uses_the_bounding_box(point, rotated):
    """Tests the upright box round the turned corners."""
    xs, ys = zip(*rotated.corners, strict=True)
    return min(xs) < point[0] < max(xs) and min(ys) < point[1] < max(ys)


@wrong("point_in_rotated_rect", "touching counted as a hit")
def counts_the_edge(point, rotated):
    """Takes a click exactly on the edge as inside."""
    return gap(*turned_back(point, rotated, rotated.degrees), rotated.rect) == 0


@wrong("point_in_rotated_rect")
def skips_quarter_turns(point, rotated):
    """Treats every multiple of 90 degrees as no turn at all."""
    degrees = rotated.degrees if rotated.degrees % 90 else 0
    return within(*turned_back(point, rotated, degrees), rotated.rect)


@wrong("point_in_rotated_rect")
def truncates_the_angle(point, rotated):
    """Cuts the angle to whole degrees."""
    return within(*turned_back(point, rotated, int(rotated.degrees)), rotated.rect)
