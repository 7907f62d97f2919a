"""Answers to lesson 08, written from its text alone."""

import cmath
import math

import numpy as np

from lesson_lib import Vec2
from tests.exercises.outside import right, wrong


def wrap(degrees):
    return (degrees + 180) % 360 - 180


def clamp(value, limit):
    return max(-limit, min(value, limit))


@right("limit_heading")
def by_while_loops(ahead, wanted, max_bend):
    while wanted - ahead >= 180:
        wanted -= 360
    while wanted - ahead < -180:
        wanted += 360
    if wanted > ahead + max_bend:
        return ahead + max_bend
    if wanted < ahead - max_bend:
        return ahead - max_bend
    return wanted


@right("limit_heading")
def by_complex_phase(ahead, wanted, max_bend):
    turn = cmath.rect(1, math.radians(wanted)) / cmath.rect(1, math.radians(ahead))
    return ahead + np.clip(math.degrees(cmath.phase(turn)), -max_bend, max_bend)


@right("limit_heading")
def by_the_nearer_edge(ahead, wanted, max_bend):
    def apart(heading):
        return abs(math.remainder(heading - wanted, 360))

    if apart(ahead) <= max_bend:
        return wanted
    return min(ahead + max_bend, ahead - max_bend, key=apart) % 360


@wrong("limit_heading", "an angle not wrapped")
def forgets_the_wrap(ahead, wanted, max_bend):
    """Clamps the raw difference, which is wrong across the seam."""
    return ahead + clamp(wanted - ahead, max_bend)


@wrong("limit_heading", "an angle not wrapped")
def wraps_with_fmod(ahead, wanted, max_bend):
    """Uses fmod, which leaves differences below -180 unwrapped."""
    return ahead + clamp(math.fmod(wanted - ahead + 180, 360) - 180, max_bend)


@wrong("limit_heading")
def takes_zero_for_no_limit(ahead, wanted, max_bend):
    """Applies no limit when max_bend is 0."""
    return ahead + clamp(wrap(wanted - ahead), max_bend or 180)


@wrong("limit_heading")
def has_no_side_when_folded(ahead, wanted, max_bend):
    """Picks neither edge when the link wants to fold exactly flat."""
    bend = (wanted - ahead) % 360
    return ahead + np.sign(180 - bend) * min(bend, 360 - bend, max_bend)


@right("heading_of")
def by_complex_angle(dx, dy):
    return np.angle(complex(dx, dy), deg=True)


@right("heading_of")
def by_mirroring_asin(dx, dy):
    if dx == 0 and dy == 0:
        return 0
    angle = math.degrees(math.asin(dy / math.hypot(dx, dy)))
    if dx >= 0:
        return angle
    return 180 - angle if dy >= 0 else -180 - angle


@right("heading_of")
def by_vec2(dx, dy):
    return Vec2(dx, dy).heading


@wrong("heading_of", "x and y swapped")
def swaps_the_arguments(dx, dy):
    """Passes dx to atan2 first."""
    return math.degrees(math.atan2(dx, dy))


@wrong("heading_of")
def divides_by_dx(dx, dy):
    """Crashes on an arrow that points straight up or down."""
    return wrap(math.degrees(math.atan(dy / dx)) + (180 if dx < 0 else 0))


@wrong("heading_of")
def loses_straight_left(dx, dy):
    """Multiplies acos by the sign of dy, which makes straight left 0."""
    return np.sign(dy) * math.degrees(math.acos(dx / (math.hypot(dx, dy) or 1)))


@wrong("heading_of")
def takes_pi_as_three_fourteen(dx, dy):
    """Converts with 3.14, and is out by up to 0.09 degrees."""
    return math.atan2(dy, dx) * 180 / 3.14


@right("hinge_step")
def by_the_table(bend, rate, stiffness, damping, seconds):
    torque = -stiffness * bend - damping * rate
    rate += torque * seconds
    bend += rate * seconds
    return bend, rate


@right("hinge_step")
def by_two_matrices(bend, rate, stiffness, damping, seconds):
    kick = np.array([[1, 0], [-stiffness * seconds, 1 - damping * seconds]])
    drift = np.array([[1, seconds], [0, 1]])
    return drift @ kick @ [bend, rate]


@right("hinge_step")
def by_a_closed_form(bend, rate, stiffness, damping, seconds):
    kept = rate * (1 - damping * seconds)
    return [bend * (1 - stiffness * seconds**2) + kept * seconds, kept - stiffness * bend * seconds]


@wrong("hinge_step", "the bend moved by the old rate")
def moves_by_the_old_rate(bend, rate, stiffness, damping, seconds):
    """Changes the bend by the old rate."""
    return bend + rate * seconds, rate - (stiffness * bend + damping * rate) * seconds


@wrong("hinge_step")
def damps_after_the_spring(bend, rate, stiffness, damping, seconds):
    """Damps the rate that the spring has already changed."""
    rate = (rate - stiffness * bend * seconds) * (1 - damping * seconds)
    return bend + rate * seconds, rate


@wrong("hinge_step")
def wraps_the_bend(bend, rate, stiffness, damping, seconds):
    """Wraps the new bend, where the lesson's stiff step reaches -720."""
    bend, rate = by_the_table(bend, rate, stiffness, damping, seconds)
    return wrap(bend), rate


@wrong("hinge_step")
def caps_the_damping(bend, rate, stiffness, damping, seconds):
    """Never lets damping reverse the rate, so differs when damping * seconds is above 1."""
    rate = rate * max(0, 1 - damping * seconds) - stiffness * bend * seconds
    return bend + rate * seconds, rate
