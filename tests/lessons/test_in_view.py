"""Grips, shapes and labels stay where they can be seen."""

import itertools
import math
import random

import numpy as np
import pytest

from lesson_lib.figures import (
    bend_and_torque,
    circle_rect,
    circle_rotated_rect,
    tile_map,
)
from lesson_lib.live import Pen
from lesson_lib.live.marks import Layer, Outline, Words
from tests.driver import LESSONS, figures_in, healthy


def extremes(live, count):
    """Put the sliders at their ends and middles, in many combinations."""
    rng = random.Random(0)
    sliders = {name: each for name, each in live.controls.items() if hasattr(each, "max")}
    for _ in range(count):
        ends = {n: [s.min, s.max, rng.uniform(s.min, s.max)] for n, s in sliders.items()}
        live.set(**{name: rng.choice(choices) for name, choices in ends.items()})
        yield healthy(live)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_grip_is_drawn_at_the_ends_of_its_sliders(lesson):
    for _, live in figures_in(lesson):
        for _ in extremes(live, 25 if live._dragging.grips else 0):
            assert all(grip._layer.marks for grip in live._dragging.grips), live.values
        live.close()


def test_the_first_lessons_point_shows_at_the_origin():
    *_, (_, live) = figures_in(LESSONS[0])
    live.set(x=0, y=0)
    left, top = 38, 26
    assert live.snapshot().getpixel((left - 6, top - 6)) == (0x00, 0x72, 0xB2)


@pytest.mark.parametrize(
    ("make", "kinds"),
    [
        (circle_rect.nine_regions, "Rect"),
        (circle_rotated_rect.two_frames, "RotatedRect Circle"),
        (tile_map.objects, "Rect"),
        (tile_map.pixels, "Rect"),
    ],
)
def test_shapes_cannot_leave_the_picture(make, kinds, monkeypatch):
    live, drawn = make(), []
    monkeypatch.setattr(Pen, "shape", lambda pen, shape, *_, **__: drawn.append((pen._ax, shape)))
    for _ in extremes(live, 150):
        pass
    drawn = [(ax, shape) for ax, shape in drawn if type(shape).__name__ in kinds.split()]
    assert len(drawn) > 100
    for ax, shape in drawn:
        rim = getattr(shape, "corners", None) or np.add(
            shape.center, [[-shape.radius], [shape.radius]]
        )
        assert all(ax.bbox.padded(0.01).contains(*p) for p in ax.transData.transform(rim)), shape


@pytest.mark.parametrize("path", ["u_turn", "zigzag", "loop"])
@pytest.mark.parametrize("max_bend", [0, 35, 180])
def test_the_races_labels_are_in_the_order_of_their_curves_and_apart(path, max_bend):
    live = bend_and_torque.race()
    live.set(path=path, max_bend=max_bend)
    marks = [mark for layer in live.figure.axes[-1].findobj(Layer) for mark in layer.marks]
    curves = [m for m in marks if isinstance(m, Outline) and len(m.path) > 100]
    ends = {curve.ink.edge: curve.path.vertices[-1, 1] for curve in curves}
    labels = sorted((m.place[1], ends[m.ink.face]) for m in marks if isinstance(m, Words))
    assert len(labels) == 3
    for (low, its_end), (high, next_end) in itertools.pairwise(labels):
        assert high - low >= 20 and its_end <= next_end
    assert all(math.isclose(height, end, abs_tol=46) for height, end in labels)
