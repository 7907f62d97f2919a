"""Answers as students write them, independent of the checker's own lists."""

import cmath
import math
import random

import numpy as np
import pytest
import shapely

import lesson_lib
from lesson_lib import Circle, Rect, Vec2
from lesson_lib.exercises import check
from lesson_lib.exercises.solutions import find


def gap_to_box(x, y, width, height):
    """From a point measured from the box's centre."""
    return math.hypot(max(abs(x) - width / 2, 0), max(abs(y) - height / 2, 0))


def by_elimination(a, b):
    print("testing", a, b)
    if a.x + a.width <= b.x or b.x + b.width <= a.x:
        return 0
    return 0 if a.y + a.height <= b.y or b.y + b.height <= a.y else 1


def by_numpy(a, b):
    sizes = np.array([a.width + b.width, a.height + b.height])
    return np.all(np.abs(np.array(a.center) - b.center) < sizes / 2)


def by_shapely(a, b):
    return shapely.Polygon(a.corners).intersection(shapely.Polygon(b.corners)).area > 0


def by_edges(circle, shape):
    outline = shapely.Polygon(shape.corners)
    return outline.distance(shapely.Point(circle.center)) < circle.radius


def by_polar(circle, rotated):
    far, angle = cmath.polar(complex(*(circle.center - rotated.center)))
    local = cmath.rect(far, angle - math.radians(rotated.degrees))
    return (
        gap_to_box(local.real, local.imag, rotated.rect.width, rotated.rect.height) < circle.radius
    )


def with_turn(angle_of, less=float.__lt__):
    def answer(circle, rotated):
        angle = angle_of(rotated.degrees)
        matrix = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        x, y = matrix @ (circle.center - rotated.center)
        return less(gap_to_box(x, y, rotated.rect.width, rotated.rect.height), float(circle.radius))

    return answer


def by_cross_products(point, rotated):
    corners = rotated.corners
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    return all((b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x) for a, b in edges)


def distance(a, b):
    return ((a.x - b.x) ** 2 + (a.y - b.y) ** 2) ** 0.5


def clipped(rect, point):
    return np.clip(point, (rect.left, rect.top), (rect.right, rect.bottom))


RIGHT = [
    ("rects_overlap", by_elimination),
    ("rects_overlap", by_numpy),
    ("rects_overlap", by_shapely),
    ("rects_overlap", lesson_lib.rects_overlap),
    ("rects_overlap", lambda *both: by_numpy(*both)),
    ("circles_overlap", lambda a, b: distance(a, b) < a.radius + b.radius),
    ("circles_overlap", lambda a, b: distance(a, b) - a.radius - b.radius < -1e-9),
    ("circles_overlap", lambda a, b: np.linalg.norm(a.center - b.center) < a.radius + b.radius),
    ("circles_overlap", lambda a, b, scale=1: np.array(distance(a, b) < a.radius + b.radius)),
    ("circle_inside", lambda a, b: b.radius - distance(a, b) >= a.radius),
    ("circle_rect_overlap", by_edges),
    (
        "circle_rect_overlap",
        lambda c, r: gap_to_box(*(c.center - r.center), r.width, r.height) < c.radius,
    ),
    ("circle_rotated_rect_overlap", by_edges),
    ("circle_rotated_rect_overlap", by_polar),
    ("circle_rotated_rect_overlap", with_turn(lambda degrees: -np.radians(degrees))),
    ("point_in_rotated_rect", by_cross_products),
    ("rect_inside", lambda a, b: shapely.Polygon(b.corners).covers(shapely.Polygon(a.corners))),
    ("closest_point_on_rect", clipped),
    ("closest_point_on_rect", lambda r, p: list(clipped(r, p) * (1 + 1e-12))),
    ("closest_point_on_rect", lambda r, p: map(float, clipped(r, p))),
    ("closest_point_on_rect", lesson_lib.closest_point),
]


@pytest.mark.parametrize(("name", "function"), RIGHT)
def test_a_right_answer_passes_in_any_style(name, function, capsys):
    result = check(name, function)
    is_the_librarys = getattr(function, "__module__", "").startswith("lesson_lib")
    assert result.state == ("borrowed" if is_the_librarys else "right"), result.message
    assert capsys.readouterr() == ("", "")


def one_loose_edge(a, b):
    return a.left <= b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def box_and_touching(c, r):
    across = r.left - c.radius <= c.x <= r.right + c.radius
    return across and r.top - c.radius <= c.y <= r.bottom + c.radius


