"""Answers to lesson 10, written from its text alone."""

import cmath
import math

import numpy as np

from lesson_lib import Vec2
from tests.exercises.outside import right, wrong


def wrap(degrees):
    return (degrees + 180) % 360 - 180


def clamp(value, limit):
    return max(-limit, min(value, limit))


def centres(head, heading, radius):
    return [head + Vec2(0, side).rotated(heading) for side in (radius, -radius)]


@right("steer")
def by_comparing_both_ways(heading, wanted, max_turn):
    clockwise, anticlockwise = (wanted - heading) % 360, (heading - wanted) % 360
    if min(clockwise, anticlockwise) <= max_turn:
        return wanted
    if clockwise < anticlockwise:
        return heading + max_turn
    return heading - max_turn


@right("steer")
def by_atan2(heading, wanted, max_turn):
    angle = math.radians(wanted - heading)
    return heading + clamp(math.degrees(math.atan2(math.sin(angle), math.cos(angle))), max_turn)


@right("steer")
def by_numpy_unwrap(heading, wanted, max_turn):
    nearest = np.unwrap([heading, wanted], period=360)[1]
    return np.clip(nearest, heading - max_turn, heading + max_turn) % 360


@wrong("steer", "an angle not wrapped")
def goes_the_long_way(heading, wanted, max_turn):
    """Does not wrap the difference."""
    return heading + clamp(wanted - heading, max_turn)


@wrong("steer", "always a full turn")
def always_turns_fully(heading, wanted, max_turn):
    """Turns by max_turn even when less would do."""
    return heading + np.sign(wrap(wanted - heading)) * max_turn


@wrong("steer", "an angle not wrapped")
def wraps_only_once(heading, wanted, max_turn):
    """Takes off one turn at most, too few for a heading that has wound up."""
    turn = wanted - heading
    if abs(turn) > 180:
        turn -= math.copysign(360, turn)
    return heading + clamp(turn, max_turn)


@wrong("steer")
def has_a_dead_zone(heading, wanted, max_turn):
    """Does not turn for a difference of less than half a degree."""
    turn = wrap(wanted - heading)
    return heading if abs(turn) < 0.5 else heading + clamp(turn, max_turn)


@right("too_tight")
def by_both_centres(head, target, heading, radius):
    if target == head:
        return False
    return any((target - centre).length < radius for centre in centres(head, heading, radius))


@right("too_tight")
def by_the_heads_frame(head, target, heading, radius):
    x, y = (target - head).rotated(-heading)
    return x * x + y * y < 2 * radius * abs(y)


@right("too_tight")
def by_complex_products(head, target, heading, radius):
    way, facing = complex(*(target - head)), complex(*Vec2(1, 0).rotated(heading))
    return abs((way * facing.conjugate()).imag) * 2 * radius > (way * way.conjugate()).real


@wrong("too_tight", "only one turning circle")
def looks_to_one_side(head, target, heading, radius):
    """Tests only the clockwise circle."""
    return math.dist(target, centres(head, heading, radius)[0]) < radius


@wrong("too_tight", "the rim counted as inside")
def counts_the_rim(head, target, heading, radius):
    """Takes a target exactly on a circle as inside."""
    return any(math.dist(target, centre) <= radius for centre in centres(head, heading, radius))


@wrong("too_tight")
def has_y_pointing_up(head, target, heading, radius):
    """Turns the heading anticlockwise, which hides at quarter turns."""
    return by_the_heads_frame(head, target, -heading, radius)


@wrong("too_tight")
def divides_by_the_sideways_part(head, target, heading, radius):
    """Works out the radius it needs, and crashes on a target dead ahead."""
    x, y = (target - head).rotated(-heading)
    return (x * x + y * y) / (2 * abs(y)) < radius


@right("step_toward")
def by_an_early_return(head, target, stride):
    way = target - head
    if way.length <= stride:
        return target
    return head + way / way.length * stride


@right("step_toward")
def by_polar_form(head, target, stride):
    distance, angle = cmath.polar(complex(*target) - complex(*head))
    move = cmath.rect(min(distance, stride), angle)
    return head.x + move.real, head.y + move.imag


@right("step_toward")
def by_numpy_interpolation(head, target, stride):
    ends = [0, math.dist(head, target)]
    return Vec2(*(np.interp(stride, ends, pair) for pair in zip(head, target, strict=True)))


@wrong("step_toward", "stopping short")
def stops_short(head, target, stride):
    """Stays put once the target is within a stride."""
    return head if math.dist(head, target) < stride else by_an_early_return(head, target, stride)


@wrong("step_toward", "dividing by zero length")
def still_crashes_on_arrival(head, target, stride):
    """Shortens the stride, but divides by zero on the target."""
    way = target - head
    return head + way / way.length * min(stride, way.length)


@wrong("step_toward")
def mixes_a_square_and_a_length(head, target, stride):
    """Compares the squared distance with the stride, which is right only for a stride of 1."""
    way = target - head
    return target if way.dot(way) <= stride else head + way.unit() * stride


@wrong("step_toward")
def snaps_from_a_tenth(head, target, stride):
    """Jumps to a target within 0.1, even when the stride is shorter."""
    return target if math.dist(head, target) < 0.1 else by_an_early_return(head, target, stride)
