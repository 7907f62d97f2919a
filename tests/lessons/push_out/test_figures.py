import itertools
import math
import random

import pytest

from lesson_lib._lessons.push_out.figures import _flight
from lesson_lib._lessons.shared.drawing import hit_zone
from lesson_lib.figures import push_out
from lesson_lib.separation import contact
from lesson_lib.shapes import shifted
from lesson_lib.vector import Vec2
from tests.driver import drag, move, press, tick
from tests.library.shapely_peer import KINDS, gap, random_shape


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("A corner", "normal (0.6, −0.8), depth 5"),
        ("Centre inside", "normal (−1, 0), depth 14"),
        ("Same centre", "normal (1, 0), depth 30"),
        ("Touching", "No hit"),
        ("Two boxes", "normal (0, −1), depth 10"),
        ("Tilted", "normal (−0.34, −0.94)"),
    ],
)
def test_each_preset_shows_what_the_lesson_says(preset, words):
    live = push_out.way_out()
    press(live, preset)
    assert words in live.caption


def test_the_arrow_flips_half_way_down():
    live = push_out.way_out()
    drag(live, (72, 24), (64, 39))
    assert "normal (0, −1), depth 24" in live.caption
    drag(live, (64, 39), (64, 41))
    assert "normal (0, 1), depth 24" in live.caption


def test_the_dot_product_is_what_the_lesson_s_answers_say():
    live = push_out.dot_product()
    assert "3 × 0 + 4 × (−1) = −4\nNegative" in live.caption
    drag(live, (3, 4), (-7, 4))
    assert "(−7) × 0 + 4 × (−1) = −4\n" in live.caption
    for preset, words in [
        ("Along the wall", "= 0\nZero"),
        ("Leaving", "= 4\nPositive"),
        ("Tilted", "(−2) × 0.6 + 4 × (−0.8) = −4.4\n"),
    ]:
        press(live, preset)
        assert words in live.caption
    move(live, x=4, y=3)
    assert "= 0\nZero" in live.caption


def test_only_a_rectangle_can_be_turned():
    live = push_out.way_out()
    assert live.controls["b_angle"].disabled
    move(live, b_kind="rectangle")
    assert not live.controls["b_angle"].disabled


@pytest.mark.parametrize("kinds", list(itertools.product(["circle", "rect", "rotated"], KINDS[2:])))
def test_on_the_red_line_the_shapes_just_touch(kinds):
    rng, grip = random.Random(1), Vec2(1, 2)
    a, b = (random_shape(kind, rng, whole=False) for kind in kinds)
    for place in hit_zone(a, b, grip)[::5]:
        there = shifted(b, Vec2(*place) - grip)
        way = contact(a, there)
        assert (way.depth if way else gap(a, there)) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("preset", "share"), [("Slide", 0), ("Perfect bounce", 1)])
def test_only_the_part_along_the_normal_changes(preset, share):
    live = push_out.ramp()
    press(live, preset)
    lines = live.caption.replace("−", "-").splitlines()[1:]
    along, across = ([float(n) for n in line.split(":")[1].split("→")] for line in lines)
    assert along[0] == along[1] > 0
    assert across[1] == -share * across[0]


def test_a_sliding_ball_keeps_to_the_wall_and_gathers_speed():
    places, speeds, first = _flight(30, 5, 18, 0, True)
    landed = places.index(first.place)
    slope = [place for place in places[landed:] if place.x < 105]
    assert len(slope) > 30
    for place in slope[1:]:
        assert (place - first.place).heading == pytest.approx(18)
    for before, after in itertools.pairwise(speeds[landed : landed + len(slope)]):
        assert after - before == pytest.approx(0.04 * math.sin(math.radians(18)))


def test_with_the_push_alone_the_ball_rests_and_then_falls_through():
    places = _flight(30, 5, 0, 0.75, False).places
    assert sum(place.y == pytest.approx(44) for place in places) > 60
    assert places[-1].y > 70


def test_play_keeps_time_stops_at_the_end_and_starts_again():
    live = push_out.ramp()
    live.play()
    tick(live, 51, seconds=1 / 150)
    assert live.values["frame"] == 20
    for _ in range(60):
        if live.playing:
            tick(live, seconds=0.1)
    assert not live.playing
    live.play()
    tick(live, seconds=0.1)
    assert live.values["frame"] == 6
