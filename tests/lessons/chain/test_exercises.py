"""The chain exercises, answered the way students would and not the way the checker does."""

import math

import numpy as np
import pytest

from lesson_lib import Vec2, follow
from lesson_lib.exercises import check


def with_numpy(joints, leader, lengths, *, add=1, taut_only=True):
    chain = np.array(joints, float)
    chain[0] = leader
    for i, length in enumerate(np.broadcast_to(lengths, len(chain) - 1), start=1):
        arrow = chain[i] - chain[i - 1]
        if taut_only and np.linalg.norm(arrow) <= length:
            break
        with np.errstate(invalid="ignore"):
            chain[i] = add * chain[i - 1] + arrow / np.linalg.norm(arrow) * length
    return chain


def recursive(joints, leader, lengths):
    lengths = lengths if isinstance(lengths, list) else [lengths] * len(joints)
    if len(joints) == 1 or math.dist(joints[1], leader) <= lengths[0]:
        return [leader, *joints[1:]]
    pulled = (Vec2(*joints[1]) - leader).unit() * lengths[0] + leader
    return [leader, *recursive(joints[1:], pulled, lengths[1:])]


def rods_that_fall_back_upward(joints, leader, length):
    chain = [complex(*leader)]
    for joint in joints[1:]:
        arrow = complex(*joint) - chain[-1] or -1j
        chain.append(chain[-1] + arrow / abs(arrow) * length)
    return [(z.real, z.imag) for z in chain]


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("follow", follow),
        ("follow", with_numpy),
        ("follow", recursive),
        ("follow_rods", lambda *case: follow(*case, rigid=True)),
        ("follow_rods", rods_that_fall_back_upward),
    ],
)
def test_right_answers_pass_in_any_style(name, function):
    result = check(name, function)
    assert result.state in ("right", "borrowed"), result.message


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("follow", lambda *case: with_numpy(*case, add=0), "position not added"),
        ("follow", lambda *case: with_numpy(*case, taut_only=False), "a rod where a rope"),
        ("follow", lambda *case: follow(*case, rigid=True), "a rod where a rope"),
        ("follow", lambda *case: follow(*case)[1:], "Return all 3 joints"),
        ("follow_rods", follow, "a rope where a rod"),
        ("follow_rods", lambda *case: with_numpy(*case, taut_only=False), "dividing by zero"),
    ],
)
def test_wrong_answers_are_explained(name, function, words):
    result = check(name, function)
    assert not result.passed
    assert words in result.message
