"""The picture of a mistake shows where it is wrong, and the student's function drives it."""

import math

import pytest
from matplotlib.path import Path

from lesson_lib import Circle, Polygon, Rect, Segment, circles_overlap, overlaps
from lesson_lib.exercises import Exercise, ShapeExercise, check
from tests import driver


def figure_for(name, function):
    live = driver.healthy(check(name, function)._evidence.live())
    live.snapshot()  # some faults show only when the background is painted
    return live


def shaded(live, point):
    """How many outlines surround the point: odd is inside, and holes are even."""
    regions = live.figure.axes[0].patches
    outlines = [points for each in regions for points in each.get_path().to_polygons()]
    return sum(Path(points).contains_point(point) for points in outlines) % 2 == 1


def key_of(live):
    return [text.get_text() for text in live.figure.legends[0].get_texts()]


def squares_added(a, b):
    return math.dist(a.center, b.center) ** 2 < a.radius**2 + b.radius**2


def test_the_shading_is_the_ring_between_the_wrong_reach_and_the_right_one():
    live = figure_for("circles_overlap", squares_added)  # radii 2 and 3, round (8, 6)
    for far in 0, 3.4, 3.8, 4.8, 5.2:
        for angle in range(7):
            point = 8 + far * math.cos(angle), 6 + far * math.sin(angle)
            assert shaded(live, point) == (math.sqrt(13) < far < 5)
    assert key_of(live) == ["False, but should be True"]


def test_the_figure_starts_on_the_counter_example_and_follows_a_drag():
    live = figure_for("circles_overlap", squares_added)
    assert live.values == {"x": 4, "y": 5}
    assert "Wrong Your function says False. The right answer is True." in live.caption
    driver.drag(live, (4, 5), (7, 6))
    assert "Right Your function says True." in live.caption


def test_a_mistake_with_no_area_is_marked_place_by_place():
    live = figure_for(
        "circles_overlap", lambda a, b: math.dist(a.center, b.center) <= a.radius + b.radius
    )
    marks = {tuple(place) for place in live.figure.axes[0].lines[0].get_xydata().tolist()}
    assert len(marks) == 12
    assert all(math.dist(place, (8, 6)) == 5 for place in marks)


def test_an_exception_is_shaded_and_shown_and_the_figure_goes_on():
    def fragile(a, b):
        return circles_overlap(a, b) and math.sqrt(a.x - 6) >= 0

    live = figure_for("circles_overlap", fragile)
    assert key_of(live) == ["no answer"]
    assert "raised ValueError" in live.caption
    assert "math.sqrt(a.x - 6)" in live.caption
    driver.move(live, x=7)
    assert live.caption.startswith("Right")


def test_an_endless_loop_in_the_figure_is_stopped(monkeypatch):
    monkeypatch.setattr("lesson_lib.exercises.calling.SECONDS_A_CALL", 1)

    def sticky(a, b):
        while a == Circle(4.25, 5, 2):
            pass
        return False

    live = figure_for("circles_overlap", sticky)
    driver.move(live, x=4.25)
    assert "never ends" in live.caption
    driver.move(live, x=4.5)
    assert "says False" in live.caption


@pytest.mark.parametrize(
    "function",
    [
        lambda a, b: circles_overlap(a, b) and a.radius < 50,
        lambda a, b: circles_overlap(a, b) and a.radius > 0.2,
        lambda a, b: math.dist(a.center, b.center) < (a.radius + b.radius) * 0.999,
    ],
)
def test_the_sliders_hold_a_counter_example_of_any_size(function):
    evidence = check("circles_overlap", function)._evidence
    live = driver.healthy(evidence.live())
    assert (live.values["x"], live.values["y"]) == evidence.trial.case[0].center
    assert live.caption.startswith("Wrong")


@pytest.mark.parametrize("mover", [Polygon([(1, 1), (4, 2), (2, 4)]), Segment((1, 1), (4, 3))])
def test_any_kind_of_shape_can_be_the_one_that_moves(mover):
    exercise = ShapeExercise("any", overlaps, [(Rect(3, 2, 4, 3), mover)], moving=1)
    live = figure_for(exercise, lambda a, b: False)
    assert shaded(live, (4, 3))
    assert not shaded(live, (8, 3))


def test_a_result_shows_its_words_then_the_picture_then_the_live_figure(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda thing, **_: shown.append(thing))
    exercise = Exercise(
        "double",
        lambda n: 2 * n,
        lambda rng: [(2,), (3,)],
        picture=lambda ax, case, got, expected: ax.bar(["yours", "right"], [got, expected]),
        live=lambda function, case: function(*case),
    )
    check(exercise, lambda n: n * n)._ipython_display_()
    words, picture, live = shown
    assert "Expected: 6\n  You returned: 9" in words["text/plain"]
    assert picture["image/png"].startswith("iVBOR")
    assert live == 9


def test_an_answer_too_strange_to_draw_still_gets_its_message(capsys):
    exercise = Exercise("one", lambda: 1, lambda rng: [()], picture=lambda ax, c, got, e: -got)
    check(exercise, lambda: "one")._evidence.show()
    assert "could not be drawn" in capsys.readouterr().out
