"""Answers to lesson 14, written from its text alone."""

import cmath
import math
from itertools import accumulate

import numpy as np

from lesson_lib import Vec2, follow
from tests.exercises.outside import right, wrong


def rods(joints, leader, lengths):
    return follow(joints, leader, lengths, rigid=True)


def tip_leads(joints, target, lengths):
    return rods(joints[::-1], target, lengths[::-1])[::-1]


def complex_pass(points, leader, lengths):
    new = [leader]
    for point, length in zip(points[1:], lengths, strict=True):
        new.append(new[-1] + cmath.rect(length, cmath.phase(point - new[-1])))
    return new


def vector_pass(joints, leader, lengths):
    def place(ahead, link):
        return ahead + (Vec2(*link[0]) - ahead).unit() * link[1]

    return list(accumulate(zip(joints[1:], lengths, strict=True), place, initial=Vec2(*leader)))


def rounds(joints, target, lengths, most, close_enough):
    for _ in range(most):
        if math.dist(joints[-1], target) <= close_enough:
            break
        joints = by_complex_numbers(joints, target, lengths)
    return joints


def swing(span, length, rest):
    """The angle, between the sides span and length, of a triangle whose third side is rest."""
    cos = (span**2 + length**2 - rest**2) / (2 * span * length) if span else 1
    return math.acos(max(-1, min(cos, 1)))


@right("reach_round")
def by_two_follows(joints, target, lengths):
    return rods(tip_leads(joints, target, lengths), joints[0], lengths)


@right("reach_round")
def by_complex_numbers(joints, target, lengths):
    points = [complex(*joint) for joint in joints]
    back = complex_pass(points[::-1], complex(*target), lengths[::-1])
    return [(z.real, z.imag) for z in complex_pass(back[::-1], points[0], lengths)]


@right("reach_round")
def by_flipping_twice(joints, target, lengths):
    for leader in target, joints[0]:
        lengths = lengths[::-1]
        joints = vector_pass(joints[::-1], leader, lengths)
    return joints


@wrong("reach_round", "the lengths not reversed")
def keeps_the_lengths_forward(joints, target, lengths):
    """Reverses the joints but not the lengths, which hides when links are equal."""
    return rods(rods(joints[::-1], target, lengths)[::-1], joints[0], lengths)


@wrong("reach_round", "a rope where a rod was asked for")
def uses_ropes(joints, target, lengths):
    """Leaves out rigid=True."""
    return follow(follow(joints[::-1], target, lengths[::-1])[::-1], joints[0], lengths)


@wrong("reach_round")
def straightens_for_a_far_target(joints, target, lengths):
    """Points straight at a target that is too far, which is not what one round does."""
    base = Vec2(*joints[0])
    if math.dist(base, target) > sum(lengths):
        return [
            base + (Vec2(*target) - base).unit() * far for far in accumulate(lengths, initial=0)
        ]
    return by_two_follows(joints, target, lengths)


@wrong("reach_round")
def truncates_whole_joints(joints, target, lengths):
    """Stores the result in an array of the joints' type, which truncates when they are ints."""
    new = np.array(joints)
    new[:] = by_two_follows(joints, target, lengths)
    return new


@right("reach")
def by_a_hundred_rounds(joints, target, lengths):
    """Follows the hints. Like any plain rounds, it can stick on a line or crawl at the edge."""
    return rounds(joints, target, lengths, 100, sum(lengths) / 1000)


@right("reach")
def by_the_law_of_cosines(joints, target, lengths):
    new, goal = [complex(*joints[0])], complex(*target)
    for i, length in enumerate(lengths):
        span, angle = cmath.polar(goal - new[-1])
        low, high = by_the_longest_link(lengths[i + 1 :] or [0])
        rest = max(low, min(span, high))
        new.append(new[-1] + cmath.rect(length, angle + swing(span, length, rest)))
    return [(z.real, z.imag) for z in new]


@right("reach")
def by_swinging_each_joint(joints, target, lengths):
    z, goal = np.array(joints, dtype=float) @ [1, 1j], complex(*target)
    z = np.array(complex_pass(z, z[0], lengths))
    if abs(goal - z[0]) >= sum(lengths):
        z = z[0] + np.cumsum([0, *lengths]) * np.exp(1j * np.angle(goal - z[0]))
        return np.column_stack([z.real, z.imag])
    for _ in range(200):
        for i in reversed(range(len(lengths))):
            turn = np.angle(goal - z[i]) - np.angle(z[-1] - z[i])
            z[i:] = z[i] + (z[i:] - z[i]) * np.exp(1j * turn)
        if abs(z[-1] - goal) <= sum(lengths) / 1000:
            return np.column_stack([z.real, z.imag])
    return by_the_law_of_cosines(joints, target, lengths)


