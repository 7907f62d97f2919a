"""Answers to lesson 17, written from its text alone."""

import math
from itertools import pairwise

from lesson_lib import Vec2
from tests.exercises.outside import right, wrong


@right("leave_time")
def by_choosing_the_line(place, step):
    if step == 0:
        return math.inf
    line = math.floor(place) + 1 if step > 0 else math.floor(place)
    return (line - place) / step


@right("leave_time")
def by_the_remainder(place, step):
    if step > 0:
        return (1 - place % 1) / step
    if step < 0:
        return place % 1 / abs(step)
    return float("inf")


@right("leave_time")
def by_the_later_edge(place, step):
    try:
        return max((place // 1 + edge - place) / step for edge in (0, 1))
    except ZeroDivisionError:
        return math.inf


@wrong("leave_time", "a start on a grid line")
def rounds_up_for_the_far_edge(place, step):
    """Uses ceil, which is the near edge when place is a whole number."""
    if step == 0:
        return math.inf
    line = math.ceil(place) if step > 0 else math.floor(place)
    return (line - place) / step


@wrong("leave_time", "always the line on the right")
def always_leaves_by_the_right(place, step):
    """Uses the right edge for a negative step too."""
    return (math.floor(place) + 1 - place) / step if step else math.inf


@wrong("leave_time", "one line too far to the left")
def goes_back_a_whole_cell(place, step):
    """Takes floor - 1 for the left edge, to match floor + 1 for the right."""
    if step == 0:
        return math.inf
    line = math.floor(place) + 1 if step > 0 else math.floor(place) - 1
    return (line - place) / step


@wrong("leave_time", "a negative time")
def gives_a_negative_time(place, step):
    """Divides a positive distance by a negative step."""
    if step == 0:
        return math.inf
    distance = math.floor(place) + 1 - place if step > 0 else place - math.floor(place)
    return distance / step


def first_times(start, motion):
    return by_choosing_the_line(start.x, motion.x), by_choosing_the_line(start.y, motion.y)


@right("first_wall")
def by_the_hints(start, motion, level):
    x, y = level.cell_at(start)
    x_time, y_time = first_times(start, motion)
    while not level.is_blocked((x, y)):
        if x_time >= 1 and y_time >= 1:
            return None
        if x_time < y_time:
            x += 1 if motion.x > 0 else -1
            x_time += 1 / abs(motion.x)
        else:
            y += 1 if motion.y > 0 else -1
            y_time += 1 / abs(motion.y)
    return x, y


@right("first_wall")
def by_sorting_every_crossing(start, motion, level):
    times = [0, 1]
    for place, step in (start.x, motion.x), (start.y, motion.y):
        low, high = sorted([place, place + step])
        times += [(line - place) / step for line in range(math.ceil(low), math.ceil(high))]
    for time, later in pairwise(sorted(times)):
        cell = level.cell_at(start + motion * ((time + later) / 2))
        if level.is_blocked(cell):
            return cell
    return None


@right("first_wall")
def by_walking_to_the_last_cell(start, motion, level):
    cell, last = list(level.cell_at(start)), list(level.cell_at(start + motion))
    times, steps = list(first_times(start, motion)), [motion.x, motion.y]
    while not level.is_blocked(tuple(cell)):
        if cell == last:
            return None
        axis = times.index(min(times))
        cell[axis] += math.copysign(1, steps[axis])
        times[axis] += abs(1 / steps[axis])
    return cell


@wrong("first_wall", "the ray ended too soon")
def ends_when_either_time_is_up(start, motion, level):
    """Has `or` where both times must be 1 or more."""
    x, y = level.cell_at(start)
    x_time, y_time = first_times(start, motion)
    while not level.is_blocked((x, y)):
        if x_time >= 1 or y_time >= 1:
            return None
        if x_time < y_time:
            x += 1 if motion.x > 0 else -1
            x_time += 1 / abs(motion.x)
        else:
            y += 1 if motion.y > 0 else -1
            y_time += 1 / abs(motion.y)
    return x, y


@wrong("first_wall", "a time that runs backward")
def forgets_abs(start, motion, level):
    """Adds a negative time for each crossing to the left or upward."""
    x, y = level.cell_at(start)
    x_time, y_time = first_times(start, motion)
    while not level.is_blocked((x, y)):
        if x_time >= 1 and y_time >= 1:
            return None
        if x_time < y_time:
            x += 1 if motion.x > 0 else -1
            x_time += 1 / motion.x
        else:
            y += 1 if motion.y > 0 else -1
            y_time += 1 / motion.y
    return x, y


@wrong("first_wall", "always stepping right or down")
def always_steps_right_and_down(start, motion, level):
    """Adds 1 to the cell, whatever the sign of the motion."""
    x, y = level.cell_at(start)
    x_time, y_time = first_times(start, motion)
    while not level.is_blocked((x, y)):
        if x_time >= 1 and y_time >= 1:
            return None
        if x_time < y_time:
            x += 1
            x_time += 1 / abs(motion.x)
        else:
            y += 1
            y_time += 1 / abs(motion.y)
    return x, y


@wrong("first_wall", "only some points on the ray tested")
def tests_a_hundred_points(start, motion, level):
    """Samples the ray, so can miss the corner of a wall."""
    for i in range(101):
        cell = level.cell_at(start + motion * (i / 100))
        if level.is_blocked(cell):
            return cell
    return None


@right("in_cone")
def by_wrapping_the_turn(eye, facing, thief):
    arrow = thief - eye
    turn = (arrow.heading - facing + 180) % 360 - 180
    return arrow.length < 6 and abs(turn) < 35


@right("in_cone")
def by_two_loops(eye, facing, thief):
    arrow = thief - eye
    turn = arrow.heading - facing
    while turn > 180:
        turn -= 360
    while turn < -180:
        turn += 360
    return arrow.length < 6 and -35 < turn < 35


@right("in_cone")
def by_a_dot_product(eye, facing, thief):
    arrow = thief - eye
    ahead = Vec2(1, 0).rotated(facing)
    return arrow.length < 6 and arrow.dot(ahead) > arrow.length * math.cos(math.radians(35))


@wrong("in_cone", "only half of the cone")
def wraps_from_0_to_360(eye, facing, thief):
    """Makes a small negative turn into a large positive one."""
    arrow = thief - eye
    return arrow.length < 6 and abs((arrow.heading - facing) % 360) < 35


@wrong("in_cone", "a turn that is only partly wrapped")
def wraps_only_once(eye, facing, thief):
    """Uses `if`, which is not enough for a guard who has turned round several times."""
    arrow = thief - eye
    turn = arrow.heading - facing
    if turn > 180:
        turn -= 360
    elif turn < -180:
        turn += 360
    return arrow.length < 6 and abs(turn) < 35


@wrong("in_cone", "an angle wrapped in place of the turn")
def wraps_each_angle(eye, facing, thief):
    """Wraps the two angles and not their difference, which moves the blind side to the right."""
    arrow = thief - eye
    return arrow.length < 6 and abs(arrow.heading % 360 - facing % 360) < 35


@wrong("in_cone", "a guard who looks backward")
def forgets_to_add_180(eye, facing, thief):
    """Takes 180 away without adding it first, so the guard looks backward."""
    arrow = thief - eye
    return arrow.length < 6 and abs((arrow.heading - facing) % 360 - 180) < 35
