"""Answers that were written from the lessons' text, without sight of a solution or a verdict."""

import importlib
from collections import Counter

import pytest

from lesson_lib.exercises import _registry, check
from lesson_lib.exercises._solutions import lessons
from tests.exercises import outside

for lesson in lessons():
    importlib.import_module(f"{outside.__name__}.{lesson}")
NAMES = [exercise.name for exercise in _registry.every_exercise()]


def each(answers):
    return [
        pytest.param(name, f, id=f"{name}:{f.__name__}") for name, f in answers if name in NAMES
    ]


@pytest.mark.parametrize("answers", [outside.RIGHT, outside.WRONG])
def test_every_exercise_has_several(answers):
    counts = Counter(name for name, _ in answers)
    assert [name for name in NAMES if counts[name] < 3] == []


@pytest.mark.slow
@pytest.mark.parametrize(("name", "function"), each(outside.RIGHT))
def test_a_right_answer_passes(name, function):
    result = check(name, function)
    assert result.state == "right", result.message


@pytest.mark.slow
@pytest.mark.parametrize(("name", "function"), each(outside.WRONG))
def test_a_wrong_answer_fails(name, function):
    assert not check(name, function).passed, function.__doc__
