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
