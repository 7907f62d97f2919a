"""A preset, and Reset, give the same figure whatever came before."""

import pytest

from lesson_lib.figures import a_star, bend_and_torque, chain, dragon, fast_movers
from tests.driver import LESSONS, drag, figures_in, picture, press, send, tick


def state(live):
    """What is on show, and what it turns into if it is playing."""
    now = live.values, live.caption, picture(live), live.playing
    tick(live, 3, seconds=0.037)
    return now, live.values, live.caption, picture(live)


def disturb(live):
    """Drag each grip about, and play a little."""
    for grip in live._dragging.grips:
        start, across = grip.place(live.values), grip.ax.viewLim.size / 7
        drag(live, start, *(start + across * step for step in (-1, -2, 1)), ax=grip.ax)
    if not live._dragging.grips:
        send(live, {"type": "key", "key": "ArrowDown"})
    live.play()
    tick(live, 5, seconds=0.041)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_preset_is_the_same_fresh_twice_and_after_anything(lesson):
    for _, live in figures_in(lesson):
        expected = {"Reset": state(live)} if "Reset" in live.buttons else {}
        for label in [*live.presets, *expected, *live.presets[::-1]]:
            for before in None, None, disturb:
                if before:
                    before(live)
                press(live, label)
                assert expected.setdefault(label, now := state(live)) == now, (label, before)
        live.close()


@pytest.mark.parametrize(
    ("make", "names", "presses"),
    [
        (dragon.playground, "x y", {"Dead end": [21.5, 11.5], "No way in": [19.5, 3.5]}),
        (
            fast_movers.bullet,
            "speed",
            {"Slow": [5], "Just too fast": [6], "Fast but lucky": [36], "Thick wall": [44]},
        ),
        (
            a_star.playground,
            "start_x start_y goal_x goal_y",
            {"Corner cutting": [2, 5, 8, 2], "Three sealed cells": [2, 2, 8, 3]},
        ),
    ],
)
def test_presets_pressed_in_turn(make, names, presses):
    live = make()
    for label, values in presses.items():
        press(live, label)
        assert [live.values[name] for name in names.split()] == values


def test_a_second_press_still_moves_the_chain():
    snake, stick = chain.snake(), bend_and_torque.wedges()
    for _ in range(2):
        press(snake, "One big jump")
        press(stick, "A stick")
        assert "first link 20 of 20" in snake.caption
        assert "tail: 0°, 0°, 0°, 0°, 0°, 0°" in stick.caption
