"""Keeps the sliders in the browser in step with Python's, with nothing sent back unasked."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any

import ipywidgets as widgets

from lesson_lib.live._internals import held_back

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
    def gathered(self, answer: dict[str, Any]) -> Iterator[None]:
        """Tell the browser only where each slider ends up, its range and its value together."""
        with contextlib.ExitStack() as held:
            for slider in self._all:
                held.enter_context(slider.hold_sync())
            yield
            for slider in self._all if "to" in answer else ():
                # A new value alone rides in the frame, where it would cost a message of its own.
                unsent = held_back(slider)
                if unsent == {"value"} or (answer.get("whole") and not unsent):
                    unsent.clear()
                    answer.setdefault("values", {})[slider.model_id] = slider.value
