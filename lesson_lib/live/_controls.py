"""The ipywidgets beside a picture, and how they are laid out."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets

from lesson_lib.live import colors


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


def button(label: str, action: Callable[[], object], *, icon: str = "") -> Any:
    made = widgets.Button(description=label, icon=icon, tooltip=label)
    made.on_click(lambda _: action())
    return made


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
