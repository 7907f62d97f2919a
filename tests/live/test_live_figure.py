import gc
import json
import re
import weakref

import pytest
from ipywidgets import Dropdown, FloatSlider, IntSlider
from matplotlib.patches import Circle as CirclePatch

from lesson_lib import Circle
from lesson_lib.live import Handle, LiveFigure, Pen, lamp, num, slider, stage, verdict
from tests import driver
from tests.driver import drag, hover, key, move, picture, press, tick


def ball(draw_more=None, **options):
    """A ball on a 20 by 12 screen. `live.draws` lists where it has been drawn."""
    fig, ax = stage(20, 12, grid=2)
    draws = []

    def draw(x, y):
        draws.append((x, y))
        ax.add_patch(CirclePatch((x, y), 2))
        return draw_more(ax, x) if draw_more else f"{x}, {y}"

    controls = {"x": IntSlider(5, min=0, max=20), "y": FloatSlider(6, min=0, max=12, step=0.25)}
    live = LiveFigure(fig, draw, controls, **{"handles": [Handle("x", "y")], **options})
    live.draws = draws
    return live


def listen(live):
    """Say hello as a browser would, and collect the answers as (content, buffers)."""
    answers = []
    live._canvas.send = lambda content, buffers: answers.append((content, buffers))
    driver.send(live, {"type": "hello", "width": 660})
    return answers


def test_a_drag_moves_both_sliders_to_their_steps_with_one_redraw():
    live = ball()
    drag(live, (5, 6), (9.3, 2.2))
    assert live.draws == [(5, 6), (9, 2.25)]
    assert live.caption == "9, 2.25"


def test_a_drag_keeps_the_offset_of_the_press_and_stops_at_the_sliders_ends():
    live = ball()
    drag(live, (6, 7), (8, 8))
    assert live.values == {"x": 7, "y": 7}
    drag(live, (7, 7), (99, -99))
    assert live.values == {"x": 20, "y": 0}


def test_a_press_prefers_a_near_grip_then_a_shape_then_the_nearest_grip():
    fig, _ = stage(100, 60)
    controls = {name: slider(name, at, 0, 100) for name, at in {"a": 20, "b": 40}.items()}
    big = Handle("a", at=lambda a: (a, 30), shape=lambda a: Circle(a, 30, 28))
    live = LiveFigure(fig, lambda: "", controls, handles=[big, Handle("b", at=lambda b: (b, 30))])
    for x, expected in (41, [20, 45]), (34, [25, 40]), (80, [20, 45]):
        live.reset()
        drag(live, (x, 30), (x + 5, 30))
        assert list(live.values.values()) == expected


def test_presses_that_miss_the_handles_go_to_on_pointer():
    seen = []
    live = ball(hover=True, on_pointer=lambda _, p: seen.append((p.kind, round(p.point.x))))
    drag(live, (5, 6), (6, 6))
    drag(live, (15, 2), (17, 2))
    hover(live, (3, 3))
    assert seen == [("down", 15), ("drag", 17), ("up", 17), ("hover", 3)]
    assert live.values["x"] == 6


def test_arrow_keys_move_the_grip_by_one_step():
    live = ball()
    key(live, "ArrowRight")
    key(live, "ArrowUp")
    assert live.values == {"x": 6, "y": 5.75}


def test_a_preset_starts_from_a_reset():
    resets = []
    live = ball(presets={"Far": {"x": 18}}, on_reset=resets.append)
    move(live, y=1)
    press(live, "Far")
    assert live.draws[-2:] == [(5, 1), (18, 6)]
    press(live, "Reset")
    assert (live.values, resets) == ({"x": 5, "y": 6}, [live, live])


def test_on_change_hears_what_changed_and_may_change_more():
    heard = []
    live = ball(on_change=lambda live, names: (heard.append(names), live.set(y=1)))
    move(live, x=7)
    assert (heard, live.draws[1:]) == ([{"x"}], [(7, 1)])


