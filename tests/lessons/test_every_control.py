"""Every control of every figure in every lesson, to its ends and through its presets."""

import ipywidgets as widgets
import pytest

from lesson_lib.live import LiveFigure, stage
from tests import driver
from tests.driver import LESSONS, figures_in, healthy, move, picture, press, tick


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some buttons save files


def ends(control):
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        return [not control.value, control.value]
    if hasattr(control, "options"):
        return list(control._options_values)
    return [control.min, control.max]


def settings(control):
    """Its ends, and for a slider a place between: −180° and 180° look the same."""
    between = [control.min + (control.max - control.min) / 3] if hasattr(control, "max") else []
    return [*ends(control), *between]


def stroke(live, *places):
    for kind, place in zip(["down", "drag", "up"], places, strict=True):
        driver.send(live, {"type": kind, **dict(zip("xy", place, strict=True))})


def look(live):
    return picture(live), live.caption


def look_now_and_later(live):
    """Some controls, such as a stiffness, show only once time passes."""
    now = look(live)
    if "Play" in live.buttons:
        live.play()
        tick(live, 20, seconds=0.1)
        live.pause()
    return now, look(live)


def has_an_effect(live, name):
    """Whether two settings of one control look different, from the start or from some preset.

    The last try adds a stroke of the pointer, for a control that chooses what the pointer does.
    """
    for start, draw in [*((label, False) for label in ["Reset", *live.presets]), ("Reset", True)]:
        looks = []
        for value in settings(live.controls[name]):
            press(live, start)
            move(live, **{name: value})
            if draw:
                stroke(live, (0.4, 0.7), (0.6, 0.7), (0.6, 0.7))
            looks.append(look_now_and_later(live))
        if any(each != looks[0] for each in looks):
            return True
    return False


def work_every_control(live):
    healthy(live)
    assert live.description != "A live figure"
    first = look(live)
    for name in live.controls:
        assert has_an_effect(live, name), f"{name} changes nothing in: {live.description}"
    for end in 0, -1:  # all at once, where sizes are least and greatest
        move(live, **{name: ends(control)[end] for name, control in live.controls.items()})
        look_now_and_later(live)
    presets = []
    for label in live.presets:
        press(live, label)
        seen = look_now_and_later(live)
        assert seen not in presets, f"{label} repeats another preset"
        presets.append(seen)
    for label in live.buttons.keys() - live.presets:
        press(live, label)
        tick(live, 2)
    if "Reset" in live.buttons:
        press(live, "Reset")
        assert live.caption == first[1], f"Reset does not go back to the start: {live.description}"
        assert live.values == live._defaults


def marked(lesson):
    """These three play for minutes of their own time."""
    is_long = lesson.name[:2] in ("06", "08", "10")
    return pytest.param(lesson, id=lesson.stem, marks=[pytest.mark.slow] * is_long)


@pytest.mark.parametrize("lesson", [marked(lesson) for lesson in LESSONS])
def test_every_control_works_and_has_an_effect(lesson):
    figures = figures_in(lesson)
    (main,) = [live for tags, live in figures if "main-figure" in tags]
    assert main.presets and main.caption
    assert any(isinstance(c, widgets.ValueWidget) for c in main.controls.values())
    for _, live in figures:
        work_every_control(live)
        for corner in (0.3, 0.3), (0.7, 0.6), (-1, 2):
            stroke(live, corner, corner, corner)
        driver.send(live, {"type": "key", "key": "ArrowLeft"}, {"type": "hello", "width": 330})
        live.close()


def test_an_error_that_only_a_moved_slider_reaches_is_noticed():
    def draw(x):
        return str(1 / 0 if x > 90 else x)

    live = LiveFigure(stage(4, 4)[0], draw, {"x": widgets.IntSlider()}, description="Planted")
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        work_every_control(live)
