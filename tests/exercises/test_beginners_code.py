"""Whatever a beginner hands to `check`, a plain message comes back."""

import contextlib
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import pytest

from lesson_lib import rects_overlap
from lesson_lib.exercises import Exercise, check


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("lesson_lib.exercises.calling.SECONDS_A_CALL", 1)


def message_for(function, name="rects_overlap"):
    result = check(name, function)
    assert not result.passed
    assert not result
    return result.message


def stub(a, b):
    """True when they overlap."""
    ...


def only_pass(a, b):
    pass


def not_implemented(a, b):
    raise NotImplementedError


@pytest.mark.parametrize("function", [stub, only_pass, not_implemented, lambda a, b: ...])
def test_a_stub_is_not_attempted(function):
    assert "not attempted" in message_for(function)


def prints_instead(a, b):
    print(rects_overlap(a, b))


def returns_only_true(a, b):
    if rects_overlap(a, b):
        return True


@pytest.mark.parametrize("function", [prints_instead, returns_only_true])
def test_a_missing_return_is_named(function):
    assert "a return is missing" in message_for(function)


def test_none_may_be_a_wrong_answer_rather_than_a_missing_return():
    root = Exercise("root", lambda n: n**0.5 if n >= 0 else None, lambda rng: [(4,), (0,), (-1,)])
    assert "missing" not in message_for(lambda n: n**0.5 if n > 0 else None, root)
    assert "missing" in message_for(lambda n: print(n), root)


@pytest.mark.parametrize("function", [lambda a: True, lambda a, b, c: True, lambda *, a, b: True])
def test_the_wrong_number_of_arguments(function):
    assert "It should take (a, b)" in message_for(function)


def test_a_call_in_place_of_the_function():
    assert "no brackets" in message_for(True)


def test_a_misspelt_name_is_answered_with_the_nearest():
    with pytest.raises(ValueError, match="are: rects_overlap"):
        check("rect_overlap", stub)
    with pytest.raises(TypeError, match="name first"):
        check(stub, "rects_overlap")


def test_changing_a_shape():
    def shifts(a, b):
        a.x -= b.x

    message = message_for(shifts)
    assert "changes its input" in message
    assert "a.x -= b.x" in message


@pytest.mark.parametrize("kind", [list, np.array])
def test_changing_a_list_or_array_spoils_no_later_check(kind):
    def in_place(numbers):
        numbers.sort()
        return numbers

    exercise = Exercise("sort", lambda numbers: sorted(numbers), lambda rng: [(kind([2, 1]),)])
    assert "changes its input" in message_for(in_place, exercise)
    assert "numbers: [2, 1]" in message_for(lambda numbers: numbers, exercise)


def test_an_exception_comes_with_the_students_own_line():
    def helper(rect):
        return rect.center / 0

    message = message_for(lambda a, b: helper(a))
    assert "raised ZeroDivisionError" in message
    assert f"line {helper.__code__.co_firstlineno + 1}: return rect.center / 0" in message


def test_exit_and_endless_recursion(monkeypatch):
    monkeypatch.setattr("lesson_lib.exercises.checker._SECONDS_IN_ORDER", 0)

    def again(a, b):
        return again(b, a)

    assert "SystemExit" in message_for(lambda a, b: sys.exit())
    assert "calls itself" in message_for(again)


def test_the_stop_button_still_interrupts():
    def interrupted(a, b):
        raise KeyboardInterrupt

    stdout = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        check("rects_overlap", interrupted)
    assert sys.stdout is stdout


def test_an_endless_loop_is_stopped_once_on_any_thread(impatient):
    calls = []

    def forever(a, b):
        calls.append(a)
        while True:
            print("still here")

    with ThreadPoolExecutor(1) as pool:
        message = pool.submit(message_for, forever).result()
    assert "never ends" in message
    assert "Stopped at: line" in message
    assert len(calls) == 2  # and then a glimpse, for its variables


def test_a_loop_that_swallows_every_exception_is_stopped(impatient):
    def stubborn(a, b):
        while True:
            try:
                while True:
                    a.x / b.x
            except:  # noqa: E722
                continue

    assert "never ends" in message_for(stubborn)


def test_a_slow_function_is_given_up_on(monkeypatch):
    monkeypatch.setattr("lesson_lib.exercises.checker._SECONDS_A_CHECK", 0)
    assert "too slow" in message_for(rects_overlap)
    assert "Expected: True" in message_for(lambda a, b: False)


