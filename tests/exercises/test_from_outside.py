"""Answers that were written from the lessons' text, without sight of a solution or a verdict."""

from collections import Counter

import pytest

from lesson_lib.exercises import check
from lesson_lib.exercises.solutions import every_exercise
from tests.exercises import outside

outside.load()
NAMES = [exercise.name for exercise in every_exercise()]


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
def test_a_wrong_answer_fails_and_gets_a_true_name_or_has_none(name, function):
    result = check(name, function)
    assert not result.passed, function.__doc__
    assert result.mistake in (outside.TRUE_NAMES[function] or [None]), function.__doc__
