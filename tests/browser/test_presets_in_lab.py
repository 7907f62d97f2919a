"""Every lesson's figures in JupyterLab, and presets beside the same figure with no browser."""

import re

import pytest
from playwright.sync_api import expect

from tests import driver
from tests.browser.lab import CROPPED_WORDS, SCREEN
from tests.browser.scenes import IMPORTS
from tests.browser.test_own_map import Panel
from tests.driver import LESSONS

pytestmark = pytest.mark.shares_a_page
ROOM = SCREEN["height"] - 150  # what JupyterLab's own bars leave of a small screen
# Time is held still, so that a preset which plays can be compared too.
NO_TICKS = "from lesson_lib.live import LiveFigure; LiveFigure.play = lambda live: None"
KINDS_OF_CONTROL = {
    "a_star.playground": {"Checkbox", "Dropdown", "FloatSlider"},
    "bend_and_torque.springs": {"IntSlider"},  # its presets play
    "tile_map.walk": {"IntSlider"},  # it has nothing to drag
    "many_objects.timing": {"SelectionSlider"},
}
READOUTS = """box => [...box.querySelectorAll(".widget-slider")]
    .filter(slider => slider.querySelector(".widget-readout").offsetHeight)
    .map(slider => [slider.querySelector(".widget-readout").textContent,
                    slider.querySelector(".slider").noUiSlider.get(true)])"""
CHOICES = """box => [...box.querySelectorAll(".cf-controls select, .widget-checkbox input:enabled")]
    .map(control => control.checked ?? control.selectedIndex)"""


class SentValues(list):
    """Every new value of a control that the page sends to Python."""

    def watch(self, page):
        page.on("websocket", lambda socket: socket.on("framesent", self._note))

    def _note(self, frame):
        text = frame.decode("utf-8", "replace") if isinstance(frame, bytes) else frame
        self += re.findall(r'"method":"update","state":(\{.*?\})', text)


def words(text):
    return "".join(text.split())


def agree(figure, twin):
    """The page's caption, readouts, knobs and choices are those of `twin`."""
    spaced = r"\s*".join(map(re.escape, words(twin.caption)))
    expect(figure.caption).to_have_text(re.compile(rf"^\s*{spaced}\s*$"))
    controls = list(twin.controls.values())
    sliders = [each for each in controls if hasattr(each, "readout_format")]
    for (text, knob), slider in zip(figure.box.evaluate(READOUTS), sliders, strict=True):
        assert knob == pytest.approx(slider.value), slider.description
        last_place = 10 ** -len(text.partition(".")[2])
        assert abs(float(text.replace("−", "-")) - slider.value) <= 0.51 * last_place
    others = [each for each in controls if not hasattr(each, "readout")]
    assert figure.box.evaluate(CHOICES) == [getattr(c, "index", c.value) for c in others]


def press(figure, label):
    before = figure.frames()
    figure.press(label)
    expect(figure.canvas).not_to_have_attribute("data-frame", str(before))
    figure.settle(quiet=60)


def disturb(figure, twin, sent):
    """Drag the first grip, or in a figure with none, the first slider."""
    if grips := twin._dragging.grips:
        x, y = driver.shares(twin, grips[0].place(twin.values), grips[0].ax).values()
        figure.drag((x, y), (x + (0.1 if x < 0.5 else -0.1), y + (0.1 if y < 0.5 else -0.1)), 4)
    elif sliders := [c for c in twin.controls.values() if hasattr(c, "readout")]:
        figure.slide(sliders[0].description, 0.8)
    else:
        figure.box.locator("[type=checkbox]").first.click()
    figure.settle(quiet=120)
    assert bool(sent) == (not grips)
    sent.clear()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_figure_comes_alive_and_fits(open_notebook, lesson):
    sent = SentValues()
    notebook = open_notebook(lesson, run=False, before=sent.watch)
    notebook.python(f"exec({NO_TICKS!r}, {{}})")
    notebook.run_all()
    notebook.unfold()
    page, text = notebook.page, lesson.read_text("utf-8")
    count = text.count('<div class=\\"cf-still')
    expect(page.locator(".cf-live")).to_have_count(count)
    for box in page.locator(".cf-live").all():
        box.evaluate("box => box.scrollIntoView({block: 'center'})")
        expect(box.locator("canvas[data-frame]")).to_have_attribute("aria-label", re.compile("."))
        assert box.bounding_box()["height"] <= ROOM
        assert box.evaluate(CROPPED_WORDS) == []
    plain_pictures = text.count('"image/png": "') - count
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(plain_pictures)
    expect(page.locator(".cf-error:visible, [data-mime-type$='.stderr']")).to_have_count(0)
    assert sent == []


