"""Answers to lesson 12, written from its text alone."""

import math
from itertools import pairwise

import numpy as np

from tests.exercises.outside import right, wrong


def gaps(box, motion, wall):
    """For each axis: the moves between which the shadows overlap, and the motion."""
    return [
        (wall.left - box.right, wall.right - box.left, motion.x),
        (wall.top - box.bottom, wall.bottom - box.top, motion.y),
    ]


def window(low, high, move):
    if move:
        return sorted([low / move, high / move])
    return (-math.inf, math.inf) if low < 0 < high else (math.inf, -math.inf)


def both_open(box, motion, wall):
    opens, closes = zip(*(window(*gap) for gap in gaps(box, motion, wall)), strict=True)
    return max(opens), min(closes)


def inside_at(time, box, motion, wall):
    return all(low < move * time < high for low, high, move in gaps(box, motion, wall))


def quadratic(ball, motion, other):
    apart, reach = ball.center - other.center, ball.radius + other.radius
    return motion.dot(motion), -apart.dot(motion), apart.dot(apart) - reach**2


@right("box_hit_time")
def by_three_windows(box, motion, wall):
    opens, closes = both_open(box, motion, wall)
    return max(opens, 0) if max(opens, 0) < min(closes, 1) else None


@right("box_hit_time")
def by_testing_between_events(box, motion, wall):
    times = {end / move for *ends, move in gaps(box, motion, wall) if move for end in ends}
    events = [0, *sorted(time for time in times if 0 < time < 1), 1]
    return next((t for t, u in pairwise(events) if inside_at((t + u) / 2, box, motion, wall)), None)


@right("box_hit_time")
def by_clipping_to_four_sides(box, motion, wall):
    first, last = 0.0, 1.0
    for low, high, move in gaps(box, motion, wall):
        for speed, room in (-move, -low), (move, high):
            if speed < 0:
                first = max(first, room / speed)
            elif speed > 0:
                last = min(last, room / speed)
            elif room <= 0:
                return None
    return first if first < last else None


@wrong("box_hit_time")
def samples_the_move(box, motion, wall):
    """Tests 1,000 moments, so is late, and can jump a thin wall."""
    return next((i / 1000 for i in range(1000) if inside_at(i / 1000, box, motion, wall)), None)


@wrong("box_hit_time", "touching counted as a hit")
def hits_on_arrival(box, motion, wall):
    """Counts a window that opens at exactly 1."""
    opens, closes = both_open(box, motion, wall)
    return max(opens, 0) if max(opens, 0) < closes and opens <= 1 else None


@wrong("box_hit_time", "touching counted as a hit")
def clips_a_corner(box, motion, wall):
    """Counts a box whose corner only touches the wall's as it goes by."""
    opens, closes = both_open(box, motion, wall)
    return max(opens, 0) if opens <= closes and opens < 1 and closes > 0 else None


@wrong("box_hit_time")
def skips_a_box_at_rest(box, motion, wall):
    """Gives None for no motion, even when the box starts in the wall."""
    return by_three_windows(box, motion, wall) if motion.length else None


@right("ball_hit_time")
def by_refusing_to_leave(ball, motion, other):
    a, b, c = quadratic(ball, motion, other)
    if c < 0:
        return 0
    if b <= 0 or b * b <= a * c:
        return None
    time = (b - (b * b - a * c) ** 0.5) / a
    return max(time, 0) if time < 1 else None


@right("ball_hit_time")
def by_bisection(ball, motion, other):
    a, b, c = quadratic(ball, motion, other)
    if c < 0:
        return 0
    if b <= 0 or (b * b <= a * c if b < a else a - 2 * b + c >= 0):
        return None
    clear, inside = 0, min(b / a, 1)
    for _ in range(80):
        time = (clear + inside) / 2
        clear, inside = (clear, time) if time * (a * time - 2 * b) + c < 0 else (time, inside)
    return clear


@right("ball_hit_time")
def by_the_motions_frame(ball, motion, other):
    way, move = complex(*(other.center - ball.center)), complex(*motion)
    reach = ball.radius + other.radius
    if abs(way) < reach:
        return 0
    local, scale = way * move.conjugate(), motion.dot(motion)
    half_chord_squared = reach**2 * scale - local.imag**2
    if local.real <= 0 or half_chord_squared <= 0:
        return None
    time = (local.real - np.sqrt(half_chord_squared)) / scale
    return np.maximum(time, 0) if time < 1 else None


@wrong("ball_hit_time")
def refuses_time_zero(ball, motion, other):
    """Demands a time above 0, so a touching ball that moves inward goes through."""
    if quadratic(ball, motion, other)[2] < 0:
        return 0
    return by_refusing_to_leave(ball, motion, other) or None


@wrong("ball_hit_time")
def lets_an_overlap_leave(ball, motion, other):
    """Tests the direction first, so misses overlapping balls that are not closing."""
    if quadratic(ball, motion, other)[1] <= 0:
        return None
    return by_refusing_to_leave(ball, motion, other)


@wrong("ball_hit_time", "touching counted as a hit")
def counts_grazing(ball, motion, other):
    """Counts a line that only touches the other ball."""
    a, b, c = quadratic(ball, motion, other)
    if 0 < b < a and b * b == a * c:
        return b / a
    return by_refusing_to_leave(ball, motion, other)


@wrong("ball_hit_time")
def takes_the_size_of_the_time(ball, motion, other):
    """Replaces max with abs, so a ball just behind counts as one ahead."""
    a, b, c = quadratic(ball, motion, other)
    if c < 0:
        return 0
    if b * b <= a * c:
        return None
    time = abs((b - (b * b - a * c) ** 0.5) / a)
    return time if time < 1 else None
