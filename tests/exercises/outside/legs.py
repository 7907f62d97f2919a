"""Answers to lesson 19, written from its text and hints alone."""

import cmath
import math

import numpy as np

from lesson_lib import Vec2
from lesson_lib.skin import attach, toward
from tests.exercises.outside import right, wrong


def distance_and_heading(hip, foot):
    return math.dist(hip, foot), math.degrees(math.atan2(foot[1] - hip[1], foot[0] - hip[0]))


def part_way(foot, goal, share):
    return foot[0] + share * (goal[0] - foot[0]), foot[1] + share * (goal[1] - foot[1])


@right("step")
def by_dist_and_toward(foot, home, heading, length):
    if math.dist(foot, home) > length:
        return toward(home, heading, length)
    return foot


@right("step")
def by_squares_and_sines(foot, home, heading, length):
    x, y = home
    if (foot[0] - x) ** 2 + (foot[1] - y) ** 2 <= length**2:
        return [foot[0], foot[1]]
    angle = heading * math.pi / 180
    return [x + length * math.cos(angle), y + length * math.sin(angle)]


@right("step")
def by_attaching_the_landing(foot, home, heading, length):
    is_near = np.linalg.norm(np.subtract(foot, home)) <= length
    return Vec2(*foot) if is_near else attach([(length, 0)], home, heading)[0]


@wrong("step", "a step that starts from the wrong place")
def steps_from_the_foot(foot, home, heading, length):
    """Steps ahead of the foot, and not ahead of its home."""
    if math.dist(foot, home) > length:
        return toward(foot, heading, length)
    return foot


@wrong("step")
def steps_at_exactly_the_length(foot, home, heading, length):
    """Steps when the foot is exactly the length away."""
    if math.dist(foot, home) < length:
        return foot
    return toward(home, heading, length)


@wrong("step")
def returns_nothing_for_a_planted_foot(foot, home, heading, length):
    """Returns nothing when the foot should stay."""
    if math.dist(foot, home) > length:
        return toward(home, heading, length)


@wrong("step")
def always_steps_along_x(foot, home, heading, length):
    """Adds the length to x, as in the example, whatever the heading is."""
    if math.dist(foot, home) > length:
        return home[0] + length, home[1]
    return foot


@right("knee")
def by_filling_the_knee_gaps(hip, foot, upper, lower, side):
    distance, heading = distance_and_heading(hip, foot)
    if distance == 0:
        return toward(hip, heading + 90 * side, upper)
    along = (distance**2 + upper**2 - lower**2) / (2 * distance)
    along = max(-upper, min(along, upper))
    across = math.sqrt(upper**2 - along**2)
    return attach([(along, across * side)], hip, heading)[0]


@right("knee")
def by_the_angle_at_the_hip(hip, foot, upper, lower, side):
    distance, heading = distance_and_heading(hip, foot)
    cos = (distance**2 + upper**2 - lower**2) / (2 * distance * upper) if distance else 0
    return toward(hip, heading + side * math.degrees(math.acos(np.clip(cos, -1, 1))), upper)


@right("knee")
def by_cases_of_two_circles(hip, foot, upper, lower, side):
    line = complex(*foot) - complex(*hip)
    d = abs(line)
    if d == 0:
        bone = upper  # any point of the circle will do
    elif d >= upper + lower or d <= upper - lower:
        bone = upper * line / d
    elif d <= lower - upper:
        bone = -upper * line / d
    else:
        along = (d * d + upper * upper - lower * lower) / 2 / d
        bone = (along + side * cmath.sqrt(along * along - upper * upper)) * line / d
    return [hip[0] + bone.real, hip[1] + bone.imag]


@wrong("knee")
def multiplies_by_the_distance(hip, foot, upper, lower, side):
    """Has no brackets round 2 * distance."""
    distance, heading = distance_and_heading(hip, foot)
    if distance == 0:
        return toward(hip, heading + 90 * side, upper)
    along = (distance**2 + upper**2 - lower**2) / 2 * distance
    along = max(-upper, min(along, upper))
    across = math.sqrt(upper**2 - along**2)
    return attach([(along, across * side)], hip, heading)[0]


@wrong("knee", "the side left out")
def ignores_the_side(hip, foot, upper, lower, side):
    """Always goes across to the right."""
    distance, heading = distance_and_heading(hip, foot)
    if distance == 0:
        return toward(hip, heading + 90 * side, upper)
    along = (distance**2 + upper**2 - lower**2) / (2 * distance)
    along = max(-upper, min(along, upper))
    across = math.sqrt(upper**2 - along**2)
    return attach([(along, across)], hip, heading)[0]


@wrong("knee")
def clamps_only_the_top(hip, foot, upper, lower, side):
    """Does not clamp along at -upper, so the square root fails for a foot that is too near."""
    distance, heading = distance_and_heading(hip, foot)
    if distance == 0:
        return toward(hip, heading + 90 * side, upper)
    along = (distance**2 + upper**2 - lower**2) / (2 * distance)
    along = min(along, upper)
    across = math.sqrt(upper**2 - along**2)
    return attach([(along, across * side)], hip, heading)[0]


@wrong("knee")
def leaves_out_the_root(hip, foot, upper, lower, side):
    """Does not take the square root for across."""
    distance, heading = distance_and_heading(hip, foot)
    if distance == 0:
        return toward(hip, heading + 90 * side, upper)
    along = (distance**2 + upper**2 - lower**2) / (2 * distance)
    along = max(-upper, min(along, upper))
    across = upper**2 - along**2
    return attach([(along, across * side)], hip, heading)[0]


@right("move_foot")
def by_mending_the_share(foot, goal, speed, seconds):
    distance = math.dist(foot, goal)
    if distance <= speed * seconds:
        return goal
    return part_way(foot, goal, speed * seconds / distance)


@right("move_foot")
def by_walking_toward_the_goal(foot, goal, speed, seconds):
    distance, heading = distance_and_heading(foot, goal)
    return toward(foot, heading, min(distance, speed * seconds))


@right("move_foot")
def by_capping_the_share(foot, goal, speed, seconds):
    way = np.subtract(goal, foot)
    if not way.any():
        return foot
    return foot + way * min(1, speed * seconds / np.hypot(*way))


@wrong("move_foot", "not divided by the distance")
def takes_the_move_as_the_share(foot, goal, speed, seconds):
    """Does not divide speed * seconds by the distance."""
    return part_way(foot, goal, speed * seconds)


@wrong("move_foot", "a foot that overshoots")
def overshoots_the_goal(foot, goal, speed, seconds):
    """Moves the full amount even when the goal is nearer than that."""
    if foot == goal:
        return goal
    return part_way(foot, goal, speed * seconds / math.dist(foot, goal))


@wrong("move_foot")
def divides_by_no_distance(foot, goal, speed, seconds):
    """Divides by 0 when the foot is already on its goal."""
    return part_way(foot, goal, min(1, speed * seconds / math.dist(foot, goal)))


@wrong("move_foot", "a share of the way in each frame")
def only_snaps_at_the_end(foot, goal, speed, seconds):
    """Stops on the goal, but still covers a fifth of the way in each frame."""
    if math.dist(foot, goal) <= speed * seconds:
        return goal
    return part_way(foot, goal, 0.2)
