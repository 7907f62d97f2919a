"""The sliders and buttons beside a picture."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from typing import Any

import ipywidgets as widgets

from lesson_lib.live import colors
from lesson_lib.live.internals import held_back


def slider(
    label: str,
    value: float,
    low: float,
    high: float,
    *,
    step: float = 1,
    color: str = colors.GHOST,
) -> Any:
    """An IntSlider when all the numbers are whole, else a FloatSlider. Its knob takes `color`."""
    settings = {"min": low, "max": high, "step": step, "style": {"handle_color": color}}
    if all(isinstance(number, int) for number in (value, low, high, step)):
        return widgets.IntSlider(value, description=label, **settings)
    places = min(len(f"{step:g}".partition(".")[2]), 2 if step >= 0.01 else 3)
    return widgets.FloatSlider(value, description=label, readout_format=f".{places}f", **settings)


def value_of(control: Any) -> Any:
    """A control's value. The browser's sliders give 18.499999999999996 for 18.5."""
    return round(control.value, 10) if isinstance(control, widgets.FloatSlider) else control.value


def snap(control: Any, value: Any) -> Any:
    """The nearest value that a slider can hold. Other controls take theirs as it is."""
    if not isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        return value
    value = min(max(value, control.min), control.max)
    if control.step:
        value = control.min + round((value - control.min) / control.step) * control.step
    return round(value) if isinstance(control, widgets.IntSlider) else round(float(value), 10)


def key_step(control: Any) -> float:
    """How far an arrow key takes a slider: one step, or enough to change the number beside it."""
    places = re.fullmatch(r"\.(\d)f", getattr(control, "readout_format", ""))
    return float(max(control.step or 0, 10 ** -int(places[1]) if places else 0))


def _box(children: Iterable[Any], css_class: str) -> Any:
    return widgets.Box(list(children), _dom_classes=[css_class])


def arrange(
    picture: Any, controls: list[Any], actions: list[Any], presets: list[Any], below: list[Any]
) -> Any:
    """The picture with the controls beside it, or under it in a narrow window."""
    rows = [(controls, "cf-controls"), (actions, "cf-actions"), (presets, "cf-presets")]
    boxes = [_box(children, css_class) for children, css_class in rows if children]
    side = [_box(boxes, "cf-side")] if boxes else []
    return _box([picture, *side, *([_box(below, "cf-below")] if below else [])], "cf-live")


# Keeps the sliders in the browser in step with Python's, with nothing sent back unasked.

_KINDS = (
    *(widgets.IntSlider, widgets.FloatSlider, widgets.FloatLogSlider),
    *(widgets.IntRangeSlider, widgets.FloatRangeSlider),
)


class Sliders:
    """The sliders among a figure's controls.

    With `continuous_update`, a slider's view reports every move of its knob, the ones that Python
    makes too: late, rounded and clamped, undoing whatever came next. So that is turned off, and
    js/internals.js reports the drags of the `continuous` sliders instead.
    """

    def __init__(self, controls: Iterable[Any]) -> None:
        self._all = [control for control in controls if isinstance(control, _KINDS)]
        self.continuous = [slider for slider in self._all if slider.continuous_update]
        for slider in self.continuous:
            slider.continuous_update = False

    def release(self) -> None:
        for slider in self.continuous:
            slider.continuous_update = True

    @contextlib.contextmanager
    def gathered(self, answer: dict[str, Any], play: Any) -> Iterator[None]:
        """Tell the browser only where each slider, and the `play` button, ends up.

        A message apiece would hold up the picture, so the usual changes ride in the frame.
        """
        with contextlib.ExitStack() as held:
            for widget in filter(None, [*self._all, play]):
                held.enter_context(widget.hold_sync())
            yield
            if "to" not in answer:
                return
            for slider in self._all:
                unsent = held_back(slider)  # a new range goes with its value, in the usual way
                if unsent == {"value"} or (answer.get("whole") and not unsent):
                    _ride(answer, slider, ["value"])
            if play and (held_back(play) or answer.get("whole")):
                _ride(answer, play, ["description", "tooltip", "icon"])


def _ride(answer: dict[str, Any], widget: Any, traits: list[str]) -> None:
    held_back(widget).difference_update(traits)
    answer.setdefault("states", {})[widget.model_id] = widget.get_state(traits)
