import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lesson_lib._watchdog import TooSlow, time_limit
from lesson_lib._watchdog import by_thread as watchdog


def spin():
    while True:
        pass


def spin_until(end):
    while time.perf_counter() < end:
        pass


def swallow():
    while True:
        try:
            spin()
        except:  # noqa: E722
            continue


def swallow_in_layers():
    while True:
        try:
            while True:
                try:
                    swallow()
                except BaseException:
                    continue
        except BaseException:
            continue


def swallow_and_keep():
    errors = []
    while True:
        try:
            spin()
        except BaseException as error:
            errors.append(error)


def swallow_and_return():
    try:
        spin()
    except BaseException:
        return False


def swallow_and_raise():
    try:
        spin()
    except BaseException:
        raise ValueError("something else") from None


def is_stopped(function):
    try:
        with time_limit(0.02):
            function()
    except TooSlow:
        return True
    return False


LOOPS = [spin, swallow, swallow_in_layers, swallow_and_keep, swallow_and_return, swallow_and_raise]


@pytest.mark.parametrize("loop", LOOPS)
def test_a_loop_is_stopped_on_the_main_thread(loop):
    tracer = sys.gettrace()
    assert is_stopped(loop)
    assert sys.gettrace() is tracer
    assert not watchdog._running


def test_loops_are_stopped_on_other_threads_at_once():
    with ThreadPoolExecutor(len(LOOPS)) as pool:
        assert all(pool.map(is_stopped, LOOPS))


def test_only_the_late_thread_is_interrupted():
    other = threading.Thread(target=is_stopped, args=[spin])
    with time_limit(60):
        other.start()
        other.join()
    assert not watchdog._running


def test_an_inner_limit_leaves_the_outer_one_running():
    with time_limit(60):
        assert is_stopped(spin)
        assert len(watchdog._running) == 1


def test_an_outer_limit_cuts_through_an_inner_one():
    def patient():
        with time_limit(60):
            swallow()

    assert is_stopped(patient)
    assert not watchdog._running


def test_clean_up_code_runs_and_other_errors_pass_through():
    cleaned = []

    def tidy():
        try:
            spin()
        finally:
            cleaned.append(True)

    assert is_stopped(tidy)
    assert cleaned
    with pytest.raises(KeyError), time_limit(60):
        raise KeyError


def test_nothing_is_raised_after_a_body_that_ends_on_its_deadline(monkeypatch):
    assert is_stopped(spin)  # so the watcher is running
    monkeypatch.setattr(watchdog, "_LOOK_EVERY", 1e-5)
    time.sleep(0.2)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for step in range(1500):
            try:
                with time_limit(1e-4):
                    spin_until(time.perf_counter() + step * 2e-7)
            except TooSlow:
                pass
            assert not watchdog._running
    finally:
        sys.setswitchinterval(interval)
    time.sleep(0.2)  # a stray TooSlow would land here
