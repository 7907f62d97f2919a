"""The plainest right answers to lesson 10's exercises."""

from lesson_lib import Vec2


def steer(heading: float, wanted: float, max_turn: float) -> float:
    turn = (wanted - heading + 180) % 360 - 180  # the short way round
    turn = max(-max_turn, min(turn, max_turn))  # limited on both sides
    return heading + turn


def too_tight(head: Vec2, target: Vec2, heading: float, radius: float) -> bool:
    side = Vec2(radius, 0).rotated(heading + 90)
    return (head + side - target).length < radius or (head - side - target).length < radius


def step_toward(head: Vec2, target: Vec2, stride: float) -> Vec2:
    way = target - head
    if way.length <= stride:
        return target
    return head + way / way.length * stride
