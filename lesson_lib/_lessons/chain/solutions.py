"""The plainest right answers to lesson 07's exercises."""

import math

from lesson_lib._checks import Point


def follow(joints: list[Point], leader: Point, lengths: float | list[float]) -> list[Point]:
    if not isinstance(lengths, list):  # one length for every link
        lengths = [lengths] * (len(joints) - 1)
    new = [leader] + joints[1:]
    for i in range(1, len(new)):
        ahead_x, ahead_y = new[i - 1]
        x, y = new[i]
        length = lengths[i - 1]
        distance = math.dist(new[i - 1], new[i])
        if distance <= length:
            break  # a slack link pulls nothing behind it
        cos, sin = (x - ahead_x) / distance, (y - ahead_y) / distance
        new[i] = (ahead_x + length * cos, ahead_y + length * sin)
    return new


def follow_rods(joints: list[Point], leader: Point, length: float) -> list[Point]:
    chain = [leader]
    for x, y in joints[1:]:
        ax, ay = chain[-1]
        angle = math.atan2(y - ay, x - ax)  # 0 when the two joints are on one point
        chain.append((ax + length * math.cos(angle), ay + length * math.sin(angle)))
    return chain


def lost_follower(joints: list[Point], leader: Point, length: float) -> list[Point]:
    chain = [leader] + joints[1:]
    for i in range(1, len(chain)):
        ax, ay = chain[i - 1]
        x, y = chain[i]
        distance = math.hypot(x - ax, y - ay)
        if distance <= length:
            break
        chain[i] = (ax + (x - ax) * length / distance, ay + (y - ay) * length / distance)
    return chain


wrong_ruler = lost_follower
