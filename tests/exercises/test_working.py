"""Under a counter-example, a student sees what their own function worked out."""

import functools

import pytest

from lesson_lib.exercises import Exercise, check
from lesson_lib.exercises.solutions import every_exercise
from tests.exercises import outside

outside.load()


def rows(name, function):
    return dict(check(name, function)._working)


def squares(a, b):
    dx, dy = b.x - a.x, b.y - a.y
    reach = a.radius**2 + b.radius**2
    return dx * dx + dy * dy < reach  # a comment


def handed_on(a, b):
    return squares(a, b)


@pytest.mark.parametrize("function", [squares, functools.partial(squares), handed_on])
def test_the_variables_and_the_line_that_returned(function):
    found = rows("circles_overlap", function)
    assert found == {
        "Your variables": "dx = 4, dy = 1, reach = 13",
        "Your last line": "return dx * dx + dy * dy < reach → False",
    }


def test_it_is_in_the_message_and_stays_text_in_the_page():
    def mine(a, b):
        tag = "<img src=x>"
        if tag:
            return False

    result = check("circles_overlap", mine)
    assert "if tag: return False → False" in result.message
    assert "tag = &#x27;&lt;img src=x&gt;&#x27;" in result._html()


def test_one_long_line_shows_what_it_reads_and_what_its_helper_gave():
    def apart(a, b):
        return (a.x - b.x) ** 2 + (a.y - b.y) ** 2

    def mine(a, b):
        return (
            apart(a, b)
            < a.radius**2  # and so on
            + b.radius**2
        )  # fmt: skip

    assert rows("circles_overlap", mine) == {
        "Your variables": "a.radius = 2, b.radius = 3, apart(…) = 17",
        "Your last line": "return ( apart(a, b) < a.radius**2 + b.radius**2 ) → False",
    }


def test_long_values_are_cut_and_a_broken_one_costs_nothing():
    class Broken:
        def __repr__(self):
            raise ValueError

    def mine(n):
        many, table, odd = list(range(10**5)), dict.fromkeys(range(99)), Broken()
        return len(many) + len(table) + bool(odd)

    shown = rows(Exercise("one", lambda n: n, lambda rng: [(1,)]), mine)["Your variables"]
    assert "many = [0, 1, 2, 3, 4, …]" in shown and "odd = <Broken>" in shown and len(shown) < 150


def test_an_error_and_an_endless_loop_show_the_variables_as_it_stopped(monkeypatch):
    monkeypatch.setattr("lesson_lib.exercises.calling.SECONDS_A_CALL", 1)

    def divides(a, b):
        gap = 0
        return 1 / gap

    def spins(a, b):
        left = 3
        while left:
            pass

    assert rows("circles_overlap", divides) == {"Your variables": "gap = 0"}
    assert rows("circles_overlap", spins) == {"Your variables": "left = 3"}


def test_a_function_that_answers_differently_each_time_shows_no_false_working():
    calls = []

    def mine(n):
        calls.append(n)
        return len(calls)

    assert rows(Exercise("zero", lambda n: 0, lambda rng: [(1,)]), mine) == {}


@pytest.mark.slow
def test_every_exercise_shows_it():
    first = {name: function for name, function, *_ in reversed(outside.WRONG)}
    for exercise in every_exercise():
        assert " → " in rows(exercise.name, first[exercise.name])["Your last line"], exercise


STRAY = 16


def test_a_name_from_another_cell_is_shown_too():
    shown = rows(Exercise("one", lambda n: n, lambda rng: [(1,)]), lambda n: n * STRAY)
    assert shown["Your variables"] == "STRAY = 16"
