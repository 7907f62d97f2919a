import pytest

from lesson_lib._lessons.polygons import figures
from lesson_lib.any_shape import overlaps
from lesson_lib.figures import polygons
from tests.driver import drag, move, press


def test_turning_the_axis_parts_the_shadows():
    live = polygons.turning_axis()
    assert "overlap by 5" in live.caption
    move(live, angle=90)
    assert "overlap by 9" in live.caption
    drag(live, (88, 50), (80, 20))
    assert live.values["angle"] == 45
    assert "The gap is 12.7" in live.caption  # 18 / √2


def test_next_edge_goes_round_the_edges_axes():
    live, seen = polygons.turning_axis(), []
    for _ in range(4):
        press(live, "Next edge")
        seen.append(live.values["angle"])
    assert seen == [45, 90, 0, 45]


@pytest.mark.parametrize(
    ("preset", "gap", "verdict"),
    [
        ("Narrow gap", "The gap is 1.4", "No hit"),
        ("Only b knows", "do not overlap", "No hit"),
        ("Touching", "The gap is 0.", "No hit"),
        ("One inside", "overlap by", "Hit"),
    ],
)
def test_each_preset_shows_what_the_lesson_says(preset, gap, verdict):
    live = polygons.turning_axis()
    press(live, preset)
    first, second = live.caption.splitlines()
    assert gap in first
    assert second.startswith(verdict)


@pytest.mark.parametrize(
    ("preset", "angles"), [("Narrow gap", [40, 50]), ("Only b knows", [0, 45, 90])]
)
def test_the_axes_that_the_lesson_says_will_miss_the_gap(preset, angles):
    live = polygons.turning_axis()
    press(live, preset)
    for angle in angles:
        move(live, angle=angle)
        assert "overlap by" in live.caption


def test_the_pebble_is_wholly_inside():
    live = polygons.turning_axis()
    press(live, "One inside")
    parts = "kind", "x", "y", "turn"
    a, b = (figures._placed(*(live.values[f"{name}_{part}"] for part in parts)) for name in "ab")
    assert all(overlaps(corner, b) for corner in a.corners)


@pytest.mark.parametrize(
    ("preset", "verdict"),
    [
        ("Segment inside", "Hit"),
        ("Crossing", "Hit"),
        ("A T shape", "No hit"),
        ("Point on line", "No hit"),
        ("With a radius", "Hit"),
    ],
)
def test_points_and_segments(preset, verdict):
    live = polygons.any_pair()
    press(live, preset)
    assert live.caption.startswith(verdict)


def test_any_two_kinds_can_be_chosen():
    live = polygons.any_pair()
    move(live, b_x=46, b_y=38)
    kinds = [kind for _, kind in live.controls["a_kind"].options]
    for a in kinds:
        for b in kinds:
            move(live, a_kind=a, b_kind=b)
            no_inside = {a, b} in ({"point"}, {"point", "segment"})
            assert live.caption.startswith("No hit" if no_inside else "Hit")


def test_a_dent_is_refused_until_it_is_straight():
    live = polygons.dent()
    assert "concave at (60, 32)" in live.caption
    assert "overlap on every axis" in live.caption
    drag(live, (60, 32), (60, 12))
    assert live.caption.startswith("Convex")
    press(live, "Crossed")
    assert "crosses itself" in live.caption
