"""Answers to lesson 18, written from its text and hints alone."""

import cmath
import math

import numpy as np

from lesson_lib import Vec2
from lesson_lib.skin import toward
from tests.exercises.outside import right, wrong


def arc(joint, width, heading, turns):
    return [toward(joint, heading + turn, width / 2) for turn in turns]


def nose(joints, widths, headings):
    return arc(joints[0], widths[0], headings[0], [-45, 0, 45])


def tail(joints, widths, headings):
    return arc(joints[-1], widths[-1], headings[-1], [135, 180, 225])


def cos_and_sin(heading):
    return math.cos(math.radians(heading)), math.sin(math.radians(heading))


@right("body_outline")
def by_filling_the_outline_gaps(joints, widths, headings):
    right, left = [], []
    for i in range(len(joints)):
        right.append(toward(joints[i], headings[i] + 90, widths[i] / 2))
        left.append(toward(joints[i], headings[i] - 90, widths[i] / 2))
    return nose(joints, widths, headings) + right + tail(joints, widths, headings) + left[::-1]


@right("body_outline")
def by_a_plan_of_turns(joints, widths, headings):
    numbers = range(len(joints))
    plan = [(0, -45), (0, 0), (0, 45)] + [(i, 90) for i in numbers]
    plan += [(-1, 135), (-1, 180), (-1, 225)] + [(i, 270) for i in reversed(numbers)]
    points = []
    for i, turn in plan:
        cos, sin = cos_and_sin(headings[i] + turn)
        points.append([joints[i][0] + cos * widths[i] / 2, joints[i][1] + sin * widths[i] / 2])
    return points


@right("body_outline")
def by_whole_rings(joints, widths, headings):
    def ring(turn):
        angles = np.radians(np.array(headings) + turn)
        return np.array(joints) + (np.array([np.cos(angles), np.sin(angles)]) * widths / 2).T

    front = [ring(turn)[0] for turn in (-45, 0, 45)]
    back = [ring(turn)[-1] for turn in (135, 180, 225)]
    return np.vstack([front, ring(90), back, ring(-90)[::-1]])


@wrong("body_outline", "the left side not reversed")
def goes_down_both_sides(joints, widths, headings):
    """Does not reverse the left side."""
    right, left = [], []
    for i in range(len(joints)):
        right.append(toward(joints[i], headings[i] + 90, widths[i] / 2))
        left.append(toward(joints[i], headings[i] - 90, widths[i] / 2))
    return nose(joints, widths, headings) + right + tail(joints, widths, headings) + left


@wrong("body_outline", "the whole width on each side")
def walks_the_whole_width(joints, widths, headings):
    """Walks the whole width to each side, and not half of it."""
    right, left = [], []
    for i in range(len(joints)):
        right.append(toward(joints[i], headings[i] + 90, widths[i]))
        left.append(toward(joints[i], headings[i] - 90, widths[i]))
    return nose(joints, widths, headings) + right + tail(joints, widths, headings) + left[::-1]


@wrong("body_outline")
def copies_the_heading_of_the_example(joints, widths, headings):
    """Copies 90 + 90 and 90 - 90 from the table, so the sides ignore the heading."""
    right, left = [], []
    for i in range(len(joints)):
        right.append(toward(joints[i], 90 + 90, widths[i] / 2))
        left.append(toward(joints[i], 90 - 90, widths[i] / 2))
    return nose(joints, widths, headings) + right + tail(joints, widths, headings) + left[::-1]


@wrong("body_outline")
def keeps_the_heading_of_the_head(joints, widths, headings):
    """Copies the nose's line, and leaves headings[0] in it."""
    right, left = [], []
    for i in range(len(joints)):
        right.append(toward(joints[i], headings[0] + 90, widths[i] / 2))
        left.append(toward(joints[i], headings[0] - 90, widths[i] / 2))
    return nose(joints, widths, headings) + right + tail(joints, widths, headings) + left[::-1]


@right("attach")
def by_filling_the_attach_gaps(points, joint, heading):
    x, y = joint
    cos, sin = cos_and_sin(heading)
    placed = []
    for ahead, across in points:
        placed.append((x + ahead * cos - across * sin, y + ahead * sin + across * cos))
    return placed


@right("attach")
def by_two_walks(points, joint, heading):
    return [toward(toward(joint, heading, a), heading + 90, r) for a, r in points]


@right("attach")
def by_a_complex_turn(points, joint, heading):
    turned = [complex(*point) * cmath.rect(1, math.radians(heading)) for point in points]
    return tuple(Vec2(*joint) + Vec2(z.real, z.imag) for z in turned)


@wrong("attach", "a wrong sign in the arrow to the right")
def adds_in_both_formulas(points, joint, heading):
    """Writes a plus where the formula for x has a minus."""
    (x, y), (cos, sin) = joint, cos_and_sin(heading)
    return [(x + a * cos + r * sin, y + a * sin + r * cos) for a, r in points]


@wrong("attach", "the joint not added")
def leaves_out_the_joint(points, joint, heading):
    """Turns the points, but does not add the joint's place."""
    cos, sin = cos_and_sin(heading)
    return [(a * cos - r * sin, a * sin + r * cos) for a, r in points]


@wrong("attach")
def pastes_x_into_y(points, joint, heading):
    """Pastes the first formula into the second gap, and does not swap cos and sin."""
    (x, y), (cos, sin) = joint, cos_and_sin(heading)
    return [(x + a * cos - r * sin, y + a * cos + r * sin) for a, r in points]


@wrong("attach", "the part does not turn")
def never_turns_the_part(points, joint, heading):
    """Adds ahead to x and right to y, whatever the heading is."""
    x, y = joint
    return [(x + a, y + r) for a, r in points]


@right("widest_bend")
def by_the_arcsine(width, link):
    if width <= link:
        return 180
    return 2 * math.degrees(math.asin(link / width))


@right("widest_bend")
def by_capping_the_sine(width, link):
    return math.asin(min(1, link / width)) * 360 / math.pi


@right("widest_bend")
def by_the_cosine_rule(width, link):
    radius = width / 2
    return math.degrees(math.acos(1 - link**2 / (2 * radius**2))) if width > link else 180.0


@wrong("widest_bend", "half of the bend")
def returns_half_the_bend(width, link):
    """Does not double the angle."""
    if width <= link:
        return 180
    return math.degrees(math.asin(link / width))


@wrong("widest_bend", "an answer in radians")
def returns_the_bend_in_radians(width, link):
    """Does not change radians to degrees."""
    if width <= link:
        return 180
    return 2 * math.asin(link / width)


@wrong("widest_bend")
def forgets_thin_bodies(width, link):
    """Has no case for a body that is thinner than its link, so asin fails."""
    return 2 * math.degrees(math.asin(link / width))


@wrong("widest_bend")
def doubles_inside_the_arcsine(width, link):
    """Doubles the sine, and not the angle."""
    if width <= link:
        return 180
    return math.degrees(math.asin(2 * link / width))
