import re

import pytest

from lesson_lib._lessons.bend_and_torque.springs import _Swing
from lesson_lib.figures import bend_and_torque as figures
from tests.driver import drag, move, press, tick


def angles(live):
    return [int(number) for number in re.findall(r"(\d+)°", live.caption)]


def test_a_u_turn_folds_unless_it_is_limited():
    live = figures.wedges()
    press(live, "U-turn, no limit")
    assert max(angles(live)) > 130
    press(live, "U-turn, 35°")
    assert max(angles(live)) == 35
    drag(live, (96, 56), (10, 80), (150, 5), (80, 40), (81, 41))
    assert max(angles(live)) == 35
    press(live, "A stick")
    assert angles(live) == [0] * 6


@pytest.mark.parametrize(
    ("preset", "bend", "heading"),
    [("Reset", "65", "−155"), ("Just across it", "15", "−170"), ("Folded flat", "−180", "60")],
)
def test_the_dial(preset, bend, heading):
    live = figures.seam()
    press(live, preset)
    assert f"wraps to {bend}°" in live.caption
    assert f"heads {heading}°" in live.caption


@pytest.mark.parametrize("stiffness", [0, 36, 100])
@pytest.mark.parametrize("damping", [0, 40])
def test_the_hinge_lies_on_the_dashed_curve(stiffness, damping):
    swing = _Swing(90, stiffness, damping)
    samples = swing.until(4)
    for time, bend in swing.formula:
        assert samples[round(time * 64)][1] == pytest.approx(bend, abs=2)


def test_too_much_damping_is_slower_than_just_enough():
    live = figures.hinge()
    press(live, "Just enough")
    assert "× (0)" in live.caption
    press(live, "Too much")
    assert "× (1.7)" in live.caption


@pytest.mark.parametrize("frames", [11, 144])
def test_the_clock_runs_true_at_any_frame_rate_and_stops_at_the_end(frames):
    live = figures.hinge()
    move(live, time=2.5)
    press(live, "Play")
    tick(live, frames, 1 / frames)
    assert live.values["time"] == 3.5
    tick(live, 6, 0.1)
    assert not live.playing


def test_a_dragged_spring_plays_straightens_and_stops():
    live = figures.springs()
    assert not live.playing
    drag(live, (116, 24), (100, 60))
    assert live.playing
    tick(live, 150, 0.1)
    assert "Sharpest bend 0°. Energy 0." in live.caption
    assert not live.playing
    press(live, "Reset")
    assert "Sharpest bend 50°" in live.caption
    assert not live.playing


@pytest.mark.parametrize("path", ["u_turn", "zigzag", "loop"])
def test_the_limit_holds_on_every_path(path):
    live = figures.race()
    move(live, path=path, max_bend=20)
    free, limited, _ = angles(live)
    assert free > limited == 20


def test_springs_promise_nothing():
    live = figures.race()
    free, _, sprung = angles(live)
    assert free > 170 and sprung < 90
    press(live, "Weak springs")
    assert angles(live)[2] > 130


def test_with_no_damping_and_no_drag_the_energy_on_show_stays_the_same():
    live = figures.springs()
    live.set(stiffness=3000, damping=0, drag=0, x=100, y=40)
    energies = []
    for _ in range(2):
        tick(live, 30, seconds=0.1)
        energies.append(live.caption.partition("Energy")[2])
    assert live.playing and energies[0] == energies[1] != ""
