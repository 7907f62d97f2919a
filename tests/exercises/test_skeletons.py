"""A skeleton with all its gaps is not begun, and one with some filled is told which is left."""

import pytest

from lesson_lib._checks import is_unwritten
from lesson_lib.exercises import check

PLACES = [
    "return ____",
    "return a.____",
    "____ = a",
    "____ += 1",
    "return max(a, b, ____=abs)",
    "return [____ for each in a]",
    "return [a for ____ in b]",
    "return lambda: ____(a)",
    "import ____",
    "while ____: a += 1",
]


def written(*lines):
    names = {}
    exec("\n    ".join(["def f(a, b):", *lines]), names)
    return names["f"]


@pytest.mark.parametrize("line", PLACES)
def test_a_gap_counts_once_wherever_a_name_can_stand(line, monkeypatch):
    monkeypatch.setattr("lesson_lib.exercises.checker.gaps_given", lambda name: 2)
    untouched = check("rects_overlap", written("b = ____", line))
    assert (untouched.state, "line 2" in untouched.message) == ("waiting", True)
    begun = check("rects_overlap", written("b = 1", line))
    assert (begun.state, "Line 3" in begun.message) == ("wrong", True)


@pytest.mark.parametrize(
    "line", ["return '____'", "print(a, end='____')", "return a  # ____", "return ('____', '_')"]
)
def test_underscores_in_words_are_no_gap(line):
    assert not is_unwritten(written('"""Fill in each ____."""', line))
