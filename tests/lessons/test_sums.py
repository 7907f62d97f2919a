"""Each sum or comparison under a picture comes out right from the numbers that it shows."""

import random
import re
from decimal import Decimal
from types import SimpleNamespace

import pytest

from lesson_lib.figures import (
    bend_and_torque,
    chain,
    circle_circle,
    circle_rect,
    circle_rotated_rect,
    push_out,
    reach,
    start_here,
)
from tests.driver import NOTEBOOKS, figures_in, healthy


def shown(live, pattern):
    """The numbers that stand for each # of the pattern; None when the caption says otherwise."""
    regex = re.escape(pattern).replace(r"\#", r"(-?\d+(?:\.\d+)?)")
    match = re.search(regex, healthy(live).caption.replace("−", "-"))
    return match and [Decimal(number) for number in match.groups()]


def rounds_to(value, result, places):
    return abs(value - result) <= Decimal("0.5000001") / 10**places


def squares(live):
    for equals in "=≈":
        for sign in "<≥":
            if numbers := shown(live, f"#² + #² {equals} # {sign} # = #²"):
                dx, dy, total, limit, radius = numbers
                exact = dx * dx + dy * dy
                assert rounds_to(exact, total, 9 if equals == "=" else 1)
                assert (total < limit) == (sign == "<") == live.caption.startswith("Hit")
                assert limit == radius * radius
                return True
    return False


def vector(live):
    x, length, cos = shown(live, "cos = # / # = #") or (0, 1, 0)
    y, length, sin = shown(live, "sin = # / # = #") or (0, 1, 0)
    return rounds_to(x / Decimal(length), cos, 2) and rounds_to(y / Decimal(length), sin, 2)


def corner(live):
    c, s, x = shown(live, "x′ = 4 × # - 3 × # = #")
    return x == 4 * c - 3 * s and shown(live, "y′ = 4 × # + 3 × # = #") == [s, c, 4 * s + 3 * c]


def link(live):
    d, length = shown(live, "d # > L #")
    if numbers := shown(live, "(#, #) + #/# × (#, #) = (#, #)"):
        x, y, length, d, dx, dy, new_x, new_y = numbers
        assert rounds_to(x + length / d * dx, new_x, 1) and rounds_to(y + length / d * dy, new_y, 1)
    return (d > length) == live.caption.startswith("✓")


def tractrix(live):
    error, product = shown(live, "Error #. Error × steps = #")
    return product == error * live.values["steps"]


def hinge(live):
    minus_k, bend, spring = shown(live, "Spring: # × (#) = #")
    damper, torque = shown(live, "Damper: #. Torque in all: #")
    return spring == minus_k * bend and torque == spring + damper


def contact(live):
    x, y, depth = shown(live, "normal (#, #), depth #") or (0, 0, 1)
    move_x, move_y = shown(live, "depth = (#, #)") or (0, 0)
    return depth > 0 and rounds_to(x * depth, move_x, 1) and rounds_to(y * depth, move_y, 1)


def dot(live):
    live = SimpleNamespace(error=live.error, caption=re.sub("[()]", "", live.caption))
    x, nx, y, ny, total = shown(live, "v · n = # × # + # × # = #")
    return total == x * nx + y * ny and (total < 0) == ("Negative" in live.caption)


def ring(live):
    inner, distance = shown(live, "not too near: # ≤ #")
    distance, outer = shown(live, "not too far: # ≤ #")
    lit = [f"✓ not too {word}" in live.caption for word in ("near", "far")]
    return lit == [inner <= distance, distance <= outer]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "adds_up"),
    [
        (start_here.vector, vector),
        (circle_circle.distance, squares),
        (circle_rect.nine_regions, squares),
        (circle_rotated_rect.two_frames, squares),
        (lambda: figures_in(NOTEBOOKS / "04_circle_rotated_rect.ipynb")[1][1], corner),
        (chain.one_link, link),
        (chain.relay, link),
        (chain.tractrix, tractrix),
        (bend_and_torque.hinge, hinge),
        (push_out.way_out, contact),
        (push_out.dot_product, dot),
        (reach.arm, ring),
    ],
    ids=lambda function: function.__name__,
)
def test_at_any_settings(make, adds_up):
    live, rng = make(), random.Random(0)
    sliders = {name: each for name, each in live.controls.items() if hasattr(each, "max")}
    for _ in range(25 if adds_up is hinge else 250):
        live.set(**{name: rng.uniform(each.min, each.max) for name, each in sliders.items()})
        assert adds_up(live), live.caption


@pytest.mark.parametrize(
    ("make", "values", "words"),
    [
        (circle_rotated_rect.two_frames, {"ball_y": 69}, "Hit 0² + 11.99² ≈ 143.8 < 144 = 12²"),
        (chain.one_link, {"x": 60, "y": 56}, "✓ d 20.02 > L 20"),
        (start_here.vector, {"x": 0.1, "y": 0.2}, "sin = 0.2 / 0.224 = 0.89"),
        (bend_and_torque.hinge, {"stiffness": 100, "bend": -1}, "−100 × (−1) = 100."),
    ],
)
def test_close_calls(make, values, words):
    live = make()
    live.set(**values)
    assert words in live.caption
