import cmath
import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp

from lesson_lib.chain import bends
from lesson_lib.torque import SpringChain

ROW = [(10 * i, 0) for i in range(13)]


def posed(*headings, lengths=10):
    ends = np.cumsum([0, *(lengths * np.exp(1j * np.radians(headings)))])
    return np.c_[ends.real, ends.imag]


def headings(chain):
    dx, dy = np.diff(chain.joints, axis=0).T
    return np.degrees(np.arctan2(dy, dx))


def oscillator(stiffness, damping, t):
    """x'' = -stiffness x - damping x', from rest at x = 1."""
    decay, rate = damping / 2, cmath.sqrt(stiffness - damping**2 / 4)
    sine = cmath.sin(rate * t) / rate if rate else t
    return (math.exp(-decay * t) * (cmath.cos(rate * t) + decay * sine)).real


@pytest.mark.parametrize(
    ("stiffness", "damping", "drag"), [(36, 0, 0), (36, 2, 0), (36, 12, 0), (36, 20, 0), (9, 1, 2)]
)
def test_one_hinge_is_a_damped_oscillator(stiffness, damping, drag):
    chain = SpringChain(posed(100), stiffness=stiffness, damping=damping, drag=drag, heading=20)
    for frame in range(1, 61):
        chain.advance(0.05)
        expected = 20 + 80 * oscillator(stiffness, damping + drag, frame * 0.05)
        assert headings(chain)[0] == pytest.approx(expected, abs=0.4)


def test_two_unequal_links_obey_lagrange_s_equations():
    a, b, stiffness, damping = 1.5, 0.5, 8, 0.1

    def rates(_, state):
        p, q, dp, dq = state
        torque = -stiffness * (q - p) - damping * (dq - dp)
        cos, sin = a * b * math.cos(q - p), a * b * math.sin(q - p)
        masses = [[2 * a * a, cos], [cos, b * b]]
        return [dp, dq, *np.linalg.solve(masses, [sin * dq**2 - torque, torque - sin * dp**2])]

    exact = solve_ivp(rates, (0, 1), [0, math.radians(70), 0, 0], rtol=1e-9, atol=1e-9)
    joints = posed(0, 70, lengths=np.array([30, 10]))
    chain = SpringChain(joints, stiffness=stiffness, damping=damping)
    chain.advance(1)
    assert_allclose(headings(chain), np.degrees(exact.y[:2, -1]), atol=0.2)


def test_a_chain_left_alone_loses_energy_and_straightens():
    chain = SpringChain(posed(0, 70, -20, 100, 170, -120), stiffness=300, damping=30)
    energies = [chain.energy]
    for _ in range(240):
        chain.advance(1 / 30)
        energies.append(chain.energy)
    assert energies[0] == pytest.approx(150 * sum(np.radians([70, 90, 120, 70, 70]) ** 2))
    assert all(later <= sooner + 1e-9 for sooner, later in itertools.pairwise(energies))
    assert energies[-1] < energies[0] / 1000
    assert abs(bends(chain.joints)).max() < 0.5


@pytest.mark.parametrize("stiffness", [20, 600, 3000])
def test_without_friction_the_energy_stays(stiffness):
    curled = posed(130, 100, 130, 180, 230, 220, 170, 120)
    chain = SpringChain(curled, stiffness=stiffness, damping=0)
    before = chain.energy
    chain.advance(10)
    assert chain.energy == pytest.approx(before, rel=1e-6)


def test_a_head_that_stops_dead_does_not_turn_the_lost_speed_into_a_swing():
    chain = SpringChain(posed(0, 1, 0), stiffness=600, damping=0)
    chain.advance(0.1, (-1000, 0))
    towed = chain.energy
    chain.advance(0.1)
    assert chain.energy < towed / 10


