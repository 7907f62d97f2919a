"""Answers to lesson 07, written from its text alone."""

import cmath
import math
from itertools import accumulate

import numpy as np

from lesson_lib import Vec2
from tests.exercises.outside import right, wrong


def per_link(joints, lengths):
    return [lengths] * (len(joints) - 1) if np.isscalar(lengths) else list(lengths)


def pulled(ahead, joint, length):
    scale = length / math.dist(ahead, joint)
    return ahead[0] + (joint[0] - ahead[0]) * scale, ahead[1] + (joint[1] - ahead[1]) * scale


def rope(joints, leader, lengths, slack=lambda distance, length: distance <= length):
    new = [leader, *joints[1:]]
    for i, length in enumerate(per_link(joints, lengths), 1):
        if slack(math.dist(new[i - 1], new[i]), length):
            break
        new[i] = pulled(new[i - 1], new[i], length)
    return new


@right("follow")
def by_complex_numbers(joints, leader, lengths):
    new = [complex(*joint) for joint in (leader, *joints[1:])]
    for i, length in enumerate(per_link(joints, lengths)):
        distance, angle = cmath.polar(new[i + 1] - new[i])
        if distance <= length:
            break
        new[i + 1] = new[i] + cmath.rect(length, angle)
    return [(z.real, z.imag) for z in new]


@right("follow")
def by_numpy_rows(joints, leader, lengths):
    new = np.array([leader, *joints[1:]], dtype=float)
    for i, length in enumerate(np.broadcast_to(lengths, len(new) - 1)):
        way = new[i] - new[i + 1]
        if np.hypot(*way) <= length:
            break
        new[i + 1] += way * (1 - length / np.hypot(*way))
    return new.tolist()


@right("follow")
def by_a_generator(joints, leader, lengths):
    def moved(ahead):
        yield ahead
        for joint, length in zip(joints[1:], per_link(joints, lengths), strict=True):
            way = Vec2(*joint) - ahead
            if way.length <= length:
                return
            ahead = ahead + way.unit() * length
            yield ahead

    front = list(moved(Vec2(*leader)))
    return [*front, *joints[len(front) :]]


@wrong("follow")
def changes_the_given_list(joints, leader, lengths):
    """Writes its answer into the list that it was given."""
    joints[:] = rope(joints, leader, lengths)
    return joints


@wrong("follow", "going on past a slack link")
def goes_on_past_slack(joints, leader, lengths):
    """Carries on after a slack link, and pulls overstretched ones behind it."""
    new = [leader]
    for joint, length in zip(joints[1:], per_link(joints, lengths), strict=True):
        new.append(pulled(new[-1], joint, length) if math.dist(new[-1], joint) > length else joint)
    return new


@wrong("follow", "a link that is only just taut passes the pull on")
def goes_on_when_just_taut(joints, leader, lengths):
    """Does not stop at a link that is exactly its length."""
    return rope(joints, leader, lengths, slack=lambda distance, length: distance < length)


@wrong("follow")
def knows_only_whole_lengths(joints, leader, lengths):
    """Recognises a single length only when it is an int, so crashes on 2.5."""
    if isinstance(lengths, int):
        lengths = [lengths] * (len(joints) - 1)
    return rope(joints, leader, list(lengths))


@right("follow_rods")
def by_atan2(joints, leader, length):
    new = [leader]
    for x, y in joints[1:]:
        ahead_x, ahead_y = new[-1]
        angle = math.atan2(y - ahead_y, x - ahead_x)
        new.append((ahead_x + length * math.cos(angle), ahead_y + length * math.sin(angle)))
    return new


@right("follow_rods")
def by_accumulating_vectors(joints, leader, length):
    def place(ahead, joint):
        return ahead + (Vec2(*joint) - ahead).unit() * length

    return list(accumulate(joints[1:], place, initial=Vec2(*leader)))


@right("follow_rods")
def by_complex_numbers_pointing_up(joints, leader, length):
    new = [complex(*leader)]
    for joint in joints[1:]:
        way = (complex(*joint) - new[-1]) or -1j
        new.append(new[-1] + way / abs(way) * length)
    return [(z.real, z.imag) for z in new]


@wrong("follow_rods", "a rope where a rod was asked for")
def is_still_a_rope(joints, leader, length):
    """Lets a link go slack."""
    return rope(joints, leader, length)


@wrong("follow_rods", "dividing by zero length")
def divides_by_zero(joints, leader, length):
    """Crashes when a joint lands on the next one."""
    return rope(joints, leader, length, slack=lambda distance, length: False)


@wrong("follow_rods")
def collapses_a_link(joints, leader, length):
    """Leaves a link with no length when a joint lands on the next one."""
    new = [leader]
    for joint in joints[1:]:
        new.append(pulled(new[-1], joint, length) if math.dist(new[-1], joint) else joint)
    return new


@wrong("follow_rods")
def stops_at_a_link_that_fits(joints, leader, length):
    """Stops at a link that is already the right length, whatever those behind it are."""
    new = by_atan2(joints, leader, length)
    for i in range(1, len(joints)):
        if math.dist(new[i - 1], joints[i]) == length:
            return [*new[:i], *joints[i:]]
    return new