@pytest.mark.parametrize(("make", "kinds"), KINDS_OF_CONTROL.items(), ids=list(KINDS_OF_CONTROL))
def test_a_preset_sets_each_kind_of_control_and_again_and_after_a_drag(open_notebook, make, kinds):
    """test_presets.py tries every preset after anything. The page treats them all alike."""
    sent, module = SentValues(), make.partition(".")[0]
    imports = f"from lesson_lib.figures import {module}"
    exec(f"{imports}\ntwin = {make}()", names := {})
    twin = names["twin"]
    assert kinds <= {type(control).__name__ for control in twin.controls.values()}
    figure = open_notebook([NO_TICKS, imports, f"{make}()"], before=sent.watch).figure()
    labels = figure.box.locator(".cf-presets button").all_inner_texts()
    assert labels == list(twin.presets)
    pictures = {}
    for label in [*labels, "Reset"]:
        for before in ["another", "itself", "a drag"] if not pictures else ["another"]:
            if before == "a drag":
                disturb(figure, twin, sent)
            press(figure, label)
            driver.press(twin, label)
            agree(figure, twin)
            assert pictures.setdefault(label, now := figure.pixels()) == now, (label, before)
            assert sent == [], (label, before)
    expect(figure.error).to_be_hidden()


def test_the_dragons_targets_stay_put_while_it_flies(open_notebook):
    notebook = open_notebook(
        ["from lesson_lib.figures import dragon\nlive = dragon.playground()\nlive"]
    )
    figure = notebook.figure()
    for label, target in 2 * [("Dead end", [21.5, 11.5]), ("No way in", [19.5, 3.5])]:
        figure.press(label)
        figure.page.wait_for_timeout(700)
        assert notebook.python("[live.values['x'], live.values['y']]") == target
        assert [float(figure.readout(f"leader {axis}").inner_text()) for axis in "xy"] == target


def test_a_loaded_map_moves_the_sliders_ends_and_nothing_comes_back(open_notebook):
    sent, cell = SentValues(), "from lesson_lib.figures import a_star\na_star.playground()"
    panel = Panel(open_notebook([cell], before=sent.watch).page)
    for side, goal in (4, ["3", "2"]), (40, ["34", "28"]), (4, ["3", "2"]):
        panel.paste(("." * side + "\n") * side)
        expect(panel.status).to_contain_text(f"{side} wide")
        panel.figure.settle()
        assert [panel.figure.readout(f"goal {axis}").inner_text() for axis in "xy"] == goal
    assert sent == []


def test_a_slider_reports_while_it_is_dragged_and_never_by_itself(open_notebook):
    cell = """
from ipywidgets import FloatSlider
x = FloatSlider(0.37, min=0, max=30, step=0.25, description="x")
LiveFigure(stage(30, 9)[0], lambda x: f"at {x}", {"x": x})
"""
    sent = SentValues()
    figure = open_notebook([IMPORTS, cell], before=sent.watch).figure()
    figure.readout("x").focus()
    figure.page.keyboard.press("Tab")
    figure.settle()
    assert (sent, figure.caption.inner_text()) == ([], "at 0.37")
    figure.slider("x").locator(".noUi-handle").hover()
    figure.page.mouse.down()
    figure.page.mouse.move(SCREEN["width"] - 1, 300, steps=5)
    expect(figure.caption).to_have_text("at 30.0")