@wrong("reach")
def stops_after_three_rounds(joints, target, lengths):
    """Allows too few rounds."""
    return rounds(joints, target, lengths, 3, sum(lengths) / 1000)


@wrong("reach")
def settles_for_a_hundredth(joints, target, lengths):
    """Stops within a hundredth of the arm's length."""
    return rounds(joints, target, lengths, 100, sum(lengths) / 100)


@wrong("reach")
def has_a_fixed_tolerance(joints, target, lengths):
    """Stops within 0.01, which is too far for an arm shorter than 10."""
    return rounds(joints, target, lengths, 100, 0.01)


@wrong("reach")
def ignores_a_far_target(joints, target, lengths):
    """Leaves the arm as it is when the target is too far."""
    if math.dist(joints[0], target) > sum(lengths):
        return joints
    return by_the_law_of_cosines(joints, target, lengths)


@right("reach_ring")
def by_the_longest_link(lengths):
    *others, longest = sorted(lengths)
    return max(longest - sum(others), 0), longest + sum(others)


@right("reach_ring")
def by_growing_the_ring(lengths):
    low = high = 0
    for length in lengths:
        low, high = max(low - length, length - high, 0), high + length
    return low, high


@right("reach_ring")
def by_numpy_excess(lengths):
    links = np.array(lengths)
    return np.array([np.clip(2 * links - links.sum(), 0, None).max(), links.sum()])


@wrong("reach_ring", "a hole where there is none")
def goes_below_zero(lengths):
    """Gives a negative least distance when there is no hole."""
    return 2 * max(lengths) - sum(lengths), sum(lengths)


@wrong("reach_ring", "the first link taken for the longest")
def takes_the_first_for_the_longest(lengths):
    """Folds the others back along the first link."""
    return max(lengths[0] - sum(lengths[1:]), 0), sum(lengths)


@wrong("reach_ring")
def drops_every_longest_link(lengths):
    """Leaves all the longest links out of the others, so is wrong when two tie."""
    others = [length for length in lengths if length != max(lengths)]
    return max(max(lengths) - sum(others), 0), sum(lengths)


@wrong("reach_ring")
def has_no_hole_for_one_link(lengths):
    """Lets an arm of one link reach its own base."""
    return (0, lengths[0]) if len(lengths) == 1 else by_the_longest_link(lengths)


@right("rail_round")
def by_dropping_onto_the_rail(joints, target, lengths):
    loose = tip_leads(joints, target, lengths)
    return rods(loose, (loose[0][0], joints[0][1]), lengths)


@right("rail_round")
def by_complex_parts(joints, target, lengths):
    back = complex_pass(
        [complex(*joint) for joint in joints[::-1]], complex(*target), lengths[::-1]
    )
    new = complex_pass(back[::-1], complex(back[-1].real, joints[0][1]), lengths)
    return [[z.real, z.imag] for z in new]


@right("rail_round")
def by_projecting_vectors(joints, target, lengths):
    loose = vector_pass(joints[::-1], target, lengths[::-1])[::-1]
    base, rail = Vec2(*joints[0]), Vec2(1, 0)
    return vector_pass(loose, base + rail * (loose[0] - base).dot(rail), lengths)


@wrong("rail_round")
def slides_under_the_target(joints, target, lengths):
    """Takes the base's x from the target."""
    return rods(tip_leads(joints, target, lengths), (target[0], joints[0][1]), lengths)


@wrong("rail_round")
def has_its_rail_at_zero(joints, target, lengths):
    """Puts the rail at y = 0, wherever the base was."""
    loose = tip_leads(joints, target, lengths)
    return rods(loose, (loose[0][0], 0), lengths)


@wrong("rail_round")
def shifts_the_whole_arm(joints, target, lengths):
    """Moves the whole arm onto the rail instead of making a second pass."""
    loose = tip_leads(joints, target, lengths)
    return loose + np.array([0, joints[0][1] - loose[0][1]])


@wrong("rail_round")
def has_no_rail_left_of_zero(joints, target, lengths):
    """Keeps the base's x from going negative."""
    loose = tip_leads(joints, target, lengths)
    return rods(loose, (max(loose[0][0], 0), joints[0][1]), lengths)
