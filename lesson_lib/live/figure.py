"""The live figure: controls and the pointer go in, and a matplotlib picture comes out."""

from __future__ import annotations

import contextlib
import math
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ipywidgets import Button, Widget
from markupsafe import escape
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from lesson_lib import _checks
from lesson_lib.language import tr
from lesson_lib.live import inputs
from lesson_lib.live.caption import SURVIVED, Caption, plain, time_limited, to_lines
from lesson_lib.live.errors import describe
from lesson_lib.live.handles import (
    ARROWS,
    Cursor,
    Dragging,
    Grip,
    Handle,
    Keyboard,
    Pointer,
    taking_named,
)
from lesson_lib.live.scene import Scene
from lesson_lib.live.widget import STILL_SCALE, Canvas, adopt, family, show_figure
from lesson_lib.vector import Vec2

_Action = Callable[["LiveFigure"], object]


class LiveFigure:
    """A figure that redraws whenever a control changes. docs/figures.md is the guide.

    `draw` gets the values of the controls that it names, draws what moves, and returns the
    caption. Every other callback gets the LiveFigure first, and is followed by one redraw.
    """

    _has_sound = False

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., Caption],
        controls: Mapping[str, Any] | None = None,
        *,
        description: str = "",
        handles: Sequence[Handle] = (),
        presets: Mapping[str, Mapping[str, Any] | _Action] | None = None,
        buttons: Mapping[str, _Action] | None = None,
        below: Sequence[Any] = (),
        hover: bool = False,
        on_change: Callable[[LiveFigure, frozenset[str]], object] | None = None,
        on_pointer: Callable[[LiveFigure, Pointer], object] | None = None,
        on_key: Callable[[LiveFigure, str], object] | None = None,
        on_tick: Callable[[LiveFigure, float], object] | None = None,
        on_reset: _Action | None = None,
        keys: Mapping[str, str] | None = None,
        on_key_down: Callable[[LiveFigure, str], object] | None = None,
        on_key_up: Callable[[LiveFigure, str], object] | None = None,
    ) -> None:
        _checks.kind("figure", figure, Figure)
        self.figure, self.description = figure, description or tr("A live figure")
        self.controls = dict(controls or {})
        for name, control in self.controls.items():
            _checks.kind(f"the control {name!r}", control, Widget)
        self.error: str | None = None
        self.playing = False
        self._draw = taking_named(time_limited(draw))
        self._on_change, self._on_pointer, self._on_key, self._on_tick, self._on_reset = map(
            time_limited, (on_change, on_pointer, on_key, on_tick, on_reset)
        )
        self._on_held = time_limited(on_key_up), time_limited(on_key_down)
        self._is_game = is_game = keys is not None or any(self._on_held)
        self._down: set[str] = set()
        self._tapped: set[str] = set()  # a tap between two ticks counts for one, or it is lost
        self._keep_error = False  # while handling events that are no answer to it
        self._defaults, self._seen = self.values, self.values
        self._changed: set[str] = set()  # controls that on_change has yet to hear of
        self._sliders = inputs.Sliders(self.controls.values())
        self._lines: list[str] = []
        self._lock = threading.RLock()  # some front ends call back from a second thread
        self._answer: dict[str, Any] | None = None  # the one being put together, if any
        self._dirty = self._unsent = False
        self._pressed: Axes | None = None
        grips = [Grip(handle, figure.axes[0], self.controls) for handle in handles]
        self._dragging = Dragging(grips, anywhere=on_pointer is None)
        self._scene = Scene(figure)
        cursor = Cursor(figure.axes[0]) if on_pointer and figure.axes and not is_game else None
        self._keyboard = Keyboard(grips, cursor, has_on_key=is_game or on_key is not None)
        self._canvas = Canvas(
            size=[float(side) for side in figure.bbox.size],
            description=self.description,
            cursor="crosshair" if on_pointer else "grab" if handles else "",
            hover=hover,
            keys=list((keys or {}).items()) if is_game else None,
            mute=tr("Mute") if self._has_sound else "",
            stops=self._keyboard.hints(),
            continuous=[slider.model_id for slider in self._sliders.continuous],
            tooOld=tr(
                "This browser is too old for the live figures, so they stay still pictures. "
                "They need Chrome or Edge 116, Firefox 124, Safari 17.4, or a later one."
            ),
            waiting=tr("Python is busy or has stopped. If no cell is running, run this one again."),
        )
        self._build_widget(buttons or {}, presets or {}, list(below))
        self._canvas.on_msg(self._receive)
        for control in self.controls.values():
            control.observe(self._control_moved, "value")
        adopt(self)
        self.redraw()

    def _build_widget(
        self, buttons: Mapping[str, _Action], presets: Mapping[str, Any], below: list[Any]
    ) -> None:
        def button(label: str, action: Callable[[], object], icon: str = "") -> Any:
            made = Button(description=label, icon=icon, tooltip=label)
            made.on_click(lambda _: self._run(action))
            return made

        actions = [button(label, partial(action, self)) for label, action in buttons.items()]
        self._play_words = tr("Play"), tr("Pause")
        self._play = button(tr("Play"), self._toggle, "play") if self._on_tick else None
        actions = [self._play, *actions] if self._play else actions
        if self.controls or self._on_reset:
            actions.append(button(tr("Reset"), self.reset, "undo"))
        cases = [button(label, partial(self._load, case)) for label, case in presets.items()]
        self.presets = tuple(presets)
        self.buttons = {each.description: each for each in actions + cases}
        shown_below = {part for widget in below for part in family(widget)}
        beside = [control for control in self.controls.values() if control not in shown_below]
        self.widget = inputs.arrange(self._canvas, beside, actions, cases, below)

    @property
    def values(self) -> dict[str, Any]:
        """The value of each control, by name."""
        return {name: inputs.value_of(control) for name, control in self.controls.items()}

    @property
    def held(self) -> frozenset[str]:
        """The keys that are down, in a figure with `keys`, `on_key_down` or `on_key_up`."""
        return frozenset(self._down | (self._tapped if self.playing else set()))

    @property
    def caption(self) -> str:
        """The words under the picture, as plain text."""
        return plain(self._lines)

    def set(self, **values: Any) -> None:
        """Move several controls, with one redraw. Sliders take their nearest step."""
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(f"no control named {min(unknown)!r}: try {', '.join(self.controls)}")
        with self._batch():
            for name, wanted in values.items():
                control = self.controls[name]
                if (value := inputs.snap(control, wanted)) != inputs.value_of(control):
                    control.value = value

    def redraw(self, *, background: bool = False) -> None:
        """Draw again, after something other than a control has changed."""
        with self._batch():
            self._dirty = True
            self._scene.version += background

    def reset(self) -> None:
        """Stop playing, and go back to the start."""
        with self._batch():
            self._rewind()
            playing = self.playing
            self._report_changes()
            self._set_playing(playing)  # only on_reset may start it again

    def play(self) -> None:
        """Call `on_tick` for each frame, for as long as a browser is showing the figure."""
        self._set_playing(True)

    def pause(self) -> None:
        self._set_playing(False)

    def snapshot(self, *, scale: float = 1) -> Image.Image:
        """The present picture, as a Pillow image."""
        with self._lock:
            return self._scene.image(scale, moving=True)

    def close(self) -> None:
        """Remove the figure from the page, and let go of its memory."""
        with self._lock:
            if self.widget is None:
                return
            for control in self.controls.values():
                control.unobserve(self._control_moved, "value")
            self._sliders.release()
            given = [*self.controls.values()]
            kept = {part for control in given for part in family(control)}
            for part in {*family(self.widget)} - kept:
                part.close()
            # The notebook's Out[n] holds on to this object, so it must hold on to nothing.
            vars(self).update(dict.fromkeys(vars(self).keys() - {"_lock"}), playing=False)

    def _ipython_display_(self) -> None:
        if self.widget is None:
            print(tr("This figure is closed. Run the cell that made it again."))
            return
        lines = [*self._lines, *([escape(self.error)] if self.error else [])]
        still = self.snapshot(scale=STILL_SCALE)
        self._scene.rest()
        show_figure(self.widget, still, self.description, lines)

    @contextlib.contextmanager
    def _batch(self, **answer: Any) -> Iterator[dict[str, Any]]:
        """Gather changes, then draw once and answer once, whatever goes wrong."""
        with self._lock:
            if self.widget is None:
                raise RuntimeError("this figure is closed; run the cell that made it again")
            if self._answer is not None:
                yield self._answer
                return
            self._answer, buffers = answer, []
            try:
                with self._sliders.gathered(answer, self._play):
                    yield answer
                    buffers = self._refresh(answer)
            except SURVIVED as error:
                self.error, self._dirty = describe(error), False
                self.pause()
            finally:
                self._answer, self._keep_error = None, False
                answer.update(self._news())
                answer.update({"playing": True} if self.playing else {})
                answer.update({"error": self.error} if self.error else {})
                self._canvas.answer(answer, buffers)

    def _news(self) -> dict[str, Any]:
        """What a game adds to each answer."""
        return {}

    def _refresh(self, answer: dict[str, Any]) -> list[bytes]:
        self._report_changes()
        if self._dirty:
            values, self._dirty = self.values, False
            with self._scene.frame():
                self._lines = to_lines(self._draw(values))
                for grip in self._dragging.grips:
                    grip.draw(values)
            self.error, self._unsent = self.error if self._keep_error else None, True
        if not self._dragging.held:  # the ring is hidden meanwhile
            answer.update(self._canvas.mark(self._mark()))
        if not self._unsent:
            return []
        self._unsent = False
        content, buffers = self._canvas.frame(self._scene, self._lines)
        answer.update(content)
        return buffers

    def _report_changes(self) -> None:
        """A control counts as changed even if it has come back, as in a preset pressed twice."""
        if self._changed:
            self._dirty = True
            try:
                if self._on_change:
                    self._on_change(self, frozenset(self._changed))
            finally:
                self._changed.clear()

    def _mark(self) -> list[float]:
        """The keyboard's stop, and its place in shares of the picture."""
        if (stop := self._keyboard.stop) is None:
            return [0] if self._keyboard.stops else []
        point = stop.place(self.values) if isinstance(stop, Grip) else stop.point
        x, y = (stop.ax.transData.transform(point) / self.figure.bbox.size).clip(0, 1).tolist()
        return [self._keyboard.index, *(round(n, 3) for n in (x, 1 - y) if math.isfinite(x + y))]

    def _run(self, action: Callable[[], object]) -> None:
        with self._batch():
            action()
            self._dirty = True

    def _rewind(self) -> None:
        self.pause()
        for name, value in self._defaults.items():
            self.controls[name].value = value
        if self._on_reset:
            self._on_reset(self)
        self._dirty = True

    def _load(self, preset: Mapping[str, Any] | _Action) -> None:
        self._rewind()
        preset(self) if callable(preset) else self.set(**preset)

    def _toggle(self) -> None:
        self._set_playing(not self.playing)

    def _set_playing(self, playing: bool) -> None:
        if self._play is not None and playing != self.playing:
            with self._batch():
                self.playing = playing
                if playing and not self._keep_error:
                    self.error = None
                self._play.description = self._play.tooltip = self._play_words[playing]
                self._play.icon = "pause" if playing else "play"

    def _control_moved(self, _change: object) -> None:
        with self._batch():  # a batch ends by drawing, if anything has changed
            before, self._seen = self._seen, self.values
            self._changed |= {name for name, value in self._seen.items() if value != before[name]}

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        for event in message["events"]:  # first, so that no failing callback can skip these
            if event["type"] == "hello":
                self._canvas.start_over(event["width"] / self._canvas.settings["size"][0])
                self._unsent = True
        events = iter(message["events"])
        with self._batch(to=message["from"]):
            # A player's fingers go on moving after an error, and any press ends in a release.
            self._keep_error = self._is_game or all(
                event["type"] in ("up", "release") for event in message["events"]
            )
            for event in events:
                self._handle(event)
        for event in events:  # a callback has failed, but no key may stay down for that
            if event["type"] == "key_up":
                self._down.discard(event["key"])

    def _handle(self, event: dict[str, Any]) -> None:
        match event["type"]:
            case "bye":
                self.pause()
            case "tick" if self.playing and self._on_tick:
                self._run(partial(self._on_tick, self, event["seconds"]))
                self._tapped.clear()
            case "key_down" | "key_up":
                self._hold(event["key"], event["type"] == "key_down")
            case "hello":  # the page has started afresh, and may have dropped a release
                for key in self._down - {*event.get("held", ())}:
                    self._hold(key, False)
            case "stop":
                self._keyboard.index = event["index"]
            case "key":
                self._key(event["key"])
            case "press" | "release" if cursor := self._keyboard.cursor:
                self._keyboard.index = self._keyboard.stops.index(cursor)
                self._point(cursor.press(event["type"] == "press"))
            case "down" | "drag" | "up" | "hover" if pointer := self._pointer(event):
                moved = self._dragging.follow(pointer, self.values)
                if pointer.kind == "down":
                    self._keyboard.follow_mouse(self._dragging.held)
                self._point(pointer) if moved is None else self.set(**moved)

    def _hold(self, key: str, is_down: bool) -> None:
        if is_down:
            self._tapped.add(key)
        if is_down != (key in self._down):
            self._down ^= {key}
            self._dirty = True
            if callback := self._on_held[is_down]:
                callback(self, key)
        if not self.playing:
            self._tapped.clear()

    def _key(self, key: str) -> None:
        match self._keyboard.stop:
            case None if self._on_key:
                self._run(partial(self._on_key, self, key))
            case Grip() as grip if key in ARROWS:
                self.set(**grip.nudged(*ARROWS[key], self.controls, self.values))
            case Cursor() as cursor if key in ARROWS:
                self._point(cursor.move(*ARROWS[key]))

    def _point(self, pointer: Pointer | None) -> None:
        if pointer and self._on_pointer:
            self._run(partial(self._on_pointer, self, pointer))

    def _pointer(self, event: dict[str, Any]) -> Pointer | None:
        """The event in the units of the axes under it. A drag keeps the axes it began on."""
        pixel = self.figure.transFigure.transform((event["x"], 1 - event["y"]))
        ax = self._pressed
        if event["type"] in ("down", "hover"):
            ax = self._scene.axes_at(*pixel)
        if event["type"] == "down":
            self._pressed = ax
        if ax is None:
            return None
        return Pointer(event["type"], Vec2(*ax.transData.inverted().transform(pixel)), ax)


def one_frame(live: LiveFigure) -> contextlib.AbstractContextManager[object]:
    """Make several changes from outside a callback, and draw only once."""
    return live._batch()


def connect(
    live: LiveFigure, send: Callable[[dict[str, Any], list[bytes]], None]
) -> tuple[dict[str, Any], Callable[[dict[str, Any]], None]]:
    """For a page with no Jupyter. It gives the settings, and what takes that page's messages."""
    live._canvas.send = send  # type: ignore[assignment, method-assign]
    return live._canvas.settings, lambda message: live._receive(None, message, None)
