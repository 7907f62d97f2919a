"""The graph of a head that closes on its target, for lesson 10's bug hunt."""

import pytest

from lesson_lib.exercises import check
from tests.driver import drag, healthy


def full_strides(head, target, stride):
    return head + (target - head).unit() * stride


def shown(function):
    return healthy(check("step_toward", function)._evidence.live())


def test_a_shivering_head_is_right_only_until_it_arrives():
    live = shown(full_strides)
    assert live.caption.startswith("Wrong")
    live.set(stride=0.5)
    drag(live, (0, 1), (0, 5))
    assert live.values["distance"] == 5
    assert live.caption.startswith("Right")  # eight steps do not get it there


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda head, target, stride: target * (stride - 3) / (stride - 3), "Error"),
        (lambda head, target, stride: None if stride == 3 else target, "return"),
    ],
)
def test_a_walk_that_ends_early_says_why(function, words):
    caption = shown(function).caption
    assert caption.startswith("Wrong") and words in caption