@pytest.mark.parametrize("stiffness", [0, 3000, 1e7])
@pytest.mark.parametrize("damping", [0, 200, 1e5])
@pytest.mark.parametrize("drag", [0, 10])
def test_a_violent_drag_breaks_nothing(stiffness, damping, drag):
    chain = SpringChain(ROW, stiffness=stiffness, damping=damping, drag=drag)
    for leader in np.random.default_rng(1).uniform(-1e4, 1e4, (60, 2)):
        chain.advance(1 / 60, leader)
        assert chain.energy < 12 * 120**2 * 10  # ten times all masses at the head's top speed
    assert_allclose(np.hypot(*np.diff(chain.joints, axis=0).T), 10)
    chain.advance(1 / 240)
    shaken = chain.energy
    chain.advance(0.25)
    assert chain.energy <= shaken * (1 + 1e-9)


def test_the_frame_rate_does_not_change_the_motion():
    ends = []
    for frames in ([1], [1 / 7] * 7, [1 / 60] * 60, [0.001] * 1000, [0.3, 0, 0.011, 0.689]):
        chain = SpringChain(ROW, stiffness=500, damping=10, drag=3)
        for seconds in frames:
            chain.advance(seconds, lambda t: (-50 * t, 40 * math.sin(5 * t)))
        ends.append(chain.joints.tolist())
    assert ends == [ends[0]] * 5
    assert_allclose(ends[0][0], (-50, 40 * math.sin(5)))


def test_the_head_has_a_top_speed_and_stops_on_the_leader():
    chain = SpringChain(ROW, stiffness=1, damping=1)
    chain.advance(0.1, (-1000, 0))
    assert_allclose(chain.joints, np.subtract(ROW, (120, 0)), atol=1e-9)
    assert chain.energy == pytest.approx(12 * 120**2 / 2)
    chain.advance(0.1, (-133, 0))
    assert chain.joints[0].tolist() == [-133, 0]


def test_a_towed_chain_trails_behind():
    chain = SpringChain(ROW[:4], stiffness=50, damping=5, drag=4)
    chain.advance(5, lambda t: (0, -40 * t))
    assert_allclose(headings(chain), 90, atol=1)


def test_a_link_towed_sideways_swings_in_behind():
    chain = SpringChain(posed(90), stiffness=0, damping=0, drag=4)
    chain.advance(3, lambda t: (-40 * t, 0))
    assert_allclose(headings(chain), 0, atol=1)


def test_torques_oppose_the_bend_and_its_change():
    chain = SpringChain(posed(170, -160, 160), stiffness=2, damping=0)
    assert_allclose(chain.torques, [0, -60, 80])
    hinge = SpringChain(posed(60), stiffness=4, damping=0, heading=0)
    hinge.advance(0.75)
    hinge.stiffness, hinge.damping = 0, 3
    assert hinge.torques[0] == pytest.approx(3 * 60 * 2 * math.sin(1.5), rel=1e-3)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"joints": [(0, 0)]}, "at least two"),
        ({"joints": [(0, 0), (1, 0), (1, 0)]}, r"joints\[1\] and joints\[2\]"),
        ({"stiffness": -1}, "stiffness.*-1"),
        ({"damping": math.nan}, "damping.*nan"),
        ({"drag": -2}, "drag.*-2"),
        ({"heading": math.inf}, "heading.*inf"),
    ],
)
def test_bad_settings_are_named(change, words):
    with pytest.raises(ValueError, match=words):
        SpringChain(**{"joints": ROW, "stiffness": 1, "damping": 1, **change})


def test_advance_refuses_bad_input_too():
    chain = SpringChain(ROW, stiffness=1, damping=1)
    with pytest.raises(ValueError, match=r"seconds.*-1"):
        chain.advance(-1)
    chain.damping = -3
    with pytest.raises(ValueError, match=r"damping.*-3"):
        chain.advance(1)


def test_a_chain_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="at most 1000 joints, got 2500"):
        SpringChain([(i, 0) for i in range(2500)], stiffness=1, damping=1)