@right("lost_follower")
def by_an_else_and_an_offset(joints, leader, length):
    new = [leader, *joints[1:]]
    for i in range(1, len(new)):
        (ahead_x, ahead_y), (x, y) = new[i - 1], new[i]
        distance = math.hypot(x - ahead_x, y - ahead_y)
        if distance > length:
            cos, sin = (x - ahead_x) / distance, (y - ahead_y) / distance
            new[i] = (ahead_x + length * cos, ahead_y + length * sin)
        else:
            break
    return new


@right("lost_follower")
def by_two_lists(joints, leader, length):
    done, waiting = [leader], list(joints[:0:-1])
    while waiting and math.dist(done[-1], waiting[-1]) > length:
        done.append(pulled(done[-1], waiting.pop(), length))
    return done + waiting[::-1]


@right("lost_follower")
def by_recursion_on_halves(joints, leader, length):
    if len(joints) == 1 or math.dist(leader, joints[1]) <= length:
        return [leader, *joints[1:]]
    if len(joints) == 2:
        return [leader, pulled(leader, joints[1], length)]
    middle = len(joints) // 2
    front = by_recursion_on_halves(joints[: middle + 1], leader, length)
    if front[-1] is joints[middle]:
        return [*front, *joints[middle + 1 :]]
    return front[:-1] + by_recursion_on_halves(joints[middle:], front[-1], length)


@wrong("lost_follower", "not going on down the chain")
def moves_one_follower(joints, leader, length):
    """Mends the circle's centre, but still breaks after the first link."""
    return [*rope(joints[:2], leader, length), *joints[2:]]


@wrong("lost_follower", "going on past a slack link")
def deletes_the_break(joints, leader, length):
    """Never stops, so pulls overstretched links behind a slack one."""
    return goes_on_past_slack(joints, leader, length)


@wrong("lost_follower")
def keeps_whole_numbers(joints, leader, length):
    """Stores the joints in an array of their own type, which truncates when they are ints."""
    new = np.array([leader, *joints[1:]])
    for i in range(1, len(new)):
        if math.dist(new[i - 1], new[i]) <= length:
            break
        new[i] = pulled(new[i - 1], new[i], length)
    return new.tolist()


@wrong("lost_follower")
def ignores_a_small_pull(joints, leader, length):
    """Treats a link as slack until it is 0.01 too long."""
    return rope(joints, leader, length, slack=lambda distance, length: distance < length + 0.01)


@right("wrong_ruler")
def by_measuring_afresh(joints, leader, length):
    return rope(joints, leader, length)


@right("wrong_ruler")
def by_squares_and_angles(joints, leader, length):
    new = [leader, *joints[1:]]
    for i in range(1, len(new)):
        (x, y), dx, dy = new[i - 1], new[i][0] - new[i - 1][0], new[i][1] - new[i - 1][1]
        if dx * dx + dy * dy <= length * length:
            break
        angle = math.atan2(dy, dx)
        new[i] = (x + length * math.cos(angle), y + length * math.sin(angle))
    return new


@right("wrong_ruler")
def by_rods_up_to_the_slack(joints, leader, length):
    rods = by_accumulating_vectors(joints, leader, length)
    slack = (i for i in range(1, len(joints)) if math.dist(rods[i - 1], joints[i]) <= length)
    stop = next(slack, len(joints))
    return [*rods[:stop], *joints[stop:]]


@wrong("wrong_ruler", "a stale length")
def measures_after_moving_the_head(joints, leader, length):
    """Measures once the head has moved, so only the first distance is fresh."""
    new = [leader, *joints[1:]]
    distances = [math.dist(new[i - 1], new[i]) for i in range(1, len(new))]
    for i, distance in enumerate(distances, 1):
        if distance <= length:
            break
        new[i] = Vec2(*new[i - 1]) + (Vec2(*new[i]) - new[i - 1]) * (length / distance)
    return new


@wrong("wrong_ruler", "dividing by zero length")
def still_divides_first(joints, leader, length):
    """Divides before it tests for slack, so crashes when the leader lands on its follower."""
    new = [leader, *joints[1:]]
    for i in range(1, len(new)):
        place = pulled(new[i - 1], new[i], length)
        if math.dist(new[i - 1], new[i]) <= length:
            break
        new[i] = place
    return new


@wrong("wrong_ruler", "going on past a slack link")
def skips_a_zero_distance(joints, leader, length):
    """Uses continue for a distance of 0, so goes on past that slack link."""
    new = [leader, *joints[1:]]
    for i in range(1, len(new)):
        distance = math.dist(new[i - 1], new[i])
        if distance == 0:
            continue
        if distance <= length:
            break
        new[i] = pulled(new[i - 1], new[i], length)
    return new


@wrong("wrong_ruler")
def pulls_a_hundred_links(joints, leader, length):
    """Leaves every joint after the hundredth link where it was."""
    return [*rope(joints[:101], leader, length), *joints[101:]]
