"""Other libraries' internals are still there, and a figure works without them.

The browser tests hold the rest: the saved style rule, the tab's icon and the sliders' knobs.
"""

import gc
import re
import weakref

from ipywidgets import IntSlider

from lesson_lib.figures import rect_rect
from lesson_lib.live import internals
from lesson_tools.edition import LIBRARY
from tests.driver import drag


def test_a_held_slider_says_what_it_has_not_sent():
    slider = IntSlider()
    with slider.hold_sync():
        slider.value = 3
        assert internals.held_back(slider) == {"value"}


def test_a_resting_figure_lets_go_of_its_pixels():
    scene = rect_rect.shadows()._scene
    scene.image(1, moving=True)
    pixels = weakref.ref(scene.canvas.get_renderer())
    scene.rest()
    gc.collect()
    assert pixels() is None


def test_sliders_reach_the_browser_when_nothing_is_known_to_be_held_back(monkeypatch):
    monkeypatch.setattr(
        "lesson_lib.live.inputs.held_back", lambda slider: internals.held_back(object())
    )
    live, sent = rect_rect.shadows(), []
    monkeypatch.setattr(live.controls["b_x"], "send_state", lambda key: sent.append(set(key)))
    drag(live, (85, 55), (75, 35))
    assert live.values["b_x"] == 40 and {"value"} in sent


def test_no_other_file_names_an_internal():
    names = r"_lock_property|_states_to_send|_construction_callback|\b_renderer|noUiSlider|favicon"
    pattern = re.compile(rf"{names}|\.jp-|\.lm-")
    scripts = [path for path in LIBRARY.rglob("*") if path.suffix in (".py", ".js", ".css")]
    scripts = [path for path in scripts if "site" not in path.parts[-3:]]  # held to one JupyterLite
    users = {path.name for path in scripts if pattern.search(path.read_text("utf-8"))}
    assert users == {"internals.py", "internals.js"}