def test_a_slow_function_meets_every_case_while_there_is_time(monkeypatch):
    in_good_time = check("rects_overlap", rects_overlap).message
    monkeypatch.setattr("lesson_lib.exercises.checker._SECONDS_IN_ORDER", -1)
    assert check("rects_overlap", rects_overlap).message == in_good_time
    assert "Expected" in message_for(lambda a, b: rects_overlap(a, b) and a.width < 20)


def test_when_time_runs_out_the_cases_have_come_from_all_over(monkeypatch):
    monkeypatch.setattr("lesson_lib.exercises.checker._SECONDS_IN_ORDER", -1)
    monkeypatch.setattr("lesson_lib.exercises.checker.work_clock", count(step=0.05).__next__)
    result = check("rects_overlap", rects_overlap)
    assert result.state == "borrowed"
    assert "time for" in result.message
    assert "Expected" in message_for(lambda a, b: rects_overlap(a, b) and a.width < 20)


@pytest.mark.parametrize("wait", [lambda: input("x? "), lambda: breakpoint()])
def test_a_prompt_gets_one_message_even_if_it_is_caught(wait):
    calls = []

    def asks(a, b):
        calls.append(a)
        with contextlib.suppress(BaseException):
            wait()
        return True

    assert "waits for someone to type" in message_for(asks)
    assert len(calls) == 1


def test_figures_are_closed_and_remarked_on_once():
    import matplotlib.pyplot as plt

    def draws(n):
        plt.figure()
        return abs(n)

    mine = plt.figure()
    for numbers, passed in (range(9), True), (range(-9, 0), False):
        result = check(Exercise("same", lambda n: n, lambda _, ns=numbers: zip(ns)), draws)
        assert (result.passed, result.message.count("draws a figure")) == (passed, 1)
    assert plt.get_fignums() == [mine.number]
    plt.close(mine)


def test_a_flood_of_prints_is_cut(capsys):
    def chatty(n):
        for line in range(20_000):
            print("line", line, file=sys.stderr if line % 2 else None)
        return 0

    message = message_for(chatty, Exercise("same", lambda n: n, lambda rng: [(1,)]))
    assert "line 0\nline 1" in message
    assert len(message) < 400
    assert capsys.readouterr() == ("", "")


def test_another_threads_prints_are_not_captured(capsys):
    def starts_a_thread(n):
        other = threading.Thread(target=print, args=["from elsewhere"])
        other.start()
        other.join()
        return n

    assert check(Exercise("same", lambda n: n, lambda rng: [(1,)]), starts_a_thread).passed
    assert capsys.readouterr().out == "from elsewhere\n"


class Awkward:
    def __repr__(self):
        raise ValueError

    def __eq__(self, other):
        raise ValueError


class Endless:
    def __repr__(self):
        while True:
            pass


LOOP = []
LOOP.append(LOOP)
ODD = ["True", "x" * 10**6, 2.5, np.nan, 10**5000, [True], np.ones(3), {}, object(), print]
ODD += [Awkward(), Endless(), LOOP, "\ud800", 1j]


@pytest.mark.parametrize("expected", [True, (1.5, 2)])
@pytest.mark.parametrize("value", ODD, ids=lambda value: type(value).__name__)
def test_any_returned_value_is_shown_briefly(value, expected, impatient):
    message = message_for(lambda: value, Exercise("odd", lambda: expected, lambda rng: [()]))
    assert "You returned" in message
    assert len(message.encode()) < 850
    assert "0x" not in message


def test_markup_stays_text():
    markup = "<img src=x onerror=alert(1)>"

    def raises(a, b):
        print(markup)
        raise ValueError(markup)

    for function in raises, lambda a, b: markup:
        page = check("rects_overlap", function)._html()
        assert "<img" not in page
        assert "&lt;img" in page


def test_a_right_answer_loads_one_lesson_and_no_plotting():
    code = (
        "import sys, lesson_lib; from lesson_lib.exercises import check;"
        "assert check('circles_overlap', lesson_lib.circles_overlap).state == 'borrowed';"
        " print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lesson_lib._lessons.circle_circle.exercises" in loaded
    assert not {"matplotlib", "lesson_lib._lessons.rect_rect"} & set(loaded)
