"""Answers to lesson 09, written from its text alone."""

import cmath
import math

import numpy as np

from tests.exercises.outside import right, wrong


def exits(a, b):
    """The four ways for b to leave a, as (normal, depth)."""
    return [
        ((1, 0), a.right - b.left),
        ((-1, 0), b.right - a.left),
        ((0, 1), a.bottom - b.top),
        ((0, -1), b.bottom - a.top),
    ]


@right("circles_contact")
def by_vec2_methods(a, b):
    way = b.center - a.center
    depth = a.radius + b.radius - way.length
    return (way.unit(), depth) if depth > 0 else None


@right("circles_contact")
def by_polar_form(a, b):
    distance, angle = cmath.polar(complex(b.x - a.x, b.y - a.y))
    if distance >= a.radius + b.radius:
        return None
    return (math.cos(angle), math.sin(angle)), a.radius + b.radius - distance


@right("circles_contact")
def by_numpy_pushing_up(a, b):
    way, reach = np.array([b.x - a.x, b.y - a.y]), a.radius + b.radius
    if way @ way >= reach**2:
        return None
    distance = np.linalg.norm(way)
    return (way / distance if distance else np.array([0, -1])), reach - distance


@wrong("circles_contact", "the normal points the wrong way")
def points_from_b_to_a(a, b):
    """Gives the normal that moves a out of b."""
    return by_vec2_methods(b, a)


@wrong("circles_contact", "touching taken for a contact")
def reports_touching(a, b):
    """Gives a contact of depth 0 for circles that touch."""
    way = b.center - a.center
    depth = a.radius + b.radius - way.length
    return (way.unit(), depth) if depth >= 0 else None


@wrong("circles_contact")
def has_one_radius_at_equal_centres(a, b):
    """Gives the radius of a as the depth when the centres are equal."""
    return ((1, 0), a.radius) if a.center == b.center else by_vec2_methods(a, b)


@wrong("circles_contact")
def takes_near_for_equal(a, b):
    """Pushes along +x whenever the centres are within 0.01, whichever side b is on."""
    found = by_vec2_methods(a, b)
    if found and math.dist(a.center, b.center) < 0.01:
        return (1, 0), found[1]
    return found


@right("rects_contact")
def by_the_shortest_exit(a, b):
    normal, depth = min(exits(a, b), key=lambda way: way[1])
    return (normal, depth) if depth > 0 else None


@right("rects_contact")
def by_centres_and_half_sizes(a, b):
    dx, dy = b.center - a.center
    across, down = (a.width + b.width) / 2 - abs(dx), (a.height + b.height) / 2 - abs(dy)
    if across <= 0 or down <= 0:
        return None
    if across < down:
        return (1 if dx > 0 else -1, 0), across
    return (0, 1 if dy > 0 else -1), down


@right("rects_contact")
def by_numpy_moves(a, b):
    moves = np.array([b.left - a.right, b.right - a.left, b.top - a.bottom, b.bottom - a.top])
    if not np.array_equal(np.sign(moves), [-1, 1, -1, 1]):
        return None
    best = np.abs(moves).argmin()
    return -np.sign(moves[best]) * np.eye(2)[best // 2], abs(moves[best])


@wrong("rects_contact")
def picks_the_axis_by_centres(a, b):
    """Leaves along the axis on which the centres are farther apart, not the shorter way."""
    if by_the_shortest_exit(a, b) is None:
        return None
    dx, dy = b.center - a.center
    return min(exits(a, b)[:2] if abs(dx) > abs(dy) else exits(a, b)[2:], key=lambda way: way[1])


@wrong("rects_contact")
def picks_the_axis_by_shared_part(a, b):
    """Mends the depth, but still picks the axis by the size of the shared part."""
    across = min(a.right, b.right) - max(a.left, b.left)
    down = min(a.bottom, b.bottom) - max(a.top, b.top)
    if across <= 0 or down <= 0:
        return None
    return min(exits(a, b)[:2] if across < down else exits(a, b)[2:], key=lambda way: way[1])


@wrong("rects_contact")
def has_no_normal_when_level(a, b):
    """Takes the sign of the centres' difference, which is 0 when they are level."""
    found = by_the_shortest_exit(a, b)
    if found is None:
        return None
    return tuple(np.abs(found[0]) * np.sign(b.center - a.center)), found[1]


@wrong("rects_contact", "touching taken for a contact")
def reports_touching_boxes(a, b):
    """Gives a contact of depth 0 for rectangles that touch."""
    normal, depth = min(exits(a, b), key=lambda way: way[1])
    return (normal, depth) if depth >= 0 else None


@right("bounce")
def by_one_line(velocity, normal, bounciness):
    return velocity - normal * ((1 + bounciness) * min(velocity.dot(normal), 0))


@right("bounce")
def by_the_walls_frame(velocity, normal, bounciness):
    local = complex(*velocity) / complex(*normal)
    if local.real < 0:
        local = complex(-bounciness * local.real, local.imag)
    after = local * complex(*normal)
    return after.real, after.imag


@right("bounce")
def by_a_matrix(velocity, normal, bounciness):
    if np.dot(velocity, normal) >= 0:
        return np.array(velocity)
    return (np.eye(2) - (1 + bounciness) * np.outer(normal, normal)) @ velocity


@wrong("bounce", "a ball that is leaving is turned back")
def bounces_when_leaving(velocity, normal, bounciness):
    """Turns back a ball that is already moving away."""
    return velocity - normal * ((1 + bounciness) * velocity.dot(normal))


@wrong("bounce", "the whole velocity changed")
def slows_the_whole_velocity(velocity, normal, bounciness):
    """Scales the part along the wall too."""
    if velocity.dot(normal) >= 0:
        return velocity
    return by_one_line(velocity, normal, 1) * bounciness


@wrong("bounce")
def takes_zero_for_missing(velocity, normal, bounciness):
    """Replaces a bounciness of 0 with 1."""
    return by_one_line(velocity, normal, bounciness or 1)


@wrong("bounce")
def ignores_a_slow_approach(velocity, normal, bounciness):
    """Lets a ball keep moving into the wall at less than 0.01."""
    return velocity if velocity.dot(normal) > -0.01 else by_one_line(velocity, normal, bounciness)