def test_on_change_hears_of_a_preset_pressed_twice_and_cannot_undo_resets_pause():
    heard = []
    live = ball(
        presets={"Far": {"x": 18}},
        on_change=lambda live, names: (heard.append(names), live.play()),
        on_tick=lambda *_: None,
    )
    for label in "Far", "Far", "Reset":
        press(live, label)
    assert (heard, live.playing) == ([{"x"}] * 3, False)


def test_a_slider_gets_one_update_with_its_range_and_its_last_value():
    def narrow(live):
        live.controls["x"].max = 8
        live.set(x=2)

    live, sent = ball(presets={"Narrow": narrow}), []
    move(live, x=19)
    live.controls["x"].comm.send = lambda data, buffers: sent.append(data["state"])
    press(live, "Narrow")
    assert sent == [{"max": 8, "value": 2}]


def test_reset_gives_back_a_first_value_that_lies_between_steps():
    live = LiveFigure(stage(4, 4)[0], lambda x: "", {"x": FloatSlider(0.37, step=0.25)})
    move(live, x=2)
    press(live, "Reset")
    assert live.values == {"x": 0.37}


def test_ticks_count_only_while_playing():
    seconds = []
    live = ball(on_tick=lambda _, passed: seconds.append(passed))
    tick(live)
    press(live, "Play")
    tick(live, 2, seconds=0.05)
    driver.send(live, {"type": "bye"})
    tick(live)
    assert (seconds, live.playing) == ([0.05, 0.05], False)


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt, SystemExit])
def test_an_error_is_shown_and_answered_and_the_figure_goes_on(error):
    def fail_at_ten(ax, x):
        if x == 10:
            raise error("ten")

    live = ball(fail_at_ten, on_tick=lambda *_: None)
    answers = listen(live)
    live.play()
    live.controls["x"].value = 10
    assert live.error.startswith(f"{error.__name__}: ten\nIn fail_at_ten")
    assert answers[-1][0]["error"] == live.error
    assert not live.playing
    move(live, x=11)
    assert "error" not in answers[-1][0]
    assert len(live.figure.axes[0].patches) == 1


def test_an_endless_loop_written_in_a_notebook_is_stopped(monkeypatch):
    monkeypatch.setattr("lesson_lib.live.caption.SECONDS_A_FRAME", 1)
    notebook = {"__name__": "__main__"}
    exec("def draw(x):\n    while x: pass", notebook)
    live = LiveFigure(stage(4, 4)[0], notebook["draw"], {"x": IntSlider(0)})
    live.controls["x"].value = 1
    assert "Is a loop endless?" in live.error
    move(live, x=0)


def test_mistakes_in_setting_up_are_named():
    with pytest.raises(ValueError, match="'z'; the controls are x, y"):
        ball(handles=[Handle("x", "z")])
    with pytest.raises(ValueError, match="no control named 'z'"):
        ball().set(z=1)
    with pytest.raises(TypeError, match="the control 'x' must be a Widget"):
        LiveFigure(stage(4, 4)[0], print, {"x": (0, 10)})


def test_any_kind_of_control_redraws():
    live = LiveFigure(stage(4, 4)[0], lambda kind: kind, {"kind": Dropdown(options=["a", "b"])})
    live.set(kind="b")
    assert live.caption == "b"


def test_captions_are_text_and_never_html():
    live = ball(lambda ax, x: [["<b>&", verdict(True, "<i>"), lamp(True, "<u>")]])
    assert not re.search("<[biu]>", live._lines[0])
    assert live.caption == "<b>& <i> ✓ <u>"


def test_num_writes_numbers_as_a_teacher_would():
    assert [num(3.0), num(-2.55, 2), num(-0.01), num(100, 0)] == ["3", "−2.55", "0", "100"]


def test_a_line_keeps_its_colour_and_frames_do_not_pile_up():
    def plot(ax, x):
        ax.plot([0, x], [0, 1], label="line")
        ax.barh(2, x)
        ax.legend()

    live = ball(plot)
    first = picture(live)
    for x in 6, 7, 5:
        move(live, x=x)
    assert picture(live) == first


