"""Answers that are almost right must fail, and their careful twins must pass. Model-labelled."""

import cmath
import math

import pytest

from lesson_lib.exercises import check
from lesson_lib.exercises.solutions import every_exercise
from tests.exercises.edits import OWN_RODS, edited

ROPES = "follow", "lost_follower", "wrong_ruler"
ARMS = "reach_round", "reach", "rail_round"

# EPS is the guard. One of 1e-6 shows on these: they compare a gap, or a square or a product.
FINE_GUARDS = [
    ("distance_between", "return => return 0 if dx * dx + dy * dy < EPS else"),
    ("rects_overlap", "< b.right => < b.right - EPS"),
    ("rects_overlap", "< a.bottom => < a.bottom - EPS"),
    ("rects_overlap", "across and down => across and down and a.width * a.height > EPS"),
    ("rect_inside", "<= outer.bottom => <= outer.bottom + EPS"),
    ("circles_overlap", "dx * dx + dy * dy < reach * reach => math.hypot(dx, dy) < reach - EPS"),
    ("circle_inside", "<= outer.radius => <= outer.radius + EPS"),
    ("circle_rect_overlap", "dx * dx + dy * dy < circle.radius * => math.hypot(dx, dy) + EPS <"),
    ("circle_inside_rect", "<= rect.right => <= rect.right + EPS"),
    ("circle_rotated_rect_overlap", "y, circle.radius) => y, circle.radius - EPS)"),
    ("circle_rotated_rect_overlap", "    dx, dy = =>     back *= abs(back) > EPS\n    dx, dy ="),
    ("point_in_rotated_rect", "< rect.right => < rect.right - EPS"),
    ("cells_under", "rect.right / => (rect.right - EPS) /"),
    ("cells_under", "rect.top / tile_size => rect.top / tile_size + EPS"),
    *((name, "<= length => <= length + EPS") for name in ROPES),
    ("follow_rods", "- ax) => - ax) if (x - ax) ** 2 + (y - ay) ** 2 > EPS else 0"),
    ("heading_of", "atan2(dy, dx) => atan2(dy, dx if abs(dx) > EPS else 0)"),
    ("hinge_step", "* bend => * bend * (abs(bend) > EPS)"),
    ("hinge_step", "    torque = =>     seconds *= seconds > EPS\n    torque ="),
    ("circles_contact", "depth <= 0 => depth <= EPS"),
    ("circles_contact", "distance == 0 => distance**2 < EPS"),
    ("rects_contact", "depth > 0 => depth > EPS"),
    ("too_tight", "< radius => < radius - EPS"),
    ("step_toward", "way.length <= stride => way.length <= stride or way.dot(way) < EPS"),
    (
        "polygons_overlap",
        "edge.y, -edge.x) => edge.y, -edge.x).unit()",
        "<= b_low => <= b_low + EPS",
    ),
    (
        "polygons_overlap",
        "if a_high <= b_low or b_high <= a_low => if min(a_high - b_low, b_high - a_low) < EPS",
    ),
    (
        "polygons_overlap",
        "if a_high <= b_low or b_high <= a_low => "
        "if edge.dot(edge) > EPS and (a_high <= b_low or b_high <= a_low)",
    ),
    ("segments_cross", "< high => < high - EPS"),
    (
        "segments_cross",
        "return low < => return abs(axis.unit().dot((b.end - b.start).unit())) > EPS and low <",
    ),
    ("box_hit_time", "step != 0 => abs(step) > EPS"),
    ("box_hit_time", "opens < closes => opens < closes - EPS"),
    ("ball_hit_time", "b >= 0 => a < EPS or b >= 0"),
    ("nearby_pairs", "x // cell_size => math.floor(x / cell_size + EPS)"),
    ("colliding_pairs", "radii[j]: => radii[j] - EPS:"),
    ("move_down", "dy > 0 => dy > EPS"),
    ("lands_on_ledge", "<= ledge.top => <= ledge.top + EPS"),
    ("leave_time", "step == 0 => abs(step) < EPS"),
]
# On these, 1e-6 is within the checker's tolerance, or the same as 1e-12 on a square.
COARSE_GUARDS = [
    ("body_outline", "widths[i] / 2 => widths[i] / 2 + EPS"),
    ("attach", "x, y = joint => x, y = joint[0] + EPS, joint[1]"),
    ("widest_bend", "width <= link => width <= link + EPS"),
    ("knee", "distance == 0 => distance < EPS"),
    ("step", "> length => > length + EPS"),
    ("move_foot", "<= speed * seconds => <= speed * seconds + EPS"),
    ("jump_speed", "return => return 0 if height < EPS else"),
    ("first_wall", ">= 1: => >= 1 - EPS:"),
    ("in_cone", "< 6 => < 6 - EPS"),
    ("segments_cross", "return low < => return high - low > EPS and low <"),
    ("distance_between", "dx * dx => dx * dx * (abs(dx) > EPS)"),
    ("closest_point_on_rect", "x, y = point => x, y = (round(n / EPS) * EPS for n in point)"),
    *((name, "<= length => <= length or distance < EPS") for name in ROPES),
    ("limit_heading", "return ahead + bend => return ahead + bend * (abs(bend) > EPS)"),
    ("steer", "return heading + turn => return heading + turn * (abs(turn) > EPS)"),
    (
        "steer",
        "return heading + turn => "
        "return wanted if abs(heading + turn - wanted) < EPS else heading + turn",
    ),
    ("bounce", "outward >= 0 => outward >= -EPS"),
    ("bounce", "outward >= 0 => outward >= 0 or velocity.length < EPS"),
    ("step_toward", "<= stride => <= stride + EPS"),
    ("step_toward", "return target => return target if way.length > EPS else head"),
    (
        "shadow",
        "in points] => in points]\n    spots = [spot * (abs(spot) > EPS) for spot in spots]",
    ),
    ("ball_hit_time", "time < 1 => time < 1 - EPS"),
    ("ball_hit_time", "c < 0 => c < -EPS"),
    ("reach", "sum(lengths) / 1000 => EPS"),
    (
        "reach_ring",
        "max(0, longest - (total - longest)) => (hole := 2 * longest - total) * (hole > EPS)",
    ),
    *((name, OWN_RODS % "way / abs(way) if abs(way) > EPS else 1") for name in ARMS[::2]),
]
GUARDS = [(1e-6, *each) for each in FINE_GUARDS] + [(1e-4, *each) for each in COARSE_GUARDS]