KNOWN = [
    ("rects_overlap", one_loose_edge, "touching counted as a hit"),
    ("rects_overlap", lambda a, b: a.left < b.right or b.left < a.right, "“and” and “or”"),
    (
        "rects_overlap",
        lambda a, b: (
            2 * abs(a.x - b.x) < a.width + b.width and 2 * abs(a.y - b.y) < a.height + b.height
        ),
        "corner taken for the centre",
    ),
    ("circles_overlap", lambda a, b: distance(a, b) ** 2 < a.radius + b.radius, "square compared"),
    (
        "circles_overlap",
        lambda a, b: distance(a, b) < math.hypot(a.radius, b.radius),
        "squared on its own",
    ),
    ("circle_rect_overlap", box_and_touching, "taken as a box"),
    ("circle_rotated_rect_overlap", with_turn(np.radians), "+θ"),
    ("circle_rotated_rect_overlap", with_turn(lambda degrees: -degrees), "wrong unit"),
    ("circle_rotated_rect_overlap", with_turn(lambda degrees: 0), "rotation ignored"),
    (
        "circle_rotated_rect_overlap",
        with_turn(lambda d: -np.radians(d), float.__le__),
        "touching counted as a hit",
    ),
]


@pytest.mark.parametrize(("name", "function", "words"), KNOWN)
def test_a_known_mistake_is_named_however_it_is_written(name, function, words):
    result = check(name, function)
    assert not result.passed
    assert words in result.message


def truncated(rect):
    return Rect(int(rect.x), int(rect.y), rect.width, rect.height)


UNLISTED = [
    ("rects_overlap", lambda a, b: a.x < b.x),
    ("rects_overlap", lambda a, b, coin=random.Random(1): coin.random() < 0.5),  # noqa: B008
    ("rects_overlap", lambda a, b: by_numpy(truncated(a), truncated(b))),
    ("rects_overlap", lambda a, b: by_numpy(a, b) and a.x >= 0),
    ("rects_overlap", lambda a, b: by_numpy(a, b) and abs(a.x - b.x) < 50),
    ("rects_overlap", lambda a, b: by_numpy(a, Rect(b.x, b.y, b.width, b.width))),
    ("circles_overlap", lambda a, b: distance(a, b) < (a.radius + b.radius) * 0.99),
    ("circles_overlap", lambda a, b: distance(a, b) < a.radius + b.radius - 0.01),
    ("circles_overlap", lambda a, b: 0 < distance(a, b) < a.radius + b.radius),
    ("circles_overlap", lambda a, b: int(distance(a, b)) < a.radius + b.radius),
    ("circle_rect_overlap", lambda c, r: by_edges(Circle(c.x, c.y, c.radius / 2), r)),
    ("circle_rotated_rect_overlap", with_turn(lambda degrees: -degrees * 3.1 / 180)),
    ("circle_rotated_rect_overlap", with_turn(lambda degrees: -np.radians(abs(degrees)))),
    ("circle_rotated_rect_overlap", with_turn(lambda degrees: -np.radians(degrees % 90))),
    ("closest_point_on_rect", lambda r, p: np.round(clipped(r, p))),
]


@pytest.mark.parametrize(("name", "function"), UNLISTED)
def test_an_unlisted_mistake_gets_a_counter_example_and_no_guess(name, function):
    result = check(name, function)
    assert not result.passed
    assert "Expected: " in result.message
    assert "known mistake" not in result.message


@pytest.mark.parametrize("name", ["rects_overlap", "circles_overlap", "circle_rect_overlap"])
def test_a_counter_example_is_true_and_in_small_whole_numbers(name):
    exercise = find(name)
    for mistake in exercise.mistakes:
        wrong = mistake.functions[0]
        case = check(name, wrong)._evidence.trial.case
        assert bool(wrong(*case)) != exercise.solution(*case)
        assert all(type(n) is int and abs(n) < 20 for shape in case for n in vars(shape).values())


def test_touching_is_not_graded_on_fractions_or_turned_shapes():
    circles, turned = find("circles_overlap"), find("point_in_rotated_rect")
    assert circles._is_fair(circles.solution, (Circle(0, 0, 1), Circle(3, 0, 2)))
    assert not circles._is_fair(circles.solution, (Circle(0, 0, 0.1), Circle(0.3, 0, 0.2)))
    upright = lesson_lib.RotatedRect(Rect(0, 0, 4, 2), 90)
    assert not turned._is_fair(turned.solution, (Vec2(3, 1), upright))