def test_an_artist_made_earlier_and_then_changed_leaves_the_background():
    fig, ax = stage(20, 12)
    (line,) = ax.plot([0, 5], [6, 6], color="red", linewidth=9)
    live = LiveFigure(fig, lambda x: x != 5 and line.set_xdata([15, x]), {"x": IntSlider(5)})
    width, height = live.snapshot().size

    def is_red(x):
        place = driver.shares(live, (x, 6))
        return live.snapshot().getpixel((place["x"] * width, place["y"] * height)) == (255, 0, 0)

    assert (is_red(3), is_red(17)) == (True, False)
    move(live, x=19)
    assert (is_red(3), is_red(17)) == (False, True)


def test_a_draw_that_clears_its_axes_still_works():
    fig, ax = stage(20, 12)

    def draw(x):
        ax.clear()
        ax.set(xlim=(0, 20), ylim=(12, 0), title=f"x = {x}")
        ax.plot([0, x], [3, 3])

    live = LiveFigure(fig, draw, {"x": IntSlider(5), "y": IntSlider(5)}, handles=[Handle("x", "y")])
    first = live.snapshot().tobytes()
    move(live, x=9)
    assert live.snapshot().tobytes() != first
    move(live, x=5)
    assert live.snapshot().tobytes() == first
    assert any(operation.startswith('["m"') for operation in picture(live))  # the grip


def test_a_frame_repeats_by_number_what_has_not_changed():
    fig, ax = stage(20, 12)
    pen = Pen(ax)

    def draw(x):
        pen.label((3, 3), "fixed")
        pen.dots([(x, 6)], "red")

    live = LiveFigure(fig, draw, {"x": IntSlider(5)})
    answers = listen(live)
    move(live, x=6)
    (hello, [_, background]), (content, [frame]) = answers
    assert hello["whole"] and background.startswith(b"\x89PNG")
    assert content == {"n": 2}
    assert [type(item) for item in json.loads(frame)] == [int, int, int, list]


def test_dragged_sliders_travel_in_the_frame_and_not_alone():
    live = ball()
    answers, alone = listen(live), []
    live.controls["x"].comm.send = lambda **message: alone.append(message)
    drag(live, (5, 6), (9, 6))
    assert answers[2][0]["states"] == {live.controls["x"].model_id: {"value": 9}}
    assert alone == []


def test_a_move_that_starts_play_brings_the_buttons_new_face_in_its_frame():
    live = LiveFigure(
        stage(10, 10)[0], list, on_pointer=lambda live, _: live.play(), on_tick=lambda *_: None
    )
    answers, alone, button = listen(live), [], live.buttons["Play"]
    button.comm.send = lambda **message: alone.append(message["data"]["state"]["icon"])
    drag(live, (5, 6))
    face = {"description": "Pause", "tooltip": "Pause", "icon": "pause"}
    assert (answers[1][0]["states"], alone) == ({button.model_id: face}, [])
    live.pause()  # from a cell, when no page need be listening
    assert alone == ["play"]


def test_closing_frees_the_figure_and_spares_the_callers_sliders():
    live = ball()
    figure, control, draws = weakref.ref(live.figure), live.controls["x"], live.draws
    live.close()
    live.close()
    control.value = 9
    gc.collect()
    assert (figure(), len(draws)) == (None, 1)
    assert control.comm is not None and control.continuous_update
    with pytest.raises(RuntimeError, match="closed"):
        live.redraw()


def test_the_example_in_the_docs_runs():
    guide = (driver.NOTEBOOKS.parent / "docs/figures.md").read_text("utf-8")
    code = re.search(r"```python\n(.*?)```", guide, re.S)[1]
    names = {}
    exec(code.replace("\nLiveFigure(", "\nlive = LiveFigure("), names)
    drag(names["live"], (5, 6), (14, 6))
    assert names["live"].caption == "The right edge is at 16.0"


def test_a_sliders_rounding_noise_never_reaches_draw():
    seen = []
    x = slider("x", 3, 0, 30, step=0.5)
    live = LiveFigure(stage(30, 4)[0], lambda x: seen.append(x), {"x": x})
    driver.move(live, x=18.499999999999996)
    driver.move(live, x=18.5)
    assert seen == [3, 18.5]