def guarded(size, name, changes):
    return check(name, edited(name, *(change.replace("EPS", repr(size)) for change in changes)))


def each_guard(test):
    cases = [pytest.param(size, name, changes, id=name) for size, name, *changes in GUARDS]
    return pytest.mark.slow(pytest.mark.parametrize(("size", "name", "changes"), cases)(test))


@each_guard
def test_a_careless_guard_fails(size, name, changes):
    assert not guarded(size, name, changes).passed


@each_guard
def test_a_guard_against_rounding_passes(size, name, changes):
    result = guarded(1e-9, name, changes)
    assert result.passed, result.message


@pytest.mark.parametrize(
    "answer",
    [
        (
            "segments_cross",
            "low < a.start.dot(axis) < high => "
            "(low - (s := a.start.dot(axis))) * (s - high) > 1e-12",
        ),
        ("follow", "/ distance => / (distance + 1e-9)"),
        (
            "cells_under",
            "rect.right / => (rect.right - 1e-12) /",
            "math.ceil( => 1 + math.floor(",
            "rect.bottom / => (rect.bottom - 1e-12) /",
        ),
        ("ball_hit_time", "b * b <= 4 * a * c => b * b - 4 * a * c <= 1e-9"),
    ],
    ids=lambda answer: answer[0],
)
def test_other_ways_to_guard_against_rounding_pass(answer):
    result = check(answer[0], edited(*answer))
    assert result.passed, result.message


def test_every_exercise_with_fractions_has_a_guard_tried():
    whole = {"is_blocked", "skate", "count_steps", "find_path", "mend_a_star", "eight_neighbors"}
    names = {exercise.name for exercise in every_exercise()}
    assert {name for _, name, *_ in GUARDS} == names - whole


SLIGHTLY_OFF = [
    *(("find_path", f"g + h, => g + {factor} * h,") for factor in (1.01, 1.1, 1.25)),
    ("mend_a_star", "g + h, => g + 1.1 * math.dist(neighbor, goal),"),
    ("find_path", "g + h, => g + h + 0.2 * abs(neighbor[1] - goal[1]),"),
    ("find_path", "g + h, => g + h + 0.4 * min(abs(np.subtract(neighbor, goal))),"),
    *(
        ("find_path", f"tilemap.cost(neighbor) => ({mud} if neighbor in tilemap.mud else 1)")
        for mud in (4, 4.5, 6)
    ),
    (
        "count_steps",
        "    while frontier: =>     while frontier:\n"
        "        frontier.sort(key=lambda c: steps[c] + 1.1 * math.dist(c, goal))",
        "neighbor not in steps => steps[current] + 1 < steps.get(neighbor, math.inf)",
    ),
    ("circle_rotated_rect_overlap", "radians(-rotated.degrees) => -rotated.degrees * 3.14 / 180"),
    ("circle_rotated_rect_overlap", "radians(-rotated.degrees) => -rotated.degrees / 57.3"),
    ("point_in_rotated_rect", "-rotated.degrees => -rotated.degrees * 22 / 7 / math.pi"),
    ("point_in_rotated_rect", "-rotated.degrees => -rotated.degrees * 180 / 57.3 / math.pi"),
    ("too_tight", "heading + 90 => (heading + 90) * 3.14 / math.pi"),
    ("too_tight", "heading + 90 => heading + math.degrees(1.57)"),
    ("circles_overlap", "reach * reach => reach * reach * 0.9999"),
    ("colliding_pairs", "2 * max => 1.9 * max"),
    ("reach", "/ 1000 => / 900"),
]


@pytest.mark.parametrize("answer", SLIGHTLY_OFF, ids=lambda answer: answer[0])
def test_a_constant_that_is_slightly_off_fails(answer):
    assert not check(answer[0], edited(*answer)).passed


@pytest.mark.parametrize("rank", ["g + 1.001 * h", "g + h + 1", "(g + h, h)"])
def test_a_tie_breaker_that_only_breaks_ties_passes(rank):
    assert check("find_path", edited("find_path", f"g + h, => {rank},")).passed


IN_ONE_PLACE = [
    *((name, OWN_RODS % "way / abs(way)") for name in ARMS),
    *((name, OWN_RODS % "way / (abs(way) or 1)") for name in ARMS[::2]),
    ("too_tight", "    side = =>     way = (target - head) / (target - head).length\n    side ="),
    ("colliding_pairs", "i != j and => centers[i] != centers[j] and"),
    ("circle_inside", "return distance => return distance > 0 and distance"),
    ("circle_rect_overlap", "return dx => return circle.center != rect.center and dx"),
    ("point_in_rotated_rect", "return rect => return point != rotated.center and rect"),
    ("circle_rotated_rect_overlap", "    x = =>     cosine = dx / math.hypot(dx, dy)\n    x ="),
    ("polygons_overlap", "return True => return a.corners != b.corners"),
    ("segments_cross", "return straddles(a, b) => return a == b or straddles(a, b)"),
    ("rects_overlap", "return across => return a != b and across"),
    ("rects_contact", "depth > 0 => depth > 0 and a.center != b.center"),
    ("shadow", "return min(spots) => return sorted(set(spots))[:-1][0]"),
    (
        "bounce",
        "velocity.dot(normal) => (velocity / velocity.length).dot(normal) * velocity.length",
    ),
    ("ball_hit_time", "    if c < 0 =>     if a == 0:\n        return None\n    if c < 0"),
]


@pytest.mark.parametrize("answer", IN_ONE_PLACE, ids=lambda answer: answer[0])
def test_forgetting_two_things_in_one_place_fails(answer):
    assert not check(answer[0], edited(*answer)).passed


@pytest.mark.slow
@pytest.mark.parametrize("name", ARMS)
def test_a_link_between_joints_that_meet_may_point_any_way(name):
    along_links = [-0.6 - 0.8j, 0.6 + 0.8j, -1, 1, 1j, -1j]
    for way in along_links + [cmath.rect(1, math.radians(d)) for d in range(10, 360, 50)]:
        result = check(name, edited(name, OWN_RODS % f"way / abs(way) if way else {way}"))
        assert result.passed, result.message
